//! The playground's engine. It takes a command in JSON, and responds with JSON and typed arrays.

// A new variant must be a compile error here, not something that a wildcard takes for another.
#![warn(clippy::wildcard_enum_match_arm)]

mod command;
mod crowd;
#[expect(unsafe_code, reason = "exports need unmangled names")]
mod exports;
mod fleet;
mod floor;
mod playground;
mod point;
mod recording;
mod response;
mod scene;
mod vehicle;

use self::playground::Playground as Module;
