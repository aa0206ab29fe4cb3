//! Running a query on a mesh: setting up the selected strategy, stepping it and reporting its result.

use super::geometry::{Vertex, distance};
use super::map::NavMesh;
use super::mesh::{HubLabels, MeshState, Raycaster};
use super::query::context::{QueryContext, Waypoint};
use super::query::corridor::CorridorSearch;
use super::query::funnel::Funnel;
use super::query::hubs::LookupScratch;
use super::query::path_points::{list_points, straighten};
use super::query::polyanya::Polyanya;
use super::strategy::{Request, Strategy, select};
use crate::error::Error;
use crate::query::{
    Algorithm, Answer, Event, Heuristic, LinkTaken, MapKind, Options, Points, Query, Reason,
    Verdict,
};
use crate::run::searcher::Map;
use crate::search::{Admissibility, Engine, Order, Progress, ROUNDING, Run};

/// The reusable memory of a search on a mesh.
#[derive(Clone)]
pub struct Scratch {
    strategy: Strategy,
    points: Points,
    pub(super) context: QueryContext,
    polyanya: Polyanya,
    corridor: CorridorSearch,
    funnel: Funnel,
    lookups: LookupScratch,
    raycaster: Raycaster,
    pub(crate) found: Answer<Waypoint>,
}

impl Default for Scratch {
    fn default() -> Self {
        Self {
            strategy: Strategy::default(),
            points: Points::default(),
            context: QueryContext::default(),
            polyanya: Polyanya::default(),
            corridor: CorridorSearch::default(),
            funnel: Funnel::default(),
            lookups: LookupScratch::default(),
            raycaster: Raycaster::default(),
            found: Answer::blank(),
        }
    }
}

impl<const D: usize> Map for NavMesh<D> {
    type Point = [f64; D];
}

impl<const D: usize> Engine<[f64; D]> for NavMesh<D> {
    const KIND: MapKind = MapKind::NavMesh;

    type Scratch = Scratch;

    fn version(&self) -> u64 {
        self.0.version
    }

    fn begin(
        &self,
        query: &Query<[f64; D]>,
        scratch: &mut Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        scratch.set_endpoints(query.ends().map(|&end| self.up().swap_with_y(end)));
        scratch.begin(&self.0, Request::new(query))
    }

    fn reachable(
        &self,
        query: &Query<[f64; D]>,
        scratch: &mut Scratch,
    ) -> Result<Option<bool>, Error> {
        scratch.set_endpoints(query.ends().map(|&end| self.up().swap_with_y(end)));
        let QueryContext { area_costs, endpoints, .. } = &mut scratch.context;
        area_costs.set(&self.0, &query.profile);
        endpoints.nearest_max_cost = None;
        let options = Options { nearest: false, ..query.options };
        Ok(Some(endpoints.resolve(&self.0, area_costs, &options)?.is_none()))
    }

    fn advance(
        &self,
        scratch: &mut Scratch,
        run: Run<'_, '_, [f64; D]>,
    ) -> Result<Progress, Error> {
        let (mesh, Run { budget, slice, tracer, answer, so_far }) = (&*self.0, run);
        let point = |waypoint: Waypoint| {
            self.point(mesh.with_height(mesh.edges.polygon(waypoint.edge), waypoint.at))
        };
        let mut tracer =
            tracer.map(|tracer| move |event: Event<Waypoint>| tracer(event.map(point)));
        let tracer = tracer.as_mut().map(|tracer| tracer as _);
        let run = Run { budget, slice, tracer, answer: None, so_far };
        let progress = scratch.advance(mesh, run, answer.is_some())?;
        if let Some(answer) = answer {
            let Scratch { found, context, points, raycaster, .. } = scratch;
            (answer.verdict, answer.stats) = (found.verdict, found.stats);
            answer.path.clear();
            answer.links.clear();
            if *points != Points::None {
                list_points(mesh, context, &found.path, *points, raycaster, &mut |vertex, arc| {
                    answer.links.extend(arc.map(|arc| LinkTaken {
                        index: answer.path.len() - 1,
                        id: mesh.links.arc(arc).link.id.clone(),
                    }));
                    answer.path.push(self.point(vertex));
                });
            }
        }
        Ok(progress)
    }
}

impl Scratch {
    /// The waypoints of the path that was found, including those where only the terrain cost
    /// changes. Each leg costs what the terrain of its first waypoint costs.
    pub(super) fn priced_waypoints(&mut self, mesh: &MeshState) -> Vec<Waypoint> {
        if self.strategy != Strategy::Corridor || self.found.path.is_empty() {
            return self.found.path.clone();
        }
        let mut waypoints = Vec::new();
        self.funnel.string_pull(mesh, &self.context, &self.corridor.nodes, &mut waypoints);
        waypoints
    }

    /// Sets the start and then the goals of the next query.
    pub(crate) fn set_endpoints<const D: usize>(&mut self, ends: impl Iterator<Item = [f64; D]>) {
        self.context.endpoints.requested.clear();
        self.context.endpoints.requested.extend(ends.map(Vertex::new));
    }

    /// Selects a strategy and starts it, unless the endpoints already prove that there is no path.
    pub(crate) fn begin(
        &mut self,
        mesh: &MeshState,
        request: Request,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let (context, options) = (&mut self.context, request.options);
        context.area_costs.set(mesh, request.profile);
        context.endpoints.nearest_max_cost = request.max_cost.filter(|_| options.nearest);
        request.check(context)?;
        let refusal = context.endpoints.resolve(mesh, &context.area_costs, options)?;
        (self.strategy, self.points) = (select(mesh, &request, context), options.points);
        if refusal.is_none() {
            let heuristic = &mut context.goal_heuristic;
            heuristic.set(mesh, &context.endpoints, &context.area_costs);
            if options.heuristic_in_use() == Heuristic::ZERO
                || context.endpoints.nearest_max_cost.is_some()
            {
                heuristic.set_zero();
            }
            match self.strategy {
                Strategy::HubLabels => {
                    hub_labels(mesh)?.begin(&mesh.edges, context, &mut self.lookups);
                }
                Strategy::Polyanya => {
                    let order = Order::new(
                        options.weight,
                        Admissibility::ADMISSIBLE,
                        heuristic.is_informed(),
                    );
                    self.polyanya.begin(mesh, context, order);
                }
                Strategy::Corridor => self.corridor.begin(mesh, context),
            }
        }
        Ok((self.strategy.algorithm(), refusal))
    }

    /// Runs the search for one slice. If `reports` is set, writes the result so far into `found`.
    pub(crate) fn advance(
        &mut self,
        mesh: &MeshState,
        run: Run<'_, '_, Waypoint>,
        reports: bool,
    ) -> Result<Progress, Error> {
        let (context, max_cost) = (&self.context, run.budget.limits.max_cost);
        if context.endpoints.nearest_max_cost.is_some_and(|began| Some(began) != max_cost) {
            return Err(Error::invalid_option(
                "a search for nearest on a navmesh cannot change its max_cost; begin another",
            ));
        }
        // Only Polyanya's g is the path's true cost. The others are held to the limit afterwards.
        let limit = with_rounding(max_cost).filter(|_| self.strategy == Strategy::Polyanya);
        let budget = &run.budget.with_max_cost(limit);
        let (so_far, answer) = (run.so_far, reports.then_some(&mut self.found));
        let run = Run { budget, slice: run.slice, tracer: run.tracer, answer, so_far };
        let mut setup_work = 8;
        let progress = match self.strategy {
            Strategy::HubLabels => {
                setup_work += self.lookups.polygons_swept;
                hub_labels(mesh)?.advance(&mesh.edges, context, &mut self.lookups, run)?
            }
            Strategy::Polyanya => self.polyanya.advance(mesh, context, run, self.points)?,
            Strategy::Corridor => self.corridor.advance(mesh, context, run)?,
        };
        if reports {
            self.finish_answer(mesh, max_cost, so_far)?;
            self.found.stats.work += setup_work;
        }
        Ok(Progress { work: progress.work + setup_work, ..progress })
    }

    /// Turns what the strategy wrote into `found` into the final path and verdict.
    #[inline]
    fn finish_answer(
        &mut self,
        mesh: &MeshState,
        max_cost: Option<f64>,
        so_far: bool,
    ) -> Result<(), Error> {
        let (context, found, limit) = (&self.context, &mut self.found, with_rounding(max_cost));
        match (self.strategy, found.verdict) {
            (Strategy::Corridor, verdict) => {
                let cost =
                    self.funnel.string_pull(mesh, context, &self.corridor.nodes, &mut found.path);
                // The only bound that a corridor proves is the heuristic at the start.
                let lower_bound =
                    context.goal_heuristic.estimate_from(context.endpoints.starts[0].vertex.at);
                found.verdict = match verdict {
                    Verdict::Found { .. } => Order::judge_by_lower_bound(cost, lower_bound, limit)?,
                    Verdict::Incomplete { reason, .. } => {
                        Verdict::Incomplete { reason, lower_bound }
                    }
                    other => other,
                };
            }
            (Strategy::HubLabels, Verdict::Found { .. }) => {
                // The index's fixed-point costs are rounded, so measure the path itself.
                let cost = found.path.windows(2).fold(0.0, |sum, leg| {
                    sum + context.area_costs.cheapest * distance(leg[0].at, leg[1].at)
                });
                found.verdict = Order::judge_by_lower_bound(cost, cost, limit)?;
            }
            (Strategy::HubLabels | Strategy::Polyanya, _) => {}
        }
        if let Verdict::Found { cost, lower_bound, .. } = &mut found.verdict {
            *cost = cost.min(max_cost.unwrap_or(f64::INFINITY));
            *lower_bound = lower_bound.min(*cost);
        }
        context.endpoints.policy.mark_partial(found);
        if found.cost().is_none() && !so_far {
            found.path.clear();
        }
        straighten(mesh, &mut found.path);
        Ok(())
    }
}

/// A path that exceeds `max_cost` only by rounding is accepted, and reported at `max_cost`.
#[inline]
fn with_rounding(max_cost: Option<f64>) -> Option<f64> {
    max_cost.map(|limit| limit * (1.0 + ROUNDING))
}

/// The index that a lookup runs on. The scratch does not hold it, because counting a reference for
/// each lookup would make threads contend.
#[inline]
fn hub_labels(mesh: &MeshState) -> Result<&HubLabels, Error> {
    mesh.hubs.as_deref().ok_or_else(|| {
        Error::bad_input("the search began on a prepared mesh, and this one is not; begin it again")
    })
}
