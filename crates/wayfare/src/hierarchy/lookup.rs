//! Answering a query from a hierarchy.
//!
//! The climbs from both ends are one A* of the kernel, whose nodes are twice the rank plus the side.
//! Expanding a node offers its hubs to the other side. The search ends when nothing that is left
//! could beat the best meeting.

use std::cell::Cell;

use super::lists::{Link, Weight};
use super::unpack::Unpacker;
use super::{Hierarchy, NO_RANK};
use crate::error::Error;
use crate::query::{Budget, Points};
use crate::search::{
    Arena, DenseIndex, Ending, Expander, Heap, Kernel, NO_HEADING, Order, Progress, Run, Store,
    Target, Visit,
};
use crate::trace::{Event, EventKind};

/// How a map turns the hierarchy's terms into its own.
pub trait Route<P, C> {
    fn point(&self, id: u32) -> P;

    /// A lower bound on the cost from a node to the goal (side 0), or from the start to it (side 1).
    fn estimate(&self, side: usize, id: u32) -> C;

    fn report(&self, cost: C) -> f64;

    /// Adds the next point to a path. `against` is whether the arc there was added the other way
    /// round. The ways from the start and from the goal count as added from those ends.
    fn extend(&mut self, path: &mut Vec<P>, point: P, against: bool);
}

pub type Records<C> = Arena<u32, C, DenseIndex>;

/// The scratch of lookups.
#[derive(Clone, Default)]
pub struct Lookup<C: Weight> {
    kernel: Kernel<Records<C>, Heap<C, u32>>,
    offers: Offers<C>,
    /// The cost of the best meeting so far, and its hub. Ends that are joined directly have none.
    best: (C, Option<u32>),
    done: bool,
    unpacker: Unpacker,
}

/// The cheapest way that each side has offered to each hub.
#[derive(Clone, Default)]
struct Offers<C> {
    /// By hub, with the bits inverted: none is then 0, and fresh memory needs no filling.
    costs: Vec<[C; 2]>,
    /// The hubs that have any are the first `count`.
    hubs: Vec<u32>,
    count: usize,
}

impl<C: Weight> Offers<C> {
    fn clear(&mut self, nodes: usize) {
        let count = std::mem::take(&mut self.count);
        self.hubs[..count].iter().for_each(|&hub| self.costs[hub as usize] = [C::ZERO; 2]);
        if self.costs.len() < nodes {
            (self.costs, self.hubs) = (vec![[C::ZERO; 2]; nodes], vec![0; nodes + 1]);
        }
    }

    /// Offers a label from a node at `g`, and improves `best` by any cheaper meeting at its hubs.
    #[inline(never)]
    fn add<const SIDE: usize>(&mut self, g: C, label: &[Link<C>], best: &Cell<(C, Option<u32>)>) {
        let (costs, hubs, mut count) = (&mut *self.costs, &mut *self.hubs, self.count);
        let mut least = best.get().0;
        for hub in label {
            let (offers, cost) = (&mut costs[hub.node as usize], g.plus(hub.cost));
            let (ours, theirs) = (offers[SIDE], offers[1 - SIDE]);
            hubs[count] = hub.node;
            count += usize::from(ours | theirs == C::ZERO);
            offers[SIDE] = ours.max(!cost);
            if cost.and(!theirs) < least {
                least = cost.and(!theirs);
                best.set((least, Some(hub.node)));
            }
        }
        self.count = count;
    }
}

struct Climb<'a, C> {
    hierarchy: &'a Hierarchy<C>,
    offers: &'a mut Offers<C>,
    /// The hubs and arcs that the last expansion went through.
    links: usize,
    best: &'a Cell<(C, Option<u32>)>,
}

impl<C: Weight> Expander<u32, C> for Climb<'_, C> {
    #[inline]
    fn expand(
        &mut self,
        from: &Visit<u32, C>,
        mut emit: impl FnMut(Visit<u32, C>),
    ) -> Result<(), Error> {
        let (node, side) = (from.node / 2, from.node as usize % 2);
        let (lists, own) = (self.hierarchy.side(side), [Link { node, tag: 0, cost: C::ZERO }]);
        let is_labelled = node < self.hierarchy.labelled();
        if is_labelled && !self.offers.costs[node as usize][side] <= from.g {
            // It is a hub of a label that was offered already, and that label covers its own.
            self.links = 0;
            return Ok(());
        }
        let label = if is_labelled { lists.labels.of(node) } else { &own };
        match side {
            0 => self.offers.add::<0>(from.g, label, self.best),
            _ => self.offers.add::<1>(from.g, label, self.best),
        }
        let arcs = if is_labelled { &[] } else { lists.up.of(node) };
        self.links = label.len() + 8 * arcs.len();
        for arc in arcs {
            emit(Visit {
                node: 2 * arc.node + side as u32,
                g: from.g.plus(arc.cost),
                heading: NO_HEADING,
            });
        }
        Ok(())
    }

    #[inline]
    fn work(&self, _: &u32) -> u64 {
        1 + self.links as u64 / 16
    }
}

struct Meeting<'a, C, F> {
    estimate: F,
    best: &'a Cell<(C, Option<u32>)>,
}

impl<C: Weight, F: Fn(u32) -> C> Target<u32, C> for Meeting<'_, C, F> {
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
        self.offers.clear(hierarchy.ids.len());
        (self.best, self.done) = ((C::INFINITE, None), false);
    }

    /// Joins the start (side 0) or the goal (side 1) to a node.
    #[inline]
    pub fn join(&mut self, hierarchy: &Hierarchy<C>, side: usize, id: u32, g: C) {
        match hierarchy.ranks[id as usize] {
            NO_RANK => {}
            node => self.kernel.add_start(2 * node + side as u32, g),
        }
    }

    /// Joins the ends by a way that needs no node, and is known to be the cheapest.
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
        let stopped = if self.done { None } else { self.climb(hierarchy, &mut run, &to, route)? };
        self.done = stopped.is_none();
        let (best, hub) = self.best;
        let cost = if self.done { route.report(best) } else { route.report(self.kernel.held_f()) };
        let ending = stopped.unwrap_or(match run.budget.max_cost {
            _ if best == C::INFINITE => Ending::Exhausted,
            Some(limit) if cost > limit => Ending::OverLimit,
            _ => Ending::Goal,
        });
        if let Some(answer) = run.answer {
            answer.verdict = Order::EXACT.judge(ending, cost, cost, run.budget.max_cost)?;
            answer.stats = self.kernel.stats();
            answer.path.clear();
            if ending == Ending::Goal && points != Points::None {
                route.extend(&mut answer.path, from, false);
                let mut nodes = 0;
                if let Some(hub) = hub {
                    let each = |id, against| {
                        nodes += 1;
                        route.extend(&mut answer.path, route.point(id), against);
                    };
                    let costs = self.offers.costs[hub as usize].map(|cost| !cost);
                    self.unpacker
                        .unpack(hierarchy, &self.kernel.store, hub, costs, each)
                        .ok_or_else(|| {
                            Error::bad_input("the index contradicts itself; prepare the map again")
                        })?;
                }
                route.extend(&mut answer.path, to, hub.is_some());
                answer.charge_for_path(4 * nodes);
            } else if run.so_far && points != Points::None {
                answer.path.push(from);
            }
        }
        Ok(Progress::new(ending, self.kernel.stats()))
    }

    /// Goes on climbing. Says why it stopped, if the best meeting is not yet known to be the best.
    fn climb<P: Clone>(
        &mut self,
        hierarchy: &Hierarchy<C>,
        run: &mut Run<'_, '_, P>,
        goal: &P,
        route: &impl Route<P, C>,
    ) -> Result<Option<Ending>, Error> {
        // `max_cost` is judged afterwards, so that raising it finds everything ready.
        let (budget, best) =
            (&Budget { max_cost: None, ..run.budget.clone() }, &Cell::new(self.best));
        let id = |node: u32| hierarchy.ids[node as usize / 2];
        let target = &Meeting {
            estimate: |node| route.estimate(node as usize % 2, id(node)).min(C::CAP),
            best,
        };
        let climb = &mut Climb { hierarchy, offers: &mut self.offers, links: 0, best };
        let ending = match &mut run.tracer {
            None => self.kernel.advance(climb, target, budget, run.slice, |_, _, _| {})?,
            Some(tracer) => {
                self.kernel.advance(climb, target, budget, run.slice, |kind, slot, store| {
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
        if matches!(ending, Ending::Paused | Ending::Spent(_)) {
            return Ok(Some(ending));
        }
        if let (Some(tracer), true) = (&mut run.tracer, best.get().0 < C::INFINITE) {
            let g = route.report(best.get().0);
            tracer(Event { kind: EventKind::Goal, node: goal.clone(), g, h: 0.0, parent: None });
        }
        Ok(None)
    }
}
