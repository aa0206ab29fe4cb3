//! The file formats of graphs.

#[cfg(feature = "dimacs")]
pub mod dimacs;
#[cfg(feature = "edge-list")]
pub mod edge_list;
#[cfg(feature = "node-link")]
pub mod node_link;
mod weight;
