//! The cost of each terrain class of a mesh, for one query.

use crate::navmesh::mesh::{Edge, Edges, MeshState, NONE, Spacing};
use crate::query::Profile;
use crate::terrain::{Ground, cost as class_cost};

/// Costs differ sharply if one is at least this many times another.
const SHARP_CONTRAST: f64 = 8.0;

#[derive(Clone)]
pub struct AreaCosts {
    /// By terrain class, the cost per unit of length. Infinity means blocked.
    costs: [f64; 128],
    pub cheapest: f64,
    /// Whether the areas that are not blocked all cost the same.
    pub is_uniform: bool,
    pub blocks_any: bool,
    /// That of the roadmap that suits these costs.
    pub spacing: Spacing,
    /// The query's costs, if the mesh has links to price.
    link_profile: Profile,
}

impl Default for AreaCosts {
    fn default() -> Self {
        Self {
            costs: [1.0; 128],
            cheapest: 1.0,
            is_uniform: true,
            blocks_any: false,
            spacing: Spacing::Wide,
            link_profile: Profile::default(),
        }
    }
}

impl AreaCosts {
    pub fn set(&mut self, mesh: &MeshState, profile: &Profile) {
        if !mesh.links.list.is_empty() {
            self.link_profile.0.clone_from(&profile.0);
        }
        let (mut cheapest, mut costliest) = (f64::MAX, 0.0_f64);
        self.blocks_any = false;
        for &class in &mesh.areas {
            let cost = Ground { class, cost: class_cost(class) }.cost_for(profile);
            self.costs[usize::from(class % 128)] = cost;
            self.blocks_any |= cost.is_infinite();
            if cost.is_finite() {
                (cheapest, costliest) = (cheapest.min(cost), costliest.max(cost));
            }
        }
        (self.cheapest, self.is_uniform) = (cheapest, costliest <= cheapest);
        self.spacing =
            if costliest >= SHARP_CONTRAST * cheapest { Spacing::Close } else { Spacing::Wide };
    }

    #[inline(always)]
    pub fn cost(&self, area: u8) -> f64 {
        self.costs[usize::from(area % 128)]
    }

    #[inline(always)]
    pub fn allows(&self, area: u8) -> bool {
        self.cost(area).is_finite()
    }

    /// One bit for each terrain class of the mesh that is blocked.
    pub fn blocked_areas(&self, mesh: &MeshState) -> u128 {
        mesh.areas.iter().fold(0, |mask, &area| mask | u128::from(!self.allows(area)) << area)
    }

    /// What a link of this cost and class costs the unit. `None` if it is blocked.
    #[inline]
    pub fn link_cost(&self, cost: f64, class: Option<char>) -> Option<f64> {
        self.link_profile.link_cost(cost, class)
    }

    /// True if the unit sees exactly the base mesh: no cut, link or blocked area. The base's hub labels
    /// are then exact.
    #[inline]
    pub fn sees_base_mesh(&self, mesh: &MeshState) -> bool {
        mesh.cuts.is_empty() && mesh.links.list.is_empty() && !self.blocks_any
    }

    /// True if an edge is a portal into a blocked area.
    #[inline(always)]
    pub fn is_blocked(&self, edges: &Edges, edge: &Edge) -> bool {
        self.blocks_any && edge.twin != NONE && !self.allows(edges[edge.twin].area)
    }

    /// The id of the corner at the start of an edge, or `NONE`. The borders of blocked areas count
    /// as walls, so they add corners.
    #[inline(always)]
    pub fn corner(&self, edges: &Edges, id: u32, edge: &Edge) -> u32 {
        if self.blocks_any {
            edges.wall_at(id, |edge| self.is_blocked(edges, edge)).unwrap_or(NONE)
        } else {
            edge.corner
        }
    }
}
