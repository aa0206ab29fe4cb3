//! Running a query on a graph.

use std::borrow::Cow;

use super::Node;
use super::best_first;
use super::goals::Goals;
use super::hubs::{Hubs, Lookups};
use super::index_heuristic::IndexHeuristic;
use super::map::{Graph, GraphData};
use super::replan::ReplanGraph;
use super::strategy::{Strategy, guiding_index, replaces_goals, select};
use super::table::table_if_cheaper;
use super::target::{GraphTarget, HeuristicTerms};
use crate::error::Error;
use crate::query::{Algorithm, Answer, Budget, Cancel, Given, MapKind, Points, Query, Reason};
use crate::replan::Planner;
use crate::run::searcher::Map;
use crate::search::{
    Arena, DenseIndex, Engine, Heap, Kernel, Order, Progress, Rows, Run, Sum, TableJob,
};
use crate::util::slice::{Slice, Unfinished};

pub type GraphKernel = Kernel<Arena<Node, Sum, DenseIndex>, Heap<Sum, u32>>;

/// With more goals than this, estimating the cost to each one is slower than using no heuristic.
const MAX_HEURISTIC_GOALS: usize = 32;

#[derive(Clone, Default)]
pub struct Scratch {
    /// The graph under the query's `arc_overlay`, if it has one.
    view: Option<Graph>,
    goals: Goals,
    points: Points,
    running: Running,
    kernel: GraphKernel,
    indexed: IndexHeuristic,
    lookups: Lookups,
    /// The answer of a lookup, while its path is checked against the edits.
    looked_up: Option<Answer<Node>>,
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

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn begin(
        &self,
        query: &Query<Node>,
        scratch: &mut Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let Scratch { view, goals, points, running, kernel, indexed, lookups, looked_up, planner } =
            scratch;
        *view = match self.seen_by(query)? {
            Cow::Owned(seen) => Some(seen),
            Cow::Borrowed(_) => None,
        };
        let graph = view.as_ref().unwrap_or(self);
        let (data, options, from) = (&*graph.data, &query.options, query.from);
        data.check_node("start", from)?;
        goals.set(data, query)?;
        *points = options.points;
        let refusal = goals.refusal(data, from);
        if replaces_goals(query) {
            goals.replace_if_cut_off(data, from);
        }
        let algorithm = match select(graph, query) {
            Strategy::HubLabels(hubs, to)
                if refusal.is_some()
                    || graph.lookup_holds(hubs, [from, to], lookups, looked_up)? =>
            {
                *running = Running::HubLabels { ends: [from, to] };
                hubs.begin([from, to], lookups);
                Algorithm::HubLabels
            }
            Strategy::DStarLite => {
                let heuristic_scale = ReplanGraph::scale(data, options);
                *running = Running::DStarLite { heuristic_scale };
                let world = ReplanGraph::new(&graph.data, heuristic_scale);
                planner.begin(&world, from, &goals.nodes);
                Algorithm::DStarLite
            }
            Strategy::BestFirst | Strategy::HubLabels(..) => {
                let mut heuristic = query.guiding_heuristic();
                heuristic.auto &= goals.nodes.len() <= MAX_HEURISTIC_GOALS;
                if refusal.is_some() {
                    // No search will run, so the given values need no check.
                    heuristic.given = heuristic.given.and(Some(Given::Vouched));
                }
                kernel.store.index.fit(data.nodes);
                kernel.reset(Order::EXACT);
                let (terms, admissibility) = HeuristicTerms::new(graph, goals, heuristic, kernel)?;
                let checking_work = kernel.stats().work;
                let index = guiding_index(graph, query);
                let is_informed = terms.is_informed() || index.is_some();
                indexed.begin(graph, goals, index);
                kernel.begin(from, Order::new(options.weight, admissibility, is_informed));
                kernel.charge(checking_work);
                *running = Running::BestFirst(terms);
                options.best_first(is_informed)
            }
        };
        Ok((algorithm, refusal))
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn advance(&self, scratch: &mut Scratch, run: Run<'_, '_, Node>) -> Result<Progress, Error> {
        let Scratch { view, goals, points, running, kernel, indexed, lookups, planner, .. } =
            scratch;
        let graph = view.as_ref().unwrap_or(self);
        match *running {
            Running::HubLabels { ends } => {
                let hubs = self.hubs.as_ref().expect("a search keeps the graph that it began on");
                hubs.advance(self.landmarks.as_deref(), (ends, *points), lookups, run)
            }
            Running::DStarLite { heuristic_scale } => {
                let world = ReplanGraph::new(&graph.data, heuristic_scale);
                planner.drive(&world, run, *points, Vec::push)
            }
            Running::BestFirst(terms) => {
                let target = GraphTarget { graph, terms, goals, indexed: indexed.into() };
                best_first::advance(kernel, &target, *points, run)
            }
        }
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn reachable(&self, query: &Query<Node>, scratch: &mut Scratch) -> Result<Option<bool>, Error> {
        let graph = self.seen_by(query)?;
        let (data, from) = (&*graph.data, query.from);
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

    fn table_if_cheaper(&self, job: TableJob<Node>) -> Result<Option<Rows>, Error> {
        table_if_cheaper(&*self.seen_by(job.query)?, job)
    }
}

impl Graph {
    /// Whether a lookup gives a cheapest path of the graph as it is now, in which no arc is cheaper than it
    /// was. It does unless an edit has touched that path.
    #[inline]
    fn lookup_holds(
        &self,
        hubs: &Hubs,
        ends: [Node; 2],
        lookups: &mut Lookups,
        answer: &mut Option<Answer<Node>>,
    ) -> Result<bool, Error> {
        let Some(changes) = &self.changes else { return Ok(true) };
        let (budget, answer) = (&Budget::default(), answer.get_or_insert_with(Answer::blank));
        let run =
            Run { budget, slice: u64::MAX, tracer: None, answer: Some(answer), so_far: false };
        hubs.begin(ends, lookups);
        hubs.advance(self.landmarks.as_deref(), (ends, Points::Cells), lookups, run)?;
        Ok(changes.spare(&self.data.arcs, &answer.path))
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
