//! The shape of an obstacle.

use std::f64::consts::FRAC_1_SQRT_2;

use super::base::Base;
use super::bounds::Bounds;
use super::builder::is_sound;
use super::plane::{Segment, Vertex, Xz, distance, dot, minus};
use super::ring::{self, Ring, crosses, sides, split};
use crate::error::Error;

const MAX_POINTS: usize = 256;

pub struct Obstacle {
    /// As they were given.
    pub outline: Ring,
    pub margin: f64,
    /// Convex and counter-clockwise, with the margin.
    pub parts: Vec<Ring>,
    /// It blocks the floors that pass through this box.
    pub bounds: Bounds,
}

impl Obstacle {
    pub fn new(base: &Base, outline: Ring, margin: f64) -> Result<Self, Error> {
        if !(margin >= 0.0 && is_sound(Vertex { at: [margin; 2], y: 0.0 })) {
            return Err(Error::invalid_option(format!(
                "margin cannot be {margin}; use a finite distance of 0 or more"
            )));
        } else if !(1..=MAX_POINTS).contains(&outline.len())
            || !outline.iter().all(|&vertex| is_sound(vertex))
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
        let segments = || sides(&ring).map(|ends| ends.map(|end| end.at));
        let parts = match ring::area(&ring) > 0.0 {
            _ if segments().any(|first| segments().any(|second| crosses(first, second))) => None,
            true => ring::partition(ring),
            false => (margin > 0.0).then(|| vec![outline.clone()]),
        };
        let mut parts = parts.ok_or_else(|| {
            Error::bad_input("the obstacle crosses itself or has no area; list its points in order, or give it a margin")
        })?;
        if margin > 0.0 {
            parts.iter_mut().for_each(|part| *part = grown(part, margin, base.scale.grain));
        }
        let (mut bounds, heights) =
            (Bounds::of(parts.iter().flatten().copied()), Bounds::of(outline.iter().copied()));
        (bounds.low[2], bounds.high[2]) = (heights.low[2], heights.high[2]);
        Ok(Self {
            outline,
            margin,
            parts,
            bounds: bounds.grown(0.0, 0.5 * base.reach + base.scale.slack),
        })
    }
}

/// A convex ring around all that is within a margin of another. Its corners are cut at 45 degrees.
fn grown(part: &[Vertex], margin: f64, tolerance: f64) -> Ring {
    let [low, high] =
        Bounds::of(part.iter().copied()).grown(margin, 0.0).corners().map(|corner| corner.at);
    let square = [low, [high[0], low[1]], high, [low[0], high[1]]].map(|at| Vertex { at, y: 0.0 });
    let diagonals = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]]
        .map(|way: Xz| way.map(|at| at * FRAC_1_SQRT_2));
    let edges = sides(part).filter(|[a, b]| a.at != b.at);
    let outward = edges
        .map(|[a, b]| [b.at[1] - a.at[1], a.at[0] - b.at[0]].map(|at| at / distance(a.at, b.at)));
    let tangent = |way: Xz| -> Segment {
        let ahead = |vertex: &&Vertex| -dot(way, minus(vertex.at, low));
        let [x, z] = super::polygon::least(part.iter(), ahead).map_or(low, |far| far.at);
        let ([x, z], span) = ([x + margin * way[0], z + margin * way[1]], distance(low, high));
        [[x, z], [x - span * way[1], z + span * way[0]]]
    };
    outward.chain(diagonals).fold(square.to_vec(), |ring, way| {
        let [inside, _] = split(ring, tangent(way), tolerance, |at, _| at);
        inside
    })
}
