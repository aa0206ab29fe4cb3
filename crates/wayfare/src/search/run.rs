//! Driving the kernel for a map, and turning its state into an answer.

use super::cost::Cost;
use super::kernel::Kernel;
use super::table::{Rows, TableJob};
use super::traits::{Expander, NoGoal, Queue, Store, Target, Visit};
use super::verdict::{Order, StopReason};
use crate::error::Error;
use crate::query::{
    Algorithm, Answer, Budget, Cancel, Event, EventKind, MapKind, Points, Query, Reason, Stats,
    Tracer, Verdict,
};
use crate::util::slice::{Slice, Unfinished};

/// How a kind of map runs a query. It cannot be named outside this crate.
pub trait Engine<P> {
    /// Its column of the option table.
    const KIND: MapKind;

    type Scratch: Default + Clone;

    fn version(&self) -> u64 {
        0
    }

    /// Checks a query, selects its strategy and sets up the scratch. Returns the algorithm chosen,
    /// and a reason if the start and the goals already prove that there is no path.
    fn begin(
        &self,
        query: &Query<P>,
        scratch: &mut Self::Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error>;

    /// Continues the search that `begin` set up on this same map.
    fn advance(&self, scratch: &mut Self::Scratch, run: Run<'_, '_, P>) -> Result<Progress, Error>;

    /// Whether any path leads from the start to a goal, or `within` one, whatever it costs.
    /// The query has no `nearest`, and budgets do not count. `None` leaves it to a search.
    fn reachable(
        &self,
        _query: &Query<P>,
        _scratch: &mut Self::Scratch,
    ) -> Result<Option<bool>, Error> {
        Ok(None)
    }

    /// Spends a slice on building or repairing the tables that `begin` needs for this query. `Ok`
    /// means that they are ready, and must take no work if they were ready before.
    ///
    /// A blocking query does not call this, so `begin` finishes any table that it finds unfinished.
    /// It also runs after a failure here, and reports it. Check the query's ends before any pause,
    /// so that a stepped search refuses them at its start.
    fn build_tables(&self, _query: &Query<P>, _slice: &mut Slice) -> Result<(), Unfinished> {
        Ok(())
    }

    /// For tables that a search builds as it goes: the work that all searches with this scratch have
    /// spent on them. `advance` counts it toward its slice, and it is no part of an answer.
    fn table_work(_scratch: &Self::Scratch) -> u64 {
        0
    }

    /// Drops what the scratch keeps from one query for the next.
    fn forget(_scratch: &mut Self::Scratch) {}

    /// For a search that refines its path in legs: lists the points refined since the last call.
    /// Other searches return false.
    fn take_leg(&self, _scratch: &mut Self::Scratch, _leg: &mut Vec<P>) -> bool {
        false
    }

    /// Lists a range as `Range::for_each` does, if the map has a faster way for it than a search.
    /// Returns false if it has not.
    fn sweep_range(
        &self,
        _query: &Query<P>,
        _each: &mut dyn FnMut(P, f64, Option<P>),
    ) -> Result<bool, Error> {
        Ok(false)
    }

    /// A whole table of exact costs, if the map has a way to it that takes less than the job's `work`.
    /// The job [is plain](TableJob::is_plain), and its options have been checked.
    fn table_if_cheaper(&self, _job: TableJob<P>) -> Result<Option<Rows>, Error> {
        Ok(None)
    }
}

/// The arguments of one call that advances a search.
pub struct Run<'a, 't, P> {
    pub budget: &'a Budget,
    /// The work after which to pause.
    pub slice: u64,
    pub tracer: Option<Tracer<'t, P>>,
    /// If given, the answer as it stands after this call is written here.
    pub answer: Option<&'a mut Answer<P>>,
    /// If true, an unfinished answer lists the best path so far.
    pub so_far: bool,
}

/// The state of a search after a call that advanced it.
#[derive(Clone, Copy)]
pub struct Progress {
    pub is_paused: bool,
    /// The work done since the search began.
    pub work: u64,
}

impl Progress {
    pub const DONE: Self = Self { is_paused: false, work: 0 };

    pub fn new(stop_reason: StopReason, stats: Stats) -> Self {
        Self { is_paused: stop_reason == StopReason::Paused, work: stats.work }
    }
}

impl<P: Clone + PartialEq> Run<'_, '_, P> {
    /// Advances the kernel and writes the answer. `extend` adds each node of the path to the list
    /// of points, from the goal back to the start.
    #[inline]
    pub fn drive<S: Store<Node = P>, Q: Queue<S::Cost, S::Slot>>(
        self,
        kernel: &mut Kernel<S, Q>,
        expander: &mut impl Expander<P, S::Cost>,
        target: &impl Target<P, S::Cost>,
        points: Points,
        extend: impl FnMut(&mut Vec<P>, Visit<P, S::Cost>),
    ) -> Result<Progress, Error> {
        self.drive_as(kernel, expander, target, points, |node, g, h| (node.clone(), g, h), extend)
    }

    /// Like `drive`, for a search whose nodes are not map points. `show` turns a node, its g and
    /// its h into those of a trace event.
    pub fn drive_as<S: Store<Node: PartialEq>, Q: Queue<S::Cost, S::Slot>>(
        mut self,
        kernel: &mut Kernel<S, Q>,
        expander: &mut impl Expander<S::Node, S::Cost>,
        target: &impl Target<S::Node, S::Cost>,
        points: Points,
        show: impl Fn(&S::Node, f64, f64) -> (P, f64, f64),
        mut extend: impl FnMut(&mut Vec<P>, Visit<S::Node, S::Cost>),
    ) -> Result<Progress, Error> {
        let stop_reason = self.search(kernel, expander, target, show)?;
        if let Some(answer) = self.answer {
            let cost = if stop_reason == StopReason::Goal {
                kernel.path_cost(expander)?
            } else {
                S::Cost::ZERO
            };
            let (cost, lower_bound) =
                (target.report(cost), target.report(kernel.least_lower_bound(target)));
            answer.verdict =
                kernel.order.judge(stop_reason, cost, lower_bound, self.budget.limits.max_cost)?;
            answer.stats = kernel.stats;
            answer.path.clear();
            let mut end = (stop_reason == StopReason::Goal || self.so_far)
                .then(|| kernel.best(stop_reason, target));
            if let (Verdict::NoPath { reason, .. }, Some(closest)) =
                (answer.verdict, kernel.closest(stop_reason, target))
            {
                let cost = target.report(kernel.store.visit(closest).g);
                answer.verdict = Order::EXACT.judge(StopReason::Goal, cost, cost, None)?;
                answer.mark_partial(reason);
                answer.stats.work += answer.stats.expanded / 4;
                end = Some(Some(closest));
            }
            if let Some(end) = end.filter(|_| points != Points::None) {
                let mut nodes = 0;
                kernel.walk_back(end, |visit| {
                    nodes += 1;
                    extend(&mut answer.path, visit);
                    Ok(())
                })?;
                answer.path.reverse();
                answer.charge_for_path(nodes);
            }
        }
        Ok(Progress::new(stop_reason, kernel.stats))
    }

    /// Advances the kernel, and tells the tracer of its events. `show` is as in `drive_as`.
    pub fn search<S: Store, Q: Queue<S::Cost, S::Slot>>(
        &mut self,
        kernel: &mut Kernel<S, Q>,
        expander: &mut impl Expander<S::Node, S::Cost>,
        target: &impl Target<S::Node, S::Cost>,
        show: impl Fn(&S::Node, f64, f64) -> (P, f64, f64),
    ) -> Result<StopReason, Error> {
        let Some(tracer) = &mut self.tracer else {
            return kernel.advance(expander, target, self.budget, self.slice, |_, _, _| {});
        };
        kernel.advance(expander, target, self.budget, self.slice, |kind, slot, store| {
            let visit = store.visit(slot);
            let (g, h) = (target.report(visit.g), target.report(target.estimate(&visit.node)));
            let (node, g, h) = show(&visit.node, g, h);
            let parent = store.parent(slot).map(|parent| show(&store.visit(parent).node, g, h).0);
            tracer(Event { kind, node, g, h, parent });
        })
    }
}

impl<S: Store, Q: Queue<S::Cost, S::Slot>> Kernel<S, Q> {
    /// Runs Dijkstra's algorithm from several starts, with no goal. `each` is called with the cost
    /// of every node within `limit`, and maybe of a few beyond it. The expander must never fail.
    pub fn sweep(
        &mut self,
        starts: impl IntoIterator<Item = S::Node>,
        expander: &mut impl Expander<S::Node, S::Cost>,
        limit: Option<S::Cost>,
        each: impl FnMut(&S::Node, S::Cost),
    ) {
        self.sweep_until(None, starts, expander, limit, each);
    }

    /// Like `sweep`, but it stops when the flag is raised. Returns true if it finished.
    pub fn sweep_until(
        &mut self,
        cancel: Option<&Cancel>,
        starts: impl IntoIterator<Item = S::Node>,
        expander: &mut impl Expander<S::Node, S::Cost>,
        limit: Option<S::Cost>,
        mut each: impl FnMut(&S::Node, S::Cost),
    ) -> bool {
        self.reset(Order::EXACT);
        starts.into_iter().for_each(|start| self.add_start(start, S::Cost::ZERO));
        let (budget, mut within) = (Budget::default(), true);
        while within {
            if cancel.is_some_and(Cancel::is_cancelled) {
                return false;
            }
            let stop_reason = self.advance(expander, &NoGoal, &budget, 64, |kind, slot, store| {
                if kind == EventKind::Expand {
                    let visit = store.visit(slot);
                    within = limit.is_none_or(|limit| visit.g <= limit);
                    each(&visit.node, visit.g);
                }
            });
            within &= stop_reason == Ok(StopReason::Paused);
        }
        true
    }

    /// A lower bound on the cost of any path. It holds because some node of the cheapest path is
    /// always open with its true g.
    fn least_lower_bound(&self, target: &impl Target<S::Node, S::Cost>) -> S::Cost {
        if self.order.is_exact() {
            return self.held_f();
        }
        let bounds = self.frontier().map(|slot| self.lower_bound(&self.store.visit(slot), target));
        bounds.chain(self.deferred_bounds(target)).min().unwrap_or(S::Cost::ZERO)
    }

    /// The nodes that are reached and not yet expanded.
    fn frontier(&self) -> impl Iterator<Item = S::Slot> {
        let open = self.queue.slots().filter(|&slot| !self.store.is_closed(slot));
        self.held.iter().map(|entry| entry.slot).chain(open)
    }

    /// The goal if it was popped, or else the frontier node with the lowest heuristic.
    pub fn best(
        &self,
        stop_reason: StopReason,
        target: &impl Target<S::Node, S::Cost>,
    ) -> Option<S::Slot> {
        let heuristic = |&slot: &S::Slot| target.estimate(&self.store.visit(slot).node);
        match stop_reason {
            StopReason::Goal => self.held.map(|goal| goal.slot),
            _ => self.frontier().min_by_key(heuristic),
        }
    }

    /// For `nearest`, once the search has run out of nodes: the node that is closest to a goal, and
    /// of several such the cheapest. Every g is final by then.
    fn closest(
        &self,
        stop_reason: StopReason,
        target: &impl Target<S::Node, S::Cost>,
    ) -> Option<S::Slot> {
        let start = self
            .starts
            .first()
            .filter(|_| matches!(stop_reason, StopReason::Exhausted | StopReason::OverLimit))?;
        target.distance_to_goal(&self.store.visit(*start).node)?;
        let visits = self.store.slots().map(|slot| (slot, self.store.visit(slot)));
        let ranked = visits.filter(|(_, visit)| visit.g <= self.limit).map(|(slot, visit)| {
            (slot, (target.distance_to_goal(&visit.node).map(f64::to_bits), visit.g))
        });
        ranked.min_by_key(|&(_, rank)| rank).map(|(slot, _)| slot)
    }

    /// The cost of the path along the parent links. Under an inexact order it can be below the goal's g, if a
    /// node on the path was reopened and the goal was popped before that saving reached it.
    fn path_cost(&self, expander: &mut impl Expander<S::Node, S::Cost>) -> Result<S::Cost, Error>
    where
        S::Node: PartialEq,
    {
        if let Some(goal) = self.held.filter(|_| self.stats.reopened == 0 || self.order.is_exact())
        {
            return Ok(self.store.visit(goal.slot).g);
        }
        let (mut cost, mut after) = (S::Cost::ZERO, None);
        self.walk_back(self.held.map(|goal| goal.slot), |visit| {
            let node = visit.node.clone();
            if let Some(after) = after.replace(visit) {
                cost = cost.plus(expander.cost(node, &after)?);
            }
            Ok(())
        })?;
        Ok(cost)
    }

    /// Follows the parent links from a node back to a start. A chain that ends elsewhere, or that
    /// has more nodes than the search generated, is an error and not a hang.
    pub fn walk_back(
        &self,
        mut next: Option<S::Slot>,
        mut each: impl FnMut(Visit<S::Node, S::Cost>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if next.is_none() {
            return Ok(());
        }
        for _ in 0..self.stats.generated {
            let Some(slot) = next else { break };
            each(self.store.visit(slot))?;
            if self.starts.contains(&slot) {
                return Ok(());
            }
            next = self.store.parent(slot);
        }
        Err(Error::bad_input(
            "the path does not lead back to the start; if the space is your own, check that its \
             nodes compare and hash the same way every time, and otherwise report this as a bug",
        ))
    }
}
