//! The public graph type.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::Node;
use super::adjacency::Adjacency;
use super::changes::Changes;
use super::components::Components;
use super::engine::sweep;
use super::geometry::Geometry;
use super::hubs::Hubs;
use super::target::GivenValues;
use crate::error::{Error, ErrorKind};
use crate::index::hierarchy::Limits;
use crate::index::landmarks::Landmarks;
use crate::index::prepare::{IndexInfo, Prepare};
use crate::query::Answer;
use crate::run::searcher::Searcher;

/// Nodes and weighted edges, made by a [`GraphBuilder`](crate::GraphBuilder). A clone is a
/// snapshot: it copies nothing, and edits to one leave the other as it was.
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
pub struct Graph {
    pub(super) data: Arc<GraphData>,
    pub(super) hubs: Option<Arc<Hubs>>,
    pub(super) landmarks: Option<Arc<Landmarks>>,
    /// Present if it has an index, and has been edited since.
    pub(super) changes: Option<Arc<Changes>>,
}

/// One version of a graph. Cloning it copies tables of blocks, never the arcs or any per-node
/// array.
#[derive(Clone)]
pub struct GraphData {
    /// The number of edits since the graph was built.
    pub version: u64,
    pub directed: bool,
    pub nodes: usize,
    /// An upper bound on the cost of any simple path. Edits only raise it.
    pub max_path_cost: f64,
    pub components: Components,
    pub arcs: Adjacency,
    /// The reversed arcs of a directed graph, built on first use.
    pub reversed: OnceLock<Adjacency>,
    /// Present when every node has a position.
    pub geometry: Option<Geometry>,
    pub given: Option<GivenValues>,
}

/// An upper bound on the cost of any path that visits no node twice.
pub fn max_path_cost(nodes: usize, arcs: &Adjacency) -> f64 {
    let max_weight = |node| arcs.from(node).iter().map(|arc| arc.1).fold(0.0, f64::max);
    2.0 * (0..nodes as Node).map(max_weight).sum::<f64>()
}

impl GraphData {
    pub fn check_node(&self, role: &str, node: Node) -> Result<(), Error> {
        if (node as usize) < self.nodes {
            return Ok(());
        }
        let message = format!(
            "{role} {node} is not in the graph; use a number below its {} nodes",
            self.nodes
        );
        Err(Error::new(ErrorKind::UnknownNode, message))
    }

    /// Every arc or, if the graph is undirected, each edge once.
    pub fn edges(&self) -> impl Iterator<Item = (Node, Node, f64)> {
        self.arcs.arcs().filter(|&(from, to, _)| self.directed || from < to)
    }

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
        self.data.directed
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.data.nodes
    }

    /// The number of edges. Loops do not count, and parallel edges count as one.
    pub fn edge_count(&self) -> usize {
        self.data.arcs.arcs().count() / if self.data.directed { 1 } else { 2 }
    }

    /// The ends and the weight of each edge that [`edge_count`](Self::edge_count) counts, in order.
    /// An undirected edge comes once, from its lower node.
    pub fn edges(&self) -> impl Iterator<Item = (Node, Node, f64)> {
        self.data.edges()
    }

    /// A node's value for [`Heuristic::GIVEN`](crate::Heuristic::GIVEN). `None` if no node has one.
    pub fn h(&self, node: Node) -> Option<f64> {
        self.data.given.as_ref()?.values.get(node as usize).copied()
    }

    /// Spends seconds once, so that queries are answered in microseconds. The indexes outlast edits.
    pub fn prepare(&mut self, options: &Prepare) -> Result<(), Error> {
        options.check()?;
        if self.data.version > 0 {
            let data = Arc::make_mut(&mut self.data);
            data.max_path_cost = max_path_cost(data.nodes, &data.arcs);
            data.components = Components::new(data.nodes, &data.arcs, data.directed);
        }
        let data = &*self.data;
        if data.max_path_cost.is_infinite() {
            (self.hubs, self.landmarks, self.changes) = (None, None, None);
            return Ok(());
        }
        let hubs = |limits, monitor| {
            // A node with many arcs counts as several.
            let work = options.limits(data.nodes.max(data.arcs.arcs().count() / 6)).work;
            Hubs::new(data, Limits { work, ..limits }, monitor).map(|hubs| (hubs.bytes(), hubs))
        };
        let (hubs, landmarks) = options.build(data.nodes, hubs, |monitor| {
            let sweep =
                |node, backward, cancel: Option<&_>| sweep(data, node as Node, backward, cancel);
            Landmarks::new(data.components.node_in_largest(), !data.directed, sweep, monitor)
        })?;
        (self.hubs, self.landmarks) = (hubs.map(Arc::new), landmarks.map(Arc::new));
        self.changes = None;
        Ok(())
    }

    /// What [`prepare`](Self::prepare) has built.
    pub fn indexes(&self) -> Vec<IndexInfo> {
        let hub_bytes = self.hubs.as_deref().map(Hubs::bytes);
        IndexInfo::list(hub_bytes, self.landmarks.as_deref().map(Landmarks::bytes), None).collect()
    }

    /// The number of edits made since the graph was built.
    pub fn version(&self) -> u64 {
        self.data.version
    }

    /// The weight of the arc from one node to another, if there is one.
    pub fn weight(&self, from: Node, to: Node) -> Option<f64> {
        ((from as usize) < self.data.nodes).then(|| self.data.arcs.weight(from, to))?
    }

    /// The index of the first node of a path that can no longer be reached from the one before it.
    /// `None` if the whole path is legal, though it may no longer be the cheapest.
    pub fn first_break(&self, path: &[Node]) -> Option<usize> {
        (0..path.len()).find(|&at| match path[..=at] {
            [.., from, to] if from != to => self.weight(from, to).is_none(),
            _ => path[at] as usize >= self.data.nodes,
        })
    }

    /// A node's position. In a flat graph, z is 0. `None` unless every node has one.
    pub fn position(&self, node: Node) -> Option<[f64; 3]> {
        self.data.geometry.as_ref()?.position(node)
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Graph({} nodes, {} edges)", self.data.nodes, self.edge_count())
    }
}
