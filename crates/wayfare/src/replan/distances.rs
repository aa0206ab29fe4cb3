//! The distance from every node to the nearest goal, built and repaired a slice at a time.
//!
//! A build is Dijkstra's algorithm, backward from the goals. A repair follows Ramalingam and Reps,
//! "An Incremental Algorithm for a Generalization of the Shortest-Path Problem". It first drops each
//! value that no move supports any more, and then runs the same search from the rim of that gap.
//! The map may change again at any point of either.

use super::map::{PAGE, PAGE_WORK, ReplanMap, Value};
use super::open_list::OpenList;
use super::table::Table;
use crate::error::Error;
use crate::query::Stats;
use crate::search::{Cost, Order, StopReason};

/// A repair gives way to a new build once it has checked one in this many of the table's nodes.
/// By then it has taken about as long as the build will.
const CHECKED_SHARE: usize = 5;
/// The most nodes that are expanded at once.
pub const BATCH: usize = 64;

#[derive(Clone)]
pub struct Distances<W: ReplanMap> {
    /// Sorted.
    goals: Vec<W::Node>,
    max_cost: Option<f64>,
    /// What the values were computed for. `None` if they cannot be reused.
    computed_for: Option<W::CostKey>,
    table: Table<W, W::Value>,
    /// No value has a higher cost than this.
    limit: W::Cost,

    // The stages of a repair, in order. Each waits for those before it.
    /// How many pages have been compared with the map.
    compared: usize,
    /// Nodes whose moves have changed.
    changed: Vec<W::Node>,
    /// Nodes whose value may have come from one that was dropped.
    suspects: Vec<W::Node>,
    /// Nodes that a successor may give a lower value.
    seeds: Vec<W::Node>,
    /// Nodes that may give a predecessor a lower value.
    open: OpenList<W::Value, W::Node>,

    /// The checks that the repair may still make.
    checks_left: usize,
    /// The suspects and the seeds can change no value below this.
    floor: W::Value,
    /// Values below this are final.
    settled_below: W::Value,
    is_finished: bool,
    /// Without a `max_cost`, nodes that were offered a cost too high to hold.
    too_costly: Vec<W::Node>,
    pub stats: Stats,
}

impl<W: ReplanMap> Distances<W> {
    pub fn new(mut goals: Vec<W::Node>, max_cost: Option<f64>) -> Self {
        goals.sort_unstable();
        goals.dedup();
        Self {
            goals,
            max_cost: max_cost.filter(|cost| cost.is_finite()),
            computed_for: None,
            table: Table::default(),
            limit: Cost::CAP,
            compared: 0,
            changed: Vec::new(),
            suspects: Vec::new(),
            seeds: Vec::new(),
            open: OpenList::default(),
            checks_left: 0,
            floor: Value::UNREACHED,
            settled_below: Value::GOAL,
            is_finished: false,
            too_costly: Vec::new(),
            stats: Stats::default(),
        }
    }

    pub fn goals(&self) -> &[W::Node] {
        &self.goals
    }

    /// Makes the next `follow` begin from nothing.
    pub fn forget(&mut self) {
        self.computed_for = None;
    }

    /// Turns to another version of the map. Every later call must be given that one.
    pub fn follow(&mut self, world: &W) {
        (self.compared, self.settled_below) = (0, Value::GOAL);
        if self.computed_for.replace(world.cost_key()) != Some(world.cost_key()) {
            self.start_again(world);
        } else {
            if self.is_finished || self.changed.len() + self.suspects.len() == 0 {
                self.checks_left = self.table.len() * PAGE / CHECKED_SHARE;
            }
            world.list_unwatched(&mut self.changed);
            self.open.fit(world.cheapest_step());
        }
        self.is_finished = false;
    }

    fn start_again(&mut self, world: &W) {
        self.table.reset(world);
        self.limit = W::Cost::at_most(self.max_cost.unwrap_or(f64::MAX), |cost| world.report(cost));
        self.goals.clone_into(&mut self.changed);
        (self.suspects, self.seeds, self.too_costly, self.open) = Default::default();
        self.open.fit(world.cheapest_step());
        (self.checks_left, self.floor) = (usize::MAX, Value::UNREACHED);
        self.settled_below = Value::GOAL;
    }

    /// Works until every value is final, or about this much work is done. Returns what it did.
    pub fn advance(&mut self, world: &mut W, work: u64) -> u64 {
        let mut done = 0;
        while done < work && !self.is_finished {
            let pages = self.table.len();
            done += if self.compared < pages {
                self.compare_next_page(world)
            } else if self.changed.len() > self.checks_left {
                self.start_again(world);
                1 + pages as u64 / 8
            } else if let Some(node) = self.changed.pop() {
                self.check(world, node)
            } else if let Some(node) = self.suspects.pop() {
                if self.value(world, node) == Value::UNREACHED {
                    0
                } else {
                    self.check(world, node)
                }
            } else if let Some(node) = self.seeds.pop() {
                self.seed(world, node)
            } else {
                self.floor = Value::UNREACHED;
                self.search(world, work - done)
            };
            // Pages that were added hold the current chunks.
            if self.compared >= pages {
                self.compared = usize::MAX;
            }
        }
        if self.compared >= self.table.len() && self.changed.is_empty() {
            self.settled_below = self.settled_below.max(self.floor.min(self.open.lower_bound()));
        }
        self.stats.peak_open = self.stats.peak_open.max(self.open.len() as u64);
        done
    }

    /// Fails if a finished field lacks a node because its cost is too high to hold.
    pub fn check_overflow(&mut self, world: &W) -> Result<(), Error> {
        let mut nodes = std::mem::take(&mut self.too_costly);
        nodes.sort_unstable();
        nodes.dedup();
        nodes.retain(|&node| self.best_move(world, node).1 < self.value(world, node));
        self.too_costly = nodes;
        match self.too_costly.is_empty() {
            true => Ok(()),
            false => Order::EXACT.judge(StopReason::OverLimit, 0.0, 0.0, None).map(drop),
        }
    }

    #[inline]
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    #[inline]
    pub fn is_settled(&self, value: W::Value) -> bool {
        self.is_finished || value < self.settled_below
    }

    /// The memory in use, not counting retained capacity.
    pub fn bytes(&self) -> usize {
        let listed = self.changed.len() + self.suspects.len() + self.seeds.len();
        self.table.bytes()
            + listed * size_of::<W::Node>()
            + self.open.len() * size_of::<(W::Value, W::Node)>()
    }

    /// The numbers of the pages that have values, in order.
    pub fn pages(&self) -> Vec<usize> {
        self.table.pages()
    }

    /// A node's value so far.
    #[inline(always)]
    pub fn value(&self, world: &W, node: W::Node) -> W::Value {
        self.table.get(world, node)
    }

    /// The values of a node's page, and the node's place among them. A value may only be lowered, to
    /// no more than the [`limit`](Self::limit), and its node must then be [`open`](Self::open)ed.
    #[inline(always)]
    pub fn page_mut(&mut self, world: &W, node: W::Node) -> (&mut [W::Value; PAGE], usize) {
        self.table.page_mut(world, node)
    }

    #[inline(always)]
    pub fn limit(&self) -> W::Cost {
        self.limit
    }

    /// Puts a node whose value has been lowered on the open list.
    #[inline(always)]
    pub fn open(&mut self, node: W::Node, value: W::Value) {
        self.open.push(value, node);
        self.stats.generated += 1;
    }

    /// Expands an entry of the open list, unless it is stale. Returns the work done.
    #[inline(always)]
    pub fn expand(&mut self, world: &mut W, node: W::Node, value: W::Value) -> u64 {
        if value == self.value(world, node) {
            self.stats.expanded += 1;
            world.relax(node, value, self)
        } else {
            self.stats.stale += 1;
            u64::from(self.stats.stale.is_multiple_of(4))
        }
    }

    /// The best successor of a node, and the value that it gives.
    #[inline]
    pub fn best_move(&self, world: &W, node: W::Node) -> (W::Node, W::Value) {
        world.best_move(node, |next| self.value(world, next))
    }

    /// Gives a node a value, if that is lower than its own.
    #[inline(always)]
    pub fn offer(&mut self, world: &W, node: W::Node, value: W::Value) {
        if value < self.value(world, node) {
            self.lower(world, node, value);
        }
    }

    /// Gives a node a value that is known to be lower than its own.
    #[inline(always)]
    pub fn lower(&mut self, world: &W, node: W::Node, value: W::Value) {
        if value.cost() <= self.limit {
            *self.table.get_mut(world, node) = value;
            self.open(node, value);
        } else if self.max_cost.is_none() {
            self.too_costly.push(node);
        }
    }

    /// Every page is compared before any value is changed. Otherwise a value could depend on a
    /// version of a chunk that is not held, and a later change to it would go unseen.
    fn compare_next_page(&mut self, world: &W) -> u64 {
        self.compared += 1;
        self.table.compare(world, self.compared - 1, &mut self.changed)
    }

    fn is_goal(&self, node: W::Node) -> bool {
        self.goals.binary_search(&node).is_ok()
    }

    /// Compares a node's value with what its moves give it, and drops the value if it is too low.
    fn check(&mut self, world: &W, node: W::Node) -> u64 {
        if self.checks_left == 0 {
            self.start_again(world);
            return 1;
        }
        self.checks_left -= 1;
        let (old, is_goal) = (self.value(world, node), self.is_goal(node));
        if is_goal {
            // A blocked goal has no value, but its page must be held to notice when it opens.
            self.table.get_mut(world, node);
        }
        let new = if is_goal && world.is_free(node) {
            Value::GOAL
        } else {
            self.best_move(world, node).1
        };
        if new != old {
            self.floor = self.floor.min(new.min(old));
            self.seeds.push(node);
        }
        if new <= old {
            return world.work(node);
        }
        *self.table.get_mut(world, node) = Value::UNREACHED;
        world.each_move_into(node, |before, cost| {
            if (old.after(cost)..Value::UNREACHED).contains(&self.table.get(world, before)) {
                self.suspects.push(before);
            }
        });
        self.stats.reopened += 1;
        2 * world.work(node)
    }

    /// Opens the successors that can lower a node's value. Giving the node that value at once would
    /// spread it to the seeds that come next, and the search would have to correct them all.
    fn seed(&mut self, world: &W, node: W::Node) -> u64 {
        if self.is_goal(node) && world.is_free(node) {
            self.offer(world, node, Value::GOAL);
        }
        let own = self.value(world, node);
        world.each_move_from(node, |next, cost| {
            let value = self.table.get(world, next);
            if value.after(cost) < own {
                self.open.push_once(value, next);
            }
        });
        world.work(node)
    }

    /// Dijkstra's algorithm.
    #[inline(never)]
    fn search(&mut self, world: &mut W, work: u64) -> u64 {
        let (mut done, first_page, mut entries) = (0, self.table.len(), Vec::with_capacity(BATCH));
        let page_work = |table: &Table<_, _>| PAGE_WORK * (table.len() - first_page) as u64;
        while done + page_work(&self.table) < work {
            let Some((value, node)) = self.open.pop(&mut done) else {
                (self.open, self.is_finished) = (OpenList::default(), true);
                break;
            };
            let affordable = (work.saturating_sub(done) / world.work(node)).min(BATCH as u64 - 1);
            entries.clear();
            entries.push((value, node));
            self.open.pop_more(affordable as usize, &mut entries);
            done += world.expand_all(&mut entries, self);
        }
        done + page_work(&self.table)
    }
}
