//! A grid's regions, in the form that the search for reachable cells reads.

use super::Regions;
use crate::grid::Cell;
use crate::grid::storage::{CellStorage, SIDE};
use crate::lattice::{RegionId, RegionLabels};
use crate::util::bits::each_run;

pub struct GridLabels<'a> {
    pub storage: &'a CellStorage,
    pub regions: &'a Regions,
    /// False if the regions join cells at corners where hexes do not touch.
    pub are_exact: bool,
}

impl RegionLabels<2> for GridLabels<'_> {
    fn are_exact(&self) -> bool {
        self.are_exact
    }

    #[inline]
    fn region(&self, cell: Cell) -> RegionId {
        self.regions.of(self.storage, cell)
    }

    #[inline]
    fn free_runs(&self, [first, y]: Cell, last: i32, each: impl FnMut(i32, i32)) {
        let free = |left| !self.storage.chunk([left, y]).rows()[y as usize % SIDE].walls;
        each_run([first, last], SIDE as i32, free, each);
    }
}
