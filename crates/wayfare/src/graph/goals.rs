//! The nodes at which a search may end, by the rules of [`GoalPolicy`].
//!
//! Every node is free. With `nearest`, the search itself finds the closest reachable node.

use super::Node;
use super::map::GraphData;
use crate::error::Error;
use crate::query::{GoalPolicy, Metric, Query, Reason};

#[derive(Clone, Default)]
pub struct Goals {
    /// The query's goals, sorted and without duplicates.
    pub nodes: Vec<Node>,
    pub policy: GoalPolicy,
}

impl Goals {
    pub fn set(&mut self, data: &GraphData, query: &Query<Node>) -> Result<(), Error> {
        query.goals().iter().try_for_each(|&goal| data.check_node("goal", goal))?;
        self.policy = GoalPolicy::new(&query.options);
        if data.geometry.is_none() && !self.policy.is_strict() {
            let option = if self.policy.nearest { "nearest" } else { "within" };
            return Err(Error::invalid_option(format!(
                "{option} is a distance, but not every node has a position; give each a pos"
            )));
        }
        query.list_goals(&mut self.nodes);
        Ok(())
    }

    /// Why there is no path from a node, if the connected components prove it. They say nothing
    /// about the other nodes that `within` and `nearest` accept.
    #[inline]
    pub fn refusal(&mut self, data: &GraphData, from: Node) -> Option<Reason> {
        let is_cut_off = self.policy.is_strict()
            && !self.nodes.is_empty()
            && !self.nodes.iter().any(|&goal| data.components.may_reach(from, goal));
        is_cut_off.then(|| self.policy.no_goal_is_reachable(true))?
    }

    /// The straight-line distance from a node to each goal. Empty if nodes have no positions.
    pub fn distances(&self, data: &GraphData, node: Node) -> impl Iterator<Item = f64> {
        let to = move |&goal| Some(data.geometry.as_ref()?.distance(Metric::Euclidean, node, goal));
        self.nodes.iter().map_while(to)
    }

    #[inline]
    pub fn contains(&self, data: &GraphData, node: Node) -> bool {
        self.nodes.binary_search(&node).is_ok()
            || self.policy.within > 0.0
                && self.distances(data, node).any(|distance| distance <= self.policy.within)
    }

    /// Every node at which the search may end.
    pub fn all(&self, data: &GraphData) -> impl Iterator<Item = Node> {
        let others = 0..if self.policy.within > 0.0 { data.nodes as Node } else { 0 };
        self.nodes.iter().copied().chain(others.filter(|&node| self.contains(data, node)))
    }
}
