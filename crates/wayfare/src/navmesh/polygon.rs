//! One polygon of a mesh: exactly convex and counter-clockwise, with some area.

use super::edges::{Edge, Extra};
use super::paged::Paged;
use super::plane::{self, Segment, Vertex, Xz, along, distance, dot, minus, share, side};
use super::ring::Ring;

#[derive(Clone, Copy)]
pub struct Polygon<'a> {
    /// The number of its first edge.
    pub id: u32,
    pub edges: &'a [Edge],
    pub extras: &'a Paged<Extra>,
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

    pub fn born(self) -> u64 {
        self.extras[self.id].born
    }

    pub fn ids(self) -> std::ops::Range<u32> {
        self.id..self.id + self.edges.len() as u32
    }

    /// The place that follows this one.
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

    /// The triangles from its first vertex, which give it its heights.
    pub fn triangles(self) -> impl Iterator<Item = [Vertex; 3]> + Clone + use<'a> {
        (2..self.edges.len()).map(move |last| [0, last - 1, last].map(|index| self.vertex(index)))
    }

    /// Whether a position is inside it or on its border.
    #[inline]
    pub fn holds(self, at: Xz) -> bool {
        self.segments().all(|[a, b]| side(a, b, at) >= 0.0)
    }

    /// Its closest position, seen from above.
    pub fn closest(self, at: Xz) -> Xz {
        let facing = self.segments().filter(|&[a, b]| side(a, b, at) < 0.0);
        least(facing.map(|segment| plane::closest(segment, at)), |&near| distance(near, at))
            .unwrap_or(at)
    }

    /// The closest point of its surface.
    pub fn closest_in_3d(self, to: Vertex) -> Vertex {
        let on_edge = |a: Vertex, b: Vertex| {
            let (across, up) = (minus(b.at, a.at), b.y - a.y);
            let ahead = dot(minus(to.at, a.at), across) + (to.y - a.y) * up;
            a.toward(b, ahead / (dot(across, across) + up * up))
        };
        let candidates = self.triangles().flat_map(|[a, b, c]| {
            [Some(on_edge(a, b)), Some(on_edge(b, c)), Some(on_edge(c, a)), foot([a, b, c], to)]
        });
        least(candidates.flatten(), |near| near.distance(to)).unwrap_or(to)
    }

    /// Its position that is closest to `from` among those within a distance of `centre`, if it has any.
    pub fn closest_within(self, from: Xz, centre: Xz, radius: f64) -> Option<Xz> {
        let direct = along([centre, from], radius / distance(centre, from));
        if self.holds(direct) {
            return Some(direct);
        }
        let on_edge = |segment @ [a, b]: Segment| {
            let (length, middle) = (distance(a, b), share(segment, centre));
            let offset = side(a, b, centre) / length;
            let half = (radius * radius - offset * offset).sqrt() / length;
            (middle + half >= 0.0 && middle - half <= 1.0)
                .then(|| along(segment, share(segment, from).max(middle - half).min(middle + half)))
        };
        least(self.segments().filter_map(on_edge), |&at| distance(at, from))
    }

    /// The height at a position in it, or next to it.
    pub fn height(self, at: Xz) -> f64 {
        // On an edge it is the edge's, so that neighbours agree.
        let on_border = self.segments().enumerate().find(|&(_, segment @ [a, b])| {
            side(a, b, at) <= 0.0 && (0.0..=1.0).contains(&share(segment, at))
        });
        if let Some((index, segment)) = on_border {
            return self.vertex(index).toward(self.vertex(self.after(index)), share(segment, at)).y;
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

    pub fn lift(self, at: Xz) -> Vertex {
        Vertex { at, y: self.height(at) }
    }

    /// Moves a position that rounding may have left just outside, until it is held.
    pub fn settle(self, at: Xz) -> Xz {
        let first = self.edges[0].at;
        let mean = |axis: usize| {
            let offsets = self.edges.iter().map(|edge| edge.at[axis] - first[axis]);
            first[axis] + offsets.sum::<f64>() / self.edges.len() as f64
        };
        let shares = std::iter::successors(Some(f64::EPSILON), |share| {
            Some(share * 4.0).filter(|&share| share <= 1.0)
        });
        let inward = shares.map(|share| along([at, [mean(0), mean(1)]], share));
        let beside = |at: f64| [at, at + at * f64::EPSILON, at - at * f64::EPSILON];
        let near = beside(at[0]).into_iter().flat_map(|x| beside(at[1]).map(|z| [x, z]));
        let held = near.chain(inward).find(|&at| self.holds(at));
        // A sliver may hold no position but its vertices.
        held.or_else(|| least(self.edges.iter().map(|edge| edge.at), |&near| distance(near, at)))
            .unwrap_or(at)
    }
}

/// The first item with the least measure.
#[inline]
pub fn least<T>(items: impl Iterator<Item = T>, measure: impl Fn(&T) -> f64) -> Option<T> {
    let measured = items.map(|item| (measure(&item), item));
    measured.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

/// How steeply a triangle rises along x and along z.
pub fn slope([a, b, c]: [Vertex; 3]) -> Xz {
    let ([bx, bz], [cx, cz], area) = (minus(b.at, a.at), minus(c.at, a.at), side(a.at, b.at, c.at));
    let (by, cy) = (b.y - a.y, c.y - a.y);
    [(by * cz - cy * bz) / area, (cy * bx - by * cx) / area]
}

/// The closest point of a triangle's plane, if that is in the triangle.
fn foot(triangle @ [a, b, c]: [Vertex; 3], to: Vertex) -> Option<Vertex> {
    let slope = slope(triangle);
    let rise = (to.y - a.y - dot(slope, minus(to.at, a.at))) / (1.0 + dot(slope, slope));
    let at = [to.at[0] + slope[0] * rise, to.at[1] + slope[1] * rise];
    let is_inside = || [[a, b], [b, c], [c, a]].iter().all(|[a, b]| side(a.at, b.at, at) >= 0.0);
    (at.iter().all(|at| at.is_finite()) && is_inside()).then_some(Vertex { at, y: to.y - rise })
}
