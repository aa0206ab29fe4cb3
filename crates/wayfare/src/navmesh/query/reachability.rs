//! What a unit can reach from its start. It follows the links and borders between the mesh's
//! components, and visits no polygon.

use super::area_costs::AreaCosts;
use crate::navmesh::mesh::{ComponentArc, Components, MeshLocation, MeshState};

#[derive(Clone, Default)]
pub struct Reachability {
    /// The labels of the components found so far.
    pub reached: Vec<u32>,
    /// By label.
    is_reached: Vec<bool>,
    /// How many of `reached` have had their ways out followed.
    followed: usize,
}

/// The components for a unit, and the links between them. Areas matter only if it has one blocked.
pub fn components_for<'a>(
    mesh: &'a MeshState,
    area_costs: &AreaCosts,
) -> (&'a Components, &'a [ComponentArc]) {
    match mesh.area_components.as_ref().filter(|_| area_costs.blocks_any) {
        Some(by_area) => (by_area, &mesh.link_summary().area_arcs),
        None => (&mesh.components, &mesh.link_summary().component_arcs),
    }
}

impl Reachability {
    /// Starts from locations that are not in a blocked area.
    pub fn begin(&mut self, mesh: &MeshState, area_costs: &AreaCosts, starts: &[MeshLocation]) {
        let (components, _) = components_for(mesh, area_costs);
        self.reached.drain(..).for_each(|label| self.is_reached[label as usize] = false);
        self.is_reached.resize(components.label_count(), false);
        self.followed = 0;
        starts.iter().for_each(|start| self.reach(components.label(start.polygon)));
    }

    /// Whether the unit can get to a polygon. It looks no further than it must.
    #[inline]
    pub fn reaches(&mut self, mesh: &MeshState, area_costs: &AreaCosts, polygon: u32) -> bool {
        let label = components_for(mesh, area_costs).0.label(polygon);
        while !self.is_reached[label as usize] && self.follow_next(mesh, area_costs) {}
        self.is_reached[label as usize]
    }

    /// Finds all that the unit can reach.
    pub fn complete(&mut self, mesh: &MeshState, area_costs: &AreaCosts) {
        while self.follow_next(mesh, area_costs) {}
    }

    pub fn contains(&self, label: u32) -> bool {
        self.is_reached[label as usize]
    }

    /// Follows the ways out of one more component. False if there is none left.
    fn follow_next(&mut self, mesh: &MeshState, area_costs: &AreaCosts) -> bool {
        let Some(&label) = self.reached.get(self.followed) else { return false };
        let (components, arcs) = components_for(mesh, area_costs);
        let arcs = arcs[arcs.partition_point(|arc| arc.from < label)..].iter();
        let linked = arcs
            .take_while(|arc| arc.from == label)
            .filter(|arc| area_costs.link_cost(0.0, arc.class).is_some());
        for next in components.adjacent(label).chain(linked.map(|arc| arc.to)) {
            if !area_costs.blocks_any || area_costs.allows(components.area(next)) {
                self.reach(next);
            }
        }
        self.followed += 1;
        true
    }

    fn reach(&mut self, label: u32) {
        if !std::mem::replace(&mut self.is_reached[label as usize], true) {
            self.reached.push(label);
        }
    }
}
