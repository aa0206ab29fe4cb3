//! A polygon soup: polygons with no adjacency yet.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::edges::NONE;
use crate::error::Error;
use crate::navmesh::geometry::Vertex;
use crate::util::monitor::Monitor;

/// The attributes that a polygon keeps when it is split, welded or merged.
#[derive(Clone, Copy, Debug)]
pub struct PolygonTag {
    pub area: u8,
    /// The polygon's number in error messages.
    pub number: usize,
}

/// The two vertices of an edge, sorted, so that both directions have the same key.
pub type EdgeKey = [[u64; 3]; 2];

pub fn edge_key([a, b]: [Vertex; 2]) -> EdgeKey {
    [a.key().min(b.key()), a.key().max(b.key())]
}

/// An edge's key, its direction and its id.
pub type KeyedEdge = (EdgeKey, bool, u32);

pub fn keyed(edge: u32, ends @ [a, b]: [Vertex; 2]) -> KeyedEdge {
    (edge_key(ends), a.key() < b.key(), edge)
}

/// Groups sorted edges by their pair of vertices. Each group is split into its two directions.
pub fn coinciding(edges: &[KeyedEdge]) -> impl Iterator<Item = (&[KeyedEdge], &[KeyedEdge])> {
    edges
        .chunk_by(|a, b| a.0 == b.0)
        .map(|same| same.split_at(same.partition_point(|edge| !edge.1)))
}

/// An edge has the same index as its start vertex.
#[derive(Clone, Debug, Default)]
pub struct PolygonSoup {
    pub vertices: Vec<Vertex>,
    owners: Vec<u32>,
    /// By polygon, the index after its last vertex.
    ends: Vec<u32>,
    pub tags: Vec<PolygonTag>,
}

impl PolygonSoup {
    pub fn push(&mut self, ring: impl IntoIterator<Item = Vertex>, tag: PolygonTag) {
        self.vertices.extend(ring);
        self.owners.resize(self.vertices.len(), self.ends.len() as u32);
        self.ends.push(self.vertices.len() as u32);
        self.tags.push(tag);
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn polygons(&self) -> Range<u32> {
        0..self.len() as u32
    }

    pub fn edges(&self, polygon: u32) -> Range<u32> {
        let start = polygon.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        start..self.ends[polygon as usize]
    }

    pub fn ring(&self, polygon: u32) -> &[Vertex] {
        let Range { start, end } = self.edges(polygon);
        &self.vertices[start as usize..end as usize]
    }

    pub fn rings(&self) -> impl Iterator<Item = (&[Vertex], PolygonTag)> {
        self.polygons().map(|polygon| (self.ring(polygon), self.tags[polygon as usize]))
    }

    pub fn area(&self, polygon: u32) -> u8 {
        self.tags[polygon as usize].area
    }

    pub fn owner(&self, edge: u32) -> u32 {
        self.owners[edge as usize]
    }

    pub fn next(&self, edge: u32) -> u32 {
        let edges = self.edges(self.owner(edge));
        if edge + 1 == edges.end { edges.start } else { edge + 1 }
    }

    pub fn ends_of(&self, edge: u32) -> [Vertex; 2] {
        [edge, self.next(edge)].map(|edge| self.vertices[edge as usize])
    }

    /// Finds the twin of each edge: the edge that runs the other way between the same vertices. If
    /// two edges run the same way, `on_duplicate` is called with both, and only the first gets a twin.
    pub fn twins(
        &self,
        walls: &FxHashSet<EdgeKey>,
        monitor: Monitor,
        mut on_duplicate: impl FnMut([u32; 2]),
    ) -> Result<Vec<u32>, Error> {
        let count = self.vertices.len();
        let mut edges: Vec<_> =
            (0..count as u32).map(|edge| keyed(edge, self.ends_of(edge))).collect();
        monitor.sort_by_key(&mut edges, |&edge| edge)?;
        let mut twins = vec![NONE; count];
        for (one_way, other_way) in coinciding(&edges) {
            for edges in [one_way, other_way] {
                if let [first, second, ..] = edges {
                    on_duplicate([first.2, second.2]);
                }
            }
            if let ([a, ..], [b, ..]) = (one_way, other_way)
                && !walls.contains(&a.0)
            {
                (twins[a.2 as usize], twins[b.2 as usize]) = (b.2, a.2);
            }
        }
        Ok(twins)
    }
}
