//! The corridor search: A* over polygons, as in Detour.
//!
//! Each polygon is entered once, at the point of its portal that looks best for the goal. The
//! result is a corridor of polygons, which `funnel` turns into a path.

use super::context::{QueryContext, Waypoint};
use crate::error::Error;
use crate::navmesh::geometry::{Xz, along, distance, shortest_crossing};
use crate::navmesh::mesh::{MeshState, NONE};
use crate::query::Points;
use crate::search::{
    Arena, CachedHeap, DenseIndex, Expander, Kernel, Keyed, Length, NO_HEADING, Order, Progress,
    Run, Target, Visit,
};

/// Two routes into a polygon end at different points, so their costs alone cannot be compared. The
/// kernel's g is therefore the cost plus the heuristic, and its h is 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Node {
    pub waypoint: Waypoint,
    cost: f64,
    key: u32,
    /// True if the node lies on the portal that it entered by, which is the waypoint's edge.
    pub is_on_portal: bool,
}

impl Keyed for Node {
    #[inline(always)]
    fn key(&self) -> Option<u32> {
        (self.key != NONE).then_some(self.key)
    }
}

#[derive(Clone, Default)]
pub struct CorridorSearch {
    kernel: Kernel<Arena<Node, Length, DenseIndex>, CachedHeap<Length, u32>>,
    /// The corridor of the last report, from the start.
    pub nodes: Vec<Node>,
}

impl CorridorSearch {
    pub fn begin(&mut self, mesh: &MeshState, context: &QueryContext) {
        self.kernel.store.index.fit(QueryContext::keys(mesh));
        self.kernel.reset(Order::EXACT);
        // The starts may differ by rounding. With equal f, none is reached from another.
        let f = Length(context.goal_heuristic.estimate_from(context.endpoints.starts[0].vertex.at));
        for start in &context.endpoints.starts {
            let (at, key) = (start.vertex.at, start.polygon);
            let node =
                Node { waypoint: Waypoint::new(at, key), cost: 0.0, key, is_on_portal: false };
            self.kernel.add_start(node, f);
        }
    }

    /// Its verdict is for the path through the points of `nodes`. It proves no
    /// bound.
    pub fn advance(
        &mut self,
        mesh: &MeshState,
        context: &QueryContext,
        run: Run<'_, '_, Waypoint>,
    ) -> Result<Progress, Error> {
        let expander = PortalExpander { mesh, context };
        let show = |node: &Node, f: f64, _| (node.waypoint, node.cost, (f - node.cost).max(0.0));
        self.nodes.clear();
        let progress = run.drive_as(
            &mut self.kernel,
            &mut { expander },
            &expander,
            Points::Cells,
            show,
            |_, visit| self.nodes.push(visit.node),
        );
        self.nodes.reverse();
        progress
    }
}

impl Node {
    /// The cost of the link that starts at it.
    pub fn link_cost(&self, mesh: &MeshState, context: &QueryContext) -> f64 {
        context.exits(mesh, self.key).0
    }
}

#[derive(Clone, Copy)]
struct PortalExpander<'a> {
    mesh: &'a MeshState,
    context: &'a QueryContext,
}

impl Target<Node, Length> for PortalExpander<'_> {
    #[inline(always)]
    fn is_goal(&self, node: &Node, _: Length) -> bool {
        node.key == QueryContext::goal_key(self.mesh)
    }

    #[inline(always)]
    fn estimate(&self, _: &Node) -> Length {
        Length(0.0)
    }

    fn report(&self, cost: Length) -> f64 {
        cost.0
    }
}

impl Expander<Node, Length> for PortalExpander<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<Node, Length>,
        mut emit: impl FnMut(Visit<Node, Length>),
    ) -> Result<(), Error> {
        let (Self { mesh, context }, Node { waypoint, cost, key, is_on_portal }) =
            (*self, from.node);
        // A node's f is at least its parent's, so no node is reopened.
        let mut emit = |node: Node| {
            let f = Length(node.cost + context.goal_heuristic.estimate_from(node.waypoint.at));
            emit(Visit { node, g: f.max(from.g), heading: NO_HEADING });
        };
        if key != NONE && key > QueryContext::goal_key(mesh) {
            let (link_cost, exits) = context.exits(mesh, key);
            exits.for_each(|waypoint| {
                emit(Node { waypoint, cost: cost + link_cost, key: NONE, is_on_portal: false })
            });
            return Ok(());
        }
        let polygon = mesh.edges.polygon(waypoint.edge);
        let unit_cost = context.area_costs.cost(polygon.area());
        let aim = context.goal_heuristic.best_target(waypoint.at);
        let node = |at: Xz, edge, key, is_on_portal| Node {
            waypoint: Waypoint::new(at, edge),
            cost: cost + unit_cost * distance(waypoint.at, at),
            key,
            is_on_portal,
        };
        for (index, edge) in polygon.edges.iter().enumerate() {
            if context.may_cross(mesh, edge)
                && !(is_on_portal && polygon.id + index as u32 == waypoint.edge)
            {
                let portal = [edge.at, polygon.edges[polygon.after(index)].at];
                let key = edge.twin - u32::from(mesh.edges[edge.twin].index);
                let at = along(portal, shortest_crossing(portal, waypoint.at, aim));
                emit(node(at, edge.twin, key, true));
            }
        }
        if context.endpoints.may_have_target(polygon.id) {
            let goals = context
                .endpoints
                .arrival_points(polygon, waypoint.at)
                .map(|at| (at, QueryContext::goal_key(mesh)));
            let links = context.entrances(mesh, polygon.id);
            goals.chain(links).for_each(|(at, key)| emit(node(at, polygon.id, key, false)));
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, _: &Node) -> u64 {
        2
    }
}
