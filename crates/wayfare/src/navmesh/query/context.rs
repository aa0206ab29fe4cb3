//! The state of a query that all strategies share.

use super::area_costs::AreaCosts;
use super::endpoints::Endpoints;
use super::goal_heuristic::GoalHeuristic;
use crate::navmesh::geometry::Xz;
use crate::navmesh::mesh::{Edge, MeshState};

/// A query, resolved against one mesh.
#[derive(Clone, Default)]
pub struct QueryContext {
    pub area_costs: AreaCosts,
    pub endpoints: Endpoints,
    pub goal_heuristic: GoalHeuristic,
}

impl QueryContext {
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
    pub fn link_key(mesh: &MeshState, link: u32) -> u32 {
        Self::goal_key(mesh) + 1 + link
    }

    /// An upper bound on node keys.
    pub fn keys(mesh: &MeshState) -> usize {
        Self::link_key(mesh, mesh.links.list.len() as u32) as usize
    }

    /// The cost of the link with this key, and its exits that are not in a blocked area.
    pub fn exits<'a>(
        &'a self,
        mesh: &'a MeshState,
        key: u32,
    ) -> (f64, impl Iterator<Item = Waypoint> + 'a) {
        let link = &mesh.links.list[(key - Self::link_key(mesh, 0)) as usize];
        let open =
            link.exits.iter().filter(|exit| self.area_costs.allows(mesh.edges[exit.polygon].area));
        (
            link.cost,
            open.map(|exit| Waypoint { at: exit.vertex.at, edge: exit.polygon, via_link: true }),
        )
    }
}

/// A point of a path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Waypoint {
    pub at: Xz,
    /// Any edge of a polygon that contains it.
    pub edge: u32,
    /// True if the path reaches it by a link, not by walking.
    pub via_link: bool,
}

impl Waypoint {
    #[inline(always)]
    pub fn new(at: Xz, edge: u32) -> Self {
        Self { at, edge, via_link: false }
    }
}
