//! Voxels, and stacked floors.

mod codec;
mod engine;
mod explain;
mod map;
mod regions;
mod steps;
mod strategy;
mod unit;
mod volume;
mod watch;

pub use map::Voxels;

/// A point of a voxel map: x, y and z, each from 0. On stacked floors, z is the floor.
pub type Voxel = [i32; 3];
