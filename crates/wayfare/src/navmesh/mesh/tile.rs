//! Tiles: the units in which a base mesh is added, replaced and removed.

use std::ops::Range;
use std::sync::Arc;

use super::edges::NONE;
use super::soup::PolygonSoup;
use crate::navmesh::geometry::{Bounds, BoundsTree, Vertex};

/// A tile's name. A bake uses its column and row.
pub type TileId = [i32; 2];

/// The polygons of one tile, joined to each other but not yet to any mesh.
pub struct TileShape {
    pub soup: PolygonSoup,
    /// The twin of each edge of the soup.
    pub twins: Vec<u32>,
    pub bounds: Bounds,
    /// The only edges that may be joined to another tile, if that is known.
    pub border: Option<Vec<u32>>,
}

impl TileShape {
    pub fn new(soup: PolygonSoup, twins: Vec<u32>) -> Self {
        Self { bounds: Bounds::of_ring(&soup.vertices), soup, twins, border: None }
    }

    /// The id and the ends of each edge that has no twin in this tile.
    pub fn walls(&self) -> impl Iterator<Item = (u32, [Vertex; 2])> {
        let walls = (0..).zip(&self.twins).filter(|&(_, &twin)| twin == NONE);
        walls.map(|(edge, _)| (edge, self.soup.ends_of(edge)))
    }

    /// Those of its [`walls`](Self::walls) that may be joined to another tile.
    pub fn open_walls(&self) -> impl Iterator<Item = (u32, [Vertex; 2])> {
        let listed = self.border.iter().flatten().map(|&edge| (edge, self.soup.ends_of(edge)));
        listed.chain(self.border.is_none().then(|| self.walls()).into_iter().flatten())
    }
}

impl PartialEq for TileShape {
    fn eq(&self, other: &Self) -> bool {
        fn polygons(shape: &TileShape) -> impl Iterator<Item = (&[Vertex], u8)> {
            shape.soup.rings().map(|(ring, tag)| (ring, tag.area))
        }
        self.twins == other.twins && polygons(self).eq(polygons(other))
    }
}

/// A tile that is part of a base mesh.
pub struct Tile {
    pub id: TileId,
    /// Its polygons as they were given.
    pub shape: Arc<TileShape>,
    /// Its polygons as they are in the mesh: with the vertices that its neighbours have on its border.
    pub stitched: Arc<TileShape>,
    /// In depth-first order, so the faces behind a bridge form a range.
    pub faces: Range<u32>,
    /// Its items count from the first face.
    pub tree: BoundsTree,
}

/// The most faces in a block of the roadmap.
const BLOCK_FACES: usize = 128;

/// The faces of one block of the roadmap: a subtree of a tile's tree.
pub struct BlockFaces<'a> {
    /// It is among the ids of the tile's faces, so no other tile has it.
    pub id: u32,
    pub bounds: Bounds,
    first_face: u32,
    items: &'a [u32],
}

impl BlockFaces<'_> {
    pub fn faces(&self) -> impl Iterator<Item = u32> {
        self.items.iter().map(|item| self.first_face + item)
    }
}

impl Tile {
    pub fn block(&self, id: u32) -> BlockFaces<'_> {
        let (positions, bounds) =
            self.tree.subtree_at((id - self.faces.start) as usize, BLOCK_FACES);
        BlockFaces {
            id,
            bounds,
            first_face: self.faces.start,
            items: &self.tree.items()[positions],
        }
    }

    pub fn blocks(&self) -> impl Iterator<Item = BlockFaces<'_>> {
        let at = |id: u32| self.faces.contains(&id).then(|| self.block(id));
        std::iter::successors(at(self.faces.start), move |block| {
            at(block.id + block.items.len() as u32)
        })
    }
}
