//! Seeded grids that span several chunks, under every option.

use std::f64::consts::SQRT_2;

use wayfare::{Algorithm, Corners, Grid, Heuristic, Moves, Points, Quality, Query, Searcher};
use wayfare_testkit::{Board, Rng, Rule, at_most, close, for_seeds, pick};

use crate::common::{ALGORITHMS, any_heuristic, assert_exact, assert_honest, grid_of, grid_query};

const GROUNDS: [&[f64]; 8] = [
    &[1.0],
    &[1.0],
    &[3.0],
    &[0.37],
    &[1.0, 2.0, 9.0],
    &[1.0, 0.25, 1.0 / 3.0, 40.0],
    &[0.5, 1.0, 2.3],
    &[2e-9, 5e-9],
];
const DIAGONALS: [f64; 10] = [SQRT_2, SQRT_2, SQRT_2, 1.0, 1.4, 1.999, 2.0, 3.0, 0.5, 0.001];

fn any_board(rng: &mut Rng, grounds: &[f64], longest: usize) -> Board {
    let mut side = || match rng.u8(..4) {
        0 => pick(rng, &[1, 63, 64, 65, 128]).min(longest),
        _ => rng.usize(1..=longest),
    };
    let (width, height) = (side(), side());
    Board::random(rng, width, height, grounds)
}

pub fn any_world(rng: &mut Rng, longest: usize) -> (Board, Rule) {
    let (grounds, diagonal) = (pick(rng, &GROUNDS), pick(rng, &DIAGONALS));
    (any_board(rng, grounds, longest), pick(rng, &Rule::all(diagonal)))
}

#[test]
fn every_algorithm_is_exact_by_default() {
    let mut searcher = Searcher::new();
    for_seeds(300, |rng| {
        let (board, rule) = any_world(rng, 140);
        let (grid, from) = (grid_of(&board), board.random_cell(rng));
        let cheapest = board.distances(rule, from);
        for to in (0..6).map(|_| board.random_cell(rng)) {
            for algorithm in ALGORITHMS {
                let query = grid_query(rule, from, to).algorithm(algorithm);
                let answer = searcher.path(&grid, &query).unwrap();
                assert_exact(answer, [from, to], cheapest[board.index(to)], |path| {
                    board.walk(rule, path)
                });
                let corners = answer.path().map(Board::corners);
                assert_eq!(
                    searcher.path(&grid, &query.points(Points::Corners)).unwrap().path(),
                    corners.as_deref()
                );
            }
        }
    });
}

#[test]
fn jps_is_exact_to_near_and_far_goals_on_wide_maps() {
    let mut searcher = Searcher::new();
    for_seeds(120, |rng| {
        let board = any_board(rng, &[1.0], 330);
        let diagonal = pick(rng, &[SQRT_2, 1.0, 1.1, 1.9]);
        let (grid, rule, from) =
            (grid_of(&board), pick(rng, &Rule::all(diagonal)), board.random_cell(rng));
        let cheapest = board.distances(rule, from);
        let near: Vec<_> =
            board.cells().filter(|cell| (0..2).all(|i| cell[i].abs_diff(from[i]) < 12)).collect();
        for i in 0..60 {
            let to = if i % 2 == 0 { pick(rng, &near) } else { board.random_cell(rng) };
            let answer = searcher
                .path(&grid, &grid_query(rule, from, to).algorithm(Algorithm::Jps))
                .unwrap();
            assert_eq!(answer.algorithm(), Algorithm::Jps);
            assert_exact(answer, [from, to], cheapest[board.index(to)], |path| {
                board.walk(rule, path)
            });
        }
    });
}

#[test]
fn no_mix_of_options_makes_an_answer_lie() {
    let mut searcher = Searcher::new();
    for_seeds(1500, |rng| {
        let (board, rule) = any_world(rng, 40);
        let (grid, from) = (grid_of(&board), board.random_cell(rng));
        let distances = board.distances(rule, from);
        for _ in 0..12 {
            let to = board.random_cell(rng);
            let cheapest = distances[board.index(to)];
            let max_cost =
                pick(rng, &[f64::INFINITY, f64::INFINITY, 0.9, 1.001, 1.1]) * (cheapest + 1e-30);
            let max_expansions = pick(rng, &[u64::MAX, u64::MAX, 0, 5, 50]);
            let query = grid_query(rule, from, to)
                .algorithm(pick(rng, &ALGORITHMS))
                .heuristic(any_heuristic(rng, &[]))
                .weight(pick(rng, &[1.0, 1.0, 1.2, 3.0, 1e30]))
                .max_cost(max_cost)
                .max_expansions(max_expansions);
            let answer = searcher.path(&grid, &query).unwrap();
            assert_honest(answer, [from, to], cheapest, max_cost, |path| board.walk(rule, path));
            if max_expansions == u64::MAX {
                assert_eq!(answer.cost().is_some(), cheapest.is_finite() && cheapest <= max_cost);
            }
        }
    });
}

#[test]
fn weight_with_a_safe_heuristic_bounds_the_cost() {
    for_seeds(200, |rng| {
        let (board, rule) = any_world(rng, 60);
        let (from, to, weight) =
            (board.random_cell(rng), board.random_cell(rng), 1.01 + 2.0 * rng.f64());
        let query = grid_query(rule, from, to)
            .weight(weight)
            .algorithm(pick(rng, &[Algorithm::AStar, Algorithm::Jps]));
        let answer = Searcher::new().path(&grid_of(&board), &query).unwrap().clone();
        if let (Some(cost), true) = (answer.cost(), from != to) {
            assert_eq!((answer.quality(), answer.bound()), (Some(Quality::Bounded), Some(weight)));
            assert!(at_most(cost, weight * board.distances(rule, from)[board.index(to)]));
        }
    });
}

#[test]
fn reported_cost_is_accepted_as_max_cost_and_anything_less_is_not() {
    for_seeds(400, |rng| {
        let (board, rule) = any_world(rng, 30);
        let (grid, mut searcher) = (grid_of(&board), Searcher::new());
        let query = grid_query(rule, board.random_cell(rng), board.random_cell(rng));
        let cost =
            searcher.path(&grid, &query.clone().algorithm(pick(rng, &ALGORITHMS))).unwrap().cost();
        let Some(cost) = cost.filter(|&cost| cost > 0.0) else { return };
        let query = query.algorithm(pick(rng, &ALGORITHMS));
        assert_eq!(searcher.path(&grid, &query.clone().max_cost(cost)).unwrap().cost(), Some(cost));
        assert_eq!(searcher.path(&grid, &query.max_cost(cost.next_down())).unwrap().cost(), None);
    });
}

#[test]
fn answers_do_not_depend_on_earlier_queries() {
    let mut used = Searcher::new();
    // Enough searches for the records' generation to wrap around several times.
    for_seeds(700, |rng| {
        let (board, rule) = any_world(rng, 50);
        let grid = grid_of(&board);
        for _ in 0..20 {
            let query = grid_query(rule, board.random_cell(rng), board.random_cell(rng))
                .algorithm(pick(rng, &ALGORITHMS))
                .max_memory(pick(rng, &[usize::MAX, 25_000, 2_000]));
            assert_eq!(used.path(&grid, &query), Searcher::new().path(&grid, &query));
        }
    });
}

#[test]
fn named_heuristic_is_exact_only_where_it_cannot_overestimate() {
    let grid: Grid = "....\n.#..\n....".parse().unwrap();
    let verdict = |query: Query<_>| {
        let answer = Searcher::new().path(&grid, &query).unwrap().clone();
        (answer.quality().unwrap(), answer.bound().unwrap())
    };
    let query = || Query::new([0, 0], [3, 2]);
    for heuristic in
        [Heuristic::OCTILE, Heuristic::CHEBYSHEV, Heuristic::EUCLIDEAN, Heuristic::ZERO]
    {
        assert_eq!(verdict(query().heuristic(heuristic)), (Quality::Exact, 1.0));
    }
    assert_eq!(
        verdict(query().heuristic(Heuristic::MANHATTAN).moves(Moves::Four)),
        (Quality::Exact, 1.0)
    );
    for unsafe_query in [
        query().heuristic(Heuristic::MANHATTAN),
        query().heuristic(Heuristic::OCTILE).diagonal_cost(1.0),
    ] {
        let (quality, bound) = verdict(unsafe_query);
        assert!(quality == Quality::Bounded && close(bound, SQRT_2));
    }
}

#[test]
fn short_decimals_add_up_exactly() {
    let grid = Grid::from_costs(4, 4, |_| 0.1).unwrap();
    let query = Query::new([0, 0], [3, 3]).diagonal_cost(1.41).max_cost(0.423);
    assert_eq!(Searcher::new().path(&grid, &query).unwrap().cost(), Some(0.423));
}

#[test]
fn corridor_longer_than_sixteen_bits_is_walked() {
    for (width, height) in [(100_000, 1), (1, 100_000)] {
        let grid = Grid::from_walls(width, height, |_| false).unwrap();
        for algorithm in ALGORITHMS {
            let query =
                Query::new([width as i32 - 1, height as i32 - 1], [0, 0]).algorithm(algorithm);
            assert_eq!(Searcher::new().path(&grid, &query).unwrap().cost(), Some(99_999.0));
        }
    }
}

#[test]
fn regions_are_those_that_the_oracle_floods() {
    for_seeds(150, |rng| {
        let (board, rule) = any_world(rng, 70);
        let (mut seen, mut regions) = (vec![false; board.costs.len()], 0);
        for cell in board.cells() {
            if board.is_free(cell) && !seen[board.index(cell)] {
                regions += 1;
                seen.iter_mut()
                    .zip(board.distances(rule, cell))
                    .for_each(|(seen, cost)| *seen |= cost.is_finite());
            }
        }
        let (grid, (moves, corners)) = (grid_of(&board), rule.names());
        assert_eq!(
            grid.region_count(moves.parse().unwrap(), corners.parse::<Corners>().unwrap()),
            regions
        );
        assert_eq!(grid.free_cells(), seen.iter().filter(|&&seen| seen).count() as u64);
    });
}

#[test]
fn auto_jumps_on_open_ground_and_takes_blocks_through_noise_and_terrain() {
    let rng = &mut Rng::with_seed(0);
    let is_wall = |rng: &mut Rng, [x, y]: [i32; 2]| (x - y).abs() > 1 && rng.f64() < 0.15;
    let noise = Board::new(100, 100, |cell| if is_wall(rng, cell) { f64::INFINITY } else { 1.0 });
    for (board, algorithm) in [
        (Board::new(100, 100, |_| 1.0), Algorithm::Jps),
        (noise, Algorithm::BlockAStar),
        (Board::new(100, 100, |[x, _]| f64::from(1 + x % 2)), Algorithm::BlockAStar),
    ] {
        assert_eq!(grid_of(&board).path([0, 0], [99, 99]).unwrap().algorithm(), algorithm);
    }
}

#[test]
fn cost_is_that_of_the_path_after_much_reopening() {
    let (mut searcher, mut reopened) = (Searcher::new(), 0);
    for_seeds(600, |rng| {
        let board = Board::new(40, 40, |_| if rng.f64() < 0.27 { f64::INFINITY } else { 1.0 });
        let (grid, rule) = (grid_of(&board), pick(rng, &Rule::all(SQRT_2)));
        for algorithm in [Algorithm::AStar, Algorithm::Jps].repeat(10) {
            let query = grid_query(rule, board.random_cell(rng), board.random_cell(rng));
            let query = query.algorithm(algorithm).weight(5.0);
            let answer = searcher.path(&grid, &query).unwrap();
            let (cost, walked) = (answer.cost(), answer.path().map(|path| board.walk(rule, path)));
            assert!(close(cost.unwrap_or(0.0), walked.unwrap_or(0.0)), "{query:?}");
            reopened += answer.stats().reopened;
            assert_eq!(searcher.path(&grid, &query.points(Points::None)).unwrap().cost(), cost);
        }
    });
    assert!(reopened > 1000, "{reopened}");
}
