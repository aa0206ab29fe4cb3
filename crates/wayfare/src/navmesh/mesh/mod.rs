//! The data of a mesh, and the operations on it that need no search.

mod base;
mod edges;
mod flood_fill;
mod hub_labels;
mod links;
mod obstacle;
mod paged;
mod polygon;
mod raycast;
mod sector;
mod soup;
mod state;

pub use base::{BaseMesh, Tolerances};
pub use edges::{ALL_FACES, Edge, Edges, NONE};
pub use flood_fill::FloodFill;
pub use hub_labels::{FixedPoint, HubLabels};
pub use obstacle::Obstacle;
pub use polygon::{Polygon, least, slope};
pub use raycast::{RayEnd, Raycaster};
pub use sector::{CUT_TOLERANCE, Sector, Sectors};
pub use soup::{EdgeKey, PolygonSoup, PolygonTag, coinciding, edge_key, keyed};
pub use state::{MeshLocation, MeshState};
