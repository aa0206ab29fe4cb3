//! The file formats of graphs.

mod crs;
#[cfg(feature = "dimacs")]
pub mod dimacs;
#[cfg(feature = "edge-list")]
pub mod edge_list;
#[cfg(feature = "geojson")]
pub mod geojson;
#[cfg(feature = "graphml")]
pub mod graphml;
mod network;
#[cfg(feature = "node-link")]
pub mod node_link;
mod weight;
