//! Running a query on a mesh: setting up the selected strategy, stepping it and reporting its result.

use super::erode::Ground;
use super::geometry::{Vertex, distance};
use super::map::NavMesh;
use super::mesh::{HubLabels, MeshState, NONE, Raycaster};
use super::query::context::{QueryContext, Waypoint};
use super::query::endpoints::check_ends;
use super::query::hubs::LookupScratch;
use super::query::path_points::{drop_straight_points, listed, straighten};
use super::query::polyanya::Polyanya;
use super::query::refinement::{Refinement, Stage, with_rounding};
use super::query::relaxed::RelaxedSearch;
use super::query::roadmap::build_landmarks;
use super::query::surface_path::{SurfacePoint, drape};
use super::radius::Allowance;
use super::strategy::{Request, Strategy, select};
use crate::error::Error;
use crate::query::{
    Algorithm, Answer, Event, EventKind, Heuristic, LinkTaken, MapKind, Points, Query, Reason,
    Verdict,
};
use crate::run::searcher::Map;
use crate::search::{Admissibility, Engine, Order, Progress, Run};
use crate::util::slice::{Slice, Unfinished};

/// The reusable memory of a search on a mesh.
#[derive(Clone)]
pub struct Scratch {
    strategy: Strategy,
    pub(super) points: Points,
    pub(super) context: QueryContext,
    polyanya: Polyanya,
    lookups: LookupScratch,
    relaxed: RelaxedSearch,
    /// True if the query goes through `refinement`.
    pub(super) is_refined: bool,
    weight: f64,
    /// The work of the search from above so far.
    work: u64,
    refinement: Refinement,
    /// The points of the last answer.
    pub(super) listing: Vec<SurfacePoint>,
    pub(super) allowance: Allowance,
    pub(crate) found: Answer<Waypoint>,
}

impl Default for Scratch {
    fn default() -> Self {
        Self {
            strategy: Strategy::default(),
            points: Points::default(),
            context: QueryContext::default(),
            polyanya: Polyanya::default(),
            lookups: LookupScratch::default(),
            relaxed: RelaxedSearch::default(),
            is_refined: false,
            weight: 1.0,
            work: 0,
            refinement: Refinement::default(),
            listing: Vec::new(),
            allowance: Allowance::default(),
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

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn begin(
        &self,
        query: &Query<[f64; D]>,
        scratch: &mut Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        scratch.set_endpoints(query.ends().map(|&end| self.up().swap_with_y(end)));
        let view = scratch.set_unit(&self.0, query)?;
        let Ground { mesh, eroded, .. } = Ground::new(&self.0, &view);
        let begun = scratch.begin(mesh, Request::new(query, eroded))?;
        eroded.into_iter().for_each(|eroded| scratch.begin_on_view(eroded));
        Ok(begun)
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn reachable(
        &self,
        query: &Query<[f64; D]>,
        scratch: &mut Scratch,
    ) -> Result<Option<bool>, Error> {
        scratch.set_endpoints(query.ends().map(|&end| self.up().swap_with_y(end)));
        let QueryContext { area_costs, endpoints, .. } = &mut scratch.context;
        let view = self.0.view_for(query)?;
        let Ground { mesh, eroded, .. } = Ground::new(&self.0, &view);
        area_costs.set(mesh, &query.profile);
        endpoints.nearest_max_cost = None;
        Ok(Some(endpoints.resolve(mesh, eroded, area_costs, &query.options)?.is_none()))
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn build_tables(&self, query: &Query<[f64; D]>, slice: &mut Slice) -> Result<(), Unfinished> {
        check_ends(&self.0, query.ends().map(|&end| self.vertex(end)), &query.options)?;
        let view = self.0.view_in(query.options.radius, &query.profile, slice)?;
        build_landmarks(Ground::new(&self.0, &view).mesh, &query.profile, slice)
    }

    fn table_work(scratch: &Scratch) -> u64 {
        scratch.table_work()
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn advance(
        &self,
        scratch: &mut Scratch,
        run: Run<'_, '_, [f64; D]>,
    ) -> Result<Progress, Error> {
        let (view, Run { budget, slice, tracer, answer, so_far }) =
            (scratch.allowance.view.clone(), run);
        let (Ground { mesh, eroded, .. }, max_cost) =
            (Ground::new(&self.0, &view), budget.limits.max_cost);
        let allowed = view
            .as_ref()
            .map(|_| budget.with_max_cost(scratch.allowance.max_cost(&scratch.context, max_cost)));
        let budget = allowed.as_ref().unwrap_or(budget);
        let point = |waypoint: Waypoint| self.point(SurfacePoint::new(mesh, waypoint).vertex);
        let mut tracer =
            tracer.map(|tracer| move |event: Event<Waypoint>| tracer(event.map(point)));
        let tracer = tracer.as_mut().map(|tracer| tracer as _);
        let run = Run { budget, slice, tracer, answer: None, so_far };
        let progress = scratch.advance(mesh, run, answer.is_some())?;
        if let Some(answer) = answer {
            scratch.report(mesh, so_far, answer);
            if let Some(eroded) = eroded {
                answer.verdict = scratch.finish_on_view(eroded, max_cost)?;
            }
            let Scratch { context, listing, .. } = scratch;
            for (index, &SurfacePoint { vertex, arc, .. }) in listing.iter().enumerate() {
                let point = self.point(listed(mesh, context, vertex, index, listing.len()));
                if arc != NONE {
                    answer.links.push(LinkTaken {
                        index: answer.path.len() - 1,
                        id: mesh.links.arc(arc).link.id.clone(),
                    });
                } else if answer.path.last() == Some(&point) {
                    // An end that rounding moved is listed as it was given, and a bend may be there.
                    continue;
                }
                answer.path.push(point);
            }
        }
        Ok(progress)
    }
}

impl Scratch {
    pub(crate) fn table_work(&self) -> u64 {
        self.refinement.table_work()
    }

    /// The path that was found, with each portal that it crosses.
    pub(super) fn surface_path(&self, mesh: &MeshState) -> Vec<SurfacePoint> {
        let mut path = Vec::new();
        if self.is_refined && self.found.cost().is_some() {
            path.clone_from(&self.refinement.path);
        } else if !drape(
            mesh,
            &self.context,
            &self.found.path,
            &mut Raycaster::default(),
            &mut path,
        ) {
            return self
                .found
                .path
                .iter()
                .map(|&waypoint| SurfacePoint::new(mesh, waypoint))
                .collect();
        }
        path
    }

    /// Writes all of an answer but its path and links, which it empties, and lists the points.
    pub(crate) fn report<P>(&mut self, mesh: &MeshState, so_far: bool, answer: &mut Answer<P>) {
        (answer.verdict, answer.stats) = (self.found.verdict, self.found.stats);
        if self.is_refined && self.refinement.has_searched {
            answer.algorithm = Algorithm::Corridor;
        } else if self.strategy == Strategy::Relaxed && self.relaxed.has_failed() {
            answer.algorithm = Algorithm::Polyanya;
        }
        answer.path.clear();
        answer.links.clear();
        self.list_points(mesh, so_far);
    }

    /// The points of the last report, as seen from above.
    pub(crate) fn listed(&self) -> impl Iterator<Item = Waypoint> {
        let points = self.listing.iter();
        points.map(|&SurfacePoint { vertex, edge, arc }| Waypoint { at: vertex.at, edge, arc })
    }

    fn list_points(&mut self, mesh: &MeshState, so_far: bool) {
        self.listing.clear();
        if self.points == Points::None {
            return;
        } else if !self.is_refined || self.refinement.stage == Stage::FromAbove {
            return self
                .listing
                .extend(self.found.path.iter().map(|&waypoint| SurfacePoint::new(mesh, waypoint)));
        } else if self.found.cost().is_some() {
            self.listing.extend(&self.refinement.path);
        } else if so_far {
            self.listing.extend(&self.refinement.candidate);
        }
        drop_straight_points(mesh, &mut self.listing, self.points);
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
        let refusal =
            context.endpoints.resolve(mesh, request.eroded, &context.area_costs, options)?;
        (self.strategy, self.points) = (select(mesh, &request, context), options.points);
        self.is_refined = !context.is_plain(mesh) || self.strategy == Strategy::Corridor;
        (self.weight, self.work) = (options.weight, 0);
        if self.is_refined {
            self.refinement.reset();
        }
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
                Strategy::Relaxed => self.relaxed.begin(mesh, context),
                Strategy::Polyanya => {
                    self.begin_polyanya(mesh);
                    if self.is_refined && request.may_put_off_proof() {
                        self.refinement.put_off_proof(mesh, &self.context);
                    }
                }
                Strategy::Corridor => {
                    let straight = heuristic.estimate_from(context.endpoints.starts[0].vertex.at);
                    self.refinement.begin_search(mesh, context, straight);
                }
            }
        }
        let strategy =
            if self.context.area_costs.is_uniform { self.strategy } else { Strategy::Corridor };
        Ok((strategy.algorithm(), refusal))
    }

    #[inline]
    fn begin_polyanya(&mut self, mesh: &MeshState) {
        let weight = if self.is_refined { 1.0 } else { self.weight };
        let is_informed = self.context.goal_heuristic.is_informed();
        let order = Order::new(weight, Admissibility::ADMISSIBLE, is_informed);
        self.polyanya.begin(mesh, &self.context, order);
    }

    /// Runs the search for one slice. If `reports` is set, writes the result so far into `found`.
    pub(crate) fn advance(
        &mut self,
        mesh: &MeshState,
        run: Run<'_, '_, Waypoint>,
        reports: bool,
    ) -> Result<Progress, Error> {
        let max_cost = run.budget.limits.max_cost;
        if self.context.endpoints.nearest_max_cost.is_some_and(|began| Some(began) != max_cost) {
            return Err(Error::invalid_option(
                "a search for nearest on a navmesh cannot change its max_cost; begin another",
            ));
        }
        let progress = match self.is_refined {
            true => self.advance_refined(mesh, run)?,
            false if self.strategy == Strategy::Relaxed => {
                self.advance_relaxed(mesh, run, reports)?
            }
            false => self.advance_from_above(mesh, run, reports)?,
        };
        if reports {
            self.found.verdict = self.found.verdict.held_to(max_cost);
            self.context.endpoints.policy.mark_partial(&mut self.found);
        }
        Ok(progress)
    }

    fn advance_relaxed(
        &mut self,
        mesh: &MeshState,
        mut run: Run<'_, '_, Waypoint>,
        reports: bool,
    ) -> Result<Progress, Error> {
        if !self.relaxed.has_failed() {
            let (hubs, found) = (hub_labels(mesh)?, &mut self.found);
            let progress = self.relaxed.advance(mesh, hubs, &self.context, &mut run, found)?;
            if !self.relaxed.has_failed() {
                return Ok(progress);
            }
            self.begin_polyanya(mesh);
        }
        let (before, Run { budget, slice, tracer, so_far, .. }) = (self.relaxed.stats(), run);
        let run = Run { budget: &budget.after(before), slice, tracer, answer: None, so_far };
        let progress = self.advance_from_above(mesh, run, reports)?;
        if reports {
            self.found.stats = before.and(self.found.stats);
            if let Verdict::Incomplete { lower_bound, .. } = &mut self.found.verdict {
                *lower_bound = lower_bound.max(self.relaxed.lower_bound());
            }
        }
        Ok(Progress { work: before.work + progress.work, ..progress })
    }

    fn advance_refined(
        &mut self,
        mesh: &MeshState,
        mut run: Run<'_, '_, Waypoint>,
    ) -> Result<Progress, Error> {
        if self.refinement.stage == Stage::FromAbove {
            // The goal is announced only if this search turns out to be the last.
            let (mut goal, budget, slice, so_far) = (None, run.budget, run.slice, run.so_far);
            let mut tracer = run.tracer.as_mut().map(|tracer| {
                |event: Event<Waypoint>| {
                    if event.kind == EventKind::Goal { goal = Some(event) } else { tracer(event) }
                }
            });
            let tracer = tracer.as_mut().map(|tracer| tracer as _);
            let progress = self.advance_from_above(
                mesh,
                Run { budget, slice, tracer, answer: None, so_far },
                true,
            )?;
            let spent =
                progress.work - std::mem::replace(&mut self.work, progress.work).min(progress.work);
            if self.found.cost().is_none() {
                return Ok(progress);
            }
            self.refinement.take(
                mesh,
                &self.context,
                &self.found,
                self.weight,
                budget.limits.max_cost,
            );
            if let (Some(tracer), Some(goal), Stage::Done) =
                (&mut run.tracer, goal, self.refinement.stage)
            {
                tracer(goal);
            }
            run.slice = slice.saturating_sub(spent);
        }
        self.refinement.advance(mesh, &self.context, &mut self.polyanya, run, &mut self.found)
    }

    /// Runs the search whose costs are lengths from above, on the cheapest ground.
    #[inline]
    fn advance_from_above(
        &mut self,
        mesh: &MeshState,
        run: Run<'_, '_, Waypoint>,
        reports: bool,
    ) -> Result<Progress, Error> {
        let (context, limit) = (&self.context, with_rounding(run.budget.limits.max_cost));
        let is_lookup = self.strategy == Strategy::HubLabels;
        // The costs of a lookup are rounded, so it is held to the limit afterwards.
        let budget = &run.budget.with_max_cost(limit.filter(|_| !is_lookup));
        let (so_far, answer) = (run.so_far, reports.then_some(&mut self.found));
        let run = Run { budget, slice: run.slice, tracer: run.tracer, answer, so_far };
        let setup_work = 8 + if is_lookup { self.lookups.polygons_swept } else { 0 };
        let progress = match is_lookup {
            true => hub_labels(mesh)?.advance(&mesh.edges, context, &mut self.lookups, run)?,
            false => self.polyanya.advance(
                mesh,
                context,
                run,
                if self.is_refined { Points::Cells } else { self.points },
            )?,
        };
        if reports {
            let found = &mut self.found;
            if is_lookup && found.cost().is_some() {
                let legs = found.path.windows(2).map(|leg| distance(leg[0].at, leg[1].at));
                let cost = legs.fold(0.0, |sum, leg| sum + context.area_costs.cheapest * leg);
                found.verdict = Order::judge_by_lower_bound(cost, cost, limit)?;
            }
            if found.cost().is_none() && !so_far {
                found.path.clear();
            }
            straighten(mesh, &mut found.path);
            found.stats.work += setup_work;
        }
        Ok(Progress { work: progress.work + setup_work, ..progress })
    }
}

/// The index that a lookup runs on. The scratch does not hold it, because counting a reference for
/// each lookup would make threads contend.
#[inline]
fn hub_labels(mesh: &MeshState) -> Result<&HubLabels, Error> {
    mesh.hubs.as_deref().ok_or_else(|| {
        Error::bad_input("the search began on a prepared mesh, and this one is not; begin it again")
    })
}
