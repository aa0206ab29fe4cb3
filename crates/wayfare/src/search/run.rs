//! Driving the kernel for a map, and turning its state into an answer.

use std::task::Poll;

use super::cost::Cost;
use super::kernel::Kernel;
use super::traits::{Expander, Nowhere, Queue, Store, Target};
use super::verdict::{Ending, Order};
use crate::answer::{Answer, Reason};
use crate::error::{Error, ErrorKind};
use crate::query::{Algorithm, Budget, Points, Query};
use crate::trace::{Event, EventKind, Tracer};

/// What each kind of map does for a searcher. It cannot be named outside this crate.
pub trait Engine<P> {
    type Scratch: Default;

    /// Checks a query and sets the scratch up for it. Gives the algorithm chosen, and a reason if
    /// the ends alone show that there is no path.
    fn begin(
        &self,
        query: &Query<P>,
        scratch: &mut Self::Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error>;

    /// Goes on with the search that `begin` set up on this same map.
    fn advance(&self, scratch: &mut Self::Scratch, run: Run<'_, '_, P>) -> Result<Poll<()>, Error>;

    /// The costs from the query's start to these goals, infinite where there is no path, if one
    /// sweep of the map would find them with fewer than this many expansions.
    fn sweep_if_cheaper(
        &self,
        _query: &Query<P>,
        _goals: &[P],
        _expansions: u64,
    ) -> Result<Option<Vec<f64>>, Error> {
        Ok(None)
    }
}

/// One stretch of work on a search.
pub struct Run<'a, 't, P> {
    pub budget: &'a Budget,
    /// The most nodes to expand.
    pub slice: u64,
    pub tracer: Option<Tracer<'t, P>>,
    /// Where to write how the search stands afterwards.
    pub answer: Option<&'a mut Answer<P>>,
}

impl<P: Clone + PartialEq> Run<'_, '_, P> {
    /// Does the work. `extend` adds each node of a path to the list of points, from the goal back.
    pub fn drive<S: Store<Node = P>, Q: Queue<S::Cost, S::Slot>>(
        self,
        kernel: &mut Kernel<S, Q>,
        expander: &mut impl Expander<P, S::Cost>,
        target: &impl Target<P, S::Cost>,
        points: Points,
        mut extend: impl FnMut(&mut Vec<P>, P),
    ) -> Result<Poll<()>, Error> {
        let Self { budget, slice, tracer, answer } = self;
        let ending = match tracer {
            None => kernel.advance(expander, target, budget, slice, |_, _, _| {})?,
            Some(tracer) => {
                kernel.advance(expander, target, budget, slice, |kind, slot, store| {
                    let visit = store.visit(slot);
                    let (g, h) =
                        (target.report(visit.g), target.report(target.estimate(&visit.node)));
                    let parent = store.parent(slot).map(|parent| store.visit(parent).node);
                    tracer(Event { kind, node: visit.node, g, h, parent });
                })?
            }
        };
        if let Some(answer) = answer {
            let cost =
                if ending == Ending::Goal { kernel.path_cost(expander)? } else { S::Cost::ZERO };
            let (cost, floor) = (target.report(cost), target.report(kernel.least_floor(target)));
            answer.verdict = kernel.order.judge(ending, cost, floor, budget.max_cost)?;
            answer.stats = kernel.stats;
            answer.path.clear();
            if ending == Ending::Goal && points != Points::None {
                kernel.walk_back(|node| {
                    extend(&mut answer.path, node);
                    Ok(())
                })?;
                answer.path.reverse();
            }
        }
        Ok(if ending == Ending::Paused { Poll::Pending } else { Poll::Ready(()) })
    }
}

impl<S: Store, Q: Queue<S::Cost, S::Slot>> Kernel<S, Q> {
    /// Dijkstra's algorithm with no goal. Tells `each` the cost of every node, or at least of those
    /// within `limit`. The expander must be one that cannot fail.
    pub fn sweep(
        &mut self,
        start: S::Node,
        expander: &mut impl Expander<S::Node, S::Cost>,
        limit: Option<S::Cost>,
        mut each: impl FnMut(&S::Node, S::Cost),
    ) {
        self.begin(start, Order::EXACT);
        let (budget, mut within) = (Budget::default(), true);
        while within {
            let ending = self.advance(expander, &Nowhere, &budget, 64, |kind, slot, store| {
                if kind == EventKind::Expand {
                    let visit = store.visit(slot);
                    within = limit.is_none_or(|limit| visit.g <= limit);
                    each(&visit.node, visit.g);
                }
            });
            within &= ending == Ok(Ending::Paused);
        }
    }

    /// A lower bound on every path: some node of the cheapest one is unexpanded at its true g.
    fn least_floor(&self, target: &impl Target<S::Node, S::Cost>) -> S::Cost {
        if self.order.is_exact() {
            return self.held_f();
        }
        let popped = self.held.iter().map(|entry| entry.slot);
        let open = self.queue.slots().filter(|&slot| !self.store.is_closed(slot));
        let floors = popped.chain(open).map(|slot| self.floor(&self.store.visit(slot), target));
        floors.chain(self.parked_floors(target)).min().unwrap_or(S::Cost::ZERO)
    }

    /// The cost of the path that the parents trace. It is under the goal's g when a node on it was
    /// reopened and the goal was popped before the saving reached it.
    fn path_cost(&self, expander: &mut impl Expander<S::Node, S::Cost>) -> Result<S::Cost, Error>
    where
        S::Node: PartialEq,
    {
        if let (0, Some(goal)) = (self.stats.reopened, self.held) {
            return Ok(self.store.visit(goal.slot).g);
        }
        let (mut cost, mut after) = (S::Cost::ZERO, None);
        self.walk_back(|node| {
            if let Some(after) = after.replace(node.clone()) {
                cost = cost.plus(expander.cost(node, &after)?);
            }
            Ok(())
        })?;
        Ok(cost)
    }

    /// Follows the parents from the goal to the start. A chain that ends elsewhere, or is longer
    /// than the search was large, is an error and not a hang.
    fn walk_back(&self, mut each: impl FnMut(S::Node) -> Result<(), Error>) -> Result<(), Error> {
        let mut next = self.held.map(|goal| goal.slot);
        for _ in 0..self.stats.generated {
            let Some(slot) = next else { break };
            each(self.store.visit(slot).node)?;
            if self.starts.contains(&slot) {
                return Ok(());
            }
            next = self.store.parent(slot);
        }
        Err(Error::new(
            ErrorKind::BadInput,
            "the path does not lead back to the start; if the space is your own, check that its \
             nodes compare and hash the same way every time, and otherwise report this as a bug",
        ))
    }
}
