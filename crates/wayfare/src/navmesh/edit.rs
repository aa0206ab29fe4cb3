//! Adding and removing obstacles: putting recut polygons in the place of the old ones.

use std::sync::Arc;

use super::bounds::Bounds;
use super::edges::{ANYWHERE, NONE};
use super::obstacle::Obstacle;
use super::plane::{Vertex, along, closest, distance};
use super::recut::{Plan, Recut};
use super::ring::Ring;
use super::soup::{coinciding, keyed};
use super::surface::Surface;
use super::tile::Tile;
use crate::error::Error;

impl Surface {
    /// Adds an obstacle, or removes it if the mesh has it. A failure changes nothing.
    pub fn toggle(&mut self, id: u64, obstacle: Arc<Obstacle>) -> Result<(), Error> {
        let Plan { mut faces, rings } = Recut::plan(self, id, &obstacle)?;
        self.version += 1;
        if self.obstacles.remove(&id).is_none() {
            self.obstacles.insert(id, obstacle);
        }
        let (mut loose, mut changed) = (Vec::new(), Bounds::EMPTY);
        for ((face, index), rings) in rings {
            let Some(tiles) = faces.get_mut(&face) else { continue };
            changed = changed.and(tiles[index].bounds);
            self.replace(face, Arc::make_mut(&mut tiles[index]), &rings, &mut loose);
            let is_whole = matches!(&tiles[..], [tile] if tile.polygons == [self.base.polygon(face).id] && tile.obstacles.is_empty());
            self.cuts[face] = (!is_whole).then(|| tiles.clone().into());
        }
        loose.retain(|&edge| self.edges[edge].count > 0 && self.edges[edge].twin == NONE);
        self.join(&mut loose);
        for edge in loose {
            self.edges.label(edge);
            self.edges.label(self.edges.next(edge));
        }
        self.place_links(&changed);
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
            cuts: self.cuts.clone(),
            hubs: None,
            ..*self
        }
    }

    /// Gives a tile these polygons, keeping those that it has already. Lists the edges that may be joined.
    fn replace(&mut self, face: u32, tile: &mut Tile, rings: &[Ring], loose: &mut Vec<u32>) {
        let base = Arc::clone(&self.base);
        let (uncut, mut old) = (base.polygon(face), std::mem::take(&mut tile.polygons));
        let mut new = Vec::new();
        for ring in rings {
            match old
                .iter()
                .position(|&id| self.edges.polygon(id).vertices().eq(ring.iter().copied()))
            {
                Some(same) => tile.polygons.push(old.swap_remove(same)),
                None => new.push(ring),
            }
        }
        // A face keeps its own edges for when it is whole again.
        old.into_iter().for_each(|id| self.edges.remove(id, id != uncut.id, loose));
        for ring in new {
            let is_uncut = uncut.vertices().eq(ring.iter().copied());
            let (id, born) = if is_uncut {
                (uncut.id, 0)
            } else {
                (self.edges.allocate(ring.len()), self.version)
            };
            self.edges.write(id, ring, face, uncut.area(), born);
            tile.polygons.push(id);
        }
        loose.extend(tile.polygons.iter().flat_map(|&id| self.edges.polygon(id).ids()));
    }

    /// Makes twins of the edges that run both ways between the same vertices.
    fn join(&mut self, loose: &mut Vec<u32>) {
        loose.sort_unstable();
        loose.dedup();
        let from_above = |edge: u32| self.edges.segment(edge).map(|at| Vertex { at, y: 0.0 });
        let mut edges: Vec<_> = loose.iter().map(|&edge| keyed(edge, from_above(edge))).collect();
        for (one_way, other_way) in coinciding(&mut edges) {
            for (a, b) in one_way.iter().flat_map(|a| other_way.iter().map(|b| (a.2, b.2))) {
                // An edge with two twins would make a walk around a vertex endless.
                if self.edges[a].twin == NONE && self.edges[b].twin == NONE && self.may_join(a, b) {
                    let is_uncut = b < self.base.edges.len() && a < self.base.edges.len();
                    for (from, to) in [(a, b), (b, a)] {
                        self.edges.join(
                            from,
                            to,
                            if is_uncut { self.base.edges[from].behind } else { ANYWHERE },
                        );
                    }
                }
            }
        }
    }

    /// Whether no wall of the base, and no height, parts two edges that coincide seen from above.
    fn may_join(&self, a: u32, b: u32) -> bool {
        let (base, faces) = (&*self.base, [a, b].map(|edge| self.edges[edge].face));
        let middle = along(self.edges.segment(a), 0.5);
        let is_open_there = |edge: u32| {
            let gap = distance(closest(base.edges.segment(edge), middle), middle);
            base.edges[edge].twin != NONE && gap <= 64.0 * base.scale.grain
        };
        faces[0] == faces[1]
            || faces.iter().all(|&face| base.polygon(face).ids().any(is_open_there))
                && base.neighbours(faces[0]).contains(&faces[1])
    }
}
