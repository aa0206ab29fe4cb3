//! Answering a query from a hierarchy.
//!
//! The upward searches from both ends run as one A* of the kernel, whose nodes are `2 * rank +
//! side`. Side 0 is forward from the start, and side 1 backward from the goal. Expanding a node
//! records the cost to each hub of its label. It ends when no open node can beat the best meeting.

use std::cell::Cell;

use super::Hierarchy;
use super::hub_costs::{HubCosts, Meeting};
use super::lists::{Edge, Weight};
use super::unpack::Unpacker;
use crate::error::Error;
use crate::query::{Budget, Event, EventKind, Points, Verdict};
use crate::search::{
    Arena, DenseIndex, Expander, Heap, Kernel, NO_HEADING, Order, Progress, Run, StopReason, Store,
    Target, Visit,
};

/// What a lookup needs from a kind of map: its points, a heuristic and its costs.
pub trait Route<P, C> {
    fn point(&self, id: u32) -> P;

    /// A lower bound on the cost from a node to the goal (side 0), or from the start to it (side 1).
    fn estimate(&self, side: usize, id: u32) -> C;

    fn report(&self, cost: C) -> f64;

    /// Appends the next point to a path. `is_reversed` is true if the path takes the edge to it
    /// against the direction in which it was added. The edges that connect the start and the goal
    /// count as added from those ends.
    fn extend(&mut self, path: &mut Vec<P>, point: P, is_reversed: bool);
}

pub type Records<C> = Arena<u32, C, DenseIndex>;

/// The reusable memory of lookups.
#[derive(Clone, Default)]
pub struct Lookup<C: Weight> {
    kernel: Kernel<Records<C>, Heap<C, u32>>,
    hub_costs: HubCosts<C>,
    best: Meeting<C>,
    done: bool,
    unpacker: Unpacker,
}

struct UpwardExpander<'a, C> {
    hierarchy: &'a Hierarchy<C>,
    hub_costs: &'a mut HubCosts<C>,
    /// The work of the last expansion, in label entries. An edge counts as eight.
    work: usize,
    best: &'a Cell<Meeting<C>>,
}

impl<C: Weight> Expander<u32, C> for UpwardExpander<'_, C> {
    #[inline]
    fn expand(
        &mut self,
        from: &Visit<u32, C>,
        mut emit: impl FnMut(Visit<u32, C>),
    ) -> Result<(), Error> {
        let (node, side) = (from.node / 2, from.node as usize % 2);
        let (above, is_label) = self.hierarchy.above(side, node);
        if is_label && self.hub_costs.of(node)[side] <= from.g {
            // An earlier label reached this node as cheaply, and that label covers this node's own.
            self.work = 0;
            return Ok(());
        }
        let (own, g) = ([Edge { node, edge_ref: 0, cost: C::ZERO }], from.g);
        let (label, edges) = if is_label { (above, &[][..]) } else { (&own[..], above) };
        let hubs = label.iter().map(move |hub| (hub.node, g.plus(hub.cost)));
        self.best.set(self.hub_costs.add(side, hubs, self.best.get()));
        self.work = label.len() + 8 * edges.len();
        for edge in edges {
            emit(Visit {
                node: 2 * edge.node + side as u32,
                g: from.g.plus(edge.cost),
                heading: NO_HEADING,
            });
        }
        Ok(())
    }

    #[inline]
    fn work(&self, _: &u32) -> u64 {
        1 + self.work as u64 / 16
    }
}

struct MeetingTarget<'a, C, F> {
    estimate: F,
    best: &'a Cell<Meeting<C>>,
}

impl<C: Weight, F: Fn(u32) -> C> Target<u32, C> for MeetingTarget<'_, C, F> {
    #[inline]
    fn is_goal(&self, _: &u32, f: C) -> bool {
        f >= self.best.get().0
    }

    #[inline]
    fn estimate(&self, &node: &u32) -> C {
        (self.estimate)(node)
    }

    fn report(&self, _: C) -> f64 {
        0.0
    }
}

impl<C: Weight> Lookup<C> {
    pub fn begin(&mut self, hierarchy: &Hierarchy<C>) {
        self.kernel.store.index.fit(2 * hierarchy.ids.len());
        self.kernel.reset(Order::EXACT);
        self.hub_costs.clear(hierarchy.ids.len());
        (self.best, self.done) = ((C::INFINITE, None), false);
    }

    /// Begins a lookup whose start and goal are themselves nodes.
    #[inline]
    pub fn begin_at_nodes(&mut self, hierarchy: &Hierarchy<C>, [from, to]: [u32; 2]) {
        self.begin(hierarchy);
        if from == to {
            return self.join_directly(C::ZERO);
        }
        self.join(hierarchy, 0, from, C::ZERO);
        self.join(hierarchy, 1, to, C::ZERO);
    }

    /// Connects the start (side 0) or the goal (side 1) to a node, at cost `g`.
    #[inline]
    pub fn join(&mut self, hierarchy: &Hierarchy<C>, side: usize, id: u32, g: C) {
        if let Some(rank) = hierarchy.rank(id) {
            self.kernel.add_start(2 * rank + side as u32, g);
        }
    }

    /// Connects the ends directly, by a path that is known to be the cheapest.
    pub fn join_directly(&mut self, cost: C) {
        self.best = (cost, None);
    }

    pub fn advance<P: Clone + PartialEq>(
        &mut self,
        hierarchy: &Hierarchy<C>,
        mut run: Run<'_, '_, P>,
        ([from, to], points): ([P; 2], Points),
        route: &mut impl Route<P, C>,
    ) -> Result<Progress, Error> {
        let stopped =
            if self.done { None } else { self.search_upward(hierarchy, &mut run, &to, route)? };
        self.done = stopped.is_none();
        let (best, hub) = self.best;
        let cost = if self.done { best } else { self.kernel.held_f() };
        let cost = (cost < C::INFINITE).then(|| route.report(cost));
        let (stop_reason, verdict) = judge_lookup(stopped, cost, run.budget)?;
        if let Some(answer) = run.answer {
            (answer.verdict, answer.stats) = (verdict, self.kernel.stats());
            answer.path.clear();
            if stop_reason == StopReason::Goal && points != Points::None {
                route.extend(&mut answer.path, from, false);
                let mut nodes = 0;
                if let Some(hub) = hub {
                    let each = |id, is_reversed| {
                        nodes += 1;
                        route.extend(&mut answer.path, route.point(id), is_reversed);
                    };
                    self.unpacker
                        .unpack(hierarchy, &self.kernel.store, hub, self.hub_costs.of(hub), each)
                        .ok_or_else(contradiction)?;
                }
                route.extend(&mut answer.path, to, hub.is_some());
                answer.charge_for_path(4 * nodes);
            } else if run.so_far && points != Points::None {
                answer.path.push(from);
            }
        }
        Ok(Progress::new(stop_reason, self.kernel.stats()))
    }

    /// Continues the upward searches. Returns why they stopped, or `None` if they have finished.
    fn search_upward<P: Clone>(
        &mut self,
        hierarchy: &Hierarchy<C>,
        run: &mut Run<'_, '_, P>,
        goal: &P,
        route: &impl Route<P, C>,
    ) -> Result<Option<StopReason>, Error> {
        // `max_cost` is applied afterwards, so raising it needs no more search.
        let (budget, best) = (&run.budget.with_max_cost(None), &Cell::new(self.best));
        let id = |node: u32| hierarchy.ids[node as usize / 2];
        let target = &MeetingTarget {
            estimate: |node| route.estimate(node as usize % 2, id(node)).min(C::MAX_COST),
            best,
        };
        let expander =
            &mut UpwardExpander { hierarchy, hub_costs: &mut self.hub_costs, work: 0, best };
        let stop_reason = match &mut run.tracer {
            None => self.kernel.advance(expander, target, budget, run.slice, |_, _, _| {})?,
            Some(tracer) => {
                self.kernel.advance(expander, target, budget, run.slice, |kind, slot, store| {
                    let Visit { node, g, .. } = store.visit(slot);
                    let (g, h) = (route.report(g), route.report(target.estimate(&node)));
                    let parent =
                        store.parent(slot).map(|parent| route.point(id(store.visit(parent).node)));
                    if kind != EventKind::Goal {
                        tracer(Event { kind, node: route.point(id(node)), g, h, parent });
                    }
                })?
            }
        };
        self.best = best.get();
        if matches!(stop_reason, StopReason::Paused | StopReason::Spent(_)) {
            return Ok(Some(stop_reason));
        }
        if let (Some(tracer), true) = (&mut run.tracer, best.get().0 < C::INFINITE) {
            let g = route.report(best.get().0);
            tracer(Event { kind: EventKind::Goal, node: goal.clone(), g, h: 0.0, parent: None });
        }
        Ok(None)
    }
}

/// Why a lookup has returned, and its verdict. `cost` is that of the path if there is one, or a lower
/// bound if the lookup was `stopped` before its end.
#[inline]
pub fn judge_lookup(
    stopped: Option<StopReason>,
    cost: Option<f64>,
    budget: &Budget,
) -> Result<(StopReason, Verdict), Error> {
    let max_cost = budget.limits.max_cost;
    let stop_reason = stopped.unwrap_or(match (cost, max_cost) {
        (None, _) => StopReason::Exhausted,
        (Some(cost), Some(limit)) if cost > limit => StopReason::OverLimit,
        _ => StopReason::Goal,
    });
    let cost = cost.unwrap_or(f64::INFINITY);
    Ok((stop_reason, Order::EXACT.judge(stop_reason, cost, cost, max_cost)?))
}

/// The error for an index whose parts disagree, as those of a forged file can.
pub fn contradiction() -> Error {
    Error::bad_input("the index contradicts itself; prepare the map again")
}
