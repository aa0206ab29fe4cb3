//! Baking levels.

mod areas;
mod axes;
mod common;
mod errors;
mod jumps;
mod live;
mod surface;
