//! The views of a mesh for units with a radius, as they are stored. `erode` builds and repairs them.

use std::sync::Arc;

use super::base::BaseMesh;
use super::edges::Edges;
use super::links::Links;
use super::state::MeshState;
use super::tile::TileId;
use crate::navmesh::erode::ViewBuilder;
use crate::util::table_cache::TableCache;

/// All that a view depends on, besides the mesh.
#[derive(Clone, Copy, PartialEq)]
pub struct Unit {
    /// Its radius, less what the bake has taken off.
    pub clearance: f64,
    /// One bit for each terrain class.
    pub blocked_areas: u128,
}

#[derive(Clone)]
pub struct View {
    pub unit: Unit,
    /// The ground on which the unit's centre may be. It has the version of its source.
    pub mesh: Arc<MeshState>,
    /// The source as it was when the view was last repaired.
    pub source_base: Arc<BaseMesh>,
    pub source_edges: Edges,
    pub source_links: Arc<Links>,
    /// A power of two above every coordinate of the source. It scales the patches and the tolerances.
    pub extent: f64,
    /// The Morton code and the id of each polygon of the source that the unit may enter, in order.
    pub polygons: Vec<(u64, u32)>,
    /// In order. A patch that erodes to nothing is here, but is not a tile of the mesh.
    pub patches: Vec<TileId>,
}

/// The views that queries have asked for. Copies of one version share them, and an edit parts them.
pub type Views = Arc<TableCache<ViewBuilder>>;

impl MeshState {
    /// Call this at each edit. The views are then repaired on their next use.
    pub fn invalidate_views(&mut self) {
        Arc::make_mut(&mut self.views).invalidate();
    }
}
