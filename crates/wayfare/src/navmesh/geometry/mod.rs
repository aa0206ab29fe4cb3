//! Points, outlines and bounding boxes. Nothing here knows about meshes.

mod bounds;
mod plane;
pub mod ring;

pub use bounds::{Bounds, BoundsTree};
pub use plane::*;
pub use ring::{Ring, is_near_segment};
