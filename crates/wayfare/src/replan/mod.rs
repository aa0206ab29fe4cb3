//! Costs to a goal that are repaired as the map changes: D* Lite, and flow fields.

mod flow;
mod planner;
mod query;
mod table;
mod world;

pub use flow::{FlowField, FlowMap, Flows};
pub use planner::Planner;
pub use world::{PAGE, World};
