//! One way to handle 2D and 3D vectors: a `Vector2` is a `Vector3` whose z is 0.

use godot::meta::PackedElement;
use godot::prelude::*;
use wayfare_runtime::handles::Xyz;

pub trait Vector: PackedElement + Copy {
    fn to_3d(self) -> Vector3;

    fn from_3d(vector: Vector3) -> Self;
}

impl Vector for Vector2 {
    fn to_3d(self) -> Vector3 {
        Vector3::new(self.x, self.y, 0.0)
    }

    fn from_3d(vector: Vector3) -> Self {
        Self::new(vector.x, vector.y)
    }
}

impl Vector for Vector3 {
    fn to_3d(self) -> Self {
        self
    }

    fn from_3d(vector: Self) -> Self {
        vector
    }
}

pub fn to_xyz(vector: impl Vector) -> Xyz {
    vector.to_3d().to_array().map(f64::from)
}

pub fn from_xyz(point: Xyz) -> Vector3 {
    Vector3::from_array(point.map(|number| number as real))
}

/// Godot's packed array of some points.
pub fn packed<V: Vector>(points: impl IntoIterator<Item = Vector3>) -> PackedArray<V> {
    Vec::from_iter(points.into_iter().map(V::from_3d)).as_slice().into()
}

/// The 3D transform that does the same to x and y, and leaves z alone.
pub fn transform_to_3d(flat: Transform2D) -> Transform3D {
    Transform3D::from_cols(flat.a.to_3d(), flat.b.to_3d(), Vector3::BACK, flat.origin.to_3d())
}
