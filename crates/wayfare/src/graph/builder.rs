//! Collecting and checking the parts of a graph.

use std::sync::{Arc, OnceLock};

use super::Node;
use super::adjacency::Adjacency;
use super::components::Components;
use super::geometry::{Geometry, MAX_COORDINATE};
use super::map::{Graph, GraphData, max_path_cost};
use super::target::GivenValues;
use crate::error::{Error, ErrorKind};
use crate::search::Sum;

const MAX_NODES: Node = 1 << 26;
const MAX_EDGES: usize = 1 << 30;

/// Builds a [`Graph`]. Naming a node adds it, and every node numbered below it.
///
/// A graph may have up to 2^26 nodes and 2^30 edges.
#[derive(Clone, Debug)]
pub struct GraphBuilder {
    directed: bool,
    nodes: usize,
    edges: Vec<(Node, Node, f64)>,
    positions: Vec<(Node, [f64; 3])>,
    given: Vec<(Node, f64)>,
}

impl GraphBuilder {
    /// A graph whose edges run one way.
    pub fn directed() -> Self {
        Self {
            directed: true,
            nodes: 0,
            edges: Vec::new(),
            positions: Vec::new(),
            given: Vec::new(),
        }
    }

    /// A graph whose edges run both ways.
    pub fn undirected() -> Self {
        Self { directed: false, ..Self::directed() }
    }

    /// Adds a node that may have no edges.
    pub fn node(&mut self, node: Node) -> Result<&mut Self, Error> {
        if node >= MAX_NODES {
            return Err(Error::bad_input(format!(
                "node {node} is past the limit of {MAX_NODES} nodes; number them from 0 without gaps"
            )));
        }
        self.nodes = self.nodes.max(node as usize + 1);
        Ok(self)
    }

    /// Adds an edge that costs 0 or more. Of several between two nodes, the cheapest counts.
    pub fn edge(&mut self, from: Node, to: Node, weight: f64) -> Result<&mut Self, Error> {
        let weight = Sum::of_move(weight)?.value();
        if self.edges.len() == MAX_EDGES {
            return Err(Error::bad_input(format!("more than {MAX_EDGES} edges; split the graph")));
        }
        self.node(from.max(to))?.edges.push((from, to, weight));
        Ok(self)
    }

    /// Gives a node 2 or 3 coordinates. Once every node has a position, searches use the
    /// straight-line distance as their heuristic.
    pub fn position(&mut self, node: Node, position: &[f64]) -> Result<&mut Self, Error> {
        let in_range = position.iter().all(|x| x.abs() <= MAX_COORDINATE);
        let position = match *position {
            [x, y] if in_range => [x, y, 0.0],
            [x, y, z] if in_range => [x, y, z],
            _ => {
                return Err(Error::bad_input(format!(
                    "a position cannot be {position:?}; use 2 or 3 numbers between \
                     -{MAX_COORDINATE:e} and {MAX_COORDINATE:e}"
                )));
            }
        };
        self.node(node)?.positions.push((node, position));
        Ok(self)
    }

    /// Sets a node's value for [`Heuristic::GIVEN`](crate::Heuristic::GIVEN). A node without one,
    /// or with a negative one, has 0.
    pub fn h(&mut self, node: Node, h: f64) -> Result<&mut Self, Error> {
        if h.is_nan() {
            return Err(Error::new(
                ErrorKind::InvalidCost,
                "h cannot be NaN; use 0 for no estimate",
            ));
        }
        self.node(node)?.given.push((node, Sum::of_estimate(h).value()));
        Ok(self)
    }

    /// Makes the graph.
    pub fn build(&self) -> Graph {
        let reversed =
            self.edges.iter().filter(|_| !self.directed).map(|&(a, b, weight)| (b, a, weight));
        let arcs = Adjacency::new(self.nodes, self.edges.iter().copied().chain(reversed));
        let positions =
            by_node(self.nodes, &self.positions).and_then(|all| all.into_iter().collect());
        let given = by_node(self.nodes, &self.given)
            .map(|values| values.into_iter().map(Option::unwrap_or_default).collect());
        let data = Arc::new(GraphData {
            version: 0,
            max_path_cost: max_path_cost(self.nodes, &arcs),
            components: Components::new(self.nodes, &arcs, self.directed),
            directed: self.directed,
            nodes: self.nodes,
            geometry: positions.map(|positions| Geometry::new(positions, &arcs)),
            given: given.map(|values| GivenValues::new(values, &arcs)),
            arcs,
            reversed: OnceLock::new(),
        });
        Graph { data, hubs: None, landmarks: None, changes: None }
    }
}

/// The last value that was set for each node. `None` if no node has one.
fn by_node<T: Copy>(nodes: usize, values: &[(Node, T)]) -> Option<Vec<Option<T>>> {
    (!values.is_empty()).then(|| {
        let mut all = vec![None; nodes];
        for &(node, value) in values {
            all[node as usize] = Some(value);
        }
        all
    })
}
