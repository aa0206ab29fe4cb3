//! Cuts a face into triangles. It may be concave, and need not be quite flat.

use super::{Point, normal};

/// The time to cut a concave face grows with the square of its corners.
#[cfg(feature = "obj")]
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
    let dot = |a: Point, b: Point| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let scale = dot(facing, facing).sqrt();
    // The sine of the angle at `a`, from `b` round to `c`.
    let sine = |a: Point, b: Point, c: Point| {
        let [u, v] = [b, c].map(|to| [0, 1, 2].map(|axis| to[axis] - a[axis]));
        dot(normal(&[a, b, c]), facing) / (scale * (dot(u, u) * dot(v, v)).sqrt())
    };
    let juts = |[a, b, c]: [Point; 3]| sine(b, c, a) > STRAIGHT;

    // The corners that are left form a ring, each leading to the next.
    let mut next: Vec<usize> = (1..corners.len()).chain([0]).collect();
    let ear = |next: &[usize], at: usize| [at, next[at], next[next[at]]].map(|at| corners[at]);
    let dents: Vec<Point> = (0..corners.len())
        .map(|at| ear(&next, at))
        .filter(|&ear| !juts(ear))
        .map(|ear| ear[1])
        .collect();
    let is_clear = |ear @ [a, b, c]: [Point; 3]| {
        dents.iter().filter(|dent| !ear.contains(dent)).all(|&dent| {
            [[a, b], [b, c], [c, a]].iter().any(|&[from, to]| sine(from, to, dent) < -STRAIGHT)
        })
    };
    // By corner, the last triangle from there that was no ear. Each lap would test it again.
    let mut refused = vec![None; corners.len()];
    let (mut triangles, mut at, mut misses) = (Vec::new(), 0, 0);
    while triangles.len() + 2 < corners.len() {
        let (triangle, ear) = ([at, next[at], next[next[at]]], ear(&next, at));
        // A face that crosses itself may have no ear left, and is then cut anyhow.
        if misses > corners.len() - triangles.len() {
            triangles.push(triangle);
            next[at] = next[next[at]];
        } else if refused[at] != Some(triangle) && juts(ear) && is_clear(ear) {
            triangles.push(triangle);
            (next[at], misses) = (next[next[at]], 0);
        } else {
            (refused[at], misses) = (Some(triangle), misses + 1);
        }
        at = next[at];
    }
    triangles
}
