//! The floors of a voxel map as one grid, side by side with a wall between each two.
//!
//! A unit that keeps to one floor at a time has the same paths there, so every algorithm, table and
//! index of grids serves it.

mod builder;
mod layout;
mod search;

pub use self::builder::FloorBuilder;
pub use self::layout::Layout;
pub use self::search::FloorSearch;
use super::volume::Volume;
use crate::grid::Grid;
use crate::util::slice::{Slice, Unfinished};

impl Volume {
    /// The grid of the floors, which is built on first use and repaired on the first use after an edit.
    #[inline]
    pub fn floor_grid(&self, layout: Layout, slice: &mut Slice) -> Result<Grid, Unfinished> {
        match self.prepared_floors() {
            Some(grid) => Ok(grid.clone()),
            None => self.derived.floors.get(&layout, self, slice),
        }
    }

    /// The grid of the floors, if it has been prepared.
    #[inline]
    pub fn prepared_floors(&self) -> Option<&Grid> {
        self.derived.prepared_floors.as_deref().and_then(FloorBuilder::grid)
    }
}
