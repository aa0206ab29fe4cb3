//! The nodes at which a search may end, by the rules of [`GoalPolicy`].
//!
//! Every node is free. For `nearest`, the condensation gives the closest reachable nodes.

use super::Node;
use super::condensation::Reached;
use super::geometry::GROUP;
use super::map::GraphData;
use crate::error::Error;
use crate::query::{GoalPolicy, Metric, Query, Reason};

#[derive(Clone, Default)]
pub struct Goals {
    /// The query's goals or the nodes that replace them, sorted and without duplicates.
    pub nodes: Vec<Node>,
    pub policy: GoalPolicy,
    /// Scratch: the components of the goals, or the nodes that replace them.
    list: Vec<u32>,
    reached: Reached,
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

    /// Whether a path leads from a node to a goal, or `within` one.
    pub fn is_reachable(&mut self, data: &GraphData, from: Node) -> bool {
        let condensation = data.components.condensation(&data.arcs);
        self.list.clear();
        self.list.extend(self.nodes.iter().map(|&goal| condensation.label(goal)));
        self.list.sort_unstable();
        condensation.reaches(from, &self.list, &mut self.reached)
            || self.policy.within > 0.0
                && condensation.nodes_in(&self.reached).any(|node| self.contains(data, node))
    }

    /// For `nearest`: if no goal can be reached, replaces them by the closest nodes that can be.
    pub fn replace_if_cut_off(&mut self, data: &GraphData, from: Node) {
        if self.is_reachable(data, from) {
            return;
        }
        let (mut closest, mut best) = (std::mem::take(&mut self.list), f64::INFINITY);
        closest.clear();
        for node in data.components.condensation(&data.arcs).nodes_in(&self.reached) {
            let distance = self.distances(data, node).fold(f64::INFINITY, f64::min);
            if distance < best {
                closest.clear();
                best = distance;
            }
            closest.extend((distance == best).then_some(node));
        }
        closest.sort_unstable();
        self.nodes.clone_from(&closest);
        self.list = closest;
        _ = self.policy.no_goal_is_reachable(true);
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
        let candidates = (0..self.parts(data)).flat_map(|part| self.candidates(data, part));
        candidates.filter(|&node| self.contains(data, node))
    }

    /// The number of parts in which `candidates` lists them.
    pub fn parts(&self, data: &GraphData) -> usize {
        if self.policy.within > 0.0 { data.nodes } else { self.nodes.len() }.div_ceil(GROUP)
    }

    /// One part of some nodes, which include every node at which the search may end.
    pub fn candidates(&self, data: &GraphData, part: usize) -> impl Iterator<Item = Node> {
        let within = self.policy.within;
        let count = match &data.geometry {
            Some(geometry) if within > 0.0 => {
                let is_near =
                    self.nodes.iter().any(|&goal| geometry.may_be_near(part, goal, within));
                if is_near { data.nodes } else { 0 }
            }
            _ => self.nodes.len(),
        };
        let node = move |at: usize| if within > 0.0 { at as Node } else { self.nodes[at] };
        (part * GROUP..count.min((part + 1) * GROUP)).map(node)
    }
}
