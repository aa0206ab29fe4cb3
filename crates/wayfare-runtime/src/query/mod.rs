//! Asking a map: paths, ranges, flow fields, explanations and their replies.

pub mod batch;
pub mod explain;
pub mod flow;
pub mod geojson;
pub mod k_paths;
pub mod range;
pub mod reply;
pub mod request;
pub mod searchers;
pub mod spatial;
pub mod verdict;
pub mod watcher;
pub mod whole_map;
