//! Every grid of 4x4 cells, every pair of points, every move rule, every algorithm.

use std::f64::consts::SQRT_2;

use wayfare::{Algorithm, Searcher};
use wayfare_testkit::{Board, Rule};

use crate::common::{assert_exact, grid_of, grid_query};

fn all_grids_agree(rule: Rule) {
    let mut searcher = Searcher::new();
    for walls in 0..=u16::MAX {
        let board =
            Board::new(
                4,
                4,
                |[x, y]| if walls >> (4 * y + x) & 1 == 1 { f64::INFINITY } else { 1.0 },
            );
        let (grid, base) = (grid_of(&board), board.cells());
        for from in base.clone() {
            let cheapest = board.distances(rule, from);
            for to in base.clone() {
                // `auto` is one of these. A blocked end is refused before any of them runs.
                let algorithms = [Algorithm::Jps, Algorithm::AStar, Algorithm::Dijkstra];
                let count = if board.is_free(from) && board.is_free(to) { 3 } else { 1 };
                for &algorithm in &algorithms[..count] {
                    let answer = searcher
                        .path(&grid, &grid_query(rule, from, to).algorithm(algorithm))
                        .unwrap();
                    assert_eq!(answer.algorithm(), algorithm);
                    assert_exact(answer, [from, to], cheapest[board.index(to)], |path| {
                        board.walk(rule, path)
                    });
                }
            }
        }
    }
}

#[test]
fn four_moves() {
    all_grids_agree(Rule::all(SQRT_2)[0]);
}

#[test]
fn corners_never() {
    all_grids_agree(Rule::all(SQRT_2)[1]);
}

#[test]
fn corners_one_side() {
    all_grids_agree(Rule::all(SQRT_2)[2]);
}

#[test]
fn corners_always() {
    all_grids_agree(Rule::all(SQRT_2)[3]);
}
