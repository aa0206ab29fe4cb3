//! Long searches over slopes and areas, on the roadmap that `mesh::roadmap` describes.

mod borders;
mod build;
mod exits;
mod expander;
mod landmarks;
mod measure;
mod network;
mod search;
mod sweep;

pub use landmarks::build_landmarks;
pub use measure::LandmarkBuilder;
pub use search::RoadmapSearch;
