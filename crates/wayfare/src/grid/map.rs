//! The public grid type.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::Cell;
use super::indexes::{Cover, Indexes, MAX_COVERS};
use super::jumps::is_clear;
use super::layout::Layout;
use super::moves::Rule;
use super::terrain::{self, FREE, WALL};
use super::trail::bend;
use crate::answer::Answer;
use crate::error::{Error, ErrorKind};
use crate::prepare::{IndexInfo, Prepare};
use crate::query::{Corners, Moves, Query};
use crate::searcher::Searcher;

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
        self.0.contains(cell).then(|| char::from(self.0.class(cell)))
    }

    /// The cost of entering a cell. `None` for a wall and off the map.
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        (self.0.contains(cell) && self.0.class(cell) != WALL).then(|| self.0.cost(cell))
    }

    /// The number of cells that are not walls.
    pub fn free_cells(&self) -> u64 {
        self.0.census.free
    }

    /// The number of separate areas that a unit with these moves could stand in.
    pub fn regions(&self, moves: Moves, corners: Corners) -> u64 {
        self.0.regions(Rule::new(moves, corners)).count(&self.0) as u64
    }

    /// Spends seconds once, so that queries with these moves are answered in microseconds. Other
    /// queries are searched as before. An edit drops every index.
    ///
    /// A grid can be prepared for up to 8 sets of moves at once.
    pub fn prepare(&mut self, options: &Prepare) -> Result<(), Error> {
        options.options.check()?;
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
        let new = Indexes::new(layout, options)?;
        layout.indexes.retain(|old| old.cover != cover);

        layout.indexes.push(new);
        Ok(())
    }

    /// What [`prepare`](Self::prepare) has built.
    pub fn indexes(&self) -> Vec<IndexInfo> {
        self.0.indexes.iter().flat_map(|indexes| indexes.describe(&self.0)).collect()
    }

    /// The number of edits made since the grid was built.
    pub fn version(&self) -> u64 {
        self.0.version
    }

    /// The place in a path of the first point that a unit with this query's moves can no longer
    /// reach, in a straight line, from the one before it. `None` if the whole path is legal, though
    /// it may no longer be the cheapest. The query's ends do not matter.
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
        let rule = Cover::of(&query.options).rule;
        (0..path.len()).find(|&at| {
            let (from, to) = (path[at.saturating_sub(1)], path[at]);
            let is_free = self.0.contains(to) && self.0.class(to) != WALL;
            !(is_free
                && [from, to].contains(&bend(from, to, rule))
                && is_clear(&self.0, rule, from, to))
        })
    }

    pub(super) fn check_bounds(&self, role: &str, cell @ [x, y]: Cell) -> Result<(), Error> {
        if self.0.contains(cell) {
            return Ok(());
        }
        let (width, height) = (self.0.width, self.0.height);
        let message = format!(
            "{role} {x},{y} is outside the {width}x{height} grid; use x 0 to {} and y 0 to {}",
            width - 1,
            height - 1
        );
        Err(Error::new(ErrorKind::OutOfBounds, message))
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
