use super::*;
use crate::query::EventKind::{Expand, Goal, Improve, Push, Reopen, Stale};
use crate::search::{Admissibility, Arena, HashedIndex, Heap};

const GOAL: u32 = 9999;

struct Arcs(Vec<(u32, u32, u64)>);

impl Expander<u32, u64> for Arcs {
    fn expand(
        &mut self,
        from: &Visit<u32, u64>,
        emit: impl FnMut(Visit<u32, u64>),
    ) -> Result<(), Error> {
        let out = self.0.iter().filter(|arc| arc.0 == from.node);
        out.map(|&(_, node, cost)| Visit { node, g: from.g + cost, ..*from }).for_each(emit);
        Ok(())
    }
}

/// The h of the first few nodes.
struct Estimates(&'static [u64]);

impl Target<u32, u64> for Estimates {
    fn is_goal(&self, &node: &u32, _: u64) -> bool {
        node == GOAL
    }

    fn estimate(&self, &node: &u32) -> u64 {
        self.0.get(node as usize).copied().unwrap_or(0)
    }

    fn report(&self, cost: u64) -> f64 {
        cost as f64
    }
}

/// A search from node 0.
struct Rig {
    kernel: Kernel<Arena<u32, u64, HashedIndex>, Heap<u64, u32>>,
    arcs: Arcs,
    target: Estimates,
    events: Vec<(EventKind, u32)>,
}

impl Rig {
    fn new(arcs: &[(u32, u32, u64)], h: &'static [u64], order: Order) -> Self {
        let mut kernel = Kernel::default();
        kernel.begin(0, order);
        Self { kernel, arcs: Arcs(arcs.to_vec()), target: Estimates(h), events: Vec::new() }
    }

    fn advance(&mut self, max_cost: Option<f64>, slice: u64) -> StopReason {
        let budget = Budget::only_cost(max_cost, None);
        let stop_reason = self.kernel.advance(
            &mut self.arcs,
            &self.target,
            &budget,
            slice,
            |kind, slot, store| self.events.push((kind, store.visit(slot).node)),
        );
        stop_reason.unwrap()
    }

    fn run(&mut self) -> StopReason {
        self.advance(None, u64::MAX)
    }

    fn within(&mut self, max_cost: f64) -> StopReason {
        self.advance(Some(max_cost), u64::MAX)
    }

    fn nodes(&self, kind: EventKind) -> Vec<u32> {
        self.events.iter().filter(|event| event.0 == kind).map(|event| event.1).collect()
    }

    fn bounds(&self) -> Vec<u64> {
        self.kernel.deferred_bounds(&self.target).collect()
    }
}

fn weighted(weight: f64) -> Order {
    Order::new(weight, Admissibility::ADMISSIBLE, true)
}

fn detour() -> Rig {
    Rig::new(&[(0, 1, 3), (0, 2, 1), (2, 1, 1), (1, GOAL, 3)], &[0, 0, 4], Order::EXACT)
}

#[test]
fn cheaper_way_to_a_closed_node_reopens_it() {
    let mut rig = detour();
    let first = [(Push, 0), (Expand, 0), (Push, 1), (Push, 2), (Expand, 1), (Push, GOAL)];
    let then = [(Expand, 2), (Reopen, 1), (Expand, 1), (Improve, GOAL), (Goal, GOAL)];
    for _ in 0..2 {
        assert_eq!(rig.run(), StopReason::Goal);
        assert_eq!(rig.events, [&first[..], &then].concat());
    }
    let stats = Stats { expanded: 4, generated: 6, reopened: 1, stale: 0, peak_open: 2, work: 4 };
    assert_eq!((rig.kernel.stats(), rig.kernel.held_f()), (stats, 5));
}

#[test]
fn next_search_keeps_nothing_of_the_last() {
    let (mut fresh, mut used) = (detour(), detour());
    used.run();
    used.events.clear();
    used.kernel.begin(0, Order::EXACT);
    assert_eq!(used.run(), fresh.run());
    assert_eq!((used.events, used.kernel.stats()), (fresh.events, fresh.kernel.stats()));
}

#[test]
fn slice_pauses_at_the_next_entry() {
    let mut rig = detour();
    rig.kernel.charge(10);
    for (f, work) in [(3, 11), (5, 12), (2, 13)] {
        assert_eq!(rig.advance(None, 1), StopReason::Paused);
        assert_eq!((rig.kernel.held_f(), rig.kernel.stats().work), (f, work));
    }
    assert_eq!(rig.advance(None, 1), StopReason::Goal);
}

#[test]
fn outdated_entry_is_skipped() {
    let mut rig = Rig::new(&[(0, 1, 5), (0, 2, 1), (2, 1, 1)], &[], Order::EXACT);
    assert_eq!(rig.run(), StopReason::Exhausted);
    assert_eq!((rig.nodes(Stale), rig.kernel.stats().stale), (vec![1], 1));
}

#[test]
fn search_sets_out_from_every_start_once() {
    let mut rig = Rig::new(&[(0, GOAL, 9), (1, GOAL, 1)], &[], Order::EXACT);
    rig.kernel.add_start(1, 2);
    rig.kernel.add_start(1, 2);
    assert_eq!((rig.run(), rig.kernel.held_f()), (StopReason::Goal, 3));
    assert_eq!(rig.nodes(Push), [0, 1, GOAL]);
}

#[test]
fn exact_search_stops_at_the_first_entry_over_the_limit() {
    let mut rig = detour();
    assert_eq!((rig.within(4.0), rig.kernel.held_f()), (StopReason::OverLimit, 5));
    assert_eq!(rig.within(5.0), StopReason::Goal);
}

#[test]
fn weighted_search_is_limited_by_floors_and_not_by_f() {
    let arcs = [(0, 1, 1), (0, 2, 1), (1, GOAL, 4), (2, GOAL, 9)];
    let mut rig = Rig::new(&arcs, &[0, 4, 6], weighted(3.0));
    assert_eq!((rig.advance(Some(4.0), 1), rig.bounds()), (StopReason::OverLimit, vec![5, 7]));
    assert_eq!(rig.kernel.bytes() - rig.kernel.store.bytes(), 2 * size_of::<Entry<u64, u32>>());
    assert_eq!((rig.advance(Some(5.0), 0), rig.kernel.held_f()), (StopReason::Paused, 13));
    assert_eq!((rig.within(5.0), rig.kernel.open), (StopReason::Goal, 1));
    assert_eq!(rig.nodes(Expand), [0, 1]);
}

#[test]
fn parked_node_that_comes_under_the_limit_is_over_it_no_more() {
    let mut rig = Rig::new(&[(0, 1, 6), (0, 2, 1), (2, 1, 4)], &[0, 0, 4], weighted(2.0));
    assert_eq!((rig.within(5.0), rig.bounds()), (StopReason::Exhausted, vec![]));
    assert_eq!((rig.within(5.0), rig.nodes(Expand)), (StopReason::Exhausted, vec![0, 2, 1]));
}

#[test]
fn heuristic_that_may_overestimate_rules_nothing_out() {
    let order = Order::new(1.0, Admissibility::UNKNOWN, true);
    assert_eq!(Rig::new(&[(0, GOAL, 2)], &[50], order).within(2.0), StopReason::Goal);
}

#[test]
fn memory_counts_the_records_and_the_open_list() {
    let mut rig = detour();
    rig.advance(None, 1);
    let (records, open) = (rig.kernel.store.bytes(), rig.kernel.queue.bytes());
    assert!(records > 0 && open > 0);
    assert_eq!(rig.kernel.bytes(), records + open);
}

#[test]
fn open_list_is_cleared_of_outdated_entries_at_a_charge() {
    // Each node of a chain finds a cheaper way to the goal, while one other node waits.
    let chain = (0..300).flat_map(|at| [(at, at + 1, 1), (at, GOAL, 2000 - 2 * u64::from(at))]);
    let arcs: Vec<_> = chain.chain([(0, 500, 900)]).collect();
    let mut rig = Rig::new(&arcs, &[], Order::EXACT);
    assert_eq!((rig.run(), rig.kernel.held_f()), (StopReason::Goal, 1701));
    // Three nodes are open, so the heap is rebuilt at 2 * 3 + 256 + 1 entries.
    let stats = rig.kernel.stats();
    assert_eq!((stats.expanded, stats.stale, stats.work), (302, 260, 302 + 2 * 3));
    assert_eq!(rig.nodes(Stale), [GOAL; 260]);
}
