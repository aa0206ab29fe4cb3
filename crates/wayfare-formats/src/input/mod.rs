//! What the readers share: files, lines, numbers, delimited records, JSON and XML.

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
#[cfg(any(feature = "graphml", feature = "tiled"))]
pub mod xml;
