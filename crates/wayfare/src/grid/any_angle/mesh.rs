//! The navmesh of a grid's free cells.

use std::sync::{Arc, Mutex, PoisonError};

use super::areas::Areas;
use super::rectangles::{cover_with_rectangles, mesh_of_rectangles};
use super::survey::Surveyor;
use super::tiles::TileBuilder;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::storage::{CellStorage, MAX_SIDE};
use crate::lattice::{Lattice, Links};
use crate::navmesh::NavMesh;
use crate::terrain::FREE;
use crate::util::monitor::Monitor;
use crate::util::slice::{Slice, Unfinished};
use crate::util::table_cache::TableCache;

/// A grid that needs more polygons than this has no mesh.
pub const MAX_RECTANGLES: usize = 1 << 20;
/// The same for a grid with terrain, whose search takes much longer for each polygon.
pub const MAX_TERRAIN_RECTANGLES: usize = 40_000;

/// The mesh of a grid's free cells.
#[derive(Clone)]
pub struct GridMesh {
    pub mesh: NavMesh,
    /// `None` if all of it is plain ground, at the one cost of the cells.
    pub(super) areas: Option<Arc<Areas>>,
    /// What it counts toward `max_memory`. A prepared mesh is part of the map, and counts nothing.
    pub bytes: usize,
}

impl GridMesh {
    /// The mesh in one piece, which is what `prepare` indexes: a saved index refers to its polygons.
    /// `None` if the grid is too large for a mesh, or its costs are too far apart.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn whole(storage: &CellStorage, monitor: Monitor) -> Result<Option<Self>, Error> {
        let sides = storage.sides().map(|side| side as usize);
        let cost = |cell| Some(storage.cost_of(cell)).filter(|cost| cost.is_finite());
        let Some(by_cost) =
            cover_with_rectangles(sides, cost, MAX_RECTANGLES, monitor.part(0.0, 0.1))?
        else {
            return Ok(None);
        };
        let mut costs: Vec<_> = by_cost.iter().map(|rectangle| rectangle.1).collect();
        costs.sort_unstable_by(f64::total_cmp);
        costs.dedup();
        let (rectangles, areas) = if costs.len() > 1 {
            let Some(areas) = Areas::new(&costs) else { return Ok(None) };
            let class = |cell| cost(cell).map(|cost| areas.class(cost));
            let monitor = monitor.part(0.1, 0.2);
            let by_class = cover_with_rectangles(sides, class, MAX_TERRAIN_RECTANGLES, monitor)?;
            (by_class, Some(Arc::new(areas)))
        } else {
            (Some(by_cost.into_iter().map(|(cells, _)| (cells, FREE)).collect()), None)
        };
        let mesh = rectangles.and_then(|all| mesh_of_rectangles(&all, monitor.part(0.2, 1.0)).ok());
        Ok(mesh.map(|mesh| Self { mesh, areas, bytes: 0 }))
    }
}

/// The meshes of one version of a grid.
#[derive(Default)]
pub struct Meshes {
    /// The mesh that has an index, if the grid is prepared for any-angle paths.
    pub prepared: Option<GridMesh>,
    survey: TableCache<Surveyor>,
    tiled: TableCache<TileBuilder>,
    /// The mesh with the links that were last asked for. Editing the links changes their pointer.
    linked: Mutex<Option<(Arc<Links<2>>, GridMesh)>>,
}

impl Clone for Meshes {
    fn clone(&self) -> Self {
        let Self { prepared, survey, tiled, .. } = self;
        Self {
            prepared: prepared.clone(),
            survey: survey.clone(),
            tiled: tiled.clone(),
            linked: Mutex::default(),
        }
    }
}

impl Meshes {
    pub fn prepared(&self) -> Option<&NavMesh> {
        self.prepared.as_ref().map(|prepared| &prepared.mesh)
    }

    pub fn set_prepared(&mut self, mesh: GridMesh) {
        (self.prepared, self.linked) = (Some(mesh), Mutex::default());
    }

    /// Call this when the ground of a cell changes.
    #[inline]
    pub fn invalidate(&mut self) {
        (self.prepared, self.linked) = Default::default();
        self.survey.invalidate();
        self.tiled.invalidate();
    }

    /// `None` if the grid can have no mesh, or if `fits` refuses its size in bytes.
    pub fn get(
        &self,
        storage: &CellStorage,
        fits: impl Fn(usize) -> bool,
        slice: &mut Slice,
    ) -> Result<Option<GridMesh>, Unfinished> {
        if self.prepared.is_some() {
            return Ok(self.prepared.clone());
        }
        let survey = self.survey.get(&(), storage, slice)?.filter(|survey| fits(survey.bytes()));
        survey.map(|survey| self.tiled.get(&(), &survey, slice)).transpose()
    }

    /// A copy of `plain` with the links whose ends are both free.
    pub fn with_links(&self, plain: GridMesh, links: &Arc<Links<2>>) -> GridMesh {
        if !links.has_links() {
            return plain;
        }
        let mut linked = self.linked.lock().unwrap_or_else(PoisonError::into_inner);
        linked.take_if(|(known, _)| !Arc::ptr_eq(known, links));
        let (_, mesh) = linked.get_or_insert_with(|| {
            let mut copy = plain.clone();
            for (ends, cost) in links.all().map(|(ends, cost)| (ends.map(centre), cost)) {
                if ends.iter().all(|&end| plain.mesh.locate(end).is_some()) {
                    _ = copy.mesh.link(ends[0], ends[1], cost);
                }
            }
            (Arc::clone(links), copy)
        });
        mesh.clone()
    }
}

/// The mesh of the largest grid, with no walls.
#[cfg_attr(target_family = "wasm", inline(never))]
pub fn mesh_without_walls() -> Option<GridMesh> {
    let mesh = mesh_of_rectangles(&[([[0; 2], [MAX_SIDE as i32; 2]], FREE)], Monitor::new());
    Some(GridMesh { mesh: mesh.ok()?, areas: None, bytes: 0 })
}

pub fn centre(cell: Cell) -> [f64; 2] {
    cell.map(|at| f64::from(at) + 0.5)
}
