//! Block A* where its costs are near the limits of 32 bits, and with crowds of goals.

use std::f64::consts::SQRT_2;

use wayfare::{Algorithm, Grid, Moves, Query, Reason, Searcher};
use wayfare_testkit::{Board, Rule, close, for_seeds, pick};

use crate::common::{assert_exact, grid_of, grid_query, with_rule};

#[test]
fn path_that_outgrows_narrow_costs_is_exact() {
    let mut searcher = Searcher::new();
    for_seeds(24, |rng| {
        let grounds = pick(rng, &[[40.0, 41.0, 95.0], [4.1, 6.3, 9.9], [20.5, 30.0, 44.5]]);
        // A corridor of three cells winds from side to side.
        let board = Board::new(70, 60, |[x, y]| {
            let is_gap = if y % 8 == 3 { x > 66 } else { x < 3 };
            if y % 4 == 3 && !is_gap { f64::INFINITY } else { pick(rng, &grounds) }
        });
        let rule = pick(rng, &Rule::all(SQRT_2));
        let (grid, cheapest) = (grid_of(&board), board.distances(rule, [0, 0]));
        for to in (0..12).map(|_| board.random_cell(rng)).chain([[35, 57]]) {
            let query = grid_query(rule, [0, 0], to).algorithm(Algorithm::BlockAStar);
            let answer = searcher.path(&grid, &query).unwrap();
            assert_exact(answer, [[0, 0], to], cheapest[board.index(to)], |path| {
                board.walk(rule, path)
            });
        }
    });
}

#[test]
fn auto_expands_blocks_on_terrain_and_hexes_and_cells_for_a_short_way() {
    let grid = Grid::from_costs(99, 99, |[x, y]| f64::from(1 + (x / 9 + y / 7) % 4)).unwrap();
    let ask = |query| Searcher::new().path(&grid, &query).unwrap().clone();
    let far = Query::new([1, 1], [97, 80]);
    for query in [far.clone(), far.moves(Moves::HexOddQ)] {
        let (blocks, cells) = (ask(query.clone()), ask(query.algorithm(Algorithm::AStar)));
        assert_eq!((blocks.algorithm(), blocks.cost()), (Algorithm::BlockAStar, cells.cost()));
        assert!(20 * blocks.stats().expanded < cells.stats().expanded);
    }
    assert_eq!(ask(Query::new([1, 1], [4, 2])).algorithm(), Algorithm::AStar);
}

#[test]
fn blocks_count_toward_max_memory() {
    let grid = Grid::from_costs(400, 400, |[x, y]| f64::from(1 + (x / 9 + y / 7) % 4)).unwrap();
    let query = Query::new([0, 0], [399, 399]).max_memory(200_000);
    let answer = Searcher::new().path(&grid, &query).unwrap().clone();
    assert_eq!(
        (answer.algorithm(), answer.reason()),
        (Algorithm::BlockAStar, Some(Reason::MaxMemory))
    );
    // A block takes about 900 bytes, and is seldom expanded more than twice.
    assert!(answer.stats().expanded < 500, "{answer:?}");
}

#[test]
fn nearest_of_a_far_crowd_of_goals_is_found() {
    let mut searcher = Searcher::new();
    for_seeds(40, |rng| {
        let grounds = pick(rng, &[&[1.0][..], &[1.0, 2.0, 5.0]]);
        let (board, rule) = (Board::random(rng, 130, 60, grounds), pick(rng, &Rule::all(SQRT_2)));
        let (grid, from) = (grid_of(&board), [rng.i32(0..20), rng.i32(0..60)]);
        let goals = Vec::from_iter((0..90).map(|_| [rng.i32(100..118), rng.i32(20..45)]));
        let costs = board.distances(rule, from);
        let cheapest =
            goals.iter().map(|&goal| costs[board.index(goal)]).fold(f64::INFINITY, f64::min);
        for algorithm in [Algorithm::Auto, Algorithm::AStar] {
            let query = with_rule(Query::to_any(from, goals.clone()), rule).algorithm(algorithm);
            let cost = searcher.path(&grid, &query).unwrap().cost();
            assert_eq!(cost.is_some(), cheapest.is_finite());
            assert!(cost.is_none_or(|cost| close(cost, cheapest)), "{cost:?} for {cheapest}");
        }
    });
}
