//! A* and Dijkstra's algorithm on a graph.

use super::Node;
use super::adjacency::Adjacency;
use super::engine::GraphKernel;
use super::target::GraphTarget;
use crate::error::Error;
use crate::query::Points;
use crate::search::{Expander, Progress, Run, StopReason, Sum, Visit, work_allowed};

/// Advances the search, and sets up the heuristic of the indexes when that is due. A heuristic may rise
/// during a search, since the entries made before stay lower bounds.
pub fn advance(
    kernel: &mut GraphKernel,
    target: &GraphTarget,
    points: Points,
    mut run: Run<'_, '_, Node>,
) -> Result<Progress, Error> {
    let GraphTarget { graph, goals, indexed, .. } = target;
    let mut arcs = SlowArcs { arcs: &graph.data.arcs, slowdown: 1 };
    let slice_end = kernel.stats().work.saturating_add(run.slice);
    loop {
        let stats = kernel.stats();
        run.slice = slice_end.saturating_sub(stats.work);
        let Some(delay) = indexed.borrow().set_up_after(stats.work) else { break };
        run.slice = run.slice.min(delay);
        if work_allowed(run.budget, &stats, || kernel.bytes(), slice_end).is_err() {
            break;
        } else if delay == 0 {
            kernel.charge(indexed.borrow_mut().set_up(graph, goals));
        } else if run.search(kernel, &mut arcs, target, |&node, g, h| (node, g, h))?
            != StopReason::Paused
        {
            break;
        }
    }
    arcs.slowdown = indexed.borrow().slowdown();
    let Run { budget, slice, tracer, mut answer, so_far } = run;
    let run = Run { budget, slice, tracer, answer: answer.as_deref_mut(), so_far };
    let progress = run.drive(kernel, &mut arcs, target, points, Visit::list)?;
    answer.into_iter().for_each(|answer| goals.policy.mark_partial(answer));
    Ok(progress)
}

/// Arcs whose expansions count as several, because the heuristic is slow.
struct SlowArcs<'a> {
    arcs: &'a Adjacency,
    slowdown: u64,
}

impl Expander<Node, Sum> for SlowArcs<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<Node, Sum>,
        emit: impl FnMut(Visit<Node, Sum>),
    ) -> Result<(), Error> {
        self.arcs.expand(from, emit)
    }

    #[inline(always)]
    fn work(&self, node: &Node) -> u64 {
        self.slowdown * self.arcs.work(node)
    }
}
