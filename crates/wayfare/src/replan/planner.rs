//! The loop of D* Lite, which searches from the goal and keeps its work. Koenig and Likhachev,
//! "D* Lite".
//!
//! Among equal keys, nodes whose value is too low come first and the rest need not come at all. That
//! spares the wide plateaus of open ground, which the paper's order would expand whole.

use super::table::{Record, Table};
use super::world::{Value, World};
use crate::answer::Stats;
use crate::query::Budget;
use crate::search::{Cost, Ending, Entry, Heap, Queue, work_allowed};
use crate::trace::EventKind;

/// The units of work in an expansion, in the other things that look at all of a node's moves or go
/// through the heap, and in comparing or blanking a page.
const EXPANSION: u64 = 5;
const VISIT: u64 = 2;
const PAGE_WORK: u64 = 32;
/// The rank of a node whose value is too low.
const TOO_LOW: u32 = 0;

/// Told of an event, its node, that node's value and the neighbour that it came from.
pub trait Observer<W: World>: FnMut(EventKind, W::Node, W::Value, Option<W::Node>) {}

impl<W: World, F: FnMut(EventKind, W::Node, W::Value, Option<W::Node>)> Observer<W> for F {}

#[derive(Clone)]
pub struct Planner<W: World> {
    /// `None` while the records are worth nothing.
    terms: Option<(W::Terms, W::Aim)>,
    /// In order.
    goals: Vec<W::Node>,
    /// A flow field has none, and settles every node.
    pub(super) start: Option<W::Node>,
    pub(super) table: Table<W>,
    /// An entry or more for each unsettled node.
    queue: Heap<W::Cost, W::Node>,
    unsettled: u64,
    /// Added to new keys, so that those made before the start moved are not too high: km.
    drift: W::Cost,
    needs_new_keys: bool,
    /// How many pages have been compared with the map since `begin`.
    compared: usize,
    /// Nodes whose offers are outdated.
    changed: Vec<W::Node>,
    spare: Vec<W::Node>,
    /// No path from the start is cheaper.
    pub(super) floor: W::Cost,
    /// Whether the observer has heard of the end.
    found: bool,
    pub(super) stats: Stats,
}

impl<W: World> Default for Planner<W> {
    fn default() -> Self {
        Self {
            terms: None,
            goals: Vec::new(),
            start: None,
            table: Table::default(),
            queue: Heap::default(),
            unsettled: 0,
            drift: Cost::ZERO,
            needs_new_keys: false,
            compared: 0,
            changed: Vec::new(),
            spare: Vec::new(),
            floor: Cost::ZERO,
            found: false,
            stats: Stats::default(),
        }
    }
}

impl<W: World> Planner<W> {
    /// Makes the next query begin from nothing.
    pub fn forget(&mut self) {
        self.terms = None;
    }

    /// Sets up the next query, to goals that are in order. Says whether the old work was kept.
    pub fn begin(&mut self, world: &W, start: Option<W::Node>, goals: &[W::Node]) -> bool {
        let old = self.terms.replace((world.terms(), world.aim()));
        let old_aim =
            old.filter(|old| old.0 == world.terms() && self.goals == goals).map(|old| old.1);
        let old_start = std::mem::replace(&mut self.start, start);
        self.floor =
            goals.iter().map(|&goal| self.estimate(world, goal)).min().unwrap_or(Cost::ZERO);
        (self.compared, self.found, self.stats) = (0, false, Stats::default());
        let Some(old_aim) = old_aim else {
            goals.clone_into(&mut self.goals);
            goals.clone_into(&mut self.changed);
            self.table.reset(world);
            self.queue.clear();
            (self.unsettled, self.drift, self.needs_new_keys) = (0, Cost::ZERO, false);
            return false;
        };
        world.list_unwatched(&mut self.changed);
        if let (Some((from, to)), false) = (old_start.zip(start), self.needs_new_keys) {
            self.drift = self.drift.plus(world.drift(from, to));
        }
        // A drift that is kept to the scale of the path can neither overflow nor swamp a key.
        self.needs_new_keys |= old_aim != world.aim() || self.drift > self.floor;
        true
    }

    /// Records a node's true value, just after a `begin` that kept nothing. Every node that can reach
    /// a goal must be given one.
    #[inline]
    pub(super) fn fill(&mut self, world: &W, node: W::Node, value: W::Value) {
        *self.table.get_mut(world, node) = Record { value, offer: value };
        self.stats.expanded += 1;
        self.stats.work += 1;
    }

    /// Works until the start's offer is known to be right, or `slice` units of work are done.
    pub(super) fn advance(
        &mut self,
        world: &W,
        budget: &Budget,
        slice: u64,
        observer: &mut impl Observer<W>,
    ) -> Ending {
        let slice_end = self.stats.work.saturating_add(slice);
        if !self.catch_up(world, slice_end, observer) {
            return Ending::Paused;
        }
        let limit = W::Cost::limit(budget.max_cost, |cost| world.report(cost));
        let mut next_check = 0;
        loop {
            self.stats.peak_open = self.stats.peak_open.max(self.unsettled);
            let Some((Entry { f: key, slot: node }, rank)) = self.queue.peek() else {
                return self.arrive(world, None, limit, observer).unwrap_or(Ending::Exhausted);
            };
            let record = self.table.get(world, node);
            let is_too_low = record.value < record.offer;
            let f = record
                .is_unsettled()
                .then(|| record.least().cost().plus(self.estimate(world, node)));
            let is_current =
                |f: &W::Cost| f.plus(self.drift) <= key && (is_too_low || rank != TOO_LOW);
            let Some(f) = f.filter(is_current) else {
                if self.stats.work >= slice_end {
                    return Ending::Paused;
                }
                self.requeue(world, node, record, observer);
                continue;
            };
            if let Some(ending) = self.arrive(world, Some((f, is_too_low)), limit, observer) {
                return ending;
            }
            self.floor = self.floor.max(f);
            if f > limit {
                return Ending::OverLimit;
            }
            if self.stats.work >= next_check {
                match work_allowed(
                    budget,
                    &self.stats,
                    || self.table.bytes() + self.queue.bytes(),
                    slice_end,
                ) {
                    Ok(until) => next_check = until,
                    Err(ending) => return ending,
                }
            }
            self.queue.pop();
            self.expand(world, node, record, observer);
            if self.queue.needs_rebuild(self.unsettled) {
                self.make_new_keys(world);
            }
        }
    }

    /// The best move from a node, and what it is worth.
    #[inline]
    pub(super) fn best_move(&self, world: &W, node: W::Node) -> (W::Node, W::Value) {
        let mut best = (node, W::Value::UNREACHED);
        world.each_move_from(node, |next, cost| {
            let offer = self.table.get(world, next).value.after(cost);
            if offer < best.1 {
                best = (next, offer);
            }
        });
        best
    }

    #[inline(always)]
    fn estimate(&self, world: &W, node: W::Node) -> W::Cost {
        self.start.map_or(Cost::ZERO, |start| world.estimate(start, node))
    }

    /// Brings the offers up to date with the map, unless the slice ends first.
    fn catch_up(&mut self, world: &W, slice_end: u64, observer: &mut impl Observer<W>) -> bool {
        // No offer is made until every page is compared: one made from a version of a part that is
        // not held could not be seen to be outdated.
        while self.compared < self.table.len() || !self.changed.is_empty() || self.needs_new_keys {
            if self.stats.work >= slice_end {
                return false;
            } else if self.needs_new_keys {
                self.make_new_keys(world);
            } else if self.compared < self.table.len() {
                let has_moved = self.table.compare(world, self.compared, &mut self.changed);
                self.compared += 1;
                self.stats.work +=
                    if has_moved { PAGE_WORK } else { u64::from(self.compared.is_multiple_of(8)) };
            } else if let Some(node) = self.changed.pop() {
                self.reconsider(world, node, observer);
                self.compared = self.table.len();
            }
        }
        self.compared = usize::MAX;
        true
    }

    /// How the search ends, if the least f in the queue leaves the start's offer in no doubt.
    #[inline(always)]
    fn arrive(
        &mut self,
        world: &W,
        least: Option<(W::Cost, bool)>,
        limit: W::Cost,
        observer: &mut impl Observer<W>,
    ) -> Option<Ending> {
        let start = self.start?;
        let Record { value, offer } = self.table.get(world, start);
        let in_doubt = |(f, is_too_low): (W::Cost, bool)| (f, !is_too_low) < (offer.cost(), true);
        if offer == W::Value::UNREACHED || value < offer || least.is_some_and(in_doubt) {
            return None;
        }
        self.floor = offer.cost();
        if self.floor > limit {
            return Some(Ending::OverLimit);
        }
        if !std::mem::replace(&mut self.found, true) {
            observer(EventKind::Goal, start, offer, None);
        }
        Some(Ending::Goal)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        world: &W,
        node: W::Node,
        Record { value, offer }: Record<W::Value>,
        observer: &mut impl Observer<W>,
    ) {
        let pages = self.table.len();
        observer(EventKind::Expand, node, value.min(offer), None);
        if offer < value {
            self.write(world, node, Record { value: offer, offer }, None, observer);
            world.each_move_into(node, |before, cost| {
                let (record, offer) = (self.table.get(world, before), offer.after(cost));
                if offer < record.offer {
                    self.write(world, before, Record { offer, ..record }, Some(node), observer);
                }
            });
        } else {
            self.write(world, node, Record { value: Value::UNREACHED, offer }, None, observer);
            world.each_move_into(node, |before, cost| {
                if self.table.get(world, before).offer == value.after(cost) {
                    self.reconsider(world, before, observer);
                }
            });
        }
        self.stats.expanded += 1;
        self.stats.work += EXPANSION + PAGE_WORK * (self.table.len() - pages) as u64;
    }

    /// Works a node's offer out afresh.
    fn reconsider(&mut self, world: &W, node: W::Node, observer: &mut impl Observer<W>) {
        let is_goal = self.goals.binary_search(&node).is_ok();
        let (next, offer) = if is_goal && world.is_free(node) {
            (node, Value::GOAL)
        } else {
            self.best_move(world, node)
        };
        let record = self.table.get(world, node);
        if offer != record.offer {
            self.write(
                world,
                node,
                Record { offer, ..record },
                (next != node).then_some(next),
                observer,
            );
        } else if is_goal {
            // A blocked goal has no value, but its page must be watched.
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
        self.unsettled =
            self.unsettled + u64::from(new.is_unsettled()) - u64::from(old.is_unsettled());
        if new.is_unsettled() {
            let kind = match old.is_unsettled() {
                true => EventKind::Improve,
                false if old.value == W::Value::UNREACHED => EventKind::Push,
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
        let f = record.least().cost().plus(self.estimate(world, node)).plus(self.drift);
        let rank = match record.value < record.offer {
            true => TOO_LOW,
            false => 1 + world.rank(self.start.unwrap_or(node), node, record.offer),
        };
        self.queue.push_ranked(Entry { f, slot: node }, rank);
    }

    /// Drops the first entry, which is outdated, and puts it back with its true key if it has one.
    #[inline]
    fn requeue(
        &mut self,
        world: &W,
        node: W::Node,
        record: Record<W::Value>,
        observer: &mut impl Observer<W>,
    ) {
        self.queue.pop();
        if record.is_unsettled() {
            self.push(world, node, record);
        }
        self.stats.stale += 1;
        self.stats.work += VISIT;
        observer(EventKind::Stale, node, record.least(), None);
    }

    /// Leaves one entry for each unsettled node, with its true key.
    #[cold]
    fn make_new_keys(&mut self, world: &W) {
        let mut nodes = std::mem::take(&mut self.spare);
        nodes.extend(self.queue.slots().filter(|&node| self.table.get(world, node).is_unsettled()));
        self.stats.work += self.queue.slots().count() as u64 / 4 + VISIT * nodes.len() as u64;
        nodes.sort_unstable();
        nodes.dedup();
        self.queue.clear();
        (self.drift, self.needs_new_keys) = (Cost::ZERO, false);
        nodes.drain(..).for_each(|node| self.push(world, node, self.table.get(world, node)));
        self.spare = nodes;
    }
}
