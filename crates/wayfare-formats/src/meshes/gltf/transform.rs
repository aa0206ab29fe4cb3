//! The affine transform of a node.

use super::schema::Node;
use crate::meshes::geometry::Point;

/// The columns of the matrix: the three axes, and then the translation.
#[derive(Clone, Copy)]
pub struct Transform([Point; 4]);

impl Transform {
    pub const IDENTITY: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]]);

    pub fn of(node: &Node) -> Self {
        if let Some(matrix) = &node.matrix {
            return Self([0, 4, 8, 12].map(|column| [0, 1, 2].map(|row| matrix[column + row])));
        }
        let [x, y, z, w] = node.rotation.unwrap_or([0.0, 0.0, 0.0, 1.0]);
        // Normalizing the quaternion removes the error from rounding it to `f32`.
        let two = 2.0 / (x * x + y * y + z * z + w * w);
        let turned = [
            [1.0 - two * (y * y + z * z), two * (x * y + z * w), two * (x * z - y * w)],
            [two * (x * y - z * w), 1.0 - two * (x * x + z * z), two * (y * z + x * w)],
            [two * (x * z + y * w), two * (y * z - x * w), 1.0 - two * (x * x + y * y)],
        ];
        let scale = node.scale.unwrap_or([1.0; 3]);
        let [a, b, c] = [0, 1, 2].map(|axis| turned[axis].map(|at| at * scale[axis]));
        Self([a, b, c, node.translation.unwrap_or_default()])
    }

    fn vector(&self, [x, y, z]: Point) -> Point {
        let [a, b, c, _] = self.0;
        [0, 1, 2].map(|axis| a[axis] * x + b[axis] * y + c[axis] * z)
    }

    pub fn point(&self, point: Point) -> Point {
        let vector = self.vector(point);
        [0, 1, 2].map(|axis| vector[axis] + self.0[3][axis])
    }

    /// Composes this transform with the local transform of a child.
    pub fn compose(&self, Self([a, b, c, origin]): Self) -> Self {
        Self([self.vector(a), self.vector(b), self.vector(c), self.point(origin)])
    }

    /// Whether the determinant is negative, which reverses the winding of faces.
    pub fn is_mirror(&self) -> bool {
        let [a, b, c, _] = self.0;
        let terms =
            [(0, 1, 2), (1, 2, 0), (2, 0, 1)].map(|(i, j, k)| a[i] * (b[j] * c[k] - b[k] * c[j]));
        terms.iter().sum::<f64>() < 0.0
    }
}
