//! What D* Lite needs to know of a map.

use std::sync::Arc;

use crate::error::Error;
use crate::search::{Cost, Sum};

/// Nodes in a page of records.
pub const PAGE: usize = 1024;

/// A node's distance to the goal. It grows with every move, even one that costs nothing. Otherwise
/// the nodes of a free cycle could support each other after their path to the goal is cut.
pub trait Value: Copy + Ord {
    type Cost: Cost;
    const GOAL: Self;
    const UNREACHED: Self;

    /// The value one move further from the goal.
    fn after(self, cost: Self::Cost) -> Self;

    fn cost(self) -> Self::Cost;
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
