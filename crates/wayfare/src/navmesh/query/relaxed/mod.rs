//! Using the index of a level mesh with obstacles, blocked areas, links or several goals.
//!
//! The search solves a relaxed problem, in which the unit walks on the base mesh. It is an A* over the
//! start, the exits of links and the goals, whose arcs are looked up when they are needed. Obstacles only
//! make walks longer, so its cost is a lower bound, and its path is the cheapest if that is still clear.

mod base_walks;
mod expander;

use self::expander::{End, Kind, Node, RelaxedTarget, State, WalkExpander, origin_of, walk_cost};
use super::context::{QueryContext, Waypoint};
use super::path_points::straighten;
use super::refinement::with_rounding;
use crate::error::Error;
use crate::navmesh::mesh::{HubLabels, MeshLocation, MeshState, NONE, Raycaster};
use crate::query::{Answer, Event, EventKind, Stats};
use crate::search::{
    Arena, DenseIndex, Heap, Kernel, Length, Order, Progress, Run, StopReason, Visit,
};

/// The lengths in the index are rounded, by much less than this share.
const INDEX_ROUNDING: f64 = 1e-6;

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Searching,
    Found,
    Failed,
}

#[derive(Clone, Default)]
pub struct RelaxedSearch {
    kernel: Kernel<Arena<Node, Length, DenseIndex>, Heap<Length, u32>>,
    state: State,
    stage: Stage,
    /// The walks of the path from the last to the first, each with the arc that follows it or `NONE`.
    legs: Vec<(usize, u32)>,
    raycaster: Raycaster,
    path: Vec<Waypoint>,
    cost: f64,
}

impl RelaxedSearch {
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn begin(&mut self, mesh: &MeshState, context: &QueryContext) {
        let start = context.endpoints.starts[0];
        self.state.begin(mesh, context);
        self.stage = Stage::Searching;
        self.kernel.store.index.fit(mesh.links.arc_count() as usize);
        let kind = Kind::Unmeasured { origin: NONE, g: 0.0, end: End::Goal(0) };
        self.kernel.begin(Node::new(start, kind), Order::EXACT);
    }

    /// True if the search has ended without an answer. Polyanya must then find it.
    pub fn has_failed(&self) -> bool {
        self.stage == Stage::Failed
    }

    pub fn stats(&self) -> Stats {
        self.kernel.stats()
    }

    pub fn lower_bound(&self) -> f64 {
        self.kernel.held_f().0 * (1.0 - INDEX_ROUNDING)
    }

    /// Writes the answer so far, unless it fails. The work that it does is taken off the slice.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn advance(
        &mut self,
        mesh: &MeshState,
        hubs: &HubLabels,
        context: &QueryContext,
        run: &mut Run<'_, '_, Waypoint>,
        found: &mut Answer<Waypoint>,
    ) -> Result<Progress, Error> {
        let (before, max_cost) = (self.stats().work, run.budget.limits.max_cost);
        let mut stop_reason = StopReason::Goal;
        if self.stage == Stage::Searching {
            stop_reason = self.search(mesh, hubs, context, run)?;
            if matches!(stop_reason, StopReason::Goal | StopReason::Exhausted) {
                self.finish(mesh, context, stop_reason, run);
            }
            run.slice = run.slice.saturating_sub(self.stats().work - before);
        }
        found.path.clear();
        if self.stage == Stage::Found {
            found.verdict =
                Order::judge_by_lower_bound(self.cost, self.cost, with_rounding(max_cost))?;
            if run.so_far || found.cost().is_some() {
                found.path.extend(&self.path);
            }
        } else if self.stage == Stage::Searching {
            found.verdict = Order::EXACT.judge(stop_reason, 0.0, self.lower_bound(), max_cost)?;
            let start = Node::new(context.endpoints.starts[0], Kind::Start);
            found.path.extend(run.so_far.then_some(start.waypoint));
        }
        found.stats = self.stats();
        Ok(Progress::new(stop_reason, found.stats))
    }

    fn search(
        &mut self,
        mesh: &MeshState,
        hubs: &HubLabels,
        context: &QueryContext,
        run: &mut Run<'_, '_, Waypoint>,
    ) -> Result<StopReason, Error> {
        let limit = run.budget.limits.max_cost.map(|limit| limit * (1.0 + 2.0 * INDEX_ROUNDING));
        // The goal is announced only if the path to it turns out to be clear.
        let mut tracer = run.tracer.as_mut().map(|tracer| {
            |event: Event<Waypoint>| {
                if event.kind != EventKind::Goal {
                    tracer(event)
                }
            }
        });
        let (budget, tracer) =
            (&run.budget.with_max_cost(limit), tracer.as_mut().map(|it| it as _));
        let expander = &mut WalkExpander { mesh, hubs, context, state: &mut self.state, work: 0 };
        Run { budget, slice: run.slice, tracer, answer: None, so_far: false }.search(
            &mut self.kernel,
            expander,
            &RelaxedTarget(context),
            |node, g, h| (node.waypoint, g, h),
        )
    }

    /// Decides whether the search has an answer, now that it has ended.
    fn finish(
        &mut self,
        mesh: &MeshState,
        context: &QueryContext,
        stop_reason: StopReason,
        run: &mut Run<'_, '_, Waypoint>,
    ) {
        self.legs.clear();
        let last = self.kernel.best(stop_reason, &RelaxedTarget(context));
        let walked = self.kernel.walk_back(last, |Visit { node, .. }| {
            if let Kind::Arrival(walk) | Kind::LinkExit(walk) = node.kind {
                self.legs.push((walk, node.waypoint.arc));
            }
            Ok(())
        });
        let has_arrived = stop_reason == StopReason::Goal && !self.state.is_abandoned;
        let is_clear = has_arrived && walked.is_ok() && self.list_path(mesh, context).is_some();
        self.stage = if is_clear { Stage::Found } else { Stage::Failed };
        if let (true, Some(tracer), Some(&node)) = (is_clear, &mut run.tracer, self.path.last()) {
            tracer(Event { kind: EventKind::Goal, node, g: self.cost, h: 0.0, parent: None });
        }
    }

    /// Lists the path of `legs`, and adds up its cost. `None` if it is not clear.
    fn list_path(&mut self, mesh: &MeshState, context: &QueryContext) -> Option<()> {
        let Self { kernel, state, legs, raycaster, path, cost, .. } = self;
        raycaster.blocked_areas = context.area_costs.blocked_areas(mesh);
        path.clear();
        *cost = 0.0;
        let mut origin = NONE;
        for &(walk, next) in legs.iter().rev() {
            let first = path.len();
            path.extend(state.walks.points(walk));
            path[first].arc = origin;
            *cost += walk_cost(context, &path[first..]);
            *cost += if next == NONE { 0.0 } else { context.arc_cost(mesh, next) };
            if !mesh.cuts.is_empty() || context.area_costs.blocks_any {
                let from = origin_of(mesh, context, origin);
                kernel.charge(follow(mesh, context, from, &mut path[first..], raycaster)?);
            }
            origin = next;
        }
        straighten(mesh, path);
        Some(())
    }
}

/// Moves a walk on the base mesh to the polygons of the current mesh, and returns the work that this
/// took. `None` if something is in its way.
///
/// Each leg goes on from the polygon in which the last ended, so it cannot slip between two walls that touch.
fn follow(
    mesh: &MeshState,
    context: &QueryContext,
    from: &[MeshLocation],
    walk: &mut [Waypoint],
    raycaster: &mut Raycaster,
) -> Option<u64> {
    let (start, mut work) = (walk[0].at, 0);
    let is_open = |at: &&MeshLocation| context.area_costs.allows(mesh.edges[at.polygon].area);
    let starts = from.iter().filter(is_open).filter(|at| at.vertex.at == start);
    let starts = starts.map(|at| at.polygon);
    walk[0].edge = starts.clone().next()?;
    for index in 1..walk.len() {
        let (before, to) = (walk[index - 1], walk[index].at);
        let others = starts.clone().skip(1).filter(|_| before.at == start);
        let polygons = others.chain([before.edge]);
        let end = raycaster.cast(&mesh.edges, polygons, [before.at, to], |_| true);
        work += 1 + raycaster.crossings.len() as u64;
        walk[index].edge = end.filter(|end| end.wall == NONE)?.polygon;
    }
    Some(work)
}
