//! The path searches of a mesh, and the parts that they share.

pub mod area_costs;
pub mod context;
pub mod corridor;
pub mod endpoints;
pub mod funnel;
pub mod goal_heuristic;
pub mod hubs;
pub mod path_points;
pub mod polyanya;
pub mod reachability;
mod vertex_bounds;
mod visibility;
