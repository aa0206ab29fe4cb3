//! Changing the arcs of a graph, and repairing what depends on them.

use std::sync::Arc;

use super::Node;
use super::map::{Graph, Parts};
use crate::error::Error;
use crate::search::Sum;

/// An edit changes one arc, one way, so it makes an undirected graph a directed one with an arc each
/// way for every other edge. It drops what [`prepare`](Self::prepare) built. A refused edit changes
/// nothing.
impl Graph {
    /// Adds an arc that costs 0 or more, or sets the cost of the one that is there.
    ///
    /// ```
    /// let mut graph = wayfare::GraphBuilder::undirected().edge(0, 1, 5.0)?.build();
    /// graph.link(0, 1, 2.0)?;
    /// assert_eq!(graph.path(0, 1)?.cost(), Some(2.0));
    /// assert_eq!(graph.path(1, 0)?.cost(), Some(5.0));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn link(&mut self, from: Node, to: Node, cost: f64) -> Result<(), Error> {
        self.set(from, to, Some(Sum::of_move(cost)?.value()))
    }

    /// Removes an arc, if it is there.
    pub fn unlink(&mut self, from: Node, to: Node) -> Result<(), Error> {
        self.set(from, to, None)
    }

    fn set(&mut self, from: Node, to: Node, weight: Option<f64>) -> Result<(), Error> {
        [from, to].into_iter().try_for_each(|node| self.parts.check_node("node", node))?;
        let parts = Arc::make_mut(&mut self.parts);
        parts.version += 1;
        let old = parts.arcs.weight(from, to);
        if from != to && old != weight {
            parts.reweigh([from, to], [old, weight]);
            (self.hubs, self.landmarks) = (None, None);
        }
        Ok(())
    }
}

impl Parts {
    fn reweigh(&mut self, ends @ [from, to]: [Node; 2], weights @ [_, new]: [Option<f64>; 2]) {
        if !std::mem::replace(&mut self.directed, true) {
            self.reversed = self.arcs.clone().into();
        }
        self.arcs.set(from, to, new);
        if let Some(reversed) = self.reversed.get_mut() {
            reversed.set(to, from, new);
        }
        if let Some(weight) = new {
            self.dearest_path += 2.0 * weight;
            self.reach.allow(from, to);
        }
        if let Some(geometry) = &mut self.geometry {
            geometry.reweigh(&self.arcs, ends, weights);
        }
        if let Some(given) = &mut self.given {
            given.reweigh(ends, weights);
        }
    }
}
