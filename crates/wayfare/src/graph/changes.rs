//! How a graph differs from the one that its indexes were built for.
//!
//! The prepared graph gives lower bounds while arcs only get dearer or are removed. An arc that is
//! cheaper or new must be allowed for. Those that saved the most are listed, and a search adds them to
//! the prepared graph. One factor covers all the others.

use super::Node;
use super::adjacency::Adjacency;
use super::geometry::ROUND_DOWN;
use super::map::GraphData;

/// One cheaper arc is listed for each this many nodes, since each takes a query some time.
const NODES_PER_LISTED: usize = 16;
/// The least and the most that may be listed, whatever the number of nodes.
const LISTED: (usize, usize) = (16, 256);

/// An arc that is cheaper than it was, or new.
#[derive(Clone, Copy)]
pub struct CheaperArc {
    pub ends: [Node; 2],
    pub weight: f64,
    /// Its weight over the one that it had, which is 0 for a new arc.
    ratio: f64,
}

#[derive(Clone)]
pub struct Changes {
    /// The arcs as they were. They share every block that no edit has touched with the graph.
    prepared: Adjacency,
    /// The number of arcs that differ from those, and how many of them are cheaper or new.
    changed: usize,
    cheaper: usize,
    max_listed: usize,
    pub listed: Vec<CheaperArc>,
    /// Every arc that is not listed costs at least this many times what it did. It is at most 1.
    pub factor: f64,
}

impl Changes {
    /// No changes yet, to a graph that is as it was prepared.
    pub fn new(data: &GraphData) -> Self {
        let max_listed = (data.nodes / NODES_PER_LISTED).clamp(LISTED.0, LISTED.1);
        let prepared = data.arcs.clone();
        Self { prepared, changed: 0, cheaper: 0, max_listed, listed: Vec::new(), factor: 1.0 }
    }

    /// Follows an edit of one arc. `weights` are its old and its new weight.
    pub fn update_arc(&mut self, ends @ [from, to]: [Node; 2], weights: [Option<f64>; 2]) {
        let [was, old, new] = [self.prepared.weight(from, to), weights[0], weights[1]]
            .map(|weight| weight.unwrap_or(f64::INFINITY));
        self.changed = self.changed + usize::from(new != was) - usize::from(old != was);
        self.cheaper = self.cheaper + usize::from(new < was) - usize::from(old < was);
        self.listed.retain(|arc| arc.ends != ends);
        if new < was {
            let ratio = new / was;
            let at = self.listed.partition_point(|arc| arc.ratio <= ratio);
            self.listed.insert(at, CheaperArc { ends, weight: new, ratio });
        }
        for arc in self.listed.drain(self.max_listed.min(self.listed.len())..) {
            let ratio = if arc.ratio.is_normal() { arc.ratio * ROUND_DOWN } else { 0.0 };
            self.factor = self.factor.min(ratio);
        }
        if self.cheaper == self.listed.len() {
            self.factor = 1.0;
        }
    }

    /// Whether every edit has been undone.
    pub fn is_empty(&self) -> bool {
        self.changed == 0
    }

    pub fn has_cheaper_arcs(&self) -> bool {
        self.cheaper > 0
    }

    /// Whether each arc of a path through the prepared graph is still there, at the same weight.
    pub fn spare(&self, arcs: &Adjacency, path: &[Node]) -> bool {
        path.windows(2)
            .all(|arc| arcs.weight(arc[0], arc[1]) == self.prepared.weight(arc[0], arc[1]))
    }
}
