//! The parts of local avoidance that know nothing of routes.

mod half_planes;
mod linear_program;
mod neighbours;
mod right_of_way;

pub use half_planes::{Encounter, HalfPlane, wall_limit};
pub use linear_program::LinearProgram;
pub use neighbours::{Neighbour, SpatialHash};
pub use right_of_way::{Body, Rank, RightOfWay, Role};
