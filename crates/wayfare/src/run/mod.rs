//! Running queries: to the end, in steps, under a shared budget, or many at once.

pub mod batch;
pub mod movement;
pub mod range;
mod reachable;
pub mod scheduler;
pub mod searcher;
pub mod stepping;
pub mod table;
