//! Where a query on a graph may end.

use super::Node;
use super::map::Parts;
use crate::error::Error;
use crate::heuristic::Metric;
use crate::query::Query;

#[derive(Clone, Default)]
pub struct Goals {
    /// In order.
    pub nodes: Vec<Node>,
    pub within: f64,
    pub nearest: bool,
}

impl Goals {
    pub fn set(&mut self, parts: &Parts, query: &Query<Node>) -> Result<(), Error> {
        query.goals().iter().try_for_each(|&goal| parts.check_node("goal", goal))?;
        (self.within, self.nearest) = (query.options.within, query.options.nearest);
        if parts.geometry.is_none() && (self.nearest || self.within > 0.0) {
            let option = if self.nearest { "nearest" } else { "within" };
            return Err(Error::invalid_option(format!(
                "{option} is a distance, but not every node has a position; give each a pos"
            )));
        }
        query.list_goals(&mut self.nodes);
        Ok(())
    }

    /// The straight line from a node to the nearest of them.
    pub fn distance(&self, parts: &Parts, node: Node) -> f64 {
        let to = |&goal| {
            parts
                .geometry
                .as_ref()
                .map_or(f64::INFINITY, |geometry| geometry.distance(Metric::Euclidean, node, goal))
        };
        self.nodes.iter().map(to).fold(f64::INFINITY, f64::min)
    }

    #[inline]
    pub fn contains(&self, parts: &Parts, node: Node) -> bool {
        self.nodes.binary_search(&node).is_ok()
            || self.within > 0.0 && self.distance(parts, node) <= self.within
    }

    /// Every node at which the search may end.
    pub fn all(&self, parts: &Parts) -> impl Iterator<Item = Node> {
        let others = 0..if self.within > 0.0 { parts.nodes as Node } else { 0 };
        self.nodes.iter().copied().chain(others.filter(|&node| self.contains(parts, node)))
    }
}
