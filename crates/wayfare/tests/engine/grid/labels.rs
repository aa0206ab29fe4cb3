//! Labels count for the queries that name them, and for no others.

use std::collections::HashMap;

use wayfare::{Cell, ErrorKind, Grid, MapFile, Searcher};
use wayfare_testkit::{Board, Rule, close, for_seeds, pick};

use crate::common::{ALGORITHMS, grid_of, grid_query};

#[test]
fn labelled_cells_cost_what_a_query_says_through_edits_and_files() {
    for_seeds(150, |rng| {
        let (width, height) = (rng.usize(1..90), rng.usize(1..90));
        let grounds = pick(rng, &[&[1.0][..], &[1.0, 3.0, 0.25]]);
        let mut board = Board::random(rng, width, height, grounds);
        let mut labels: HashMap<Cell, char> = (0..width * height / 3)
            .map(|_| (board.random_cell(rng), pick(rng, &['w', 'f'])))
            .collect();
        let mut grid = grid_of(&board).with_labels(|cell| labels.get(&cell).copied()).unwrap();
        let mut searcher = Searcher::new();
        let (rule, water) =
            (pick(rng, &Rule::all(1.5)), pick(rng, &[1.0, 0.5, 7.0, f64::INFINITY]));
        for _ in 0..8 {
            let (from, to, swims) = (board.random_cell(rng), board.random_cell(rng), rng.bool());
            let seen = Board::new(width, height, |cell| match labels.get(&cell) {
                Some('w') if swims => water,
                _ => board.cost(cell),
            });
            let mut query = grid_query(rule, from, to).algorithm(pick(rng, &ALGORITHMS));
            if swims {
                query = query.cost('w', water);
            }
            if rng.u8(..4) == 0 {
                query = query.overlay(|_| 0.0);
            }
            let answer = searcher.path(&grid, &query).unwrap();
            let expected = seen.distances(rule, from)[seen.index(to)];
            assert!(close(answer.cost().unwrap_or(f64::INFINITY), expected), "{answer:?}");
            assert!(answer.path().is_none_or(|path| close(seen.walk(rule, path), expected)));

            let (corner @ [left, top], is_wall) = (board.random_cell(rng), rng.bool());
            let size = [rng.usize(1..=width - left as usize), rng.usize(1..=height - top as usize)];
            let size = pick(rng, &[size, [1, 1], [1, 1]]);
            grid.fill(corner, size, if is_wall { '#' } else { '.' }).unwrap();
            board.fill(corner, size, if is_wall { f64::INFINITY } else { 1.0 });
            labels.retain(|[x, y], _| {
                !((0..size[0] as i32).contains(&(x - left))
                    && (0..size[1] as i32).contains(&(y - top)))
            });
            if rng.u8(..4) == 0 {
                grid =
                    MapFile::from_bytes(&MapFile::from(grid).to_bytes()).unwrap().grid().unwrap();
            }
        }
        assert!(board.cells().all(|cell| grid.label(cell) == labels.get(&cell).copied()));
    });
}

#[test]
fn a_label_is_a_letter() {
    for label in ['#', '.', '3', 'S', 'é'] {
        let error = "..".parse::<Grid>().unwrap().with_labels(|_| Some(label)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadInput);
    }
}
