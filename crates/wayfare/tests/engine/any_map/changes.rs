//! Seeded runs of edits, moves and queries, each answer against a fresh solve by the oracle.

use wayfare::{Algorithm, Cell, Graph, Grid, Heuristic, Map, Prepare, Query, Reason, Searcher};
use wayfare_testkit::{Board, Network, Rng, for_seeds, pick};

use crate::common::{
    assert_exact, assert_honest, directed, grid_of, grid_query, prepare_for, traced,
};
use crate::graphs::graph_of;
use crate::grid::options::any_world;

/// With 50 seeds each for grids and graphs, `WAYFARE_SEEDS=100` makes a million.
const STEPS: usize = 100;

/// Changes a cell or a small rectangle, most often on or beside a path.
pub fn edit_grid(rng: &mut Rng, board: &mut Board, grid: &mut Grid, path: &[Cell]) {
    let sides = [board.width, board.height];
    let near =
        if path.is_empty() || rng.u8(..4) == 0 { board.random_cell(rng) } else { pick(rng, path) };
    let at = [0, 1].map(|axis| (near[axis] + rng.i32(-1..=1)).clamp(0, sides[axis] as i32 - 1));
    let size =
        [0, 1].map(|axis| pick(rng, &[1, 1, 1, 2, 9, 70]).min(sides[axis] - at[axis] as usize));
    let ground = board.costs.iter().copied().find(|cost| cost.is_finite()).unwrap_or(1.0);
    let other = ground * pick(rng, &[1.0, 1.0, 2.0, 0.5]);
    let cost = pick(rng, &[f64::INFINITY, f64::INFINITY, ground, ground, other]);
    board.fill(at, size, cost);
    grid.fill(at, size, cost).unwrap();
}

/// Sets or removes an arc, most often one of a path. Many are free, and many far cheaper than their length.
pub fn edit_graph(rng: &mut Rng, network: &mut Network, graph: &mut Graph, path: &[u32]) {
    let nodes = network.positions.len() as u32;
    let mut arcs: Vec<_> = network.arcs().collect();
    let (from, to) = match rng.u8(..3) {
        0 if path.len() > 1 => {
            pick(rng, &path.windows(2).map(|pair| (pair[0], pair[1])).collect::<Vec<_>>())
        }
        1 if !arcs.is_empty() => {
            pick(rng, &arcs.iter().map(|arc| (arc.0, arc.1)).collect::<Vec<_>>())
        }
        _ => (rng.u32(..nodes), rng.u32(..nodes)),
    };
    arcs.retain(|arc| (arc.0, arc.1) != (from, to));
    if rng.bool() {
        graph.unlink(from, to).unwrap();
    } else {
        let cost = pick(rng, &[0.0, 0.1, 1.0, 7.5, 30.0]);
        arcs.push((from, to, cost));
        graph.link(from, to, cost).unwrap();
    }
    (network.edges, network.directed) = (arcs, true);
}

/// Now and then leaves a planner in the middle of its work, or over a budget.
fn interrupt<M: Map<Point: Clone> + Clone>(
    rng: &mut Rng,
    planner: &mut Searcher<M>,
    map: &M,
    query: &Query<M::Point>,
) {
    match rng.u8(..8) {
        0 => drop(planner.start(map, query).unwrap().step(rng.u64(..150))),
        1 => drop(planner.path(map, &query.clone().max_expansions(rng.u64(..9)))),
        _ => {}
    }
}

#[test]
fn grids_stay_exact_through_edits_and_moves() {
    let (mut planner, mut searcher) = (Searcher::new(), Searcher::new());
    for_seeds(50, |rng| {
        let longest = pick(rng, &[12, 40, 75]);
        let (mut board, rule) = any_world(rng, longest);
        let (mut grid, mut path) = (grid_of(&board), Vec::new());
        let (mut from, mut to) = (board.random_cell(rng), board.random_cell(rng));
        if longest < 20 {
            grid.prepare(&prepare_for(rule)).unwrap();
        }
        for _ in 0..STEPS {
            match rng.u8(..20) {
                0 => to = board.random_cell(rng),
                1 | 2 => from = board.random_cell(rng),
                3..8 if path.len() > 2 => from = path[rng.usize(1..3)],
                _ => edit_grid(rng, &mut board, &mut grid, &path),
            }
            let (query, walk) =
                (grid_query(rule, from, to), |path: &[Cell]| board.walk(rule, path));
            let replan = query.clone().algorithm(Algorithm::DStarLite);
            interrupt(rng, &mut planner, &grid, &replan);
            if rng.u8(..4) == 0 {
                continue;
            }
            let cheapest = board.distances(rule, from)[board.index(to)];
            assert_exact(searcher.path(&grid, &query).unwrap(), [from, to], cheapest, walk);
            let near = searcher.path(&grid, &query.algorithm(Algorithm::Hpa)).unwrap();
            assert_eq!(near.cost().is_some(), cheapest.is_finite());
            assert_honest(near, [from, to], cheapest, f64::INFINITY, walk);
            if rng.u8(..4) == 0 {
                let limit = 0.9 * cheapest;
                assert_honest(
                    planner.path(&grid, &replan.clone().max_cost(limit)).unwrap(),
                    [from, to],
                    cheapest,
                    limit,
                    walk,
                );
            }
            let answer = planner.path(&grid, &replan).unwrap();
            assert_exact(answer, [from, to], cheapest, walk);
            assert_eq!(answer.algorithm(), Algorithm::DStarLite);
            path = answer.path().map_or(path, <[_]>::to_vec);
            if !board.is_free(from) || !board.is_free(to) {
                (from, to) = pick(
                    rng,
                    &[
                        (from, to),
                        (from, to),
                        (to, from),
                        (path.first().copied().unwrap_or(from), to),
                    ],
                );
            }
        }
    });
}

#[test]
fn graphs_stay_exact_through_edits_and_moves() {
    let (mut planner, mut searcher) = (Searcher::new(), Searcher::new());
    for_seeds(50, |rng| {
        let nodes = rng.u32(1..30);
        let mut network = Network::random(rng, nodes);
        let (mut from, mut to, mut path) = (rng.u32(..nodes), rng.u32(..nodes), Vec::new());
        let h: Vec<_> = network.distances_to(to).iter().map(|cost| cost.min(1e20)).collect();
        let mut graph = graph_of(&network, &h);
        for _ in 0..STEPS {
            match rng.u8(..40) {
                0 => to = rng.u32(..nodes),
                1 => graph.prepare(&Prepare::new()).unwrap(),
                2..7 => from = rng.u32(..nodes),
                7..12 if path.len() > 1 => from = path[1],
                _ => edit_graph(rng, &mut network, &mut graph, &path),
            }
            let (query, walk) = (Query::new(from, to), |path: &[u32]| network.walk(path));
            let replan = query.clone().algorithm(Algorithm::DStarLite);
            interrupt(rng, &mut planner, &graph, &replan);
            let cheapest = network.distances_to(to)[from as usize];
            assert_exact(searcher.path(&graph, &query).unwrap(), [from, to], cheapest, walk);
            let rebuilt = graph_of(&network, &h);
            for heuristic in [Heuristic::GIVEN, Heuristic::MANHATTAN] {
                let query = query.clone().heuristic(heuristic);
                let answer = searcher.path(&graph, &query).unwrap();
                assert_honest(answer, [from, to], cheapest, f64::INFINITY, walk);
                assert_eq!(answer.bound(), Searcher::new().path(&rebuilt, &query).unwrap().bound());
            }
            let answer = planner.path(&graph, &replan).unwrap();
            assert_exact(answer, [from, to], cheapest, walk);
            path = answer.path().map_or(path, <[_]>::to_vec);
        }
    });
}

#[test]
fn edit_sets_a_prepared_index_aside() {
    let mut grid: Grid = "..#.\n....".parse().unwrap();
    let mut graph = directed(&[(0, 1, 1.0), (1, 2, 1.0)], &[]);
    grid.prepare(&Prepare::new()).unwrap();
    graph.prepare(&Prepare::new()).unwrap();
    let looks_up = |grid: &Grid, graph: &Graph| {
        [grid.path([0, 0], [3, 0]).unwrap().algorithm(), graph.path(0, 2).unwrap().algorithm()]
            .map(|ran| ran == Algorithm::HubLabels)
    };
    grid.set([0, 0], '.').unwrap();
    graph.unlink(2, 0).unwrap();
    assert_eq!(looks_up(&grid, &graph), [true; 2]);
    grid.set([2, 0], '.').unwrap();
    graph.link(0, 2, 1.0).unwrap();
    assert_eq!(looks_up(&grid, &graph), [false; 2]);
}

#[test]
fn free_cycle_does_not_outlive_its_way_to_the_goal() {
    let mut graph = directed(&[(0, 1, 0.0), (1, 2000, 0.0), (2000, 0, 0.0), (2000, 3, 5.0)], &[]);
    let (mut planner, query) = (Searcher::new(), Query::new(0, 3).algorithm(Algorithm::DStarLite));
    assert_eq!(planner.path(&graph, &query).unwrap().cost(), Some(5.0));
    graph.unlink(2000, 3).unwrap();
    assert_eq!(planner.path(&graph, &query).unwrap().reason(), Some(Reason::Unreachable));
    graph.link(1, 3, 7.0).unwrap();
    assert_eq!(planner.path(&graph, &query).unwrap().path(), Some(&[0, 1, 3][..]));
}

#[test]
fn planner_keeps_its_work() {
    let mut grid = Grid::from_walls(90, 90, |[x, y]| x == 45 && y > 5).unwrap();
    let (mut planner, query) =
        (Searcher::new(), Query::new([0, 80], [89, 80]).algorithm(Algorithm::DStarLite));
    let first = planner.path(&grid, &query).unwrap().clone();
    assert_eq!(planner.path(&grid, &query).unwrap().stats().expanded, 0);
    grid.set(first.path().unwrap()[3], '#').unwrap();
    assert!(
        (1..first.stats().expanded / 10)
            .contains(&planner.path(&grid, &query).unwrap().stats().expanded)
    );
    let all = wayfare::paths(&grid, &[query.clone(), query]);
    assert_eq!(all[0], all[1]);
}

#[test]
fn planner_and_clusters_answer_the_same_in_slices_and_give_legal_paths_on_the_way() {
    for_seeds(200, |rng| {
        let (board, rule) = any_world(rng, 70);
        let (grid, from) = (grid_of(&board), board.random_cell(rng));
        let algorithm =
            pick(rng, &[Algorithm::DStarLite, Algorithm::Hpa, Algorithm::Auto, Algorithm::AStar]);
        let query = grid_query(rule, from, board.random_cell(rng)).algorithm(algorithm);
        let (whole, events) = traced(&grid, &query, u64::MAX);
        assert_eq!((whole.clone(), events), traced(&grid, &query, rng.u64(1..40)));
        let mut searcher = Searcher::new();
        let mut search = searcher.start(&grid, &query).unwrap();
        while search.step(60).is_pending() {
            let so_far = search.path_so_far().unwrap();
            assert!(so_far[0] == from && board.walk(rule, so_far).is_finite());
            assert!(search.answer().unwrap().lower_bound() <= whole.cost());
        }
        assert_eq!(search.path_so_far().unwrap(), whole.path().unwrap_or_default());
        assert_eq!(search.answer().unwrap(), &whole);
    });
}

#[test]
fn path_too_dear_to_compare_is_an_error_for_a_planner_too() {
    let grid = Grid::from_costs(3, 1, |[x, _]| if x > 0 { 1e308 } else { 1.0 }).unwrap();
    let graph = directed(&[(0, 1, 1e308), (1, 2, 1e308)], &[]);
    let errors = [
        Searcher::new()
            .path(&grid, &Query::new([0, 0], [2, 0]).algorithm(Algorithm::DStarLite))
            .map(drop),
        Searcher::new().path(&graph, &Query::new(0, 2).algorithm(Algorithm::DStarLite)).map(drop),
        wayfare::FlowField::new(&grid, &[[2, 0]]).map(drop),
        wayfare::FlowField::new(&graph, &[2]).map(drop),
    ];
    assert_eq!(errors.map(|result| result.unwrap_err().kind()), [wayfare::ErrorKind::Overflow; 4]);
}
