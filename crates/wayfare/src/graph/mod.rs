//! Weighted graphs.

mod adjacency;
mod builder;
mod engine;
mod geometry;
mod map;
mod target;

pub use builder::GraphBuilder;
pub use map::Graph;

/// A graph point. Nodes are numbered from 0.
pub type Node = u32;
