//! Applying a carve plan: replacing the old polygons and joining the new ones to their neighbours.

use std::sync::Arc;

use super::plan::{CarvePlan, CarvePlanner};
use crate::error::Error;
use crate::navmesh::geometry::{Bounds, Ring, Vertex, along, closest, distance};
use crate::navmesh::mesh::{ALL_FACES, MeshState, NONE, Obstacle, Sector, coinciding, keyed};

impl MeshState {
    /// Adds an obstacle, or removes it if the mesh has it. A failure changes nothing.
    pub fn toggle_obstacle(&mut self, id: u64, obstacle: Arc<Obstacle>) -> Result<(), Error> {
        let CarvePlan { mut faces, rings } = CarvePlanner::plan(self, id, &obstacle)?;
        self.version += 1;
        if self.obstacles.remove(&id).is_none() {
            self.obstacles.insert(id, obstacle);
        }
        let (mut unjoined, mut changed) = (Vec::new(), Bounds::EMPTY);
        for ((face, index), rings) in rings {
            let Some(sectors) = faces.get_mut(&face) else { continue };
            changed = changed.union(sectors[index].bounds);
            self.replace(face, Arc::make_mut(&mut sectors[index]), &rings, &mut unjoined);
            let is_whole = matches!(&sectors[..], [only]
                if only.polygons == [self.base.polygon(face).id] && only.obstacles.is_empty());
            self.sectors[face] = (!is_whole).then(|| sectors.clone().into());
        }
        unjoined.retain(|&edge| self.edges[edge].count > 0 && self.edges[edge].twin == NONE);
        self.join(&mut unjoined);
        for edge in unjoined {
            self.edges.update_corner(edge);
            self.edges.update_corner(self.edges.next(edge));
        }
        self.locate_links(&changed);
        Ok(())
    }

    /// The mesh without its obstacles and links.
    pub fn uncut(&self) -> Self {
        let (obstacles, links) = Default::default();
        Self {
            edges: self.base.edges.clone(),
            obstacles,
            links,
            base: Arc::clone(&self.base),
            sectors: self.sectors.clone(),
            hubs: None,
            ..*self
        }
    }

    /// Replaces a sector's polygons with these rings, and keeps those that are unchanged. Appends
    /// the edges that may need a twin to `unjoined`.
    fn replace(&mut self, face: u32, sector: &mut Sector, rings: &[Ring], unjoined: &mut Vec<u32>) {
        let base = Arc::clone(&self.base);
        let (uncut, mut old) = (base.polygon(face), std::mem::take(&mut sector.polygons));
        let mut new = Vec::new();
        for ring in rings {
            let is_same = |&id: &u32| self.edges.polygon(id).vertices().eq(ring.iter().copied());
            match old.iter().position(is_same) {
                Some(same) => sector.polygons.push(old.swap_remove(same)),
                None => new.push(ring),
            }
        }
        // The edges of an uncut face are not reused, so it keeps its id when it is restored.
        old.into_iter().for_each(|id| self.edges.remove(id, id != uncut.id, unjoined));
        for ring in new {
            let is_uncut = uncut.vertices().eq(ring.iter().copied());
            let (id, created_in) = if is_uncut {
                (uncut.id, 0)
            } else {
                (self.edges.allocate(ring.len()), self.version)
            };
            self.edges.write(id, ring, face, uncut.area(), created_in);
            sector.polygons.push(id);
        }
        unjoined.extend(sector.polygons.iter().flat_map(|&id| self.edges.polygon(id).ids()));
    }

    /// Makes twins of the edges that run both ways between the same vertices.
    fn join(&mut self, unjoined: &mut Vec<u32>) {
        unjoined.sort_unstable();
        unjoined.dedup();
        let from_above = |edge: u32| self.edges.segment(edge).map(|at| Vertex { at, y: 0.0 });
        let mut edges: Vec<_> =
            unjoined.iter().map(|&edge| keyed(edge, from_above(edge))).collect();
        edges.sort_unstable();
        for (one_way, other_way) in coinciding(&edges) {
            for (a, b) in one_way.iter().flat_map(|a| other_way.iter().map(|b| (a.2, b.2))) {
                // An edge with two twins would make the loop around a vertex endless.
                if self.edges[a].twin == NONE && self.edges[b].twin == NONE && self.may_join(a, b) {
                    let is_uncut = b < self.base.edges.len() && a < self.base.edges.len();
                    for (from, to) in [(a, b), (b, a)] {
                        let faces = is_uncut.then(|| self.base.edges[from].reachable_faces);
                        self.edges.join(from, to, faces.unwrap_or(ALL_FACES));
                    }
                }
            }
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
}
