//! Points, outlines and bounding boxes. Nothing here knows about meshes.

mod bounds;
mod plane;
pub mod ring;
mod up;

pub use bounds::{Bounds, BoundsTree};
pub use plane::*;
pub use ring::{Ring, is_near_segment};
pub use up::Up;
