//! Polygons that do not know their neighbours yet.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::edges::NONE;
use super::plane::Vertex;

/// What a polygon keeps through every repair.
#[derive(Clone, Copy, Debug)]
pub struct Tag {
    pub area: u8,
    /// What errors call it.
    pub number: usize,
}

/// An edge, whichever way it runs.
pub type EdgeKey = [[u64; 3]; 2];

pub fn edge_key([a, b]: [Vertex; 2]) -> EdgeKey {
    [a.key().min(b.key()), a.key().max(b.key())]
}

/// An edge's key, which way it runs, and its number.
pub type KeyedEdge = (EdgeKey, bool, u32);

pub fn keyed(edge: u32, ends @ [a, b]: [Vertex; 2]) -> KeyedEdge {
    (edge_key(ends), a.key() < b.key(), edge)
}

/// For each pair of vertices, the edges that run one way between them and those that run the other.
pub fn coinciding(edges: &mut [KeyedEdge]) -> impl Iterator<Item = (&[KeyedEdge], &[KeyedEdge])> {
    edges.sort_unstable();
    edges
        .chunk_by(|a, b| a.0 == b.0)
        .map(|same| same.split_at(same.partition_point(|edge| !edge.1)))
}

/// Edges are numbered as the vertices that they start at.
#[derive(Clone, Debug, Default)]
pub struct Soup {
    pub vertices: Vec<Vertex>,
    owners: Vec<u32>,
    /// Where each polygon's vertices end.
    ends: Vec<u32>,
    pub tags: Vec<Tag>,
}

impl Soup {
    pub fn push(&mut self, ring: impl IntoIterator<Item = Vertex>, tag: Tag) {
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

    pub fn rings(&self) -> impl Iterator<Item = (&[Vertex], Tag)> {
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

    /// The twin of each edge: the one that runs the other way between the same vertices. `clash` is
    /// told of two edges that run the same way, of which the first alone is joined.
    pub fn twins(&self, walls: &FxHashSet<EdgeKey>, mut clash: impl FnMut([u32; 2])) -> Vec<u32> {
        let count = self.vertices.len();
        let mut edges: Vec<_> =
            (0..count as u32).map(|edge| keyed(edge, self.ends_of(edge))).collect();
        let mut twins = vec![NONE; count];
        for (one_way, other_way) in coinciding(&mut edges) {
            for edges in [one_way, other_way] {
                if let [first, second, ..] = edges {
                    clash([first.2, second.2]);
                }
            }
            if let ([a, ..], [b, ..]) = (one_way, other_way)
                && !walls.contains(&a.0)
            {
                (twins[a.2 as usize], twins[b.2 as usize]) = (b.2, a.2);
            }
        }
        twins
    }
}
