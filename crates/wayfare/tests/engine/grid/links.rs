//! Links and passages, where one search is not enough to test them.

use wayfare::{
    Algorithm, Cell, Corners, FlowField, Grid, HexLayout, Moves, Passage, Query, Searcher, Voxels,
};
use wayfare_testkit::{Board, Rng, close, for_seeds, pick};

use crate::common::{grid_of, traced};

#[test]
fn heuristic_at_the_start_is_the_cost_without_walls() {
    for_seeds(40, |rng| {
        let (mut grid, mut searcher) =
            (Grid::from_walls(120, 120, |_| false).unwrap(), Searcher::new());
        let anywhere = |rng: &mut Rng| [rng.i32(0..120), rng.i32(0..120)];
        for _ in 0..pick(rng, &[3, 30, 600]) {
            grid.link(anywhere(rng), anywhere(rng), f64::from(rng.u8(..20))).unwrap();
        }
        let query = Query::new(anywhere(rng), anywhere(rng))
            .moves(pick(rng, &[Moves::Eight, Moves::Four, Moves::HexOddQ]));
        let cheapest = searcher
            .path(&grid, &query.clone().algorithm(Algorithm::Dijkstra))
            .unwrap()
            .cost()
            .unwrap();
        let (answer, events) = traced(&grid, &query, u64::MAX);
        assert!(close(answer.cost().unwrap(), cheapest) && close(events[0].h, cheapest));
    });
}

#[test]
fn jumps_heed_a_few_passages_and_links_on_a_large_grid() {
    for_seeds(150, |rng| {
        let board = Board::random(rng, 100, 100, &[1.0]);
        let (mut grid, mut searcher) = (grid_of(&board), Searcher::new());
        let (moves, corners) = (
            pick(rng, &[Moves::Eight, Moves::Eight, Moves::Four]),
            pick(rng, &[Corners::Never, Corners::OneSide, Corners::Always]),
        );
        let query = Query::new(board.random_cell(rng), board.random_cell(rng))
            .moves(moves)
            .corners(corners)
            .size(pick(rng, &[1, 1, 3]));
        grid.link(board.random_cell(rng), board.random_cell(rng), 9.0).unwrap();
        for _ in 0..8 {
            // An overlay, even of nothing, makes every move go by the plain rules.
            let cheapest = searcher.path(&grid, &query.clone().overlay(|_| 0.0)).unwrap().cost();
            let answer = searcher.path(&grid, &query.clone().algorithm(Algorithm::Jps)).unwrap();
            assert!(close(answer.cost().unwrap_or(-1.0), cheapest.unwrap_or(-1.0)));
            let Some(path @ [_, _, ..]) = answer.path() else { break };
            assert_eq!(
                (answer.algorithm(), grid.first_break(path, &query)),
                (Algorithm::Jps, None)
            );
            let at = rng.usize(1..path.len());
            // A link's ends are refused.
            let _ = grid.set_passage(
                path[at],
                path[at - 1],
                pick(rng, &[Passage::Closed, Passage::OneWay]),
            );
        }
    });
}

#[test]
fn updated_flow_field_equals_a_new_one() {
    for_seeds(60, |rng| {
        let board = Board::random(rng, 80, 40, &[1.0, 3.0]);
        let (mut grid, goals) = (grid_of(&board), [board.random_cell(rng)]);
        let (moves, size) =
            (pick(rng, &[Moves::Eight, HexLayout::EvenR.into()]), pick(rng, &[1, 1, 2]));
        let field = |grid: &Grid| {
            FlowField::with_options(grid, &goals, |query| {
                query.moves(moves).size(size).cost('3', 0.5)
            })
            .unwrap()
        };
        let (mut flow, ends) = (field(&grid), [(); 6].map(|()| board.random_cell(rng)));
        for _ in 0..20 {
            let [a, b] = [pick(rng, &ends), pick(rng, &ends)];
            match rng.u8(..8) {
                0 | 1 => grid.link(a, b, pick(rng, &[0.0, 2.0])),
                2 => grid.unlink(a, b),
                3 => grid.set_passage(
                    a,
                    [a[0] ^ 1, a[1]],
                    pick(rng, &[Passage::Closed, Passage::OneWay]),
                ),
                _ => grid.set([a[0], a[1] ^ rng.i32(0..2)], pick(rng, &['#', '.'])),
            }
            .unwrap();
            flow.update(&grid).unwrap();
            let new = field(&grid);
            assert!(board.cells().all(|cell| close(
                flow.cost(cell).unwrap_or(-1.0),
                new.cost(cell).unwrap_or(-1.0)
            )));
        }
    });
}

#[test]
fn path_breaks_where_a_link_or_a_passage_has_changed() {
    let mut grid: Grid = "...#...".parse().unwrap();
    grid.link([2, 0], [4, 0], 1.0).unwrap();
    let (path, query): (&[Cell], _) =
        (&[[0, 0], [2, 0], [4, 0], [6, 0]], Query::new([0, 0], [6, 0]));
    let snapshot = grid.clone();
    grid.set_passage([6, 0], [5, 0], Passage::OneWay).unwrap();
    assert_eq!(grid.first_break(path, &query), Some(3));
    grid.unlink([2, 0], [4, 0]).unwrap();
    assert_eq!([&grid, &snapshot].map(|grid| grid.first_break(path, &query)), [Some(2), None]);
    assert_eq!(snapshot.first_break(path, &query.size(2)), Some(0));
    assert_eq!(Vec::from_iter(snapshot.links()), [([2, 0], [4, 0], 1.0)]);
}

#[test]
fn refused_edit_changes_nothing() {
    let (mut grid, mut voxels) = ("...".parse::<Grid>().unwrap(), Voxels::new([2, 2, 2]).unwrap());
    let refusals = [
        grid.link([0, 0], [3, 0], 1.0),
        grid.link([0, 0], [2, 0], -1.0),
        grid.link([0, 0], [2, 0], f64::NAN),
        grid.set_passage([0, 0], [2, 0], Passage::Closed),
        voxels.fill([1, 1, 1], [1, 1, 2], '#'),
        voxels.set_all(&[[0, 0, 0], [0, 0, -1]], '#'),
        voxels.set([0, 0, 0], '?'),
    ];
    assert!(refusals.iter().all(Result::is_err));
    assert_eq!(
        (grid.version(), grid.links().count(), voxels.version(), voxels.free_voxels()),
        (0, 0, 0, 8)
    );
}
