//! Budgets, and going on after one is spent.

use wayfare::{Algorithm, Cancel, Grid, Outcome, Query, Reason, Searcher};
use wayfare_testkit::{for_seeds, pick};

use crate::common::{ALGORITHMS, assert_honest, assert_resumes, grid_of, grid_query};
use crate::grid::options::any_world;

#[test]
fn search_resumed_with_larger_budgets_gives_the_unbudgeted_answer() {
    for_seeds(400, |rng| {
        let (board, rule) = any_world(rng, 70);
        let grid = grid_of(&board);
        let query = grid_query(rule, board.random_cell(rng), board.random_cell(rng))
            .algorithm(pick(rng, &ALGORITHMS))
            .weight(pick(rng, &[1.0, 1.7]));
        assert_resumes(&grid, query, || rng.u64(1..200));
    });
}

#[test]
fn search_resumed_with_a_larger_max_cost_finds_the_path() {
    for_seeds(600, |rng| {
        let (board, rule) = any_world(rng, 30);
        let ends @ [from, to] = [board.random_cell(rng), board.random_cell(rng)];
        let (grid, cheapest) = (grid_of(&board), board.distances(rule, from)[board.index(to)]);
        let query = grid_query(rule, from, to)
            .algorithm(pick(rng, &ALGORITHMS))
            .weight(pick(rng, &[1.0, 2.0]));
        let mut searcher = Searcher::new();
        let mut search = searcher.start(&grid, &query).unwrap();
        for share in [0.3, 0.7, 0.95, 1.001] {
            search.set_max_cost(Some(share * cheapest)).unwrap();
            while search.step(7).is_pending() {}
            assert_honest(search.answer().unwrap(), ends, cheapest, share * cheapest, |path| {
                board.walk(rule, path)
            });
        }
        assert_eq!(search.answer().unwrap().cost().is_some(), cheapest.is_finite());
    });
}

fn line() -> (Grid, Query<[i32; 2]>) {
    (
        Grid::from_walls(2000, 1, |_| false).unwrap(),
        Query::new([0, 0], [1999, 0]).algorithm(Algorithm::AStar),
    )
}

#[test]
fn popping_the_goal_is_not_an_expansion() {
    let (grid, query) = line();
    let reason =
        |most| Searcher::new().path(&grid, &query.clone().max_expansions(most)).unwrap().reason();
    assert_eq!((reason(1999), reason(1998)), (None, Some(Reason::MaxExpansions)));
}

#[test]
fn pending_search_is_incomplete_with_a_lower_bound() {
    let (grid, query) = line();
    let mut searcher = Searcher::new();
    let mut search = searcher.start(&grid, &query).unwrap();
    assert!(search.step(10).is_pending());
    let answer = search.answer().unwrap();
    assert!(matches!(answer.outcome(), Outcome::Incomplete { lower_bound: 1999.0, .. }));
    assert_eq!(answer.stats().expanded, 10);
}

#[test]
fn cancel_stops_a_running_search() {
    let ((grid, query), flag) = (line(), Cancel::new());
    let mut searcher = Searcher::new();
    let mut search = searcher.start(&grid, &query.cancel(&flag)).unwrap();
    let cancel_midway = |event: wayfare::Event<[i32; 2]>| {
        if event.node[0] == 500 {
            flag.cancel();
        }
    };
    assert!(search.step_traced(u64::MAX, cancel_midway).is_ready());
    let answer = search.answer().unwrap();
    assert_eq!(answer.reason(), Some(Reason::Cancelled));
    assert!((500..=756).contains(&answer.stats().expanded));
}
