//! The path searches of a mesh, and the parts that they share.

pub mod area_costs;
pub mod context;
mod corridor;
pub mod endpoints;
pub mod front;
mod funnel;
pub mod goal_heuristic;
pub mod hubs;
pub mod path_points;
pub mod polyanya;
pub mod reachability;
pub mod refinement;
pub mod relaxed;
pub mod roadmap;
mod shortcuts;
mod snell;
pub mod surface_path;
pub mod unfolding;
mod vertex_bounds;
mod visibility;
mod wavefront;
