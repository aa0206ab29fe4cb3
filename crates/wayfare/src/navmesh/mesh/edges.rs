//! The half-edge structure of a mesh.
//!
//! A polygon is a consecutive run of directed edges, and its id is the id of its first edge. An
//! edge with a twin is a portal, and one without is a wall.

use std::ops::{Index, Range};

use super::paged::{PAGE, Paged};
use super::polygon::Polygon;
use crate::navmesh::geometry::{Segment, Vertex, ring, side};

pub const NONE: u32 = u32::MAX;

/// The value of [`Edge::reachable_faces`] that excludes no face.
pub const ALL_FACES: [u32; 2] = [0, u32::MAX];

/// A half-edge. It runs counter-clockwise, so its polygon is on its left.
#[derive(Clone, Copy, Default)]
pub struct Edge {
    /// Its start vertex.
    pub at: [f64; 2],
    /// The opposite half-edge, in the neighbouring polygon. `NONE` at a wall.
    pub twin: u32,
    /// The corner at its start vertex, or `NONE` if a shortest path cannot turn there. A corner's
    /// id is the id of the wall that starts at it.
    pub corner: u32,
    /// The range of faces that a shortest path can reach through this edge, as `[first, count]`.
    /// The range wraps around at `u32::MAX`.
    pub reachable_faces: [u32; 2],
    /// The polygon of the base mesh that contains it.
    pub face: u32,
    /// Its index in its polygon.
    pub index: u8,
    /// The number of edges of its polygon, or 0 if the polygon was removed.
    pub count: u8,
    pub area: u8,
    /// True if the floor covers 360 degrees or more around its corner, as on a spiral staircase.
    pub is_spiral: bool,
}

/// The data of an edge that searches do not read. It is stored apart, to keep `Edge` small.
#[derive(Clone, Copy, Default)]
pub struct EdgeExtra {
    pub y: f64,
    /// The version of the mesh that created the polygon.
    pub created_in: u64,
}

#[derive(Clone, Default)]
pub struct Edges {
    edges: Paged<Edge>,
    extras: Paged<EdgeExtra>,
    len: u32,
    /// The first edges of removed polygons, by edge count. New polygons reuse them.
    free_lists: Vec<Vec<u32>>,
}

impl Index<u32> for Edges {
    type Output = Edge;

    #[inline(always)]
    fn index(&self, edge: u32) -> &Edge {
        &self.edges[edge]
    }
}

impl Edges {
    /// An upper bound on edge ids.
    #[inline]
    pub fn len(&self) -> u32 {
        self.len
    }

    /// The polygon that an edge belongs to.
    #[inline(always)]
    pub fn polygon(&self, edge: u32) -> Polygon<'_> {
        let (page, at) = self.edges.page(edge);
        let (index, count) = (usize::from(page[at].index), usize::from(page[at].count));
        Polygon {
            id: edge - index as u32,
            edges: &page[at - index..][..count],
            extras: &self.extras,
        }
    }

    pub fn polygons(&self) -> impl Iterator<Item = Polygon<'_>> {
        (0..self.len).filter(|&edge| self.is_polygon(edge)).map(|edge| self.polygon(edge))
    }

    /// The ids of the edges that may differ from those of an earlier snapshot, page by page.
    pub fn pages_unshared_with<'a>(
        &'a self,
        earlier: &'a Self,
    ) -> impl Iterator<Item = Range<u32>> + 'a {
        let len = self.len.max(earlier.len);
        let pages =
            (0..len.div_ceil(PAGE)).filter(|&page| !self.edges.shares(&earlier.edges, page));
        pages.map(move |page| page * PAGE..len.min((page + 1) * PAGE))
    }

    /// True if an edge belongs to a polygon that has not been removed.
    pub fn is_live(&self, edge: u32) -> bool {
        edge < self.len && self[edge].count > 0
    }

    pub fn is_polygon(&self, edge: u32) -> bool {
        self.is_live(edge) && self[edge].index == 0
    }

    #[inline(always)]
    pub fn next(&self, edge: u32) -> u32 {
        let Edge { index, count, .. } = self[edge];
        if index + 1 == count { edge - u32::from(index) } else { edge + 1 }
    }

    #[inline(always)]
    pub fn previous(&self, edge: u32) -> u32 {
        let Edge { index, count, .. } = self[edge];
        if index == 0 { edge + u32::from(count) - 1 } else { edge - 1 }
    }

    #[inline(always)]
    pub fn segment(&self, edge: u32) -> Segment {
        [self[edge].at, self[self.next(edge)].at]
    }

    #[inline]
    pub fn vertex(&self, edge: u32) -> Vertex {
        Vertex { at: self[edge].at, y: self.extras[edge].y }
    }

    #[inline]
    pub fn ends(&self, edge: u32) -> [Vertex; 2] {
        [edge, self.next(edge)].map(|end| self.vertex(end))
    }

    /// The next edge clockwise around the start vertex, or `None` at a wall.
    #[inline(always)]
    pub fn clockwise(&self, edge: u32) -> Option<u32> {
        Some(self[edge].twin).filter(|&twin| twin != NONE).map(|twin| self.next(twin))
    }

    #[inline(always)]
    pub fn counter_clockwise(&self, edge: u32) -> Option<u32> {
        Some(self[self.previous(edge)].twin).filter(|&twin| twin != NONE)
    }

    /// Goes clockwise around a vertex, to the first edge that is a wall or that `is_last` accepts.
    /// `None` if there is no such edge.
    pub fn wall_at(&self, start: u32, is_last: impl Fn(&Edge) -> bool) -> Option<u32> {
        let mut edge = start;
        while let Some(next) = self.clockwise(edge).filter(|_| !is_last(&self[edge])) {
            edge = Some(next).filter(|&next| next != start)?;
        }
        Some(edge)
    }

    /// The edges around the start vertex that no wall separates from this one, counter-clockwise.
    /// If there is a wall, it comes first.
    pub fn fan(&self, edge: u32) -> impl Iterator<Item = u32> + Clone {
        self.fan_between(edge, |_| false)
    }

    /// The same, if the portals that `is_shut` accepts count as walls too.
    pub fn fan_between(
        &self,
        edge: u32,
        is_shut: impl Fn(&Edge) -> bool + Copy,
    ) -> impl Iterator<Item = u32> + Clone {
        let first = self.wall_at(edge, is_shut).unwrap_or(edge);
        std::iter::successors(Some(first), move |&edge| {
            let next = self.counter_clockwise(edge);
            next.filter(|&next| next != first && !is_shut(&self[self.previous(edge)]))
        })
    }

    /// True if a cheapest path on level ground may bend at the start of an edge: at a corner, or where areas meet.
    pub fn may_bend_at(&self, edge: u32) -> bool {
        self[edge].corner != NONE || self.fan(edge).any(|spoke| self[spoke].area != self[edge].area)
    }

    /// Reserves `count` consecutive edges within one page, and returns the first.
    pub fn allocate(&mut self, count: usize) -> u32 {
        if let Some(first) = self.free_lists.get_mut(count).and_then(Vec::pop) {
            return first;
        }
        let fits = self.len % PAGE + count as u32 <= PAGE;
        let first = if fits { self.len } else { self.len.next_multiple_of(PAGE) };
        self.len = first + count as u32;
        self.edges.fit(self.len);
        self.extras.fit(self.len);
        first
    }

    /// Takes over another set's record of unused ids. The base mesh and the current mesh share their
    /// ids, so only the one that holds this record may allocate.
    pub fn take_unused_ids(&mut self, other: &mut Self) {
        (self.len, self.free_lists) = (other.len, std::mem::take(&mut other.free_lists));
        self.edges.fit(self.len);
        self.extras.fit(self.len);
    }

    /// Lets searches cross all portals of a polygon, wherever their goals are.
    pub fn drop_bridges(&mut self, polygon: u32) {
        self.polygon(polygon).ids().for_each(|edge| self.edges[edge].reachable_faces = ALL_FACES);
    }

    /// Writes a polygon that has a wall on every side.
    pub fn write(&mut self, first: u32, ring: &[Vertex], face: u32, area: u8, created_in: u64) {
        let (count, twin, corner, reachable_faces) = (ring.len() as u8, NONE, NONE, ALL_FACES);
        for (index, &Vertex { at, y }) in (0..).zip(ring) {
            let edge = first + u32::from(index);
            self.edges[edge] = Edge {
                at,
                twin,
                corner,
                reachable_faces,
                face,
                index,
                count,
                area,
                is_spiral: false,
            };
            self.extras[edge] = EdgeExtra { y, created_in };
        }
    }

    /// Removes a polygon, and appends to `walls` the edges of its neighbours that lose their twin.
    pub fn remove(&mut self, first: u32, is_reusable: bool, walls: &mut Vec<u32>) {
        let count = self[first].count;
        for edge in first..first + u32::from(count) {
            let twin = self[edge].twin;
            self.edges[edge].count = 0;
            if twin != NONE {
                self.join(twin, NONE, ALL_FACES);
                walls.push(twin);
            }
        }
        if is_reusable {
            self.free_lists.resize(ring::MAX_EDGES + 1, Vec::new());
            self.free_lists[usize::from(count)].push(first);
        }
    }

    /// Sets the twin of one edge. The caller also sets the opposite direction.
    pub fn join(&mut self, edge: u32, twin: u32, reachable_faces: [u32; 2]) {
        let edge = &mut self.edges[edge];
        (edge.twin, edge.reachable_faces) = (twin, reachable_faces);
    }

    /// Whether the fan at the start of a wall covers more than 180 degrees, and whether it covers 360.
    pub fn corner_shape(&self, wall: u32, fan: impl Iterator<Item = u32>) -> (bool, bool) {
        let [at, ahead] = self.segment(wall);
        let (mut is_corner, mut is_spiral, mut is_half) = (false, false, false);
        for spoke in fan {
            let turn = side(at, ahead, self[self.previous(spoke)].at);
            is_corner |= is_half || turn < 0.0;
            is_spiral |= is_corner && turn >= 0.0;
            is_half = turn == 0.0;
        }
        (is_corner, is_spiral)
    }

    /// Recomputes whether the start of an edge is a corner: a vertex on a wall, with more than 180
    /// degrees of floor around it. Where walls touch at a point, each side has a separate corner.
    pub fn update_corner(&mut self, edge: u32) {
        let first = self.wall_at(edge, |_| false).unwrap_or(edge);
        let (is_corner, is_spiral) = match self[first].twin {
            NONE => self.corner_shape(first, self.fan(first)),
            _ => (false, false),
        };
        let label = (if is_corner { first } else { NONE }, is_spiral);
        let mut next = Some(first);
        while let Some(spoke) = next {
            if (self[spoke].corner, self[spoke].is_spiral) != label {
                let edge = &mut self.edges[spoke];
                (edge.corner, edge.is_spiral) = label;
            }
            next = self.counter_clockwise(spoke).filter(|&next| next != first);
        }
    }
}
