//! Changing the arcs of a graph, and repairing what depends on them.

use std::sync::Arc;

use super::Node;
use super::changes::Changes;
use super::map::{Graph, GraphData};
use crate::error::Error;
use crate::search::Sum;

/// An edit changes one arc in one direction. So it turns an undirected graph into a directed one,
/// in which every other edge is a pair of arcs. What [`prepare`](Self::prepare) built stays in
/// use, and answers stay exact. A refused edit changes nothing.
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

    pub(super) fn set(&mut self, from: Node, to: Node, weight: Option<f64>) -> Result<(), Error> {
        [from, to].into_iter().try_for_each(|node| self.data.check_node("node", node))?;
        let data = Arc::make_mut(&mut self.data);
        data.version += 1;
        let old = data.arcs.weight(from, to);
        if from != to && old != weight {
            if self.hubs.is_some() || self.landmarks.is_some() {
                let changes = self.changes.get_or_insert_with(|| Changes::new(data).into());
                Arc::make_mut(changes).update_arc([from, to], [old, weight]);
                self.changes.take_if(|changes| changes.is_empty());
            }
            data.update_arc([from, to], [old, weight]);
        }
        Ok(())
    }
}

impl GraphData {
    fn update_arc(&mut self, ends @ [from, to]: [Node; 2], weights @ [_, new]: [Option<f64>; 2]) {
        if !std::mem::replace(&mut self.directed, true) {
            self.reversed = self.arcs.clone().into();
        }
        self.arcs.set(from, to, new);
        if let Some(reversed) = self.reversed.get_mut() {
            reversed.set(to, from, new);
        }
        if let Some(weight) = new {
            self.max_path_cost += 2.0 * weight;
        }
        self.components.update_arc(&self.arcs, ends);
        if let Some(geometry) = &mut self.geometry {
            geometry.update_arc(&self.arcs, ends, weights);
        }
        if let Some(given) = &mut self.given {
            given.update_arc(ends, weights);
        }
    }
}
