//! A view of one polygon of a mesh. It is exactly convex and counter-clockwise, and has an area.

use super::edges::{Edge, EdgeExtra, NONE};
use super::paged::Paged;
use crate::navmesh::geometry::{
    Ring, Segment, Vertex, Xz, along, closest, distance, dot, minus, project, side,
};

#[derive(Clone, Copy)]
pub struct Polygon<'a> {
    /// The id of its first edge.
    pub id: u32,
    pub edges: &'a [Edge],
    pub extras: &'a Paged<EdgeExtra>,
}

impl<'a> Polygon<'a> {
    #[inline]
    pub fn face(self) -> u32 {
        self.edges[0].face
    }

    #[inline]
    pub fn area(self) -> u8 {
        self.edges[0].area
    }

    pub fn created_in(self) -> u64 {
        self.extras[self.id].created_in
    }

    pub fn ids(self) -> std::ops::Range<u32> {
        self.id..self.id + self.edges.len() as u32
    }

    /// The twins of its portals, which are edges of its neighbours.
    #[inline]
    pub fn twins(self) -> impl Iterator<Item = u32> + use<'a> {
        self.edges.iter().map(|edge| edge.twin).filter(|&twin| twin != NONE)
    }

    /// The index of the next edge.
    #[inline(always)]
    pub fn after(self, index: usize) -> usize {
        if index + 1 == self.edges.len() { 0 } else { index + 1 }
    }

    #[inline(always)]
    pub fn before(self, index: usize) -> usize {
        index.checked_sub(1).unwrap_or(self.edges.len() - 1)
    }

    #[inline]
    pub fn vertex(self, index: usize) -> Vertex {
        Vertex { at: self.edges[index].at, y: self.extras[self.id + index as u32].y }
    }

    pub fn vertices(self) -> impl Iterator<Item = Vertex> + use<'a> {
        (0..self.edges.len()).map(move |index| self.vertex(index))
    }

    pub fn ring(self) -> Ring {
        self.vertices().collect()
    }

    #[inline(always)]
    pub fn segments(self) -> impl Iterator<Item = Segment> + use<'a> {
        (0..self.edges.len())
            .map(move |index| [self.edges[index].at, self.edges[self.after(index)].at])
    }

    /// The triangle fan from its first vertex, which defines its heights.
    pub fn triangles(self) -> impl Iterator<Item = [Vertex; 3]> + Clone + use<'a> {
        (2..self.edges.len()).map(move |last| [0, last - 1, last].map(|index| self.vertex(index)))
    }

    pub fn is_level(self) -> bool {
        self.vertices().all(|vertex| vertex.y == self.vertex(0).y)
    }

    /// Its size, seen from above.
    pub fn surface(self) -> f64 {
        0.5 * self.segments().map(|[a, b]| side(self.edges[0].at, a, b)).sum::<f64>()
    }

    /// Whether a position is inside it or on its border.
    #[inline]
    pub fn contains(self, at: Xz) -> bool {
        self.segments().all(|[a, b]| side(a, b, at) >= 0.0)
    }

    /// Its closest point to a position, seen from above.
    pub fn closest(self, at: Xz) -> Xz {
        let facing = self.segments().filter(|&[a, b]| side(a, b, at) < 0.0);
        least(facing.map(|segment| closest(segment, at)), |&near| distance(near, at)).unwrap_or(at)
    }

    /// The closest point of its surface.
    pub fn closest_in_3d(self, to: Vertex) -> Vertex {
        let on_edge = |a: Vertex, b: Vertex| {
            let (across, up) = (minus(b.at, a.at), b.y - a.y);
            let ahead = dot(minus(to.at, a.at), across) + (to.y - a.y) * up;
            a.lerp(b, ahead / (dot(across, across) + up * up))
        };
        let candidates = self.triangles().flat_map(|[a, b, c]| {
            [
                Some(on_edge(a, b)),
                Some(on_edge(b, c)),
                Some(on_edge(c, a)),
                project_onto_triangle([a, b, c], to),
            ]
        });
        least(candidates.flatten(), |near| near.distance(to)).unwrap_or(to)
    }

    /// Its closest point to `from` that is within `radius` of `centre`, if it has one.
    pub fn closest_within(self, from: Xz, centre: Xz, radius: f64) -> Option<Xz> {
        let direct = along([centre, from], radius / distance(centre, from));
        if self.contains(direct) {
            return Some(direct);
        }
        let on_edge = |segment @ [a, b]: Segment| {
            let (length, middle) = (distance(a, b), project(segment, centre));
            let offset = side(a, b, centre) / length;
            let half = (radius * radius - offset * offset).sqrt() / length;
            (middle + half >= 0.0 && middle - half <= 1.0).then(|| {
                along(segment, project(segment, from).max(middle - half).min(middle + half))
            })
        };
        least(self.segments().filter_map(on_edge), |&at| distance(at, from))
    }

    /// The height at a position inside it or just outside.
    pub fn height(self, at: Xz) -> f64 {
        // On an edge, interpolate along that edge, so that both polygons give the same height.
        let on_border = self.segments().enumerate().find(|&(_, segment @ [a, b])| {
            side(a, b, at) <= 0.0 && (0.0..=1.0).contains(&project(segment, at))
        });
        if let Some((index, segment)) = on_border {
            return self.vertex(index).lerp(self.vertex(self.after(index)), project(segment, at)).y;
        }
        let is_there = |[a, b, c]: &[Vertex; 3]| {
            side(a.at, c.at, at) <= 0.0
                && side(a.at, b.at, at) >= 0.0
                && side(a.at, b.at, c.at) > 0.0
        };
        match self.triangles().find(is_there) {
            Some([a, b, c]) => {
                let [u, v, w] =
                    [[b, c], [c, a], [a, b]].map(|[a, b]| side(a.at, b.at, at).max(0.0));
                a.y + (v * (b.y - a.y) + w * (c.y - a.y)) / (u + v + w)
            }
            None => {
                least(self.vertices(), |vertex| distance(vertex.at, at)).map_or(0.0, |near| near.y)
            }
        }
    }

    pub fn with_height(self, at: Xz) -> Vertex {
        Vertex { at, y: self.height(at) }
    }

    /// The mean of its vertices, seen from above.
    pub fn middle(self) -> Xz {
        let first = self.edges[0].at;
        let mean = |axis: usize| {
            let offsets = self.edges.iter().map(|edge| edge.at[axis] - first[axis]);
            first[axis] + offsets.sum::<f64>() / self.edges.len() as f64
        };
        [mean(0), mean(1)]
    }

    /// Moves a position that rounding may have left just outside, until the polygon contains it.
    pub fn nudge_inside(self, at: Xz) -> Xz {
        let fractions = std::iter::successors(Some(f64::EPSILON), |fraction| {
            Some(fraction * 4.0).filter(|&fraction| fraction <= 1.0)
        });
        let inward = fractions.map(|fraction| along([at, self.middle()], fraction));
        let beside = |at: f64| [at, at + at * f64::EPSILON, at - at * f64::EPSILON];
        let near = beside(at[0]).into_iter().flat_map(|x| beside(at[1]).map(|z| [x, z]));
        let held = near.chain(inward).find(|&at| self.contains(at));
        // A sliver may contain no representable point except its vertices.
        held.or_else(|| least(self.edges.iter().map(|edge| edge.at), |&near| distance(near, at)))
            .unwrap_or(at)
    }
}

/// The first item with the smallest measure.
#[inline]
pub fn least<T>(items: impl Iterator<Item = T>, measure: impl Fn(&T) -> f64) -> Option<T> {
    let measured = items.map(|item| (measure(&item), item));
    measured.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

/// The gradient of a triangle's height along x and z.
pub fn slope([a, b, c]: [Vertex; 3]) -> Xz {
    let ([bx, bz], [cx, cz], area) = (minus(b.at, a.at), minus(c.at, a.at), side(a.at, b.at, c.at));
    let (by, cy) = (b.y - a.y, c.y - a.y);
    [(by * cz - cy * bz) / area, (cy * bx - by * cx) / area]
}

/// The closest point of a triangle's plane. `None` if that is outside the triangle.
fn project_onto_triangle(triangle @ [a, b, c]: [Vertex; 3], to: Vertex) -> Option<Vertex> {
    let slope = slope(triangle);
    let rise = (to.y - a.y - dot(slope, minus(to.at, a.at))) / (1.0 + dot(slope, slope));
    let at = [to.at[0] + slope[0] * rise, to.at[1] + slope[1] * rise];
    let is_inside = || [[a, b], [b, c], [c, a]].iter().all(|[a, b]| side(a.at, b.at, at) >= 0.0);
    (at.iter().all(|at| at.is_finite()) && is_inside()).then_some(Vertex { at, y: to.y - rise })
}
