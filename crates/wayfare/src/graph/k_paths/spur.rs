//! The search for a spur path: the rest of a path, which must keep off the nodes of its root.

use crate::error::Error;
use crate::graph::Node;
use crate::graph::adjacency::Adjacency;
use crate::search::{Cost, Expander, Sum, Target, Visit};

/// The arcs that a spur path may take.
pub struct SpurArcs<'a> {
    pub arcs: &'a Adjacency,
    /// By node, whether it is on the root. The spur node is.
    pub is_on_root: &'a [bool],
    pub spur: Node,
    /// The nodes that may not come right after the spur node.
    pub taken: &'a [Node],
}

impl Expander<Node, Sum> for SpurArcs<'_> {
    #[inline]
    fn expand(
        &mut self,
        from: &Visit<Node, Sum>,
        mut emit: impl FnMut(Visit<Node, Sum>),
    ) -> Result<(), Error> {
        let Self { mut arcs, is_on_root, spur, taken } = *self;
        let taken = if from.node == spur { taken } else { &[] };
        arcs.expand(from, |next| {
            if !is_on_root[next.node as usize] && !taken.contains(&next.node) {
                emit(next);
            }
        })
    }

    #[inline]
    fn work(&self, node: &Node) -> u64 {
        self.arcs.work(node)
    }
}

/// A goal, and the costs to it on the whole graph as far as they are known.
pub struct Distances {
    pub goal: Node,
    /// By node. It is `CAP` beyond the radius.
    pub costs: Vec<Sum>,
    /// The cost up to which they are known. With 0 there is no heuristic.
    pub radius: Sum,
}

impl Distances {
    /// None are known.
    pub fn unknown(goal: Node) -> Self {
        Self { goal, costs: Vec::new(), radius: Sum::ZERO }
    }
}

impl Target<Node, Sum> for Distances {
    #[inline]
    fn is_goal(&self, &node: &Node, _: Sum) -> bool {
        node == self.goal
    }

    #[inline]
    fn estimate(&self, &node: &Node) -> Sum {
        self.costs.get(node as usize).map_or(self.radius, |&cost| cost.min(self.radius))
    }

    fn report(&self, cost: Sum) -> f64 {
        cost.value()
    }
}
