//! What a grid does for an explanation.

use std::sync::Arc;

use super::Cell;
use super::map::Grid;
use super::plan::wants_jumps;
use crate::error::Error;
use crate::explain::ExplainMap;
use crate::lattice::{AnyMover, Lattice, Links, Mover, Sites, Soil};
use crate::query::{Algorithm, Profile, Query};
use crate::terrain::WALL;

impl Grid {
    /// The number of each cell's [`Region`](crate::Region), row by row, for the moves, size, costs
    /// and overlay that `options` sets on a query. It is 0 where the unit cannot stand.
    pub fn region_numbers(
        &self,
        options: impl FnOnce(Query<Cell>) -> Query<Cell>,
    ) -> Result<Vec<u32>, Error> {
        self.numbered_regions(options)
    }
}

impl ExplainMap for Grid {}

impl Sites<2> for Grid {
    fn with_mover<T>(
        &self,
        query: &Query<Cell>,
        work: impl FnOnce(AnyMover<2>, f64) -> T,
    ) -> Result<T, Error> {
        let (gait, view) = self.unit(query)?;
        let layout = &*view.as_ref().unwrap_or(self).0;
        let lattice: &dyn Lattice<2> = layout;
        let result = work(
            Mover { lattice: &lattice, links: &self.0.links, gait: &gait },
            layout.census.costs.0,
        );
        gait.check().map(|()| result)
    }

    fn soil(&self, cell: Cell, profile: &Profile) -> Soil {
        let (class, cost) = (self.0.class(cell), self.0.cost_for(cell, profile));
        Soil {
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
        let (gait, view) = self.unit(query)?;
        let is_noisy = query.options.algorithm == Algorithm::Auto
            && !wants_jumps(&view.as_ref().unwrap_or(self).0, &query.options);
        Ok(Some(match gait {
            _ if gait.hex.is_some() => return Ok(None),
            _ if gait.overlay.is_some() => "jumps would skip the overlay",
            _ if !gait.units.is_uniform => "jumps need ground of one cost",
            _ if query.needs_every_point() => "nearest must weigh every cell within max_cost",
            _ if is_noisy => "among scattered specks of wall jumps are slower",
            _ if !gait.units.has_canonical_order() => "jumps need a diagonal cost between 1 and 2",
            _ => "jumps cannot look out for so many goals, links and passages",
        }))
    }
}
