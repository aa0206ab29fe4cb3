//! The parts that plug into the kernel.

use super::cost::Cost;
use crate::error::Error;

/// The heading of the start, and of every node in a space that has no directions.
pub const NO_HEADING: u8 = 8;

/// The heading of a node that was reached by a link.
pub const LINKED: u8 = 9;

/// A node, with the cost and the last move of the best path to it that is known so far.
#[derive(Clone, Copy, Debug)]
pub struct Visit<N, C> {
    pub node: N,
    pub g: C,
    /// The direction of that last move. Pruning rules, such as those of jump point search, depend
    /// on it.
    pub heading: u8,
}

impl<N, C> Visit<N, C> {
    /// Adds a visit's node to a path.
    #[inline]
    pub fn list(path: &mut Vec<N>, visit: Self) {
        path.push(visit.node);
    }
}

/// Generates the successors of a node.
pub trait Expander<N, C> {
    /// Calls `emit` with each successor. Its g is that of `from` plus the cost of the move.
    fn expand(&mut self, from: &Visit<N, C>, emit: impl FnMut(Visit<N, C>)) -> Result<(), Error>;

    /// The work that expanding this node has just taken, in the units of `Stats::work`. It is at
    /// least 1.
    #[inline(always)]
    fn work(&self, _node: &N) -> u64 {
        1
    }

    /// The memory that it holds for this search.
    fn bytes(&self) -> usize {
        0
    }

    /// The cost from a node to one of its successors.
    fn cost(&mut self, from: N, to: &Visit<N, C>) -> Result<C, Error>
    where
        N: PartialEq,
        C: Cost,
    {
        let mut least = C::CAP;
        self.expand(&Visit { node: from, g: C::ZERO, heading: NO_HEADING }, |next| {
            if next.node == to.node {
                least = least.min(next.g);
            }
        })?;
        Ok(least)
    }
}

/// The goal test and the heuristic.
pub trait Target<N, C> {
    /// Whether popping this node, whose entry has this f, ends the search.
    fn is_goal(&self, node: &N, f: C) -> bool;

    /// The heuristic: never negative, and 0 at a goal.
    fn estimate(&self, node: &N) -> C;

    /// A cost in the user's units.
    fn report(&self, cost: C) -> f64;

    /// For `nearest`: how far a node is from the goal. `None` if the search must reach a goal.
    fn distance_to_goal(&self, _node: &N) -> Option<f64> {
        None
    }
}

/// The target of a search that visits every reachable node: no goal and no heuristic.
pub struct NoGoal;

impl<N, C: Cost> Target<N, C> for NoGoal {
    #[inline(always)]
    fn is_goal(&self, _: &N, _: C) -> bool {
        false
    }

    #[inline(always)]
    fn estimate(&self, _: &N) -> C {
        C::ZERO
    }

    fn report(&self, _: C) -> f64 {
        0.0
    }
}

/// A node's state before a cheaper path to it was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    New,
    WasOpen,
    WasClosed,
}

/// The g, parent and open or closed state of every node that a search has reached.
pub trait Store {
    type Node: Clone;
    type Cost: Cost;
    /// How the open list and the parents refer to a node.
    type Slot: Copy + PartialEq;

    /// Forgets every node, keeping the memory.
    fn clear(&mut self);

    /// Records and opens a node, unless its known g is as low or lower.
    fn relax(
        &mut self,
        visit: Visit<Self::Node, Self::Cost>,
        parent: Option<Self::Slot>,
    ) -> Option<(Self::Slot, Change)>;

    /// Closes or opens a node, and says whether that changed it.
    fn set_closed(&mut self, slot: Self::Slot, closed: bool) -> bool;

    fn is_closed(&self, slot: Self::Slot) -> bool;

    fn visit(&self, slot: Self::Slot) -> Visit<Self::Node, Self::Cost>;

    /// `None` for a start, and for a record whose parent is not part of this search.
    fn parent(&self, slot: Self::Slot) -> Option<Self::Slot>;

    /// Every node that was reached, in an order that depends on this search alone.
    fn slots(&self) -> impl Iterator<Item = Self::Slot>;

    /// The memory that this search uses, not counting retained capacity.
    fn bytes(&self) -> usize;
}

/// A node's place in the open list.
#[derive(Clone, Copy, Debug)]
pub struct Entry<C, S> {
    pub f: C,
    pub slot: S,
}

/// The open list. It gives the least f first, and breaks ties by the order of the pushes alone.
pub trait Queue<C, S> {
    /// True if the queue works only while f never decreases: with weight 1 and a consistent
    /// heuristic.
    const MONOTONE: bool;

    fn clear(&mut self);

    fn push(&mut self, entry: Entry<C, S>);

    fn pop(&mut self) -> Option<Entry<C, S>>;

    fn bytes(&self) -> usize;

    fn slots(&self) -> impl Iterator<Item = S>;

    /// True if most entries are stale, given that `live` nodes are open.
    fn needs_rebuild(&self, live: u64) -> bool;

    /// Drops the entries for which `keep` is false. It is shown each node's best entry first.
    fn retain(&mut self, keep: impl FnMut(S) -> bool);
}
