//! Driving the kernel for a map, and turning its state into an answer.

use super::cost::Cost;
use super::kernel::Kernel;
use super::traits::{Expander, Nowhere, Queue, Store, Target, Visit};
use super::verdict::{Ending, Order};
use crate::answer::{Answer, Reason, Stats, Verdict};
use crate::error::{Error, ErrorKind};
use crate::query::{Algorithm, Budget, Points, Query};
use crate::trace::{Event, EventKind, Tracer};

/// What each kind of map does for a searcher. It cannot be named outside this crate.
pub trait Engine<P> {
    type Scratch: Default + Clone;

    fn version(&self) -> u64 {
        0
    }

    /// Checks a query and sets the scratch up for it. Gives the algorithm chosen, and a reason if
    /// the ends alone show that there is no path.
    fn begin(
        &self,
        query: &Query<P>,
        scratch: &mut Self::Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error>;

    /// Goes on with the search that `begin` set up on this same map.
    fn advance(&self, scratch: &mut Self::Scratch, run: Run<'_, '_, P>) -> Result<Progress, Error>;

    /// Builds, if it is not built yet, what this query would on first use.
    fn warm_up(&self, _query: &Query<P>) {}

    /// Drops what the scratch keeps from one query for the next.
    fn forget(_scratch: &mut Self::Scratch) {}

    /// If the search settles its path in legs: lists what it has settled since the last call.
    fn take_leg(&self, _scratch: &mut Self::Scratch, _leg: &mut Vec<P>) -> bool {
        false
    }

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
    /// The work after which to pause.
    pub slice: u64,
    pub tracer: Option<Tracer<'t, P>>,
    /// Where to write how the search stands afterwards.
    pub answer: Option<&'a mut Answer<P>>,
    /// Whether an answer that is not found should list the best path so far.
    pub so_far: bool,
}

/// How a search stands after a stretch of work.
#[derive(Clone, Copy)]
pub struct Progress {
    pub is_paused: bool,
    /// Since it began.
    pub work: u64,
}

impl Progress {
    pub const DONE: Self = Self { is_paused: false, work: 0 };

    pub fn new(ending: Ending, stats: Stats) -> Self {
        Self { is_paused: ending == Ending::Paused, work: stats.work }
    }
}

impl<P: Clone + PartialEq> Run<'_, '_, P> {
    /// Does the work. `extend` adds each node of a path to the list of points, from the goal back.
    #[inline]
    pub fn drive<S: Store<Node = P>, Q: Queue<S::Cost, S::Slot>>(
        self,
        kernel: &mut Kernel<S, Q>,
        expander: &mut impl Expander<P, S::Cost>,
        target: &impl Target<P, S::Cost>,
        points: Points,
        extend: impl FnMut(&mut Vec<P>, Visit<P, S::Cost>),
    ) -> Result<Progress, Error> {
        self.drive_as(kernel, expander, target, points, as_it_is, extend)
    }

    /// The same for nodes that are not points. `show` gives the tracer a point, g and h for each.
    pub fn drive_as<S: Store<Node: PartialEq>, Q: Queue<S::Cost, S::Slot>>(
        mut self,
        kernel: &mut Kernel<S, Q>,
        expander: &mut impl Expander<S::Node, S::Cost>,
        target: &impl Target<S::Node, S::Cost>,
        points: Points,
        show: impl Fn(&S::Node, f64, f64) -> (P, f64, f64),
        mut extend: impl FnMut(&mut Vec<P>, Visit<S::Node, S::Cost>),
    ) -> Result<Progress, Error> {
        let ending = self.search_as(kernel, expander, target, show)?;
        if let Some(answer) = self.answer {
            let cost =
                if ending == Ending::Goal { kernel.path_cost(expander)? } else { S::Cost::ZERO };
            let (cost, floor) = (target.report(cost), target.report(kernel.least_floor(target)));
            answer.verdict = kernel.order.judge(ending, cost, floor, self.budget.max_cost)?;
            answer.stats = kernel.stats;
            answer.path.clear();
            let mut end =
                (ending == Ending::Goal || self.so_far).then(|| kernel.best(ending, target));
            if let (Verdict::NoPath { reason, .. }, Some(closest)) =
                (answer.verdict, kernel.closest(ending, target))
            {
                let cost = target.report(kernel.store.visit(closest).g);
                answer.verdict = Order::EXACT.judge(Ending::Goal, cost, cost, None)?;
                answer.fall_short(reason);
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
        Ok(Progress::new(ending, kernel.stats))
    }

    /// Advances the kernel, and tells the tracer of its events.
    pub fn search<S: Store<Node = P>, Q: Queue<S::Cost, S::Slot>>(
        &mut self,
        kernel: &mut Kernel<S, Q>,
        expander: &mut impl Expander<P, S::Cost>,
        target: &impl Target<P, S::Cost>,
    ) -> Result<Ending, Error> {
        self.search_as(kernel, expander, target, as_it_is)
    }

    fn search_as<S: Store, Q: Queue<S::Cost, S::Slot>>(
        &mut self,
        kernel: &mut Kernel<S, Q>,
        expander: &mut impl Expander<S::Node, S::Cost>,
        target: &impl Target<S::Node, S::Cost>,
        show: impl Fn(&S::Node, f64, f64) -> (P, f64, f64),
    ) -> Result<Ending, Error> {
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

fn as_it_is<P: Clone>(node: &P, g: f64, h: f64) -> (P, f64, f64) {
    (node.clone(), g, h)
}

impl<S: Store, Q: Queue<S::Cost, S::Slot>> Kernel<S, Q> {
    /// Dijkstra's algorithm with no goal, from the nearest of some starts. Tells `each` the cost of every node, or at least of those
    /// within `limit`. The expander must be one that cannot fail.
    pub fn sweep(
        &mut self,
        starts: impl IntoIterator<Item = S::Node>,
        expander: &mut impl Expander<S::Node, S::Cost>,
        limit: Option<S::Cost>,
        mut each: impl FnMut(&S::Node, S::Cost),
    ) {
        self.reset(Order::EXACT);
        starts.into_iter().for_each(|start| self.add_start(start, S::Cost::ZERO));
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
        let floors = self.frontier().map(|slot| self.floor(&self.store.visit(slot), target));
        floors.chain(self.parked_floors(target)).min().unwrap_or(S::Cost::ZERO)
    }

    /// The nodes that are reached and not yet expanded.
    fn frontier(&self) -> impl Iterator<Item = S::Slot> {
        let open = self.queue.slots().filter(|&slot| !self.store.is_closed(slot));
        self.held.iter().map(|entry| entry.slot).chain(open)
    }

    /// The goal if it was popped, or else the node of the frontier that seems nearest to it.
    pub fn best(&self, ending: Ending, target: &impl Target<S::Node, S::Cost>) -> Option<S::Slot> {
        let nearness = |&slot: &S::Slot| target.estimate(&self.store.visit(slot).node);
        match ending {
            Ending::Goal => self.held.map(|goal| goal.slot),
            _ => self.frontier().min_by_key(nearness),
        }
    }

    /// If the search has seen all that it can reach, and the target settles for less than a goal: the
    /// node that is closest to one, and of those the cheapest. Every g is final by then.
    fn closest(&self, ending: Ending, target: &impl Target<S::Node, S::Cost>) -> Option<S::Slot> {
        let start = self
            .starts
            .first()
            .filter(|_| matches!(ending, Ending::Exhausted | Ending::OverLimit))?;
        target.remoteness(&self.store.visit(*start).node)?;
        let visits = self.store.slots().map(|slot| (slot, self.store.visit(slot)));
        let ranked = visits.filter(|(_, visit)| visit.g <= self.limit).map(|(slot, visit)| {
            (slot, (target.remoteness(&visit.node).map(f64::to_bits), visit.g))
        });
        ranked.min_by_key(|&(_, rank)| rank).map(|(slot, _)| slot)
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
        self.walk_back(self.held.map(|goal| goal.slot), |visit| {
            let node = visit.node.clone();
            if let Some(after) = after.replace(visit) {
                cost = cost.plus(expander.cost(node, &after)?);
            }
            Ok(())
        })?;
        Ok(cost)
    }

    /// Follows the parents from a node, if there is one, to the start. A chain that ends elsewhere, or is longer
    /// than the search was large, is an error and not a hang.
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
        Err(Error::new(
            ErrorKind::BadInput,
            "the path does not lead back to the start; if the space is your own, check that its \
             nodes compare and hash the same way every time, and otherwise report this as a bug",
        ))
    }
}
