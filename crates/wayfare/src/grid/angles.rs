//! When an any-angle query is answered exactly, on the grid's mesh.

use std::sync::Arc;

use super::Cell;
use super::any_angle::GridMesh;
use super::layout::Layout;
use super::map::Grid;
use crate::heuristic::Metric;
use crate::lattice::{Goals, Lattice, Mover, each_in};
use crate::navmesh::NavMesh;
use crate::query::{Algorithm, Query};
use crate::terrain::WALL;

/// The most cells that the squares around the goals of `within` may hold.
const MAX_ARRIVALS: f64 = (1 << 18) as f64;

impl Layout {
    /// The mesh of the free cells, if they all cost the same and it is not too large.
    pub fn mesh(&self) -> Option<&NavMesh> {
        let cache = self.census.is_uniform().then(|| self.mesh.get_or_init(Arc::default))?;
        cache.plain(self.sides(), |cell| self.class(cell) != WALL)
    }

    /// Changes the mesh, if there is one, and says whether there is.
    pub fn with_mesh<E>(
        &mut self,
        change: impl FnOnce(&mut NavMesh) -> Result<(), E>,
    ) -> Result<bool, E> {
        let Some(mut mesh) = self.mesh().cloned() else { return Ok(false) };
        change(&mut mesh)?;
        self.mesh = Arc::new(GridMesh::from(mesh)).into();
        Ok(true)
    }

    /// The mesh, if it has been built.
    pub fn built_mesh(&self) -> Option<&NavMesh> {
        self.mesh.get()?.built()
    }
}

impl Grid {
    /// The mesh that answers a query, given the unit's view of this grid. `open` gives one with no walls
    /// if the start sees the goal, which spares building the grid's.
    pub(super) fn mesh_for(
        &self,
        view: &Self,
        query: &Query<Cell>,
        open: impl FnOnce() -> Option<NavMesh>,
    ) -> Option<NavMesh> {
        let options = &query.options;
        let side = 2.0 * options.within.floor() + 1.0;
        let is_suited = options.is_any_angle()
            && options.algorithm != Algorithm::Hpa
            && options.heuristic_in_use().metric.is_none_or(|metric| metric == Metric::Euclidean)
            && query.overlay.is_none()
            && !self.0.links.has_passages()
            && (side == 1.0 || side * side * query.goals().len() as f64 <= MAX_ARRIVALS);
        (is_suited && view.0.census.is_uniform()).then_some(())?;
        open().or_else(|| {
            let plain = view.0.mesh()?;
            Some(view.0.mesh.get()?.with(plain, &self.0.links))
        })
    }
}

/// The free cells at which a search may end. One that walks up to a goal's circle needs only its rim.
pub fn arrivals(
    mover: Mover<Layout, 2>,
    goals: &Goals<2>,
    start: Cell,
) -> impl Iterator<Item = Cell> {
    let (radius, inner) =
        (goals.within as i32, if mover.links.has_links() { 0.0 } else { goals.within - 3.0 });
    let near = goals.sites.iter().flat_map(move |&goal| {
        let square = each_in(goal.map(|at| at - radius), goal.map(|at| at + radius));
        square.filter(move |&cell| {
            let gap = mover.gait.distance(cell, goal);
            gap <= goals.within && (gap >= inner || cell == start)
        })
    });
    near.filter(move |&cell| mover.is_free(cell))
}
