//! The facts about a grid that an explanation asks for.

use std::sync::Arc;

use super::Cell;
use super::map::{Grid, UnitGrid};
use super::strategy::why_not_jps;
use crate::error::Error;
use crate::explain::ExplainMap;
use crate::lattice::{CellInfo, LatticeMap, Links, UnitView};
use crate::query::{Profile, Query};
use crate::run::movement::MovementMap;
use crate::terrain::WALL;

impl Grid {
    /// The number of each cell's [`Region`](crate::Region), row by row, for the moves, size, costs
    /// and overlay that `options` sets on a query. It is 0 where the unit cannot stand.
    pub fn region_numbers(
        &self,
        options: impl FnOnce(Query<Cell>) -> Query<Cell>,
    ) -> Result<Vec<u32>, Error> {
        self.component_numbers(options)
    }
}

impl ExplainMap for Grid {}
impl MovementMap for Grid {}

impl LatticeMap<2> for Grid {
    fn unit_view(&self, query: &Query<Cell>) -> Result<UnitView<2>, Error> {
        let view = self.view(query)?;
        let grid = UnitGrid::new(self, &view);
        Ok(UnitView {
            lattice: grid.view.0.clone(),
            links: Arc::clone(grid.links),
            movement: grid.movement(query)?,
            cheapest: grid.view.storage().stats.costs.0,
        })
    }

    fn cell_info(&self, cell: Cell, profile: &Profile) -> CellInfo {
        let (class, cost) = (self.storage().class(cell), self.storage().cost_for(cell, profile));
        CellInfo {
            class: self.label(cell).unwrap_or(class.into()),
            cost,
            is_wall: class == WALL && cost.is_infinite(),
        }
    }

    fn all_links(&self) -> &Links<2> {
        &self.0.links
    }

    fn with_links(&self, links: Links<2>) -> Self {
        let mut grid = self.clone();
        Arc::make_mut(&mut grid.0).links = links.into();
        grid
    }

    fn why_not_jumps(&self, query: &Query<Cell>) -> Result<Option<&'static str>, Error> {
        why_not_jps(UnitGrid::new(self, &self.view(query)?), query)
    }
}
