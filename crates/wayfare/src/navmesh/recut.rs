//! Working out what adding or removing an obstacle does to the tiles around it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::bounds::Bounds;
use super::obstacle::Obstacle;
use super::plane::{Vertex, Xz, share};
use super::ring::{self, Ring, is_along};
use super::surface::Surface;
use super::tile::{Tile, Tiles, WELD, Welds};
use crate::error::Error;

/// A face, and a place among its tiles.
pub type TileId = (u32, usize);

/// The faces around an edit, as they will be. The mesh itself is not touched.
pub struct Recut<'a> {
    surface: &'a Surface,
    grain: f64,
    faces: BTreeMap<u32, Tiles>,
}

/// The outcome of a [`Recut`].
pub struct Plan {
    pub faces: BTreeMap<u32, Tiles>,
    /// The polygons that each of some tiles is to have.
    pub rings: Vec<(TileId, Vec<Ring>)>,
}

impl<'a> Recut<'a> {
    /// Adds an obstacle, or removes it if the mesh has it.
    pub fn plan(surface: &'a Surface, id: u64, obstacle: &Arc<Obstacle>) -> Result<Plan, Error> {
        let mut recut = Self { surface, grain: surface.base.scale.grain, faces: BTreeMap::new() };
        let (mut faces, mut changed) = (Vec::new(), Vec::new());
        surface.base.tree.near(&obstacle.bounds, |face| faces.push(face));
        faces.sort_unstable();
        for face in faces.into_iter().filter(|&face| !surface.base.is_hairline(face)) {
            match surface.obstacles.contains_key(&id) {
                true => recut.remove(face, id, obstacle, &mut changed),
                false => recut.add(face, id, obstacle, &mut changed),
            }
        }
        for &tile in &changed {
            let mut welds = recut.welds(tile);
            recut.tile_mut(tile).carve(&mut welds);
        }
        let beside = changed.iter().flat_map(|&(face, _)| surface.base.neighbours(face));
        let hairlines: Vec<_> =
            beside.filter(|&face| surface.base.is_hairline(face)).map(|face| (face, 0)).collect();
        let touched: BTreeSet<_> =
            changed.into_iter().chain(hairlines).flat_map(|tile| recut.around(tile)).collect();
        let rings = touched
            .into_iter()
            .map(|tile| Ok((tile, recut.rings(tile)?)))
            .collect::<Result<_, Error>>()?;
        Ok(Plan { faces: recut.faces, rings })
    }

    fn add(&mut self, face: u32, id: u64, obstacle: &Arc<Obstacle>, changed: &mut Vec<TileId>) {
        for index in 0..self.tiles(face).len() {
            let (tile, grain) = ((face, index), self.grain);
            if !self.tiles(face)[index].is_touched_by(obstacle, grain) {
                continue;
            }
            self.tile_mut(tile).obstacles.push((id, Arc::clone(obstacle)));
            changed.push(tile);
            if !self.tiles(face)[index].is_crowded() {
                continue;
            }
            let mut welds = self.welds(tile);
            let tiles = self.tiles(face);
            if let Some([first, second]) = tiles[index].halves(&mut welds) {
                tiles[index] = first.into();
                changed.push((face, tiles.len()));
                tiles.push(second.into());
            }
        }
    }

    fn remove(&mut self, face: u32, id: u64, obstacle: &Obstacle, changed: &mut Vec<TileId>) {
        let (whole, grain, before) = (self.surface.base.polygon(face), self.grain, changed.len());
        let tiles = self.tiles(face);
        for (index, tile) in tiles.iter_mut().enumerate() {
            if tile.bounds.meets(&obstacle.bounds)
                && tile.obstacles.iter().any(|other| other.0 == id)
            {
                Arc::make_mut(tile).obstacles.retain(|other| other.0 != id);
                changed.push((face, index));
            }
        }
        if changed.len() > before && tiles.iter().all(|tile| tile.obstacles.is_empty()) {
            let polygons = tiles.iter().flat_map(|tile| &tile.polygons).copied().collect();
            *tiles = vec![Tile { polygons, ..Tile::whole(whole, grain) }.into()];
            changed.splice(before.., [(face, 0)]);
        }
    }

    fn tiles(&mut self, face: u32) -> &mut Tiles {
        self.faces.entry(face).or_insert_with(|| match &self.surface.cuts[face] {
            Some(tiles) => Tiles::clone(tiles),
            None => vec![Tile::whole(self.surface.base.polygon(face), self.grain).into()],
        })
    }

    fn tile_mut(&mut self, (face, index): TileId) -> &mut Tile {
        Arc::make_mut(&mut self.tiles(face)[index])
    }

    /// A tile and all that may share an edge with it.
    fn around(&mut self, (face, index): TileId) -> Vec<TileId> {
        let (bounds, mut around) = (self.tiles(face)[index].bounds, Vec::new());
        for face in self.surface.base.neighbours(face) {
            let near =
                self.tiles(face).iter().enumerate().filter(|(_, tile)| tile.bounds.meets(&bounds));
            around.extend(near.map(|(index, _)| (face, index)));
        }
        around
    }

    /// A hairline is left out while a face beside it is cut, and its neighbours then share its vertices.
    fn is_left_out(&mut self, face: u32) -> bool {
        let base = &*self.surface.base;
        let is_cut = |face| self.tiles(face).iter().any(|tile| !tile.obstacles.is_empty());
        base.is_hairline(face) && base.neighbours(face).into_iter().any(is_cut)
    }

    /// The vertices that cuts have made in a tile and at its borders, and how far one may be from
    /// an edge that it belongs on.
    fn seams(&mut self, tile @ (face, index): TileId) -> (Vec<Xz>, f64) {
        let (base, bounds, mut seams) =
            (&*self.surface.base, self.tiles(face)[index].bounds, Vec::new());
        let around: Vec<_> =
            self.around(tile).into_iter().map(|tile| (tile, self.is_left_out(tile.0))).collect();
        let gaps = around
            .iter()
            .filter(|(_, is_left_out)| *is_left_out)
            .map(|&((face, _), _)| base.width(face));
        let tolerance = 2.0 * WELD * self.grain + 2.0 * gaps.sum::<f64>();
        for ((face, index), is_left_out) in around {
            let (uncut, vertices) =
                (base.polygon(face), self.faces[&face][index].pieces.iter().flatten());
            let is_seam = |at: &Xz| {
                bounds.covers(*at) && (is_left_out || uncut.edges.iter().all(|edge| edge.at != *at))
            };
            seams.extend(vertices.map(|vertex| vertex.at).filter(is_seam));
        }
        seams.sort_unstable_by_key(|at| at.map(f64::to_bits));
        seams.dedup();
        (seams, tolerance)
    }

    fn welds(&mut self, tile: TileId) -> Welds {
        Welds { known: self.seams(tile).0, grain: self.grain }
    }

    /// A tile's pieces, with the vertices of their neighbours and exactly convex.
    fn rings(&mut self, tile @ (face, index): TileId) -> Result<Vec<Ring>, Error> {
        if self.surface.base.is_hairline(face) {
            let is_kept = !self.is_left_out(face);
            return Ok(Vec::from_iter(is_kept.then(|| self.surface.base.polygon(face).ring())));
        }
        let ((seams, tolerance), mut rings) = (self.seams(tile), Vec::new());
        for piece in &self.faces[&face][index].pieces {
            let bounds = Bounds::of(piece.iter().copied()).grown(tolerance, 0.0);
            let near: Vec<_> = seams
                .iter()
                .copied()
                .filter(|&at| bounds.covers(at) && piece.iter().all(|own| own.at != at))
                .collect();
            let mut count = piece.len();
            let ring = ring::refined(piece, |[a, b], extra| {
                let along = near.iter().filter(|&&at| is_along([a.at, b.at], at, tolerance));
                count += along.clone().count();
                extra
                    .extend(along.map(|&at| Vertex { at, ..a.toward(b, share([a.at, b.at], at)) }));
            });
            // A vertex that is on two edges at once has pinched a part off.
            let convex = Some(ring).filter(|ring| ring.len() == count).and_then(ring::partition);
            rings.extend(convex.ok_or_else(|| {
                let at = piece[0].spelled(self.surface.base.is_flat);
                Error::bad_input(format!("the mesh is too thin to cut near {at}; move the obstacle a little, or mend the mesh"))
            })?);
        }
        Ok(rings)
    }
}
