//! Reads map and scenario files into [`wayfare`] maps. Each format is a module behind a feature.
//!
//! `open` reads a file of any format. The modules read text whose lines end in LF or CRLF.

mod axes;
mod canvas;
#[cfg(any(feature = "npy", feature = "table"))]
mod cells;
#[cfg(feature = "open")]
mod detect;
#[cfg(feature = "dimacs")]
pub mod dimacs;
#[cfg(feature = "edge-list")]
pub mod edge_list;
mod error;
#[cfg(feature = "open")]
mod export;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod files;
#[cfg(any(feature = "gltf", feature = "obj"))]
mod geometry;
#[cfg(feature = "gltf")]
pub mod gltf;
mod ids;
#[cfg(feature = "image")]
pub mod image;
#[cfg(any(feature = "gltf", feature = "mesh", feature = "obj"))]
mod indexed;
#[cfg(any(feature = "ldtk", feature = "node-link", feature = "outline", feature = "tiled"))]
mod json;
#[cfg(feature = "ldtk")]
pub mod ldtk;
mod legend;
#[cfg(feature = "open")]
mod level;
mod lines;
mod map;
#[cfg(feature = "mesh")]
pub mod mesh;
#[cfg(feature = "movingai")]
pub mod movingai;
#[cfg(feature = "node-link")]
pub mod node_link;
#[cfg(feature = "npy")]
pub mod npy;
mod number;
#[cfg(feature = "obj")]
pub mod obj;
#[cfg(feature = "open")]
mod open;
mod options;
#[cfg(feature = "outline")]
pub mod outline;
#[cfg(feature = "prepared")]
pub mod prepared;
#[cfg(any(feature = "edge-list", feature = "table"))]
mod records;
#[cfg(feature = "ros")]
pub mod ros;
#[cfg(feature = "movingai")]
pub mod scenario;
#[cfg(feature = "table")]
pub mod table;
#[cfg(feature = "text")]
pub mod text;
#[cfg(feature = "tiled")]
pub mod tiled;
#[cfg(feature = "voxel")]
pub mod voxel;
#[cfg(any(feature = "edge-list", feature = "node-link"))]
mod weight;

pub use axes::{Axes, Pose};
#[cfg(any(feature = "npy", feature = "table"))]
pub use cells::from_array;
pub use error::Error;
#[cfg(feature = "open")]
pub use export::Export;
#[cfg(feature = "open")]
pub use files::decode;
#[cfg(any(feature = "gltf", feature = "obj"))]
pub use geometry::Geometry;
pub use ids::{Id, Ids};
pub use legend::{Class, Legend};
#[cfg(feature = "open")]
pub use level::Level;
pub use map::{GraphMap, GridMap, Map, MeshMap, Source, VoxelMap};
#[cfg(feature = "open")]
pub use open::{from_bytes, open, open_level, parse};
pub use options::{Cells, OpenOptions, Shapes};
