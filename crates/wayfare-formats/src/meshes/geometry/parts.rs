//! Which object and material each of a model's triangles belongs to.

use std::ops::Range;

use super::Geometry;

/// An OBJ object or a glTF node that has a name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// Other objects may have the same name.
    pub name: String,
    /// The index of the nearest object above it, which is lower than its own.
    pub parent: Option<usize>,
}

/// What the triangles of one part of a model have in common.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// An index in [`Geometry::objects`].
    pub object: Option<usize>,
    /// An index in [`Geometry::materials`].
    pub material: Option<usize>,
    /// The terrain class that a name such as `area_w` gives it.
    pub area: Option<char>,
    /// The terrain class of the floor inside it, if a name such as `volume_w` says that it is not solid.
    pub volume: Option<char>,
    /// Whether its back is a surface too.
    pub is_double_sided: bool,
}

impl Geometry {
    /// The objects, each before those inside it.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The names of the materials. One that has no name is empty.
    pub fn materials(&self) -> &[String] {
        &self.materials
    }

    /// The parts in order, each with the indexes of its [`triangles`](Self::triangles).
    pub fn parts(&self) -> impl Iterator<Item = (Part, Range<usize>)> {
        let ends = self.parts.iter().skip(1).map(|&(_, first)| first).chain([self.triangles.len()]);
        self.parts.iter().zip(ends).map(|(&(part, first), end)| (part, first..end))
    }
}
