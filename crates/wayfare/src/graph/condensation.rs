//! The condensation of a graph, which says exactly which nodes can reach which.
//!
//! It has a node for each strongly connected component, and the arcs between them.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::Node;
use super::adjacency::Adjacency;

/// A search for a way around a removed arc gives up after it has seen this many nodes.
const MAX_DETOUR_NODES: usize = 1 << 10;

pub struct Condensation {
    /// The component of each node.
    labels: Arc<[u32]>,
    /// The arcs between components, sorted and without duplicates.
    arcs: Vec<[u32; 2]>,
    /// The nodes in the order of their components, listed on first use.
    members: OnceLock<Vec<Node>>,
}

/// The vertices that a breadth-first search has seen.
#[derive(Clone, Default)]
pub struct Reached {
    set: FxHashSet<u32>,
    queue: Vec<u32>,
}

impl Reached {
    /// Searches until it sees a vertex that is wanted, and then returns true. It gives up after it
    /// has seen `most` vertices.
    fn search<I: Iterator<Item = u32>>(
        &mut self,
        start: u32,
        successors: impl Fn(u32) -> I,
        is_wanted: impl Fn(u32) -> bool,
        most: usize,
    ) -> bool {
        self.set.clear();
        self.queue.clear();
        let see = |reached: &mut Self, vertex| {
            reached.queue.extend(reached.set.insert(vertex).then_some(vertex));
            is_wanted(vertex)
        };
        let (mut is_found, mut done) = (see(self, start), 0);
        while !is_found && (done + 1..most).contains(&self.queue.len()) {
            is_found = successors(self.queue[done]).take(most).any(|next| see(self, next));
            done += 1;
        }
        is_found
    }
}

impl Condensation {
    /// `labels` are the strongly connected components. Arcs inside one need not be given.
    pub fn new(labels: Arc<[u32]>, arcs: impl Iterator<Item = (Node, Node, f64)>) -> Self {
        let arcs = arcs.map(|(from, to, _)| [from, to].map(|node| labels[node as usize]));
        let mut arcs: Vec<_> = arcs.filter(|[from, to]| from != to).collect();
        arcs.sort_unstable();
        arcs.dedup();
        Self { labels, arcs, members: OnceLock::new() }
    }

    pub fn label(&self, node: Node) -> u32 {
        self.labels[node as usize]
    }

    /// True if it is certain that adding or removing this arc has not changed which nodes can reach
    /// which. `arcs` are those after the edit.
    pub fn survives(&self, arcs: &Adjacency, [from, to]: [Node; 2]) -> bool {
        if arcs.weight(from, to).is_some() {
            let ends = [from, to].map(|node| self.label(node));
            return ends[0] == ends[1] || self.arcs.binary_search(&ends).is_ok();
        }
        let successors = |node| arcs.from(node).iter().map(|arc| arc.0);
        Reached::default().search(from, successors, |node| node == to, MAX_DETOUR_NODES)
    }

    /// True if a node can reach any of some components, which are sorted. If it cannot, `reached`
    /// holds every component that it can reach.
    pub fn reaches(&self, from: Node, components: &[u32], reached: &mut Reached) -> bool {
        let successors = |label: u32| {
            let arcs = &self.arcs[self.arcs.partition_point(|arc| arc[0] < label)..];
            arcs.iter().take_while(move |arc| arc[0] == label).map(|arc| arc[1])
        };
        let is_wanted = |label| components.binary_search(&label).is_ok();
        reached.search(self.label(from), successors, is_wanted, usize::MAX)
    }

    /// The nodes of the components that were reached.
    pub fn nodes_in(&self, reached: &Reached) -> impl Iterator<Item = Node> {
        let members = self.members.get_or_init(|| {
            let mut nodes = Vec::from_iter(0..self.labels.len() as Node);
            nodes.sort_by_key(|&node| self.label(node));
            nodes
        });
        reached.queue.iter().flat_map(move |&label| {
            let rest = &members[members.partition_point(|&node| self.label(node) < label)..];
            rest.iter().copied().take_while(move |&node| self.label(node) == label)
        })
    }
}
