//! The other libraries that wayfare is compared with.

pub mod astar;
pub mod detour;
pub mod hpa;
pub mod voxel_astar;
