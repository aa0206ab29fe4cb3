//! Long searches over slopes and areas, on the roadmap that `mesh::roadmap` describes.

mod borders;
mod build;
mod exits;
mod expander;
mod landmarks;
mod network;
mod search;
mod sweep;

pub use search::RoadmapSearch;
