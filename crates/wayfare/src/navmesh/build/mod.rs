//! Building a mesh from polygons.

mod builder;
mod hull_tree;
mod merge;
mod overlap_check;
mod repair;
mod weld;

pub use builder::MeshBuilder;
pub(super) use hull_tree::{HullTree, Margin};
pub(super) use repair::project_in_3d;
