//! What to prepare a map for, and what came of it.

use std::fmt;

use crate::landmarks::Landmarks;
use crate::names::named_enum;
use crate::progress::Task;
use crate::query::{Corners, Moves, Options};

/// Labels beyond this many bytes for each cell or node make a file slow to load and a query hardly
/// faster. Any map may have the second number of bytes.
const LABEL_ROOM: (usize, usize) = (64, 16 << 20);

/// The options of [`Grid::prepare`](crate::Grid::prepare), and of the same method of graphs and navmeshes.
///
/// ```
/// use wayfare::{Algorithm, Grid, Moves, Prepare, Query, Searcher};
///
/// let mut grid: Grid = "..#.\n..#.\n....".parse()?;
/// grid.prepare(&Prepare::new().moves(Moves::Four))?;
/// let mut searcher = Searcher::new();
/// let answer = searcher.path(&grid, &Query::new([0, 0], [3, 0]).moves(Moves::Four))?;
/// assert_eq!((answer.cost(), answer.algorithm()), (Some(7.0), Algorithm::HubLabels));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Prepare<'a> {
    pub(crate) options: Options,
    pub(crate) max_index_memory: usize,
    progress: &'a dyn Fn(f64),
}

impl<'a> Prepare<'a> {
    /// For queries with the default moves, within 256 MB.
    pub fn new() -> Self {
        Self { options: Options::default(), max_index_memory: 256_000_000, progress: &|_| {} }
    }

    /// The [`Query::moves`](crate::Query::moves) to prepare a grid for.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.options.moves = Some(moves);
        self
    }

    /// The [`Query::corners`](crate::Query::corners) to prepare a grid for.
    pub fn corners(mut self, corners: Corners) -> Self {
        self.options.corners = corners;
        self
    }

    /// The [`Query::diagonal_cost`](crate::Query::diagonal_cost) to prepare a grid for.
    pub fn diagonal_cost(mut self, cost: f64) -> Self {
        self.options.diagonal_cost = cost;
        self
    }

    /// The most bytes that the new indexes may take. An index that cannot fit is left out.
    /// Building them takes several times as much for a while.
    pub fn max_index_memory(mut self, bytes: usize) -> Self {
        self.max_index_memory = bytes;
        self
    }

    /// Is told, on the calling thread, roughly how much is done, from 0 to 1.
    pub fn progress(mut self, progress: &'a dyn Fn(f64)) -> Self {
        self.progress = progress;
        self
    }

    pub(crate) fn task(&self) -> Task<'a> {
        Task { progress: self.progress, start: 0.0, end: 1.0 }
    }

    /// The bytes for the hierarchy of a map of this many cells or nodes, and for its labels.
    pub(crate) fn rooms(&self, nodes: usize) -> [usize; 2] {
        [
            self.max_index_memory,
            nodes.saturating_mul(LABEL_ROOM.0).clamp(LABEL_ROOM.1, u32::MAX as usize),
        ]
    }

    /// Shares out the memory for a map of this many cells or nodes. The hierarchy comes first,
    /// being the faster; it is given its room and that of its labels, and says what it took.
    pub(crate) fn build<H, L>(
        &self,
        nodes: usize,
        hierarchy: impl FnOnce([usize; 2], Task<'a>) -> Option<(usize, H)>,
        landmarks: impl FnOnce(Task) -> L,
    ) -> (Option<H>, Option<L>) {
        let (task, room) = (self.task(), self.max_index_memory);
        let (used, hierarchy) = hierarchy(self.rooms(nodes), task.part(0.0, 0.85)).unzip();
        let fits = Landmarks::bytes_for(nodes) <= room - used.unwrap_or(0);
        let landmarks = (fits && nodes > 0).then(|| landmarks(task.part(0.85, 1.0)));
        task.report(1.0);
        (hierarchy, landmarks)
    }
}

impl Default for Prepare<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Prepare<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prepare")
            .field("max_index_memory", &self.max_index_memory)
            .finish_non_exhaustive()
    }
}

named_enum! {
    /// What an index is.
    IndexKind, "an index" {
        /// Answers [`Algorithm::Auto`](crate::Algorithm::Auto) with little or no search.
        HubLabels = "hub-labels",
        /// Gives every search a stronger heuristic.
        Landmarks = "landmarks",
    }
}

/// One index of a prepared map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct IndexInfo {
    /// What it is.
    pub kind: IndexKind,
    /// On a grid, the `moves`, `corners` and `diagonal_cost` of the queries that it covers. With
    /// four moves the other two do not matter. On a graph it covers every query.
    pub covers: Option<(Moves, Corners, f64)>,
    /// The memory that it takes.
    pub bytes: usize,
}
