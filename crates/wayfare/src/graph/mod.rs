//! Weighted graphs.

mod adjacency;
mod builder;
mod codec;
mod components;
mod condensation;
mod edit;
mod engine;
mod explain;
mod geometry;
mod goals;
mod hubs;
mod map;
mod neighbours;
mod replan;
mod strategy;
mod target;

pub use builder::GraphBuilder;
pub use map::Graph;

/// A graph point. Nodes are numbered from 0.
pub type Node = u32;
