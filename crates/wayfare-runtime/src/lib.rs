//! Any map with its options, steps and replies. The command line, the playground and every binding are clients of it.
//!
//! ```
//! use wayfare_runtime::{Session, StepReader};
//!
//! let map = wayfare_formats::parse("..#\n...", &Default::default())?;
//! let mut session = Session::new(map);
//! let step = StepReader::default().line(r#"{"from": [0, 0], "to": [2, 1], "moves": 4}"#)?;
//! let reply = session.step(&step.unwrap(), None)?;
//! assert_eq!(serde_json::to_value(reply).unwrap()["cost"], 3);
//! # Ok::<(), wayfare_runtime::Error>(())
//! ```

// A new variant must be a compile error here, not something that a wildcard takes for another.
#![warn(clippy::wildcard_enum_match_arm)]

mod bake;
mod clock;
mod crowd;
mod edit;
mod files;
mod fleet;
pub mod handles;
mod info;
mod keys;
mod options;
mod points;
mod query;
mod steps;
mod threads;
mod trace;
mod vehicle;

pub use bake::BakeSettings;
pub use crowd::{AgentSettings, Walkable};
pub use edit::Edit;
pub use edit::mesh::MeshEdit;
pub use files::atomic::AtomicFile;
pub use files::save::{check_save_name, save};
pub use fleet::plan::{FleetPlan, FleetSummary};
pub use fleet::planner::FleetPlanner;
pub use info::layout::layout;
pub use info::playable::check_playable;
pub use info::{Index, Info};
pub use options::Options;
pub use options::spelling::Spelling;
pub use points::list::short;
pub use points::map_point::MapPoint;
pub use points::point::Point;
pub use query::batch::Batch;
pub use query::explain::Explanation;
pub use query::flow::{Flow, FlowPoint};
pub use query::k_paths::KPaths;
pub use query::range::Range;
pub use query::reply::{Reply, Status, Summary};
pub use query::request::Request;
pub use steps::crowd::CrowdStep;
pub use steps::probe::Probe;
pub use steps::session::Session;
pub use steps::watch::Watch;
pub use steps::{Step, StepReader};
pub use trace::{TraceEvent, TraceFormat, TraceWriter, Tracer};
pub use vehicle::VehicleSettings;
pub use vehicle::drive::{Drive, DriveInCells};
pub use vehicle::route::VehicleRoute;
pub use wayfare_crowd::{AgentEvent, AgentId, AgentReason, AgentRef, AgentState};
pub use wayfare_fleet::{AgentState as FleetState, AtEnd};
pub use wayfare_formats::{Error, Map};
