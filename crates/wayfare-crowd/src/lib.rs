//! Crowds for wayfare: agents that follow their paths, avoid each other, give way and arrive, on grids and navmeshes.
//!
//! ```
//! use wayfare::Grid;
//! use wayfare_crowd::{AgentOptions, AgentState, Crowd};
//!
//! // Two agents meet at a door that takes one at a time.
//! let grid: Grid = "....#....\n.........\n....#....".parse()?;
//! let mut crowd = Crowd::new(&grid);
//! for (from, to) in [([0.5, 1.5], [8.5, 1.5]), ([8.5, 1.5], [0.5, 1.5])] {
//!     let agent = crowd.add(&grid, from, AgentOptions::new())?;
//!     crowd.set_goal(&grid, agent, to)?;
//! }
//! crowd.tick(&grid, 10.0)?;
//! assert!(crowd.agents().all(|agent| agent.state() == AgentState::Arrived));
//! # Ok::<(), wayfare::Error>(())
//! ```
//!
//! Start at [`Crowd`]. [`AgentOptions`] describes an agent, and [`AgentRef`] reads one.

mod agent;
mod agents;
mod avoid;
mod commands;
mod crowd;
mod edits;
mod formation;
mod geometry;
mod links;
mod options;
mod passages;
mod planner;
mod route;
mod save;
mod simulation;
mod status;
mod step;
mod surface;
mod trip;
mod view;

pub use crowd::Crowd;
pub use options::AgentOptions;
pub use status::{AgentEvent, AgentId, AgentReason, AgentState};
pub use surface::CrowdMap;
#[doc(hidden)]
pub use surface::Surface;
pub use view::{AgentLink, AgentRef};

/// Runs the examples of the guide.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/crowds.md")]
struct Docs;
