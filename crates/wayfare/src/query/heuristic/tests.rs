//! What each heuristic estimates, as a trace shows it.

use std::f64::consts::SQRT_2;

use wayfare_testkit::close;

use super::*;
use crate::{
    Algorithm, Graph, GraphBuilder, Grid, Map, Moves, Prepare, Quality, Query, Searcher, Voxels,
};

/// The h of the start, the cost of the path, and its bound.
fn measure<M: Map<Point: Clone> + Clone>(map: &M, query: Query<M::Point>) -> [f64; 3] {
    let (mut searcher, mut h) = (Searcher::new(), None);
    let mut search = searcher.start(map, &query.algorithm(Algorithm::AStar)).unwrap();
    while search.step_traced(u64::MAX, |event| h = h.or(Some(event.h))).is_pending() {}
    let answer = search.answer().unwrap();
    [h.unwrap(), answer.cost().unwrap(), answer.bound().unwrap_or(f64::INFINITY)]
}

#[track_caller]
fn assert_close(got: [f64; 3], expected: [f64; 3]) {
    assert!((0..3).all(|at| close(got[at], expected[at])), "{got:?} is not {expected:?}");
}

fn field() -> Grid {
    Grid::from_walls(9, 9, |_| false).unwrap()
}

fn hall() -> Voxels {
    Voxels::from_floors(&vec![field(); 9]).unwrap()
}

/// 0 to 1 to 2, along the sides of a rectangle of 3 by 4.
fn road(weights: [f64; 2], h: &[f64]) -> Graph {
    let mut builder = GraphBuilder::directed();
    builder.edge(0, 1, weights[0]).unwrap().edge(1, 2, weights[1]).unwrap();
    for (node, place) in (0..).zip([[0.0, 0.0], [3.0, 0.0], [3.0, 4.0]]) {
        builder.position(node, &place).unwrap();
    }
    for (node, &h) in (0..).zip(h) {
        builder.h(node, h).unwrap();
    }
    builder.build()
}

#[test]
fn names_with_commas_mean_their_maximum() {
    let read = |text: &str| text.parse::<Heuristic>().unwrap();
    assert_eq!(read("zero,auto"), Heuristic::default());
    assert_eq!(read("auto,landmarks"), Heuristic { auto: true, ..Heuristic::LANDMARKS });
    assert_eq!(read("manhattan,octile"), Heuristic::MANHATTAN);
    let derived = ["auto", "landmarks", "zero", "auto,octile", "auto,given"];
    assert_eq!(derived.map(|text| read(text).is_derived()), [true, true, false, false, false]);
    assert!(read("given").check_on_cells().is_err() && read("auto").check_on_cells().is_ok());
}

#[test]
fn auto_is_the_true_cost_on_open_ground() {
    for moves in [Moves::Eight, Moves::Four, Moves::HexOddR, Moves::HexEvenQ] {
        for diagonal in [1.0, SQRT_2, 3.0] {
            let query = Query::new([1, 0], [8, 3]).moves(moves).diagonal_cost(diagonal);
            for query in [query.clone(), query.cost('.', 2.5)] {
                let got = measure(&field(), query);
                assert_close(got, [got[1], got[1], 1.0]);
            }
        }
    }
    let in_space = [Moves::TwentySix, Moves::Eighteen, Moves::Six];
    for (moves, to) in
        in_space.into_iter().flat_map(|moves| [(moves, [8, 5, 0]), (moves, [3, 5, 4])])
    {
        let got = measure(&hall(), Query::new([0, 0, 0], to).moves(moves));
        assert_close(got, [got[1], got[1], 1.0]);
    }
}

#[test]
fn auto_counts_a_change_of_floor_once() {
    let mut hall = hall();
    hall.link([3, 0, 0], [3, 0, 2], 5.0).unwrap();
    let got = measure(&hall, Query::new([0, 0, 0], [7, 0, 2]).moves(Moves::Eight));
    assert_close(got, [12.0, 12.0, 1.0]);
}

#[test]
fn named_distance_is_used_as_written() {
    let (octile, root_three) = (4.0 + 3.0 * SQRT_2, 3_f64.sqrt());
    let solid = 4.0 + SQRT_2 + 2.0 * root_three;
    for (heuristic, flat, in_space, bounds) in [
        (Heuristic::ZERO, 0.0, 0.0, [1.0; 2]),
        (Heuristic::CHEBYSHEV, 7.0, 7.0, [1.0; 2]),
        (Heuristic::EUCLIDEAN, 58_f64.sqrt(), 62_f64.sqrt(), [1.0; 2]),
        (Heuristic::OCTILE, octile, solid, [1.0; 2]),
        (Heuristic::MANHATTAN, 10.0, 12.0, [SQRT_2, root_three]),
    ] {
        let got = measure(&field(), Query::new([1, 0], [8, 3]).heuristic(heuristic));
        assert_close(got, [flat, octile, bounds[0]]);
        let got = measure(&hall(), Query::new([0; 3], [3, 7, 2]).heuristic(heuristic));
        assert_close(got, [in_space, solid, bounds[1]]);
    }
    let both = Query::new([1, 0], [8, 3]).heuristic(Heuristic::AUTO.max(Heuristic::CHEBYSHEV));
    assert_close(measure(&field(), both), [octile, octile, 1.0]);
}

#[test]
fn within_takes_off_the_most_that_its_distance_can_be_worth() {
    let query = Query::new([0, 0], [8, 0]).within(2.0);
    let steepest = 1_f64.hypot(SQRT_2 - 1.0);
    assert_close(measure(&field(), query.clone()), [8.0 - 2.0 * steepest, 6.0, 1.0]);
    assert_close(measure(&field(), query.clone().moves(Moves::HexOddR)), [6.0, 6.0, 1.0]);
    assert_close(measure(&field(), query.heuristic(Heuristic::EUCLIDEAN)), [6.0, 6.0, 1.0]);
    let query = Query::new([0; 3], [8, 0, 0]).within(2.0).moves(Moves::Eighteen);
    assert_close(measure(&hall(), query), [8.0 - 6_f64.sqrt(), 6.0, 1.0]);
}

#[test]
fn distances_on_a_graph_are_scaled_only_by_auto() {
    let ask =
        |weights, heuristic| measure(&road(weights, &[]), Query::new(0, 2).heuristic(heuristic));
    assert_close(ask([6.0, 20.0], Heuristic::AUTO), [10.0, 26.0, 1.0]);
    assert_close(ask([6.0, 20.0], Heuristic::MANHATTAN), [7.0, 26.0, 1.0]);
    assert_close(ask([1.0, 20.0], Heuristic::EUCLIDEAN), [5.0, 21.0, 3.0]);
    assert_close(ask([6.0, 20.0], Heuristic::ZERO), [0.0, 26.0, 1.0]);
}

#[test]
fn given_values_are_checked_unless_vouched_for() {
    let ask = |h, heuristic| measure(&road([3.0, 4.0], h), Query::new(0, 2).heuristic(heuristic));
    assert_close(ask(&[7.0, 4.0, 0.0], Heuristic::GIVEN), [7.0, 7.0, 1.0]);
    assert_close(ask(&[7.0, 1.0, 0.0], Heuristic::GIVEN), [7.0, 7.0, 1.0]);
    assert_close(ask(&[7.0 + 1e-13, 4.0, 0.0], Heuristic::GIVEN), [7.0, 7.0, 1.0]);
    assert_close(ask(&[14.0, 4.0, 0.0], Heuristic::GIVEN), [14.0, 7.0, 2.0]);
    assert!(ask(&[14.0, 4.0, 0.0], Heuristic::GIVEN)[2] >= 2.0, "the bound is rounded up");
    assert_close(ask(&[2.0, 6.0, 5.0], Heuristic::GIVEN), [2.0, 7.0, 1.5]);
    assert_close(ask(&[14.0, 4.0, 0.0], Heuristic::VOUCHED), [14.0, 7.0, 1.0]);
}

#[test]
fn given_value_of_a_goal_is_taken_for_zero() {
    let query = Query::new(2, 2).heuristic(Heuristic::GIVEN);
    assert_close(measure(&road([3.0, 4.0], &[2.0, 1.0, 5.0]), query), [0.0, 0.0, 1.0]);
}

#[test]
fn edit_that_makes_given_values_overestimate_is_noticed() {
    let mut graph = road([3.0, 4.0], &[7.0, 4.0, 0.0]);
    for (weight, expected) in
        [(1.0, [7.0, 5.0, 1.4]), (0.0, [7.0, 4.0, 1.75]), (3.0, [7.0, 7.0, 1.0])]
    {
        graph.link(0, 1, weight).unwrap();
        assert_close(measure(&graph, Query::new(0, 2).heuristic(Heuristic::GIVEN)), expected);
    }
}

#[test]
fn weight_counts_only_with_an_estimate() {
    let graph = road([3.0, 4.0], &[1.0, 1.0, 0.0]);
    let quality = |heuristic| {
        let query = Query::new(0, 2).heuristic(heuristic).weight(2.0);
        Searcher::new().path(&graph, &query).unwrap().quality().unwrap()
    };
    let informed = [Heuristic::AUTO, Heuristic::EUCLIDEAN, Heuristic::GIVEN];
    assert_eq!(
        (informed.map(quality), quality(Heuristic::ZERO)),
        ([Quality::Bounded; 3], Quality::Exact)
    );
}

#[test]
fn landmarks_see_around_walls() {
    let mut grid = Grid::from_walls(9, 9, |[x, y]| x == 4 && y < 8).unwrap();
    grid.prepare(&Prepare::new()).unwrap();
    let [h, cost, _] = measure(&grid, Query::new([3, 0], [5, 0]).heuristic(Heuristic::LANDMARKS));
    assert!(cost == 18.0 && (12.0..=cost).contains(&h), "{h}");
}

#[test]
fn nearest_node_is_the_closest_in_a_straight_line() {
    let mut graph = road([3.0, 4.0], &[]);
    graph.unlink(1, 2).unwrap();
    let mut searcher = Searcher::new();
    let answer = searcher.path(&graph, &Query::new(0, 2).nearest(true)).unwrap();
    assert_eq!(answer.path(), Some(&[0, 1][..]));
}
