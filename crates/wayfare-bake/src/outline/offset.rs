//! Offsetting the walls by the agent's radius, as a strip of obstacle along each wall.

use std::f64::consts::PI;

use wayfare::{Error, Monitor};

use super::triangulation::{Role, Shape};
use super::{Point, union};

/// The largest angle of one step around a corner. The strip is then at most 2% too wide.
const MAX_TURN: f64 = PI / 8.0;

/// How many walls in a row make the smallest part of a union.
const RUN: usize = 8;

/// Obstacles that cover the floor within the radius of the rings of walls.
pub fn shapes(rings: &[Vec<Point>], radius: f64, monitor: Monitor) -> Result<Vec<Shape>, Error> {
    let walls = rings.iter().flat_map(|ring| (0..ring.len()).map(|nth| wall(ring, nth)));
    let strips: Vec<_> =
        walls.map(|wall| Shape::ring(Role::Obstacle, strip(wall, radius))).collect();
    if !union::is_crowded(&strips, monitor.part(0.0, 0.1))? {
        return Ok(strips);
    }
    // Each part of a union is rounded on its own, which could open a crack where two only touch. So
    // a run takes in the first wall of the next, and a strip reaches behind its wall.
    let backed_strip = |wall @ [_, from, to, _]: [Point; 4]| {
        let ([x, y], depth) = (direction(from, to), radius.min(distance(from, to)) / 4.0);
        let behind = [from[0].midpoint(to[0]) + y * depth, from[1].midpoint(to[1]) - x * depth];
        Shape::ring(Role::Obstacle, strip(wall, radius).chain([behind]))
    };
    let runs = rings.iter().flat_map(|ring| {
        (0..ring.len()).step_by(RUN).map(|first| {
            let walls = (first..=ring.len().min(first + RUN)).map(|nth| wall(ring, nth));
            (ring[first], walls.map(backed_strip).collect())
        })
    });
    Ok(vec![union::unite(&mut Vec::from_iter(runs), monitor.part(0.1, 1.0))?])
}

/// A wall of a ring: the corner before it, its two ends, and the corner after it.
fn wall(ring: &[Point], nth: usize) -> [Point; 4] {
    [0, 1, 2, 3].map(|step| ring[(nth + step) % ring.len()])
}

/// The corners of the strip along a wall, which includes the rounded corner at its end.
fn strip([before, from, to, after]: [Point; 4], radius: f64) -> impl Iterator<Item = Point> {
    let [x, y] = direction(from, to);
    let square_off = |end: Point| [end[0] - y * radius, end[1] + x * radius];
    let start = round_corner([before, from, to], radius).pop().unwrap_or(square_off(from));
    let mut end = round_corner([from, to, after], radius);
    if end.is_empty() {
        end.push(square_off(to));
    }
    [from, start].into_iter().chain(end).chain([to])
}

/// A polyline just outside the circle around a corner. Empty if the corner is
/// concave.
fn round_corner([before, corner, after]: [Point; 3], radius: f64) -> Vec<Point> {
    let ([x, y], next) = (direction(before, corner), direction(corner, after));
    let turn = if before == after {
        PI
    } else {
        (y * next[0] - x * next[1]).atan2(x * next[0] + y * next[1])
    };
    if turn < 0.0 {
        return Vec::new();
    }
    let count = (turn / MAX_TURN - 1e-9).ceil().max(1.0);
    let step = turn / count;
    // The length of a tangent, from the circle to where it meets the next tangent.
    let reach = (step / 2.0).tan();
    let at = |[x, y]: Point, along: f64| {
        [corner[0] + (x * along - y) * radius, corner[1] + (y * along + x) * radius]
    };
    let mut corners: Vec<Point> = (0..count as u32 - 1)
        .map(|nth| {
            let (sin, cos) = (step * f64::from(nth)).sin_cos();
            at([x * cos + y * sin, y * cos - x * sin], reach)
        })
        .collect();
    corners.push(at(next, -reach));
    corners
}

fn distance(from: Point, to: Point) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

fn direction(from: Point, to: Point) -> Point {
    [0, 1].map(|axis| (to[axis] - from[axis]) / distance(from, to))
}
