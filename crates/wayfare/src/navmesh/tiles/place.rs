//! Carrying out a change of tiles in the base mesh.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::bridges::Bridges;
use super::plan::{NewTile, TilePlan};
use crate::navmesh::geometry::{Bounds, BoundsTree};
use crate::navmesh::mesh::{ALL_FACES, BaseMesh, Face, NONE, Tile, TileId, coinciding, keyed};

/// The most faces in a dead end that has an anchor.
const SMALL_DEAD_END: u32 = 64;

/// What a change of tiles did to the base mesh.
pub struct Placement {
    pub added: Vec<Arc<Tile>>,
    /// The edges that gained or lost a twin in another tile.
    pub border: Vec<u32>,
    /// The tiles whose bridges were dropped, because a new neighbour made a way round them.
    pub unbridged: BTreeSet<TileId>,
}

impl BaseMesh {
    /// The new faces get `version` as the version that created them.
    pub fn place(&mut self, plan: TilePlan, version: u64) -> Placement {
        let mut border = Vec::new();
        for tile in &plan.removed {
            for face in tile.faces.clone() {
                self.edges.remove(self.faces[face].polygon, true, &mut border);
            }
            self.release_faces(tile.faces.clone());
        }
        border.retain(|&edge| self.edges[edge].count > 0);
        let removed: BTreeSet<_> = plan.removed.iter().map(|tile| tile.id).collect();
        self.tiles.retain(|tile| !removed.contains(&tile.id));
        let added: Vec<_> =
            plan.added.into_iter().map(|tile| Arc::new(self.write_tile(tile, version))).collect();
        self.tiles.extend(added.iter().cloned());
        self.tiles.sort_by_key(|tile| tile.id);
        self.tile_tree = plan.tile_tree;

        let mut unbridged = BTreeSet::new();
        for edge in self.join_tiles(&added) {
            let Face { tile, is_exit, .. } = self.faces[self.edges[edge].face];
            unbridged.extend((!is_exit).then_some(tile));
            border.push(edge);
        }
        for &edge in &border {
            self.edges.update_corner(edge);
            self.edges.update_corner(self.edges.next(edge));
        }
        for face in unbridged.iter().flat_map(|&id| self.faces_of(id)).collect::<Vec<_>>() {
            self.faces[face].is_exit = true;
            self.edges.drop_bridges(self.faces[face].polygon);
        }
        Placement { added, border, unbridged }
    }

    pub fn faces_of(&self, id: TileId) -> Range<u32> {
        self.tile(id).map_or(0..0, |tile| tile.faces.clone())
    }

    /// Writes a tile's faces, joined to each other only.
    fn write_tile(&mut self, tile: NewTile, version: u64) -> Tile {
        let NewTile { id, shape, stitched, is_exit } = tile;
        let (soup, twins) = (&stitched.soup, &stitched.twins);
        let (bridges, faces) = (Bridges::new(&stitched, &is_exit), self.reserve_faces(soup.len()));
        let (mut firsts, mut boxes) = (vec![NONE; soup.len()], Vec::with_capacity(soup.len()));
        for (face, &polygon) in faces.clone().zip(&bridges.order) {
            let ring = soup.ring(polygon);
            let first = self.edges.allocate(ring.len());
            self.edges.write(first, ring, face, soup.area(polygon), version);
            self.faces[face] = Face {
                polygon: first,
                tile: id,
                block: NONE,
                is_exit: is_exit[polygon as usize],
                anchor: face,
            };
            firsts[polygon as usize] = first;
            boxes.push(Bounds::of_ring(ring));
        }
        let placed = |edge: u32| {
            let polygon = soup.owner(edge);
            firsts[polygon as usize] + edge - soup.edges(polygon).start
        };
        for (edge, &twin) in (0..).zip(twins).filter(|&(_, &twin)| twin != NONE) {
            self.edges.join(placed(edge), placed(twin), ALL_FACES);
        }
        for &(edge, behind) in &bridges.list {
            let [first, end] = behind.map(|index| faces.start + index);
            let (inward, outward) = (placed(edge), placed(twins[edge as usize]));
            self.edges.join(inward, outward, [first, end - first]);
            self.edges.join(outward, inward, [end, first.wrapping_sub(end)]);
            // A bridge comes after those that are behind it, so the outermost one is the last to write.
            if end - first <= SMALL_DEAD_END {
                (first..end).for_each(|face| self.faces[face].anchor = self.edges[inward].face);
            }
        }
        stitched.walls().for_each(|(wall, _)| self.edges.update_corner(placed(wall)));
        let tile = Tile { id, shape, faces, tree: BoundsTree::new(&boxes), stitched };
        for block in tile.blocks() {
            block.faces().for_each(|face| self.faces[face].block = block.id);
        }
        tile
    }

    /// Makes twins of the walls that new tiles share with other tiles, and returns them.
    fn join_tiles(&mut self, added: &[Arc<Tile>]) -> Vec<u32> {
        let mut faces = Vec::new();
        for face in added.iter().flat_map(|tile| tile.faces.clone()) {
            if self.faces[face].is_exit {
                let polygon = self.polygon(face);
                for wall in polygon.ids().filter(|&edge| self.edges[edge].twin == NONE) {
                    self.for_each_near(&Bounds::at(self.edges.vertex(wall)), |near| {
                        if self.faces[near].tile != self.faces[face].tile {
                            faces.extend([face, near]);
                        }
                    });
                }
            }
        }
        faces.sort_unstable();
        faces.dedup();
        let edges = faces.iter().flat_map(|&face| self.polygon(face).ids());
        let mut walls: Vec<_> = edges
            .filter(|&edge| self.edges[edge].twin == NONE)
            .map(|wall| keyed(wall, self.edges.ends(wall)))
            .collect();
        walls.sort_unstable();
        let mut joined = Vec::new();
        for group in coinciding(&walls) {
            if let (&[(.., a), ..], &[(.., b), ..]) = group
                && self.faces[self.edges[a].face].tile != self.faces[self.edges[b].face].tile
            {
                self.edges.join(a, b, ALL_FACES);
                self.edges.join(b, a, ALL_FACES);
                joined.extend([a, b]);
            }
        }
        joined
    }

    /// Takes the first run of unused face ids that is long enough.
    fn reserve_faces(&mut self, count: usize) -> Range<u32> {
        let last = self.free_faces.len() - 1;
        let index = self.free_faces.iter().position(|free| free.len() >= count).unwrap_or(last);
        let start = self.free_faces[index].start;
        self.free_faces[index].start += count as u32;
        self.free_faces.retain(|free| !free.is_empty());
        self.faces.fit(start + count as u32);
        start..start + count as u32
    }

    fn release_faces(&mut self, faces: Range<u32>) {
        let index = self.free_faces.partition_point(|free| free.start < faces.start);
        self.free_faces.insert(index, faces);
        self.free_faces.dedup_by(|next, before| {
            let touches = before.end == next.start;
            before.end = if touches { next.end } else { before.end };
            touches
        });
    }
}
