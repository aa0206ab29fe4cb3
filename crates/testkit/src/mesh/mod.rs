//! Flat navmeshes: generators, a visibility-graph oracle and a path validator.

mod estimate;
mod floor;
mod generate;
mod oracle;
pub mod plane;
mod triangles;
mod walk;

pub use floor::Floor;
pub use oracle::{Field, Oracle};
pub use plane::Point;
