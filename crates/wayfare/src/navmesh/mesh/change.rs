//! Replacing polygons of the current mesh, and keeping all that is derived from them up to date.

use super::edges::{ALL_FACES, NONE};
use super::soup::{coinciding, keyed};
use super::state::MeshState;
use crate::navmesh::geometry::{Vertex, along, closest, distance};

/// The polygons that one step of an edit has replaced so far.
#[derive(Default)]
pub struct PolygonChange {
    pub added: Vec<u32>,
    removed: usize,
    /// The edges that lost their twin.
    orphaned: Vec<u32>,
    /// Other edges that may need a twin.
    pub unjoined: Vec<u32>,
}

impl MeshState {
    pub fn begin_change(&mut self) -> PolygonChange {
        self.link_summary.take();
        PolygonChange::default()
    }

    /// If `is_reusable`, new polygons may take its ids.
    pub fn remove_polygon(&mut self, id: u32, is_reusable: bool, change: &mut PolygonChange) {
        self.forget_block(self.edges[id].face);
        self.components.remove(&self.edges, id);
        self.area_components.iter_mut().for_each(|by_area| by_area.remove(&self.edges, id));
        self.area_counts[usize::from(self.edges[id].area)] -= 1;
        self.slope_count -= usize::from(!self.edges.polygon(id).is_level());
        self.edges.remove(id, is_reusable, &mut change.orphaned);
        change.removed += 1;
    }

    /// Makes twins of the edges that run both ways between the same vertices, and finds the corners.
    pub fn join_polygons(&mut self, change: &mut PolygonChange) {
        let mut unjoined = std::mem::take(&mut change.unjoined);
        unjoined.extend(&change.orphaned);
        unjoined.retain(|&edge| self.edges[edge].count > 0 && self.edges[edge].twin == NONE);
        unjoined.sort_unstable();
        unjoined.dedup();
        let from_above = |edge: u32| self.edges.segment(edge).map(|at| Vertex { at, y: 0.0 });
        let mut edges: Vec<_> =
            unjoined.iter().map(|&edge| keyed(edge, from_above(edge))).collect();
        edges.sort_unstable();
        for (one_way, other_way) in coinciding(&edges) {
            for (a, b) in one_way.iter().flat_map(|a| other_way.iter().map(|b| (a.2, b.2))) {
                let is_uncut = self.base.edges.is_live(a) && self.base.edges[a].twin == b;
                // An edge with two twins would make the loop around a vertex endless.
                if self.edges[a].twin == NONE
                    && self.edges[b].twin == NONE
                    && (is_uncut || self.may_join(a, b))
                {
                    for (from, to) in [(a, b), (b, a)] {
                        let faces = is_uncut.then(|| self.base.edges[from].reachable_faces);
                        self.edges.join(from, to, faces.unwrap_or(ALL_FACES));
                    }
                }
            }
        }
        for edge in unjoined {
            self.edges.update_corner(edge);
            self.edges.update_corner(self.edges.next(edge));
        }
    }

    /// True if two edges that coincide seen from above are on one floor, with no wall of the base
    /// mesh between them.
    fn may_join(&self, a: u32, b: u32) -> bool {
        let (base, faces) = (&*self.base, [a, b].map(|edge| self.edges[edge].face));
        let middle = along(self.edges.segment(a), 0.5);
        let is_open_there = |edge: u32| {
            let gap = distance(closest(base.edges.segment(edge), middle), middle);
            base.edges[edge].twin != NONE && gap <= 64.0 * base.tolerances.epsilon
        };
        faces[0] == faces[1]
            || faces.iter().all(|&face| base.polygon(face).ids().any(is_open_there))
                && base.neighbours(faces[0]).contains(&faces[1])
    }

    /// A block of the roadmap depends on its own polygons, and on those that touch them.
    fn forget_changed_blocks(&mut self, PolygonChange { added, orphaned, .. }: &PolygonChange) {
        added.iter().for_each(|&id| self.forget_block(self.edges[id].face));
        // A mesh that is all new has no other blocks.
        if self.area_counts.iter().any(|&count| count > 0) {
            let edges = &self.edges;
            let walls = orphaned
                .iter()
                .filter(|&&edge| edges.is_live(edge))
                .flat_map(|&edge| [edge, edges.next(edge)]);
            let mut faces: Vec<_> = added
                .iter()
                .flat_map(|&id| edges.polygon(id).ids())
                .chain(walls)
                .flat_map(|edge| edges.fan(edge))
                .map(|spoke| edges[spoke].face)
                .collect();
            faces.dedup_by_key(|face| self.base.faces[*face].block);
            faces.into_iter().for_each(|face| self.forget_block(face));
        }
    }

    /// Counts and labels the new polygons, once they are joined.
    pub fn finish_change(&mut self, change: PolygonChange) {
        self.forget_changed_blocks(&change);
        let (edges, PolygonChange { added, removed, orphaned, .. }) = (&self.edges, change);
        self.changed += if removed > 0 { removed } else { added.len() };
        added.iter().for_each(|&id| self.area_counts[usize::from(edges[id].area)] += 1);
        self.slope_count += added.iter().filter(|&&id| !edges.polygon(id).is_level()).count();
        let present = (0..).zip(&self.area_counts).filter(|&(_, &count)| count > 0);
        self.areas = present.map(|(area, _)| area).collect();
        if self.areas.len() > 1 && self.area_components.is_none() {
            self.area_components = Some(self.components.by_area());
        }
        let survivors = orphaned.into_iter().filter(|&edge| edges[edge].count > 0);
        let beside: Vec<_> = survivors.map(|edge| edges.polygon(edge).id).collect();
        for components in [&mut self.components].into_iter().chain(&mut self.area_components) {
            components.update(edges, &added, &beside);
        }
    }
}
