//! Running a query on a graph.

use std::task::Poll;

use super::Node;
use super::hubs::Lookups;
use super::map::{Graph, Parts};
use super::target::{Aim, Goal};
use crate::answer::Reason;
use crate::error::{Error, ErrorKind};
use crate::heuristic::Given;
use crate::query::{Algorithm, Points, Query};
use crate::search::{Arena, DenseIndex, Engine, Heap, Kernel, Order, Run, Sum};
use crate::searcher::Map;

pub type GraphKernel = Kernel<Arena<Node, Sum, DenseIndex>, Heap<Sum, u32>>;

#[derive(Default)]
pub struct Scratch {
    ends: [Node; 2],
    points: Points,
    /// `None` when the hub labels answer.
    aim: Option<Aim>,
    kernel: GraphKernel,
    lookups: Lookups,
}

impl Map for Graph {
    type Point = Node;
}

fn check_node(parts: &Parts, role: &str, node: Node) -> Result<(), Error> {
    if (node as usize) < parts.nodes {
        return Ok(());
    }
    let message =
        format!("{role} {node} is not in the graph; use a number below its {} nodes", parts.nodes);
    Err(Error::new(ErrorKind::UnknownNode, message))
}

impl Engine<Node> for Graph {
    type Scratch = Scratch;

    fn begin(
        &self,
        query: &Query<Node>,
        scratch: &mut Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let (parts, options, ends @ [from, to]) =
            (&*self.parts, &query.options, [query.from, query.to]);
        check_node(parts, "start", from)?;
        check_node(parts, "goal", to)?;
        (scratch.ends, scratch.points) = (ends, options.points);
        let refusal = (!parts.reach.may_lead(from, to)).then_some(Reason::Unreachable);
        if let Some(hubs) = self.hubs.as_ref().filter(|_| options.allows_lookup()) {
            scratch.aim = None;
            hubs.begin(ends, &mut scratch.lookups);
            return Ok((Algorithm::HubLabels, refusal));
        }
        scratch.kernel.store.index.fit(parts.nodes);
        let mut heuristic = options.heuristic_in_use();
        // No search will run, so nothing rests on the values and they need no check.
        heuristic.given =
            heuristic.given.map(|trust| if refusal.is_some() { Given::Vouched } else { trust });
        let (aim, claim) = Aim::new(self, to, heuristic, &mut scratch.kernel)?;
        scratch.kernel.begin(from, Order::new(options.weight, claim, aim.is_informed()));
        scratch.aim = Some(aim);
        Ok((options.best_first(aim.is_informed()), refusal))
    }

    fn advance(&self, scratch: &mut Scratch, run: Run<'_, '_, Node>) -> Result<Poll<()>, Error> {
        match (scratch.aim, &self.hubs) {
            (Some(aim), _) => {
                let goal = Goal { graph: self, aim };
                run.drive(
                    &mut scratch.kernel,
                    &mut &self.parts.arcs,
                    &goal,
                    scratch.points,
                    Vec::push,
                )
            }
            (None, Some(hubs)) => hubs.advance(
                self.landmarks.as_deref(),
                (scratch.ends, scratch.points),
                &mut scratch.lookups,
                run,
            ),
            (None, None) => Ok(Poll::Ready(())),
        }
    }

    fn sweep_if_cheaper(
        &self,
        query: &Query<Node>,
        goals: &[Node],
        expansions: u64,
    ) -> Result<Option<Vec<f64>>, Error> {
        if expansions <= self.parts.nodes as u64 || self.parts.dearest_path.is_infinite() {
            return Ok(None);
        }
        goals.iter().try_for_each(|&goal| check_node(&self.parts, "goal", goal))?;
        let costs = sweep(&self.parts, query.from, false);
        Ok(Some(goals.iter().map(|&goal| costs[goal as usize]).collect()))
    }
}

/// The cost from a node to each other or, backward, from each to it.
pub fn sweep(parts: &Parts, node: Node, backward: bool) -> Vec<f64> {
    let (mut kernel, mut costs) = (GraphKernel::default(), vec![f64::INFINITY; parts.nodes]);
    kernel.store.index.fit(parts.nodes);
    let mut arcs = if backward { parts.arcs_in() } else { &parts.arcs };
    kernel.sweep(node, &mut arcs, None, |&node, g| costs[node as usize] = g.value());
    costs
}
