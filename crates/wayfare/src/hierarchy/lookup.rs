//! Answering a query from a hierarchy.

use std::task::Poll;

use super::lists::{Link, Weight};
use super::{Hierarchy, NO_RANK, Via};
use crate::error::Error;
use crate::query::{Budget, Points};
use crate::search::{
    Arena, DenseIndex, Ending, Expander, Heap, Kernel, NO_HEADING, Nowhere, Order, Run, Store,
    Visit,
};
use crate::trace::{Event, EventKind};

/// How a map turns the hierarchy's terms into its own.
pub trait Route<P, C> {
    fn point(&self, id: u32) -> P;

    fn report(&self, cost: C) -> f64;

    /// Adds the next point to a path. `against` is whether the arc there was added the other way
    /// round. The ways from the start and from the goal count as added from those ends.
    fn extend(&mut self, path: &mut Vec<P>, point: P, against: bool);
}

/// A node that one end has reached.
#[derive(Clone, Copy)]
struct Reached<C> {
    node: u32,
    g: C,
    /// Its record, if the climb reached it.
    slot: Option<u32>,
}

/// The cheapest meeting of the two ends.
#[derive(Clone, Copy)]
struct Meeting<C> {
    cost: C,
    hub: u32,
    ends: [Reached<C>; 2],
}

/// The scratch of lookups. The climbs from both ends are one search of the kernel, whose nodes are
/// twice the rank plus the side.
#[derive(Default)]
pub struct Lookup<C: Weight> {
    kernel: Kernel<Arena<u32, C, DenseIndex>, Heap<C, u32>>,
    reached: [Vec<Reached<C>>; 2],
    /// The cost of a way between the ends that needs no node, and is known to be the cheapest.
    direct: Option<C>,
    /// `Some` once the climbs have ended and met, or failed to.
    meeting: Option<Option<Meeting<C>>>,
    /// By hub, the cost from the start. All infinite between queries.
    costs: Vec<C>,
    /// The arcs still to unpack, each with the id at its end. The next one is last.
    arcs: Vec<(Via, u32)>,
}

struct Climb<'a, C>(&'a Hierarchy<C>);

impl<C: Weight> Expander<u32, C> for Climb<'_, C> {
    #[inline]
    fn expand(
        &mut self,
        from: &Visit<u32, C>,
        mut emit: impl FnMut(Visit<u32, C>),
    ) -> Result<(), Error> {
        let (node, side) = (from.node / 2, from.node % 2);
        if node >= self.0.labelled() {
            for arc in self.0.side(side as usize).up.of(node) {
                emit(Visit {
                    node: 2 * arc.node + side,
                    g: from.g.plus(arc.cost),
                    heading: NO_HEADING,
                });
            }
        }
        Ok(())
    }
}

impl<C: Weight> Lookup<C> {
    pub fn begin(&mut self, hierarchy: &Hierarchy<C>) {
        self.kernel.store.index.fit(2 * hierarchy.ids.len());
        self.kernel.reset(Order::EXACT);
        self.reached.iter_mut().for_each(Vec::clear);
        (self.direct, self.meeting) = (None, None);
        if self.costs.len() < hierarchy.ids.len() {
            self.costs.resize(hierarchy.ids.len(), C::INFINITE);
        }
    }

    /// Joins the start (side 0) or the goal (side 1) to a node.
    #[inline]
    pub fn join(&mut self, hierarchy: &Hierarchy<C>, side: usize, id: u32, g: C) {
        match hierarchy.ranks[id as usize] {
            node if node < hierarchy.labelled() => {
                self.reached[side].push(Reached { node, g, slot: None })
            }
            NO_RANK => {}
            node => self.kernel.add_start(2 * node + side as u32, g),
        }
    }

    pub fn join_directly(&mut self, cost: C) {
        self.direct = Some(cost);
    }

    pub fn advance<P: Clone + PartialEq>(
        &mut self,
        hierarchy: &Hierarchy<C>,
        Run { budget, slice, mut tracer, answer }: Run<'_, '_, P>,
        [from, to]: [P; 2],
        points: Points,
        route: &mut impl Route<P, C>,
    ) -> Result<Poll<()>, Error> {
        let mut ending = Ending::Exhausted;
        if self.meeting.is_none() {
            // `max_cost` is judged afterwards, so that raising it finds everything ready.
            let (budget, climb) =
                (&Budget { max_cost: None, ..budget.clone() }, &mut Climb(hierarchy));
            let point = |node: u32| route.point(hierarchy.ids[node as usize / 2]);
            ending = match &mut tracer {
                None => self.kernel.advance(climb, &Nowhere, budget, slice, |_, _, _| {})?,
                Some(tracer) => {
                    self.kernel.advance(climb, &Nowhere, budget, slice, |kind, slot, store| {
                        let Visit { node, g, .. } = store.visit(slot);
                        let parent =
                            store.parent(slot).map(|parent| point(store.visit(parent).node));
                        tracer(Event {
                            kind,
                            node: point(node),
                            g: route.report(g),
                            h: 0.0,
                            parent,
                        });
                    })?
                }
            };
            if matches!(ending, Ending::Exhausted | Ending::OverLimit) {
                self.meeting = Some(self.meet(hierarchy));
                if let (Some(tracer), Some(cost)) = (tracer, self.cost()) {
                    tracer(Event {
                        kind: EventKind::Goal,
                        node: to.clone(),
                        g: route.report(cost),
                        h: 0.0,
                        parent: None,
                    });
                }
            }
        }
        let cost = self.cost().map(|cost| route.report(cost));
        if self.meeting.is_some() {
            let over =
                |cost| budget.max_cost.is_some_and(|limit| cost > limit) || cost == f64::INFINITY;
            ending = cost.map_or(Ending::Exhausted, |cost| {
                if over(cost) { Ending::OverLimit } else { Ending::Goal }
            });
        }
        if let Some(answer) = answer {
            let cost = cost.unwrap_or_default();
            answer.verdict = Order::EXACT.judge(ending, cost, cost, budget.max_cost)?;
            answer.stats = self.kernel.stats();
            answer.path.clear();
            if ending == Ending::Goal && points != Points::None {
                route.extend(&mut answer.path, from, false);
                self.unpack(hierarchy, |id, against| {
                    route.extend(&mut answer.path, route.point(id), against)
                })
                .ok_or_else(|| {
                    Error::bad_input("the index contradicts itself; prepare the map again")
                })?;
                route.extend(&mut answer.path, to, self.direct.is_none());
            }
        }
        Ok(if ending == Ending::Paused { Poll::Pending } else { Poll::Ready(()) })
    }

    fn cost(&self) -> Option<C> {
        let meeting = self.meeting?;
        self.direct.or(meeting.map(|meeting| meeting.cost))
    }

    fn meet(&mut self, hierarchy: &Hierarchy<C>) -> Option<Meeting<C>> {
        for slot in 0..self.kernel.store.len() {
            let Visit { node, g, .. } = self.kernel.store.visit(slot);
            self.reached[node as usize % 2].push(Reached { node: node / 2, g, slot: Some(slot) });
        }
        let (costs, [starts, goals]) = (self.costs.as_mut_slice(), &self.reached);
        for start in starts {
            hierarchy.each_hub(0, start.node, |hub| {
                let best = &mut costs[hub.node as usize];
                *best = start.g.and(hub.cost).min(*best);
            });
        }
        let (mut cost, mut best) = (C::INFINITE, None);
        for goal in goals {
            // What a hub must beat, without the part that this label shares.
            let mut least = (C::INFINITE, 0);
            hierarchy.each_hub(1, goal.node, |hub| {
                let cost = costs[hub.node as usize].and(hub.cost);
                least = std::hint::select_unpredictable(cost < least.0, (cost, hub.node), least);
            });
            if least.0.and(goal.g) < cost {
                (cost, best) =
                    (least.0.and(goal.g), Some((least.1, *goal, costs[least.1 as usize])));
            }
        }
        let mut start = None;
        for reached in starts {
            hierarchy.each_hub(0, reached.node, |hub| {
                costs[hub.node as usize] = C::INFINITE;
                if best.is_some_and(|(node, _, g)| hub.node == node && reached.g.and(hub.cost) == g)
                {
                    start = Some(*reached);
                }
            });
        }
        best.zip(start).map(|((hub, goal, _), start)| Meeting { cost, hub, ends: [start, goal] })
    }

    /// Calls `each` with every node of the path. `None` if the index is not what it claims to be.
    fn unpack(&mut self, hierarchy: &Hierarchy<C>, mut each: impl FnMut(u32, bool)) -> Option<()> {
        let Some(Some(Meeting { hub, ends: [start, goal], .. })) = self.meeting else {
            return Some(());
        };
        let id = |node: u32| hierarchy.ids[node as usize];
        self.arcs.clear();
        self.climb(hierarchy, 1, goal, hub, |from, arc| (arc.tag ^ 1, id(from)))?;
        let descent = self.arcs.len();
        let first = self.climb(hierarchy, 0, start, hub, |_, arc| (arc.tag, id(arc.node)))?;
        self.arcs[descent..].reverse();
        each(id(first), false);
        // A cheapest path has no node twice.
        let mut allowance = hierarchy.ids.len();
        while let Some((mut via, mut end)) = self.arcs.pop() {
            while let Some(index) = (via / 2).checked_sub(1) {
                let (shortcut, against) = (&hierarchy.shortcuts[index as usize], via % 2);
                self.arcs.push((shortcut.halves[1 - against as usize] ^ against, end));
                (via, end) = (shortcut.halves[against as usize] ^ against, shortcut.middle);
            }
            allowance = allowance.checked_sub(1)?;
            each(end, via == 1);
        }
        Some(())
    }

    /// Lists the arcs by which one end climbs to the hub, lowest first, and gives the first node.
    fn climb(
        &mut self,
        hierarchy: &Hierarchy<C>,
        side: usize,
        reached: Reached<C>,
        hub: u32,
        entry: impl Fn(u32, &Link<C>) -> (Via, u32),
    ) -> Option<u32> {
        let (side, store, before) = (hierarchy.side(side), &self.kernel.store, self.arcs.len());
        let (mut first, mut slot) = (reached.node, reached.slot);
        while let Some(parent) = slot.and_then(|slot| store.parent(slot)) {
            let lower = store.visit(parent).node / 2;
            self.arcs.push(entry(lower, side.up.find(lower, first)?));
            (first, slot) = (lower, Some(parent));
        }
        self.arcs[before..].reverse();
        let mut node = reached.node;
        while node != hub {
            let arc = side.up.of(node).get(side.labels.find(node, hub)?.tag as usize)?;
            self.arcs.push(entry(node, arc));
            node = arc.node;
        }
        Some(first)
    }
}

impl<C: Weight> Hierarchy<C> {
    /// A node without a label is its own only hub.
    #[inline(always)]
    fn each_hub(&self, side: usize, node: u32, mut each: impl FnMut(&Link<C>)) {
        if node < self.labelled() {
            self.side(side).labels.of(node).iter().for_each(each);
        } else {
            each(&Link { node, tag: 0, cost: C::ZERO });
        }
    }
}
