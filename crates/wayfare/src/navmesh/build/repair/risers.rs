//! The vertical faces of a mesh. They are not walked on, but show where a floor has a step.

use crate::navmesh::build::hull_tree::{HullTree, Margin};
use crate::navmesh::geometry::{
    Bounds, Segment, Vertex, Xz, closest, distance, project, ring, side,
};
use crate::navmesh::mesh::{PolygonSoup, least};

/// True if a face is no wider than a seam when seen from above, but is wider from the side.
pub fn is_vertical(face: &[Vertex], seam: f64) -> bool {
    let foot @ [a, b] = footprint(face);
    let length = distance(a, b);
    let from_the_side = |vertex: &Vertex| [length * project(foot, vertex.at), vertex.y];
    let twice_area = || -> f64 {
        let origin = from_the_side(&face[0]);
        ring::sides(face).map(|[a, b]| side(origin, from_the_side(&a), from_the_side(&b))).sum()
    };
    face.iter().all(|vertex| side(a, b, vertex.at).abs() <= seam * length)
        && twice_area().abs() > 2.0 * seam * length
}

/// The segment that a vertical face stands on.
fn footprint(face: &[Vertex]) -> Segment {
    let farthest = |from: Xz| {
        least(face.iter().map(|vertex| vertex.at), |&to| -distance(from, to)).unwrap_or(from)
    };
    let end = farthest(face[0].at);
    [end, farthest(end)]
}

pub struct Risers<'a> {
    faces: &'a PolygonSoup,
    tree: HullTree<[Vertex; 2]>,
    /// How far a face may be from a floor that it touches. Closing a seam can move that floor.
    tolerance: f64,
}

impl<'a> Risers<'a> {
    pub fn new(faces: &'a PolygonSoup, seam: f64) -> Self {
        let diagonal = |(face, _)| {
            let ([from, to], [low, high]) = (footprint(face), Bounds::of_ring(face).corners());
            [Vertex { at: from, ..low }, Vertex { at: to, ..high }]
        };
        Self { faces, tree: HullTree::new(faces.rings().map(diagonal)), tolerance: 2.0 * seam }
    }

    /// The faces that may touch a point or an edge.
    pub fn near(&self, shape: &[Vertex]) -> impl Iterator<Item = &'a [Vertex]> {
        let near = self.tree.near(shape, Margin::all_round(self.tolerance));
        near.into_iter().map(|face| self.faces.ring(face))
    }

    /// True if a face goes on from a point of a floor's edge toward another height.
    pub fn lead(&self, from: Vertex, toward: f64) -> bool {
        let reach = 2.0 * self.tolerance;
        self.touch(Vertex { y: from.y + (toward - from.y).clamp(-reach, reach), ..from })
    }

    fn touch(&self, point: Vertex) -> bool {
        self.near(&[point]).any(|face| {
            let foot = footprint(face);
            // The heights at which the outline of the face crosses the vertical through the point.
            let here = project(foot, point.at);
            let heights = ring::sides(face).filter_map(|[a, b]| {
                let [from, to] = [a, b].map(|end| project(foot, end.at));
                let fraction = (here - from) / (to - from);
                (0.0..=1.0).contains(&fraction).then(|| a.lerp(b, fraction).y)
            });
            distance(closest(foot, point.at), point.at) <= self.tolerance
                && heights.clone().any(|y| y <= point.y + self.tolerance)
                && heights.clone().any(|y| y >= point.y - self.tolerance)
        })
    }
}
