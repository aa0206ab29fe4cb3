//! Clipping the ground of one sector against its cuts.

use crate::navmesh::geometry::{
    Bounds, Ring, Segment, Vertex, Xz, distance, is_near_segment, ring,
};
use crate::navmesh::mesh::{CUT_TOLERANCE, Cut, Piece, Sector};

/// A sector with more cuts than this is halved, if it is much larger than they are.
const MAX_CUTS: usize = 4;

/// In epsilons. A vertex this close to an edge counts as on it.
pub const WELD_TOLERANCE: f64 = 1.0 / 32.0;

impl Sector {
    pub fn is_touched_by(&self, cut: &Cut, epsilon: f64) -> bool {
        let overlaps = |part| clip(&self.uncut.ring, part, cut, epsilon, |at, _| at).is_some();
        self.bounds.intersects(&cut.bounds) && cut.parts.iter().any(overlaps)
    }

    pub fn is_crowded(&self) -> bool {
        let sizes: f64 = self.cuts.iter().map(|(_, cut)| cut.bounds.size()).sum();
        self.cuts.len() > MAX_CUTS && self.bounds.size() * self.cuts.len() as f64 > 3.0 * sizes
    }

    /// Splits a crowded sector in two. The first half takes over its polygons. `None` if a half
    /// would be empty or keep every cut.
    pub fn halves(&self, welder: &mut CutWelder) -> Option<[Self; 2]> {
        // Split through the middle of the cuts, which may fill only a small part of the sector.
        let centres = self.cuts.iter().map(|(_, cut)| cut.bounds.centre());
        let (cluster, epsilon) = (Bounds::of(centres), welder.epsilon);
        let (axis, tolerance) = (cluster.longest(2), 64.0 * CUT_TOLERANCE * epsilon);
        let mut line = self.bounds.corners().map(|corner| corner.at);
        line.iter_mut().for_each(|end| end[axis] = cluster.centre().at[axis]);
        let weld = |at, edge| welder.weld(at, edge, &[]);
        let rings = ring::split(self.uncut.ring.clone(), line, tolerance, weld);
        if rings.iter().any(Vec::is_empty) {
            return None;
        }
        let [first, second] = rings.map(|ring| {
            let sector = Self::new(Piece { ring, area: self.uncut.area }, epsilon);
            let mut cuts = self.cuts.clone();
            cuts.retain(|(_, cut)| sector.is_touched_by(cut, epsilon));
            Self { cuts, ..sector }
        });
        let has_fewer = first.cuts.len().max(second.cuts.len()) < self.cuts.len();
        has_fewer.then(|| [Self { polygons: self.polygons.clone(), ..first }, second])
    }

    /// Recomputes the pieces from the uncut ground, so that rounding errors do not build up over edits.
    pub fn carve(&mut self, welder: &mut CutWelder) {
        self.pieces = vec![self.uncut.clone()];
        welder.known.extend(self.uncut.ring.iter().map(|vertex| vertex.at));
        let epsilon = welder.epsilon;
        for (_, cut) in &self.cuts {
            for part in &cut.parts {
                let bounds = Bounds::of_ring(part).expanded(0.0, f64::INFINITY);
                let mut weld = |at, edge| welder.weld(at, edge, part);
                for piece in std::mem::take(&mut self.pieces) {
                    let may_change = cut.area != Some(piece.area)
                        && Bounds::of_ring(&piece.ring).intersects(&bounds);
                    let clipped =
                        may_change.then(|| clip(&piece.ring, part, cut, epsilon, &mut weld));
                    let Some((inside, outside)) = clipped.flatten() else {
                        self.pieces.push(piece);
                        continue;
                    };
                    self.pieces
                        .extend(outside.into_iter().map(|ring| Piece { ring, area: piece.area }));
                    let painted = cut.area.filter(|_| inside.len() >= 3);
                    self.pieces.extend(painted.map(|area| Piece { ring: inside, area }));
                }
            }
        }
    }
}

/// Splits a ring into what is inside a convex part of a cut, and convex rings outside it. `None` if
/// nothing is inside.
fn clip(
    ring: &Ring,
    part: &Ring,
    cut: &Cut,
    epsilon: f64,
    mut weld: impl FnMut(Xz, Segment) -> Xz,
) -> Option<(Ring, Vec<Ring>)> {
    let (mut inside, mut remaining) = (ring.clone(), Vec::new());
    let mut keep_left = |inside: Ring, line: Segment| {
        let [left, mut right] = ring::split(inside, line, CUT_TOLERANCE * epsilon, &mut weld);
        ring::clean(&mut right);
        remaining.extend((!right.is_empty()).then_some(right));
        Some(left).filter(|left| !left.is_empty())
    };
    for [a, b] in ring::sides(part) {
        inside = keep_left(inside, [a.at, b.at])?;
    }
    if !Bounds::of_ring(&inside).expanded(CUT_TOLERANCE * epsilon, 0.0).intersects(&cut.bounds) {
        return None;
    }
    for (height, sign) in cut.floors.heights.into_iter().zip([1.0, -1.0]) {
        let line = contour_line(&inside, |vertex| sign * (vertex.y - height));
        let is_long = |&[a, b]: &Segment| distance(a, b) > 64.0 * CUT_TOLERANCE * epsilon;
        if let Some(line) = line.filter(|line| cut.floors.is_clipped && is_long(line)) {
            inside = keep_left(inside, line)?;
        }
    }
    ring::clean(&mut inside);
    Some((inside, remaining))
}

/// The line across a ring on which `rise` is 0, with the part where it is above 0 on its left. `None`
/// if the ring does not cross 0, or is so warped that it crosses more than twice.
fn contour_line(ring: &[Vertex], rise: impl Fn(Vertex) -> f64) -> Option<Segment> {
    let crossing = |is_falling: bool| {
        let mut sides = ring::sides(ring)
            .filter(|&[a, b]| (rise(a) > 0.0) == is_falling && (rise(b) > 0.0) != is_falling);
        let [a, b] = sides.next().filter(|_| sides.next().is_none())?;
        Some(a.lerp(b, rise(a) / (rise(a) - rise(b))).at)
    };
    Some([crossing(true)?, crossing(false)?])
}

/// Snaps each new vertex of a cut to a known vertex that differs from it only by rounding.
pub struct CutWelder {
    pub known: Vec<Xz>,
    pub epsilon: f64,
    /// The width of the slivers nearby that are left out. A cut that crosses one gets one vertex for both sides.
    pub gap: f64,
}

impl CutWelder {
    /// Prefers a known vertex on the same edge, and then one of the cut's `corners`.
    fn weld(&mut self, at: Xz, edge: Segment, corners: &[Vertex]) -> Xz {
        let along = (0.5 * CUT_TOLERANCE * self.epsilon).max(self.gap);
        let across = WELD_TOLERANCE * self.epsilon + self.gap;
        let is_near = |&other: &Xz| {
            (other[0] - at[0]).abs() <= along
                && distance(other, at) <= along
                && is_near_segment(edge, other, across)
        };
        self.known.iter().copied().find(is_near).unwrap_or_else(|| {
            let corner = corners.iter().map(|corner| corner.at).find(is_near);
            let at = corner.unwrap_or(at.map(|at| at + 0.0));
            self.known.push(at);
            at
        })
    }
}
