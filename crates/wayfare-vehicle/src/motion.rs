//! Poses, and the arcs and lines between them.
//!
//! Trigonometry comes from `libm`, so that every platform finds the same path.

use std::f64::consts::{PI, TAU};

pub type Point = [f64; 2];

pub fn distance([x0, y0]: Point, [x1, y1]: Point) -> f64 {
    ((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0)).sqrt()
}

/// The same angle, from -π to π.
#[inline]
pub fn wrapped(angle: f64) -> f64 {
    if angle.abs() <= PI { angle } else { angle - TAU * (angle / TAU).round() }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub at: Point,
    /// In radians, from +x toward +y.
    pub heading: f64,
}

/// An arc, a line or a turn on the spot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// It is negative in reverse.
    pub length: f64,
    /// The change of heading.
    pub turn: f64,
}

/// A motion, and where it begins.
pub type Segment = (Pose, Motion);

impl Pose {
    pub fn from_degrees([x, y, degrees]: [f64; 3]) -> Self {
        Self { at: [x, y], heading: (degrees % 360.0).to_radians() }
    }

    /// The heading is from 0 up to 360.
    pub fn to_degrees(self) -> [f64; 3] {
        [self.at[0], self.at[1], self.heading.to_degrees().rem_euclid(360.0) % 360.0 + 0.0]
    }

    /// Turns points of the vehicle, whose x is forward, into points of the map.
    #[inline]
    pub fn placer(self) -> impl Fn(Point) -> Point + Copy {
        let (sin, cos) = libm::sincos(self.heading);
        move |[x, y]| [self.at[0] + x * cos - y * sin, self.at[1] + x * sin + y * cos]
    }

    #[inline]
    pub fn after(self, Motion { length, turn }: Motion) -> Self {
        let half = turn / 2.0;
        let chord = if half == 0.0 { length } else { length * libm::sin(half) / half };
        let at = Self { heading: self.heading + half, ..self }.placer()([chord, 0.0]);
        Self { at, heading: self.heading + turn }
    }

    /// The segments of some motions from here, without those that go nowhere.
    pub fn along(self, motions: &[Motion]) -> impl Iterator<Item = Segment> + Clone {
        let segments = motions.iter().scan(self, |pose, &motion| {
            Some((std::mem::replace(pose, pose.after(motion)), motion))
        });
        segments.filter(|(_, motion)| !motion.is_negligible())
    }
}

impl Motion {
    /// A part of it. A share of -1 undoes it.
    #[inline]
    pub fn times(self, share: f64) -> Self {
        Self { length: self.length * share, turn: self.turn * share }
    }

    /// How many equal pieces make each at most a cell long, and at most a few degrees.
    pub fn pieces(self) -> usize {
        const MAX_TURN: f64 = 0.05;
        (self.length.abs() * (1.0 + 1e-9)).max(self.turn.abs() / MAX_TURN).ceil().max(1.0) as usize
    }

    pub fn is_negligible(self) -> bool {
        self.length.abs() + self.turn.abs() < 1e-9
    }

    /// 1 forward, -1 in reverse, and 0 on the spot.
    #[inline]
    pub fn gear(self) -> i8 {
        i8::from(self.length > 0.0) - i8::from(self.length < 0.0)
    }

    /// Whether the other goes on along the same line or circle, the same way.
    pub fn continues_as(self, other: Self) -> bool {
        let bend = self.turn * other.length - other.turn * self.length;
        self.gear() == other.gear()
            && self.turn * other.turn >= 0.0
            && bend.abs() <= 1e-14 * (self.length * other.length).abs()
    }
}

/// Joins the segments that continue each other.
pub fn merge(path: &mut Vec<Segment>) {
    path.dedup_by(|(_, next), (_, motion)| {
        let continues = motion.continues_as(*next);
        if continues {
            *motion = Motion { length: motion.length + next.length, turn: motion.turn + next.turn };
        }
        continues
    });
}

/// The shares of a motion at which a route lists a pose.
pub fn shares(motion: Motion) -> impl Iterator<Item = f64> {
    let pieces = motion.pieces();
    (1..=pieces).map(move |nth| nth as f64 / pieces as f64)
}
