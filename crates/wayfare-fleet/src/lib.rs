//! Multi-agent pathfinding for wayfare: plans in which no two agents share a place, on squares, hexes and graphs.
//!
//! ```
//! use wayfare::{Grid, Quality};
//!
//! // Two robots meet in an aisle with a passing bay.
//! let aisle: Grid = ".....\n##.##".parse()?;
//! let plan = wayfare_fleet::plan(&aisle, &[([0, 0], [4, 0]), ([4, 0], [0, 0])])?;
//! assert_eq!((plan.cost(), plan.quality()), (Some(11), Some(Quality::Exact)));
//! # Ok::<(), wayfare::Error>(())
//! ```
//!
//! [`Planner`] improves a plan for as long as it is given. [`Fleet`] moves agents whose goals and map keep
//! changing. [`Reservations`] plans one agent around others.

mod distances;
mod fleet;
mod lacam;
mod lifelong;
mod lns;
mod network;
mod optimal;
mod plan;
mod planner;
mod prioritized;
mod problem;
mod reservations;
mod sipp;
mod solver;
mod step;
mod timetable;

pub use fleet::{Fleet, FleetAgent};
pub use lifelong::{AgentId, AgentState};
pub use network::FleetMap;
pub use plan::Plan;
pub use planner::{Planner, plan};
pub use reservations::{AtEnd, Reservations};

fn bad_input(message: impl Into<String>) -> wayfare::Error {
    wayfare::Error::new(wayfare::ErrorKind::BadInput, message)
}

/// Runs the examples of the guide.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/fleets.md")]
struct Docs;
