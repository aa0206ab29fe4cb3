//! The public graph type.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::Node;
use super::adjacency::Adjacency;
use super::geometry::Geometry;
use super::target::GivenValues;
use crate::answer::Answer;
use crate::error::Error;
use crate::searcher::Searcher;

/// Nodes and weighted edges, made by a [`GraphBuilder`](crate::GraphBuilder). Clones share them.
///
/// ```
/// use wayfare::GraphBuilder;
///
/// let mut builder = GraphBuilder::directed();
/// for (from, to, weight) in [(0, 1, 1.0), (0, 2, 4.0), (1, 2, 2.0), (1, 3, 6.0), (2, 3, 3.0)] {
///     builder.edge(from, to, weight)?;
/// }
/// let answer = builder.build().path(0, 3)?;
/// assert_eq!(answer.path(), Some(&[0, 1, 2, 3][..]));
/// assert_eq!(answer.cost(), Some(6.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct Graph(pub(super) Arc<Parts>);

pub struct Parts {
    pub directed: bool,
    pub nodes: usize,
    pub edges: usize,
    pub arcs: Adjacency,
    pub reversed: OnceLock<Adjacency>,
    /// Present when every node has a position.
    pub geometry: Option<Geometry>,
    pub given: Option<GivenValues>,
}

impl Parts {
    /// The arcs that enter each node.
    pub fn arcs_in(&self) -> &Adjacency {
        if !self.directed {
            return &self.arcs;
        }
        let reversed = self.arcs.arcs().map(|(from, to, weight)| (to, from, weight));
        self.reversed.get_or_init(|| Adjacency::new(self.nodes, reversed))
    }
}

impl Graph {
    /// The cheapest path with every option at its default. See [`Searcher`] for the rest.
    pub fn path(&self, from: Node, to: Node) -> Result<Answer<Node>, Error> {
        Searcher::once(self, from, to)
    }

    /// Whether edges run one way.
    pub fn is_directed(&self) -> bool {
        self.0.directed
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.0.nodes
    }

    /// The number of edges that were added.
    pub fn edge_count(&self) -> usize {
        self.0.edges
    }

    /// A node's position, its z being 0 in a flat graph. `None` unless every node has one.
    pub fn position(&self, node: Node) -> Option<[f64; 3]> {
        self.0.geometry.as_ref()?.position(node)
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Graph({} nodes, {} edges)", self.0.nodes, self.0.edges)
    }
}
