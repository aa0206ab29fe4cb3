//! Geometry seen from above. It uses only `+ - * /` and `sqrt`, which round alike on every platform.

/// A position seen from above: x and z on a 3D mesh, x and y on a flat one.
pub type Xz = [f64; 2];

pub type Segment = [Xz; 2];

/// The most that rounding can add to a determinant, as a share of its two products (Shewchuk,
/// "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates").
const ROUNDING: f64 = 2.0 * f64::EPSILON;

/// Twice the area of a triangle: above 0 if `point` is left of the line from `a` to `b`. The sign is exact.
#[inline(always)]
pub fn side(a: Xz, b: Xz, point: Xz) -> f64 {
    let (line, offset) = (minus(b, a), minus(point, a));
    let (first, second) = (line[0] * offset[1], line[1] * offset[0]);
    if (first - second).abs() >= ROUNDING * (first.abs() + second.abs()) {
        first - second
    } else {
        exact_side(a, b, point)
    }
}

#[cold]
#[inline(never)]
fn exact_side(a: Xz, b: Xz, point: Xz) -> f64 {
    let coord = |[x, y]: Xz| robust::Coord { x, y };
    robust::orient2d(coord(b), coord(point), coord(a))
}

#[inline(always)]
pub fn minus(a: Xz, b: Xz) -> Xz {
    [a[0] - b[0], a[1] - b[1]]
}

#[inline(always)]
pub fn dot(a: Xz, b: Xz) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

#[inline(always)]
pub fn cross(a: Xz, b: Xz) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

#[inline(always)]
pub fn length(a: Xz) -> f64 {
    dot(a, a).sqrt()
}

#[inline(always)]
pub fn distance(a: Xz, b: Xz) -> f64 {
    length(minus(a, b))
}

/// Whether the way from `a` to `b` goes on forward to `c`. It is exact for points in line.
#[inline]
pub fn goes_on(a: Xz, b: Xz, c: Xz) -> bool {
    dot(minus(b, a), minus(c, b)) > 0.0
}

/// Whether a point is on a segment, ends included.
#[inline]
pub fn is_on([a, b]: Segment, point: Xz) -> bool {
    side(a, b, point) == 0.0 && dot(minus(a, point), minus(b, point)) <= 0.0
}

/// The point this share of the way along a segment. A share outside 0 to 1 gives an end, and NaN the first.
#[inline(always)]
pub fn along([a, b]: Segment, share: f64) -> Xz {
    if share >= 1.0 {
        b
    } else if share > 0.0 {
        [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
    } else {
        a
    }
}

/// How far along the line of a segment a point is: 0 at its start and 1 at its end.
#[inline]
pub fn share([a, b]: Segment, point: Xz) -> f64 {
    let line = minus(b, a);
    dot(minus(point, a), line) / dot(line, line)
}

#[inline]
pub fn closest(segment: Segment, point: Xz) -> Xz {
    along(segment, share(segment, point))
}

/// The share of a segment at which a line crosses it.
#[inline]
pub fn crossing([a, b]: Segment, [from, to]: Segment) -> f64 {
    let before = side(from, to, a);
    before / (before - side(from, to, b))
}

/// The share of a segment's line at which the shortest way between two points touches it.
#[inline(always)]
pub fn touch([a, b]: Segment, from: Xz, to: Xz) -> f64 {
    let (line, from, to) = (minus(b, a), minus(from, a), minus(to, a));
    // The way is straight once both points are mirrored to opposite sides.
    let (near, far) = (cross(line, from).abs(), cross(line, to).abs() + f64::MIN_POSITIVE);
    let weight = near / (near + far);
    (dot(line, from) * (1.0 - weight) + dot(line, to) * weight) / dot(line, line)
}

/// A position with its height, which is 0 on a flat mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    pub at: Xz,
    pub y: f64,
}

impl Vertex {
    /// From a user's point. Adding 0 turns -0 into 0, so that equal vertices have equal bits.
    #[inline]
    pub fn new<const D: usize>(point: [f64; D]) -> Self {
        const { assert!(D == 2 || D == 3, "a navmesh has 2 or 3 dimensions") };
        Self {
            at: [point[0] + 0.0, point[D - 1] + 0.0],
            y: if D == 3 { point[1] + 0.0 } else { 0.0 },
        }
    }

    #[inline]
    pub fn point<const D: usize>(self) -> [f64; D] {
        let mut point = [self.y; D];
        (point[0], point[D - 1]) = (self.at[0], self.at[1]);
        point
    }

    #[inline]
    pub fn axes(self) -> [f64; 3] {
        [self.at[0], self.at[1], self.y]
    }

    pub fn key(self) -> [u64; 3] {
        self.axes().map(f64::to_bits)
    }

    /// The vertex this share of the way to another.
    #[inline]
    pub fn toward(self, other: Self, share: f64) -> Self {
        let y = along([[self.y, 0.0], [other.y, 0.0]], share)[0];
        Self { at: along([self.at, other.at], share), y }
    }

    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        let (across, up) = (minus(self.at, other.at), self.y - other.y);
        (dot(across, across) + up * up).sqrt()
    }

    /// As a user would type it.
    pub fn spelled(self, is_flat: bool) -> String {
        let Self { at: [x, z], y } = self;
        if is_flat { format!("{x},{z}") } else { format!("{x},{y},{z}") }
    }
}
