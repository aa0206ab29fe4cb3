//! Square grids.

mod angles;
mod any_angle;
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
mod rectangles;
mod regions;
mod runs;
mod searches;
mod sights;
mod steps;
mod subgoals;
mod sweep;
mod target;
mod trail;
mod views;
mod world;

pub use map::Grid;

pub use crate::terrain::Cell;
