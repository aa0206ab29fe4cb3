//! `reachable` and `nearest` on graphs and on voxels of several blocks, and where they must not search.

use std::collections::HashSet;

use wayfare::{
    Cancel, ErrorKind, GraphBuilder, Grid, Link, Map, Moves, Query, Reason, Searcher, Voxel, Voxels,
};
use wayfare_testkit::{Network, Rng, close, for_seeds, pick};

use crate::graphs::graph_of;

/// A search would see the raised flag and fail, so this succeeds only if the labels decide.
fn without_search<M: Map<Point: Clone>>(map: &M, query: Query<M::Point>) -> bool {
    let flag = Cancel::new();
    flag.cancel();
    Searcher::new().reachable(map, &query.cancel(&flag)).unwrap()
}

#[test]
fn search_that_labels_cannot_replace_is_cancelled() {
    let (grid, flag) = ("..".parse::<Grid>().unwrap(), Cancel::new());
    flag.cancel();
    let query = Query::new([0, 0], [1, 0]).overlay(|_| 0.0).cancel(&flag);
    let error = Searcher::new().reachable(&grid, &query).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
}

#[test]
fn graph_reachability_follows_every_edit() {
    for_seeds(300, |rng| {
        let mut network = Network::random(rng, 14);
        let mut graph = graph_of(&network, &[0.0; 14]);
        (network.edges, network.directed) = (network.arcs().collect(), true);
        for _ in 0..25 {
            let (from, to) = (rng.u32(..14), rng.u32(..14));
            let costs =
                Vec::from_iter((0..14).map(|node| network.distances_to(node)[from as usize]));
            let gap = |node: usize| {
                let [a, b] = [node, to as usize].map(|node| network.positions[node]);
                (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
            };
            let reached = || (0..14).filter(|&node| costs[node].is_finite());
            let (least, query) =
                (reached().map(gap).fold(f64::INFINITY, f64::min), Query::new(from, to));
            let can_arrive = costs[to as usize].is_finite();
            assert_eq!(without_search(&graph, query.clone()), can_arrive);
            assert_eq!(without_search(&graph, query.clone().within(2.5)), least <= 2.5);

            let ends = reached()
                .filter(|&node| if can_arrive { node == to as usize } else { gap(node) == least });
            let cheapest = ends.map(|node| costs[node]).fold(f64::INFINITY, f64::min);
            let answer = Searcher::new().path(&graph, &query.nearest(true)).unwrap().clone();
            assert_eq!(answer.reason(), (!can_arrive).then_some(Reason::Unreachable));
            assert!(close(answer.cost().unwrap(), cheapest), "{answer:?}");

            let is_removal = !network.edges.is_empty() && rng.u8(..3) > 0;
            let (from, to, weight) =
                if is_removal { pick(rng, &network.edges) } else { (from, to, 1.0) };
            network.edges.retain(|edge| (edge.0, edge.1) != (from, to));
            if is_removal {
                graph.unlink(from, to).unwrap();
            } else {
                graph.link(from, to, weight).unwrap();
                network.edges.push((from, to, weight));
            }
        }
    });
}

#[test]
fn graph_is_still_connected_by_a_long_way_round() {
    let mut builder = GraphBuilder::undirected();
    (0..5000).for_each(|node| _ = builder.edge(node, (node + 1) % 5000, 1.0).unwrap());
    let mut ring = builder.build();
    ring.unlink(0, 1).unwrap();
    let snapshot = ring.clone();
    ring.unlink(0, 4999).unwrap();
    assert!(without_search(&snapshot, Query::new(0, 1)) && without_search(&ring, Query::new(1, 0)));
    assert!(!without_search(&ring, Query::new(0, 1)));
}

/// The voxels that straight moves reach from a start.
fn flood(voxels: &Voxels, start: Voxel, axes: usize) -> HashSet<Voxel> {
    let (mut seen, mut open) = (HashSet::new(), vec![start]);
    while let Some(voxel) = open.pop() {
        if voxels.cost(voxel).is_some() && seen.insert(voxel) {
            for (axis, step) in (0..axes).flat_map(|axis| [(axis, -1), (axis, 1)]) {
                open.push(std::array::from_fn(|at| voxel[at] + if at == axis { step } else { 0 }));
            }
        }
    }
    seen
}

#[test]
fn voxel_regions_follow_walls_and_holes_across_blocks() {
    const SIZE: [usize; 3] = [34, 19, 18];
    let anywhere = |rng: &mut Rng| SIZE.map(|side| rng.i32(0..side as i32));
    for_seeds(12, |rng| {
        let (mut voxels, mut holes) = (Voxels::new(SIZE).unwrap(), Vec::new());
        let (moves, axes) = pick(rng, &[(Moves::TwentySix, 3), (Moves::Six, 3), (Moves::Eight, 2)]);
        let mut earlier = voxels.clone();
        for _ in 0..14 {
            match (rng.u8(..3), holes.pop()) {
                (0, Some(hole)) => voxels.set(hole, '#').unwrap(),
                (_, Some(hole)) => {
                    voxels.set(hole, '.').unwrap();
                    holes.push(hole);
                }
                (_, None) => {
                    let (axis, mut hole) = (rng.usize(..3), anywhere(rng));
                    hole[axis] = pick(rng, &[hole[axis], 15, 16]);
                    let (mut first, mut size) = ([0; 3], SIZE);
                    (first[axis], size[axis]) = (hole[axis], 1);
                    voxels.fill(first, size, '#').unwrap();
                    holes.push(hole);
                }
            }
            for map in [&voxels, &earlier] {
                let from = anywhere(rng);
                let reached = flood(map, from, axes);
                for _ in 0..30 {
                    let mut to = anywhere(rng);
                    to[2] = pick(rng, &[to[2], from[2]]);
                    let query = Query::new(from, to).moves(moves);
                    assert_eq!(without_search(map, query), reached.contains(&to));
                }
            }
            if rng.bool() {
                earlier = voxels.clone();
            }
        }
    });
}

#[test]
fn grid_needs_no_search_to_follow_one_way_links() {
    let mut grid = Grid::from_walls(300, 300, |[x, _]| x % 100 == 99).unwrap();
    grid.add_link(Link::new([5, 5], [105, 5], 1.0).class('j')).unwrap();
    grid.add_link(Link::new([205, 5], [106, 6], 1.0).id("door").both_ways()).unwrap();
    for moves in [Moves::Eight, Moves::Four, Moves::Any, Moves::HexOddR] {
        let query = |from, to| Query::new([from, 200], [to, 200]).moves(moves);
        assert!(without_search(&grid, query(0, 250)) && without_search(&grid, query(250, 150)));
        assert!(!without_search(&grid, query(250, 0)));
    }
    let mut searcher = Searcher::new();
    let query = Query::new([0, 200], [250, 200]);
    assert_eq!(searcher.reachable(&grid, &query.clone().cost('j', f64::INFINITY)), Ok(false));
    assert_eq!(searcher.reachable(&grid, &query.clone().max_cost(250.0)), Ok(false));
    assert_eq!(
        searcher.reachable(&grid, &query.clone().max_cost(900.0).max_expansions(1)),
        Ok(true)
    );
    grid.remove_link("door");
    assert!(!without_search(&grid, query.nearest(true)));
}

#[test]
fn nearest_goes_straight_to_the_wall_though_there_are_links() {
    fn check<M: Map<Point: PartialEq + Copy>>(map: &M, [from, to, end]: [M::Point; 3]) {
        let mut searcher = Searcher::new();
        let query = Query::new(from, to).nearest(true).max_expansions(200);
        let answer = searcher.path(map, &query).unwrap();
        assert_eq!(answer.reason(), Some(Reason::Unreachable));
        assert!(answer.path().unwrap().last() == Some(&end));
    }
    let mut grid = Grid::from_walls(400, 400, |[x, _]| x == 200).unwrap();
    grid.link([300, 9], [9, 9], 1.0).unwrap();
    check(&grid, [[180, 200], [220, 200], [199, 200]]);

    let mut voxels = Voxels::new([100; 3]).unwrap();
    voxels.fill([50, 0, 0], [1, 100, 100], '#').unwrap();
    voxels.link([90, 9, 9], [9, 9, 9], 1.0).unwrap();
    check(&voxels, [[30, 50, 50], [70, 50, 50], [49, 50, 50]]);

    let mut builder = GraphBuilder::undirected();
    for node in 0..2000 {
        builder.position(node, &[f64::from(node), 0.0]).unwrap();
        builder.edge(node, node.saturating_sub(1), 1.0).unwrap();
    }
    let mut line = builder.build();
    line.unlink(1000, 1001).unwrap();
    check(&line, [980, 1020, 1000]);
}
