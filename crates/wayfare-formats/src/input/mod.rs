//! What the readers share: files, lines, numbers, delimited records and JSON.

#[cfg(any(feature = "gltf", feature = "ldtk", feature = "tiled"))]
pub mod companions;
#[cfg(any(feature = "gltf", feature = "ldtk", feature = "tiled"))]
pub mod files;
pub mod folder;
#[cfg(any(feature = "ldtk", feature = "node-link", feature = "outline", feature = "tiled"))]
pub mod json;
pub mod lines;
pub mod number;
#[cfg(any(feature = "edge-list", feature = "table"))]
pub mod records;
