//! The public graph type.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::Node;
use super::adjacency::Adjacency;
use super::engine::sweep;
use super::geometry::Geometry;
use super::hubs::Hubs;
use super::reach::Reach;
use super::target::GivenValues;
use crate::answer::Answer;
use crate::error::{Error, ErrorKind};
use crate::landmarks::Landmarks;
use crate::prepare::{IndexInfo, IndexKind, Prepare};
use crate::searcher::Searcher;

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
    pub(super) parts: Arc<Parts>,
    pub(super) hubs: Option<Arc<Hubs>>,
    pub(super) landmarks: Option<Arc<Landmarks>>,
}

/// Cloning it copies tables of blocks, never the arcs or anything kept by node.
#[derive(Clone)]
pub struct Parts {
    /// The number of edits since the graph was built.
    pub version: u64,
    pub directed: bool,
    pub nodes: usize,
    /// At least what the function of this name gives.
    pub dearest_path: f64,
    pub reach: Reach,
    pub arcs: Adjacency,
    pub reversed: OnceLock<Adjacency>,
    /// Present when every node has a position.
    pub geometry: Option<Geometry>,
    pub given: Option<GivenValues>,
}

/// More than any path that has no node twice can cost.
pub fn dearest_path(nodes: usize, arcs: &Adjacency) -> f64 {
    let dearest_arc = |node| arcs.from(node).iter().map(|arc| arc.1).fold(0.0, f64::max);
    2.0 * (0..nodes as Node).map(dearest_arc).sum::<f64>()
}

impl Parts {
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
        self.parts.directed
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.parts.nodes
    }

    /// The number of edges, not counting loops or the dearer of parallel ones.
    pub fn edge_count(&self) -> usize {
        self.parts.arcs.arcs().count() / if self.parts.directed { 1 } else { 2 }
    }

    /// The ends and the weight of each edge that [`edge_count`](Self::edge_count) counts, in order.
    /// An undirected edge comes once, from its lower node.
    pub fn edges(&self) -> impl Iterator<Item = (Node, Node, f64)> {
        self.parts.arcs.arcs().filter(|&(from, to, _)| self.parts.directed || from < to)
    }

    /// A node's value for [`Heuristic::GIVEN`](crate::Heuristic::GIVEN). `None` if no node has one.
    pub fn h(&self, node: Node) -> Option<f64> {
        self.parts.given.as_ref()?.values.get(node as usize).copied()
    }

    /// Spends seconds once, so that queries are answered in microseconds. An edit drops the indexes.
    pub fn prepare(&mut self, options: &Prepare) -> Result<(), Error> {
        options.options.check()?;
        if self.parts.version > 0 {
            let parts = Arc::make_mut(&mut self.parts);
            parts.dearest_path = dearest_path(parts.nodes, &parts.arcs);
            parts.reach = Reach::new(parts.nodes, &parts.arcs, parts.directed);
        }
        let parts = &*self.parts;
        if parts.dearest_path.is_infinite() {
            return Ok(());
        }
        let hubs = |rooms, task| Hubs::new(parts, rooms, task).map(|hubs| (hubs.bytes(), hubs));
        let (hubs, landmarks) = options.build(parts.nodes, hubs, |task| {
            let sweep = |node: usize, backward| sweep(parts, node as Node, backward);
            Landmarks::new(parts.reach.central_node(), !parts.directed, sweep, task)
        });
        (self.hubs, self.landmarks) = (hubs.map(Arc::new), landmarks.map(Arc::new));
        Ok(())
    }

    /// What [`prepare`](Self::prepare) has built.
    pub fn indexes(&self) -> Vec<IndexInfo> {
        let hubs = self.hubs.iter().map(|hubs| (IndexKind::HubLabels, hubs.bytes()));
        let landmarks =
            self.landmarks.iter().map(|landmarks| (IndexKind::Landmarks, landmarks.bytes()));
        hubs.chain(landmarks).map(|(kind, bytes)| IndexInfo { kind, covers: None, bytes }).collect()
    }

    /// The number of edits made since the graph was built.
    pub fn version(&self) -> u64 {
        self.parts.version
    }

    /// The weight of the arc from one node to another, if there is one.
    pub fn weight(&self, from: Node, to: Node) -> Option<f64> {
        ((from as usize) < self.parts.nodes).then(|| self.parts.arcs.weight(from, to))?
    }

    /// The place in a path of the first node that can no longer be reached from the one before it.
    /// `None` if the whole path is legal, though it may no longer be the cheapest.
    pub fn first_break(&self, path: &[Node]) -> Option<usize> {
        (0..path.len()).find(|&at| match path[..=at] {
            [.., from, to] if from != to => self.weight(from, to).is_none(),
            _ => path[at] as usize >= self.parts.nodes,
        })
    }

    /// A node's position, its z being 0 in a flat graph. `None` unless every node has one.
    pub fn position(&self, node: Node) -> Option<[f64; 3]> {
        self.parts.geometry.as_ref()?.position(node)
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Graph({} nodes, {} edges)", self.parts.nodes, self.edge_count())
    }
}
