//! Navigation meshes.
//!
//! Each folder uses only the ones above it in this table. `strategy` chooses a query's algorithm.
//! The exception is that `mesh` stores the builders of its views and landmarks.
//!
//! | Folder | Job |
//! |---|---|
//! | `geometry` | Points, outlines and bounding boxes |
//! | `mesh` | Polygons, portals, links and components; point location and raycasts |
//! | `carve` | Adding and removing obstacles and paint |
//! | `tiles` | Adding, replacing and removing tiles |
//! | `erode` | The mesh as a unit with a radius sees it |
//! | `query` | Polyanya, the wavefront search and hub-label lookups |
//! | `field` | Ranges and flow fields |
//! | `build` | Checking, welding and merging the user's polygons |

mod build;
mod carve;
mod codec;
mod edit;
mod engine;
mod erode;
mod explain;
mod field;
mod fitted;
mod geometry;
mod map;
mod mesh;
mod mesh_query;
mod query;
mod radius;
mod seams;
mod spatial;
mod steering;
mod strategy;
mod streaming;
mod tiles;
mod watch;

pub use build::MeshBuilder;
pub use edit::{ObstacleId, PaintId};
pub use engine::Scratch;
pub use field::{FlowStep, MeshFlowField, MeshRange};
pub use fitted::FittedTile;
pub use geometry::Up;
pub use map::{NavMesh, PolygonId};
pub use mesh_query::MeshQuery;
pub use query::context::Waypoint;
pub use spatial::{Location, Portal, Ray};
pub use steering::PolygonEdge;
pub use strategy::Request;
