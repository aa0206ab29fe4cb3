//! The visibility sweep: what a point sees, as cones that spread from polygon to polygon.
//!
//! The point is the root. A cone is a root and an interval of a portal, as in Polyanya's search
//! nodes (Cui, Harabor and Grastien). Unlike in the paper, the interval is stored as two rays.
//!
//! Each ray passes through a vertex, never through a computed intersection. So every decision is an
//! exact orientation test of input points. A cone includes its two rays and never has zero width. A
//! ray that just touches a corner is continued by the cones that start at that corner.

use crate::navmesh::geometry::{Xz, continues_forward, side};
use crate::navmesh::mesh::{Edge, Edges, Polygon};

/// The sides of a cone, as seen from its root.
pub const RIGHT: usize = 0;
pub const LEFT: usize = 1;

/// One of the two rays that bound a cone. It starts at the root.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BoundingRay {
    /// A point on the line of the ray.
    pub through: Xz,
    /// A whole word, because copying a mix of small fields stalls the processor.
    flags: u64,
}

impl BoundingRay {
    /// `through` is behind the root. This is the sign bit of an `f64`, so an XOR flips a test.
    const BEHIND: u64 = 1 << 63;
    /// The ray passes through an end of the cone's portal.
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

    /// The same ray at the next portal. `side` is the orientation of that portal's end.
    #[inline(always)]
    fn passing(self, side: f64) -> Self {
        Self { flags: self.flags & Self::BEHIND | u64::from(side == 0.0), ..self }
    }
}

/// The rays from a root that enter a polygon through one portal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cone {
    pub rays: [BoundingRay; 2],
    /// The portal, as an edge of the polygon that the cone enters.
    pub edge: u32,
}

/// Callbacks for a visibility sweep.
pub trait VisibilityVisitor {
    /// True if the sweep should continue through an edge. It must be false for a wall.
    fn may_cross(&self, edge: &Edge) -> bool;

    /// The part of a polygon between these rays is visible. `None` means all of it.
    fn visit_polygon(&mut self, polygon: Polygon, rays: Option<[BoundingRay; 2]>);

    /// A vertex is visible; `_neighbours` are those to its right and left in its polygon. Returns,
    /// for the edge to each neighbour, whether the sweep should continue through it.
    #[inline(always)]
    fn visit_vertex(&mut self, _vertex: &Edge, _neighbours: [&Edge; 2]) -> [bool; 2] {
        [true; 2]
    }

    /// The start vertex of an edge is visible and lies on a bounding ray. If it is a corner, it
    /// hides the ground behind it on `cone_side`, and a shortest path may turn there.
    fn visit_tangent(&mut self, id: u32, edge: &Edge, cone_side: usize);
}

/// True if a position in a cone's polygon is between the cone's rays.
#[inline]
pub fn is_visible(root: Xz, rays: Option<[BoundingRay; 2]>, at: Xz) -> bool {
    rays.is_none_or(|[right, left]| right.side(root, at) >= 0.0 && left.side(root, at) <= 0.0)
}

pub struct VisibilitySweep<'a, V> {
    pub edges: &'a Edges,
    pub root: Xz,
    /// The stack of cones that are not yet propagated.
    pub cones: &'a mut Vec<Cone>,
    pub visitor: V,
}

impl<V: VisibilityVisitor> VisibilitySweep<'_, V> {
    /// Starts a sweep in all directions, from a polygon that contains the root.
    pub fn start_in_polygon(&mut self, polygon: Polygon) {
        self.visitor.visit_polygon(polygon, None);
        for (index, [a, b]) in polygon.segments().enumerate() {
            if side(a, b, self.root) > 0.0 {
                let edge = &polygon.edges[index];
                let cone = Cone { rays: [a, b].map(BoundingRay::at), edge: edge.twin };
                self.cones.extend(self.visitor.may_cross(edge).then_some(cone));
            } else if continues_forward(self.root, a, b) {
                self.visit_tangent(polygon, index, RIGHT);
            } else if continues_forward(self.root, b, a) {
                self.visit_tangent(polygon, polygon.after(index), LEFT);
            }
        }
    }

    /// Starts a sweep at a corner, the start of `spoke`. It covers only the ground on one side that
    /// the corner hides from `previous_root`: the paper's non-observable successors.
    #[inline(always)]
    pub fn start_at_corner(&mut self, mut spoke: u32, previous_root: Xz, cone_side: usize) {
        let mut ahead = Some(BoundingRay { through: previous_root, flags: BoundingRay::BEHIND });
        loop {
            let polygon = self.edges.polygon(spoke);
            let index = (spoke - polygon.id) as usize;
            let ends = [polygon.after(index), polygon.before(index)];
            let mut rays = ends.map(|end| BoundingRay::at(polygon.edges[end].at));
            let mut has_width = true;
            if let Some(ahead) = ahead.take() {
                let turn = ahead.side(self.root, rays[cone_side].through);
                has_width = if cone_side == RIGHT { turn < 0.0 } else { turn > 0.0 };
                rays[1 - cone_side] = ahead;
            }
            if has_width {
                self.visitor.visit_polygon(polygon, None);
                let last = self.split_cone(polygon, ends, rays);
                self.cones.extend(last);
            }
            let next = &polygon.edges[if cone_side == RIGHT { index } else { ends[LEFT] }];
            if !self.visitor.may_cross(next) {
                return;
            }
            spoke = if cone_side == RIGHT { self.edges.next(next.twin) } else { next.twin };
        }
    }

    /// Propagates the cones through at most `max_polygons` polygons, and returns how many it visited.
    #[inline(always)]
    pub fn propagate(&mut self, max_polygons: u64) -> u64 {
        let mut done = 0;
        while let Some(Cone { mut rays, mut edge }) = self.cones.pop() {
            loop {
                if done == max_polygons {
                    self.cones.push(Cone { rays, edge });
                    return done;
                }
                let polygon = self.edges.polygon(edge);
                let index = (edge - polygon.id) as usize;
                self.visitor.visit_polygon(polygon, Some(rays));
                done += 1;
                match self.split_cone(polygon, [polygon.after(index), index], rays) {
                    Some(next) => Cone { rays, edge } = next,
                    None => break,
                }
            }
        }
        done
    }

    /// Splits a cone among the edges of a polygon from vertex `first` to vertex `last`: the paper's
    /// observable successors. `first` is on or outside the right ray, and `last` on or outside the
    /// left. The leftmost cone is returned, and the others are pushed on the stack.
    #[inline(always)]
    fn split_cone(
        &mut self,
        polygon: Polygon,
        [first, last]: [usize; 2],
        [mut right, mut left]: [BoundingRay; 2],
    ) -> Option<Cone> {
        let (root, edges) = (self.root, polygon.edges);
        let (mut index, mut next) = (first, polygon.after(first));
        while next != last {
            let side = right.side(root, edges[next].at);
            if side > 0.0 {
                break;
            } else if right.is_at_end() {
                self.visit_tangent(polygon, index, RIGHT);
            }
            (right, index, next) = (right.passing(side), next, polygon.after(next));
        }
        let mut is_wanted = true;
        while next != last {
            let side = left.side(root, edges[next].at);
            if side >= 0.0 {
                let (mut tangent, mut is_on_ray) = (last, left.is_at_end());
                while is_on_ray {
                    self.visit_tangent(polygon, tangent, LEFT);
                    tangent = polygon.before(tangent);
                    is_on_ray =
                        side == 0.0 && tangent != next && left.side(root, edges[tangent].at) == 0.0;
                }
                left = left.passing(side);
                break;
            }
            let (between, after) = (BoundingRay::at(edges[next].at), polygon.after(next));
            let wanted = self.visitor.visit_vertex(&edges[next], [&edges[index], &edges[after]]);
            if is_wanted & wanted[RIGHT] & self.visitor.may_cross(&edges[index]) {
                self.cones.push(Cone { rays: [right, between], edge: edges[index].twin });
            }
            (right, index, next, is_wanted) = (between, next, after, wanted[LEFT]);
        }
        (is_wanted & self.visitor.may_cross(&edges[index]))
            .then(|| Cone { rays: [right, left], edge: edges[index].twin })
    }

    #[inline(always)]
    fn visit_tangent(&mut self, polygon: Polygon, index: usize, cone_side: usize) {
        self.visitor.visit_tangent(polygon.id + index as u32, &polygon.edges[index], cone_side);
    }
}
