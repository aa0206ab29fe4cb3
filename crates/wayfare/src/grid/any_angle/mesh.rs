//! Building and keeping the navmesh of a grid's free cells.

use std::sync::{Arc, Mutex, PoisonError};

use super::rectangles::{cover_with_rectangles, mesh_of_rectangles};
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::storage::{CellStorage, MAX_SIDE};
use crate::lattice::{Lattice, Links};
use crate::navmesh::NavMesh;
use crate::terrain::{FREE, WALL};
use crate::util::lazy::Lazy;
use crate::util::monitor::Monitor;

/// A grid that needs more polygons than this has no mesh.
const MAX_RECTANGLES: usize = 1 << 20;

/// The mesh of one version of a grid's cells, built on first use.
#[derive(Default)]
pub struct MeshCache {
    plain: Lazy<Option<NavMesh>>,
    /// The mesh with the links that were last asked for. Editing the links changes their pointer.
    linked: Mutex<Option<(Arc<Links<2>>, NavMesh)>>,
}

impl From<NavMesh> for MeshCache {
    fn from(mesh: NavMesh) -> Self {
        Self { plain: Some(mesh).into(), linked: Mutex::default() }
    }
}

impl MeshCache {
    pub fn built(&self) -> Option<&NavMesh> {
        self.plain.get()?.as_ref()
    }

    /// `None` if the grid is too large for a mesh. Fails only if it is cancelled.
    pub fn get_or_build(
        &self,
        storage: &CellStorage,
        monitor: Monitor,
    ) -> Result<Option<&NavMesh>, Error> {
        let build = || {
            let class = |cell| if storage.class(cell) == WALL { WALL } else { FREE };
            let sides = storage.sides().map(|side| side as usize);
            let mesh = cover_with_rectangles(sides, class, MAX_RECTANGLES, monitor.part(0.0, 0.1))?
                .and_then(|all| mesh_of_rectangles(&all, monitor.part(0.1, 1.0)).ok());
            monitor.report(1.0).map(|()| mesh)
        };
        self.plain.get_or_build(build).map(Option::as_ref)
    }

    /// A copy of `plain` with the links whose ends are both free.
    pub fn with_links(&self, plain: &NavMesh, links: &Arc<Links<2>>) -> NavMesh {
        if !links.has_links() {
            return plain.clone();
        }
        let mut linked = self.linked.lock().unwrap_or_else(PoisonError::into_inner);
        linked.take_if(|(known, _)| !Arc::ptr_eq(known, links));
        let (_, mesh) = linked.get_or_insert_with(|| {
            let mut mesh = plain.clone();
            for (ends, cost) in links.all().map(|(ends, cost)| (ends.map(centre), cost)) {
                if ends.iter().all(|&end| plain.locate(end).is_some()) {
                    _ = mesh.link(ends[0], ends[1], cost);
                }
            }
            (Arc::clone(links), mesh)
        });
        mesh.clone()
    }
}

/// The mesh of the largest grid, with no walls.
pub fn mesh_without_walls() -> Option<NavMesh> {
    mesh_of_rectangles(&[([[0; 2], [MAX_SIDE as i32; 2]], FREE)], Monitor::new()).ok()
}

pub fn centre(cell: Cell) -> [f64; 2] {
    cell.map(|at| f64::from(at) + 0.5)
}
