//! The C interface.
//!
//! `wayfare-generate` makes `wayfare.h`, and the declarations of the C# and JavaScript packages, from
//! this crate. The top of that header has the rules that all functions share.

// A new variant must be a compile error here, not something that a wildcard takes for another.
#![warn(clippy::wildcard_enum_match_arm)]
#![expect(unsafe_code, reason = "C passes raw pointers")]
#![expect(non_camel_case_types, reason = "types have their C names")]

mod agent;
mod answer;
mod answer_buffer;
mod arguments;
mod bake;
mod build;
mod cancel;
mod costmap;
mod crowd;
mod edit;
mod error;
mod field;
mod fleet;
mod fleet_plan;
mod fleet_planner;
mod link;
mod live;
mod map;
mod memory;
mod names;
mod navmesh;
mod options;
mod query;
mod reservations;
mod routing;
mod scheduler;
mod search;
mod spatial;
mod spelling;
mod streets;
mod tiles;
mod vehicle;
mod vehicle_route;
mod warnings;
#[cfg(target_family = "wasm")]
mod wasm;
mod watcher;
