//! The public [`Movement`](crate::Movement) of a graph.

use super::Node;
use super::map::Graph;
use crate::error::Error;
use crate::query::{Metric, Query};
use crate::run::movement::{HasRules, MovementMap, Neighbour, Rules};

impl MovementMap for Graph {}

impl HasRules<Node> for Graph {
    type Rules = Self;

    const NO_START: Node = Node::MAX;

    fn rules_for(&self, query: &Query<Node>) -> Result<Self, Error> {
        Ok(self.seen_by(query)?.into_owned())
    }
}

impl Rules<Node> for Graph {
    fn can_stand(&self, node: Node) -> bool {
        (node as usize) < self.data.nodes
    }

    fn neighbours(&self, node: Node, backward: bool) -> impl Iterator<Item = Neighbour<Node>> {
        let adjacency = if backward { self.data.arcs_in() } else { &self.data.arcs };
        let arcs = if self.can_stand(node) { adjacency.from(node) } else { &[] };
        arcs.iter().map(|&(point, cost)| Neighbour { point, cost, is_link: false })
    }

    fn lower_bound(&self, from: Node, to: Node) -> f64 {
        if !(self.can_stand(from) && self.can_stand(to)) {
            return f64::INFINITY;
        }
        let straight_line = self.data.geometry.as_ref().map_or(0.0, |geometry| {
            geometry.safe_scale(Metric::Euclidean) * geometry.distance(Metric::Euclidean, from, to)
        });
        self.landmarks.as_ref().map_or(straight_line, |landmarks| {
            straight_line.max(landmarks.estimate(from as usize, to as usize))
        })
    }
}
