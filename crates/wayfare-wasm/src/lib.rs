//! The engine as the playground calls it: a command in JSON, and a parcel of JSON and arrays back.

mod command;
#[expect(unsafe_code, reason = "exports need unmangled names")]
mod exports;
mod parcel;
mod place;
mod recording;
mod scene;
mod workbench;
