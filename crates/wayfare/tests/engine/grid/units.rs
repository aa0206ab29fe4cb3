//! Sizes and profiles, and the options that a map cannot take.

use std::fmt::Debug;

use wayfare::{Algorithm, ErrorKind, FlowField, Grid, Map, Moves, Query, Searcher, Voxels};
use wayfare_testkit::{Board, for_seeds, pick};

use crate::common::{directed, grid_of};

#[test]
fn answer_does_not_show_when_its_view_was_built() {
    for_seeds(30, |rng| {
        let board = Board::random(rng, 140, 70, &[1.0, 3.0, 0.7]);
        let (mut asked, mut untouched) = (grid_of(&board), grid_of(&board));
        let (size, algorithm) =
            (pick(rng, &[1, 2, 3, 6]), pick(rng, &[Algorithm::Auto, Algorithm::Hpa]));
        for _ in 0..10 {
            let query = Query::new(board.random_cell(rng), board.random_cell(rng))
                .size(size)
                .cost('3', 0.4)
                .cost('w', f64::INFINITY);
            let query = query.algorithm(algorithm);
            // The edit parts the clone from the original, which so never gets a view.
            let [ours, theirs] = [&asked, &untouched].map(|grid| {
                let mut grid = grid.clone();
                grid.unlink([0, 0], [0, 1]).unwrap();
                Searcher::new().path(&grid, &query).cloned()
            });
            assert_eq!(ours, theirs);
            Searcher::new().path(&asked, &query).unwrap();
            for _ in 0..8 {
                let (at, class) =
                    ([rng.i32(50..70), rng.i32(50..66)], pick(rng, &['#', '.', 'w', '3']));
                let size = pick(rng, &[[1, 1], [4, 4], [70, 4]]);
                [&mut asked, &mut untouched]
                    .into_iter()
                    .for_each(|grid| grid.fill(at, size, class).unwrap());
            }
        }
    });
}

#[test]
fn more_profiles_than_a_grid_keeps_are_all_answered() {
    let (grid, mut searcher) = (".w.".parse::<Grid>().unwrap(), Searcher::new());
    for cost in (1..50).chain(1..50).map(f64::from) {
        assert_eq!(
            searcher.path(&grid, &Query::new([0, 0], [2, 0]).cost('w', cost)).unwrap().cost(),
            Some(cost + 1.0)
        );
    }
}

#[test]
fn clearance_is_the_largest_size_that_fits() {
    for_seeds(10, |rng| {
        let board = Board::random(rng, 20, 20, &[1.0]);
        let (grid, mut searcher) = (grid_of(&board), Searcher::new());
        for cell in board.cells() {
            let fits = |&size: &u32| {
                searcher.path(&grid, &Query::new(cell, cell).size(size)).unwrap().cost().is_some()
            };
            assert_eq!(grid.clearance(cell) as usize, (1..).take_while(fits).count());
        }
    });
}

#[track_caller]
fn assert_refused<M: Map<Point: Debug>>(map: &M, query: Query<M::Point>, option: &str) {
    let error = Searcher::new().path(map, &query).unwrap_err();
    let is_named = error.to_string().contains(option) && error.to_string().contains("; ");
    assert!(
        is_named && [ErrorKind::InvalidOption, ErrorKind::InvalidCost].contains(&error.kind()),
        "{error}"
    );
}

#[test]
fn senseless_options_are_refused_by_name() {
    let (grid, cells) =
        (Grid::from_walls(300, 300, |_| false).unwrap(), || Query::new([0, 0], [9, 9]));
    assert_refused(&grid, cells().size(0), "size");
    assert_refused(&grid, cells().size(256), "size");
    assert_refused(&grid, cells().within(-1.0), "within");
    assert_refused(&grid, cells().cost('w', 0.0), "cost");
    assert_refused(&grid, cells().cost('S', 2.0), "cost");
    assert_refused(&grid, cells().overlay(|[x, _]| -f64::from(x)), "overlay");
    assert_refused(
        &grid,
        cells().overlay(|cell| if cell == [9, 9] { f64::NAN } else { 0.0 }),
        "overlay",
    );
    assert!(
        FlowField::with_options(&grid, &[[0, 0]], |query| query.overlay(|[x, _]| -f64::from(x)))
            .is_err()
    );
    assert_refused(&grid, cells().moves(Moves::Six), "moves");
    assert_refused(&grid, cells().moves(Moves::Any).nearest(true).max_cost(3.0), "moves");
    assert_refused(&grid, Query::to_any([0, 0], []), "to_any");

    let (voxels, cubes) = (Voxels::new([20; 3]).unwrap(), || Query::new([0; 3], [1; 3]));
    assert_refused(&voxels, cubes().moves(Moves::HexOddR), "moves");
    assert_refused(&voxels, cubes().diagonal_cost(1.5), "diagonal_cost");
    assert_refused(&voxels, cubes().size(17), "size");

    let (graph, nodes) = (directed(&[(0, 1, 1.0)], &[]), || Query::new(0, 1));
    assert_refused(&graph, nodes().moves(Moves::HexEvenQ), "moves");
    assert_refused(&graph, nodes().size(2), "size");
    assert_refused(&graph, nodes().cost('w', 2.0), "cost");
    assert_refused(&graph, nodes().smooth(true), "smooth");
    assert_refused(&graph, nodes().within(1.0), "within");
    assert_refused(&graph, nodes().nearest(true), "nearest");
    assert_refused(
        &wayfare::from_fn(|&x: &i32| [(x + 1, 1.0)]),
        Query::new(0, 1).nearest(true),
        "nearest",
    );
}

#[test]
fn undone_edit_leaves_no_trace_in_the_costs() {
    let mut grid = Grid::from_costs(3, 2, |cell| if cell == [1, 0] { 2.5 } else { 1.0 }).unwrap();
    let before = grid.path([0, 0], [2, 1]).unwrap();
    for cost in [1e-10, 1e200] {
        grid.set([2, 0], cost).and_then(|()| grid.set([2, 0], '.')).unwrap();
        assert_eq!(grid.path([0, 0], [2, 1]).unwrap().outcome(), before.outcome());
    }
}
