//! Unfolding: laying a polygon flat beside one of its edges, so that lengths on it keep their size in 3D.

use crate::navmesh::geometry::{Vertex, Xz, dot, minus};
use crate::navmesh::mesh::Edges;

/// The plane of a polygon, with the origin at the start of one edge and x along that edge. The polygon is
/// where y is 0 or more.
#[derive(Clone, Copy)]
pub struct EdgeFrame {
    origin: Vertex,
    /// The edge's direction, of length 1.
    along: Vertex,
    pub length: f64,
}

impl EdgeFrame {
    #[inline]
    pub fn new(edges: &Edges, edge: u32) -> Self {
        let [origin, end] = edges.ends(edge);
        let length = origin.distance(end);
        let along = Vertex {
            at: minus(end.at, origin.at).map(|at| at / length),
            y: (end.y - origin.y) / length,
        };
        Self { origin, along, length }
    }

    /// Where a point of the polygon is in this frame.
    #[inline]
    pub fn place(&self, point: Vertex) -> Xz {
        let (across, up) = (minus(point.at, self.origin.at), point.y - self.origin.y);
        let x = dot(across, self.along.at) + up * self.along.y;
        let (aside, rise) = (minus(across, self.along.at.map(|at| at * x)), up - x * self.along.y);
        [x, (dot(aside, aside) + rise * rise).sqrt()]
    }
}
