//! Edits, and the searches and clones that must not see them.

use std::sync::mpsc;

use wayfare::{Algorithm, ErrorKind, Grid, Moves, Query, Search, Searcher};
use wayfare_testkit::{Board, Rng, for_seeds, pick};

use super::changes::edit_grid;
use crate::common::{ALGORITHMS, assert_honest, directed, grid_of, grid_query};
use crate::grid::options::any_world;

#[test]
fn maps_and_searches_can_be_shared_between_threads() {
    fn shareable<T: Send + Sync + 'static>() {}
    shareable::<(Grid, wayfare::Graph, Search<Grid>, Search<wayfare::Graph>)>();
    shareable::<(wayfare::Scheduler, wayfare::FlowField)>();
}

#[test]
fn paused_search_keeps_its_world_on_another_thread() {
    let mut grid = Grid::from_walls(200, 3, |_| false).unwrap();
    let query = Query::new([0, 1], [199, 1]).algorithm(Algorithm::AStar);
    let mut search = Search::new(Searcher::new(), grid.clone(), &query).unwrap();
    assert!(search.step(5).is_pending());
    grid.fill([100, 0], [1, 3], '#').unwrap();
    let finish = move || {
        while search.step(5).is_pending() {}
        (search.answer().unwrap().cost(), search.into_searcher())
    };
    let (cost, mut searcher) = std::thread::spawn(finish).join().unwrap();
    assert_eq!((cost, grid.version()), (Some(199.0), 1));
    assert_eq!(searcher.path(&grid, &query).unwrap().cost(), None);
}

#[test]
fn threads_search_snapshots_while_another_edits() {
    for_seeds(10, |rng| {
        let (mut board, rule) = any_world(rng, 100);
        let mut grid = grid_of(&board);
        let search = move |snapshots: mpsc::Receiver<(Board, Grid)>, mut rng: Rng| {
            let mut searcher = Searcher::new();
            for (board, grid) in snapshots {
                let ends @ [from, to] = [0; 2].map(|_| board.random_cell(&mut rng));
                let (query, cheapest) =
                    (grid_query(rule, from, to), board.distances(rule, from)[board.index(to)]);
                for algorithm in [Algorithm::Auto, Algorithm::Hpa, Algorithm::DStarLite] {
                    let answer = searcher.path(&grid, &query.clone().algorithm(algorithm)).unwrap();
                    assert_honest(answer, ends, cheapest, f64::INFINITY, |path| {
                        board.walk(rule, path)
                    });
                }
                // The threads race to build what these need on first use.
                for query in [query.size(2), Query::new(from, to).moves(Moves::Any)] {
                    let alone = Searcher::new().path(&grid_of(&board), &query).unwrap().cost();
                    assert_eq!(searcher.path(&grid, &query).unwrap().cost(), alone);
                }
            }
        };
        std::thread::scope(|scope| {
            let senders = [0; 3].map(|_| {
                let ((sender, snapshots), rng) = (mpsc::sync_channel(1), rng.fork());
                scope.spawn(move || search(snapshots, rng));
                sender
            });
            for _ in 0..20 {
                senders.iter().for_each(|to| to.send((board.clone(), grid.clone())).unwrap());
                (0..5).for_each(|_| edit_grid(rng, &mut board, &mut grid, &[]));
            }
        });
    });
}

#[test]
fn edited_grid_answers_as_one_built_that_way() {
    let mut searcher = Searcher::new();
    for_seeds(60, |rng| {
        let (Board { width, height, .. }, rule) = any_world(rng, 140);
        let mut board = Board::random(rng, width, height, &[1.0]);
        let mut grid = grid_of(&board);
        for _ in 0..8 {
            let at = board.random_cell(rng);
            let size = [width - at[0] as usize, height - at[1] as usize]
                .map(|room| rng.usize(1..=room.min(70)));
            let (character, cost) =
                pick(rng, &[('#', f64::INFINITY), ('.', 1.0), ('.', 1.0), ('4', 4.0)]);
            board.fill(at, size, cost);
            grid.fill(at, size, character).unwrap();
            let rebuilt = grid_of(&board);
            for algorithm in ALGORITHMS {
                let query = grid_query(rule, board.random_cell(rng), board.random_cell(rng))
                    .algorithm(algorithm);
                let (mut fresh, ours) = (Searcher::new(), searcher.path(&grid, &query).unwrap());
                let theirs = fresh.path(&rebuilt, &query).unwrap();
                assert_eq!((ours.outcome(), ours.stats()), (theirs.outcome(), theirs.stats()));
                assert_eq!(ours.version(), grid.version());
            }
        }
    });
}

#[test]
fn refused_edit_changes_nothing() {
    let mut grid: Grid = "...\n...".parse().unwrap();
    assert_eq!(grid.fill([1, 0], [3, 1], '#').unwrap_err().kind(), ErrorKind::OutOfBounds);
    assert_eq!(grid.fill([0, 0], [usize::MAX, 1], '#').unwrap_err().kind(), ErrorKind::OutOfBounds);
    let half_bad = grid.paint([0, 0], [3, 2], |[_, y]| if y == 0 { '#' } else { '?' });
    assert_eq!(half_bad.unwrap_err().cell(), Some([0, 1]));
    assert!(grid.set_all(&[[0, 0], [3, 0]], '#').is_err() && grid.set([0, 0], f64::NAN).is_err());
    assert_eq!((grid.free_cells(), grid.version()), (6, 0));

    let mut graph = directed(&[(0, 1, 2.0)], &[]);
    assert_eq!(graph.link(0, 1, -1.0).unwrap_err().kind(), ErrorKind::InvalidCost);
    assert_eq!(graph.link(0, 2, 1.0).unwrap_err().kind(), ErrorKind::UnknownNode);
    assert_eq!(graph.unlink(2, 0).unwrap_err().kind(), ErrorKind::UnknownNode);
    assert_eq!((graph.weight(0, 1), graph.version()), (Some(2.0), 0));
}

#[test]
fn paused_search_of_a_graph_keeps_its_arcs() {
    let mut graph = directed(&[(0, 1, 1.0), (1, 2, 1.0)], &[]);
    let mut search = Search::new(Searcher::new(), graph.clone(), &Query::new(0, 2)).unwrap();
    assert!(search.step(1).is_pending());
    graph.unlink(1, 2).unwrap();
    while search.step(1).is_pending() {}
    let answer = search.answer().unwrap();
    assert_eq!((answer.cost(), answer.version(), graph.version()), (Some(2.0), 0, 1));
    assert_eq!(graph.first_break(answer.path().unwrap()), Some(2));
    assert_eq!(
        [[0, 1], [0, 9], [9, 0]].map(|path| graph.first_break(&path)),
        [None, Some(1), Some(0)]
    );
}

#[test]
fn first_break_is_where_the_validator_first_objects() {
    let mut broken = 0;
    for_seeds(600, |rng| {
        let (mut board, rule) = any_world(rng, 20);
        let (mut grid, query) =
            (grid_of(&board), grid_query(rule, board.random_cell(rng), board.random_cell(rng)));
        let Some(cells) = Searcher::new().path(&grid, &query).unwrap().path().map(<[_]>::to_vec)
        else {
            return;
        };
        for _ in 0..3 {
            let cell = board.random_cell(rng);
            board.fill(cell, [1, 1], f64::INFINITY);
            grid.set(cell, '#').unwrap();
        }
        for path in [Board::corners(&cells), cells] {
            let breaks =
                |at: &usize| board.walk(rule, &Board::cells_of(&path[..=*at])).is_infinite();
            assert_eq!(grid.first_break(&path, &query), (0..path.len()).find(breaks));
            broken += u32::from(breaks(&(path.len() - 1)));
        }
    });
    assert!(broken > 100);
    let (grid, query) = (Grid::from_walls(3, 3, |_| false).unwrap(), Query::new([0, 0], [0, 0]));
    for stray in [[2, 1], [3, 0], [i32::MIN, i32::MAX]] {
        assert_eq!(grid.first_break(&[[0, 0], stray], &query), Some(1));
    }
}
