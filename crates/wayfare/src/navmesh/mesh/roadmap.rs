//! The roadmap of a mesh, as it is stored: a small graph for long searches over slopes and areas.
//! `query::roadmap` builds it and searches it.
//!
//! A block is a few nearby faces of one tile. A cluster is the connected polygons of one area in a block.
//! As in HPA*, the nodes are entrances on the borders of the clusters, and each cluster has the length
//! between each two of its entrances. Lengths do not depend on what an area costs, so one roadmap serves
//! every unit. A block is built when a search first reaches it, and again after an edit touches it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::paged::Paged;
use super::polygon::Polygon;
use super::state::MeshState;
use crate::navmesh::geometry::Vertex;

/// The blocks, by id and spacing. Versions of a mesh share a page only while all its blocks are the same in both.
pub type Blocks = Paged<[OnceLock<Arc<Block>>; 2]>;

/// How far apart the entrances are. A mesh has one roadmap for each.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Spacing {
    #[default]
    Wide,
    /// For sharply different costs, where a small detour to an entrance can be dear.
    Close,
}

pub struct Block {
    /// The longer side of its box.
    pub size: f64,
    /// The id and the cluster of each polygon, sorted.
    pub polygons: Vec<(u32, u32)>,
    pub clusters: Vec<Cluster>,
    /// Those of each cluster are together.
    pub entrances: Vec<Entrance>,
    /// The key and the index of each entrance, sorted.
    pub by_key: Vec<(EntranceKey, u32)>,
    pub lengths: Vec<f32>,
    /// False if a cluster has too many entrances for a table of lengths.
    pub is_complete: bool,
}

pub struct Cluster {
    pub entrances: Range<u32>,
    /// Where its square table begins in `lengths`. One polygon needs none, as all lines in it are straight.
    pub table: Option<usize>,
}

/// A point where a path may enter or leave a cluster.
#[derive(Clone, Copy)]
pub struct Entrance {
    pub vertex: Vertex,
    pub key: EntranceKey,
    pub cluster: u32,
    /// On a portal: the edge and the block on the other side.
    pub beyond: [u32; 2],
    /// On a portal, the area on the other side. A search would wait for memory to read it from the mesh.
    pub area_beyond: u8,
}

/// An edge and a number along its border, or a polygon and the arc of a link that has an end in it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct EntranceKey(u64);

impl EntranceKey {
    const LINK: u32 = 1 << 31;

    #[inline(always)]
    pub fn on_portal(edge: u32, number: u32) -> Self {
        Self(u64::from(edge) << 32 | u64::from(number))
    }

    /// `arc` is the one that starts at this end, even if the link is one-way toward it.
    pub fn at_link(polygon: u32, arc: u32) -> Self {
        Self::on_portal(polygon, Self::LINK | arc)
    }

    #[inline(always)]
    pub fn edge(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub fn arc(self) -> Option<u32> {
        (self.0 as u32).checked_sub(Self::LINK)
    }

    /// The key of the same point, from the other side of its portal.
    #[inline(always)]
    pub fn seen_from(self, twin: u32) -> Self {
        Self::on_portal(twin, self.0 as u32)
    }
}

impl Block {
    /// The cluster of one of its polygons.
    pub fn cluster_of(&self, polygon: u32) -> u32 {
        self.polygons[self.polygons.partition_point(|entry| entry.0 < polygon)].1
    }

    /// The index of an entrance.
    #[inline]
    pub fn find(&self, key: EntranceKey) -> Option<u32> {
        self.by_key.binary_search_by_key(&key, |entry| entry.0).ok().map(|at| self.by_key[at].1)
    }

    /// The indexes of the entrances in a polygon and on its edges.
    #[inline]
    pub fn entrances_in(&self, polygon: Polygon) -> impl Iterator<Item = u32> {
        let Range { start, end } = polygon.ids();
        let rest = &self.by_key[self.by_key.partition_point(|entry| entry.0.edge() < start)..];
        rest.iter().take_while(move |entry| entry.0.edge() < end).map(|entry| entry.1)
    }

    /// The entrances of the same cluster as this one, and the length to each if the cluster has a table.
    #[inline(always)]
    pub fn row(&self, from: u32) -> (Range<u32>, Option<&[f32]>) {
        let Cluster { entrances, table } =
            &self.clusters[self.entrances[from as usize].cluster as usize];
        let row = |first: usize| {
            &self.lengths[first + (from - entrances.start) as usize * entrances.len()..]
                [..entrances.len()]
        };
        (entrances.clone(), table.map(row))
    }

    /// Calls `each` with every entrance of the same cluster as this one, and the length of the way there.
    #[inline(always)]
    pub fn for_each_length(&self, from: u32, mut each: impl FnMut(u32, f64)) {
        let ((entrances, row), vertex) = (self.row(from), self.entrances[from as usize].vertex);
        for (column, to) in entrances.enumerate() {
            each(
                to,
                row.map_or_else(
                    || vertex.distance(self.entrances[to as usize].vertex),
                    |row| row[column].into(),
                ),
            );
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.polygons[..])
            + size_of_val(&self.clusters[..])
            + size_of_val(&self.entrances[..])
            + size_of_val(&self.by_key[..])
            + size_of_val(&self.lengths[..])
    }
}

impl MeshState {
    /// The id of the block that an edge is in.
    #[inline(always)]
    pub fn block_of(&self, edge: u32) -> u32 {
        self.base.faces[self.edges[edge].face].block
    }

    /// Where a block is kept once it is built.
    #[inline(always)]
    pub fn block_slot(&self, id: u32, spacing: Spacing) -> &OnceLock<Arc<Block>> {
        &self.blocks[id][spacing as usize]
    }

    /// Forgets the block that a face is in.
    pub(super) fn forget_block(&mut self, face: u32) {
        let block = self.base.faces[face].block;
        self.blocks.fit(block + 1);
        self.blocks[block] = Default::default();
    }
}
