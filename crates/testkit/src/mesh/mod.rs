//! Flat navmeshes: generators, a visibility-graph oracle and a path validator.

mod disc;
mod floor;
mod generate;
mod oracle;
pub mod plane;
pub mod surface;
mod triangles;
mod upper_bound;
mod validate;

pub use disc::Disc;
pub use floor::Floor;
pub use oracle::{DistanceField, Oracle};
pub use plane::Point;
