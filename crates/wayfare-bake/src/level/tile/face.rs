//! A triangle of the level, as a tile sees it.

use crate::level::config::Config;
use crate::level::geometry::Triangle;
use crate::level::shells::Shell;

/// A position seen from above, in cells from the world's origin.
pub type Plan = [f64; 2];

/// A position in cells, and then a height in the level's units.
pub type Point = [f64; 3];

/// A coordinate this close to the border of a cell is on it. This allows for single-precision models.
const SNAP: f64 = 1e-4;

/// The triangles of a volume are no part of the level's surface.
pub struct Volume {
    pub area: u8,
    pub faces: Vec<Face>,
}

pub struct Face {
    /// Counter-clockwise seen from above, if it faces up.
    pub corners: [Point; 3],
    /// Its last part is twice the signed area seen from above.
    pub normal: Point,
    /// True if an agent can stand on it, given room.
    pub is_floor: bool,
    pub area: u8,
    /// The closed surface that it is part of.
    pub shell: Option<Shell>,
}

impl Face {
    pub fn new(config: &Config, triangle: &Triangle, is_double_sided: bool, area: u8) -> Self {
        let upright = config.upright(triangle);
        let in_cells = |at: f64| {
            let cells = at / config.cell_size;
            if (cells - cells.round()).abs() <= SNAP { cells.round() + 0.0 } else { cells }
        };
        let corners = upright.map(|[x, z, y]| [in_cells(x), in_cells(z), y + 0.0]);
        let normal = normal(&corners);
        let is_floor = normal[2] != 0.0 && config.is_floor(&upright, is_double_sided);
        Self { corners, normal, is_floor, area, shell: None }
    }

    /// An order that does not depend on how the level lists its triangles. The lowest come first, which
    /// leaves little to sort in each column.
    pub fn key(&self) -> ([[u64; 3]; 3], u8, bool) {
        let in_order = |at: f64| if at < 0.0 { !at.to_bits() } else { at.to_bits() | 1 << 63 };
        let mut corners = self.corners.map(|[x, z, y]| [y, x, z].map(in_order));
        corners.sort_unstable();
        (corners, self.area, self.is_floor)
    }

    /// The height of its plane. It must not be vertical.
    #[inline]
    pub fn height(&self, [x, z]: Plan) -> f64 {
        let ([ax, az, ay], [nx, nz, ny]) = (self.corners[0], self.normal);
        ay - (nx * (x - ax) + nz * (z - az)) / ny
    }

    /// Whether it lies above or below a position. Of two triangles that share an edge, exactly one
    /// covers a position on that edge.
    #[inline]
    pub fn covers(&self, at: Plan) -> bool {
        let is_left = |a: Point, b: Point| match [a[0], a[1]] < [b[0], b[1]] {
            true => side(a, b, at) >= 0.0,
            false => side(b, a, at) < 0.0,
        };
        let ([a, b, c], faces_up) = (self.corners, self.normal[2] > 0.0);
        self.normal[2] != 0.0
            && [[a, b], [b, c], [c, a]].iter().all(|&[a, b]| is_left(a, b) == faces_up)
    }
}

/// Twice the signed area of a triangle seen from above. It is above 0 if `at` is left of the line.
#[inline]
pub fn side(a: Point, b: Point, [x, z]: Plan) -> f64 {
    (b[0] - a[0]) * (z - a[1]) - (b[1] - a[1]) * (x - a[0])
}

/// Its length is twice the triangle's area.
pub fn normal([a, b, c]: &Triangle) -> Point {
    let [u, v] = [b, c].map(|to| [0, 1, 2].map(|axis| to[axis] - a[axis]));
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i])
}

#[inline]
pub fn plan([x, z, _]: Point) -> Plan {
    [x, z]
}

#[inline]
pub fn lerp(a: Point, b: Point, fraction: f64) -> Point {
    [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * fraction)
}

/// The lowest and the highest corner of the box around some points.
#[inline]
pub fn bounds(points: &[Point]) -> [Point; 2] {
    let [mut low, mut high] = [[f64::INFINITY; 3], [f64::NEG_INFINITY; 3]];
    for point in points {
        for axis in 0..3 {
            (low[axis], high[axis]) =
                (lesser(point[axis], low[axis]), greater(point[axis], high[axis]));
        }
    }
    [low, high]
}

/// Faster than `f64::min`, which allows for NaN.
#[inline(always)]
pub fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
