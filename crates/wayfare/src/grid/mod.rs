//! Square grids.

mod census;
mod chunk;
mod codec;
mod edit;
mod engine;
mod hpa;
mod hubs;
mod indexes;
mod jumps;
mod layout;
mod lines;
mod map;
mod moves;
mod pages;
mod plan;
mod regions;
mod runs;
mod searches;
mod sights;
mod steps;
mod subgoals;
mod sweep;
mod target;
mod terrain;
mod trail;
mod units;
mod world;

pub use map::Grid;
pub use terrain::Terrain;

/// A grid point: the column, then the row from the top, both from 0.
pub type Cell = [i32; 2];
