//! An inflated grid against the definition, cell by cell, through edits and files.

use std::collections::HashMap;

use wayfare::{Cell, ErrorKind, Grid, MapFile, Searcher};
use wayfare_testkit::{Board, Rule, close, for_seeds, pick};

use crate::common::{ALGORITHMS, grid_of, grid_query};

/// The cost and the label of a cell, from a look at every wall near it.
fn by_definition(
    (board, labels): (&Board, &HashMap<Cell, char>),
    radius: f64,
    cell @ [x, y]: Cell,
) -> (f64, Option<char>) {
    let reach = radius as i32 + 1;
    let near = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| [dx, dy]));
    let gap = |offset: i32| (f64::from(offset.abs()) - 0.5).max(0.0);
    let walls = near
        .filter(|&[dx, dy]| gap(dx).hypot(gap(dy)) < radius || [dx, dy] == [0, 0])
        .map(|[dx, dy]| [x + dx, y + dy])
        .filter(|&[x, y]| {
            (0..board.width as i32).contains(&x) && (0..board.height as i32).contains(&y)
        })
        .filter(|&wall| board.cost(wall).is_infinite());
    let (own, mut kinds) = (labels.get(&cell), Vec::from_iter(walls.map(|wall| labels.get(&wall))));
    if kinds.is_empty() {
        return (board.cost(cell), own.copied());
    }
    kinds.extend(own.map(Some));
    kinds.dedup();
    (f64::INFINITY, if let [only] = kinds[..] { only.copied() } else { None })
}

#[test]
fn inflation_follows_edits_and_survives_a_file() {
    for_seeds(60, |rng| {
        let [width, height] = [(); 2].map(|()| pick(rng, &[1, 9, 30, 70, 135]));
        let radius = pick(rng, &[0.2, 0.5, 0.71, 1.0, 1.5, 2.3, 3.5]);
        let mut board = Board::new(width, height, |_| match rng.u8(..100) {
            0 => f64::INFINITY,
            1..10 => 2.5,
            _ => 1.0,
        });
        let mut labels = HashMap::new();
        for cell in board.cells().filter(|&cell| board.cost(cell) != 1.0) {
            labels.extend(
                pick(rng, &[None, Some('u'), Some('u'), Some('w')]).map(|label| (cell, label)),
            );
        }
        let label = |cell| labels.get(&cell).copied();
        let mut grid = match rng.bool() {
            true => grid_of(&board).with_labels(label).unwrap().inflate(radius).unwrap(),
            false => grid_of(&board)
                .inflate(9.0)
                .unwrap()
                .inflate(radius)
                .unwrap()
                .with_labels(label)
                .unwrap(),
        };
        let (rule, mut searcher) = (pick(rng, &Rule::all(1.5)), Searcher::new());
        for _ in 0..6 {
            let truth: Vec<_> =
                board.cells().map(|cell| by_definition((&board, &labels), radius, cell)).collect();
            for (cell, &expected) in board.cells().zip(&truth) {
                assert_eq!(
                    (grid.cost(cell).unwrap_or(f64::INFINITY), grid.label(cell)),
                    expected,
                    "{cell:?}"
                );
            }
            let seen = Board::new(width, height, |cell| match truth[board.index(cell)] {
                (_, Some('u')) => 2.0,
                (cost, _) => cost,
            });
            let (from, to) = (board.random_cell(rng), board.random_cell(rng));
            let query = grid_query(rule, from, to).algorithm(pick(rng, &ALGORITHMS)).cost('u', 2.0);
            let cost = searcher.path(&grid, &query).unwrap().cost().unwrap_or(f64::INFINITY);
            assert!(close(cost, seen.distances(rule, from)[seen.index(to)]));

            let (cost, version) = (pick(rng, &[f64::INFINITY, 1.0, 1.0, 3.0]), grid.version());
            let edited: Vec<Cell> = if rng.bool() {
                let walls = board.cells().filter(|&cell| board.cost(cell).is_infinite());
                let cells = Vec::from_iter(walls.step_by(7).chain([from, to]));
                grid.set_all(&cells, cost).unwrap();
                cells
            } else {
                let size = [0, 1].map(|axis| (to[axis] - from[axis]).max(0) as usize + 1);
                grid.fill(from, size, cost).unwrap();
                let is_inside = |cell: &Cell| {
                    (0..2).all(|axis| (0..size[axis] as i32).contains(&(cell[axis] - from[axis])))
                };
                board.cells().filter(is_inside).collect()
            };
            assert_eq!(grid.version(), version + 1);
            for cell in edited {
                board.fill(cell, [1, 1], cost);
                labels.remove(&cell);
            }
            if rng.u8(..3) == 0 {
                grid =
                    MapFile::from_bytes(&MapFile::from(grid).to_bytes()).unwrap().grid().unwrap();
            }
        }
    });
}

#[test]
fn a_snapshot_and_a_refused_edit_keep_their_true_walls() {
    let mut grid = "..#..".parse::<Grid>().unwrap().inflate(1.0).unwrap();
    let snapshot = grid.clone();
    assert!(grid.paint([1, 0], [3, 1], |[x, _]| if x < 3 { '.' } else { '?' }).is_err());
    assert_eq!(grid.clone().inflate(0.0).unwrap().free_cells(), 4);
    grid.set([2, 0], '.').unwrap();
    assert_eq!([grid.free_cells(), snapshot.free_cells()], [5, 2]);
    assert_eq!(snapshot.inflate(0.0).unwrap().free_cells(), 4);
}

#[test]
fn any_radius_of_zero_or_more_is_taken() {
    let grid: Grid = "..#..".parse().unwrap();
    let mut solid = grid.clone().inflate(1e300).unwrap();
    assert_eq!(solid.free_cells(), 0);
    solid.set([2, 0], '.').unwrap();
    assert_eq!(solid.free_cells(), 5);
    for radius in [-1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(grid.clone().inflate(radius).unwrap_err().kind(), ErrorKind::InvalidOption);
    }
}
