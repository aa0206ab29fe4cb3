//! The weighted graph that a map hands over to be indexed.

use super::lists::{Edge, Weight};
use crate::util::monitor::Monitor;
use crate::util::parallel::Workers;

/// The graph to index. Its nodes are numbered from 0, and each has an id that the map chooses.
pub struct Network<C> {
    pub(super) ids: Vec<u32>,
    pub(super) id_count: usize,
    /// By node, the outgoing edges and then, unless the graph is symmetric, the incoming edges.
    pub(super) edges: Vec<Vec<Vec<Edge<C>>>>,
}

impl<C: Weight> Network<C> {
    /// All ids are below `id_count`. In a symmetric graph, every edge runs both ways.
    pub fn new(ids: Vec<u32>, id_count: usize, symmetric: bool) -> Self {
        let edges = vec![vec![Vec::new(); ids.len()]; if symmetric { 1 } else { 2 }];
        Self { ids, id_count, edges }
    }

    pub fn add_arc(&mut self, from: u32, to: u32, cost: C) {
        self.add(from, Edge { node: to, edge_ref: 0, cost });
    }

    /// Adds the arcs that `arcs_from` lists for each node, as targets and costs. It runs in parallel
    /// on `batch` nodes at a time, and after each batch `fits` is asked about the number of arcs so
    /// far. `None` if they do not fit, or if the job is cancelled.
    pub fn add_arcs<S: Default + Send>(
        &mut self,
        batch: usize,
        fits: impl Fn(usize) -> bool,
        monitor: Monitor,
        arcs_from: impl Fn(&mut S, u32) -> Vec<(u32, C)> + Sync,
    ) -> Option<()> {
        let nodes: Vec<u32> = (0..self.ids.len() as u32).collect();
        let (workers, mut count) = (Workers::new(), 0);
        for batch in nodes.chunks(batch) {
            let lists =
                workers.try_map(batch, monitor, |scratch, &node| arcs_from(scratch, node))?;
            for (&from, arcs) in batch.iter().zip(lists) {
                count += arcs.len();
                arcs.into_iter().for_each(|(to, cost)| self.add_arc(from, to, cost));
            }
            if !fits(count) {
                return None;
            }
            monitor.report(f64::from(batch[0]) / nodes.len() as f64).ok()?;
        }
        Some(())
    }

    /// A lower bound on the size of the index of a graph with this many ids, nodes and edges.
    pub fn least_bytes(id_count: usize, nodes: usize, edges: usize) -> usize {
        4 * id_count + 8 * nodes + size_of::<Edge<C>>() * edges
    }

    pub(super) fn add(&mut self, from: u32, edge: Edge<C>) {
        self.edges[0][from as usize].push(edge);
        let back = self.edges.len() - 1;
        self.edges[back][edge.node as usize].push(Edge {
            node: from,
            edge_ref: edge.edge_ref ^ 1,
            ..edge
        });
    }

    pub(super) fn neighbours(&self, node: u32) -> impl Iterator<Item = u32> {
        self.edges.iter().flat_map(move |side| &side[node as usize]).map(|edge| edge.node)
    }
}
