//! A table of costs on a graph, from a hierarchy or from sweeps.

use super::Node;
use super::engine::sweep;
use super::hubs::Hubs;
use super::map::Graph;
use crate::error::Error;
use crate::index::hierarchy::Limits;
use crate::search::{Rows, TableJob};

/// See [`Engine::table_if_cheaper`](crate::search::Engine::table_if_cheaper).
pub fn table_if_cheaper(graph: &Graph, job: TableJob<Node>) -> Result<Option<Rows>, Error> {
    let (data, cancel) = (&*graph.data, job.query.budget.cancel.as_ref());
    job.check_ends(|role, &node| data.check_node(role, node))?;
    // Only a search can tell a cost that overflows from no path.
    if data.max_path_cost.is_infinite() {
        return Ok(None);
    }
    if let Some(hubs) = graph.hubs.as_ref().filter(|_| graph.changes.is_none()) {
        return hubs.table(job).map(Some);
    }
    let one_sweep = (2 * data.nodes + data.arcs.len()) as u64;
    let all_sweeps = one_sweep.saturating_mul(job.sweeps());
    let limits = Limits::for_one_table(job.work.min(all_sweeps), one_sweep);
    if let Some(hubs) = limits.and_then(|limits| Hubs::new(data, limits, job.query.monitor())) {
        return hubs.table(job).map(Some);
    } else if job.work <= all_sweeps {
        return Ok(None);
    }
    let costs = |(): &mut (), &node: &Node, others: &[Node], backward| {
        let costs = sweep(data, node, backward, cancel)?;
        Ok(others.iter().map(|&other| costs[other as usize]).collect())
    };
    job.by_sweeps(costs).map(Some)
}
