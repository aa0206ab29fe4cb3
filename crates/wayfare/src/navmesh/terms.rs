//! What the areas of a mesh cost one unit.

use super::edges::{Edge, Edges, NONE};
use crate::query::Profile;
use crate::terrain::{Ground, cost as class_cost};

#[derive(Clone)]
pub struct Terms {
    /// By area, the cost of a unit of length. Infinite is blocked.
    costs: [f64; 128],
    pub cheapest: f64,
    /// Whether the areas that are not blocked all cost the same.
    pub is_uniform: bool,
    pub blocks_any: bool,
}

impl Default for Terms {
    fn default() -> Self {
        Self { costs: [1.0; 128], cheapest: 1.0, is_uniform: true, blocks_any: false }
    }
}

impl Terms {
    pub fn set(&mut self, areas: &[u8], profile: &Profile) {
        let (mut cheapest, mut dearest) = (f64::MAX, 0.0_f64);
        self.blocks_any = false;
        for &class in areas {
            let cost = Ground { class, cost: class_cost(class) }.cost_for(profile);
            self.costs[usize::from(class % 128)] = cost;
            self.blocks_any |= cost.is_infinite();
            if cost.is_finite() {
                (cheapest, dearest) = (cheapest.min(cost), dearest.max(cost));
            }
        }
        (self.cheapest, self.is_uniform) = (cheapest, dearest <= cheapest);
    }

    #[inline(always)]
    pub fn cost(&self, area: u8) -> f64 {
        self.costs[usize::from(area % 128)]
    }

    #[inline(always)]
    pub fn allows(&self, area: u8) -> bool {
        self.cost(area).is_finite()
    }

    /// Whether an edge leads to a blocked area.
    #[inline(always)]
    pub fn shuts(&self, edges: &Edges, edge: &Edge) -> bool {
        self.blocks_any && edge.twin != NONE && !self.allows(edges[edge.twin].area)
    }

    /// What names the corner at the start of an edge, or `NONE`. A blocked area makes corners of its own.
    #[inline(always)]
    pub fn corner(&self, edges: &Edges, id: u32, edge: &Edge) -> u32 {
        if self.blocks_any {
            edges.wall_at(id, |edge| self.shuts(edges, edge)).unwrap_or(NONE)
        } else {
            edge.corner
        }
    }
}
