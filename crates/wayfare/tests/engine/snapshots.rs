//! Edits, and the searches and clones that must not see them.

use wayfare::{Algorithm, ErrorKind, Grid, Query, Search, Searcher};
use wayfare_testkit::{Board, for_seeds, pick};

use crate::common::{ALGORITHMS, grid_of, grid_query};
use crate::grids::any_world;

#[test]
fn maps_and_searches_can_be_shared_between_threads() {
    fn shareable<T: Send + Sync + 'static>() {}
    shareable::<(Grid, wayfare::Graph, Search<Grid>, Search<wayfare::Graph>)>();
}

#[test]
fn paused_search_keeps_its_world_on_another_thread() {
    let mut grid = Grid::from_walls(200, 3, |_| false).unwrap();
    let query = Query::new([0, 1], [199, 1]).algorithm(Algorithm::AStar);
    let mut search = Search::new(Searcher::new(), grid.clone(), &query).unwrap();
    assert!(search.step(5).is_pending());
    grid.paint([100, 0], [1, 3], |_| '#').unwrap();
    let finish = move || {
        while search.step(5).is_pending() {}
        (search.answer().unwrap().cost(), search.into_searcher())
    };
    let (cost, mut searcher) = std::thread::spawn(finish).join().unwrap();
    assert_eq!((cost, grid.version()), (Some(199.0), 1));
    assert_eq!(searcher.path(&grid, &query).unwrap().cost(), None);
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
            grid.paint(at, size, |_| character).unwrap();
            let rebuilt = grid_of(&board);
            for algorithm in ALGORITHMS {
                let query = grid_query(rule, board.random_cell(rng), board.random_cell(rng))
                    .algorithm(algorithm);
                assert_eq!(searcher.path(&grid, &query), Searcher::new().path(&rebuilt, &query));
            }
        }
    });
}

#[test]
fn refused_edit_changes_nothing() {
    let mut grid: Grid = "...\n...".parse().unwrap();
    assert_eq!(grid.paint([1, 0], [3, 1], |_| '#').unwrap_err().kind(), ErrorKind::OutOfBounds);
    assert_eq!(
        grid.paint([0, 0], [usize::MAX, 1], |_| '#').unwrap_err().kind(),
        ErrorKind::OutOfBounds
    );
    let half_bad = grid.paint([0, 0], [3, 2], |[_, y]| if y == 0 { '#' } else { '?' });
    assert_eq!(half_bad.unwrap_err().cell(), Some([0, 1]));
    assert_eq!((grid.free_cells(), grid.version()), (6, 0));
}
