//! Points, segments and boxes, as seen from above.
//!
//! The whole crate uses only the four operations of arithmetic and the square root. IEEE 754 fixes their
//! results, so they give the same bits on every platform.

pub use glam::DVec2 as Vec2;
use serde::{Deserialize, Serialize};

/// A position on the level, with the height of its floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub at: Vec2,
    pub height: f64,
}

impl Point {
    pub fn level(at: Vec2) -> Self {
        Self { at, height: 0.0 }
    }

    /// The same height at another position.
    pub fn moved_to(self, at: Vec2) -> Self {
        Self { at, ..self }
    }

    pub fn lerp(self, other: Self, fraction: f64) -> Self {
        Self {
            at: self.at + (other.at - self.at) * fraction,
            height: self.height + (other.height - self.height) * fraction,
        }
    }

    /// The distance in 3D.
    pub fn distance(self, other: Self) -> f64 {
        (self.at.distance_squared(other.at) + square(self.height - other.height)).sqrt()
    }

    pub fn is_finite(self) -> bool {
        self.at.is_finite() && self.height.is_finite()
    }

    /// Equal for equal points, and ordered, for use as a key.
    pub fn bits(self) -> [u64; 3] {
        [self.at.x, self.at.y, self.height].map(|number| (number + 0.0).to_bits())
    }
}

/// A straight line between two positions. A wall has the open ground on its left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    pub from: Vec2,
    pub to: Vec2,
}

impl Segment {
    pub fn new(from: Vec2, to: Vec2) -> Self {
        Self { from, to }
    }

    pub fn span(self) -> Vec2 {
        self.to - self.from
    }

    /// Positive if a position is on its left. It is the distance from its line, times its length.
    pub fn side(self, at: Vec2) -> f64 {
        self.span().perp_dot(at - self.from)
    }

    /// True if a position is on its left, or at most `tolerance` to its right.
    pub fn faces(self, at: Vec2, tolerance: f64) -> bool {
        let side = self.side(at);
        side >= 0.0 || square(side) <= square(tolerance) * self.span().length_squared()
    }

    /// How far along it, from 0 to 1, its closest point to a position is.
    pub fn fraction(self, at: Vec2) -> f64 {
        let (ahead, whole) = ((at - self.from).dot(self.span()), self.span().length_squared());
        match ahead {
            ..=0.0 => 0.0,
            _ if ahead >= whole => 1.0,
            _ => ahead / whole,
        }
    }

    pub fn closest(self, at: Vec2) -> Vec2 {
        self.from + self.span() * self.fraction(at)
    }

    pub fn crosses(self, other: Self) -> bool {
        self.side(other.from) * self.side(other.to) < 0.0
            && other.side(self.from) * other.side(self.to) < 0.0
    }

    /// True if some point of it is less than `distance` from the other.
    pub fn is_near(self, other: Self, distance: f64) -> bool {
        let is_near =
            |segment: Self, at: Vec2| segment.closest(at).distance_squared(at) < square(distance);
        self.bounds().grown(distance).meets(other.bounds())
            && (self.crosses(other)
                || is_near(self, other.from)
                || is_near(self, other.to)
                || is_near(other, self.from)
                || is_near(other, self.to))
    }

    pub fn bounds(self) -> Rect {
        Rect { low: self.from.min(self.to), high: self.from.max(self.to) }
    }
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    pub low: Vec2,
    pub high: Vec2,
}

impl Rect {
    pub fn grown(self, margin: f64) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn meets(self, other: Self) -> bool {
        (self.low.cmple(other.high) & other.low.cmple(self.high)).all()
    }

    pub fn contains(self, at: Vec2) -> bool {
        self.meets(Self { low: at, high: at })
    }

    pub fn is_crossed_by(self, segment: Segment) -> bool {
        let (centre, half) = ((self.low + self.high) / 2.0, (self.high - self.low) / 2.0);
        self.meets(segment.bounds())
            && segment.side(centre).abs() <= half.dot(segment.span().perp().abs())
    }
}

/// A round place on one floor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Disc {
    pub centre: Point,
    pub radius: f64,
}

/// Faster than `f64::max`, which must also look for NaN.
#[inline]
pub fn larger(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}

#[inline]
pub fn square(number: f64) -> f64 {
    number * number
}

/// A number from 0 to 4 that grows with the angle of a direction.
pub fn pseudo_angle(direction: Vec2) -> f64 {
    let cosine = direction.x / direction.abs().element_sum().max(f64::MIN_POSITIVE);
    if direction.y >= 0.0 { 1.0 - cosine } else { 3.0 + cosine }
}

/// The whole numbers at a distance of `ring` from 0,0, by the larger coordinate.
pub fn ring_of_squares(ring: i32) -> impl Iterator<Item = Vec2> {
    let sides =
        (-ring..ring).flat_map(move |at| [[at, -ring], [ring, at], [-at, ring], [-ring, -at]]);
    sides.map(|[x, y]| Vec2::new(x.into(), y.into()))
}

/// Joins runs of boxes until there are few enough for every agent to test them all.
pub fn join_boxes(boxes: &mut Vec<Rect>) {
    const MOST: usize = 16;
    if boxes.len() > MOST {
        let runs = boxes.chunks(boxes.len().div_ceil(MOST));
        *boxes = runs.filter_map(|run| run.iter().copied().reduce(Rect::union)).collect();
    }
}
