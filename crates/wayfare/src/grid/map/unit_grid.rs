//! A grid together with one unit's view of it.

use super::Grid;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::moves::MoveSet;
use crate::grid::storage::CellStorage;
use crate::lattice::{MoveRules, MovementModel};
use crate::navmesh::NavMesh;
use crate::query::Query;
use crate::util::monitor::Monitor;

/// The cells and their tables come from `view`, and the links from `base`.
#[derive(Clone, Copy)]
pub struct UnitGrid<'a> {
    pub base: &'a Grid,
    pub view: &'a Grid,
}

impl<'a> UnitGrid<'a> {
    /// `view` is what [`Grid::view`] gave for the unit.
    #[inline]
    pub fn new(base: &'a Grid, view: &'a Option<Grid>) -> Self {
        Self { base, view: view.as_ref().unwrap_or(base) }
    }

    /// How the query's unit moves, with cost units that fit this grid.
    pub fn movement(self, query: &Query<Cell>) -> Result<MovementModel<2>, Error> {
        let (mut movement, links) = (MovementModel::new(query)?, &self.base.0.links);
        let (extra, least_link) = (movement.max_extra_cost(links), links.min_cost_from(query.from));
        movement.units =
            MoveSet::of(&query.options).units_with(self.view.storage(), extra, least_link)?;
        Ok(movement)
    }

    #[inline]
    pub fn rules(self, movement: &'a MovementModel<2>) -> MoveRules<'a, CellStorage, 2> {
        MoveRules { lattice: self.view.storage(), links: &self.base.0.links, movement }
    }

    /// The view's mesh with the links added, if it has a mesh.
    pub fn linked_mesh(self, monitor: Monitor) -> Result<Option<NavMesh>, Error> {
        let (view, links) = (&self.view.0, &self.base.0.links);
        Ok(view.mesh(monitor)?.map(|mesh| view.mesh_cache().with_links(mesh, links)))
    }
}
