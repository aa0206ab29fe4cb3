//! True costs over slopes and areas.
//!
//! A first search looks from above, and prices all ground as the cheapest. Its cost is a lower bound. Where its
//! path truly costs about that, it is the answer. Otherwise a second search looks for a cheaper one: on the
//! roadmap if the path is long, and else by wavefronts.
//!
//! On rolling terrain, or where most ground is dear, the first search is slow and seldom gives the answer. A
//! long query then starts on the roadmap, and looks from above only if that can prove much more.

use super::context::{QueryContext, Waypoint};
use super::corridor::Corridor;
use super::polyanya::Polyanya;
use super::roadmap::RoadmapSearch;
use super::surface_path::{SurfacePoint, cut_short, drape, path_cost};
use super::wavefront::WavefrontSearch;
use crate::error::Error;
use crate::navmesh::geometry::distance;
use crate::navmesh::mesh::{MeshLocation, MeshState, Raycaster};
use crate::query::{Answer, Budget, Limits, Points, Reason, Stats, Verdict};
use crate::search::{Order, Progress, ROUNDING, Run};

/// A path that is proven within this factor of the cheapest is not worth a second search.
const GOOD_ENOUGH: f64 = 1.002;

/// A search from above comes last only if it may raise the lower bound by this factor: where all areas cost
/// the same, and where they do not. A path that joins roads is longer anyway.
const WORTH_PROVING: [f64; 2] = [1.1, 1.5];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stage {
    #[default]
    FromAbove,
    Roadmap,
    Wavefront,
    /// The search from above, when it comes last and gives only a lower bound.
    Proof,
    Done,
}

#[derive(Clone, Default)]
pub struct Refinement {
    pub stage: Stage,
    /// True once the second search has begun.
    pub has_searched: bool,
    /// True if the search from above has been put off.
    is_proof_put_off: bool,
    /// The best path so far, and its cost.
    pub path: Vec<SurfacePoint>,
    cost: f64,
    lower_bound: f64,
    /// Set if the first search could not afford any goal.
    partial_reason: Option<Reason>,
    /// Those of the stages that have ended.
    stats: Stats,
    roadmap: RoadmapSearch,
    wavefront: WavefrontSearch,
    corridor: Corridor,
    raycaster: Raycaster,
    /// The path of the second search.
    pub candidate: Vec<SurfacePoint>,
}

impl Refinement {
    pub fn reset(&mut self) {
        (self.stage, self.cost, self.partial_reason) = (Stage::FromAbove, f64::INFINITY, None);
        (self.stats, self.has_searched, self.is_proof_put_off) = (Stats::default(), false, false);
        self.path.clear();
        self.candidate.clear();
    }

    pub fn table_work(&self) -> u64 {
        self.roadmap.table_work()
    }

    /// Starts the second search, given a lower bound on the cost as seen from above.
    pub fn begin_search(&mut self, mesh: &MeshState, context: &QueryContext, from_above: f64) {
        (self.stage, self.lower_bound) = (Stage::Wavefront, with_rise(mesh, context, from_above));
        self.has_searched = true;
        let length = self.lower_bound / context.area_costs.cheapest;
        if RoadmapSearch::suits(mesh, context, length) {
            self.stage = Stage::Roadmap;
            self.roadmap.begin(mesh, context, length);
        } else {
            self.wavefront.begin(mesh, context, self.lower_bound);
        }
    }

    /// Starts on the roadmap if the search from above is unlikely to give the answer.
    pub fn put_off_proof(&mut self, mesh: &MeshState, context: &QueryContext) {
        let QueryContext { area_costs, endpoints, goal_heuristic, .. } = context;
        let is_dear = |end: &MeshLocation| {
            area_costs.cost(mesh.edges[end.polygon].area) > area_costs.cheapest
        };
        let is_hopeless = 2 * mesh.slope_count > mesh.polygon_count()
            || [&endpoints.starts, &endpoints.goals].iter().any(|ends| ends.iter().all(is_dear));
        let straight = goal_heuristic.estimate_from(endpoints.starts[0].vertex.at);
        if is_hopeless && RoadmapSearch::suits(mesh, context, straight / area_costs.cheapest) {
            self.is_proof_put_off = true;
            self.begin_search(mesh, context, straight);
        }
    }

    /// Takes the path of the first search, whose cost from above is the least possible.
    pub fn take(
        &mut self,
        mesh: &MeshState,
        context: &QueryContext,
        found: &Answer<Waypoint>,
        weight: f64,
        max_cost: Option<f64>,
    ) {
        let from_above = found.lower_bound().unwrap_or(0.0);
        (self.stats, self.partial_reason) = (found.stats, found.reason());
        if drape(mesh, context, &found.path, &mut self.raycaster, &mut self.path) {
            self.cost = path_cost(mesh, context, &self.path);
        }
        self.stats.work += self.path.len() as u64;
        (self.stage, self.lower_bound) = (Stage::Done, with_rise(mesh, context, from_above));
        let enough = (self.lower_bound * GOOD_ENOUGH.max(weight)).min(max_cost.unwrap_or(f64::MAX));
        if self.partial_reason.is_none() && self.cost > enough * (1.0 + ROUNDING) {
            self.begin_search(mesh, context, from_above);
        }
    }

    /// Runs the second search for what is left of a slice, and writes the verdict so far.
    pub fn advance(
        &mut self,
        mesh: &MeshState,
        context: &QueryContext,
        polyanya: &mut Polyanya,
        mut run: Run<'_, '_, Waypoint>,
        found: &mut Answer<Waypoint>,
    ) -> Result<Progress, Error> {
        let (limits, so_far) = (run.budget.limits, run.so_far);
        let is_hopeless =
            with_rounding(limits.max_cost).is_some_and(|limit| self.lower_bound > limit);
        while matches!(self.stage, Stage::Roadmap | Stage::Wavefront) && !is_hopeless {
            let budget = &run.budget.after(self.stats).with_max_cost(None);
            let mut tracer = run.tracer.as_mut().map(|tracer| move |event| tracer(event));
            let tracer = tracer.as_mut().map(|tracer| tracer as _);
            let run = Run { budget, slice: run.slice, tracer, answer: Some(found), so_far };
            let (Progress { is_paused, .. }, steps) = match self.stage {
                Stage::Roadmap => (self.roadmap.advance(mesh, context, run)?, &self.roadmap.steps),
                _ => (self.wavefront.advance(mesh, context, run)?, &self.wavefront.steps),
            };
            let work = self.corridor.tighten(mesh, context, steps, &mut self.candidate);
            // In a trace, a lookup that expanded nothing and this search read as one.
            found.stats.peak_open +=
                if self.stats.expanded == 0 { self.stats.peak_open } else { 0 };
            found.stats = self.stats.and(found.stats);
            if let Verdict::Incomplete { reason, .. } = found.verdict {
                found.verdict = Verdict::Incomplete { reason, lower_bound: self.lower_bound };
                return Ok(Progress { is_paused, work: found.stats.work });
            }
            let has_path = found.cost().is_some() && !self.candidate.is_empty();
            let cost =
                if has_path { path_cost(mesh, context, &self.candidate) } else { f64::INFINITY };
            if cost < self.cost {
                self.path.clone_from(&self.candidate);
                self.cost = cost;
            }
            if self.stage == Stage::Roadmap && !has_path {
                (self.stage, self.stats) =
                    (Stage::Wavefront, Stats { work: found.stats.work + work, ..found.stats });
                self.wavefront.begin(mesh, context, self.lower_bound);
                continue;
            }
            (self.stage, self.stats) =
                (Stage::Done, Stats { work: found.stats.work + work, ..found.stats });
            if self.is_proof_put_off && self.is_worth_proving(context) {
                self.stage = Stage::Proof;
            }
        }
        if self.stage == Stage::Proof {
            // It is no part of a trace, and counts only as work. If a budget stops it, the path stands.
            let limits = Limits { max_cost: None, max_expansions: None, ..limits };
            let budget = &Budget { limits, cancel: run.budget.cancel.clone() };
            let run =
                Run { budget, slice: run.slice, tracer: None, answer: Some(found), so_far: false };
            let Progress { is_paused, work } =
                polyanya.advance(mesh, context, run, Points::None)?;
            found.stats = Stats { work: self.stats.work + work, ..self.stats };
            self.lower_bound =
                with_rise(mesh, context, found.lower_bound().unwrap_or(0.0)).max(self.lower_bound);
            if is_paused {
                found.verdict = Verdict::Incomplete {
                    reason: Reason::MaxExpansions,
                    lower_bound: self.lower_bound,
                };
                return Ok(Progress { is_paused, work: found.stats.work });
            }
            (self.stage, self.stats) = (Stage::Done, found.stats);
        }
        (found.verdict, found.stats) = (self.verdict(mesh, context, limits.max_cost)?, self.stats);
        Ok(Progress { is_paused: false, work: self.stats.work })
    }

    /// The search from above can prove no more than the path's own length from above, on the cheapest ground.
    fn is_worth_proving(&self, context: &QueryContext) -> bool {
        let length: f64 =
            self.path.windows(2).map(|leg| distance(leg[0].vertex.at, leg[1].vertex.at)).sum();
        let most = (context.area_costs.cheapest * length).min(self.cost);
        let may_be_exact =
            self.cost <= most * (1.0 + ROUNDING) && self.cost > self.lower_bound * (1.0 + ROUNDING);
        may_be_exact
            || most > self.lower_bound * WORTH_PROVING[usize::from(!context.area_costs.is_uniform)]
    }

    fn verdict(
        &mut self,
        mesh: &MeshState,
        context: &QueryContext,
        max_cost: Option<f64>,
    ) -> Result<Verdict, Error> {
        let limit = with_rounding(max_cost);
        let affordable = context.endpoints.nearest_max_cost.filter(|_| Some(self.cost) > limit);
        if let Some(max_cost) = affordable {
            let reason = if self.lower_bound > max_cost {
                Reason::OverMaxCost
            } else {
                Reason::Inconclusive
            };
            cut_short(mesh, context, &mut self.path, max_cost);
            let straight = self.path[0].vertex.distance(self.path[self.path.len() - 1].vertex);
            self.lower_bound = if mesh.links.list.is_empty() {
                context.area_costs.cheapest * straight
            } else {
                0.0
            };
            (self.cost, self.stage) = (path_cost(mesh, context, &self.path), Stage::Done);
            self.partial_reason.get_or_insert(reason);
        }
        let mut verdict = Order::judge_by_lower_bound(self.cost, self.lower_bound, limit)?;
        if let Verdict::Found { reason, .. } = &mut verdict {
            *reason = self.partial_reason;
        }
        Ok(verdict)
    }
}

/// A path that exceeds `max_cost` only by rounding is accepted, and reported at `max_cost`.
#[inline]
pub fn with_rounding(max_cost: Option<f64>) -> Option<f64> {
    max_cost.map(|limit| limit * (1.0 + ROUNDING))
}

/// Raises a lower bound from above by the height that a walk to any goal must gain or lose.
fn with_rise(mesh: &MeshState, context: &QueryContext, from_above: f64) -> f64 {
    let QueryContext { endpoints, area_costs, .. } = context;
    if !mesh.links.list.is_empty()
        || endpoints.nearest_max_cost.is_some()
        || endpoints.policy.within > 0.0
    {
        return from_above;
    }
    let rises =
        endpoints.goals.iter().map(|goal| (goal.vertex.y - endpoints.starts[0].vertex.y).abs());
    let slope = area_costs.cheapest * rises.fold(f64::INFINITY, f64::min) / from_above;
    if slope.is_finite() { from_above * (1.0 + slope * slope).sqrt() } else { from_above }
}
