//! Geometry in the horizontal plane.
//!
//! It uses only `+ - * /` and `sqrt`, which round the same way on every platform.

/// A position seen from above: x and z on a 3D mesh, x and y on a flat one.
pub type Xz = [f64; 2];

pub type Segment = [Xz; 2];

/// The largest absolute value of a coordinate.
pub const MAX_COORDINATE: f64 = 1e15;

/// The relative error bound of the orientation determinant (Shewchuk, "Adaptive Precision
/// Floating-Point Arithmetic and Fast Robust Geometric Predicates").
const ROUNDING: f64 = 2.0 * f64::EPSILON;

/// The orientation test: twice the signed area of the triangle, positive if `point` is left of the
/// line from `a` to `b`. The sign is exact.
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

/// True if the step from `b` to `c` points forward along the step from `a` to `b`. It is exact for
/// collinear points.
#[inline]
pub fn continues_forward(a: Xz, b: Xz, c: Xz) -> bool {
    dot(minus(b, a), minus(c, b)) > 0.0
}

/// Whether a point is on a segment, ends included.
#[inline]
pub fn is_on_segment([a, b]: Segment, point: Xz) -> bool {
    side(a, b, point) == 0.0 && dot(minus(a, point), minus(b, point)) <= 0.0
}

/// The point at a fraction of a segment. The fraction is clamped to 0..=1, and NaN counts as 0.
#[inline(always)]
pub fn along([a, b]: Segment, fraction: f64) -> Xz {
    if fraction >= 1.0 {
        b
    } else if fraction > 0.0 {
        [a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction]
    } else {
        a
    }
}

/// Projects a point onto the line of a segment. The result is 0 at its start and 1 at its end.
#[inline]
pub fn project([a, b]: Segment, point: Xz) -> f64 {
    let line = minus(b, a);
    dot(minus(point, a), line) / dot(line, line)
}

#[inline]
pub fn closest(segment: Segment, point: Xz) -> Xz {
    along(segment, project(segment, point))
}

/// The fraction of a segment at which a line intersects it.
#[inline]
pub fn intersection([a, b]: Segment, [from, to]: Segment) -> f64 {
    let before = side(from, to, a);
    before / (before - side(from, to, b))
}

/// Where the shortest path from `from` to `to` by way of a segment's line touches that line, as a
/// fraction of the segment.
#[inline(always)]
pub fn shortest_crossing([a, b]: Segment, from: Xz, to: Xz) -> f64 {
    let (line, from, to) = (minus(b, a), minus(from, a), minus(to, a));
    // Mirror the points to opposite sides of the line: the shortest path is then straight.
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

    /// True if every coordinate is finite and within `MAX_COORDINATE` of 0.
    #[inline]
    pub fn is_in_range(self) -> bool {
        self.axes().iter().all(|at| at.abs() <= MAX_COORDINATE)
    }

    pub fn key(self) -> [u64; 3] {
        self.axes().map(f64::to_bits)
    }

    /// Interpolates toward another vertex. The fraction is clamped to 0..=1.
    #[inline]
    pub fn lerp(self, other: Self, fraction: f64) -> Self {
        let y = along([[self.y, 0.0], [other.y, 0.0]], fraction)[0];
        Self { at: along([self.at, other.at], fraction), y }
    }

    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        let (across, up) = (minus(self.at, other.at), self.y - other.y);
        (dot(across, across) + up * up).sqrt()
    }

    /// Formats it for an error message, as a user would type it.
    pub fn display(self, is_flat: bool) -> String {
        let Self { at: [x, z], y } = self;
        if is_flat { format!("{x},{z}") } else { format!("{x},{y},{z}") }
    }
}
