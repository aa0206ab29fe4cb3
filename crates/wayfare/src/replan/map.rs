//! What D* Lite and flow fields need to know of a map.

use std::sync::Arc;

use super::distances::Distances;
use crate::error::Error;
use crate::search::{Cost, Sum, fixed};

/// Nodes in a page of records.
pub const PAGE: usize = 1024;
/// The units of work for comparing or clearing a page.
pub const PAGE_WORK: u64 = 32;

/// A node's distance to the goal. It grows with every move, even one that costs nothing. Otherwise
/// the nodes of a free cycle could support each other after their path to the goal is cut.
pub trait Value: Copy + Ord {
    type Cost: Cost;
    const GOAL: Self;
    const UNREACHED: Self;

    /// The value one move further from the goal.
    fn after(self, cost: Self::Cost) -> Self;

    fn cost(self) -> Self::Cost;

    /// The number of its bucket, if each covers `1 << shift` values. `u64::MAX` if it is not a whole
    /// number.
    #[inline(always)]
    fn bucket(self, _shift: u32) -> u64 {
        u64::MAX
    }
}

/// For maps on which no move is free.
impl Value for u64 {
    type Cost = u64;
    const GOAL: Self = 0;
    const UNREACHED: Self = u64::MAX;

    #[inline(always)]
    fn after(self, cost: u64) -> Self {
        if self == Self::UNREACHED { self } else { self.plus(cost) }
    }

    #[inline(always)]
    fn cost(self) -> u64 {
        self
    }

    #[inline(always)]
    fn bucket(self, shift: u32) -> u64 {
        if self <= fixed::MAX { self >> shift } else { u64::MAX }
    }
}

/// A cost, and the number of moves.
impl Value for (Sum, u32) {
    type Cost = Sum;
    const GOAL: Self = (Sum::ZERO, 0);
    const UNREACHED: Self = (Sum::new(f64::INFINITY), u32::MAX);

    #[inline(always)]
    fn after(self, cost: Sum) -> Self {
        (self.0.plus(cost), self.1.saturating_add(1))
    }

    #[inline(always)]
    fn cost(self) -> Sum {
        self.0
    }
}

/// One version of a map, with the options of one query applied.
pub trait ReplanMap: Clone {
    type Node: Copy + Ord;
    type Cost: Cost;
    type Value: Value<Cost = Self::Cost>;
    /// The shared piece of the map that holds the moves into the nodes of one page.
    type Chunk: Clone;
    /// Everything besides the chunks that costs depend on. If it changes, the search starts again.
    type CostKey: Clone + PartialEq;
    /// Everything that the heuristic depends on. If it changes, the keys are recomputed.
    type HeuristicKey: Clone + PartialEq;

    fn cost_key(&self) -> Self::CostKey;

    fn heuristic_key(&self) -> Self::HeuristicKey;

    fn pages(&self) -> usize;

    /// A node's page, and its place there.
    fn locate(&self, node: Self::Node) -> (usize, usize);

    fn chunk(&self, page: usize) -> &Arc<Self::Chunk>;

    /// False if a page's moves are the same as in an older chunk, for a map whose chunks serve many pages.
    #[inline(always)]
    fn may_differ(&self, _page: usize, _old: &Self::Chunk) -> bool {
        true
    }

    /// Lists the nodes whose rhs may differ now that a page's chunk has changed. `has_value` says
    /// which of the page's nodes have a finite g.
    fn list_changes(
        &self,
        page: usize,
        old: &Self::Chunk,
        has_value: impl Fn(Self::Node) -> bool,
        changed: &mut Vec<Self::Node>,
    );

    /// Lists the nodes whose rhs can change without a change to any chunk that the search holds.
    fn list_unwatched(&self, _changed: &mut Vec<Self::Node>) {}

    fn is_free(&self, node: Self::Node) -> bool;

    fn each_move_from(&self, node: Self::Node, each: impl FnMut(Self::Node, Self::Cost));

    fn each_move_into(&self, node: Self::Node, each: impl FnMut(Self::Node, Self::Cost));

    /// The best successor of a node, given each one's value, and the value that it gives the node.
    #[inline]
    fn best_move(
        &self,
        node: Self::Node,
        value: impl Fn(Self::Node) -> Self::Value,
    ) -> (Self::Node, Self::Value) {
        let mut best = (node, Self::Value::UNREACHED);
        self.each_move_from(node, |next, cost| {
            let offer = value(next).after(cost);
            if offer < best.1 {
                best = (next, offer);
            }
        });
        best
    }

    /// The work of listing a node's moves for a flow field.
    fn work(&self, node: Self::Node) -> u64;

    /// The least that a move adds to a whole-number value, links aside. It sizes a flow field's buckets.
    fn cheapest_step(&self) -> u64 {
        0
    }

    /// The inner loop of a flow field: expands some entries of its open list. Returns the work done.
    #[inline(always)]
    fn expand_all(
        &mut self,
        entries: &mut Vec<(Self::Value, Self::Node)>,
        field: &mut Distances<Self>,
    ) -> u64 {
        entries.iter().map(|&(value, node)| field.expand(self, node, value)).sum()
    }

    /// Offers each predecessor of a node the value that it would have
    /// by way of that node. Returns the work done.
    #[inline(always)]
    fn relax(&mut self, node: Self::Node, value: Self::Value, field: &mut Distances<Self>) -> u64 {
        self.each_move_into(node, |before, cost| field.offer(self, before, value.after(cost)));
        self.work(node)
    }

    /// The move that continues in the same direction as the one between these nodes, on a map that
    /// has directions.
    fn straight_on(&self, _from: Self::Node, _to: Self::Node) -> Option<(Self::Node, Self::Cost)> {
        None
    }

    /// A lower bound on the cost between two nodes that obeys the triangle inequality.
    fn estimate(&self, from: Self::Node, to: Self::Node) -> Self::Cost;

    /// The most that any heuristic value can decrease when the start moves. It is added to km.
    fn drift(&self, from: Self::Node, to: Self::Node) -> Self::Cost {
        self.estimate(from, to)
    }

    /// Of nodes with the same key, the one with the least of these is expanded first.
    fn rank(&self, start: Self::Node, node: Self::Node, value: Self::Value) -> u32;

    /// Fails if the query turned out to be invalid during the search, as with an overlay that gave
    /// NaN.
    fn check(&self) -> Result<(), Error> {
        Ok(())
    }

    /// A cost in the user's units.
    fn report(&self, cost: Self::Cost) -> f64;
}
