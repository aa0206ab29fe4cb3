//! What the tests share.

use std::fmt::Debug;

use wayfare::{
    Algorithm, Answer, Cell, Event, Graph, GraphBuilder, Grid, Heuristic, Map, Prepare, Quality,
    Query, Reason, Searcher,
};
use wayfare_testkit::{Board, Rng, Rule, at_most, close, pick};

pub const ALGORITHMS: [Algorithm; 5] =
    [Algorithm::Auto, Algorithm::Dijkstra, Algorithm::AStar, Algorithm::Jps, Algorithm::BlockAStar];

pub fn grid_of(board: &Board) -> Grid {
    Grid::from_costs(board.width, board.height, |cell| board.cost(cell)).unwrap()
}

pub fn grid_query(rule: Rule, from: Cell, to: Cell) -> Query<Cell> {
    with_rule(Query::new(from, to), rule)
}

pub fn with_rule(query: Query<Cell>, rule: Rule) -> Query<Cell> {
    let (moves, corners) = rule.names();
    query
        .diagonal_cost(rule.diagonal)
        .moves(moves.parse().unwrap())
        .corners(corners.parse().unwrap())
}

pub fn prepare_for(rule: Rule) -> Prepare<'static> {
    let (moves, corners) = rule.names();
    Prepare::new()
        .diagonal_cost(rule.diagonal)
        .moves(moves.parse().unwrap())
        .corners(corners.parse().unwrap())
}

pub fn directed(edges: &[(u32, u32, f64)], h: &[(u32, f64)]) -> Graph {
    let mut builder = GraphBuilder::directed();
    for &(from, to, weight) in edges {
        builder.edge(from, to, weight).unwrap();
    }
    for &(node, h) in h {
        builder.h(node, h).unwrap();
    }
    builder.build()
}

/// One or two of the named heuristics.
pub fn any_heuristic(rng: &mut Rng, more: &[Heuristic]) -> Heuristic {
    let named =
        [Heuristic::MANHATTAN, Heuristic::OCTILE, Heuristic::CHEBYSHEV, Heuristic::EUCLIDEAN];
    let all = [&named[..], &[Heuristic::AUTO, Heuristic::ZERO], more].concat();
    let first = pick(rng, &all);
    if rng.bool() { first } else { first.max(pick(rng, &all)) }
}

/// The answer and the events of a query run in slices of this size.
pub fn traced<M: Map + Clone>(
    map: &M,
    query: &Query<M::Point>,
    slice: u64,
) -> (Answer<M::Point>, Vec<Event<M::Point>>)
where
    M::Point: Clone,
{
    let (mut searcher, mut events) = (Searcher::new(), Vec::new());
    let mut search = searcher.start(map, query).unwrap();
    while search.step_traced(slice, |event| events.push(event)).is_pending() {}
    (search.answer().unwrap().clone(), events)
}

/// Checks everything that an answer claims, given the true cheapest cost and a path validator.
#[track_caller]
pub fn assert_honest<P: PartialEq + Debug>(
    answer: &Answer<P>,
    [from, to]: [P; 2],
    cheapest: f64,
    max_cost: f64,
    walk: impl Fn(&[P]) -> f64,
) {
    let check = |claim: bool, what: &str| {
        assert!(claim, "{what}: {from:?} to {to:?} is {cheapest}: {answer:?}")
    };
    check(at_most(answer.lower_bound().unwrap_or(f64::INFINITY), cheapest), "lower bound");
    match answer.reason() {
        Some(Reason::OverMaxCost) => check(answer.lower_bound() > Some(max_cost), "over max_cost"),
        Some(_) => check(answer.path().is_none(), "a path with a reason"),
        None => {
            let (path, cost) = (answer.path().unwrap(), answer.cost().unwrap());
            check(path.first() == Some(&from) && path.last() == Some(&to), "ends");
            check(close(walk(path), cost), "cost of the path");
            check(cost <= max_cost, "max_cost");
            match answer.quality().unwrap() {
                Quality::Exact => {
                    check(close(cost, cheapest) && answer.bound() == Some(1.0), "exact")
                }
                Quality::Bounded => {
                    check(at_most(cost, answer.bound().unwrap() * cheapest), "bound")
                }
                _ => check(answer.bound().is_none(), "a bound without a proof"),
            }
        }
    }
}

/// [`assert_honest`] for a query without budgets that must be answered exactly.
#[track_caller]
pub fn assert_exact<P: PartialEq + Debug>(
    answer: &Answer<P>,
    ends: [P; 2],
    cheapest: f64,
    walk: impl Fn(&[P]) -> f64,
) {
    assert_eq!(
        answer.quality(),
        cheapest.is_finite().then_some(Quality::Exact),
        "{ends:?}: {answer:?}"
    );
    assert_honest(answer, ends, cheapest, f64::INFINITY, walk);
}

/// Checks that a search whose budgets are raised each time that it spends one gives the unbudgeted answer.
pub fn assert_resumes<M: Map<Point: Clone + Debug + PartialEq> + Clone>(
    map: &M,
    query: Query<M::Point>,
    mut slice: impl FnMut() -> u64,
) {
    let mut searcher = Searcher::new();
    let (whole, mut expansions, mut bytes) = (searcher.path(map, &query).unwrap().clone(), 0, 1);
    let mut search =
        searcher.start(map, &query.max_expansions(expansions).max_memory(bytes)).unwrap();
    loop {
        while search.step(slice()).is_pending() {}
        let answer = search.answer().unwrap();
        match answer.reason() {
            Some(Reason::MaxExpansions) => {
                assert_eq!(answer.stats().expanded, expansions);
                expansions = 2 * expansions + 1;
            }
            Some(Reason::MaxMemory) => bytes *= 2,
            _ => break,
        }
        search.set_max_expansions(Some(expansions));
        search.set_max_memory(Some(bytes));
    }
    assert_eq!(search.answer().unwrap(), &whole);
}
