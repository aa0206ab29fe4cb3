//! The playground's file readers and its baker. They turn any files into a `.wayfare` file for the engine.
//!
//! This is a program only because a package has one library. JavaScript calls it as it calls the engine.
#![cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only the page calls it"))]

#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "exports need unmangled names")]
#[path = "../../exports.rs"]
mod exports;
mod readers;
#[path = "../../response.rs"]
#[allow(dead_code, reason = "the engine uses the rest")]
mod response;

#[cfg(target_family = "wasm")]
use self::readers::Readers as Module;

fn main() {}
