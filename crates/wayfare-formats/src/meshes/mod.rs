//! The file formats of navmeshes, and of the level geometry that they are baked from.

pub(crate) mod geometry;
#[cfg(feature = "gltf")]
pub mod gltf;
mod indexed;
#[cfg(feature = "mesh")]
pub mod mesh;
#[cfg(feature = "obj")]
pub mod obj;
#[cfg(feature = "outline")]
pub mod outline;

pub use geometry::parts::{Object, Part};
pub use geometry::{Geometry, volume_class};
