//! The other libraries that wayfare is compared with.

pub mod astar;
pub mod crowds;
pub mod detour;
pub mod hpa;
pub mod ompl;
mod program;
pub mod recast;
pub mod voxel_astar;
