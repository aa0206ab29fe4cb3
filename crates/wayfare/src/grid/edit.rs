//! Changing the cells of a grid, and repairing what depends on them.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Cell;
use super::chunk::{SIDE, offset};
use super::hpa::Hierarchies;
use super::layout::{Layout, origins};
use super::map::Grid;
use super::regions::Regions;
use super::views::Views;
use crate::error::Error;
use crate::terrain::{Ground, PRICED, Terrain, WALL};

/// In the time that it takes to write this many cells one by one, a chunk can be built, and the
/// pieces of one labelled.
const CELLS_PER_BUILD: usize = 128;
const CELLS_PER_LABELLING: usize = 3;

/// Each edit is all or nothing: if any part of it is refused, nothing changes. One that changes a
/// cell drops what [`prepare`](Self::prepare) built, and repairs every other table on the spot.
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
        Arc::make_mut(&mut self.0).write_cells(cells.iter().map(|&cell| (cell, ground)));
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
        let (layout, xs, ys) = (&*self.0, left..right + 1, top..bottom + 1);
        let ground = |cell| terrain(cell).ground(cell);
        let touched: Vec<_> = layout.origins_near(&xs, &ys).collect();
        if width * height
            <= CELLS_PER_BUILD * touched.len() + CELLS_PER_LABELLING * layout.chunks.len()
        {
            let cells = ys.flat_map(|y| xs.clone().map(move |x| [x, y]));
            let mut changes =
                cells.map(|cell| Ok((cell, ground(cell)?))).collect::<Result<Vec<_>, _>>()?;
            // Walls last, so that no region is split only to be joined again.
            changes.sort_by_key(|(_, ground)| ground.class == WALL);
            Arc::make_mut(&mut self.0).write_cells(changes.iter().copied());
            return Ok(());
        }
        let ground = |cell @ [x, y]: Cell| match xs.contains(&x) && ys.contains(&y) {
            true => ground(cell),
            false => Ok(layout.ground(cell)),
        };
        let price = |cell| ground(cell).map_or(1.0, |ground| ground.cost);
        let chunks = layout.build(&touched, |cell| Ok(ground(cell)?.class), price)?;
        let layout = Arc::make_mut(&mut self.0);
        layout.install(&touched, chunks);
        layout.with_regions(|layout, regions| {
            for regions in regions.iter_mut().flatten() {
                regions.redo(layout, touched.iter().map(|&origin| layout.chunk_index(origin)));
            }
        });
        layout.drop_indexes();
        layout.end_edit([[xs, ys]].into_iter());
        Ok(())
    }
}

impl Layout {
    fn write_cells(&mut self, changes: impl Iterator<Item = (Cell, Ground)> + Clone) {
        self.with_regions(|layout, regions| {
            regions.iter_mut().flatten().for_each(|regions| regions.begin_edit());
            for (cell, ground) in changes.clone() {
                if layout.ground(cell) != ground {
                    layout.change(cell, ground, regions);
                }
            }
            regions.iter_mut().flatten().for_each(|regions| regions.end_edit(layout));
        });
        self.end_edit(changes.map(|(cell, _)| cell.map(|at| at..at + 1)));
    }

    fn end_edit(&mut self, rectangles: impl Iterator<Item = [Range<i32>; 2]> + Clone) {
        self.remove_labels(rectangles.clone());
        Hierarchies::repair(self, rectangles.clone());
        Views::repair(self, rectangles);
        self.census.sum_up(&self.chunks);
        self.version += 1;
    }

    /// Lends out the region labels that have been built, beside the cells that they label.
    fn with_regions(&mut self, work: impl FnOnce(&mut Self, &mut [Option<&mut Regions>; 2])) {
        let mut regions = std::mem::take(&mut self.regions);
        work(self, &mut regions.each_mut().map(OnceLock::get_mut));
        self.regions = regions;
    }

    fn change(&mut self, cell: Cell, ground: Ground, regions: &mut [Option<&mut Regions>; 2]) {
        let (opens, closes) = (self.class(cell) == WALL, ground.class == WALL);
        let mut pieces = [0; 2];
        for (regions, piece) in regions.iter_mut().flatten().zip(&mut pieces) {
            if opens {
                regions.open(self, cell);
            } else if closes {
                *piece = regions.before_closing(self, cell);
            }
        }
        self.write(cell, ground);
        for (regions, piece) in regions.iter_mut().flatten().zip(pieces).filter(|_| closes) {
            regions.close(self, cell, piece);
        }
        self.drop_indexes();
    }

    fn drop_indexes(&mut self) {
        self.indexes.clear();
        self.mesh.take();
    }

    /// Rewrites the tables of a cell and of its neighbours.
    fn write(&mut self, cell @ [x, y]: Cell, ground: Ground) {
        let offsets = [-2, -1, 0, 1, 2];
        let mut window = offsets.map(|dy| offsets.map(|dx| self.class([x + dx, y + dy])));
        window[2][2] = ground.class;
        self.census.replace(self.ground(cell), ground);
        for origin @ [left, top] in self.origins_near(&(x..x + 1), &(y..y + 1)) {
            let (index, own) = (self.chunk_index(origin), self.chunk_index(cell));
            let chunk = Arc::make_mut(&mut self.chunks[index]);
            if index == own && ground.class == PRICED {
                chunk.set_price(cell, ground.cost);
            }
            let near = |at: i32, start: i32| (at - 1).max(start)..(at + 2).min(start + SIDE as i32);
            for ny in near(y, top) {
                for nx in near(x, left) {
                    self.census.count_stops(chunk.stops(offset([nx, ny])).map(i64::from), -1);
                    let (column, row) = ((nx - x + 1) as usize, (ny - y + 1) as usize);
                    let block: [[u8; 3]; 3] =
                        [0, 1, 2].map(|dy| [0, 1, 2].map(|dx| window[row + dy][column + dx]));
                    chunk.rewrite([nx, ny], |[dx, dy]| block[(dy + 1) as usize][(dx + 1) as usize]);
                    self.census.count_stops(chunk.stops(offset([nx, ny])).map(i64::from), 1);
                }
            }
        }
    }

    /// The top-left cell of each chunk whose tables depend on a rectangle.
    fn origins_near(&self, xs: &Range<i32>, ys: &Range<i32>) -> impl Iterator<Item = Cell> + use<> {
        let with_ring =
            |range: &Range<i32>, end: i32| (range.start - 1).max(0)..(range.end + 1).min(end);
        origins(with_ring(xs, self.width), with_ring(ys, self.height))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use wayfare_testkit::{Board, for_seeds, pick};

    use super::super::moves::Rule;
    use super::*;

    fn assert_same_tables(edited: &Layout, rebuilt: &Layout) {
        for (a, b) in edited.chunks.iter().zip(&rebuilt.chunks) {
            assert!(a.lines == b.lines && a.around == b.around);
            assert!(a.classes == b.classes && a.uneven == b.uneven);
        }
        let totals = |Layout { census, .. }: &Layout| {
            (census.free, census.costs, census.is_noisy(), census.is_speckled)
        };
        assert_eq!(totals(edited), totals(rebuilt));
        assert!(edited.census.total >= rebuilt.census.total);
        for rule in [Rule::Never, Rule::Always] {
            let (ours, theirs) = (edited.regions(rule), rebuilt.regions(rule));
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
                assert_same_tables(&grid.0, &build(&board).0);
                assert_same_tables(&snapshot.0, &before.0);
            }
        });
    }
}
