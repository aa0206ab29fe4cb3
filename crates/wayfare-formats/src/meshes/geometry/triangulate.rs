//! Triangulates a face by ear clipping. The face may be concave, and need not be exactly planar.

use super::{Point, dot, minus, normal};

/// The time to cut a concave face grows with the square of its corners.
pub const MAX_CORNERS: usize = 1 << 12;
/// A corner whose sine is less than this is straight.
const STRAIGHT: f64 = 1e-9;

/// The corners of each triangle, by number. They face the same way as the polygon.
pub fn triangles(corners: &[Point]) -> Vec<[usize; 3]> {
    if corners.len() == 3 {
        return vec![[0, 1, 2]];
    }
    let fan = corners.windows(2).map(|side| normal(&[corners[0], side[0], side[1]]));
    let facing = fan.fold([0.0; 3], |sum, part| [0, 1, 2].map(|axis| sum[axis] + part[axis]));
    let scale = dot(facing, facing).sqrt();
    // The sine of the angle at `a`, from `b` round to `c`.
    let sine = |a: Point, b: Point, c: Point| {
        let [u, v] = [b, c].map(|to| minus(to, a));
        dot(normal(&[a, b, c]), facing) / (scale * (dot(u, u) * dot(v, v)).sqrt())
    };
    let is_convex = |[a, b, c]: [Point; 3]| sine(b, c, a) > STRAIGHT;

    // The remaining corners are a circular linked list.
    let mut next: Vec<usize> = (1..corners.len()).chain([0]).collect();
    let ear = |next: &[usize], at: usize| [at, next[at], next[next[at]]].map(|at| corners[at]);
    let reflex_corners: Vec<Point> = (0..corners.len())
        .map(|at| ear(&next, at))
        .filter(|&ear| !is_convex(ear))
        .map(|ear| ear[1])
        .collect();
    let is_clear = |ear @ [a, b, c]: [Point; 3]| {
        reflex_corners.iter().filter(|corner| !ear.contains(corner)).all(|&corner| {
            [[a, b], [b, c], [c, a]].iter().any(|&[from, to]| sine(from, to, corner) < -STRAIGHT)
        })
    };
    // For each corner, the last triangle there that was not an ear. This avoids repeating the test
    // on each pass.
    let mut refused = vec![None; corners.len()];
    let (mut triangles, mut at, mut misses) = (Vec::new(), 0, 0);
    while triangles.len() + 2 < corners.len() {
        let (triangle, ear) = ([at, next[at], next[next[at]]], ear(&next, at));
        // A self-intersecting face may have no ear left. Then any corner is clipped.
        if misses > corners.len() - triangles.len() {
            triangles.push(triangle);
            next[at] = next[next[at]];
        } else if refused[at] != Some(triangle) && is_convex(ear) && is_clear(ear) {
            triangles.push(triangle);
            (next[at], misses) = (next[next[at]], 0);
        } else {
            (refused[at], misses) = (Some(triangle), misses + 1);
        }
        at = next[at];
    }
    triangles
}
