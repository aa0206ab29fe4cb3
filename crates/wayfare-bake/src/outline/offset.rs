//! Offsetting the walls by the agent's radius, as a strip of obstacle along each wall.

use std::f64::consts::PI;

use super::Point;
use super::triangulation::{Role, Shape};

/// The largest angle of one step around a corner. The strip is then at most 2% too wide.
const MAX_TURN: f64 = PI / 8.0;

/// One obstacle for each wall, which includes the rounded corner at its end.
pub fn shapes(walls: &[[Point; 4]], radius: f64) -> Vec<Shape> {
    let strip = |&[before, from, to, after]: &[Point; 4]| {
        let [x, y] = direction(from, to);
        let square_off = |end: Point| [end[0] - y * radius, end[1] + x * radius];
        let start = round_corner([before, from, to], radius).pop().unwrap_or(square_off(from));
        let mut end = round_corner([from, to, after], radius);
        if end.is_empty() {
            end.push(square_off(to));
        }
        Shape::ring(Role::Obstacle, [to, from, start].into_iter().chain(end))
    };
    walls.iter().map(strip).collect()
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

fn direction(from: Point, to: Point) -> Point {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    [x, y].map(|part| part / x.hypot(y))
}
