//! The polygons of a mesh, as runs of directed edges. A polygon goes by the number of its first edge.

use std::ops::Index;

use super::paged::{PAGE, Paged};
use super::plane::{Segment, Vertex, side};
use super::polygon::Polygon;
use super::ring::MAX_EDGES;

pub const NONE: u32 = u32::MAX;

/// Every face, as an [`Edge::behind`].
pub const ANYWHERE: [u32; 2] = [0, u32::MAX];

/// It runs counter-clockwise, so that its polygon is on its left.
#[derive(Clone, Copy, Default)]
pub struct Edge {
    /// Where it starts.
    pub at: [f64; 2],
    /// The same edge in the next polygon, or `NONE` at a wall.
    pub twin: u32,
    /// If a path can bend around its start: the wall that leaves that vertex, which names the corner.
    pub corner: u32,
    /// The first of the faces that it is any use crossing it for, and their count. They wrap around.
    pub behind: [u32; 2],
    /// The polygon of the uncut mesh that it lies in.
    pub face: u32,
    /// Its place in its polygon.
    pub index: u8,
    /// The edges of its polygon, or 0 if that is gone.
    pub count: u8,
    pub area: u8,
    /// Whether the floor winds a whole turn or more around its corner.
    pub is_spiral: bool,
}

/// What searches do not read.
#[derive(Clone, Copy, Default)]
pub struct Extra {
    pub y: f64,
    /// The version of the mesh that made the polygon.
    pub born: u64,
}

#[derive(Clone, Default)]
pub struct Edges {
    edges: Paged<Edge>,
    extras: Paged<Extra>,
    len: u32,
    /// By length, the runs that can be used again.
    spare: Vec<Vec<u32>>,
}

impl Index<u32> for Edges {
    type Output = Edge;

    #[inline(always)]
    fn index(&self, edge: u32) -> &Edge {
        &self.edges[edge]
    }
}

impl Edges {
    /// Every edge's number is below this.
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

    pub fn is_polygon(&self, edge: u32) -> bool {
        edge < self.len && self[edge].index == 0 && self[edge].count > 0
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

    pub fn vertex(&self, edge: u32) -> Vertex {
        Vertex { at: self[edge].at, y: self.extras[edge].y }
    }

    /// The next edge that starts at the same vertex, unless a wall comes first.
    #[inline(always)]
    pub fn clockwise(&self, edge: u32) -> Option<u32> {
        Some(self[edge].twin).filter(|&twin| twin != NONE).map(|twin| self.next(twin))
    }

    #[inline(always)]
    pub fn counter_clockwise(&self, edge: u32) -> Option<u32> {
        Some(self[self.previous(edge)].twin).filter(|&twin| twin != NONE)
    }

    /// The first edge that `is_last` accepts, going clockwise around a vertex; or the wall that comes
    /// before that. `None` if the floor goes all the way round.
    pub fn wall_at(&self, start: u32, is_last: impl Fn(&Edge) -> bool) -> Option<u32> {
        let mut edge = start;
        while let Some(next) = self.clockwise(edge).filter(|_| !is_last(&self[edge])) {
            edge = Some(next).filter(|&next| next != start)?;
        }
        Some(edge)
    }

    /// The edges that start where this one does with no wall between, counter-clockwise from the wall.
    pub fn fan(&self, edge: u32) -> impl Iterator<Item = u32> + Clone {
        let first = self.wall_at(edge, |_| false).unwrap_or(edge);
        std::iter::successors(Some(first), move |&edge| {
            self.counter_clockwise(edge).filter(|&next| next != first)
        })
    }

    /// Makes room for a polygon, within one page.
    pub fn allocate(&mut self, count: usize) -> u32 {
        if let Some(first) = self.spare.get_mut(count).and_then(Vec::pop) {
            return first;
        }
        let fits = self.len % PAGE + count as u32 <= PAGE;
        let first = if fits { self.len } else { self.len.next_multiple_of(PAGE) };
        self.len = first + count as u32;
        self.edges.fit(self.len);
        self.extras.fit(self.len);
        first
    }

    /// Writes a polygon that has a wall on every side.
    pub fn write(&mut self, first: u32, ring: &[Vertex], face: u32, area: u8, born: u64) {
        let (count, twin, corner, behind) = (ring.len() as u8, NONE, NONE, ANYWHERE);
        for (index, &Vertex { at, y }) in (0..).zip(ring) {
            let edge = first + u32::from(index);
            self.edges[edge] =
                Edge { at, twin, corner, behind, face, index, count, area, is_spiral: false };
            self.extras[edge] = Extra { y, born };
        }
    }

    /// Takes a polygon out, and lists the edges that become walls.
    pub fn remove(&mut self, first: u32, is_reusable: bool, walls: &mut Vec<u32>) {
        let count = self[first].count;
        for edge in first..first + u32::from(count) {
            let twin = self[edge].twin;
            self.edges[edge].count = 0;
            if twin != NONE {
                self.join(twin, NONE, ANYWHERE);
                walls.push(twin);
            }
        }
        if is_reusable {
            self.spare.resize(MAX_EDGES + 1, Vec::new());
            self.spare[usize::from(count)].push(first);
        }
    }

    /// Sets where an edge leads, one way.
    pub fn join(&mut self, edge: u32, twin: u32, behind: [u32; 2]) {
        let edge = &mut self.edges[edge];
        (edge.twin, edge.behind) = (twin, behind);
    }

    /// Works out whether the start of an edge is a corner: a vertex on a wall, with more than half a
    /// turn of floor around it. Where walls meet at a point, each side of it has its own.
    pub fn label(&mut self, edge: u32) {
        let first = self.wall_at(edge, |_| false).unwrap_or(edge);
        let (mut is_corner, mut is_spiral) = (false, false);
        if self[first].twin == NONE {
            let [at, wall] = self.segment(first);
            let mut is_half = false;
            for spoke in self.fan(first) {
                let turn = side(at, wall, self[self.previous(spoke)].at);
                is_corner |= is_half || turn < 0.0;
                is_spiral |= is_corner && turn >= 0.0;
                is_half = turn == 0.0;
            }
        }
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
