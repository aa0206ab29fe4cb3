//! The kernel's guarantees, as an observer sees them.

use std::collections::HashMap;

use wayfare::EventKind::{Expand, Goal, Improve, Push, Reopen, Stale};
use wayfare::{Heuristic, Quality, Query, Searcher};
use wayfare_testkit::{for_seeds, pick};

use crate::common::{ALGORITHMS, any_heuristic, directed, grid_of, grid_query, traced};
use crate::grid::options::any_world;

#[test]
fn inconsistent_heuristic_reopens_a_closed_node() {
    let [s, a, b, g] = [0, 1, 2, 3];
    let graph = directed(&[(s, a, 3.0), (s, b, 1.0), (b, a, 1.0), (a, g, 3.0)], &[(b, 4.0)]);
    let (answer, events) = traced(&graph, &Query::new(s, g).heuristic(Heuristic::GIVEN), u64::MAX);
    assert_eq!((answer.path(), answer.quality()), (Some(&[s, b, a, g][..]), Some(Quality::Exact)));
    let events: Vec<_> = events
        .iter()
        .map(|event| (event.kind, event.node, event.g, event.h, event.parent))
        .collect();
    let expected = [
        (Push, s, 0.0, 0.0, None),
        (Expand, s, 0.0, 0.0, None),
        (Push, a, 3.0, 0.0, Some(s)),
        (Push, b, 1.0, 4.0, Some(s)),
        (Expand, a, 3.0, 0.0, Some(s)),
        (Push, g, 6.0, 0.0, Some(a)),
        (Expand, b, 1.0, 4.0, Some(s)),
        (Reopen, a, 2.0, 0.0, Some(b)),
        (Expand, a, 2.0, 0.0, Some(b)),
        (Improve, g, 5.0, 0.0, Some(a)),
        (Goal, g, 5.0, 0.0, Some(a)),
    ];
    assert_eq!(events, expected);
    let stats = answer.stats();
    assert_eq!(
        [stats.expanded, stats.generated, stats.reopened, stats.stale, stats.peak_open],
        [4, 6, 1, 0, 2]
    );
}

#[test]
fn outdated_entry_is_skipped() {
    let graph = directed(&[(0, 1, 1.0), (0, 2, 4.0), (1, 2, 2.0), (1, 3, 6.0), (2, 3, 3.0)], &[]);
    let (answer, events) = traced(&graph, &Query::new(0, 3), u64::MAX);
    let of_node_2: Vec<_> =
        events.iter().filter(|event| event.node == 2).map(|event| event.kind).collect();
    assert_eq!(of_node_2, [Push, Improve, Expand, Stale]);
    assert_eq!((answer.cost(), answer.stats().stale), (Some(6.0), 1));
}

#[test]
fn equal_entries_come_out_last_in_first_out() {
    let graph = directed(
        &[(0, 1, 1.0), (0, 2, 1.0), (0, 3, 1.0), (1, 4, 1.0), (2, 4, 1.0), (3, 4, 1.0)],
        &[],
    );
    assert_eq!(graph.path(0, 4).unwrap().path(), Some(&[0, 3, 4][..]));
}

#[test]
fn open_list_is_rebuilt_when_outdated_entries_dominate() {
    // Each of 200 nodes in a chain improves all of 200 leaves: 40,000 entries for 200 open nodes.
    let chain = (0..200).map(|node| (node, node + 1, 1.0));
    let leaves = (0..200).flat_map(|node| {
        (300..500).map(move |leaf| (node, leaf, f64::from(9000 - 2 * node + leaf)))
    });
    let graph = directed(&chain.chain(leaves).collect::<Vec<_>>(), &[]);
    let query = Query::new(0, 499).max_memory(50_000);
    let (answer, events) = traced(&graph, &query, u64::MAX);
    assert_eq!(answer.cost(), Some(9300.0));
    assert!(answer.stats().stale > 39_000);
    assert_eq!(traced(&graph, &query, 3), (answer, events));

    let mut searcher = Searcher::new();
    let mut search = searcher.start(&graph, &query).unwrap();
    assert!(search.step(100).is_pending());
    assert!(search.answer().unwrap().stats().expanded < 100, "rebuilds count against the slice");
}

#[test]
fn events_replay_to_the_statistics_and_the_path() {
    for_seeds(400, |rng| {
        let (board, rule) = any_world(rng, 40);
        let query = grid_query(rule, board.random_cell(rng), board.random_cell(rng))
            .algorithm(pick(rng, &ALGORITHMS))
            .heuristic(any_heuristic(rng, &[Heuristic::AUTO; 4]))
            .weight(pick(rng, &[1.0, 2.0]));
        let grid = grid_of(&board);
        let (answer, events) = traced(&grid, &query, u64::MAX);
        assert_eq!(&answer, Searcher::new().path(&grid, &query).unwrap());
        assert_eq!(traced(&grid, &query, rng.u64(1..9)), (answer.clone(), events.clone()));

        let count =
            |kinds: &[_]| events.iter().filter(|event| kinds.contains(&event.kind)).count() as u64;
        let stats = answer.stats();
        let counted =
            [count(&[Expand]), count(&[Push, Improve, Reopen]), count(&[Reopen]), count(&[Stale])];
        assert_eq!(counted, [stats.expanded, stats.generated, stats.reopened, stats.stale]);
        let mut is_open = HashMap::new();
        for event in &events {
            let (before, after) = match event.kind {
                Push => (None, true),
                Improve => (Some(true), true),
                Reopen => (Some(false), true),
                Stale => continue,
                _ => (Some(true), false),
            };
            assert_eq!(is_open.insert(event.node, after), before, "{event:?}");
        }
        assert_eq!(count(&[Goal]), u64::from(answer.cost().is_some()));
    });
}
