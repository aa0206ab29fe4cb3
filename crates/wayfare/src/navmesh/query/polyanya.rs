//! Polyanya: exact shortest paths on a mesh of uniform cost (Cui, Harabor and Grastien,
//! "Compromise-free Pathfinding on a Navigation Mesh").
//!
//! Root, interval and corner mean what they do in the paper, and a cone is its search node. There
//! are two differences. Each corner is a node too, so it is expanded only once. And an expansion
//! propagates its cones through a few polygons before it puts them on the open list, because most
//! cones hit a wall in less time than their heuristic would take.

use super::context::{QueryContext, Waypoint};
use super::vertex_bounds::VertexBounds;
use super::visibility::{
    BoundingRay, Cone, LEFT, RIGHT, VisibilitySweep, VisibilityVisitor, is_visible,
};
use crate::error::Error;
use crate::navmesh::geometry::{
    Segment, Xz, along, cross, distance, dot, length, minus, shortest_crossing,
};
use crate::navmesh::mesh::{Edge, MeshState, NONE, Polygon};
use crate::query::Points;
use crate::search::{
    Arena, CachedHeap, DenseIndex, Expander, Kernel, Keyed, Length, NO_HEADING, Order, Progress,
    ROUNDING, Run, Target, Visit,
};

/// The most polygons that one expansion propagates its cones through.
const EAGER_POLYGONS: u64 = 12;

/// A search node. Its g is the cost from the start to its root.
#[derive(Clone, Copy, PartialEq)]
pub struct Node {
    root: Xz,
    /// An edge of the root's polygon, which starts at the root if that is a corner.
    edge: u32,
    /// Only the cheapest node of each key is kept. `NONE` if the node has no duplicates to detect.
    key: u32,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Start,
    /// A corner that was seen from `previous_root`, and hides the ground on one side.
    Corner {
        previous_root: Xz,
        cone_side: usize,
    },
    Cone(Cone),
    LinkEntrance,
    /// The far end of the link with this arc.
    LinkExit(u32),
    Goal,
    /// For `nearest` with `max_cost`: a polygon's closest affordable point to a goal.
    CostLimit,
}

impl Keyed for Node {
    #[inline(always)]
    fn key(&self) -> Option<u32> {
        (self.key != NONE).then_some(self.key)
    }
}

#[derive(Clone, Default)]
pub struct Polyanya {
    kernel: Kernel<Arena<Node, Length, DenseIndex>, CachedHeap<Length, u32>>,
    cones: Vec<Cone>,
    vertex_bounds: VertexBounds,
}

impl Polyanya {
    pub fn begin(&mut self, mesh: &MeshState, context: &QueryContext, order: Order) {
        self.kernel.store.index.fit(QueryContext::keys(mesh));
        self.kernel.reset(order);
        self.vertex_bounds.begin(mesh.edges.len());
        for start in &context.endpoints.starts {
            let node =
                Node { root: start.vertex.at, edge: start.polygon, key: NONE, kind: Kind::Start };
            self.kernel.add_start(node, Length(0.0));
        }
    }

    pub fn advance(
        &mut self,
        mesh: &MeshState,
        context: &QueryContext,
        run: Run<'_, '_, Waypoint>,
        points: Points,
    ) -> Result<Progress, Error> {
        let target = MeshTarget { mesh, context };
        let expander = &mut ConeExpander {
            target,
            cones: &mut self.cones,
            vertex_bounds: &mut self.vertex_bounds,
            work: 0,
        };
        // A trace shows a cone as the best point of its interval.
        let show = |node: &Node, g: f64, h: f64| match node.kind {
            Kind::Cone(cone) => {
                let (interval, aim) = (
                    target.interval(node.root, &cone),
                    minus(context.goal_heuristic.best_target(node.root), node.root),
                );
                let [x, z] = along(interval, shortest_crossing(interval, [0.0; 2], aim));
                let ahead = context.area_costs.cheapest * length([x, z]);
                (
                    Waypoint::new([node.root[0] + x, node.root[1] + z], cone.edge),
                    g + ahead,
                    (h - ahead).max(0.0),
                )
            }
            _ => (node.waypoint(), g, h),
        };
        run.drive_as(&mut self.kernel, expander, &target, points, show, |path, visit| {
            if !matches!(visit.node.kind, Kind::Cone(_)) {
                path.push(visit.node.waypoint());
            }
        })
    }
}

impl Node {
    fn waypoint(&self) -> Waypoint {
        let arc = if let Kind::LinkExit(arc) = self.kind { arc } else { NONE };
        Waypoint { at: self.root, edge: self.edge, arc }
    }
}

#[derive(Clone, Copy)]
struct MeshTarget<'a> {
    mesh: &'a MeshState,
    context: &'a QueryContext,
}

impl MeshTarget<'_> {
    /// A cone's interval: the part of its portal between its rays, relative to its root. It is
    /// widened by the rounding error, so the heuristic never overestimates.
    #[inline(always)]
    fn interval(&self, root: Xz, cone: &Cone) -> Segment {
        let [left, right] = self.mesh.edges.segment(cone.edge).map(|end| minus(end, root));
        let cut = |bound: BoundingRay, end: Xz, other: Xz| {
            let ray = minus(bound.through, root);
            let rounding = 4.0
                * f64::EPSILON
                * (ray[0].abs() + ray[1].abs())
                * (end[0].abs() + end[1].abs() + other[0].abs() + other[1].abs());
            let (outside, inside) =
                (cross(ray, end).abs() - rounding, cross(ray, other).abs() + rounding);
            along([end, other], outside.max(0.0) / (outside.abs() + inside))
        };
        [cut(cone.rays[RIGHT], right, left), cut(cone.rays[LEFT], left, right)]
    }
}

impl Target<Node, Length> for MeshTarget<'_> {
    #[inline(always)]
    fn is_goal(&self, node: &Node, _: Length) -> bool {
        matches!(node.kind, Kind::Goal)
    }

    #[inline(always)]
    fn estimate(&self, node: &Node) -> Length {
        Length(match &node.kind {
            Kind::Goal => 0.0,
            Kind::Cone(cone) => {
                let interval = self.interval(node.root, cone);
                self.context.goal_heuristic.estimate(|to| {
                    let to = minus(to, node.root);
                    let crossing_point = along(interval, shortest_crossing(interval, [0.0; 2], to));
                    length(crossing_point) + distance(crossing_point, to)
                })
            }
            _ => self.context.goal_heuristic.estimate_from(node.root),
        })
    }

    fn report(&self, cost: Length) -> f64 {
        cost.0
    }

    fn distance_to_goal(&self, node: &Node) -> Option<f64> {
        let Self { mesh, context } = self;
        let vertex = context
            .endpoints
            .nearest_max_cost
            .map(|_| mesh.with_height(mesh.edges.polygon(node.edge), node.root))?;
        context.endpoints.requested[1..].iter().map(|goal| goal.distance(vertex)).reduce(f64::min)
    }
}

struct ConeExpander<'a> {
    target: MeshTarget<'a>,
    cones: &'a mut Vec<Cone>,
    vertex_bounds: &'a mut VertexBounds,
    work: u64,
}

impl Expander<Node, Length> for ConeExpander<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<Node, Length>,
        emit: impl FnMut(Visit<Node, Length>),
    ) -> Result<(), Error> {
        let (MeshTarget { mesh, context }, Visit { node: Node { root, edge, key, kind }, g, .. }) =
            (self.target, *from);
        if matches!(kind, Kind::Corner { .. }) && self.vertex_bounds.get(key) < g.0 {
            self.work = 1;
            return Ok(());
        }
        let visitor = SuccessorVisitor {
            target: self.target,
            root,
            g: g.0,
            unit_cost: context.area_costs.cheapest,
            vertex_bounds: self.vertex_bounds,
            emit,
        };
        let mut sweep = VisibilitySweep { edges: &mesh.edges, root, cones: self.cones, visitor };
        match kind {
            Kind::Corner { previous_root, cone_side: RIGHT } => {
                sweep.start_at_corner(edge, previous_root, RIGHT)
            }
            Kind::Corner { previous_root, .. } => sweep.start_at_corner(edge, previous_root, LEFT),
            Kind::Cone(cone) => sweep.cones.push(cone),
            Kind::Start | Kind::LinkExit(_) => sweep.start_in_polygon(mesh.edges.polygon(edge)),
            Kind::LinkEntrance => {
                let (cost, exits) = context.exits(mesh, key);
                for Waypoint { at, edge, arc } in exits {
                    sweep.visitor.add(
                        Node { root: at, edge, key: NONE, kind: Kind::LinkExit(arc) },
                        g.0 + cost,
                    );
                }
            }
            Kind::Goal | Kind::CostLimit => {}
        }
        self.work = 2 + sweep.propagate(EAGER_POLYGONS) + sweep.cones.len() as u64;
        while let Some(cone) = sweep.cones.pop() {
            sweep.visitor.add(Node { root, edge, key: NONE, kind: Kind::Cone(cone) }, g.0);
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, _: &Node) -> u64 {
        self.work
    }

    fn cost(&mut self, from: Node, to: &Visit<Node, Length>) -> Result<Length, Error> {
        let MeshTarget { mesh, context } = self.target;
        Ok(Length(match from.kind {
            Kind::LinkEntrance => context.exits(mesh, from.key).0,
            _ => context.area_costs.cheapest * distance(from.root, to.node.root),
        }))
    }
}

/// Turns what is visible from one root into successor nodes.
struct SuccessorVisitor<'a, F> {
    target: MeshTarget<'a>,
    root: Xz,
    g: f64,
    unit_cost: f64,
    vertex_bounds: &'a mut VertexBounds,
    emit: F,
}

impl<F: FnMut(Visit<Node, Length>)> SuccessorVisitor<'_, F> {
    #[inline(always)]
    fn cost(&self, at: Xz) -> f64 {
        self.g + self.unit_cost * distance(self.root, at)
    }

    /// Adds a node that the root reaches in a straight line.
    #[inline(always)]
    fn add_visible(&mut self, root: Xz, edge: u32, key: u32, kind: Kind) {
        self.add(Node { root, edge, key, kind }, self.cost(root));
    }

    #[inline(always)]
    fn add(&mut self, node: Node, cost: f64) {
        (self.emit)(Visit { node, g: Length(cost), heading: NO_HEADING });
    }

    #[inline(never)]
    fn find_targets(&mut self, polygon: Polygon, rays: Option<[BoundingRay; 2]>) {
        let (MeshTarget { mesh, context }, root, edge) = (self.target, self.root, polygon.id);
        // Points on a circle are computed, so they are exact only to within rounding.
        let epsilon = if context.endpoints.policy.within > 0.0
            || context.endpoints.nearest_max_cost.is_some()
        {
            mesh.base.tolerances.epsilon
        } else {
            0.0
        };
        let is_in_cone = |at: Xz| {
            let is_near = |(bound, sign): (&BoundingRay, f64)| {
                sign * bound.side(root, at) >= -epsilon * distance(root, bound.through)
            };
            rays.is_none_or(|rays| rays.iter().zip([1.0, -1.0]).all(is_near))
        };
        for at in context.endpoints.arrival_points(polygon, root).filter(|&at| is_in_cone(at)) {
            self.add_visible(at, edge, QueryContext::goal_key(mesh), Kind::Goal);
        }
        if let Some(max_cost) = context.endpoints.nearest_max_cost {
            let radius = (max_cost - self.g).max(0.0) / self.unit_cost;
            let closest = context.endpoints.requested[1..]
                .iter()
                .filter_map(|goal| polygon.closest_within(goal.at, root, radius));
            for at in closest.map(|at| polygon.nudge_inside(at)).filter(|&at| is_in_cone(at)) {
                self.add(
                    Node { root: at, edge, key: NONE, kind: Kind::CostLimit },
                    self.cost(at).min(max_cost),
                );
            }
        }
        for (at, key) in context.entrances(mesh, edge) {
            if is_visible(root, rays, at) {
                self.add_visible(at, edge, key, Kind::LinkEntrance);
            }
        }
    }
}

impl<F: FnMut(Visit<Node, Length>)> VisibilityVisitor for SuccessorVisitor<'_, F> {
    #[inline(always)]
    fn may_cross(&self, edge: &Edge) -> bool {
        self.target.context.may_cross(self.target.mesh, edge)
    }

    #[inline(always)]
    fn visit_polygon(&mut self, polygon: Polygon, rays: Option<[BoundingRay; 2]>) {
        if self.target.context.endpoints.may_have_target(polygon.id) {
            self.find_targets(polygon, rays);
        }
    }

    #[inline(always)]
    fn visit_vertex(&mut self, vertex: &Edge, [right, left]: [&Edge; 2]) -> [bool; 2] {
        // Blocked areas can split the floor around a corner, so its parts cannot share a bound.
        if self.target.context.area_costs.blocks_any {
            return [true; 2];
        }
        let cost = self.cost(vertex.at);
        self.vertex_bounds.lower(vertex.corner, cost);
        let is_wanted = |other: &Edge| {
            let (lead, edge) = (
                cost * (1.0 - ROUNDING) - self.vertex_bounds.get(other.corner),
                minus(other.at, vertex.at),
            );
            lead * lead.abs() <= self.unit_cost * self.unit_cost * dot(edge, edge)
        };
        [is_wanted(right), is_wanted(left)]
    }

    #[inline(always)]
    fn visit_tangent(&mut self, id: u32, edge: &Edge, cone_side: usize) {
        let key = self.target.context.area_costs.corner(&self.target.mesh.edges, id, edge);
        if key != NONE && self.cost(edge.at) <= self.vertex_bounds.get(key) {
            let kind = Kind::Corner { previous_root: self.root, cone_side };
            self.add_visible(edge.at, id, key, kind);
        }
    }
}
