//! Incremental search: D* Lite and flow fields, whose costs to a goal are repaired as the map
//! changes.

mod flow;
mod map;
mod planner;
mod query;
mod table;

pub use flow::{FlowField, FlowMap, FlowSupport, first_goal};
pub use map::{PAGE, ReplanMap};
pub use planner::Planner;
