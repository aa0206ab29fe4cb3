//! Navigation meshes.
//!
//! Each folder uses only the ones above it in this table. `strategy` chooses a query's algorithm.
//!
//! | Folder | Job |
//! |---|---|
//! | `geometry` | Points, outlines and bounding boxes |
//! | `mesh` | Polygons, portals, links and obstacles; point location and raycasts |
//! | `carve` | Adding and removing obstacles |
//! | `query` | Polyanya, the corridor search and hub-label lookups |
//! | `build` | Checking, welding and merging the user's polygons |

mod build;
mod carve;
mod codec;
mod engine;
mod explain;
mod geometry;
mod map;
mod mesh;
mod query;
mod spatial;
mod strategy;

pub use build::MeshBuilder;
pub use engine::Scratch;
pub use map::{NavMesh, ObstacleId, PolygonId};
pub use query::context::Waypoint;
pub use spatial::{Location, Portal, Ray};
pub use strategy::Request;
