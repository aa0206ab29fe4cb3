//! Square grids.

mod angles;
mod census;
mod chunk;
mod codec;
mod edit;
mod engine;
mod explain;
mod hexes;
mod hpa;
mod hubs;
mod indexes;
mod journey;
mod jumps;
mod labels;
mod layout;
mod lines;
mod links;
mod map;
mod moves;
mod plan;
mod reach;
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
mod views;
mod world;

pub use layout::MAX_SIDE;
pub use map::Grid;
pub use terrain::{FREE, Ground, PRICED, Terrain, WALL, class_of, cost as class_cost};

/// A grid point: the column, then the row from the top, both from 0.
pub type Cell = [i32; 2];
