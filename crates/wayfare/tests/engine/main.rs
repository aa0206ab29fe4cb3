//! The engine, through its public API, against the testkit's oracles.

mod any_map;
mod common;
mod graphs;
mod grid;
mod navmesh;
mod routing;
mod spaces;
mod voxels;
