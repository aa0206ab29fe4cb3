//! The public grid type.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::Cell;
use super::hexes::HexMoves;
use super::indexes::{Cover, Indexes, MAX_COVERS};
use super::layout::Layout;
use super::moves::Rule;
use crate::answer::Answer;
use crate::error::Error;
use crate::lattice::{Gait, Lattice, Mover, check_bounds};
use crate::prepare::{IndexInfo, Prepare};
use crate::query::{Corners, Moves, Query};
use crate::searcher::Searcher;
use crate::terrain::{self, FREE, Ground, WALL};

/// A map of square cells. A move costs its length times the cost of the cell that it enters.
///
/// Cells are written as in a text grid: `.` is free, `#` is a wall, `1` to `9` are free at that
/// cost, and a letter is a terrain class that costs 1. `S` and `G` are read as `.`.
///
/// A clone is a snapshot: it copies nothing, and edits to one leave the other as it was.
///
/// ```
/// use wayfare::Grid;
///
/// let mut grid = Grid::from_walls(5, 2, |[x, y]| x == 2 && y == 0)?;
/// let before = grid.clone();
/// grid.set([2, 1], '#')?;
/// assert_eq!(before.path([0, 1], [4, 1])?.cost(), Some(4.0));
/// assert_eq!(grid.path([0, 1], [4, 1])?.cost(), None);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid(pub(super) Arc<Layout>);

impl Grid {
    /// Builds a grid from the character of each cell.
    ///
    /// Here and in the other constructors, the function may be asked about a cell more than once.
    /// A side may have up to 2^20 cells, and the whole up to 2^30.
    pub fn from_chars(
        width: usize,
        height: usize,
        character: impl Fn(Cell) -> char,
    ) -> Result<Self, Error> {
        let class = |cell| terrain::from_char(character(cell), cell);
        Ok(Self(Arc::new(Layout::new(width, height, class, |_| 1.0)?)))
    }

    /// Builds a grid of walls and of free cells that cost 1.
    pub fn from_walls(
        width: usize,
        height: usize,
        is_wall: impl Fn(Cell) -> bool,
    ) -> Result<Self, Error> {
        let class = |cell| Ok(if is_wall(cell) { WALL } else { FREE });
        Ok(Self(Arc::new(Layout::new(width, height, class, |_| 1.0)?)))
    }

    /// Builds a grid from the cost of entering each cell. 0, negative or infinite is a wall.
    pub fn from_costs(
        width: usize,
        height: usize,
        cost: impl Fn(Cell) -> f64,
    ) -> Result<Self, Error> {
        let class = |cell| terrain::from_cost(cost(cell), cell);
        Ok(Self(Arc::new(Layout::new(width, height, class, &cost)?)))
    }

    /// The cheapest path with every option at its default. See [`Searcher`] for the rest.
    pub fn path(&self, from: Cell, to: Cell) -> Result<Answer<Cell>, Error> {
        Searcher::once(self, from, to)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.0.width as usize
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.0.height as usize
    }

    /// A cell's character, which is `*` where only a number can say its cost. `None` off the map.
    pub fn get(&self, cell: Cell) -> Option<char> {
        self.ground(cell).map(|ground| ground.class.into())
    }

    /// The cost of entering a cell. `None` for a wall and off the map.
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        (self.0.contains(cell) && self.0.class(cell) != WALL).then(|| self.0.cost(cell))
    }

    /// The number of cells that are not walls.
    pub fn free_cells(&self) -> u64 {
        self.0.census.free
    }

    /// The character of each kind of free cell, with the number of such cells. Labels do not count.
    pub fn classes(&self) -> Vec<(char, u64)> {
        let mut counts = [0; 256];
        for copies in self.0.chunks.chunk_by(Arc::ptr_eq) {
            let tally = copies[0].tally();
            counts = std::array::from_fn(|class| {
                counts[class] + u64::from(tally[class]) * copies.len() as u64
            });
        }
        counts[usize::from(WALL)] = 0;
        (0..=u8::MAX).map(char::from).zip(counts).filter(|&(_, cells)| cells > 0).collect()
    }

    /// The number of separate areas that a unit with these moves could stand in, links and
    /// passages aside.
    pub fn region_count(&self, moves: Moves, corners: Corners) -> u64 {
        match moves.hex() {
            Some(layout) => HexMoves::new(layout).count_regions(&self.0),
            None => self.0.regions(Rule::new(moves, corners)).count(&self.0) as u64,
        }
    }

    /// The largest [`size`](Query::size) of a unit that can stand at a cell: 0 for a wall and off the map.
    pub fn clearance(&self, cell @ [x, y]: Cell) -> u32 {
        let is_free = |cell| self.cost(cell).is_some();
        let fits = |&far: &i32| {
            (0..=far).all(|along| is_free([x + far, y + along]) && is_free([x + along, y + far]))
        };
        if is_free(cell) { (0..).take_while(fits).count() as u32 } else { 0 }
    }

    /// Whether the straight line between the centres of two free cells crosses no wall. It may touch
    /// one, but not pass between two that meet at a corner. Thin walls and one-way passages count.
    pub fn line_of_sight(&self, from: Cell, to: Cell) -> bool {
        Gait::new(&Query::new(from, to).moves(Moves::Any)).is_ok_and(|gait| {
            Mover { lattice: &*self.0, links: &self.0.links, gait: &gait }.sees(from, to)
        })
    }

    /// Spends seconds once, so that queries with these moves are answered in microseconds. Other
    /// queries are searched as before. An edit drops every index.
    ///
    /// A grid can be prepared for up to 8 sets of moves at once. Hex moves have no index.
    pub fn prepare(&mut self, options: &Prepare) -> Result<(), Error> {
        options.options.check()?;
        if Gait::new(&Query::new([0, 0], [0, 0]).moves(options.options.moves.unwrap_or_default()))?
            .hex
            .is_some()
        {
            return Ok(());
        }
        let cover = Cover::of(&options.options);
        if self.0.indexes.iter().filter(|old| old.cover != cover).count() == MAX_COVERS {
            return Err(Error::invalid_option(format!(
                "the grid is prepared for {MAX_COVERS} sets of moves, which is the limit; start again from the unprepared map"
            )));
        }
        let layout = Arc::make_mut(&mut self.0);
        if layout.version > 0 {
            layout.recount();
        }
        if options.options.is_any_angle() && layout.with_mesh(|mesh| mesh.prepare(options))? {
            return Ok(());
        }
        let new = Indexes::new(layout, options)?;
        layout.indexes.retain(|old| old.cover != cover);

        layout.indexes.push(new);
        Ok(())
    }

    /// What [`prepare`](Self::prepare) has built.
    pub fn indexes(&self) -> Vec<IndexInfo> {
        let covers = Some((Moves::Any, Corners::OneSide, std::f64::consts::SQRT_2));
        let angles = self
            .0
            .built_mesh()
            .into_iter()
            .flat_map(|mesh| mesh.indexes())
            .map(|index| IndexInfo { covers, ..index });
        self.0.indexes.iter().flat_map(|indexes| indexes.describe(&self.0)).chain(angles).collect()
    }

    /// The number of edits made since the grid was built.
    pub fn version(&self) -> u64 {
        self.0.version
    }

    /// The place in a path of the first point that this query's unit can no longer
    /// reach, by a link or in a straight line, from the one before it. `None` if the whole path is legal, though
    /// it may no longer be the cheapest. The query's goal does not matter.
    ///
    /// ```
    /// use wayfare::{Grid, Query};
    ///
    /// let mut grid: Grid = "....".parse()?;
    /// let (path, query) = ([[0, 0], [1, 0], [3, 0]], Query::new([0, 0], [3, 0]));
    /// assert_eq!(grid.first_break(&path, &query), None);
    /// grid.set([2, 0], '#')?;
    /// assert_eq!(grid.first_break(&path, &query), Some(2));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn first_break(&self, path: &[Cell], query: &Query<Cell>) -> Option<usize> {
        let Ok((gait, view)) = query.check().and_then(|()| self.unit(query)) else {
            return Some(0);
        };
        let lattice = &*view.as_ref().unwrap_or(self).0;
        Mover { lattice, links: &self.0.links, gait: &gait }.first_break(path)
    }

    pub(crate) fn ground(&self, cell: Cell) -> Option<Ground> {
        self.0.contains(cell).then(|| self.0.labelled_ground(cell))
    }

    /// How a query's unit moves, and its view of this grid unless that is the grid itself.
    pub(super) fn unit(&self, query: &Query<Cell>) -> Result<(Gait<2>, Option<Self>), Error> {
        let view = self.view(query)?;
        Ok((self.gait(view.as_ref(), query)?, view))
    }

    pub(super) fn gait(&self, view: Option<&Self>, query: &Query<Cell>) -> Result<Gait<2>, Error> {
        let mut gait = Gait::new(query)?;
        let extra = gait.most_added(&self.0.links);
        gait.units = Cover::of(&query.options).units_with(&view.unwrap_or(self).0, extra)?;
        Ok(gait)
    }

    pub(super) fn check_bounds(&self, role: &str, cell: Cell) -> Result<(), Error> {
        check_bounds(role, cell, self.0.sides())
    }
}

impl FromStr for Grid {
    type Err = Error;

    /// Reads one row per line. Blank lines, and spaces around a row, are ignored.
    fn from_str(text: &str) -> Result<Self, Error> {
        let rows: Vec<&str> = text.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
        let width = rows.first().map_or(0, |row| row.len());
        for (y, row) in (0..).zip(&rows) {
            // One byte is one cell from here on.
            if !row.is_ascii() {
                for (x, character) in (0..).zip(row.chars()) {
                    terrain::from_char(character, [x, y])?;
                }
            }
            if row.len() != width {
                let message = format!(
                    "row {y} has {} cells but the first has {width}; make every row the same length",
                    row.len()
                );
                return Err(Error::bad_input(message).at([row.len().min(width) as i32, y]));
            }
        }
        Self::from_chars(width, rows.len(), |[x, y]| rows[y as usize].as_bytes()[x as usize].into())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}x{}, version {})", self.0.width, self.0.height, self.0.version)
    }
}
