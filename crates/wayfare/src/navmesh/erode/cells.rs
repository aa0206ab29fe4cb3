//! The cells of a patch while it is cut and simplified: a half-edge structure with linked rings.
//!
//! Splitting an edge splits its twin too, so neighbours always have the same vertices, whatever the rounding.

use std::ops::{Index, IndexMut};

use super::margin::Side;
use crate::navmesh::geometry::{Vertex, Xz};
use crate::navmesh::mesh::{Edges, NONE, least};

#[derive(Clone, Copy)]
pub struct HalfEdge {
    pub from: Vertex,
    /// `NONE` once it is removed.
    pub next: u32,
    pub previous: u32,
    /// `NONE` at a wall, and at the border of the patch.
    pub twin: u32,
    /// The edge of the source that it is a part of, or `NONE`.
    pub source: u32,
    /// A polygon of the source that has the area and the plane of its cell.
    pub polygon: u32,
    /// True if that polygon is level.
    pub is_level: bool,
    /// True if its start should not be where a hole is joined to the ring around it.
    pub is_avoided: bool,
}

/// A cell is named by any of its edges.
pub struct Cells<'a> {
    pub source: &'a Edges,
    pub tolerance: f64,
    pub edges: Vec<HalfEdge>,
}

impl Index<u32> for Cells<'_> {
    type Output = HalfEdge;

    #[inline(always)]
    fn index(&self, edge: u32) -> &HalfEdge {
        &self.edges[edge as usize]
    }
}

impl IndexMut<u32> for Cells<'_> {
    #[inline(always)]
    fn index_mut(&mut self, edge: u32) -> &mut HalfEdge {
        &mut self.edges[edge as usize]
    }
}

impl<'a> Cells<'a> {
    /// One cell for each of these polygons, and the first edge of each.
    pub fn new(source: &'a Edges, polygons: &[u32], tolerance: f64) -> (Self, Vec<u32>) {
        let (mut cells, mut firsts) = (Self { source, tolerance, edges: Vec::new() }, Vec::new());
        for polygon in polygons.iter().map(|&id| source.polygon(id)) {
            let (first, is_level) = (cells.len(), polygon.is_level());
            firsts.push(first);
            cells.edges.extend((0..polygon.edges.len()).map(|index| HalfEdge {
                from: polygon.vertex(index),
                next: first + polygon.after(index) as u32,
                previous: first + polygon.before(index) as u32,
                twin: NONE,
                source: polygon.id + index as u32,
                polygon: polygon.id,
                is_level,
                is_avoided: false,
            }));
        }
        let mut by_source: Vec<_> = cells.edges.iter().map(|edge| edge.source).zip(0..).collect();
        by_source.sort_unstable();
        for edge in &mut cells.edges {
            let found = by_source.binary_search_by_key(&source[edge.source].twin, |pair| pair.0);
            edge.twin = found.map_or(NONE, |index| by_source[index].1);
        }
        (cells, firsts)
    }

    pub fn len(&self) -> u32 {
        self.edges.len() as u32
    }

    #[inline(always)]
    pub fn at(&self, edge: u32) -> Xz {
        self[edge].from.at
    }

    pub fn is_live(&self, edge: u32) -> bool {
        self[edge].next != NONE
    }

    /// True if an edge leads out of the patch.
    pub fn is_border(&self, edge: u32) -> bool {
        self[edge].twin == NONE && self[edge].source != NONE
    }

    /// Whether a convex shape may overlap a cell: no side of the shape has the whole cell outside it.
    #[inline]
    pub fn may_overlap(&self, cell: u32, shape: &[Side]) -> bool {
        shape
            .iter()
            .all(|side| self.ring(cell).any(|edge| side.depth(self.at(edge)) > self.tolerance))
    }

    /// The edges of a cell, counter-clockwise from this one.
    #[inline]
    pub fn ring(&self, first: u32) -> impl Iterator<Item = u32> + Clone {
        std::iter::successors(Some(first), move |&edge| {
            Some(self[edge].next).filter(|&next| next != first)
        })
    }

    /// The lowest edge of each cell, and by edge the index of its cell.
    pub fn number_cells(&self) -> (Vec<u32>, Vec<u32>) {
        let (mut firsts, mut numbers) = (Vec::new(), vec![NONE; self.edges.len()]);
        for first in (0..self.len()).filter(|&edge| self.is_live(edge)) {
            if numbers[first as usize] == NONE {
                self.ring(first).for_each(|edge| numbers[edge as usize] = firsts.len() as u32);
                firsts.push(first);
            }
        }
        (firsts, numbers)
    }

    /// Removes a convex shape from a convex cell, and appends the cells that are left.
    pub fn subtract(&mut self, mut cell: u32, shape: &[Side], left: &mut Vec<u32>) {
        let tolerance = self.tolerance;
        let is_inside = |cells: &Self, side: &Side, edge| side.depth(cells.at(edge)) > tolerance;
        if !self.may_overlap(cell, shape) {
            return left.push(cell);
        }
        for side in shape {
            cell = least(self.ring(cell), |&edge| -side.depth(self.at(edge))).unwrap_or(cell);
            if !is_inside(self, side, cell) {
                return left.push(cell);
            }
            let mut outside =
                self.ring(cell).filter(|&edge| side.depth(self.at(edge)) < -tolerance);
            let Some(first) = outside.next() else { continue };
            let last = outside.last().unwrap_or(first);
            let (before, after) = (self[first].previous, self[last].next);
            let from =
                if is_inside(self, side, before) { self.split(before, side) } else { before };
            let to = if is_inside(self, side, after) { self.split(last, side) } else { after };
            self.connect(from, to);
            left.push(first);
        }
        self.remove(cell);
    }

    /// Splits an edge where it crosses a side, and returns its second part.
    fn split(&mut self, edge: u32, side: &Side) -> u32 {
        let HalfEdge { from, next, twin, source, .. } = self[edge];
        // Two patches find the same point on their border, since both start from the whole edge.
        let [a, b] =
            if source == NONE { [from, self[next].from] } else { self.source.ends(source) };
        let [a, b] = if a.at < b.at { [a, b] } else { [b, a] };
        let [here, there] = [a, b].map(|end| side.depth(end.at));
        let vertex = a.lerp(b, here / (here - there));
        let vertex = Vertex { at: vertex.at.map(|at| at + 0.0), y: vertex.y + 0.0 };
        let second = self.insert_after(edge, vertex);
        if twin != NONE {
            let back = self.insert_after(twin, vertex);
            (self[edge].twin, self[back].twin) = (back, edge);
            (self[second].twin, self[twin].twin) = (twin, second);
        }
        second
    }

    fn insert_after(&mut self, edge: u32, from: Vertex) -> u32 {
        let (new, next) = (self.len(), self[edge].next);
        self.edges.push(HalfEdge { from, ..self[edge] });
        self.link(edge, new);
        self.link(new, next);
        new
    }

    /// Splits a cell by a diagonal between the starts of two of its edges. Returns the new edge that
    /// starts where `from` does, and leads to `to`.
    pub fn connect(&mut self, from: u32, to: u32) -> u32 {
        let (out, back) = (self.len(), self.len() + 1);
        let [before_from, before_to] = [from, to].map(|edge| self[edge].previous);
        self.edges.push(HalfEdge { twin: back, source: NONE, ..self[from] });
        self.edges.push(HalfEdge { twin: out, source: NONE, ..self[to] });
        for [edge, next] in [[before_from, out], [out, to], [before_to, back], [back, from]] {
            self.link(edge, next);
        }
        out
    }

    /// Removes an edge and its twin, which joins their cells.
    pub fn dissolve(&mut self, edge: u32) {
        let twin = self[edge].twin;
        let [one, other] = [self[edge], self[twin]];
        self.link(one.previous, other.next);
        self.link(other.previous, one.next);
        (self[edge].next, self[twin].next) = (NONE, NONE);
    }

    /// Removes a cell, and leaves walls around it.
    fn remove(&mut self, mut edge: u32) {
        while self.is_live(edge) {
            let HalfEdge { twin, next, .. } = self[edge];
            if twin != NONE {
                (self[twin].twin, self[twin].source) = (NONE, NONE);
            }
            self[edge].next = NONE;
            edge = next;
        }
    }

    #[inline]
    pub fn link(&mut self, edge: u32, next: u32) {
        (self[edge].next, self[next].previous) = (next, edge);
    }
}
