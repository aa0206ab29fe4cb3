//! Preparing voxels: indexes for the grid of their floors, or landmarks in space.

use std::sync::Arc;

use super::floors::{FloorBuilder, Layout};
use super::index::{Index, MAX_MOVE_SETS, MoveSet};
use super::map::Voxels;
use crate::error::Error;
use crate::grid::Grid;
use crate::index::prepare::{IndexInfo, Prepare};
use crate::query::Moves;
use crate::util::slice::Slice;

impl Voxels {
    /// Spends time once, so that exact queries with these moves are faster. Answers stay exact after edits.
    ///
    /// With [`Moves::Eight`] or [`Moves::Four`], the floors get the indexes of [`Grid::prepare`]. Other
    /// moves get landmarks, except on a map that is nearly all open space, where they would not help.
    ///
    /// ```
    /// use wayfare::{IndexKind, Prepare, Voxels};
    ///
    /// let mut voxels = Voxels::new([9, 9, 9])?;
    /// voxels.fill([4, 0, 0], [1, 9, 8], '#')?;
    /// voxels.prepare(&Prepare::new())?;
    /// assert_eq!(voxels.indexes()[0].kind, IndexKind::Landmarks);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn prepare(&mut self, options: &Prepare) -> Result<(), Error> {
        options.check()?;
        if matches!(options.options.moves, Some(Moves::Eight | Moves::Four)) {
            let Some(layout) = Layout::of(&self.0) else { return Ok(()) };
            let mut grid =
                Slice::unlimited(options.monitor, |slice| self.0.floor_grid(layout, slice))?;
            grid.prepare(options)?;
            self.set_prepared_floors(layout, grid);
            return Ok(());
        }
        let move_set = MoveSet::of(&options.options);
        let others = self.0.derived.indexes.iter().filter(|old| old.move_set() != move_set);
        if others.count() == MAX_MOVE_SETS {
            return Err(Error::invalid_option(format!(
                "the voxels are prepared for {MAX_MOVE_SETS} sets of moves, which is the limit; start again from the unprepared map"
            )));
        }
        let new = Index::new(&self.0, move_set, options)?;
        options.monitor.report(1.0)?;
        let indexes = &mut Arc::make_mut(&mut self.0).derived.indexes;
        indexes.retain(|old| old.move_set() != move_set);
        indexes.extend(new);
        Ok(())
    }

    /// What [`prepare`](Self::prepare) has built.
    pub fn indexes(&self) -> Vec<IndexInfo> {
        let on_floors = self.0.prepared_floors().into_iter().flat_map(Grid::indexes);
        on_floors.chain(self.0.derived.indexes.iter().flat_map(Index::describe)).collect()
    }

    pub(super) fn set_prepared_floors(&mut self, layout: Layout, grid: Grid) {
        let floors = FloorBuilder::from_grid(layout, &self.0, grid);
        let volume = Arc::make_mut(&mut self.0);
        (volume.derived.floors, volume.derived.prepared_floors) =
            (Default::default(), Some(floors.into()));
        volume.update_derived();
    }
}
