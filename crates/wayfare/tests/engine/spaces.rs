//! Spaces of a user's own.

use wayfare::{Algorithm, ErrorKind, Quality, Query, Reason, Searcher, Space, from_fn};
use wayfare_testkit::{Network, for_seeds};

use crate::common::assert_exact;

/// The 8-puzzle. 0 is the gap.
struct Puzzle;

impl Space for Puzzle {
    type Node = [u8; 9];

    fn successors(&self, tiles: &[u8; 9], mut each: impl FnMut([u8; 9], f64)) {
        let gap = tiles.iter().position(|&tile| tile == 0).unwrap();
        for other in (0..9).filter(|&other| distance(gap, other) == 1) {
            let mut next = *tiles;
            next.swap(gap, other);
            each(next, 1.0);
        }
    }

    fn heuristic(&self, tiles: &[u8; 9], goal: &[u8; 9]) -> Option<f64> {
        let home = |tile| goal.iter().position(|&other| other == tile).unwrap();
        Some(
            (0..9)
                .filter(|&at| tiles[at] != 0)
                .map(|at| distance(at, home(tiles[at])))
                .sum::<usize>() as f64,
        )
    }

    fn is_admissible(&self) -> bool {
        true
    }
}

fn distance(a: usize, b: usize) -> usize {
    (a % 3).abs_diff(b % 3) + (a / 3).abs_diff(b / 3)
}

#[test]
fn hardest_eight_puzzle_takes_31_moves() {
    let query = Query::new([8, 6, 7, 2, 5, 4, 3, 0, 1], [1, 2, 3, 4, 5, 6, 7, 8, 0]);
    let mut searcher = Searcher::new();
    let mut search = searcher.start(&&Puzzle, &query).unwrap();
    while search.step(1000).is_pending() {}
    let answer = search.answer().unwrap();
    assert_eq!((answer.cost(), answer.quality()), (Some(31.0), Some(Quality::Exact)));
}

#[test]
fn closures_agree_with_the_oracle() {
    for_seeds(300, |rng| {
        let network = Network::random(rng, 25);
        let cheapest = network.distances_to(0);
        let h: Vec<f64> = cheapest.iter().map(|cost| cost * rng.f64() * 0.999).collect();
        let arcs =
            |&node: &u32| network.arcs().filter(move |arc| arc.0 == node).map(|arc| (arc.1, arc.2));
        let space = from_fn(arcs).with_heuristic(|&node, _| h[node as usize]).admissible();
        for from in 0..25 {
            assert_exact(
                &space.path(from, 0).unwrap(),
                [from, 0],
                cheapest[from as usize],
                |path| network.walk(path),
            );
        }
    });
}

#[test]
fn heuristic_that_nobody_vouches_for_proves_nothing() {
    let line = from_fn(|&n: &u32| [(n + 1, 1.0)]);
    let plain = line.path(0, 5).unwrap();
    assert_eq!((plain.quality(), plain.algorithm()), (Some(Quality::Exact), Algorithm::Dijkstra));
    let guessed = line.with_heuristic(|_, _| 1.0).path(0, 5).unwrap();
    assert_eq!((guessed.quality(), guessed.bound()), (Some(Quality::Unproven), None));
}

#[test]
fn heuristic_is_zero_at_any_goal_and_never_negative() {
    for h in [100.0, -100.0, f64::NAN] {
        let space = from_fn(|&n: &u32| [(n + 1, 1.0)])
            .with_goal(|node, goal| node >= goal)
            .with_heuristic(|&node, _| if node == 3 || h != 100.0 { h } else { 0.0 })
            .admissible();
        assert_eq!(
            Searcher::new().path(&space, &Query::new(0, 3).max_cost(3.0)).unwrap().cost(),
            Some(3.0)
        );
        let stopped = Searcher::new()
            .path(&space, &Query::new(0, 3).max_expansions(2))
            .unwrap()
            .lower_bound();
        assert_eq!(stopped, Some(2.0));
    }
}

#[test]
fn endless_space_ends_at_a_budget() {
    let space = from_fn(|&n: &u64| [(n + 2, 1.0)]);
    let reason = |query| Searcher::new().path(&space, &query).unwrap().reason();
    assert_eq!(reason(Query::new(0, 1).max_memory(10_000)), Some(Reason::MaxMemory));
    assert_eq!(reason(Query::new(0, 1).max_cost(50.0)), Some(Reason::OverMaxCost));
}

#[test]
fn bad_cost_from_a_space_is_an_error_however_it_is_run() {
    for cost in [-1.0, f64::NAN, f64::INFINITY] {
        let space = from_fn(|&n: &u32| [(n + 1, if n == 2 { cost } else { 1.0 })]);
        assert_eq!(space.path(0, 5).unwrap_err().kind(), ErrorKind::InvalidCost);
        let mut searcher = Searcher::new();
        let mut search = searcher.start(&space, &Query::new(0, 5)).unwrap();
        while search.step(1).is_pending() {}
        assert!(search.step(1).is_ready());
        assert_eq!(search.answer().unwrap_err().kind(), ErrorKind::InvalidCost);
    }
}
