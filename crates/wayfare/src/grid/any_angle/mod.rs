//! Any-angle paths, found on a navmesh of the free cells.

mod areas;
mod mesh;
mod rectangles;
mod search;
mod survey;
mod tiles;

pub use self::mesh::{GridMesh, Meshes, mesh_without_walls};
pub use self::rectangles::{cover_with_rectangles, mesh_of_rectangles};
pub use self::search::AnyAngleSearch;
