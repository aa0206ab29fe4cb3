//! Cuts: the shapes of obstacles and of paint.

use std::f64::consts::FRAC_1_SQRT_2;

use super::base::BaseMesh;
use super::polygon::least;
use super::settings::check_distance;
use crate::error::Error;
use crate::navmesh::geometry::{
    Bounds, MAX_COORDINATE, Ring, Segment, Vertex, Xz, distance, dot, minus, ring, side,
};

const MAX_POINTS: usize = 256;

/// Which floors a cut applies to.
#[derive(Clone, Copy)]
pub struct CutFloors {
    /// The lowest and the highest.
    pub heights: [f64; 2],
    /// True if a slope is cut only between those heights. Otherwise a polygon that comes between them
    /// anywhere under the outline is cut along the whole outline.
    pub is_clipped: bool,
}

impl CutFloors {
    /// The floors on which a body would meet an outline, or the prism of this height on it.
    pub fn new(base: &BaseMesh, outline: &[Vertex], height: Option<f64>) -> Result<Self, Error> {
        height.map_or(Ok(()), |height| check_distance("height", height))?;
        let [bottom, top] = Bounds::of_ring(outline).corners().map(|corner| corner.y);
        let top = height.map_or(top, |height| bottom + height);
        // A body that only touches it, from above or from below, does not meet it.
        let gap = base.tolerances.floor_gap();
        let lowest = (bottom - base.settings.reach + gap).min(bottom - gap);
        Ok(if height.is_none() && (bottom == top || is_on_the_ground(base, outline)) {
            let highest = Self::within_half_the_reach(base, outline).heights[1];
            Self { heights: [lowest, highest], is_clipped: false }
        } else {
            Self { heights: [lowest, (top - gap).max(bottom + gap)], is_clipped: true }
        })
    }

    pub fn within_half_the_reach(base: &BaseMesh, outline: &[Vertex]) -> Self {
        let rise = 0.5 * base.settings.reach + base.tolerances.slack;
        let heights = Bounds::of_ring(outline).expanded(0.0, rise).corners().map(|corner| corner.y);
        Self { heights, is_clipped: false }
    }
}

/// True if an outline follows the ground, and false if it stands on it as a door does. A point with no
/// floor above or below it says nothing, but one vertex must have a floor.
fn is_on_the_ground(base: &BaseMesh, outline: &[Vertex]) -> bool {
    let rise = |point: Vertex| base.floor(point).map(|(_, y)| (y - point.y).abs());
    let reach = base.settings.reach;
    let follows = |[a, b]: [Vertex; 2]| {
        (a.y - b.y).abs() <= 4.0 * distance(a.at, b.at) + reach / 8.0
            && rise(a).is_none_or(|rise| rise <= reach / 8.0)
    };
    ring::sides(outline).all(follows) && outline.iter().any(|&vertex| rise(vertex).is_some())
}

/// An obstacle, or paint.
pub struct Cut {
    /// The outline and the margin, as the user gave them.
    pub outline: Ring,
    pub margin: f64,
    pub floors: CutFloors,
    /// The terrain class that it paints. `None` for an obstacle.
    pub area: Option<u8>,
    /// Its convex, counter-clockwise parts, with the margin added.
    pub parts: Vec<Ring>,
    /// It applies to the floors that pass through this box.
    pub bounds: Bounds,
}

impl Cut {
    /// What a cut that paints this area is called.
    pub fn noun(area: Option<u8>) -> &'static str {
        if area.is_some() { "paint" } else { "obstacle" }
    }

    /// Whether it is an obstacle that an agent at this height would meet along a line.
    pub fn stops(&self, line @ [from, to]: Segment, y: f64) -> bool {
        let enters = |part: &Ring| {
            [1.0, -1.0]
                .iter()
                .all(|sign| part.iter().any(|corner| sign * side(from, to, corner.at) > 0.0))
                && ring::sides(part)
                    .all(|[a, b]| line.iter().any(|&end| side(a.at, b.at, end) > 0.0))
        };
        self.area.is_none()
            && self.bounds.intersects(&Bounds::of(line.map(|at| Vertex { at, y })))
            && self.parts.iter().any(enters)
    }

    pub fn check(outline: &[Vertex], margin: f64, area: Option<u8>) -> Result<(), Error> {
        if !(0.0..=MAX_COORDINATE).contains(&margin) {
            return Err(Error::invalid_option(format!(
                "margin cannot be {margin}; use a finite distance of 0 or more"
            )));
        } else if !(1..=MAX_POINTS).contains(&outline.len())
            || !outline.iter().all(|&vertex| vertex.is_in_range())
        {
            let whose = if area.is_some() { "paint's" } else { "an obstacle's" };
            return Err(Error::bad_input(format!(
                "{whose} outline is from 1 to {MAX_POINTS} finite points; check them, or split it"
            )));
        }
        Ok(())
    }

    /// From an outline and a margin that passed [`check`](Self::check).
    pub fn new(
        outline: Ring,
        margin: f64,
        floors: CutFloors,
        area: Option<u8>,
        epsilon: f64,
    ) -> Result<Self, Error> {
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
            let noun = Self::noun(area);
            Error::bad_input(format!("the {noun} crosses itself or has no area; list its points in order, or give it a margin"))
        })?;
        if margin > 0.0 {
            parts.iter_mut().for_each(|part| *part = offset_outward(part, margin, epsilon));
        }
        let mut bounds = Bounds::of(parts.iter().flatten().copied());
        [bounds.low[2], bounds.high[2]] = floors.heights;
        Ok(Self { outline, margin, floors, area, parts, bounds })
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
