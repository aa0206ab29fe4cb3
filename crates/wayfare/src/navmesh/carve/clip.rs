//! Clipping the outline of one sector against its obstacles.

use crate::navmesh::geometry::{
    Bounds, Ring, Segment, Vertex, Xz, distance, is_near_segment, ring,
};
use crate::navmesh::mesh::{CUT_TOLERANCE, Obstacle, Sector};

/// A sector with more obstacles than this is halved, if it is much larger than they are.
const MAX_OBSTACLES: usize = 4;

/// In epsilons. A vertex this close to an edge counts as on it.
pub const WELD_TOLERANCE: f64 = 1.0 / 32.0;

impl Sector {
    pub fn is_touched_by(&self, obstacle: &Obstacle, epsilon: f64) -> bool {
        let overlaps = |part| cut(&self.outline, part, obstacle, epsilon, |at, _| at).is_some();
        self.bounds.intersects(&obstacle.bounds) && obstacle.parts.iter().any(overlaps)
    }

    pub fn is_crowded(&self) -> bool {
        let sizes: f64 = self.obstacles.iter().map(|(_, obstacle)| obstacle.bounds.size()).sum();
        self.obstacles.len() > MAX_OBSTACLES
            && self.bounds.size() * self.obstacles.len() as f64 > 3.0 * sizes
    }

    /// Splits a crowded sector in two. The first half takes over its polygons. `None` if a half
    /// would be empty or keep every obstacle.
    pub fn halves(&self, welder: &mut CutWelder) -> Option<[Self; 2]> {
        // Cut through the middle of the obstacles, which may fill only a small part of the sector.
        let centres = self.obstacles.iter().map(|(_, obstacle)| obstacle.bounds.centre());
        let (cluster, epsilon) = (Bounds::of(centres), welder.epsilon);
        let (axis, tolerance) = (cluster.longest(2), 64.0 * CUT_TOLERANCE * epsilon);
        let mut line = self.bounds.corners().map(|corner| corner.at);
        line.iter_mut().for_each(|end| end[axis] = cluster.centre().at[axis]);
        let weld = |at, edge| welder.weld(at, edge, &[]);
        let outlines = ring::split(self.outline.clone(), line, tolerance, weld);
        if outlines.iter().any(Vec::is_empty) {
            return None;
        }
        let [first, second] = outlines.map(|outline| {
            let sector = Self::new(outline, epsilon);
            let mut obstacles = self.obstacles.clone();
            obstacles.retain(|(_, obstacle)| sector.is_touched_by(obstacle, epsilon));
            Self { obstacles, ..sector }
        });
        let has_fewer = first.obstacles.len().max(second.obstacles.len()) < self.obstacles.len();
        has_fewer.then(|| [Self { polygons: self.polygons.clone(), ..first }, second])
    }

    /// Recomputes the pieces from the outline, so that rounding errors do not build up over edits.
    pub fn carve(&mut self, welder: &mut CutWelder) {
        self.pieces = vec![self.outline.clone()];
        welder.known.extend(self.outline.iter().map(|vertex| vertex.at));
        for (_, obstacle) in &self.obstacles {
            for part in &obstacle.parts {
                let (bounds, epsilon) =
                    (Bounds::of_ring(part).expanded(0.0, f64::INFINITY), welder.epsilon);
                let mut weld = |at, edge| welder.weld(at, edge, part);
                for piece in std::mem::take(&mut self.pieces) {
                    let is_near = Bounds::of_ring(&piece).intersects(&bounds);
                    match is_near.then(|| cut(&piece, part, obstacle, epsilon, &mut weld)).flatten()
                    {
                        Some(remaining) => self.pieces.extend(remaining),
                        None => self.pieces.push(piece),
                    }
                }
            }
        }
    }
}

/// Subtracts a convex part of an obstacle from a piece. `None` if they do not overlap.
fn cut(
    piece: &Ring,
    part: &Ring,
    obstacle: &Obstacle,
    epsilon: f64,
    mut weld: impl FnMut(Xz, Segment) -> Xz,
) -> Option<Vec<Ring>> {
    let (mut inside, mut remaining) = (piece.clone(), Vec::new());
    for [a, b] in ring::sides(part) {
        let [rest, mut outside] =
            ring::split(inside, [a.at, b.at], CUT_TOLERANCE * epsilon, &mut weld);
        ring::clean(&mut outside);
        remaining.extend((!outside.is_empty()).then_some(outside));
        inside = Some(rest).filter(|rest| !rest.is_empty())?;
    }
    let inside = Bounds::of(inside).expanded(CUT_TOLERANCE * epsilon, 0.0);
    inside.intersects(&obstacle.bounds).then_some(remaining)
}

/// Snaps each new vertex of a cut to a known vertex that differs from it only by rounding.
pub struct CutWelder {
    pub known: Vec<Xz>,
    pub epsilon: f64,
}

impl CutWelder {
    /// Prefers a known vertex on the same edge, and then one of the obstacle's `corners`.
    fn weld(&mut self, at: Xz, edge: Segment, corners: &[Vertex]) -> Xz {
        let (along, across) = (0.5 * CUT_TOLERANCE * self.epsilon, WELD_TOLERANCE * self.epsilon);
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
