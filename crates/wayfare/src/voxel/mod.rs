//! Voxels, and stacked floors.

mod codec;
mod derived;
mod direction;
mod engine;
mod explain;
mod floors;
mod index;
mod map;
mod prepare;
mod regions;
mod replan;
mod search;
mod steps;
mod strategy;
mod unit;
mod volume;
mod watch;

pub use map::Voxels;

/// A point of a voxel map: x, y and z, each from 0. On stacked floors, z is the floor.
pub type Voxel = [i32; 3];
