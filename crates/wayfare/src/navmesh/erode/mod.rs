//! Eroding a mesh for a unit with a radius.
//!
//! The result is a view: a second mesh, on which the unit is a point. Every search runs on it unchanged.
//! Its tiles are patches of the source mesh, so an edit erodes again only the patches around it.

mod builder;
mod cache;
mod cells;
mod footing;
mod margin;
mod patch;
mod repair;
mod simplify;
mod slivers;
mod walls;

pub use builder::ViewBuilder;
pub use footing::{Eroded, Ground, Leg, Surroundings};
pub use margin::STRETCH;
pub use walls::{Flood, Walls, distance_between};
