//! What can be seen from a point, as cones that spread from polygon to polygon.
//!
//! A cone is bounded by rays through vertices, never by a computed intersection, so every decision is
//! the exact sign of a determinant of given points. Cones include their bounds and never have zero
//! width: a ray that grazes a corner is carried on by the cones that turn there.

use super::edges::{Edge, Edges};
use super::plane::{Xz, goes_on, side};
use super::polygon::Polygon;

/// A side, as one who looks from the root sees it.
pub const RIGHT: usize = 0;
pub const LEFT: usize = 1;

/// One bound of a cone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limit {
    /// A point on the line of the ray.
    pub through: Xz,
    /// One whole word, because copying a mix of small fields stalls the processor.
    flags: u64,
}

impl Limit {
    /// The point is behind the root. It is the sign bit of a number.
    const BEHIND: u64 = 1 << 63;
    /// The ray passes through the end of the cone's edge.
    const AT_END: u64 = 1;

    #[inline(always)]
    fn at(through: Xz) -> Self {
        Self { through, flags: Self::AT_END }
    }

    #[inline(always)]
    fn is_at_end(self) -> bool {
        self.flags & Self::AT_END != 0
    }

    /// Above 0 for a position to the left of the ray.
    #[inline(always)]
    pub fn side(self, root: Xz, at: Xz) -> f64 {
        f64::from_bits(side(root, self.through, at).to_bits() ^ self.flags & Self::BEHIND)
    }

    /// The same ray, at the next edge. `side` is that of the edge's end.
    #[inline(always)]
    fn passing(self, side: f64) -> Self {
        Self { flags: self.flags & Self::BEHIND | u64::from(side == 0.0), ..self }
    }
}

/// The rays from a root that enter a polygon through one edge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cone {
    pub limits: [Limit; 2],
    /// In the polygon that is entered.
    pub edge: u32,
}

/// What a look is for.
pub trait Eye {
    /// Whether to go on through an edge. It must refuse a wall.
    fn may_cross(&self, edge: &Edge) -> bool;

    /// Sees into a polygon: between these limits, or all of it.
    fn polygon(&mut self, polygon: Polygon, limits: Option<[Limit; 2]>);

    /// Sees a vertex between two others of its polygon. Says whether to look on through the edge to
    /// each, of which the part next to the vertex is in sight.
    #[inline(always)]
    fn vertex(&mut self, _vertex: &Edge, _beside: [&Edge; 2]) -> [bool; 2] {
        [true; 2]
    }

    /// Sees the start of an edge, and past it, with ground hidden behind it on this side.
    fn graze(&mut self, id: u32, edge: &Edge, hand: usize);
}

/// Whether a position in a cone's polygon is between its limits.
#[inline]
pub fn is_seen(root: Xz, limits: Option<[Limit; 2]>, at: Xz) -> bool {
    limits.is_none_or(|[right, left]| right.side(root, at) >= 0.0 && left.side(root, at) <= 0.0)
}

pub struct Sight<'a, E> {
    pub edges: &'a Edges,
    pub root: Xz,
    /// Those that are still to be followed.
    pub cones: &'a mut Vec<Cone>,
    pub eye: E,
}

impl<E: Eye> Sight<'_, E> {
    /// Looks out of a polygon that holds the root.
    pub fn look_out(&mut self, polygon: Polygon) {
        self.eye.polygon(polygon, None);
        for (index, [a, b]) in polygon.segments().enumerate() {
            if side(a, b, self.root) > 0.0 {
                let edge = &polygon.edges[index];
                let cone = Cone { limits: [a, b].map(Limit::at), edge: edge.twin };
                self.cones.extend(self.eye.may_cross(edge).then_some(cone));
            } else if goes_on(self.root, a, b) {
                self.graze(polygon, index, RIGHT);
            } else if goes_on(self.root, b, a) {
                self.graze(polygon, polygon.after(index), LEFT);
            }
        }
    }

    /// Looks from a corner, the start of `spoke`, into the ground that it hides on one side from a
    /// point behind it.
    #[inline(always)]
    pub fn look_round(&mut self, mut spoke: u32, behind: Xz, hand: usize) {
        let mut ahead = Some(Limit { through: behind, flags: Limit::BEHIND });
        loop {
            let polygon = self.edges.polygon(spoke);
            let index = (spoke - polygon.id) as usize;
            let ends = [polygon.after(index), polygon.before(index)];
            let mut limits = ends.map(|end| Limit::at(polygon.edges[end].at));
            let mut has_width = true;
            if let Some(ahead) = ahead.take() {
                let turn = ahead.side(self.root, limits[hand].through);
                has_width = if hand == RIGHT { turn < 0.0 } else { turn > 0.0 };
                limits[1 - hand] = ahead;
            }
            if has_width {
                self.eye.polygon(polygon, None);
                let last = self.cross(polygon, ends, limits);
                self.cones.extend(last);
            }
            let next = &polygon.edges[if hand == RIGHT { index } else { ends[LEFT] }];
            if !self.eye.may_cross(next) {
                return;
            }
            spoke = if hand == RIGHT { self.edges.next(next.twin) } else { next.twin };
        }
    }

    /// Follows cones into at most this many polygons, and says how many.
    #[inline(always)]
    pub fn follow(&mut self, most: u64) -> u64 {
        let mut done = 0;
        while let Some(Cone { mut limits, mut edge }) = self.cones.pop() {
            loop {
                if done == most {
                    self.cones.push(Cone { limits, edge });
                    return done;
                }
                let polygon = self.edges.polygon(edge);
                let index = (edge - polygon.id) as usize;
                self.eye.polygon(polygon, Some(limits));
                done += 1;
                match self.cross(polygon, [polygon.after(index), index], limits) {
                    Some(next) => Cone { limits, edge } = next,
                    None => break,
                }
            }
        }
        done
    }

    /// Shares a cone among the edges from one vertex of a polygon round to another. The first is on
    /// or outside the right limit, and the last on or outside the left.
    /// The leftmost share is given back and not queued.
    #[inline(always)]
    fn cross(
        &mut self,
        polygon: Polygon,
        [first, last]: [usize; 2],
        [mut right, mut left]: [Limit; 2],
    ) -> Option<Cone> {
        let (root, edges) = (self.root, polygon.edges);
        let (mut index, mut next) = (first, polygon.after(first));
        while next != last {
            let side = right.side(root, edges[next].at);
            if side > 0.0 {
                break;
            } else if right.is_at_end() {
                self.graze(polygon, index, RIGHT);
            }
            (right, index, next) = (right.passing(side), next, polygon.after(next));
        }
        let mut is_wanted = true;
        while next != last {
            let side = left.side(root, edges[next].at);
            if side >= 0.0 {
                let (mut grazed, mut is_on_limit) = (last, left.is_at_end());
                while is_on_limit {
                    self.graze(polygon, grazed, LEFT);
                    grazed = polygon.before(grazed);
                    is_on_limit =
                        side == 0.0 && grazed != next && left.side(root, edges[grazed].at) == 0.0;
                }
                left = left.passing(side);
                break;
            }
            let (between, after) = (Limit::at(edges[next].at), polygon.after(next));
            let wanted = self.eye.vertex(&edges[next], [&edges[index], &edges[after]]);
            if is_wanted & wanted[RIGHT] & self.eye.may_cross(&edges[index]) {
                self.cones.push(Cone { limits: [right, between], edge: edges[index].twin });
            }
            (right, index, next, is_wanted) = (between, next, after, wanted[LEFT]);
        }
        (is_wanted & self.eye.may_cross(&edges[index]))
            .then(|| Cone { limits: [right, left], edge: edges[index].twin })
    }

    #[inline(always)]
    fn graze(&mut self, polygon: Polygon, index: usize, hand: usize) {
        self.eye.graze(polygon.id + index as u32, &polygon.edges[index], hand);
    }
}
