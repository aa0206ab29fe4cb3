//! Running a query on a graph.

use super::Node;
use super::goals::Goals;
use super::hubs::Lookups;
use super::map::{Graph, GraphData};
use super::replan::ReplanGraph;
use super::strategy::{Strategy, replaces_goals, select};
use super::target::{GraphTarget, HeuristicTerms};
use crate::error::Error;
use crate::query::{Algorithm, Cancel, Given, MapKind, Points, Query, Reason};
use crate::replan::Planner;
use crate::run::searcher::Map;
use crate::search::{Arena, DenseIndex, Engine, Heap, Kernel, Order, Progress, Run, Sum, Visit};
use crate::util::slice::{Slice, Unfinished};

pub type GraphKernel = Kernel<Arena<Node, Sum, DenseIndex>, Heap<Sum, u32>>;

/// With more goals than this, estimating the cost to each one is slower than using no heuristic.
const MAX_HEURISTIC_GOALS: usize = 32;

#[derive(Clone, Default)]
pub struct Scratch {
    goals: Goals,
    points: Points,
    running: Running,
    kernel: GraphKernel,
    lookups: Lookups,
    planner: Planner<ReplanGraph>,
}

/// The strategy that has begun, with what it needs to continue.
#[derive(Clone, Copy)]
enum Running {
    HubLabels { ends: [Node; 2] },
    DStarLite { heuristic_scale: f64 },
    BestFirst(HeuristicTerms),
}

impl Default for Running {
    fn default() -> Self {
        Self::BestFirst(HeuristicTerms::default())
    }
}

impl Map for Graph {
    type Point = Node;
}

impl Engine<Node> for Graph {
    const KIND: MapKind = MapKind::Graph;

    type Scratch = Scratch;

    fn version(&self) -> u64 {
        self.data.version
    }

    fn begin(
        &self,
        query: &Query<Node>,
        scratch: &mut Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let Scratch { goals, points, running, kernel, lookups, planner } = scratch;
        let (data, options, from) = (&*self.data, &query.options, query.from);
        data.check_node("start", from)?;
        goals.set(data, query)?;
        *points = options.points;
        let refusal = goals.refusal(data, from);
        if replaces_goals(query) {
            goals.replace_if_cut_off(data, from);
        }
        let algorithm = match select(self, query) {
            Strategy::HubLabels(hubs, to) => {
                *running = Running::HubLabels { ends: [from, to] };
                hubs.begin([from, to], lookups);
                Algorithm::HubLabels
            }
            Strategy::DStarLite => {
                let heuristic_scale = ReplanGraph::scale(data, options);
                *running = Running::DStarLite { heuristic_scale };
                let world = ReplanGraph::new(&self.data, heuristic_scale);
                planner.begin(&world, from, &goals.nodes);
                Algorithm::DStarLite
            }
            Strategy::BestFirst => {
                let mut heuristic = query.guiding_heuristic();
                heuristic.auto &= goals.nodes.len() <= MAX_HEURISTIC_GOALS;
                if refusal.is_some() {
                    // No search will run, so the given values need no check.
                    heuristic.given = heuristic.given.and(Some(Given::Vouched));
                }
                kernel.store.index.fit(data.nodes);
                kernel.reset(Order::EXACT);
                let (terms, admissibility) = HeuristicTerms::new(self, goals, heuristic, kernel)?;
                let checking_work = kernel.stats().work;
                kernel.begin(from, Order::new(options.weight, admissibility, terms.is_informed()));
                kernel.charge(checking_work);
                *running = Running::BestFirst(terms);
                options.best_first(terms.is_informed())
            }
        };
        Ok((algorithm, refusal))
    }

    fn advance(&self, scratch: &mut Scratch, run: Run<'_, '_, Node>) -> Result<Progress, Error> {
        let Scratch { goals, points, running, kernel, lookups, planner } = scratch;
        match *running {
            Running::HubLabels { ends } => {
                let hubs = self.hubs.as_ref().expect("a search keeps the graph that it began on");
                hubs.advance(self.landmarks.as_deref(), (ends, *points), lookups, run)
            }
            Running::DStarLite { heuristic_scale } => {
                let world = ReplanGraph::new(&self.data, heuristic_scale);
                planner.drive(&world, run, *points, Vec::push)
            }
            Running::BestFirst(terms) => {
                let target = GraphTarget { graph: self, terms, goals };
                let Run { budget, slice, tracer, mut answer, so_far } = run;
                let run = Run { budget, slice, tracer, answer: answer.as_deref_mut(), so_far };
                let progress =
                    run.drive(kernel, &mut &self.data.arcs, &target, *points, Visit::list)?;
                answer.into_iter().for_each(|answer| goals.policy.mark_partial(answer));
                Ok(progress)
            }
        }
    }

    fn reachable(&self, query: &Query<Node>, scratch: &mut Scratch) -> Result<Option<bool>, Error> {
        let (data, from) = (&*self.data, query.from);
        data.check_node("start", from)?;
        scratch.goals.set(data, query)?;
        let goals = &mut scratch.goals;
        Ok(Some(goals.refusal(data, from).is_none() && goals.is_reachable(data, from)))
    }

    fn build_tables(&self, query: &Query<Node>, _: &mut Slice) -> Result<(), Unfinished> {
        if matches!(select(self, query), Strategy::DStarLite) {
            self.data.arcs_in();
        } else if replaces_goals(query) {
            self.data.components.condensation(&self.data.arcs);
        }
        Ok(())
    }

    fn forget(scratch: &mut Scratch) {
        scratch.planner.forget();
    }

    fn sweep_if_cheaper(
        &self,
        query: &Query<Node>,
        goals: &[Node],
        expansions: u64,
    ) -> Result<Option<Vec<f64>>, Error> {
        if expansions <= self.data.nodes as u64
            || self.data.max_path_cost.is_infinite()
            || query.only_goal().is_none()
        {
            return Ok(None);
        }
        goals.iter().try_for_each(|&goal| self.data.check_node("goal", goal))?;
        let costs = sweep(&self.data, query.from, false, query.budget.cancel.as_ref())?;
        Ok(Some(goals.iter().map(|&goal| costs[goal as usize]).collect()))
    }
}

/// The cost from a node to every node or, if `backward`, from every node to it.
pub fn sweep(
    data: &GraphData,
    node: Node,
    backward: bool,
    cancel: Option<&Cancel>,
) -> Result<Vec<f64>, Error> {
    let (mut kernel, mut costs) = (GraphKernel::default(), vec![f64::INFINITY; data.nodes]);
    kernel.store.index.fit(data.nodes);
    let mut arcs = if backward { data.arcs_in() } else { &data.arcs };
    let is_finished = kernel
        .sweep_until(cancel, [node], &mut arcs, None, |&node, g| costs[node as usize] = g.value());
    is_finished.then_some(costs).ok_or_else(Error::cancelled)
}
