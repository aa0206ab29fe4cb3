//! Geometry in the plane. Signs and booleans are exact. Lengths and points are rounded.

use std::cmp::Ordering::{self, Equal, Greater, Less};

/// x and y.
pub type Point = [f64; 2];

/// Twice the area of a triangle, with the exact sign: positive if it winds counter-clockwise.
pub fn twice_area(a: Point, b: Point, c: Point) -> f64 {
    let [a, b, c] = [a, b, c].map(|[x, y]| robust::Coord { x, y });
    robust::orient2d(a, b, c)
}

pub(super) fn order<T: PartialOrd>(a: T, b: T) -> Ordering {
    a.partial_cmp(&b).expect("numbers")
}

/// `Greater` if `c` is left of the line from `a` to `b`.
pub fn side(a: Point, b: Point, c: Point) -> Ordering {
    order(twice_area(a, b, c), 0.0)
}

/// Whether a point is on a segment, its ends included.
pub fn touches([a, b]: [Point; 2], point: Point) -> bool {
    (0..2).all(|axis| (a[axis].min(b[axis])..=a[axis].max(b[axis])).contains(&point[axis]))
        && side(a, b, point) == Equal
}

/// Whether two segments cross properly: each has its ends strictly on both sides of the other.
pub fn cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let parts = |a, b, c, d| side(a, b, c) as i8 * (side(a, b, d) as i8) < 0;
    parts(a, b, c, d) && parts(c, d, a, b)
}

/// Orders the directions from `centre` counter-clockwise, beginning at the x axis.
pub(super) fn by_angle(centre: Point, a: Point, b: Point) -> Ordering {
    let is_below = |[x, y]: Point| [y, x] < [centre[1], centre[0]];
    is_below(a).cmp(&is_below(b)).then_with(|| side(centre, b, a))
}

/// Whether a simple polygon contains a perturbed point: `at`, moved an infinitely small step toward
/// `toward`, and then an even smaller step to the left. That point is on no line, so there are no ties.
pub(super) fn holds_beside(outline: &[Point], at: Point, toward: Point) -> bool {
    let rises = order(toward[1], at[1]).then(order(toward[0], at[0]));
    let is_above = |corner: Point| order(at[1], corner[1]).then(rises) == Greater;
    let passes_on_the_right = |&[a, b]: &[Point; 2]| {
        let along = || if (a < b) == (at < toward) { Greater } else { Less };
        is_above(a) != is_above(b)
            && side(a, b, at).then_with(|| side(a, b, toward)).then_with(along)
                == if is_above(a) { Greater } else { Less }
    };
    edges(outline).filter(passes_on_the_right).count() % 2 == 1
}

/// Whether a simple polygon contains a point, its boundary included.
pub fn holds(outline: &[Point], point: Point) -> bool {
    edges(outline).any(|edge| touches(edge, point))
        || holds_beside(outline, point, [point[0] + 1.0, point[1]])
}

/// The edges of an outline, in order.
pub fn edges(outline: &[Point]) -> impl Iterator<Item = [Point; 2]> + Clone {
    (0..outline.len()).map(|i| [outline[i], outline[(i + 1) % outline.len()]])
}

/// The signed area. Positive if the outline winds counter-clockwise.
pub fn area(outline: &[Point]) -> f64 {
    edges(outline).map(|[a, b]| twice_area(outline[0], a, b)).sum::<f64>() / 2.0
}

/// The mean of the corners.
pub fn middle(outline: &[Point]) -> Point {
    [0, 1].map(|axis| outline.iter().map(|at| at[axis]).sum::<f64>() / outline.len() as f64)
}

/// The corners of a rectangle, counter-clockwise.
pub fn rectangle([x, y]: Point, [width, height]: [f64; 2]) -> Vec<Point> {
    vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
}

/// The Euclidean distance.
pub fn distance(a: Point, b: Point) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

/// Linear interpolation: `a` at a `share` of 0, and `b` at 1.
pub fn between<const D: usize>(a: [f64; D], b: [f64; D], share: f64) -> [f64; D] {
    std::array::from_fn(|axis| a[axis] + share * (b[axis] - a[axis]))
}

/// The fraction of the way from `a` to `b` at which their line is closest to a point.
pub fn project([a, b]: [Point; 2], point: Point) -> f64 {
    let dot = |to: Point| (0..2).map(|i| (to[i] - a[i]) * (b[i] - a[i])).sum::<f64>();
    if a == b { 0.0 } else { dot(point) / dot(b) }
}

/// The point of a segment that is closest to another.
pub fn closest(segment @ [a, b]: [Point; 2], point: Point) -> Point {
    let share = project(segment, point);
    if share >= 1.0 { b } else { between(a, b, share.max(0.0)) }
}

/// The distance from a segment to a point.
pub fn gap(segment: [Point; 2], point: Point) -> f64 {
    distance(closest(segment, point), point)
}

/// The distance between two segments.
pub fn clearance(one @ [a, b]: [Point; 2], other @ [c, d]: [Point; 2]) -> f64 {
    if cross(one, other) {
        return 0.0;
    }
    gap(one, c).min(gap(one, d)).min(gap(other, a)).min(gap(other, b))
}
