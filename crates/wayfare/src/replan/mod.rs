//! Incremental search: D* Lite and flow fields, whose costs to a goal are repaired as the map
//! changes.

mod distances;
mod flow;
mod links;
mod map;
mod open_list;
mod planner;
mod query;
mod slices;
mod table;

pub use distances::{BATCH, Distances};
pub use flow::{FlowField, FlowMap, FlowSupport};
pub use links::HeldLinks;
pub use map::{PAGE, ReplanMap};
pub use open_list::OpenList;
pub use planner::Planner;
pub use slices::{TURN, check_memory, first_goal, spend_slice, take_turns};
