//! The best-first loop.

use super::budget::work_allowed;
use super::cost::Cost;
use super::traits::{Change, Entry, Expander, NO_HEADING, Queue, Store, Target, Visit};
use super::verdict::{Order, StopReason};
use crate::error::Error;
use crate::query::{Budget, EventKind, Stats};

/// The state of one search, which may be paused between any two expansions.
///
/// There is no decrease-key. A cheaper path pushes the node again, and the new entry sorts before
/// the old ones. So an entry is stale exactly when its node is already closed as it is popped.
#[derive(Clone)]
pub struct Kernel<S: Store, Q> {
    pub store: S,
    pub queue: Q,
    pub(super) order: Order,
    pub(super) starts: Vec<S::Slot>,
    /// The entry that the last call popped and stopped at. Its node is closed but not expanded.
    pub(super) held: Option<Entry<S::Cost, S::Slot>>,
    /// Entries that were over the cost limit when popped, kept in case the limit is raised.
    deferred: Vec<Entry<S::Cost, S::Slot>>,
    pub(super) limit: S::Cost,
    /// True once the `Goal` event has been sent.
    found: bool,
    pub(super) stats: Stats,
    open: u64,
}

impl<S: Store + Default, Q: Default> Default for Kernel<S, Q> {
    fn default() -> Self {
        Self {
            store: S::default(),
            queue: Q::default(),
            order: Order::EXACT,
            starts: Vec::new(),
            held: None,
            deferred: Vec::new(),
            limit: S::Cost::CAP,
            found: false,
            stats: Stats::default(),
            open: 0,
        }
    }
}

impl<S: Store, Q: Queue<S::Cost, S::Slot>> Kernel<S, Q> {
    /// Forgets the last search and records the start of the next.
    pub fn begin(&mut self, start: S::Node, order: Order) {
        self.reset(order);
        self.add_start(start, S::Cost::ZERO);
    }

    /// Forgets the last search.
    pub fn reset(&mut self, order: Order) {
        self.starts.clear();
        self.store.clear();
        self.queue.clear();
        self.deferred.clear();
        self.order = order;
        self.held = None;
        self.found = false;
        self.stats = Stats::default();
        self.open = 0;
    }

    /// Adds a start whose g is given. The first `advance` pushes it.
    pub fn add_start(&mut self, node: S::Node, g: S::Cost) {
        if let Some((slot, Change::New)) =
            self.store.relax(Visit { node, g, heading: NO_HEADING }, None)
        {
            self.starts.push(slot);
        }
    }

    /// The f of the entry that the search stopped at. Under an exact order it is a lower bound.
    pub fn held_f(&self) -> S::Cost {
        self.held.map_or(S::Cost::ZERO, |held| held.f)
    }

    /// Counts work that was done to set the search up.
    pub fn charge(&mut self, work: u64) {
        self.stats.work += work;
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Expands nodes until `slice` units of work are done. Where it pauses has no effect on what it does next.
    #[inline(never)]
    pub fn advance(
        &mut self,
        expander: &mut impl Expander<S::Node, S::Cost>,
        target: &impl Target<S::Node, S::Cost>,
        budget: &Budget,
        slice: u64,
        mut observer: impl FnMut(EventKind, S::Slot, &S),
    ) -> Result<StopReason, Error> {
        while let Some(&start) =
            usize::try_from(self.stats.generated).ok().and_then(|pushed| self.starts.get(pushed))
        {
            let Visit { node, g, .. } = self.store.visit(start);
            self.push(start, g, target.estimate(&node), Change::New, &mut observer);
            self.stats.peak_open = self.open;
        }
        let limit = S::Cost::limit(budget.limits.max_cost, |cost| target.report(cost));
        self.set_limit(limit);
        let slice_end = self.stats.work.saturating_add(slice);
        let mut next_check = 0;
        let mut next = self.held.take();
        loop {
            let Some(entry) = next.take().or_else(|| self.pop_live(&mut observer)) else {
                let over_limit = self.deferred_bounds(target).next().is_some();
                return Ok(if over_limit { StopReason::OverLimit } else { StopReason::Exhausted });
            };
            let visit = self.store.visit(entry.slot);
            // With a weight or an inadmissible heuristic, f can be over the limit while the node's
            // lower bound is not.
            if entry.f > limit && self.lower_bound(&visit, target) > limit {
                if self.order.is_exact() {
                    return Ok(self.hold(entry, StopReason::OverLimit));
                }
                self.deferred.push(entry);
                continue;
            }
            if target.is_goal(&visit.node, entry.f) {
                if !std::mem::replace(&mut self.found, true) {
                    observer(EventKind::Goal, entry.slot, &self.store);
                }
                return Ok(self.hold(entry, StopReason::Goal));
            }
            if self.stats.work >= next_check {
                match work_allowed(
                    budget,
                    &self.stats,
                    || self.bytes() + expander.bytes(),
                    slice_end,
                ) {
                    Ok(until) => next_check = until,
                    Err(stop_reason) => return Ok(self.hold(entry, stop_reason)),
                }
            }
            self.stats.expanded += 1;
            observer(EventKind::Expand, entry.slot, &self.store);
            expander.expand(
                &visit,
                #[inline(always)]
                |successor| {
                    let g = successor.g;
                    if let Some((slot, change)) = self.store.relax(successor, Some(entry.slot)) {
                        let h = target.estimate(&self.store.visit(slot).node);
                        self.push(slot, g, h, change, &mut observer);
                    }
                },
            )?;
            self.stats.work += expander.work(&visit.node);
            self.stats.peak_open = self.stats.peak_open.max(self.open);
            if self.queue.needs_rebuild(self.open) {
                self.rebuild(&mut observer);
                self.stats.work += 2 * self.open;
            }
        }
    }

    /// A lower bound on the cost of reaching the goal by way of this node and its current g.
    pub(super) fn lower_bound(
        &self,
        visit: &Visit<S::Node, S::Cost>,
        target: &impl Target<S::Node, S::Cost>,
    ) -> S::Cost {
        if self.order.is_admissible() {
            visit.g.plus(target.estimate(&visit.node))
        } else {
            visit.g
        }
    }

    /// The lower bounds of the deferred nodes that are still over the limit.
    pub(super) fn deferred_bounds(
        &self,
        target: &impl Target<S::Node, S::Cost>,
    ) -> impl Iterator<Item = S::Cost> {
        let bounds = self
            .deferred
            .iter()
            .map(|entry| self.lower_bound(&self.store.visit(entry.slot), target));
        bounds.filter(|&lower_bound| lower_bound > self.limit)
    }

    #[inline(always)]
    fn push(
        &mut self,
        slot: S::Slot,
        g: S::Cost,
        h: S::Cost,
        change: Change,
        observer: &mut impl FnMut(EventKind, S::Slot, &S),
    ) {
        let weight = self.order.weight;
        let f = if Q::MONOTONE || weight == 1.0 { g.plus(h) } else { g.plus_weighted(weight, h) };
        self.queue.push(Entry { f, slot });
        self.stats.generated += 1;
        self.stats.reopened += u64::from(!Q::MONOTONE && change == Change::WasClosed);
        self.open += u64::from(change != Change::WasOpen);
        let kind = match change {
            Change::New => EventKind::Push,
            Change::WasOpen => EventKind::Improve,
            Change::WasClosed => EventKind::Reopen,
        };
        observer(kind, slot, &self.store);
    }

    /// Pops and closes the best open node.
    #[inline(always)]
    fn pop_live(
        &mut self,
        observer: &mut impl FnMut(EventKind, S::Slot, &S),
    ) -> Option<Entry<S::Cost, S::Slot>> {
        loop {
            let entry = self.queue.pop()?;
            if self.store.set_closed(entry.slot, true) {
                self.open -= 1;
                return Some(entry);
            }
            self.stats.stale += 1;
            observer(EventKind::Stale, entry.slot, &self.store);
        }
    }

    fn hold(&mut self, entry: Entry<S::Cost, S::Slot>, stop_reason: StopReason) -> StopReason {
        self.held = Some(entry);
        stop_reason
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes() + self.queue.bytes() + size_of_val(self.deferred.as_slice())
    }

    /// Puts the deferred nodes back on the open list if the limit has risen.
    fn set_limit(&mut self, limit: S::Cost) {
        if limit > self.limit {
            for entry in self.deferred.drain(..) {
                self.open += u64::from(self.store.set_closed(entry.slot, false));
                self.queue.push(entry);
            }
        }
        self.limit = limit;
    }

    /// Leaves one entry for each open node.
    #[cold]
    fn rebuild(&mut self, observer: &mut impl FnMut(EventKind, S::Slot, &S)) {
        // Closing a node at its best entry makes its other entries stale.
        self.queue.retain(|slot| {
            let live = self.store.set_closed(slot, true);
            if !live {
                self.stats.stale += 1;
                observer(EventKind::Stale, slot, &self.store);
            }
            live
        });
        for slot in self.queue.slots() {
            self.store.set_closed(slot, false);
        }
    }
}

#[cfg(test)]
mod tests;
