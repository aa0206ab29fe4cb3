//! The public grid type, and its versions.

mod codec;
mod costmap;
mod edit;
mod inflation;
mod labels;
mod links;
mod partial;
mod steering;
mod to_navmesh;
mod unit_cells;
mod unit_grid;
mod version;
mod views;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use self::costmap::Costmap;
pub use self::partial::PartialGrid;
pub use self::unit_cells::UnitCells;
pub use self::unit_grid::UnitGrid;
pub use self::version::GridVersion;
pub(super) use self::views::{GridView, needs_view, view_bytes};
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::any_angle::GridMesh;
use crate::grid::index::{Indexes, MAX_MOVE_SETS};
use crate::grid::moves::{CornerRule, HexMoves, MoveSet};
use crate::grid::storage::CellStorage;
use crate::index::prepare::{IndexInfo, Prepare};
use crate::lattice::{Lattice, MoveRules, MovementModel, check_bounds};
use crate::query::{Answer, Corners, Moves, Query};
use crate::run::searcher::Searcher;
use crate::terrain::{self, FREE, Ground, WALL};
use crate::watch::WatchSupport;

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
pub struct Grid(pub(super) Arc<GridVersion>);

impl Grid {
    fn new(storage: CellStorage) -> Self {
        let version = GridVersion::new(storage);
        // Nearly every query needs these, so the first one should not pay for them.
        version.regions(CornerRule::Never);
        Self(Arc::new(version))
    }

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
        Ok(Self::new(CellStorage::new(width, height, class, |_| 1.0)?))
    }

    /// Builds a grid of walls and of free cells that cost 1.
    pub fn from_walls(
        width: usize,
        height: usize,
        is_wall: impl Fn(Cell) -> bool,
    ) -> Result<Self, Error> {
        let class = |cell| Ok(if is_wall(cell) { WALL } else { FREE });
        Ok(Self::new(CellStorage::new(width, height, class, |_| 1.0)?))
    }

    /// Builds a grid from the cost of entering each cell. 0, negative or infinite is a wall.
    pub fn from_costs(
        width: usize,
        height: usize,
        cost: impl Fn(Cell) -> f64,
    ) -> Result<Self, Error> {
        let class = |cell| terrain::from_cost(cost(cell), cell);
        Ok(Self::new(CellStorage::new(width, height, class, &cost)?))
    }

    /// Refuses a size that no grid can have, without building one.
    pub fn check_size(width: usize, height: usize) -> Result<(), Error> {
        CellStorage::check_size(width, height)
    }

    /// The cheapest path with every option at its default. See [`Searcher`] for the rest.
    pub fn path(&self, from: Cell, to: Cell) -> Result<Answer<Cell>, Error> {
        Searcher::once(self, from, to)
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.storage().width as usize
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.storage().height as usize
    }

    /// A cell's character, which is `*` where only a number can say its cost. `None` off the map.
    pub fn get(&self, cell: Cell) -> Option<char> {
        self.ground(cell).map(|ground| ground.class.into())
    }

    /// The cost of entering a cell. `None` for a wall and off the map.
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        (self.storage().contains(cell) && self.storage().class(cell) != WALL)
            .then(|| self.storage().cost(cell))
    }

    /// The number of cells that are not walls.
    pub fn free_cells(&self) -> u64 {
        self.storage().stats.free
    }

    /// The character of each kind of free cell, with the number of such cells. Labels do not count.
    pub fn classes(&self) -> Vec<(char, u64)> {
        let mut counts = [0; 256];
        for copies in self.storage().chunks.chunk_by(Arc::ptr_eq) {
            let class_counts = copies[0].class_counts();
            counts = std::array::from_fn(|class| {
                counts[class] + u64::from(class_counts[class]) * copies.len() as u64
            });
        }
        counts[usize::from(WALL)] = 0;
        (0..=u8::MAX).map(char::from).zip(counts).filter(|&(_, cells)| cells > 0).collect()
    }

    /// The number of separate areas that a unit with these moves could stand in, links and
    /// passages aside.
    pub fn region_count(&self, moves: Moves, corners: Corners) -> u64 {
        match moves.hex() {
            Some(hex) => HexMoves::new(hex).count_regions(self.storage()),
            None => self.0.regions(CornerRule::new(moves, corners)).count(self.storage()) as u64,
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
        MovementModel::new(&Query::new(from, to).moves(Moves::Any)).is_ok_and(|movement| {
            MoveRules { lattice: self.storage(), links: &self.0.links, movement: &movement }
                .has_line_of_sight(from, to)
        })
    }

    /// Spends seconds once, so that queries with these moves are answered in microseconds. The
    /// indexes stay in use through edits, and answers stay exact.
    ///
    /// A grid can be prepared for up to 8 sets of moves at once. Hex moves have no index.
    pub fn prepare(&mut self, options: &Prepare) -> Result<(), Error> {
        options.check()?;
        let moves = options.options.moves.unwrap_or_default();
        if MovementModel::new(&Query::new([0, 0], [0, 0]).moves(moves))?.hex.is_some() {
            return Ok(());
        }
        let move_set = MoveSet::of(&options.options);
        if self.0.indexes.iter().filter(|old| old.move_set != move_set).count() == MAX_MOVE_SETS {
            return Err(Error::invalid_option(format!(
                "the grid is prepared for {MAX_MOVE_SETS} sets of moves, which is the limit; start again from the unprepared map"
            )));
        }
        let grid = Arc::make_mut(&mut self.0);
        if grid.version > 0 {
            grid.storage.recount();
        }
        if options.options.is_any_angle()
            && let Some(mut copy) = GridMesh::whole(&grid.storage, options.monitor.part(0.0, 0.1))?
        {
            copy.mesh.prepare(&Prepare { monitor: options.monitor.part(0.1, 1.0), ..*options })?;
            grid.meshes.set_prepared(copy);
            return Ok(());
        }
        let new = Indexes::new(&grid.storage, |rule| grid.regions(rule), options)?;
        grid.indexes.retain(|old| old.move_set != move_set);
        grid.indexes.push(new);
        Ok(())
    }

    /// What [`prepare`](Self::prepare) has built.
    pub fn indexes(&self) -> Vec<IndexInfo> {
        let covers = Some((Moves::Any, Corners::OneSide, std::f64::consts::SQRT_2));
        let on_cells = self.0.indexes.iter().flat_map(|indexes| indexes.describe(self.storage()));
        let on_mesh = self.0.meshes.prepared().into_iter().flat_map(|mesh| mesh.indexes());
        on_cells.chain(on_mesh.map(|index| IndexInfo { covers, ..index })).collect()
    }

    /// The number of edits made since the grid was built.
    pub fn version(&self) -> u64 {
        self.0.version
    }

    /// The index of the first point of a path that this query's unit can no longer reach from the
    /// one before it, by a link or in a straight line. `None` if the whole path is legal, though it
    /// may no longer be the cheapest. The query's goal does not matter. With `smooth`, the path may
    /// be an answer's waypoints.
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
        query.check().and_then(|()| self.find_break(path, query)).unwrap_or(Some(0))
    }

    #[inline(always)]
    pub(super) fn storage(&self) -> &CellStorage {
        &self.0.storage
    }

    pub(crate) fn ground(&self, cell: Cell) -> Option<Ground> {
        self.storage().contains(cell).then(|| self.storage().labelled_ground(cell))
    }

    pub(super) fn check_bounds(&self, role: &str, cell: Cell) -> Result<(), Error> {
        check_bounds(role, cell, self.storage().sides())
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
        write!(f, "Grid({}x{}, version {})", self.width(), self.height(), self.version())
    }
}
