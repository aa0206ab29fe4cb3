//! The curves that join two poses in open space. The shortest is among them (Dubins, 1957; Reeds and Shepp, 1990).
//!
//! Each begins on a turning circle of the first pose, and ends on one of the second. The distance between the two
//! centres fixes the motions in the middle. The first arc then points those at the second centre, and the last arc
//! makes up the heading.

use std::f64::consts::{FRAC_PI_2, TAU};

use crate::motion::{Motion, Point, Pose, distance, wrapped};

/// Unused motions are zero.
pub type Curve = [Motion; 5];

/// The directions of travel that a curve may use.
#[derive(Clone, Copy, PartialEq)]
pub enum Gears {
    Forward,
    Reverse,
    Both,
}

/// The rounding errors of angles and of squared distances, at a radius of 1.
const ROUNDING: f64 = 1e-10;

/// Calls `each` with every curve.
pub fn curves(from: Pose, to: Pose, radius: f64, gears: Gears, mut each: impl FnMut(Curve)) {
    if radius == 0.0 {
        return on_the_spot(from, to, gears, each);
    }
    let offset = [0, 1].map(|axis| (to.at[axis] - from.at[axis]) / radius);
    let [x, y] = Pose { at: [0.0; 2], heading: -from.heading }.placer()(offset);
    // A curve in reverse is a forward one, mirrored front to back. One that begins to the right is mirrored sideways.
    let gear = if gears == Gears::Reverse { -1.0 } else { 1.0 };
    for side in [1.0, -1.0] {
        let goal =
            Pose { at: [gear * x, side * y], heading: gear * side * (to.heading - from.heading) };
        let unmirrored = |Motion { length, turn }| Motion {
            length: gear * radius * length,
            turn: gear * side * turn,
        };
        beginning_left(goal, gears == Gears::Both, |curve| each(curve.map(unmirrored)));
    }
}

/// The length of the shortest curve.
pub fn shortest_length(from: Pose, to: Pose, radius: f64, gears: Gears) -> f64 {
    let mut least = f64::INFINITY;
    curves(from, to, radius, gears, |curve| {
        least = least.min(curve.iter().map(|motion| motion.length.abs()).sum())
    });
    least
}

/// A turn on the spot, a line, and another turn.
fn on_the_spot(from: Pose, to: Pose, gears: Gears, mut each: impl FnMut(Curve)) {
    let (length, spin) =
        (distance(from.at, to.at), |angle| Motion { length: 0.0, turn: wrapped(angle) });
    for (gear, forbidden) in [(1.0, Gears::Reverse), (-1.0, Gears::Forward)] {
        let [dx, dy] = [0, 1].map(|axis| gear * (to.at[axis] - from.at[axis]));
        let heading = if length < ROUNDING { from.heading } else { libm::atan2(dy, dx) };
        if gears != forbidden {
            let none = Motion::default();
            each([
                spin(heading - from.heading),
                line(gear * length),
                spin(to.heading - heading),
                none,
                none,
            ]);
        }
    }
}

fn line(length: f64) -> Motion {
    Motion { length, turn: 0.0 }
}

/// `side` is 1 for the circle that the curve begins on, and -1 for the other.
fn arc(side: f64, length: f64) -> Motion {
    Motion { length, turn: side * length }
}

/// The way from the centre of the first circle of a pose at the origin, to that of a circle of another pose.
fn between_centres(pose: Pose, side: f64) -> Point {
    let [x, y] = pose.placer()([0.0, side]);
    [x, y - 1.0]
}

/// The curves of radius 1 from the origin that begin with a turn toward +y.
fn beginning_left(goal: Pose, reverses: bool, mut each: impl FnMut(Curve)) {
    for last_side in [1.0, -1.0] {
        let [x, y] = between_centres(goal, last_side);
        let (apart, bearing) = (distance([0.0; 2], [x, y]), libm::atan2(y, x));
        let forward = |angle: f64| {
            Some(angle.rem_euclid(TAU)).filter(|&angle| angle < TAU - ROUNDING).unwrap_or(0.0)
        };
        let reduced = |angle| if reverses { wrapped(angle) } else { forward(angle) };
        middles(apart, last_side > 0.0, reverses, |middle| {
            let end = middle.iter().fold(Pose::default(), |pose, &motion| pose.after(motion));
            let [x, y] = between_centres(end, last_side);
            let slant = libm::atan2(y, x);
            for gear in [1.0, -1.0].into_iter().take(1 + usize::from(reverses)) {
                let slant = if gear > 0.0 { slant } else { TAU / 2.0 - slant };
                let first = if apart < ROUNDING { 0.0 } else { reduced(bearing - slant) };
                let mut curve = Curve::default();
                curve[0] = arc(1.0, first);
                curve[1..]
                    .iter_mut()
                    .zip(middle)
                    .for_each(|(slot, motion)| *slot = motion.times(gear));
                curve[4] = arc(
                    last_side,
                    reduced(last_side * (goal.heading - first - gear * end.heading)),
                );
                each(curve);
            }
        });
    }
}

/// The motions that lead from one circle to another whose centre is this far away. Each begins forward.
fn middles(apart: f64, is_same_side: bool, reverses: bool, mut each: impl FnMut(&[Motion])) {
    let tangent = Some(apart * apart - 4.0)
        .filter(|&square| square > -ROUNDING)
        .map(|square| square.max(0.0).sqrt());
    let angle = |cosine: f64| (cosine.abs() <= 1.0).then(|| libm::acos(cosine));
    let [left, right] = [1.0, -1.0].map(|side| arc(side, FRAC_PI_2));
    if is_same_side {
        each(&[line(apart)]);
        if apart <= 4.0 {
            let short = 2.0 * libm::asin(apart / 4.0);
            each(&[arc(-1.0, if reverses { short } else { TAU - short })]);
        }
        if let Some(tangent) = tangent.filter(|&tangent| reverses && tangent >= 2.0) {
            each(&[right, line(tangent - 2.0)]);
            each(&[line(tangent - 2.0), right]);
        }
        return;
    }
    tangent.inspect(|&tangent| each(&[line(tangent)]));
    if reverses {
        angle((2.0 + apart) / 4.0).inspect(|&angle| each(&[arc(-1.0, angle), arc(1.0, -angle)]));
        angle((20.0 - apart * apart) / 16.0)
            .inspect(|&angle| each(&[arc(-1.0, angle), arc(1.0, angle)]));
        if apart >= 2.0 {
            each(&[right, line(apart - 2.0)]);
            each(&[line(apart - 2.0), left]);
        }
        tangent
            .filter(|&tangent| tangent >= 4.0)
            .inspect(|tangent| each(&[right, line(tangent - 4.0), left]));
    }
}
