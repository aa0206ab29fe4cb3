//! The weighted graph that a map hands over to be indexed.

use super::Limits;
use super::lists::{Edge, Weight};
use crate::util::monitor::Monitor;
use crate::util::parallel::Workers;

/// Arcs are found in this many batches, with a check of the limits after each.
const BATCHES: usize = 16;
/// The work of adding an arc or a shortcut to the lists.
pub(super) const WORK_PER_ARC: u64 = 16;

/// The graph to index. Its nodes are numbered from 0, and each has an id that the map chooses.
pub struct Network<C> {
    pub(super) ids: Vec<u32>,
    pub(super) id_count: usize,
    /// By node, the outgoing edges and then, unless the graph is symmetric, the incoming edges.
    pub(super) edges: Vec<Vec<Vec<Edge<C>>>>,
    /// The work that it has taken so far.
    pub(super) work: u64,
}

impl<C: Weight> Network<C> {
    /// All ids are below `id_count`. In a symmetric graph, every edge runs both ways.
    pub fn new(ids: Vec<u32>, id_count: usize, symmetric: bool) -> Self {
        let edges = vec![vec![Vec::new(); ids.len()]; if symmetric { 1 } else { 2 }];
        Self { ids, id_count, edges, work: 0 }
    }

    pub fn add_arc(&mut self, from: u32, to: u32, cost: C) {
        self.add(from, Edge { node: to, edge_ref: 0, cost });
    }

    /// Adds the arcs that `arcs_from` lists for each node, as targets and costs. It also returns the work
    /// that finding them took, and runs in parallel. `None` if the index would clearly not fit the limits,
    /// or if the job is cancelled.
    pub fn add_arcs<S: Default + Send>(
        &mut self,
        limits: Limits,
        monitor: Monitor,
        arcs_from: impl Fn(&mut S, u32) -> (Vec<(u32, C)>, u64) + Sync,
    ) -> Option<()> {
        let (workers, nodes, mut count) = (Workers::new(), self.ids.len(), 0);
        // Each batch is spread over the whole map, so the first ones show what all will take.
        let runs = Vec::from_iter(0..nodes as u32);
        for done in 1..=BATCHES {
            let batch = runs.chunks(1 + nodes / (64 * BATCHES)).skip(done - 1).step_by(BATCHES);
            let batch = Vec::from_iter(batch.flatten().copied());
            let lists =
                workers.try_map(&batch, monitor, |scratch, &node| arcs_from(scratch, node))?;
            for (&from, (arcs, work)) in batch.iter().zip(lists) {
                count += arcs.len();
                self.work += work + WORK_PER_ARC * arcs.len() as u64;
                arcs.into_iter().for_each(|(to, cost)| self.add_arc(from, to, cost));
            }
            // An arc may be listed from both ends, and the index then keeps only one of the two.
            let fits = Self::least_bytes(self.id_count, nodes, count / 2) <= limits.total;
            (fits && self.work / done as u64 <= limits.work / BATCHES as u64).then_some(())?;
            monitor.report(done as f64 / BATCHES as f64).ok()?;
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
