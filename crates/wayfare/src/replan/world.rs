//! What a planner needs to know of a map.

use std::sync::Arc;

use crate::error::Error;
use crate::search::{Cost, Sum};

/// Nodes in a page of records.
pub const PAGE: usize = 1024;

/// How far a node is from the goal. It rises with every move, even a free one, so that no cycle can
/// keep itself alive once its way to the goal is cut.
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
        if self == Self::UNREACHED { self } else { (self + cost).min(u64::CAP + 1) }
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

/// One version of a map, as one set of options sees it.
pub trait World: Clone {
    type Node: Copy + Ord;
    type Cost: Cost;
    type Value: Value<Cost = Self::Cost>;
    /// The share of the map that holds the moves into the nodes of a page.
    type Part: Clone;
    /// All that values depend on, apart from the parts.
    type Terms: Clone + PartialEq;
    /// All that estimates depend on.
    type Aim: Clone + PartialEq;

    fn terms(&self) -> Self::Terms;

    fn aim(&self) -> Self::Aim;

    fn pages(&self) -> usize;

    /// A node's page, and its place there.
    fn locate(&self, node: Self::Node) -> (usize, usize);

    fn part(&self, page: usize) -> &Arc<Self::Part>;

    /// Lists the nodes whose best move may have changed with a page's part, given which of the
    /// page's own nodes have a value.
    fn list_changes(
        &self,
        page: usize,
        old: &Self::Part,
        has_value: impl Fn(Self::Node) -> bool,
        changed: &mut Vec<Self::Node>,
    );

    /// Lists the nodes whose best move can change with no part that a planner holds.
    fn list_unwatched(&self, _changed: &mut Vec<Self::Node>) {}

    fn is_free(&self, node: Self::Node) -> bool;

    fn each_move_from(&self, node: Self::Node, each: impl FnMut(Self::Node, Self::Cost));

    fn each_move_into(&self, node: Self::Node, each: impl FnMut(Self::Node, Self::Cost));

    /// The move that goes straight on after one between these nodes, if there is such a thing.
    fn straight_on(&self, _from: Self::Node, _to: Self::Node) -> Option<(Self::Node, Self::Cost)> {
        None
    }

    /// A lower bound on the cost between two nodes that obeys the triangle inequality.
    fn estimate(&self, from: Self::Node, to: Self::Node) -> Self::Cost;

    /// The most that any estimate can fall when the start moves.
    fn drift(&self, from: Self::Node, to: Self::Node) -> Self::Cost {
        self.estimate(from, to)
    }

    /// Of nodes with the same key, the one with the least of these is expanded first.
    fn rank(&self, start: Self::Node, node: Self::Node, value: Self::Value) -> u32;

    /// Refuses options that have turned out to be at fault.
    fn check(&self) -> Result<(), Error> {
        Ok(())
    }

    /// A cost in the user's units.
    fn report(&self, cost: Self::Cost) -> f64;
}
