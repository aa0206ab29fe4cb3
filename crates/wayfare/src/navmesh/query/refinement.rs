//! True costs over slopes and areas.
//!
//! A first search looks from above, and prices all ground as the cheapest. Its cost is a lower bound. Where its
//! path truly costs about that, it is the answer. Otherwise the wavefront search looks for a cheaper one.

use super::context::{QueryContext, Waypoint};
use super::corridor::Corridor;
use super::surface_path::{SurfacePoint, cut_short, drape, path_cost};
use super::wavefront::WavefrontSearch;
use crate::error::Error;
use crate::navmesh::mesh::{MeshState, Raycaster};
use crate::query::{Answer, Budget, Limits, Reason, Stats, Verdict};
use crate::search::{Order, Progress, ROUNDING, Run};

/// A path that is proven within this factor of the cheapest is not worth a second search.
const GOOD_ENOUGH: f64 = 1.002;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stage {
    #[default]
    FromAbove,
    Wavefront,
    Done,
}

#[derive(Clone, Default)]
pub struct Refinement {
    pub stage: Stage,
    /// True once the wavefront search has begun.
    pub has_searched: bool,
    /// The best path so far, and its cost.
    pub path: Vec<SurfacePoint>,
    cost: f64,
    lower_bound: f64,
    /// Set if the first search could not afford any goal.
    partial_reason: Option<Reason>,
    /// Those of the stages that have ended.
    stats: Stats,
    wavefront: WavefrontSearch,
    corridor: Corridor,
    raycaster: Raycaster,
    /// The path of the wavefront search.
    pub candidate: Vec<SurfacePoint>,
}

impl Refinement {
    pub fn reset(&mut self) {
        (self.stage, self.cost, self.partial_reason) = (Stage::FromAbove, f64::INFINITY, None);
        (self.stats, self.has_searched) = (Stats::default(), false);
        self.path.clear();
        self.candidate.clear();
    }

    /// Starts the wavefront search, given a lower bound on the cost as seen from above.
    pub fn begin_wavefront(&mut self, mesh: &MeshState, context: &QueryContext, from_above: f64) {
        (self.stage, self.lower_bound) = (Stage::Wavefront, with_rise(mesh, context, from_above));
        self.has_searched = true;
        self.wavefront.begin(mesh, context, self.lower_bound);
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
            self.begin_wavefront(mesh, context, from_above);
        }
    }

    /// Runs the wavefront search for what is left of a slice, and writes the verdict so far.
    pub fn advance(
        &mut self,
        mesh: &MeshState,
        context: &QueryContext,
        run: Run<'_, '_, Waypoint>,
        found: &mut Answer<Waypoint>,
    ) -> Result<Progress, Error> {
        let (limits, so_far) = (run.budget.limits, run.so_far);
        let is_hopeless =
            with_rounding(limits.max_cost).is_some_and(|limit| self.lower_bound > limit);
        if self.stage == Stage::Wavefront && !is_hopeless {
            let max_expansions =
                limits.max_expansions.map(|most| most.saturating_sub(self.stats.expanded));
            let budget = &Budget {
                limits: Limits { max_cost: None, max_expansions, ..limits },
                cancel: run.budget.cancel.clone(),
            };
            let run =
                Run { budget, slice: run.slice, tracer: run.tracer, answer: Some(found), so_far };
            let is_paused = self.wavefront.advance(mesh, context, run)?.is_paused;
            let work =
                self.corridor.tighten(mesh, context, &self.wavefront.steps, &mut self.candidate);
            // In a trace, a lookup that expanded nothing and this search read as one.
            found.stats.peak_open +=
                if self.stats.expanded == 0 { self.stats.peak_open } else { 0 };
            found.stats = self.stats.and(found.stats);
            if let Verdict::Incomplete { reason, .. } = found.verdict {
                found.verdict = Verdict::Incomplete { reason, lower_bound: self.lower_bound };
                return Ok(Progress { is_paused, work: found.stats.work });
            }
            let cost =
                found.cost().map_or(f64::INFINITY, |_| path_cost(mesh, context, &self.candidate));
            if cost < self.cost {
                self.path.clone_from(&self.candidate);
                self.cost = cost;
            }
            (self.stage, self.stats) =
                (Stage::Done, Stats { work: found.stats.work + work, ..found.stats });
        }
        (found.verdict, found.stats) = (self.verdict(mesh, context, limits.max_cost)?, self.stats);
        Ok(Progress { is_paused: false, work: self.stats.work })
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
