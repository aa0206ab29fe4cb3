//! Building a mesh from polygons.

mod builder;
mod hull_tree;
mod merge;
mod overlap_check;
mod repair;
mod weld;

pub use builder::MeshBuilder;
