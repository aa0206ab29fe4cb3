//! Square grids.

mod census;
mod chunk;
mod engine;
mod jumps;
mod layout;
mod map;
mod moves;
mod pages;
mod regions;
mod steps;
mod target;
mod terrain;
mod trail;
mod units;

pub use map::Grid;

/// A grid point: the column, then the row from the top, both from 0.
pub type Cell = [i32; 2];
