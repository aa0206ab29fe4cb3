//! Which axis of a model points up.

use super::plane::Vertex;

/// The axis of a 3D navmesh that points up. Points are always given in the model's own axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Up {
    /// As in glTF, Godot and Unity.
    #[default]
    Y,
    /// As in Blender, Unreal and ROS.
    Z,
}

impl std::str::FromStr for Up {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim() {
            "y" | "Y" => Ok(Self::Y),
            "z" | "Z" => Ok(Self::Z),
            _ => Err(Self::Err::invalid_option(format!("up cannot be {text:?}; use y or z"))),
        }
    }
}

impl Up {
    /// The index of this axis in a point.
    pub fn axis(self) -> usize {
        match self {
            Self::Y => 1,
            Self::Z => 2,
        }
    }

    /// Swaps this axis with Y. It turns a model's point into one with Y up, and back again.
    #[inline]
    pub fn swap_with_y<const D: usize>(self, mut point: [f64; D]) -> [f64; D] {
        if self == Self::Z && D == 3 {
            point.swap(1, D - 1);
        }
        point
    }

    #[inline]
    pub(crate) fn vertex<const D: usize>(self, point: [f64; D]) -> Vertex {
        Vertex::new(self.swap_with_y(point))
    }

    #[inline]
    pub(crate) fn point<const D: usize>(self, vertex: Vertex) -> [f64; D] {
        self.swap_with_y(vertex.point())
    }
}
