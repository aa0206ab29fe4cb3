//! Nodes that make a map from a scene, and move other nodes on it.
//!
//! A region reads its map from a `source`, and keeps it in a `World` with a crowd. Agents, obstacles and
//! links are its members. In each physics frame it polls its source and its members, ticks the crowd, and
//! then moves the agents' bodies and emits their signals.
//!
//! Each 2D class and its 3D twin come from one macro, and everything below them works in `Vector3`.

mod agent;
mod agent_nodes;
mod cover;
mod crowd;
mod drawing;
mod fixture;
mod fixture_nodes;
mod member;
mod node_paths;
mod placement;
mod progress;
mod region;
mod region_nodes;
mod source;
mod spatial;
mod world;

use crate::enums::register;

pub fn register_enums() {
    let movements = &["AUTOMATIC", "MANUAL", "KINEMATIC"];
    register::<agent_nodes::WayfareAgent2D>("Movement", "MOVEMENT", movements);
    register::<agent_nodes::WayfareAgent3D>("Movement", "MOVEMENT", movements);
    let kinds = &["BOTH", "MESHES", "COLLIDERS"];
    register::<region_nodes::WayfareRegion3D>("BakeGeometry", "BAKE_GEOMETRY", kinds);
}
