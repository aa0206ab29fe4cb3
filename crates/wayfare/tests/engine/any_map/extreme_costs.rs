//! Costs that are many orders of magnitude apart, against the oracles.

use std::f64::consts::SQRT_2;

use wayfare::{
    Algorithm, FlowField, Grid, Moves, NavMesh, Prepare, Quality, Query, Range, Searcher, Voxels,
};
use wayfare_testkit::{Board, Rng, Rule, at_most, close, for_seeds, pick};

use crate::common::{
    ALGORITHMS, any_heuristic, assert_exact, assert_honest, directed, grid_of, grid_query,
    prepare_for, with_rule,
};

const EXTREMES: [f64; 9] = [1e-300, 1e-30, 1e-12, 1e-9, 3e-7, 1e9, 1e15, 1e30, 1e290];

/// Ordinary ground, with a few cells or many at an extreme cost.
fn any_board(rng: &mut Rng) -> (Board, Rule, f64) {
    let (extreme, [width, height]) = (pick(rng, &EXTREMES), [(); 2].map(|()| rng.usize(1..20)));
    let mut grounds = pick(rng, &[vec![1.0], vec![1.0, 0.3, 7.0]]);
    grounds.extend(rng.bool().then_some(extreme));
    let mut board = Board::random(rng, width, height, &grounds);
    board.fill(board.random_cell(rng), [1, 1], extreme);
    let diagonal = pick(rng, &[SQRT_2, SQRT_2, 1.0, if extreme < 1e-99 { 0.5 } else { 1e-12 }]);
    (board, pick(rng, &Rule::all(diagonal)), extreme)
}

#[test]
fn cell_off_the_path_does_not_change_its_cost() {
    for extreme in EXTREMES.into_iter().chain([5e-324, f64::MIN_POSITIVE, f64::MAX]) {
        let grid = Grid::from_costs(1001, 1, |[x, _]| if x == 0 { extreme } else { 1.0 }).unwrap();
        let mut searcher = Searcher::new();
        for algorithm in ALGORITHMS.into_iter().chain([Algorithm::DStarLite, Algorithm::Hpa]) {
            let query = Query::new([1, 0], [1000, 0]).algorithm(algorithm).max_cost(999.0);
            assert_eq!(searcher.path(&grid, &query).unwrap().cost(), Some(999.0), "{extreme:e}");
        }
        assert_eq!(FlowField::new(&grid, &[[1000, 0]]).unwrap().cost([1, 0]), Some(999.0));
        assert_eq!(Range::new(&grid, [500, 0], 10.0).unwrap().iter().len(), 21);
    }
}

#[test]
fn searches_are_exact_and_their_bounds_hold() {
    for_seeds(400, |rng| {
        let (board, rule, _) = any_board(rng);
        let (mut grid, mut searcher) = (grid_of(&board), Searcher::new());
        if rng.bool() {
            grid.prepare(&prepare_for(rule)).unwrap();
        }
        let from = board.random_cell(rng);
        let (cheapest, walk) = (board.distances(rule, from), |path: &[_]| board.walk(rule, path));
        for _ in 0..6 {
            let to = board.random_cell(rng);
            let (query, cheapest) = (grid_query(rule, from, to), cheapest[board.index(to)]);
            for algorithm in ALGORITHMS.into_iter().chain([Algorithm::DStarLite]) {
                let answer = searcher.path(&grid, &query.clone().algorithm(algorithm)).unwrap();
                assert_exact(answer, [from, to], cheapest, walk);
            }
            let rough =
                query.clone().heuristic(any_heuristic(rng, &[])).weight(pick(rng, &[1.0, 3.0]));
            for query in [rough, query.algorithm(Algorithm::Hpa)] {
                let answer = searcher.path(&grid, &query).unwrap();
                assert_honest(answer, [from, to], cheapest, f64::INFINITY, walk);
            }
        }
    });
}

#[test]
fn flows_ranges_and_planners_stay_right_through_edits() {
    for_seeds(200, |rng| {
        let (mut board, rule, extreme) = any_board(rng);
        let (mut grid, mut planner, goal) =
            (grid_of(&board), Searcher::new(), board.random_cell(rng));
        let mut flow =
            FlowField::with_options(&grid, &[goal], |query| with_rule(query, rule)).unwrap();
        for _ in 0..6 {
            let (cell, cost) = (board.random_cell(rng), pick(rng, &[1.0, extreme, f64::INFINITY]));
            board.fill(cell, [1, 1], cost);
            grid.fill(cell, [1, 1], cost).unwrap();
            flow.update(&grid).unwrap();
            let (from, cheapest) = (board.random_cell(rng), board.distances_to(rule, &[goal]));
            for cell in board.cells() {
                assert!(close(
                    flow.cost(cell).unwrap_or(f64::INFINITY),
                    cheapest[board.index(cell)]
                ));
            }
            let (cheapest, walk) =
                (cheapest[board.index(from)], |path: &[_]| board.walk(rule, path));
            let steps = std::iter::successors(Some(from), |&cell| flow.next(cell));
            let path: Vec<_> = steps.take(board.cells().count()).collect();
            assert!(
                cheapest.is_infinite()
                    || path.last() == Some(&goal) && close(walk(&path), cheapest)
            );
            let query = grid_query(rule, from, goal).algorithm(Algorithm::DStarLite);
            assert_exact(planner.path(&grid, &query).unwrap(), [from, goal], cheapest, walk);

            let limit = pick(rng, &[5.5, 2.5 * extreme]);
            let range =
                Range::with_options(&grid, from, limit, |query| with_rule(query, rule)).unwrap();
            for (cell, cheapest) in board.cells().zip(board.distances(rule, from)) {
                match range.cost(&cell) {
                    Some(cost) => assert!(close(cost, cheapest) && cost <= limit),
                    None => assert!(at_most(limit, cheapest)),
                }
            }
        }
    });
}

#[track_caller]
fn assert_costs<P>(answer: &wayfare::Answer<P>, cost: f64) {
    assert!(close(answer.cost().unwrap(), cost), "{:?} is not {cost:e}", answer.cost());
    assert_eq!(answer.quality(), Some(Quality::Exact));
}

#[test]
fn class_or_overlay_may_cost_anything() {
    let (grid, mut searcher) = ("ww..........".parse::<Grid>().unwrap(), Searcher::new());
    for extreme in EXTREMES {
        for moves in [Moves::Eight, Moves::Four, "hex-odd-r".parse().unwrap()] {
            for (from, to, cost) in [(1, 11, 10.0), (0, 1, extreme), (11, 0, 9.0 + 2.0 * extreme)] {
                let query = Query::new([from, 0], [to, 0]).moves(moves).cost('w', extreme);
                assert_costs(searcher.path(&grid, &query).unwrap(), cost);
                assert_costs(searcher.path(&grid, &query.overlay(|_| 0.0)).unwrap(), cost);
            }
        }
        let query =
            Query::new([0, 0], [11, 0]).overlay(move |[x, _]| if x == 5 { extreme } else { 0.0 });
        assert_costs(searcher.path(&grid, &query).unwrap(), 11.0 + extreme);
        let straight = Query::new([1, 0], [11, 0]).moves(Moves::Any).cost('w', extreme);
        let cost = searcher.path(&grid, &straight).unwrap().cost().unwrap();
        assert!(close(cost, 0.5 * extreme + 9.5));
    }
}

#[test]
fn link_may_cost_anything() {
    for extreme in EXTREMES {
        let (mut grid, mut searcher) = ("....#....".parse::<Grid>().unwrap(), Searcher::new());
        grid.link([3, 0], [5, 0], extreme).unwrap();
        for (from, to, cost) in
            [(0, 3, 3.0), (3, 5, extreme), (3, 8, 3.0 + extreme), (0, 8, 6.0 + extreme)]
        {
            assert_costs(searcher.path(&grid, &Query::new([from, 0], [to, 0])).unwrap(), cost);
            assert!(close(
                FlowField::new(&grid, &[[to, 0]]).unwrap().cost([from, 0]).unwrap(),
                cost
            ));
        }
    }
}

#[test]
fn voxel_may_cost_anything() {
    for extreme in EXTREMES {
        let mut voxels = Voxels::new([12, 1, 1]).unwrap();
        voxels.fill([0, 0, 0], [2, 1, 1], 'w').unwrap();
        for (from, to, cost) in [(1, 11, 10.0), (0, 1, extreme), (11, 0, 9.0 + 2.0 * extreme)] {
            let query = Query::new([from, 0, 0], [to, 0, 0]).cost('w', extreme);
            assert_costs(Searcher::new().path(&voxels, &query).unwrap(), cost);
        }
    }
}

#[test]
fn arc_may_cost_anything() {
    for extreme in EXTREMES {
        let mut graph = directed(&[(0, 1, extreme), (1, 2, 1.0), (2, 3, 1.0), (1, 3, 2.5)], &[]);
        for _ in ["plain", "prepared"] {
            for (from, to, cost) in [(1, 3, 2.0), (0, 1, extreme), (0, 3, 2.0 + extreme)] {
                assert_costs(&graph.path(from, to).unwrap(), cost);
                assert!(close(FlowField::new(&graph, &[to]).unwrap().cost(from).unwrap(), cost));
            }
            graph.prepare(&Prepare::new()).unwrap();
        }
    }
}

#[test]
fn area_may_cost_anything() {
    let mut mesh = NavMesh::from_grid(&"ww..........".parse().unwrap()).unwrap();
    for _ in ["plain", "prepared"] {
        for extreme in EXTREMES {
            for (from, to, cost) in
                [(3.0, 11.0, 8.0), (0.5, 1.5, extreme), (11.0, 1.0, 9.0 + extreme)]
            {
                let query = Query::new([from, 0.5], [to, 0.5]).cost('w', extreme);
                let answer = Searcher::new().path(&mesh, &query).unwrap().clone();
                assert!(close(answer.cost().unwrap(), cost), "{extreme:e}: {answer:?}");
                assert!(at_most(answer.lower_bound().unwrap(), cost));
            }
        }
        mesh.prepare(&Prepare::new()).unwrap();
    }
}
