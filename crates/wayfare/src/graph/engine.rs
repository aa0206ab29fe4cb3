//! Running the search for a query on a graph.

use std::task::Poll;

use super::Node;
use super::map::Graph;
use super::target::{Aim, Goal};
use crate::answer::Reason;
use crate::error::{Error, ErrorKind};
use crate::query::{Algorithm, Points, Query};
use crate::search::{Arena, DenseIndex, Engine, Heap, Kernel, Order, Run, Sum};
use crate::searcher::Map;

pub type GraphKernel = Kernel<Arena<Node, Sum, DenseIndex>, Heap<Sum, u32>>;

#[derive(Default)]
pub struct Scratch {
    kernel: GraphKernel,
    aim: Aim,
    points: Points,
}

impl Map for Graph {
    type Point = Node;
}

impl Engine<Node> for Graph {
    type Scratch = Scratch;

    fn begin(
        &self,
        query: &Query<Node>,
        scratch: &mut Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let (parts, options) = (&*self.0, &query.options);
        for (role, node) in [("start", query.from), ("goal", query.to)] {
            if node as usize >= parts.nodes {
                let message = format!(
                    "{role} {node} is not in the graph; use a number below its {} nodes",
                    parts.nodes
                );
                return Err(Error::new(ErrorKind::UnknownNode, message));
            }
        }
        scratch.kernel.store.index.fit(parts.nodes);
        let (aim, claim) =
            Aim::new(parts, query.to, options.heuristic_in_use(), &mut scratch.kernel)?;
        scratch.kernel.begin(query.from, Order::new(options.weight, claim, aim.is_informed()));
        (scratch.aim, scratch.points) = (aim, options.points);
        Ok((options.best_first(aim.is_informed()), None))
    }

    fn advance(&self, scratch: &mut Scratch, run: Run<'_, '_, Node>) -> Result<Poll<()>, Error> {
        let goal = Goal { parts: &self.0, aim: scratch.aim };
        run.drive(&mut scratch.kernel, &mut &self.0.arcs, &goal, scratch.points, Vec::push)
    }
}
