//! Changing the cells of a grid, and repairing what depends on them.

use std::sync::{Arc, OnceLock};

use super::Grid;
use super::version::GridVersion;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::regions::Regions;
use crate::grid::storage::{CellStorage, Rectangle};
use crate::lattice::Lattice;
use crate::terrain::{Ground, Terrain, WALL};
use crate::util::table_cache::TableCache;

/// Building a chunk takes about as long as writing `CELLS_PER_BUILD` single cells, and labelling
/// its regions as long as writing `CELLS_PER_LABELLING`.
const CELLS_PER_BUILD: usize = 128;
const CELLS_PER_LABELLING: usize = 3;

/// What one cell is to become.
#[derive(Clone, Copy, PartialEq)]
pub struct Change {
    pub cell: Cell,
    pub ground: Ground,
    pub label: Option<u8>,
}

impl Change {
    /// The change that would leave a cell as it is.
    #[inline]
    pub fn unchanged(storage: &CellStorage, cell: Cell) -> Self {
        Self { cell, ground: storage.ground(cell), label: storage.label(cell) }
    }
}

/// Each edit is all or nothing: if any part of it is refused, nothing changes. It repairs the connected
/// components, and what [`prepare`](Self::prepare) built stays in use. Any other table is repaired by the
/// next query that needs it.
impl Grid {
    /// Changes one cell, to a character of a text grid or to a cost.
    ///
    /// ```
    /// let mut grid: wayfare::Grid = "...".parse()?;
    /// grid.set([1, 0], 2.5)?;
    /// assert_eq!(grid.path([0, 0], [2, 0])?.cost(), Some(3.5));
    /// grid.set([1, 0], '#')?;
    /// assert_eq!(grid.path([0, 0], [2, 0])?.cost(), None);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn set(&mut self, cell: Cell, terrain: impl Terrain) -> Result<(), Error> {
        self.set_all(&[cell], terrain)
    }

    /// Changes several cells alike, as one edit.
    pub fn set_all(&mut self, cells: &[Cell], terrain: impl Terrain) -> Result<(), Error> {
        cells.iter().try_for_each(|&cell| self.check_bounds("cell", cell))?;
        let Some(&first) = cells.first() else { return Ok(()) };
        let ground = terrain.ground(first)?;
        if self.0.inflation.is_some() {
            let edited = Rectangle::around_each_chunk(self.storage(), cells);
            return self.edit_inflated(&edited, |source| source.set_all(cells, terrain));
        }
        let changes = cells.iter().map(|&cell| Change { cell, ground, label: None });
        Arc::make_mut(&mut self.0).write_cells(changes);
        Ok(())
    }

    /// Changes a rectangle, given its top-left cell and its width and height, as one edit.
    pub fn fill(
        &mut self,
        top_left: Cell,
        size: [usize; 2],
        terrain: impl Terrain,
    ) -> Result<(), Error> {
        self.paint(top_left, size, |_| terrain)
    }

    /// [`fill`](Self::fill), with a terrain for each cell. The function may be asked about a cell more than once.
    pub fn paint<T: Terrain>(
        &mut self,
        top_left @ [left, top]: Cell,
        [width, height]: [usize; 2],
        terrain: impl Fn(Cell) -> T,
    ) -> Result<(), Error> {
        self.check_bounds("cell", top_left)?;
        if width == 0 || height == 0 {
            return Ok(());
        }
        let last = |start: i32, len: usize| {
            start.saturating_add(i32::try_from(len - 1).unwrap_or(i32::MAX))
        };
        let [right, bottom] = [last(left, width), last(top, height)];
        self.check_bounds("the rectangle's far corner", [right, bottom])?;
        let edited = Rectangle { first: top_left, last: [right, bottom] };
        let ground = |cell| terrain(cell).ground(cell);
        self.edit_inflated(&[edited], |source| source.write_rectangle(edited, ground))
    }

    fn write_rectangle(
        &mut self,
        rectangle: Rectangle,
        ground: impl Fn(Cell) -> Result<Ground, Error>,
    ) -> Result<(), Error> {
        let (storage, [width, height]) = (self.storage(), rectangle.size());
        // A chunk's tables depend on the ring of cells around it too.
        let touched: Vec<_> = rectangle.grown(1, storage).chunk_origins().collect();
        if width * height
            <= CELLS_PER_BUILD * touched.len() + CELLS_PER_LABELLING * storage.chunks.len()
        {
            let change = |cell| Ok(Change { cell, ground: ground(cell)?, label: None });
            let changes = rectangle.cells().map(change).collect::<Result<_, Error>>()?;
            Arc::make_mut(&mut self.0).write_mixed(changes);
            return Ok(());
        }
        let ground =
            |cell| if rectangle.contains(cell) { ground(cell) } else { Ok(storage.ground(cell)) };
        let cost = |cell| ground(cell).map_or(1.0, |ground| ground.cost);
        let chunks = storage.build(&touched, |cell| Ok(ground(cell)?.class), cost)?;
        let grid = Arc::make_mut(&mut self.0);
        let before = (!grid.indexes.is_empty()).then(|| grid.storage.clone());
        let storage = &mut grid.storage;
        storage.install(&touched, chunks);
        for (indexes, before) in grid.indexes.iter_mut().zip(before.iter().cycle()) {
            rectangle.cells().for_each(|cell| indexes.record(storage, cell, before.cost_of(cell)));
        }
        for regions in grid.regions.iter_mut().filter_map(OnceLock::get_mut) {
            regions.rebuild_chunks(storage, touched.iter().map(|&at| storage.chunk_index(at)));
        }
        if storage.has_labels() {
            rectangle.cells().for_each(|cell| storage.set_label(cell, None));
        }
        grid.meshes.invalidate();
        grid.end_edit();
        Ok(())
    }
}

impl GridVersion {
    /// Writes changes of which some may open cells and others close them.
    pub fn write_mixed(&mut self, mut changes: Vec<Change>) {
        // Walls last, so that no region is split only to be joined again.
        changes.sort_by_key(|change| change.ground.class == WALL);
        self.write_cells(changes.iter().copied());
    }

    fn write_cells(&mut self, changes: impl Iterator<Item = Change>) {
        let (storage, mut has_new_ground) = (&mut self.storage, false);
        let mut regions = self.regions.each_mut().map(OnceLock::get_mut);
        regions.iter_mut().flatten().for_each(|regions| regions.begin_edit());
        for Change { cell, ground, label } in changes {
            storage.set_label(cell, label);
            if storage.ground(cell) != ground {
                let old = storage.cost_of(cell);
                write_cell(storage, &mut regions, cell, ground);
                self.indexes.iter_mut().for_each(|indexes| indexes.record(storage, cell, old));
                has_new_ground = true;
            }
        }
        regions.iter_mut().flatten().for_each(|regions| regions.end_edit(storage));
        if has_new_ground {
            self.meshes.invalidate();
        }
        self.end_edit();
    }

    /// Ends an edit that replaced chunks, and left the regions to be built again on first use.
    pub fn end_rebuild(&mut self) {
        self.regions = Default::default();
        self.meshes.invalidate();
        self.end_edit();
    }

    fn end_edit(&mut self) {
        // Regions that have been built are repaired at once, so their builder is no longer needed.
        if self
            .new_regions
            .keys()
            .any(|&squeezes| self.regions[usize::from(squeezes)].get().is_some())
        {
            self.new_regions = TableCache::default();
        }
        self.new_regions.invalidate();
        self.hierarchies.0.invalidate();
        self.views.invalidate();
        self.storage.stats.update_totals(&self.storage.chunks);
        self.version += 1;
    }
}

/// Changes the ground of one cell, and repairs the regions that have been built.
fn write_cell(
    storage: &mut CellStorage,
    regions: &mut [Option<&mut Regions>; 2],
    cell: Cell,
    ground: Ground,
) {
    let (opens, closes) = (storage.class(cell) == WALL, ground.class == WALL);
    let mut components = [0; 2];
    for (regions, component) in regions.iter_mut().flatten().zip(&mut components) {
        if opens {
            regions.open(storage, cell);
        } else if closes {
            *component = regions.before_closing(storage, cell);
        }
    }
    storage.write(cell, ground);
    for (regions, component) in regions.iter_mut().flatten().zip(components).filter(|_| closes) {
        regions.close(storage, cell, component);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use wayfare_testkit::{Board, for_seeds, pick};

    use super::*;
    use crate::grid::moves::CornerRule;

    fn assert_same_tables(edited_grid: &Grid, rebuilt_grid: &Grid) {
        let (edited, rebuilt) = (edited_grid.storage(), rebuilt_grid.storage());
        for (a, b) in edited.chunks.iter().zip(&rebuilt.chunks) {
            assert!(a.lines == b.lines && a.free_neighbours == b.free_neighbours);
            assert!(a.classes == b.classes && a.cost_borders == b.cost_borders);
        }
        let totals = |CellStorage { stats, .. }: &CellStorage| {
            (stats.free, stats.costs, stats.is_noisy(), stats.has_isolated_walls)
        };
        assert_eq!(totals(edited), totals(rebuilt));
        assert!(edited.stats.total >= rebuilt.stats.total);
        for rule in [CornerRule::Never, CornerRule::Always] {
            let (ours, theirs) = (edited_grid.0.regions(rule), rebuilt_grid.0.regions(rule));
            let mut pairs = HashMap::new();
            for cell in edited.cells().filter(|&cell| edited.class(cell) != WALL) {
                assert_eq!(edited.cost(cell), rebuilt.cost(cell));
                let label = theirs.of(rebuilt, cell);
                assert_eq!(*pairs.entry(ours.of(edited, cell)).or_insert(label), label, "{cell:?}");
            }
            assert_eq!([ours.count(edited), theirs.count(rebuilt)], [pairs.len(); 2]);
        }
    }

    #[test]
    fn repaired_tables_equal_rebuilt_ones() {
        for_seeds(150, |rng| {
            let [width, height] = [(); 2].map(|()| pick(rng, &[1, 7, 64, 66, 128, 140]));
            let walls = pick(rng, &[0.0, 0.3, 0.42, 0.6, 1.0]);
            let mut board =
                Board::new(width, height, |_| if rng.f64() < walls { 0.0 } else { 1.0 });
            let build =
                |board: &Board| Grid::from_costs(width, height, |cell| board.cost(cell)).unwrap();
            let mut grid = build(&board);
            for _ in 0..12 {
                let (snapshot, before) = (grid.clone(), build(&board));
                for _ in 0..rng.usize(1..200) {
                    // Half of the edits crowd around the corner where four chunks meet.
                    let near = [width, height].map(|side| rng.i32(60..68).min(side as i32 - 1));
                    let anywhere = board.random_cell(rng);
                    let (at, most) =
                        (pick(rng, &[near, anywhere]), if rng.u8(..40) == 0 { 140 } else { 1 });
                    let room = [width - at[0] as usize, height - at[1] as usize];
                    let size = room.map(|room| rng.usize(1..=room.min(most)));
                    let size = pick(rng, &[size, [size[0], 1], [1, size[1]]]);
                    let cost = pick(rng, &[0.0, 0.0, 0.0, 1.0, 1.0, 3.0, 0.5, 1e-3, 40.0]);
                    board.fill(at, size, cost);
                    grid.fill(at, size, cost).unwrap();
                }
                assert_same_tables(&grid, &build(&board));
                assert_same_tables(&snapshot, &before);
            }
        });
    }
}
