//! The wavefront search: A* over the portals of a mesh, for slopes and for areas that differ in cost. It
//! finds a corridor of polygons, which `corridor` then pulls tight.
//!
//! A node is a front on an interval of a portal. The cost there is the straight-line distance from a source
//! in the unfolded plane, so it has none of the zigzag of a graph over fixed points (Surazhsky et al.,
//! "Fast Exact and Approximate Geodesics on Meshes"). Where the cost changes, the best point of each
//! interval is a new source, as a Steiner point would be. Each interval keeps only its cheapest front.

use rustc_hash::FxHashMap;

use super::context::{QueryContext, Waypoint};
use super::corridor::CorridorStep;
use super::front::{Front, Spread, WHOLE_EDGE};
use super::snell::Legs;
use super::unfolding::EdgeFrame;
use super::vertex_bounds::VertexBounds;
use crate::error::Error;
use crate::navmesh::geometry::{Segment, Xz, along, distance, shortest_crossing};
use crate::navmesh::mesh::{Edge, MeshState, NONE, Polygon};
use crate::query::Points;
use crate::search::{
    Arena, CachedHeap, DenseIndex, Expander, Kernel, Keyed, Length, NO_HEADING, Order, Progress,
    Run, Target, Visit,
};

/// Portals are cut into intervals of about the path's length divided by this: where only the slope varies,
/// and where the cost does.
const RESOLUTION: [f64; 2] = [8.0, 32.0];
/// The fewest and the most intervals of a portal: in those two cases, and on the border between two costs.
const INTERVALS: [[u32; 2]; 3] = [[1, 4], [1, 12], [2, 32]];
/// A front replaces another only if it saves this share of the cost of walking the interval.
const LEAST_GAIN: f64 = 0.004;
/// Ranks above this are equal, so that they fit single precision.
const MAX_RANK: f64 = 1e37;
const BISECTION_STEPS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A start, or the far end of a link.
    Point,
    Portal(Front),
    LinkEntrance,
    Goal,
}

/// A portal's edge and the number of an interval, or the key of a link or the goal and `NONE`.
type Slot = [u32; 2];

/// The kernel's g is the cost plus the heuristic, and its h is 0.
#[derive(Clone, Copy, PartialEq)]
struct Node {
    /// On a portal, the point that looks best for the goal.
    waypoint: Waypoint,
    cost: f64,
    kind: Kind,
    slot: Slot,
    /// The cost by which it was compared with the other nodes of its slot.
    rank: f64,
}

impl Node {
    /// True if it lies on the portal that it entered by, which is the waypoint's edge.
    fn is_on_portal(&self) -> bool {
        matches!(self.kind, Kind::Portal(_))
    }
}

/// Duplicates are found by their slots, before the kernel sees them.
impl Keyed for Node {
    #[inline(always)]
    fn key(&self) -> Option<u32> {
        None
    }
}

/// The lowest rank in each slot so far.
#[derive(Clone, Default)]
struct Ranks {
    first_intervals: VertexBounds,
    others: FxHashMap<Slot, f64>,
}

impl Ranks {
    #[inline(always)]
    fn get(&self, slot: Slot) -> f64 {
        match slot {
            [edge, 0] => self.first_intervals.get(edge),
            _ => self.others.get(&slot).copied().unwrap_or(f64::INFINITY),
        }
    }

    /// Records a rank if it is lower by more than `gain`, and says whether it was.
    #[inline(always)]
    fn improve(&mut self, slot: Slot, rank: f64, gain: f64) -> bool {
        // Some ranks are kept in single precision, rounded up.
        let rank = rank.min(MAX_RANK);
        let is_better = rank * (1.0 + 1e-6) + gain.min(MAX_RANK) + f64::from(f32::MIN_POSITIVE)
            < self.get(slot);
        match slot {
            _ if !is_better => {}
            [edge, 0] => self.first_intervals.lower(edge, rank),
            _ => _ = self.others.insert(slot, rank),
        }
        is_better
    }
}

#[derive(Clone, Default)]
pub struct WavefrontSearch {
    kernel: Kernel<Arena<Node, Length, DenseIndex>, CachedHeap<Length, u32>>,
    ranks: Ranks,
    spacing: f64,
    /// Costs are divided by this, which keeps them within single precision.
    scale: f64,
    /// The corridor of the last report, from the start.
    pub steps: Vec<CorridorStep>,
}

impl WavefrontSearch {
    /// `lower_bound` is one on the cost of the path. It sets how finely long portals are cut.
    pub fn begin(&mut self, mesh: &MeshState, context: &QueryContext, lower_bound: f64) {
        self.kernel.reset(Order::EXACT);
        self.ranks.first_intervals.begin(mesh.edges.len());
        self.ranks.others.clear();
        let costs = &context.area_costs;
        self.spacing = lower_bound / costs.cheapest / RESOLUTION[usize::from(!costs.is_uniform)];
        self.scale = costs.cheapest * mesh.base.bounds().size();
        // The starts may differ by rounding. With equal f, none is reached from another.
        let f = Length(context.goal_heuristic.estimate_from(context.endpoints.starts[0].vertex.at));
        for start in &context.endpoints.starts {
            if context.is_plain(mesh) {
                self.ranks.improve([start.polygon, 0], 0.0, 0.0);
            }
            let waypoint = Waypoint::new(start.vertex.at, start.polygon);
            self.kernel.add_start(
                Node { waypoint, cost: 0.0, kind: Kind::Point, slot: [NONE; 2], rank: 0.0 },
                f,
            );
        }
    }

    /// Its verdict says only whether it found a corridor. It proves no cost and no bound.
    pub fn advance(
        &mut self,
        mesh: &MeshState,
        context: &QueryContext,
        run: Run<'_, '_, Waypoint>,
    ) -> Result<Progress, Error> {
        let Self { kernel, ranks, spacing, scale, steps } = self;
        let expander =
            &mut FrontExpander { mesh, context, ranks, spacing: *spacing, scale: *scale, work: 0 };
        let show = |node: &Node, f: f64, _| (node.waypoint, node.cost, (f - node.cost).max(0.0));
        steps.clear();
        let progress = run.drive_as(kernel, expander, &AnyGoal, Points::Cells, show, |_, visit| {
            steps.push(CorridorStep {
                waypoint: visit.node.waypoint,
                is_on_portal: visit.node.is_on_portal(),
            })
        });
        steps.reverse();
        progress
    }
}

struct AnyGoal;

impl Target<Node, Length> for AnyGoal {
    #[inline(always)]
    fn is_goal(&self, node: &Node, _: Length) -> bool {
        matches!(node.kind, Kind::Goal)
    }

    #[inline(always)]
    fn estimate(&self, _: &Node) -> Length {
        Length(0.0)
    }

    fn report(&self, cost: Length) -> f64 {
        cost.0
    }
}

struct FrontExpander<'a> {
    mesh: &'a MeshState,
    context: &'a QueryContext,
    ranks: &'a mut Ranks,
    spacing: f64,
    scale: f64,
    work: u64,
}

impl Expander<Node, Length> for FrontExpander<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<Node, Length>,
        mut emit: impl FnMut(Visit<Node, Length>),
    ) -> Result<(), Error> {
        let (mesh, context, Node { waypoint, cost, kind, slot, rank }) =
            (self.mesh, self.context, from.node);
        let mut emit = |node: Node| {
            let f = node.cost + context.goal_heuristic.estimate_from(node.waypoint.at);
            emit(Visit { node, g: Length(f), heading: NO_HEADING });
        };
        self.work = 2;
        if self.ranks.get(slot) < rank.min(MAX_RANK) {
            return Ok(());
        } else if kind == Kind::LinkEntrance {
            let (link_cost, exits) = context.exits(mesh, slot[0]);
            exits.for_each(|waypoint| {
                emit(Node { waypoint, cost: cost + link_cost, kind: Kind::Point, ..from.node })
            });
            return Ok(());
        } else if context.is_plain(mesh) {
            self.step_to_polygons(&from.node, from.g.0, &mut emit);
            return Ok(());
        }
        let (polygon, frame) =
            (mesh.edges.polygon(waypoint.edge), EdgeFrame::new(&mesh.edges, waypoint.edge));
        let unit_cost = context.area_costs.cost(polygon.area());
        let spread = match kind {
            Kind::Portal(front) => {
                let window = [front.window[0].max(0.0), front.window[1].min(frame.length)];
                Spread { front: Front { window, ..front }, frame, unit_cost }
            }
            _ => Spread::from_point(frame, mesh.with_height(polygon, waypoint.at), cost, unit_cost),
        };
        let aim = context.goal_heuristic.best_target(waypoint.at);
        for (edge, twin, ends) in spread.portals(polygon) {
            if self.may_cross(&mesh.edges[edge]) {
                // A path may follow the cheap side of a border, and then go back across it.
                let is_way_back = from.node.is_on_portal() && edge == waypoint.edge;
                if !is_way_back || context.area_costs.cost(mesh.edges[twin].area) > unit_cost {
                    self.cross(&spread, twin, ends, aim, &mut emit);
                }
            }
        }
        if context.endpoints.may_have_target(polygon.id) {
            self.find_targets(&spread, polygon, waypoint.at, &mut emit);
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, _: &Node) -> u64 {
        self.work
    }
}

impl FrontExpander<'_> {
    /// Where costs differ, a path may go into a cheap dead end and out again, so bridges rule nothing out.
    #[inline(always)]
    fn may_cross(&self, edge: &Edge) -> bool {
        match self.context.area_costs.is_uniform {
            true => self.context.may_cross(self.mesh, edge),
            false => {
                edge.twin != NONE && self.context.area_costs.allows(self.mesh.edges[edge.twin].area)
            }
        }
    }

    /// On level ground of one cost Polyanya is exact, so this search is wanted there only for its speed. It
    /// then enters each polygon once, as Detour does, at the point that looks best for the goal.
    #[inline(always)]
    fn step_to_polygons(&mut self, from: &Node, least_f: f64, emit: &mut impl FnMut(Node)) {
        let (mesh, context, Node { waypoint, cost, .. }) = (self.mesh, self.context, *from);
        let (polygon, aim) =
            (mesh.edges.polygon(waypoint.edge), context.goal_heuristic.best_target(waypoint.at));
        let mut step = |at: Xz, edge: u32, kind: Kind, slot: Slot| {
            let cost = cost + context.area_costs.cheapest * distance(waypoint.at, at);
            // A rank is at least that of the node before, so no polygon is entered again.
            let rank = (cost + context.goal_heuristic.estimate_from(at)).max(least_f) / self.scale;
            if self.ranks.improve(slot, rank, 0.0) {
                emit(Node { waypoint: Waypoint::new(at, edge), cost, kind, slot, rank });
            }
        };
        for (edge, portal) in polygon.edges.iter().zip(polygon.segments()) {
            if context.may_cross(mesh, edge) {
                let kind = Kind::Portal(Front { source: [0.0; 2], cost, window: WHOLE_EDGE });
                let next = edge.twin - u32::from(mesh.edges[edge.twin].index);
                step(
                    along(portal, shortest_crossing(portal, waypoint.at, aim)),
                    edge.twin,
                    kind,
                    [next, 0],
                );
            }
        }
        if context.endpoints.may_have_target(polygon.id) {
            targets(mesh, context, polygon, waypoint.at)
                .for_each(|(at, kind, slot)| step(at, polygon.id, kind, slot));
        }
    }

    /// Carries a front to each interval of a portal. `edge` belongs to the polygon beyond, and `ends` are
    /// its ends in the front's frame.
    #[inline(always)]
    fn cross(
        &mut self,
        spread: &Spread,
        edge: u32,
        ends: Segment,
        aim: Xz,
        emit: &mut impl FnMut(Node),
    ) {
        let (costs, from_above) = (&self.context.area_costs, self.mesh.edges.segment(edge));
        let (unit_cost, next_cost) = (spread.unit_cost, costs.cost(self.mesh.edges[edge].area));
        let (is_border, span) = (next_cost != unit_cost, distance(ends[0], ends[1]));
        let [fewest, most] = INTERVALS[usize::from(!costs.is_uniform) + usize::from(is_border)];
        let count = ((distance(from_above[0], from_above[1]) / self.spacing) as u32)
            .saturating_add(1)
            .clamp(fewest, most);
        let (step, slots) = (1.0 / f64::from(count), count + 2 * u32::from(!costs.is_uniform));
        self.work += u64::from(slots / 2);
        for number in 0..slots {
            // Cheap paths often pass through the end of a border, and around it through the portals there.
            // So those ends have slots of their own.
            let interval = match number.checked_sub(count) {
                None => [f64::from(number) * step, f64::from(number + 1) * step],
                Some(end) => [f64::from(end); 2],
            };
            let middle = along(ends, interval[0].midpoint(interval[1]));
            if number >= count && !is_border && distance(spread.front.source, middle) > 1e-9 * span
            {
                continue;
            }
            let front = spread.toward(middle);
            let (slot, rank) = ([edge, number], front.cost_at(middle, unit_cost) / self.scale);
            if !self.ranks.improve(
                slot,
                rank,
                LEAST_GAIN * unit_cost.min(next_cost) * span * step / self.scale,
            ) {
                continue;
            }
            let unit_costs = [unit_cost, if is_border { next_cost } else { costs.cheapest }];
            let legs = Legs { views: [(ends, front.source), (from_above, aim)], unit_costs };
            let fraction = cheapest_crossing(interval, &legs);
            let at = along(ends, fraction);
            let (cost, beyond) = match is_border {
                true => {
                    let cost = spread.cost_at(at);
                    (cost, Front { source: [fraction * span, 0.0], cost, window: WHOLE_EDGE })
                }
                false => (front.cost_at(at, unit_cost), front.beyond(ends)),
            };
            let waypoint = Waypoint::new(along(from_above, fraction), edge);
            self.work += 1;
            emit(Node { waypoint, cost, kind: Kind::Portal(beyond), slot, rank });
        }
    }

    #[inline(never)]
    fn find_targets(
        &mut self,
        spread: &Spread,
        polygon: Polygon,
        near: Xz,
        emit: &mut impl FnMut(Node),
    ) {
        let (mesh, context) = (self.mesh, self.context);
        for (at, kind, slot) in targets(mesh, context, polygon, near) {
            let place = spread.frame.place(mesh.with_height(polygon, at));
            let cost = spread.cost_at(place);
            if self.ranks.improve(slot, cost / self.scale, 0.0) {
                emit(Node {
                    waypoint: Waypoint::new(at, polygon.id),
                    cost,
                    kind,
                    slot,
                    rank: cost / self.scale,
                });
            }
        }
    }
}

/// The goals and the entrances of links in a polygon.
fn targets<'a>(
    mesh: &'a MeshState,
    context: &'a QueryContext,
    polygon: Polygon<'a>,
    near: Xz,
) -> impl Iterator<Item = (Xz, Kind, Slot)> {
    let goals = context
        .endpoints
        .arrival_points(polygon, near)
        .map(|at| (at, Kind::Goal, [QueryContext::goal_key(mesh), NONE]));
    goals.chain(
        context.entrances(mesh, polygon.id).map(|(at, key)| (at, Kind::LinkEntrance, [key, NONE])),
    )
}

/// The fraction of a portal, within an interval, at which two legs cost least.
#[inline(always)]
fn cheapest_crossing(interval @ [low, high]: [f64; 2], legs: &Legs) -> f64 {
    if low == high || legs.is_rising(low) {
        return low;
    } else if !legs.is_rising(high) {
        return high;
    }
    let [low, high] = legs.bisect(interval, BISECTION_STEPS);
    low.midpoint(high)
}
