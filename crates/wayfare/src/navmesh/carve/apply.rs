//! Applying a carve plan: replacing the old polygons and joining the new ones to their neighbours.

use std::sync::Arc;

use super::plan::{CarvePlan, CarvePlanner};
use crate::error::Error;
use crate::navmesh::geometry::Bounds;
use crate::navmesh::mesh::{Cut, MeshState, Piece, Polygon, PolygonChange, Sector, Tile};

impl MeshState {
    /// Adds a cut, or removes it if the mesh has it. A failure changes nothing.
    pub fn toggle_cut(&mut self, id: u64, cut: Arc<Cut>) -> Result<(), Error> {
        let plan = CarvePlanner::new(self).toggle(id, &cut)?;
        if self.cuts.remove(&id).is_none() {
            self.cuts.insert(id, Arc::clone(&cut));
        }
        self.apply_carving(plan);
        self.locate_jumps(&cut);
        Ok(())
    }

    /// Makes the mesh's cuts in tiles that have just entered it whole. `border` lists the edges of the
    /// base mesh that gained or lost a twin.
    pub fn cut_new_tiles(&mut self, tiles: &[Arc<Tile>], border: &[u32]) -> Result<(), Error> {
        let plan = CarvePlanner::new(self).new_tiles(tiles, border)?;
        self.apply_carving(plan);
        Ok(())
    }

    fn apply_carving(&mut self, CarvePlan { mut faces, polygons }: CarvePlan) {
        let (mut change, mut changed) = (self.begin_change(), Bounds::EMPTY);
        for ((face, index), pieces) in polygons {
            let Some(sectors) = faces.get_mut(&face) else { continue };
            changed = changed.union(sectors[index].bounds);
            self.replace(face, Arc::make_mut(&mut sectors[index]), &pieces, &mut change);
            let is_whole = matches!(&sectors[..], [only]
                if only.polygons == [self.base.polygon(face).id] && only.cuts.is_empty());
            self.sectors[face] = (!is_whole).then(|| sectors.clone().into());
        }
        self.join_polygons(&mut change);
        self.finish_change(change);
        self.locate_links(&changed);
    }

    /// Replaces a sector's polygons with these pieces, and keeps those that are unchanged.
    fn replace(
        &mut self,
        face: u32,
        sector: &mut Sector,
        pieces: &[Piece],
        change: &mut PolygonChange,
    ) {
        let base = Arc::clone(&self.base);
        let (uncut, mut old) = (base.polygon(face), std::mem::take(&mut sector.polygons));
        let is_same = |polygon: Polygon, piece: &Piece| {
            polygon.area() == piece.area && polygon.vertices().eq(piece.ring.iter().copied())
        };
        let mut new = Vec::new();
        for piece in pieces {
            match old.iter().position(|&id| is_same(self.edges.polygon(id), piece)) {
                Some(same) => sector.polygons.push(old.swap_remove(same)),
                None => new.push(piece),
            }
        }
        // The edges of an uncut face are not reused, so it keeps its id when it is restored.
        old.into_iter().for_each(|id| self.remove_polygon(id, id != uncut.id, change));
        for piece in new {
            let (id, created_in) = if is_same(uncut, piece) {
                (uncut.id, uncut.created_in())
            } else {
                (self.edges.allocate(piece.ring.len()), self.version)
            };
            self.edges.write(id, &piece.ring, face, piece.area, created_in);
            sector.polygons.push(id);
            change.added.push(id);
        }
        change.unjoined.extend(sector.polygons.iter().flat_map(|&id| self.edges.polygon(id).ids()));
    }
}
