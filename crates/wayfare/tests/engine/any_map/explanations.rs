//! Explanations on graphs and navmeshes, and that no fewer walls would do.

use wayfare::{
    Algorithm, Breach, Cause, Cell, Expense, Explain, Grid, Heuristic, Moves, NavMesh, Query,
    Searcher, Voxels,
};
use wayfare_testkit::mesh::plane::rectangle;
use wayfare_testkit::{Board, Network, Rule, close, for_seeds, pick};

use crate::common::{grid_of, grid_query};
use crate::graphs::graph_of;
use crate::navmesh::common::{
    any_algorithm, any_floor, any_mesh, assert_near, slack, with_profile,
};

/// Whether removing some `count` of these walls opens a path.
fn some_open(grid: &Grid, query: &Query<Cell>, walls: &[Cell], count: usize) -> bool {
    if count == 0 {
        return Searcher::new().path(grid, query).unwrap().cost().is_some();
    }
    (0..walls.len()).any(|first| {
        let mut grid = grid.clone();
        grid.set(walls[first], '.').unwrap();
        some_open(&grid, query, &walls[first + 1..], count - 1)
    })
}

#[test]
fn no_fewer_walls_would_do() {
    let mut tried = 0;
    for_seeds(300, |rng| {
        let (size, density) = pick(rng, &[(1, 0.6), (1, 0.5), (2, 0.25), (3, 0.15)]);
        let board =
            Board::new(
                6,
                4 + size as usize,
                |_| if rng.f64() < density { f64::INFINITY } else { 1.0 },
            );
        let (mut grid, to) = (grid_of(&board), [6 - size as i32, 4]);
        if rng.u8(..4) == 0 {
            grid.link(board.random_cell(rng), board.random_cell(rng), 1.0).unwrap();
        }
        let query = grid_query(pick(rng, &Rule::all(1.5)), [0, 0], to).size(size);
        let walls: Vec<_> = board.cells().filter(|&cell| !board.is_free(cell)).collect();
        match Explain::new(query.clone()).on(&grid).unwrap().breach {
            None => assert!(some_open(&grid, &query, &[], 0)),
            Some(Breach::Fewest(named)) => {
                assert!(some_open(&grid, &query, &named, named.len()));
                assert!(named.len() > 4 || !some_open(&grid, &query, &walls, named.len() - 1));
                tried += 1;
            }
            other => panic!("{other:?}"),
        }
    });
    assert!(tried > 100);
}

#[test]
fn fixed_walls_stay_and_vast_maps_are_dug_from_the_pocket() {
    let grid: Grid = ".#.\n##.\n...".parse().unwrap();
    let explain = |fixed: &[Cell]| {
        Explain::new(Query::new([0, 0], [2, 0]))
            .fixed_walls(|wall| fixed.contains(&wall))
            .on(&grid)
            .unwrap()
            .breach
    };
    assert_eq!(explain(&[[1, 0]]), Some(Breach::Fewest(vec![[0, 1]])));
    assert_eq!(explain(&[[1, 0], [0, 1]]), Some(Breach::Impossible));

    let mut voxels = Voxels::new([1000; 3]).unwrap();
    voxels.fill([500; 3], [5; 3], '#').unwrap();
    voxels.set([502; 3], '.').unwrap();
    let explanation = Explain::new(Query::new([9; 3], [502; 3])).on(&voxels).unwrap();
    assert_eq!(explanation.walls_to_remove().map(<[_]>::len), Some(2));
}

#[test]
fn the_gap_is_the_one_that_cannot_be_avoided() {
    // The first wall has a narrow shortcut and a wide way round; the second only a gap.
    let grid: Grid =
        "...#...#...\n.......#...\n...#.......\n.......#...\n.......#...".parse().unwrap();
    let explanation = Explain::new(Query::new([0, 0], [9, 0]).size(2)).on(&grid).unwrap();
    assert!(
        matches!(explanation.causes[..], [Cause::Size { fits: 1, gap: [7, 2], .. }]),
        "{explanation}"
    );
}

#[test]
fn a_graphs_heuristic_and_one_way_arcs_are_judged_rightly() {
    for_seeds(600, |rng| {
        let nodes = rng.u32(1..14);
        let (network, from, goal) =
            (Network::random(rng, nodes), rng.u32(..nodes), rng.u32(..nodes));
        let (cheapest, most) = (network.distances_to(goal), pick(rng, &[0.5, 1.0, 2.0]));
        let shares = pick(rng, &[&[1.0][..], &[0.0, 1.0]]);
        let h: Vec<f64> =
            cheapest.iter().map(|cost| cost.min(1e20) * most * pick(rng, shares)).collect();
        let query = Query::new(from, goal).heuristic(Heuristic::GIVEN).algorithm(Algorithm::AStar);
        let explanation = Explain::new(query).on(&graph_of(&network, &h)).unwrap();

        let check = explanation.heuristic.unwrap();
        let breaks =
            |(a, b, cost): (u32, u32, f64)| h[a as usize] * (1.0 - 1e-10) > cost + h[b as usize];
        assert_eq!(check.overestimate.is_some(), h.iter().zip(&cheapest).any(|(h, cost)| h > cost));
        assert_eq!(check.inconsistency.is_some(), network.arcs().any(breaks));
        assert!(check.inconsistency.is_none_or(|arc| breaks((arc.from, arc.to, arc.cost))));
        assert!(
            check.overestimate.is_none_or(|node| h[node.at as usize] > cheapest[node.at as usize])
        );
        let paid: f64 = explanation.expenses.iter().map(Expense::cost).sum();
        assert!(close(paid, explanation.answer.cost().unwrap_or(0.0)));

        let is_joined = Network { directed: false, ..network.clone() }.distances_to(goal)
            [from as usize]
            .is_finite();
        match explanation.causes[..] {
            [Cause::OneWay { from: near, to: far, .. }] => {
                let reaches = |node| network.distances_to(node)[from as usize].is_finite();
                assert!(
                    reaches(near)
                        && !reaches(far)
                        && network.arcs().any(|arc| (arc.0, arc.1) == (far, near))
                );
            }
            _ => assert_eq!(is_joined, cheapest[from as usize].is_finite()),
        }
        assert!(
            matches!(explanation.regions[..], [] | [_, _] if (explanation.regions.first() == explanation.regions.last()) == is_joined)
        );
    });
}

#[test]
fn a_navmesh_path_pays_for_each_area_and_link() {
    // One in a thousand runs along an edge on its costlier side.
    for_seeds(1000, |rng| {
        let mut floor = any_floor(rng).painted(rng, &['.', 'w', '3']);
        floor.profile =
            vec![('w', pick(rng, &[1.0, 5.0, f64::INFINITY])), ('3', pick(rng, &[1.0, 3.0]))];
        let (mesh, from, to) =
            (any_mesh(rng, &floor), floor.random_place(rng), floor.random_place(rng));
        let query = with_profile(&floor, Query::new(from, to)).algorithm(any_algorithm(rng));
        let Ok(explanation) = Explain::new(query).on(&mesh) else { return };
        let paid: f64 = explanation.expenses.iter().map(Expense::cost).sum();
        assert_near(
            paid,
            explanation.answer.cost().unwrap_or(0.0),
            100.0 * slack(&floor),
            &explanation,
        );
    });
}

#[test]
fn a_navmesh_names_what_is_in_the_way() {
    let mut builder = NavMesh::<2>::builder();
    for (x, area) in [(0.0, '.'), (4.0, 'w'), (8.0, '.'), (20.0, '.')] {
        builder.area(area).polygon(rectangle([x, 0.0], [4.0, 4.0]));
    }
    let mut mesh = builder.build().unwrap();
    mesh.link([21.0, 1.0], [11.0, 1.0], 1.0).unwrap();
    let say = |mesh: &NavMesh, query| Explain::new(query).on(mesh).unwrap().to_string();
    let across = Query::new([1.0, 1.0], [10.0, 1.0]);
    assert!(say(&mesh, across.clone().cost('w', f64::INFINITY)).contains("does not block 'w'"));
    assert!(
        say(&mesh, Query::new([1.0, 1.0], [22.0, 1.0]))
            .contains("leads only from [21.0, 1.0] to [11.0, 1.0]")
    );
    mesh.add_obstacle(&rectangle([5.0, -1.0], [1.0, 6.0]), 0.0).unwrap();
    assert!(say(&mesh, across).contains("Obstacles are to blame"));
}

#[test]
fn a_heuristic_that_was_not_tried_is_not_vouched_for() {
    let grid: Grid = ".....\n.....\n.....".parse().unwrap();
    let query = Query::new([0, 0], [4, 2]).heuristic(Heuristic::OCTILE);
    for query in [query.clone().moves(Moves::Any), query.algorithm(Algorithm::Dijkstra)] {
        let explanation = Explain::new(query).on(&grid).unwrap();
        assert!(explanation.heuristic.is_none() && explanation.to_string().contains("not checked"));
    }
}

#[test]
fn sentences_do_not_round_a_difference_away_or_invent_a_gap() {
    let grid: Grid = ".....\n.....\n.....".parse().unwrap();
    let query = Query::new([0, 0], [4, 2]);
    for (query, words) in [
        (query.clone().max_cost(4.828), "the cheapest costs 4.8284"),
        (query.size(2), "overhang the map"),
    ] {
        let text = Explain::new(query).on(&grid).unwrap().to_string();
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn true_costs_count_a_goal_that_the_start_cannot_reach() {
    let mut grid: Grid = "...#.........".parse().unwrap();
    grid.link([1, 0], [11, 0], 0.5).unwrap();
    let query = Query::to_any([7, 0], [[0, 0], [12, 0]]).heuristic(Heuristic::OCTILE);
    let check = Explain::new(query.overlay(|_| 0.0)).on(&grid).unwrap().heuristic.unwrap();
    assert_eq!(check.overestimate, None);
}
