//! Building and repairing a view in slices. A new view is the repair of an empty one.

use std::ops::Range;
use std::sync::Arc;

use super::repair::Differences;
use crate::navmesh::geometry::Bounds;
use crate::navmesh::mesh::{MeshState, TileId, Unit, View, Views};
use crate::navmesh::tiles::{TileChanges, TileUpdate};
use crate::util::slice::{Slice, Unfinished};
use crate::util::table_cache::Builder;

/// A mesh keeps as many views as copies of it fit in this many edges, of about 100 bytes each, within
/// these limits.
const KEPT_EDGES: usize = 2 << 20;
const KEPT_VIEWS: [usize; 2] = [4, 256];
const WORK_PER_POLYGON: u64 = 600;

#[derive(Clone)]
pub struct ViewBuilder {
    view: Arc<View>,
    /// The mesh that the view is being brought in line with, and how far that is. `None` once it is.
    repair: Option<(Arc<MeshState>, Stage)>,
}

#[derive(Clone)]
enum Stage {
    /// The pages of edges that are still to compare, the next one last.
    Compare(Vec<Range<u32>>, Differences),
    /// The patches that are still to erode, each with its part of the view's `polygons`.
    Erode(Vec<(TileId, Range<usize>)>, TileChanges),
    /// The boxes are those of the old and the new tiles.
    Place(TileUpdate, Vec<Bounds>),
}

impl Builder for ViewBuilder {
    type Key = Unit;
    type Source = MeshState;
    type Table = Arc<View>;

    fn new(&unit: &Unit, source: &MeshState) -> Self {
        let mut builder = Self { view: View::empty(source, unit).into(), repair: None };
        builder.follow(source);
        builder
    }

    fn follow(&mut self, source: &MeshState) {
        if self.view.extent != View::extent_of(source) {
            self.view = View::empty(source, self.view.unit).into();
        }
        let mut pages: Vec<_> = source.edges.pages_unshared_with(&self.view.source_edges).collect();
        pages.reverse();
        // The source's views hold this builder, so it must not hold them.
        let source = MeshState { views: Views::default(), ..source.clone() };
        self.repair = Some((source.into(), Stage::Compare(pages, Differences::default())));
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn resume(&mut self, slice: &mut Slice) -> Result<Arc<View>, Unfinished> {
        while let Some((source, stage)) = &mut self.repair {
            slice.check()?;
            let view = Arc::make_mut(&mut self.view);
            match stage {
                Stage::Compare(pages, differences) => match pages.pop() {
                    Some(ids) => {
                        slice.charge(ids.len() as u64);
                        view.compare(source, ids, differences);
                    }
                    None => {
                        let changed = view.update_polygons(source, std::mem::take(differences));
                        slice.charge(2 * changed.len() as u64 + view.polygons.len() as u64 / 4);
                        let (patches, gone) = view.update_patches(&changed);
                        *stage = Stage::Erode(patches, gone);
                    }
                },
                Stage::Erode(patches, tiles) => match patches.pop() {
                    Some((id, polygons)) => {
                        slice.charge(1 + WORK_PER_POLYGON * polygons.len() as u64);
                        tiles.insert(id, view.erode_patch(source, polygons));
                    }
                    None => {
                        let old = tiles.keys().filter_map(|&id| view.mesh.base.tile(id));
                        let shapes = old.map(|tile| &tile.shape).chain(tiles.values().flatten());
                        let bounds = shapes.map(|shape| shape.bounds).collect();
                        slice.charge(20 * tiles.len() as u64);
                        *stage = Stage::Place(
                            TileUpdate::new(&view.mesh.base, std::mem::take(tiles)),
                            bounds,
                        );
                    }
                },
                Stage::Place(update, bounds) => {
                    // The ends of the links are found by other rules than those of an edit of tiles.
                    let mesh = Arc::make_mut(&mut view.mesh);
                    let links = std::mem::take(&mut mesh.links);
                    mesh.version = source.version;
                    let placed = update.resume(mesh, slice);
                    mesh.links = links;
                    placed?;
                    view.finish(source, bounds);
                    self.repair = None;
                }
            }
        }
        Ok(Arc::clone(&self.view))
    }

    fn capacity(source: &MeshState) -> usize {
        (KEPT_EDGES / source.edges.len().max(1) as usize).clamp(KEPT_VIEWS[0], KEPT_VIEWS[1])
    }
}
