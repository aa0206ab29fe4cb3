//! Voxels across the borders of their blocks, with the tables that are derived from them.

mod cave;
mod flows;
mod paths;
mod prepared;
mod tables;
