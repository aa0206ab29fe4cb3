//! Building and keeping the navmesh of a grid's free cells.

use std::sync::{Arc, Mutex, PoisonError};

use super::areas::Areas;
use super::rectangles::{cover_with_rectangles, mesh_of_rectangles};
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::storage::{CellStorage, MAX_SIDE};
use crate::lattice::{Lattice, Links};
use crate::navmesh::NavMesh;
use crate::terrain::FREE;
use crate::util::lazy::Lazy;
use crate::util::monitor::Monitor;

/// A grid that needs more polygons than this has no mesh.
const MAX_RECTANGLES: usize = 1 << 20;
/// The same for a grid with terrain, whose search takes much longer for each polygon.
const MAX_TERRAIN_RECTANGLES: usize = 1 << 15;

/// The mesh of a grid's free cells.
#[derive(Clone)]
pub struct GridMesh {
    pub mesh: NavMesh,
    /// `None` if all of it is plain ground, at the one cost of the cells.
    pub(super) areas: Option<Arc<Areas>>,
}

impl GridMesh {
    /// `None` if the grid is too large for a mesh, or its costs are too far apart.
    fn new(storage: &CellStorage, monitor: Monitor) -> Result<Option<Self>, Error> {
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
        Ok(mesh.map(|mesh| Self { mesh, areas }))
    }
}

/// The mesh of one version of a grid's cells, built on first use.
#[derive(Default)]
pub struct MeshCache {
    plain: Lazy<Option<GridMesh>>,
    /// The mesh with the links that were last asked for. Editing the links changes their pointer.
    linked: Mutex<Option<(Arc<Links<2>>, GridMesh)>>,
}

impl From<GridMesh> for MeshCache {
    fn from(mesh: GridMesh) -> Self {
        Self { plain: Some(mesh).into(), linked: Mutex::default() }
    }
}

impl MeshCache {
    pub fn built(&self) -> Option<&NavMesh> {
        self.plain.get()?.as_ref().map(|plain| &plain.mesh)
    }

    /// `None` if the grid can have no mesh. Fails only if it is cancelled.
    pub fn get_or_build(
        &self,
        storage: &CellStorage,
        monitor: Monitor,
    ) -> Result<Option<&GridMesh>, Error> {
        let build = || {
            let mesh = GridMesh::new(storage, monitor)?;
            monitor.report(1.0).map(|()| mesh)
        };
        self.plain.get_or_build(build).map(Option::as_ref)
    }

    /// A copy of `plain` with the links whose ends are both free.
    pub fn with_links(&self, plain: &GridMesh, links: &Arc<Links<2>>) -> GridMesh {
        if !links.has_links() {
            return plain.clone();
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
pub fn mesh_without_walls() -> Option<GridMesh> {
    let mesh = mesh_of_rectangles(&[([[0; 2], [MAX_SIDE as i32; 2]], FREE)], Monitor::new());
    Some(GridMesh { mesh: mesh.ok()?, areas: None })
}

pub fn centre(cell: Cell) -> [f64; 2] {
    cell.map(|at| f64::from(at) + 0.5)
}
