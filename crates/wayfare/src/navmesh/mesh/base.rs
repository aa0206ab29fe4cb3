//! The base mesh: the polygons of the tiles, before obstacles and paint are cut into them.
//!
//! Its polygons are called faces, to tell them from the polygons of the current mesh.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::edges::Edges;
use super::paged::Paged;
use super::polygon::Polygon;
use super::settings::{MeshSettings, Tolerances};
use super::tile::{BlockFaces, Tile, TileId};
use crate::navmesh::geometry::{Bounds, BoundsTree, Vertex, distance};

#[derive(Clone, Copy, Default)]
pub struct Face {
    pub polygon: u32,
    pub tile: TileId,
    /// The id of its block in the roadmap.
    pub block: u32,
    /// True if the bridges of its tile allow for a path that leaves the tile from this face.
    pub is_exit: bool,
    /// The face that it hangs from, if it is in a small dead end. Otherwise the face itself.
    pub anchor: u32,
}

#[derive(Clone)]
pub struct BaseMesh {
    /// A face has the same edge ids here as it has in the current mesh while nothing cuts it.
    pub edges: Edges,
    pub faces: Paged<Face>,
    /// The face ids that no tile uses, in order.
    pub free_faces: Vec<Range<u32>>,
    /// Sorted by id.
    pub tiles: Vec<Arc<Tile>>,
    /// Its items are indexes of `tiles`.
    pub tile_tree: BoundsTree,
    /// False once a tile has changed. Its ids are then not those that it would have when loaded.
    pub is_as_loaded: bool,
    pub settings: MeshSettings,
    pub tolerances: Tolerances,
}

impl BaseMesh {
    pub fn empty(settings: MeshSettings) -> Self {
        Self {
            edges: Edges::default(),
            faces: Paged::default(),
            free_faces: vec![Range { start: 0, end: u32::MAX }],
            tiles: Vec::new(),
            tile_tree: BoundsTree::new(&[]),
            is_as_loaded: true,
            settings,
            tolerances: Tolerances::new(&Bounds::EMPTY),
        }
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.tile_tree.bounds()
    }

    pub fn tile(&self, id: TileId) -> Option<&Arc<Tile>> {
        self.tiles.binary_search_by_key(&id, |tile| tile.id).ok().map(|index| &self.tiles[index])
    }

    pub fn block(&self, id: u32) -> BlockFaces<'_> {
        let tile = self.faces[id].tile;
        self.tiles[self.tiles.partition_point(|other| other.id < tile)].block(id)
    }

    /// The ids of the blocks whose box intersects `bounds`.
    pub fn blocks_near(&self, bounds: &Bounds) -> Vec<u32> {
        let mut ids = Vec::new();
        self.tile_tree.for_each_near(bounds, |tile| {
            let near =
                self.tiles[tile as usize].blocks().filter(|block| block.bounds.intersects(bounds));
            ids.extend(near.map(|block| block.id));
        });
        ids
    }

    pub fn face_count(&self) -> usize {
        self.tiles.iter().map(|tile| tile.faces.len()).sum()
    }

    pub fn polygon(&self, face: u32) -> Polygon<'_> {
        self.edges.polygon(self.faces[face].polygon)
    }

    /// Calls `each` with every face whose box intersects `bounds`, and possibly with a few others.
    #[inline]
    pub fn for_each_near(&self, bounds: &Bounds, mut each: impl FnMut(u32)) {
        self.tile_tree.for_each_near(bounds, |tile| {
            let Tile { faces, tree, .. } = &*self.tiles[tile as usize];
            if tree.bounds().intersects(bounds) {
                tree.for_each_near(bounds, |face| each(faces.start + face));
            }
        });
    }

    /// Calls `each` with the faces within `limit` of a vertex, roughly nearest first. `each` returns
    /// the distance beyond which faces can be skipped.
    pub fn for_each_nearest(&self, to: Vertex, mut limit: f64, mut each: impl FnMut(u32) -> f64) {
        self.tile_tree.for_each_nearest(to, limit, |tile| {
            let Tile { faces, tree, .. } = &*self.tiles[tile as usize];
            if tree.bounds().distance(to) <= limit {
                tree.for_each_nearest(to, limit, |face| {
                    limit = each(faces.start + face);
                    limit
                });
            }
            limit
        });
    }

    /// The nearest face above or below a point, within reach, and its height at that point.
    pub fn floor(&self, point: Vertex) -> Option<(u32, f64)> {
        let (mut best, mut rise) = (None, self.settings.reach + self.tolerances.slack);
        self.for_each_near(&Bounds::at(point).expanded(self.tolerances.slack, rise), |face| {
            let near = self.polygon(face).with_height(self.polygon(face).closest(point.at));
            if distance(near.at, point.at) <= self.tolerances.slack
                && (near.y - point.y).abs() <= rise
            {
                (best, rise) = (Some((face, near.y)), (near.y - point.y).abs());
            }
        });
        best
    }

    /// The closest point of any face, if there is one within `limit`.
    pub fn closest(&self, to: Vertex, mut limit: f64) -> Option<Vertex> {
        let mut best = None;
        self.for_each_nearest(to, limit, |face| {
            let polygon = self.polygon(face);
            let near = polygon.with_height(polygon.nudge_inside(polygon.closest_in_3d(to).at));
            if near.distance(to) <= limit {
                (best, limit) = (Some(near), near.distance(to));
            }
            limit
        });
        best
    }

    /// True if a face is too thin to take a new vertex.
    pub fn is_sliver(&self, face: u32) -> bool {
        self.width(face) <= 16.0 * self.tolerances.epsilon
    }

    /// At least the width of a face, and at most three times that.
    pub fn width(&self, face: u32) -> f64 {
        let polygon = self.polygon(face);
        2.0 * polygon.surface() / Bounds::of(polygon.vertices()).size()
    }

    /// A face, its neighbours, and the faces that only slivers separate from it.
    pub fn neighbours(&self, face: u32) -> BTreeSet<u32> {
        let (mut found, mut open) = (BTreeSet::from([face]), vec![face]);
        while let Some(face) = open.pop() {
            let adjacent = self.polygon(face).twins().map(|twin| self.edges[twin].face);
            open.extend(adjacent.filter(|&face| found.insert(face) && self.is_sliver(face)));
        }
        found
    }
}
