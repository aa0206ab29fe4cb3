//! A grid together with one unit's view of it.

use std::sync::Arc;

use super::Grid;
use super::views::{GridView, view_bytes};
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::any_angle::GridMesh;
use crate::grid::moves::{CornerRule, MoveSet};
use crate::grid::regions::GridLabels;
use crate::grid::storage::CellStorage;
use crate::lattice::{Links, MoveRules, MovementModel};
use crate::query::Query;
use crate::util::slice::{Slice, Unfinished};

/// The cells and their tables come from `view`.
#[derive(Clone, Copy)]
pub struct UnitGrid<'a> {
    pub view: &'a Grid,
    /// The grid itself, which has the indexes.
    pub base: &'a Grid,
    /// The grid's links at the unit's prices, and its passages.
    pub links: &'a Arc<Links<2>>,
}

impl<'a> UnitGrid<'a> {
    /// `view` is what [`Grid::view`] gave for the unit.
    #[inline]
    pub fn new(base: &'a Grid, view: &'a Option<GridView>) -> Self {
        let Some(GridView { grid, links }) = view else {
            return Self { view: base, base, links: &base.0.links };
        };
        Self { view: grid, base, links: links.as_ref().unwrap_or(&base.0.links) }
    }

    /// How the query's unit moves, with cost units that fit this grid.
    pub fn movement(self, query: &Query<Cell>) -> Result<MovementModel<2>, Error> {
        let (mut movement, links) = (MovementModel::new(query)?, self.links);
        let (extra, least_link) = (movement.max_extra_cost(links), links.min_cost_from(query.from));
        movement.units =
            MoveSet::of(&query.options).units_with(self.view.storage(), extra, least_link)?;
        Ok(movement)
    }

    #[inline]
    pub fn rules(self, movement: &'a MovementModel<2>) -> MoveRules<'a, CellStorage, 2> {
        MoveRules { lattice: self.view.storage(), links: self.links, movement }
    }

    /// The view's regions under a rule for square moves.
    pub fn region_labels(self, rule: CornerRule, movement: &MovementModel<2>) -> GridLabels<'a> {
        let are_exact = movement.hex.is_none() || rule == CornerRule::Four;
        GridLabels { storage: self.view.storage(), regions: self.view.0.regions(rule), are_exact }
    }

    /// The view's mesh with the links added, if it has a mesh that fits in the query's `max_memory`.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn linked_mesh(
        self,
        query: &Query<Cell>,
        slice: &mut Slice,
    ) -> Result<Option<GridMesh>, Unfinished> {
        let (meshes, storage) = (&self.view.0.meshes, self.view.storage());
        let fits = |bytes: usize| {
            query.budget.has_room_for(bytes.saturating_add(view_bytes(storage, query)))
        };
        let mesh = meshes.get(storage, fits, slice)?;
        Ok(mesh.map(|mesh| meshes.with_links(mesh, self.links)))
    }
}
