//! D* Lite, which searches backward from the goal and keeps its work between queries. The names g,
//! rhs and km are those of Koenig and Likhachev, "D* Lite".
//!
//! Ties differ from the paper. Among equal keys, underconsistent nodes (g < rhs) come first, and
//! the search may stop before the others. On open ground that skips wide plateaus of equal keys.

use super::map::{PAGE_WORK, ReplanMap, Value};
use super::table::{Record, Table};
use crate::query::{Budget, EventKind, Stats};
use crate::search::{Cost, Entry, Heap, Queue, StopReason, work_allowed};

/// The units of work for an expansion, and for recomputing an rhs or a key.
const EXPANSION: u64 = 5;
const VISIT: u64 = 2;
/// The tie-breaker of an underconsistent node, which comes before all others.
const UNDERCONSISTENT: u32 = 0;

/// Called with each event, its node, the node's cost and the neighbour that the cost came from.
pub trait Observer<W: ReplanMap>: FnMut(EventKind, W::Node, W::Value, Option<W::Node>) {}

impl<W: ReplanMap, F: FnMut(EventKind, W::Node, W::Value, Option<W::Node>)> Observer<W> for F {}

#[derive(Clone)]
pub struct Planner<W: ReplanMap> {
    /// What the records were computed for. `None` if they cannot be reused.
    computed_for: Option<(W::CostKey, W::HeuristicKey)>,
    /// Sorted.
    goals: Vec<W::Node>,
    /// `None` before the first query.
    pub(super) start: Option<W::Node>,
    pub(super) table: Table<W, Record<W::Value>>,
    /// At least one entry for each inconsistent node.
    queue: Heap<W::Cost, W::Node>,
    inconsistent: u64,
    /// Added to new keys, so that the keys made before the start moved stay lower bounds.
    km: W::Cost,
    has_stale_keys: bool,
    /// How many pages have been compared with the map since `begin`.
    compared: usize,
    /// Nodes whose rhs must be recomputed.
    changed: Vec<W::Node>,
    scratch: Vec<W::Node>,
    /// A lower bound on the cost from the start.
    pub(super) lower_bound: W::Cost,
    /// True once the `Goal` event has been sent.
    found: bool,
    pub(super) stats: Stats,
}

impl<W: ReplanMap> Default for Planner<W> {
    fn default() -> Self {
        Self {
            computed_for: None,
            goals: Vec::new(),
            start: None,
            table: Table::default(),
            queue: Heap::default(),
            inconsistent: 0,
            km: Cost::ZERO,
            has_stale_keys: false,
            compared: 0,
            changed: Vec::new(),
            scratch: Vec::new(),
            lower_bound: Cost::ZERO,
            found: false,
            stats: Stats::default(),
        }
    }
}

impl<W: ReplanMap> Planner<W> {
    /// Makes the next query begin from nothing.
    pub fn forget(&mut self) {
        self.computed_for = None;
    }

    /// Sets up the next query. `goals` must be sorted.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn begin(&mut self, world: &W, start: W::Node, goals: &[W::Node]) {
        let old = self.computed_for.replace((world.cost_key(), world.heuristic_key()));
        let old_key =
            old.filter(|old| old.0 == world.cost_key() && self.goals == goals).map(|old| old.1);
        let old_start = self.start.replace(start);
        self.lower_bound =
            goals.iter().map(|&goal| self.estimate(world, goal)).min().unwrap_or(Cost::ZERO);
        (self.compared, self.found, self.stats) = (0, false, Stats::default());
        let Some(old_key) = old_key else {
            goals.clone_into(&mut self.goals);
            goals.clone_into(&mut self.changed);
            self.table.reset(world);
            self.queue.clear();
            (self.inconsistent, self.km, self.has_stale_keys) = (0, Cost::ZERO, false);
            return;
        };
        world.list_unwatched(&mut self.changed);
        if let (Some(from), false) = (old_start, self.has_stale_keys) {
            self.km = self.km.plus(world.drift(from, start));
        }
        // km is reset once it passes the path's own cost, so it can neither overflow nor dominate a
        // key.
        self.has_stale_keys |= old_key != world.heuristic_key() || self.km > self.lower_bound;
    }

    /// Works until the start's rhs is proven, or `slice` units of work are done.
    pub(super) fn advance(
        &mut self,
        world: &W,
        budget: &Budget,
        slice: u64,
        observer: &mut impl Observer<W>,
    ) -> StopReason {
        let slice_end = self.stats.work.saturating_add(slice);
        if !self.apply_edits(world, slice_end, observer) {
            return StopReason::Paused;
        }
        let limit = W::Cost::limit(budget.limits.max_cost, |cost| world.report(cost));
        let mut next_check = 0;
        loop {
            self.stats.peak_open = self.stats.peak_open.max(self.inconsistent);
            let Some((Entry { f: key, slot: node }, rank)) = self.queue.peek() else {
                return self
                    .try_finish(world, None, limit, observer)
                    .unwrap_or(StopReason::Exhausted);
            };
            let record = self.table.get(world, node);
            let is_underconsistent = record.g < record.rhs;
            let f = record
                .is_inconsistent()
                .then(|| record.least().cost().plus(self.estimate(world, node)));
            let is_current = |f: &W::Cost| {
                f.plus(self.km) <= key && (is_underconsistent || rank != UNDERCONSISTENT)
            };
            let Some(f) = f.filter(is_current) else {
                if self.stats.work >= slice_end {
                    return StopReason::Paused;
                }
                self.requeue(world, node, record, observer);
                continue;
            };
            if let Some(stop_reason) =
                self.try_finish(world, Some((f, is_underconsistent)), limit, observer)
            {
                return stop_reason;
            }
            self.lower_bound = self.lower_bound.max(f);
            if f > limit {
                return StopReason::OverLimit;
            }
            if self.stats.work >= next_check {
                let bytes = || self.table.bytes() + self.queue.bytes();
                match work_allowed(budget, &self.stats, bytes, slice_end) {
                    Ok(until) => next_check = until,
                    Err(stop_reason) => return stop_reason,
                }
            }
            self.queue.pop();
            self.expand(world, node, record, observer);
            if self.queue.needs_rebuild(self.inconsistent) {
                self.rebuild_queue(world);
            }
        }
    }

    /// The best successor of a node, and the rhs that it gives.
    #[inline]
    pub(super) fn best_move(&self, world: &W, node: W::Node) -> (W::Node, W::Value) {
        world.best_move(node, |next| self.table.get(world, next).g)
    }

    #[inline(always)]
    fn estimate(&self, world: &W, node: W::Node) -> W::Cost {
        self.start.map_or(Cost::ZERO, |start| world.estimate(start, node))
    }

    /// Finds what edits have changed, and recomputes those rhs values. Returns false if the slice
    /// ends first.
    fn apply_edits(&mut self, world: &W, slice_end: u64, observer: &mut impl Observer<W>) -> bool {
        // Every page is compared before any rhs is recomputed. Otherwise an rhs could depend on a
        // version of a chunk that is not held, and a later change to it would go unseen.
        while self.compared < self.table.len() || !self.changed.is_empty() || self.has_stale_keys {
            if self.stats.work >= slice_end {
                return false;
            } else if self.has_stale_keys {
                self.rebuild_queue(world);
            } else if self.compared < self.table.len() {
                self.stats.work += self.table.compare(world, self.compared, &mut self.changed);
                self.compared += 1;
            } else if let Some(node) = self.changed.pop() {
                self.update_rhs(world, node, observer);
                self.compared = self.table.len();
            }
        }
        self.compared = usize::MAX;
        true
    }

    /// Ends the search if the least key in the queue proves the start's rhs.
    #[inline(always)]
    fn try_finish(
        &mut self,
        world: &W,
        least: Option<(W::Cost, bool)>,
        limit: W::Cost,
        observer: &mut impl Observer<W>,
    ) -> Option<StopReason> {
        let start = self.start?;
        let Record { g, rhs } = self.table.get(world, start);
        let may_improve = |(f, is_underconsistent): (W::Cost, bool)| {
            (f, !is_underconsistent) < (rhs.cost(), true)
        };
        if rhs == W::Value::UNREACHED || g < rhs || least.is_some_and(may_improve) {
            return None;
        }
        self.lower_bound = rhs.cost();
        if self.lower_bound > limit {
            return Some(StopReason::OverLimit);
        }
        if !std::mem::replace(&mut self.found, true) {
            observer(EventKind::Goal, start, rhs, None);
        }
        Some(StopReason::Goal)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        world: &W,
        node: W::Node,
        Record { g, rhs }: Record<W::Value>,
        observer: &mut impl Observer<W>,
    ) {
        let pages = self.table.len();
        observer(EventKind::Expand, node, g.min(rhs), None);
        if rhs < g {
            self.write(world, node, Record { g: rhs, rhs }, None, observer);
            world.each_move_into(node, |before, cost| {
                let (record, rhs) = (self.table.get(world, before), rhs.after(cost));
                if rhs < record.rhs {
                    self.write(world, before, Record { rhs, ..record }, Some(node), observer);
                }
            });
        } else {
            self.write(world, node, Record { g: Value::UNREACHED, rhs }, None, observer);
            world.each_move_into(node, |before, cost| {
                if self.table.get(world, before).rhs == g.after(cost) {
                    self.update_rhs(world, before, observer);
                }
            });
        }
        self.stats.expanded += 1;
        self.stats.work += EXPANSION + PAGE_WORK * (self.table.len() - pages) as u64;
    }

    /// Recomputes a node's rhs from its successors.
    fn update_rhs(&mut self, world: &W, node: W::Node, observer: &mut impl Observer<W>) {
        let is_goal = self.goals.binary_search(&node).is_ok();
        let (next, rhs) = if is_goal && world.is_free(node) {
            (node, Value::GOAL)
        } else {
            self.best_move(world, node)
        };
        let record = self.table.get(world, node);
        if rhs != record.rhs {
            let parent = (next != node).then_some(next);
            self.write(world, node, Record { rhs, ..record }, parent, observer);
        } else if is_goal {
            // A blocked goal has no cost, but its page must be held to notice when it opens.
            self.table.get_mut(world, node);
        }
        self.stats.work += VISIT;
    }

    #[inline(always)]
    fn write(
        &mut self,
        world: &W,
        node: W::Node,
        new: Record<W::Value>,
        next: Option<W::Node>,
        observer: &mut impl Observer<W>,
    ) {
        let old = std::mem::replace(self.table.get_mut(world, node), new);
        self.inconsistent =
            self.inconsistent + u64::from(new.is_inconsistent()) - u64::from(old.is_inconsistent());
        if new.is_inconsistent() {
            let kind = match old.is_inconsistent() {
                true => EventKind::Improve,
                false if old.g == W::Value::UNREACHED => EventKind::Push,
                false => EventKind::Reopen,
            };
            self.stats.generated += 1;
            self.stats.reopened += u64::from(kind == EventKind::Reopen);
            self.push(world, node, new);
            observer(kind, node, new.least(), next);
        }
    }

    #[inline(always)]
    fn push(&mut self, world: &W, node: W::Node, record: Record<W::Value>) {
        let f = record.least().cost().plus(self.estimate(world, node)).plus(self.km);
        let rank = match record.g < record.rhs {
            true => UNDERCONSISTENT,
            false => 1 + world.rank(self.start.unwrap_or(node), node, record.rhs),
        };
        self.queue.push_ranked(Entry { f, slot: node }, rank);
    }

    /// Pops the first entry, whose key is stale. If its node is inconsistent, pushes it again with
    /// its current key.
    #[inline]
    fn requeue(
        &mut self,
        world: &W,
        node: W::Node,
        record: Record<W::Value>,
        observer: &mut impl Observer<W>,
    ) {
        self.queue.pop();
        if record.is_inconsistent() {
            self.push(world, node, record);
        }
        self.stats.stale += 1;
        self.stats.work += VISIT;
        observer(EventKind::Stale, node, record.least(), None);
    }

    /// Rebuilds the queue with one entry and the current key for each inconsistent node.
    #[cold]
    fn rebuild_queue(&mut self, world: &W) {
        let mut nodes = std::mem::take(&mut self.scratch);
        nodes.extend(
            self.queue.slots().filter(|&node| self.table.get(world, node).is_inconsistent()),
        );
        self.stats.work += self.queue.slots().count() as u64 / 4 + VISIT * nodes.len() as u64;
        nodes.sort_unstable();
        nodes.dedup();
        self.queue.clear();
        (self.km, self.has_stale_keys) = (Cost::ZERO, false);
        nodes.drain(..).for_each(|node| self.push(world, node, self.table.get(world, node)));
        self.scratch = nodes;
    }
}
