//! The state of a query that all strategies share.

use super::area_costs::AreaCosts;
use super::endpoints::Endpoints;
use super::goal_heuristic::GoalHeuristic;
use crate::navmesh::geometry::Xz;
use crate::navmesh::mesh::{Edge, MeshState, NONE};

/// A query, resolved against one mesh.
#[derive(Clone, Default)]
pub struct QueryContext {
    pub area_costs: AreaCosts,
    pub endpoints: Endpoints,
    pub goal_heuristic: GoalHeuristic,
}

impl QueryContext {
    /// True if the ground is level and has one cost, so a path's length from above gives its cost.
    #[inline(always)]
    pub fn is_plain(&self, mesh: &MeshState) -> bool {
        self.area_costs.is_uniform && !mesh.has_slopes()
    }

    #[inline(always)]
    pub fn may_cross(&self, mesh: &MeshState, edge: &Edge) -> bool {
        self.endpoints.target_faces.are_behind(edge)
            & !self.area_costs.is_blocked(&mesh.edges, edge)
    }

    /// The node key of the goal. Searches keep the cheapest node for each key: edges come first,
    /// then the goal, then the links.
    #[inline]
    pub fn goal_key(mesh: &MeshState) -> u32 {
        mesh.edges.len()
    }

    #[inline]
    pub fn link_key(mesh: &MeshState, arc: u32) -> u32 {
        Self::goal_key(mesh) + 1 + arc
    }

    /// An upper bound on node keys.
    pub fn keys(mesh: &MeshState) -> usize {
        Self::link_key(mesh, mesh.links.arc_count()) as usize
    }

    /// The position and the key of each link that starts in a polygon, and that the unit may take.
    #[inline]
    pub fn entrances(&self, mesh: &MeshState, polygon: u32) -> impl Iterator<Item = (Xz, u32)> {
        let entrances = mesh.links.entered_in(polygon);
        entrances
            .filter(|&(_, arc)| self.arc_cost(mesh, arc).is_finite())
            .map(|(location, arc)| (location.vertex.at, Self::link_key(mesh, arc)))
    }

    /// What it costs the unit to take a link. Infinite if it may not.
    pub fn arc_cost(&self, mesh: &MeshState, arc: u32) -> f64 {
        let link = mesh.links.arc(arc).link;
        self.area_costs.link_cost(link.cost, link.class).unwrap_or(f64::INFINITY)
    }

    /// The cost of the link with this key, and its exits that are not in a blocked area.
    pub fn exits<'a>(
        &'a self,
        mesh: &'a MeshState,
        key: u32,
    ) -> (f64, impl Iterator<Item = Waypoint> + 'a) {
        let arc = key - Self::link_key(mesh, 0);
        let exits = mesh.links.arc(arc).exits.iter();
        let open = exits.filter(|exit| self.area_costs.allows(mesh.edges[exit.polygon].area));
        let waypoints =
            open.map(move |exit| Waypoint { at: exit.vertex.at, edge: exit.polygon, arc });
        (self.arc_cost(mesh, arc), waypoints)
    }
}

/// A point of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    pub at: Xz,
    /// Any edge of a polygon that contains it.
    pub edge: u32,
    /// The arc of the link by which the path reaches it, or `NONE` if it walks there.
    pub arc: u32,
}

impl Default for Waypoint {
    fn default() -> Self {
        Self::new([0.0; 2], 0)
    }
}

impl Waypoint {
    #[inline(always)]
    pub fn new(at: Xz, edge: u32) -> Self {
        Self { at, edge, arc: NONE }
    }

    #[inline(always)]
    pub fn via_link(&self) -> bool {
        self.arc != NONE
    }
}
