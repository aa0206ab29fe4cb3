//! Transforms of the plane, whose y axis points down.

pub type Point = [f64; 2];

/// The two rows of a 2x3 matrix. The last column is the translation.
#[derive(Clone, Copy)]
pub struct Affine(pub [[f64; 3]; 2]);

impl Affine {
    pub const IDENTITY: Self = Self::scale([1.0, 1.0]);
    pub const TRANSPOSE: Self = Self([[0.0, 1.0, 0.0], [1.0, 0.0, 0.0]]);

    pub const fn scale([x, y]: Point) -> Self {
        Self([[x, 0.0, 0.0], [0.0, y, 0.0]])
    }

    /// From the columns and rows of diamonds of a size, to the screen.
    pub fn diamonds([width, height]: Point) -> Self {
        Self([[width / 2.0, -width / 2.0, 0.0], [height / 2.0, height / 2.0, 0.0]])
    }

    pub fn apply(self, [x, y]: Point) -> Point {
        self.0.map(|[a, b, shift]| a * x + b * y + shift)
    }

    pub fn then(self, next: Self) -> Self {
        let [x, y] = self.0;
        Self(next.0.map(|[a, b, shift]| {
            [a * x[0] + b * y[0], a * x[1] + b * y[1], a * x[2] + b * y[2] + shift]
        }))
    }

    pub fn translated(self, [x, y]: Point) -> Self {
        self.then(Self([[1.0, 0.0, x], [0.0, 1.0, y]]))
    }

    /// Clockwise, about the origin.
    pub fn rotated(self, degrees: f64) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        self.then(Self([[cos, -sin, 0.0], [sin, cos, 0.0]]))
    }

    /// The inverse of a transform that has no translation. It is not finite if the matrix is
    /// singular.
    pub fn inverse(self) -> Self {
        let [[a, b, _], [c, d, _]] = self.0;
        Self([[d, -b, 0.0], [-c, a, 0.0]].map(|row| row.map(|entry| entry / (a * d - b * c))))
    }

    /// No length grows by more than this factor.
    pub fn stretch(self) -> f64 {
        let [[a, b, _], [c, d, _]] = self.0;
        a.hypot(b).hypot(c.hypot(d))
    }
}
