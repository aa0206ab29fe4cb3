//! Running a query on a graph.

use super::Node;
use super::goals::Goals;
use super::hubs::Lookups;
use super::map::{Graph, Parts};
use super::target::{Aim, Goal};
use super::world::GraphWorld;
use crate::answer::Reason;
use crate::error::Error;
use crate::heuristic::Given;
use crate::query::{Algorithm, Points, Query};
use crate::replan::Planner;
use crate::search::{Arena, DenseIndex, Engine, Heap, Kernel, Order, Progress, Run, Sum, Visit};
use crate::searcher::Map;

pub type GraphKernel = Kernel<Arena<Node, Sum, DenseIndex>, Heap<Sum, u32>>;

/// With more goals than this, estimating the cost to each takes longer than searching without.
const MAX_AIMS: usize = 32;

#[derive(Clone, Default)]
pub struct Scratch {
    ends: [Node; 2],
    goals: Goals,
    points: Points,
    method: Method,
    kernel: GraphKernel,
    lookups: Lookups,
    planner: Planner<GraphWorld>,
}

#[derive(Clone, Copy, Default)]
enum Method {
    #[default]
    Lookup,
    Search(Aim),
    /// With the scale of its heuristic.
    Replan(f64),
}

impl Map for Graph {
    type Point = Node;
}

impl Engine<Node> for Graph {
    type Scratch = Scratch;

    fn version(&self) -> u64 {
        self.parts.version
    }

    fn begin(
        &self,
        query: &Query<Node>,
        scratch: &mut Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let (parts, options, from, goals) =
            (&*self.parts, &query.options, query.from, &mut scratch.goals);
        parts.check_node("start", from)?;
        query.check_without_cells("a graph")?;
        goals.set(parts, query)?;
        scratch.points = options.points;
        let must_arrive = goals.within == 0.0 && !goals.nearest && !goals.nodes.is_empty();
        let is_cut_off =
            must_arrive && !goals.nodes.iter().any(|&goal| parts.reach.may_lead(from, goal));
        let refusal = is_cut_off.then_some(Reason::Unreachable);
        if let (Some(hubs), Some(&to), true) =
            (&self.hubs, query.only_goal(), options.allows_lookup())
        {
            (scratch.method, scratch.ends) = (Method::Lookup, [from, to]);
            hubs.begin(scratch.ends, &mut scratch.lookups);
            return Ok((Algorithm::HubLabels, refusal));
        }
        if options.allows_planner() && must_arrive {
            let scale = GraphWorld::scale(parts, options);
            scratch.method = Method::Replan(scale);
            scratch.planner.begin(&GraphWorld::new(&self.parts, scale), Some(from), &goals.nodes);
            return Ok((Algorithm::DStarLite, refusal));
        }
        scratch.kernel.store.index.fit(parts.nodes);
        let mut heuristic = query.heuristic_to_aim_with();
        heuristic.auto &= goals.nodes.len() <= MAX_AIMS;
        // No search will run, so nothing rests on the values and they need no check.
        heuristic.given =
            heuristic.given.map(|trust| if refusal.is_some() { Given::Vouched } else { trust });
        scratch.kernel.reset(Order::EXACT);
        let (aim, claim) = Aim::new(self, goals, heuristic, &mut scratch.kernel)?;
        let checking = scratch.kernel.stats().work;
        scratch.kernel.begin(from, Order::new(options.weight, claim, aim.is_informed()));
        scratch.kernel.charge(checking);
        scratch.method = Method::Search(aim);
        Ok((options.best_first(aim.is_informed()), refusal))
    }

    fn advance(&self, scratch: &mut Scratch, run: Run<'_, '_, Node>) -> Result<Progress, Error> {
        match (scratch.method, &self.hubs) {
            (Method::Replan(scale), _) => scratch.planner.drive(
                &GraphWorld::new(&self.parts, scale),
                run,
                scratch.points,
                Vec::push,
            ),
            (Method::Search(aim), _) => {
                let goal = Goal { graph: self, aim, goals: &scratch.goals };
                run.drive(
                    &mut scratch.kernel,
                    &mut &self.parts.arcs,
                    &goal,
                    scratch.points,
                    Visit::list,
                )
            }
            (Method::Lookup, Some(hubs)) => hubs.advance(
                self.landmarks.as_deref(),
                (scratch.ends, scratch.points),
                &mut scratch.lookups,
                run,
            ),
            (Method::Lookup, None) => Ok(Progress::DONE),
        }
    }

    fn warm_up(&self, query: &Query<Node>) {
        if query.options.allows_planner() {
            self.parts.arcs_in();
        }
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
        if expansions <= self.parts.nodes as u64
            || self.parts.dearest_path.is_infinite()
            || query.only_goal().is_none()
        {
            return Ok(None);
        }
        goals.iter().try_for_each(|&goal| self.parts.check_node("goal", goal))?;
        let costs = sweep(&self.parts, query.from, false);
        Ok(Some(goals.iter().map(|&goal| costs[goal as usize]).collect()))
    }
}

/// The cost from a node to each other or, backward, from each to it.
pub fn sweep(parts: &Parts, node: Node, backward: bool) -> Vec<f64> {
    let (mut kernel, mut costs) = (GraphKernel::default(), vec![f64::INFINITY; parts.nodes]);
    kernel.store.index.fit(parts.nodes);
    let mut arcs = if backward { parts.arcs_in() } else { &parts.arcs };
    kernel.sweep([node], &mut arcs, None, |&node, g| costs[node as usize] = g.value());
    costs
}
