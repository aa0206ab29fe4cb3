//! Weighted graphs.

mod adjacency;
mod best_first;
mod builder;
mod changes;
mod codec;
mod components;
mod condensation;
mod edit;
mod engine;
mod explain;
mod geometry;
mod goals;
mod hubs;
mod index_heuristic;
mod k_paths;
mod map;
mod neighbours;
mod overlay;
mod replan;
mod strategy;
mod table;
mod target;
mod watch;

pub use builder::GraphBuilder;
pub use k_paths::KPaths;
pub use map::Graph;

/// A graph point. Nodes are numbered from 0.
pub type Node = u32;
