//! The ground that is too near a wall, as convex shapes: a strip along each wall, and a wedge around each corner.
//!
//! A wedge is bounded by tangents of the corner's circle, so the clearance always holds. One tangent faces
//! each wall that the unit only just passes, so the wedge never closes a gap that the circle leaves open.

use std::f64::consts::FRAC_1_SQRT_2;

use super::walls::{Flood, Walls, distance_to};
use crate::navmesh::geometry::{Segment, Xz, closest, cross, dot, length, minus};

/// The cosine of the widest angle between two tangents of a wedge. It is 46 degrees, so that a corner
/// that is about square takes two vertices.
const WIDEST_STEP: f64 = 0.6946;

/// The secant of half that angle. A wedge reaches at most this many radii from its corner, and the way
/// around one of its vertices is at most this many times as long as a way that cuts it off.
pub const STRETCH: f64 = 1.0864;

/// In tolerances. Shapes that meet overlap by this much, so that rounding leaves no crack between them.
const OVERLAP: f64 = 64.0;

/// A half-plane.
#[derive(Clone, Copy)]
pub struct Side {
    origin: Xz,
    /// It points outward, and has length 1.
    normal: Xz,
    offset: f64,
    /// How much of the offset is only there to overlap another shape.
    overlap: f64,
}

impl Side {
    /// How far inside a position is.
    #[inline]
    pub fn depth(&self, at: Xz) -> f64 {
        self.offset - dot(self.normal, minus(at, self.origin))
    }
}

/// Makes the shapes for one radius.
#[derive(Clone, Copy)]
pub struct Margin<'a> {
    pub walls: Walls<'a>,
    pub radius: f64,
    /// A vertex this close to a side counts as on it.
    pub tolerance: f64,
}

impl Margin<'_> {
    pub fn strip(self, wall: u32, shape: &mut Vec<Side>) {
        let segment @ [a, b] = self.walls.edges.segment(wall);
        let normal = normal_of(segment);
        shape.clear();
        shape.extend([
            self.tangent(a, normal),
            self.seam(a, left(normal)),
            self.seam(b, right(normal)),
            self.seam(a, opposite(normal)),
        ]);
    }

    /// The directions that bound each wedge at the start of a wall, counter-clockwise. There is no wedge
    /// unless that is a corner, and there are two where the floor goes all the way around it.
    pub fn arcs(self, wall: u32) -> impl Iterator<Item = [Xz; 2]> {
        let edges = self.walls.edges;
        let (is_corner, is_spiral) = edges.corner_shape(wall, self.fan(wall));
        let arriving = edges.previous(self.fan(wall).last().unwrap_or(wall));
        let [first, last] = [wall, arriving].map(|wall| normal_of(edges.segment(wall)));
        let arcs = if is_spiral {
            [Some([first, opposite(first)]), Some([opposite(last), last])]
        } else {
            let is_wide =
                dot(first, last) < 0.0 || cross(first, last) * self.radius > self.tolerance;
            [(is_corner && is_wide).then_some([first, last]), None]
        };
        arcs.into_iter().flatten()
    }

    /// The edges around the start of a wall, up to the next wall.
    pub fn fan(self, wall: u32) -> impl Iterator<Item = u32> + Clone {
        self.walls.edges.fan_between(wall, move |edge| self.walls.is_wall(edge))
    }

    /// The wedge of one of the [`arcs`](Self::arcs) at the start of a wall.
    pub fn wedge(
        self,
        wall: u32,
        [first, last]: [Xz; 2],
        flood: &mut Flood,
        shape: &mut Vec<Side>,
    ) {
        let (corner, gap) = (self.walls.edges[wall].at, 2.0 * self.radius);
        flood.spread(self.walls, self.fan(wall), |portal| {
            distance_to(portal, corner) <= gap * STRETCH
        });
        let offsets = flood.walls(self.walls).map(|other| minus(closest(other, corner), corner));
        let mut facing: Vec<_> = offsets
            .filter(|&offset| (gap..=gap * STRETCH).contains(&length(offset)))
            .map(unit)
            .filter(|&toward| cross(first, toward) > 0.0 && cross(toward, last) > 0.0)
            .collect();
        facing.sort_by(|&a, &b| dot(first, b).total_cmp(&dot(first, a)));
        shape.clear();
        shape.push(self.tangent(corner, first));
        let mut from = first;
        for to in facing.into_iter().chain([last]) {
            while dot(from, to) < WIDEST_STEP {
                let (middle, [x, z]) = (halfway(from, to), from);
                let eighth_turn = [x - z, x + z].map(|at| at * FRAC_1_SQRT_2);
                from = if dot(from, middle) >= WIDEST_STEP { middle } else { eighth_turn };
                shape.push(self.tangent(corner, from));
            }
            shape.push(self.tangent(corner, to));
            from = to;
        }
        shape.extend(self.sector(corner, [first, last]));
    }

    /// The sides of a wedge that pass through its corner.
    pub fn sector(self, corner: Xz, [first, last]: [Xz; 2]) -> [Side; 3] {
        [right(first), left(last), opposite(halfway(first, last))]
            .map(|normal| self.seam(corner, normal))
    }

    /// Whether a portal runs through a shape, and does not only touch it.
    pub fn overlaps(self, shape: &[Side], portal @ [a, b]: Segment) -> bool {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for side in shape {
            let [here, there] =
                portal.map(|end| side.depth(end) - side.overlap + self.tolerance / 8.0);
            match [here >= 0.0, there >= 0.0] {
                [true, true] => {}
                [false, true] => enters = enters.max(here / (here - there)),
                [true, false] => leaves = leaves.min(here / (here - there)),
                [false, false] => return false,
            }
        }
        leaves - enters == 1.0 || (leaves - enters) * length(minus(a, b)) > OVERLAP * self.tolerance
    }

    fn tangent(self, origin: Xz, normal: Xz) -> Side {
        Side { origin, normal, offset: self.radius, overlap: 0.0 }
    }

    /// A side along which the shape meets a wall or another shape.
    fn seam(self, origin: Xz, normal: Xz) -> Side {
        let overlap = OVERLAP * self.tolerance;
        Side { origin, normal, offset: overlap, overlap }
    }
}

/// The direction from a wall into its floor.
fn normal_of([a, b]: Segment) -> Xz {
    left(unit(minus(b, a)))
}

/// The direction halfway from one to another, which is up to half a turn counter-clockwise from it.
fn halfway(from: Xz, to: Xz) -> Xz {
    unit(if dot(from, to) > 0.0 { minus(from, opposite(to)) } else { right(minus(to, from)) })
}

fn unit(direction: Xz) -> Xz {
    direction.map(|at| at / length(direction))
}

fn left([x, z]: Xz) -> Xz {
    [-z, x]
}

fn right([x, z]: Xz) -> Xz {
    [z, -x]
}

fn opposite([x, z]: Xz) -> Xz {
    [-x, -z]
}
