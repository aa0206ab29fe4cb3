//! Planning an edit: computing the new polygons of the sectors that a cut affects.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::clip::{CutWelder, WELD_TOLERANCE};
use crate::error::Error;
use crate::navmesh::geometry::{Bounds, Vertex, Xz, is_near_segment, project, ring};
use crate::navmesh::mesh::{Cut, MeshState, Piece, Sector, Sectors, Tile};

/// A face, and an index into its sectors.
pub type SectorId = (u32, usize);

/// Holds copies of the sectors around an edit, and changes those. The mesh itself is only read.
pub struct CarvePlanner<'a> {
    mesh: &'a MeshState,
    epsilon: f64,
    faces: BTreeMap<u32, Sectors>,
}

/// The result of a [`CarvePlanner`].
pub struct CarvePlan {
    pub faces: BTreeMap<u32, Sectors>,
    /// The new polygons of each affected sector.
    pub polygons: Vec<(SectorId, Vec<Piece>)>,
}

impl<'a> CarvePlanner<'a> {
    pub fn new(mesh: &'a MeshState) -> Self {
        Self { mesh, epsilon: mesh.base.tolerances.epsilon, faces: BTreeMap::new() }
    }

    /// Plans to add a cut, or to remove it if the mesh has it.
    pub fn toggle(mut self, id: u64, cut: &Arc<Cut>) -> Result<CarvePlan, Error> {
        let (mesh, mut faces, mut changed) = (self.mesh, Vec::new(), Vec::new());
        mesh.base.for_each_near(&cut.bounds, |face| faces.push(face));
        faces.sort_unstable();
        for face in faces {
            match mesh.cuts.contains_key(&id) {
                true => self.remove(face, id, cut, &mut changed),
                false => self.add(face, id, cut, &mut changed),
            }
        }
        self.finish(changed, Vec::new())
    }

    /// Plans to make the mesh's cuts in new tiles, and to fit the faces along their border to them.
    pub fn new_tiles(mut self, tiles: &[Arc<Tile>], border: &[u32]) -> Result<CarvePlan, Error> {
        let (mesh, mut changed) = (self.mesh, Vec::new());
        for (&id, cut) in &mesh.cuts {
            for tile in tiles.iter().filter(|tile| tile.tree.bounds().intersects(&cut.bounds)) {
                let add = |face| self.add(tile.faces.start + face, id, cut, &mut changed);
                tile.tree.for_each_near(&cut.bounds, add);
            }
        }
        let faces = border.iter().map(|&edge| mesh.base.edges[edge].face);
        let carved = faces.flat_map(|face| {
            let count = mesh.sectors[face].as_ref().map_or(0, |sectors| sectors.len());
            (0..count).map(move |index| (face, index))
        });
        changed.sort_unstable();
        changed.dedup();
        self.finish(changed, carved.collect())
    }

    /// Carves the sectors whose cuts have changed. Then plans the polygons of those, of the sectors
    /// whose neighbours have changed, and of all around them.
    fn finish(mut self, changed: Vec<SectorId>, beside: Vec<SectorId>) -> Result<CarvePlan, Error> {
        let mesh = self.mesh;
        for &sector in changed.iter().filter(|sector| !mesh.base.is_sliver(sector.0)) {
            let mut welder = self.welder(sector);
            self.sector_mut(sector).carve(&mut welder);
        }
        let changed = [changed, beside].concat();
        let neighbours = changed.iter().flat_map(|&(face, _)| mesh.base.neighbours(face));
        let slivers: Vec<_> =
            neighbours.filter(|&face| mesh.base.is_sliver(face)).map(|face| (face, 0)).collect();
        let touched: BTreeSet<_> =
            changed.into_iter().chain(slivers).flat_map(|sector| self.around(sector)).collect();
        let polygons = touched
            .into_iter()
            .map(|sector| Ok((sector, self.polygons(sector)?)))
            .collect::<Result<_, Error>>()?;
        Ok(CarvePlan { faces: self.faces, polygons })
    }

    fn add(&mut self, face: u32, id: u64, cut: &Arc<Cut>, changed: &mut Vec<SectorId>) {
        let is_sliver = self.mesh.base.is_sliver(face);
        if is_sliver && cut.area.is_some() {
            return;
        }
        for index in 0..self.sectors(face).len() {
            let (sector, epsilon) = ((face, index), self.epsilon);
            if !self.sectors(face)[index].is_touched_by(cut, epsilon) {
                continue;
            }
            self.sector_mut(sector).cuts.push((id, Arc::clone(cut)));
            changed.push(sector);
            if is_sliver || !self.sectors(face)[index].is_crowded() {
                continue;
            }
            let mut welder = self.welder(sector);
            let sectors = self.sectors(face);
            if let Some([first, second]) = sectors[index].halves(&mut welder) {
                sectors[index] = first.into();
                changed.push((face, sectors.len()));
                sectors.push(second.into());
            }
        }
    }

    fn remove(&mut self, face: u32, id: u64, cut: &Cut, changed: &mut Vec<SectorId>) {
        let (whole, epsilon, before) = (self.mesh.base.polygon(face), self.epsilon, changed.len());
        let sectors = self.sectors(face);
        for (index, sector) in sectors.iter_mut().enumerate() {
            if sector.bounds.intersects(&cut.bounds)
                && sector.cuts.iter().any(|other| other.0 == id)
            {
                Arc::make_mut(sector).cuts.retain(|other| other.0 != id);
                changed.push((face, index));
            }
        }
        if changed.len() > before && sectors.iter().all(|sector| sector.cuts.is_empty()) {
            let polygons = sectors.iter().flat_map(|sector| &sector.polygons).copied().collect();
            *sectors = vec![Sector { polygons, ..Sector::whole(whole, epsilon) }.into()];
            changed.splice(before.., [(face, 0)]);
        }
    }

    fn sectors(&mut self, face: u32) -> &mut Sectors {
        self.faces.entry(face).or_insert_with(|| match &self.mesh.sectors[face] {
            Some(sectors) => Sectors::clone(sectors),
            None => vec![Sector::whole(self.mesh.base.polygon(face), self.epsilon).into()],
        })
    }

    fn sector_mut(&mut self, (face, index): SectorId) -> &mut Sector {
        Arc::make_mut(&mut self.sectors(face)[index])
    }

    /// A sector, and every sector that may share an edge with it.
    fn around(&mut self, (face, index): SectorId) -> Vec<SectorId> {
        let (bounds, mut around) = (self.sectors(face)[index].bounds, Vec::new());
        for face in self.mesh.base.neighbours(face) {
            let sectors = self.sectors(face).iter().enumerate();
            let near = sectors.filter(|(_, sector)| sector.bounds.intersects(&bounds));
            around.extend(near.map(|(index, _)| (face, index)));
        }
        around
    }

    /// A sliver is too thin to carve, so it is left out of the mesh while an obstacle touches it or a
    /// neighbour is carved. Its neighbours then join directly, through its vertices.
    fn is_left_out(&mut self, face: u32) -> bool {
        let base = &*self.mesh.base;
        let is_cut = |face| self.sectors(face).iter().any(|sector| !sector.cuts.is_empty());
        base.is_sliver(face) && base.neighbours(face).into_iter().any(is_cut)
    }

    /// The vertices that carving has added in a sector and on its borders, and the width of the
    /// slivers there that are left out.
    fn cut_vertices(&mut self, sector @ (face, index): SectorId) -> (Vec<Xz>, f64) {
        let (base, bounds, mut cut_vertices) =
            (&*self.mesh.base, self.sectors(face)[index].bounds, Vec::new());
        let around = self.around(sector);
        let left_out: Vec<_> = around.iter().map(|&(face, _)| self.is_left_out(face)).collect();
        let around = around.into_iter().zip(left_out);
        let gaps =
            around.clone().filter(|&(_, is_out)| is_out).map(|((face, _), _)| base.width(face));
        let gap = gaps.sum();
        for ((face, index), is_left_out) in around {
            let (uncut, vertices) = (
                base.polygon(face),
                self.faces[&face][index].pieces.iter().flat_map(|piece| &piece.ring),
            );
            let is_cut_vertex = |at: &Xz| {
                bounds.contains_xz(*at)
                    && (is_left_out || uncut.edges.iter().all(|edge| edge.at != *at))
            };
            cut_vertices.extend(vertices.map(|vertex| vertex.at).filter(is_cut_vertex));
        }
        cut_vertices.sort_unstable_by_key(|at| at.map(f64::to_bits));
        cut_vertices.dedup();
        (cut_vertices, gap)
    }

    fn welder(&mut self, sector: SectorId) -> CutWelder {
        let (known, gap) = self.cut_vertices(sector);
        CutWelder { known, epsilon: self.epsilon, gap }
    }

    /// The final polygons of a sector: its pieces, with their neighbours' vertices inserted, split
    /// until they are exactly convex.
    fn polygons(&mut self, sector @ (face, index): SectorId) -> Result<Vec<Piece>, Error> {
        if self.mesh.base.is_sliver(face) {
            let is_kept = !self.is_left_out(face);
            return Ok(Vec::from_iter(is_kept.then(|| Piece::of(self.mesh.base.polygon(face)))));
        }
        let ((cut_vertices, gap), mut rings) = (self.cut_vertices(sector), Vec::new());
        // A vertex this close to an edge counts as on it.
        let tolerance = 2.0 * (WELD_TOLERANCE * self.epsilon + gap);
        for &Piece { ring: ref piece, area } in &self.faces[&face][index].pieces {
            let bounds = Bounds::of_ring(piece).expanded(tolerance, 0.0);
            let near: Vec<_> = cut_vertices
                .iter()
                .copied()
                .filter(|&at| bounds.contains_xz(at) && piece.iter().all(|own| own.at != at))
                .collect();
            let mut count = piece.len();
            let ring = ring::refined(piece, |[a, b], extra| {
                let along = near.iter().filter(|&&at| is_near_segment([a.at, b.at], at, tolerance));
                count += along.clone().count();
                extra
                    .extend(along.map(|&at| Vertex { at, ..a.lerp(b, project([a.at, b.at], at)) }));
            });
            // If the count fell, one vertex lay on two edges and pinched off a part of the piece.
            let convex = Some(ring).filter(|ring| ring.len() == count).and_then(ring::partition);
            rings.extend(convex.ok_or_else(|| {
                let at = self.mesh.base.settings.display(piece[0]);
                Error::bad_input(format!("the mesh is too thin to cut near {at}; move the outline a little, or mend the mesh"))
            })?.into_iter().map(|ring| Piece { ring, area }));
        }
        Ok(rings)
    }
}
