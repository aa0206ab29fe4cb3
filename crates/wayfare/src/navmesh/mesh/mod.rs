//! The data of a mesh, and the operations on it that need no search.

mod base;
mod change;
mod components;
mod cut;
mod edges;
mod ground;
mod hub_labels;
mod link_summary;
mod links;
mod paged;
mod polygon;
mod raycast;
mod sector;
mod settings;
mod soup;
mod state;
mod tile;
mod views;

pub use base::{BaseMesh, Face};
pub use change::PolygonChange;
pub use components::Components;
pub use cut::{Cut, CutFloors};
pub use edges::{ALL_FACES, Edge, Edges, NONE};
pub use hub_labels::{FixedPoint, HubLabels};
pub use link_summary::{ComponentArc, polygon_bit};
pub use links::JUMP;
pub use polygon::{Polygon, least, slope};
pub use raycast::{RayEnd, Raycaster};
pub use sector::{CUT_TOLERANCE, Piece, Sector, Sectors};
pub use settings::{MeshSettings, Tolerances, check_distance};
pub use soup::{EdgeKey, PolygonSoup, PolygonTag, coinciding, edge_key, keyed};
pub use state::{MeshLocation, MeshState};
pub use tile::{Tile, TileId, TileShape};
pub use views::{Unit, View};
