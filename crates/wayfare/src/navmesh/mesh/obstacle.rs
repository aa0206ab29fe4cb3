//! The shape of an obstacle.

use std::f64::consts::FRAC_1_SQRT_2;

use super::base::BaseMesh;
use super::polygon::least;
use crate::error::Error;
use crate::navmesh::geometry::{Bounds, Ring, Segment, Vertex, Xz, distance, dot, minus, ring};

const MAX_POINTS: usize = 256;

pub struct Obstacle {
    /// The outline and the margin, as the user gave them.
    pub outline: Ring,
    pub margin: f64,
    /// Its convex, counter-clockwise parts, with the margin added.
    pub parts: Vec<Ring>,
    /// It blocks the floors that pass through this box.
    pub bounds: Bounds,
}

impl Obstacle {
    pub fn new(base: &BaseMesh, outline: Ring, margin: f64) -> Result<Self, Error> {
        if !(margin >= 0.0 && Vertex { at: [margin; 2], y: 0.0 }.is_in_range()) {
            return Err(Error::invalid_option(format!(
                "margin cannot be {margin}; use a finite distance of 0 or more"
            )));
        } else if !(1..=MAX_POINTS).contains(&outline.len())
            || !outline.iter().all(|&vertex| vertex.is_in_range())
        {
            return Err(Error::bad_input(format!(
                "an obstacle's outline is from 1 to {MAX_POINTS} finite points; check them, or split it"
            )));
        }
        let mut ring = outline.clone();
        ring::clean(&mut ring);
        if ring::area(&ring) < 0.0 {
            ring.reverse();
        }
        let segments = || ring::sides(&ring).map(|ends| ends.map(|end| end.at));
        let parts = match ring::area(&ring) > 0.0 {
            _ if segments().any(|first| segments().any(|second| ring::crosses(first, second))) => {
                None
            }
            true => ring::partition(ring),
            false => (margin > 0.0).then(|| vec![outline.clone()]),
        };
        let mut parts = parts.ok_or_else(|| {
            Error::bad_input("the obstacle crosses itself or has no area; list its points in order, or give it a margin")
        })?;
        if margin > 0.0 {
            parts
                .iter_mut()
                .for_each(|part| *part = offset_outward(part, margin, base.tolerances.epsilon));
        }
        let (mut bounds, heights) =
            (Bounds::of(parts.iter().flatten().copied()), Bounds::of_ring(&outline));
        (bounds.low[2], bounds.high[2]) = (heights.low[2], heights.high[2]);
        let bounds = bounds.expanded(0.0, 0.5 * base.reach + base.tolerances.slack);
        Ok(Self { outline, margin, parts, bounds })
    }
}

/// A convex ring around every point within `margin` of a part, with corners bevelled at 45 degrees.
fn offset_outward(part: &[Vertex], margin: f64, tolerance: f64) -> Ring {
    let [low, high] = Bounds::of_ring(part).expanded(margin, 0.0).corners().map(|corner| corner.at);
    let square = [low, [high[0], low[1]], high, [low[0], high[1]]].map(|at| Vertex { at, y: 0.0 });
    let diagonals = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
        .map(|direction: Xz| direction.map(|at| at * FRAC_1_SQRT_2));
    let edges = ring::sides(part).filter(|[a, b]| a.at != b.at);
    let outward = edges
        .map(|[a, b]| [b.at[1] - a.at[1], a.at[0] - b.at[0]].map(|at| at / distance(a.at, b.at)));
    let tangent = |direction: Xz| -> Segment {
        let ahead = |vertex: &&Vertex| -dot(direction, minus(vertex.at, low));
        let [x, z] = least(part.iter(), ahead).map_or(low, |far| far.at);
        let ([x, z], span) =
            ([x + margin * direction[0], z + margin * direction[1]], distance(low, high));
        [[x, z], [x - span * direction[1], z + span * direction[0]]]
    };
    outward.chain(diagonals).fold(square.to_vec(), |ring, direction| {
        let [inside, _] = ring::split(ring, tangent(direction), tolerance, |at, _| at);
        inside
    })
}
