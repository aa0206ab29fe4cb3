//! The exact cost from any node to the nearest of some goals, as a heuristic for a search.
//!
//! An upward search from the goals records the cost from each node that it reaches. A node's cost is
//! then the least over its own upward edges, and is worked out when it is first asked for (Strasser
//! and Zeitz, "A Fast and Tight Heuristic for A* in Road Networks").

use std::collections::BinaryHeap;

use super::Hierarchy;
use super::lists::Weight;

/// A cost for some of the ranks, which is cleared in proportion to their number.
#[derive(Clone, Default)]
struct SparseCosts<C> {
    /// With the bits inverted, so that fresh memory holds `INFINITE`.
    costs: Vec<C>,
    ranks: Vec<u32>,
}

impl<C: Weight> SparseCosts<C> {
    fn clear(&mut self, nodes: usize) {
        self.ranks.drain(..).for_each(|rank| self.costs[rank as usize] = C::ZERO);
        if self.costs.len() < nodes {
            self.costs = vec![C::ZERO; nodes];
        }
    }

    #[inline]
    fn of(&self, rank: u32) -> C {
        !self.costs[rank as usize]
    }

    /// Returns true if the cost is lower than it was.
    #[inline]
    fn lower(&mut self, rank: u32, cost: C) -> bool {
        let old = self.of(rank);
        if cost < old {
            self.ranks.extend((old == C::INFINITE).then_some(rank));
            self.costs[rank as usize] = !cost;
        }
        cost < old
    }
}

/// The hierarchy must have a node for every id.
#[derive(Clone, Default)]
pub struct Potentials<C> {
    /// The cost of the best path to a goal that only leads downward.
    downward: SparseCosts<C>,
    /// The nodes whose `downward` cost has yet to be passed on. The lowest in the hierarchy is next.
    open: BinaryHeap<u32>,
    known: SparseCosts<C>,
    /// The nodes that wait for the costs of their higher neighbours.
    waiting: Vec<u32>,
    work: usize,
}

impl<C: Weight> Potentials<C> {
    pub fn begin(&mut self, hierarchy: &Hierarchy<C>) {
        self.downward.clear(hierarchy.ranks.len());
        self.known.clear(hierarchy.ranks.len());
        self.open.clear();
        self.work = 0;
    }

    /// Adds a way to a goal: to a node, and then on for this cost. Returns false if one as cheap was
    /// known.
    pub fn add_goal(&mut self, hierarchy: &Hierarchy<C>, id: u32, cost: C) -> bool {
        let is_cheaper = |&rank: &u32| cost <= C::MAX_COST && self.downward.lower(rank, cost);
        let rank = hierarchy.rank(id).filter(is_cheaper);
        self.open.extend(rank);
        rank.is_some()
    }

    /// Makes a goal of the tail of an arc that the hierarchy lacks, at the cost of going on by that arc.
    /// Returns false if a way as cheap was known.
    pub fn add_arc(&mut self, hierarchy: &Hierarchy<C>, [tail, head]: [u32; 2], cost: u128) -> bool
    where
        C: TryFrom<u128>,
    {
        let rest = self.cost_from(hierarchy, head);
        self.add_goal(hierarchy, tail, rest.saturating_plus(cost.try_into().unwrap_or(C::INFINITE)))
    }

    /// Takes one step of the search from the goals that were added. Returns false once it has ended,
    /// and `cost_from` then counts them all.
    pub fn spread(&mut self, hierarchy: &Hierarchy<C>) -> bool {
        let Some(rank) = self.open.pop() else {
            self.known.clear(0);
            return false;
        };
        while self.open.peek() == Some(&rank) {
            self.open.pop();
        }
        let (cost, (edges, is_label)) = (self.downward.of(rank), hierarchy.above(1, rank));
        self.work += edges.len() * if is_label { 1 } else { 8 };
        for edge in edges.iter().filter(|edge| cost + edge.cost <= C::MAX_COST) {
            if self.downward.lower(edge.node, cost + edge.cost) && !is_label {
                self.open.push(edge.node);
            }
        }
        true
    }

    /// The cost from a node to the nearest goal. It is `TOO_FAR` if there is no path.
    pub fn cost_from(&mut self, hierarchy: &Hierarchy<C>, id: u32) -> C {
        let Some(first) = hierarchy.rank(id) else { return C::ZERO };
        self.waiting.push(first);
        while let Some(&rank) = self.waiting.last() {
            let count = self.waiting.len();
            if self.known.of(rank) == C::INFINITE {
                let (edges, is_label) = hierarchy.above(0, rank);
                let mut least = self.downward.of(rank).min(C::TOO_FAR);
                self.work += edges.len() * if is_label { 1 } else { 4 };
                for edge in edges {
                    let rest = if is_label { &self.downward } else { &self.known }.of(edge.node);
                    least = least.min(rest.saturating_plus(edge.cost));
                    if !is_label && rest == C::INFINITE {
                        self.waiting.push(edge.node);
                    }
                }
                if self.waiting.len() > count {
                    continue;
                }
                self.known.lower(rank, least);
            }
            self.waiting.pop();
        }
        self.known.of(first).min(self.downward.of(first))
    }

    /// The work done since `begin`, in the units of a search.
    pub fn work(&self) -> u64 {
        self.work as u64 / 16
    }
}
