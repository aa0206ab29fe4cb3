//! Building a mesh from polygons.

mod builder;
mod merge;
mod weld;

pub use builder::MeshBuilder;
