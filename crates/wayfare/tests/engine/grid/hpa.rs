//! Hierarchical A*.

use wayfare::{Algorithm, Cell, ErrorKind, Grid, Points, Query, Reason, Searcher};
use wayfare_testkit::{Board, Rng, Rule, for_seeds, pick};

use super::options::any_world;
use crate::common::{assert_honest, grid_of, grid_query};

fn hpa(rule: Rule, from: Cell, to: Cell) -> Query<Cell> {
    grid_query(rule, from, to).algorithm(Algorithm::Hpa)
}

/// Checks queries from one cell. Gives each found path's cost over the cheapest.
fn ratios(rng: &mut Rng, board: &Board, rule: Rule) -> Vec<f64> {
    let (grid, from, mut searcher) = (grid_of(board), board.random_cell(rng), Searcher::new());
    let distances = board.distances(rule, from);
    let ratio = |to: Cell| {
        let (answer, cheapest) =
            (searcher.path(&grid, &hpa(rule, from, to)).unwrap(), distances[board.index(to)]);
        assert_eq!(answer.cost().is_some(), cheapest.is_finite());
        assert_honest(answer, [from, to], cheapest, f64::INFINITY, |path| board.walk(rule, path));
        answer
            .cost()
            .filter(|_| from != to && answer.algorithm() == Algorithm::Hpa)
            .map(|cost| cost / cheapest)
    };
    (0..20).map(|_| board.random_cell(rng)).filter_map(ratio).collect()
}

#[test]
fn finds_a_path_whenever_there_is_one_and_is_nearly_exact() {
    let mut all = Vec::new();
    for_seeds(200, |rng| {
        let (board, rule) = any_world(rng, 140);
        all.extend(ratios(rng, &board, rule));
    });
    let mean = all.iter().sum::<f64>() / all.len() as f64;
    assert!(all.len() > 1000 && mean < 1.02, "{mean} over {}", all.len());
}

#[test]
fn map_with_several_levels_is_crossed() {
    let rng = &mut Rng::with_seed(3);
    let board = Board::new(33_000, 20, |_| if rng.f64() < 0.15 { f64::INFINITY } else { 1.0 });
    let found = ratios(rng, &board, Rule::all(2f64.sqrt())[1]);
    assert!(found.len() > 10 && found.iter().all(|&ratio| ratio < 1.1), "{found:?}");
}

#[test]
fn legs_join_up_to_the_whole_path() {
    let mut most = 0;
    for_seeds(200, |rng| {
        let (board, rule) = any_world(rng, 140);
        let algorithm = pick(rng, &[Algorithm::Hpa, Algorithm::Hpa, Algorithm::Auto]);
        let query =
            grid_query(rule, board.random_cell(rng), board.random_cell(rng)).algorithm(algorithm);
        let (grid, mut searcher) = (grid_of(&board), Searcher::new());
        let whole = searcher.path(&grid, &query).unwrap().clone();
        let points = pick(rng, &[Points::Cells, Points::Corners]);
        let (mut search, mut path, mut legs) =
            (searcher.start(&grid, &query.points(points)).unwrap(), Vec::new(), 0);
        while let Some(leg) = search.next_leg().unwrap() {
            assert!(path.pop().is_none_or(|end| end == leg[0]));
            path.extend(Board::cells_of(leg));
            legs += 1;
        }
        assert_eq!(path, whole.path().unwrap_or_default());
        assert_eq!(search.answer().unwrap().cost(), whole.cost());
        most = most.max(legs);
    });
    assert!(most > 3);
}

#[test]
fn first_leg_takes_less_work_than_the_path() {
    let grid = Grid::from_walls(2000, 9, |[x, y]| x % 4 == 2 && y != x % 8).unwrap();
    let mut searcher = Searcher::new();
    let mut search =
        searcher.start(&grid, &Query::new([0, 0], [1999, 0]).algorithm(Algorithm::Hpa)).unwrap();
    assert!(search.next_leg().unwrap().unwrap().last().unwrap()[0] < 100);
    let first = search.answer().unwrap().stats().work;
    while search.next_leg().unwrap().is_some() {}
    assert!(3 * first < search.answer().unwrap().stats().work);
}

#[test]
fn budgets_hold_and_max_cost_gives_way() {
    let grid = Grid::from_walls(90, 90, |[x, y]| x == 45 && y > 5).unwrap();
    let (mut searcher, query) =
        (Searcher::new(), Query::new([0, 80], [89, 80]).algorithm(Algorithm::Hpa));
    let spent = searcher.path(&grid, &query.clone().max_expansions(7)).unwrap();
    assert_eq!(
        (spent.reason(), spent.stats().expanded, spent.lower_bound()),
        (Some(Reason::MaxExpansions), 7, Some(89.0))
    );
    assert_eq!(
        searcher.path(&grid, &query.clone().max_memory(99)).unwrap().reason(),
        Some(Reason::MaxMemory)
    );
    let refusal = searcher.start(&grid, &query).unwrap().set_max_cost(Some(99.0));
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::InvalidOption);
    let exact = searcher.path(&grid, &query.max_cost(99.0)).unwrap();
    assert_eq!((exact.reason(), exact.algorithm()), (Some(Reason::OverMaxCost), Algorithm::Jps));
}
