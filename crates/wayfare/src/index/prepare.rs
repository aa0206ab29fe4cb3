//! The options of `prepare`, and the description of the indexes that it built.

use std::fmt;

use super::hierarchy::MemoryLimits;
use super::landmarks::Landmarks;
use crate::error::Error;
use crate::names::named_enum;
use crate::query::{Cancel, Corners, Moves, Options};
use crate::util::monitor::Monitor;

/// Labels may take this many bytes for each cell or node. More would make a file slow to load, and
/// a query hardly faster.
const LABEL_BYTES_PER_NODE: usize = 64;
/// The labels of even a small map may take this much.
const MIN_LABEL_BYTES: usize = 16 << 20;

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
    pub(crate) monitor: Monitor<'a>,
}

impl<'a> Prepare<'a> {
    /// For queries with the default moves, within 256 MB.
    pub fn new() -> Self {
        Self { options: Options::default(), max_index_memory: 256_000_000, monitor: Monitor::new() }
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

    /// Is called on the calling thread with the approximate fraction that is done, from 0 to 1.
    pub fn progress(mut self, progress: &'a dyn Fn(f64)) -> Self {
        self.monitor = self.monitor.progress(progress);
        self
    }

    /// Stops with a [`Cancelled`](crate::ErrorKind::Cancelled) error soon after this flag is raised,
    /// from any thread or from the progress callback. The map keeps the indexes that it had.
    pub fn cancel(mut self, flag: &'a Cancel) -> Self {
        self.monitor = self.monitor.cancel(flag);
        self
    }

    /// The memory limits for the hierarchy of a map with this many cells or nodes.
    pub(crate) fn memory_limits(&self, nodes: usize) -> MemoryLimits {
        let labels = nodes.saturating_mul(LABEL_BYTES_PER_NODE);
        let labels = labels.clamp(MIN_LABEL_BYTES, u32::MAX as usize);
        MemoryLimits { total: self.max_index_memory, labels }
    }

    /// Builds the indexes of a map with this many cells or nodes, within the memory limit. The
    /// hierarchy is faster, so it comes first, and returns its size. Landmarks follow if they fit.
    pub(crate) fn build<H, L>(
        &self,
        nodes: usize,
        hierarchy: impl FnOnce(MemoryLimits, Monitor<'a>) -> Option<(usize, H)>,
        landmarks: impl FnOnce(Monitor) -> Result<L, Error>,
    ) -> Result<(Option<H>, Option<L>), Error> {
        let (monitor, max_bytes) = (self.monitor, self.max_index_memory);
        let (used, hierarchy) =
            hierarchy(self.memory_limits(nodes), monitor.part(0.0, 0.85)).unzip();
        monitor.check()?;
        let fits = Landmarks::bytes_for(nodes) <= max_bytes - used.unwrap_or(0);
        let landmarks =
            (fits && nodes > 0).then(|| landmarks(monitor.part(0.85, 1.0))).transpose()?;
        monitor.report(1.0)?;
        Ok((hierarchy, landmarks))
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

impl IndexInfo {
    /// Describes the indexes that a map has, given the sizes of its hub labels and its landmarks.
    pub(crate) fn list(
        hub_bytes: Option<usize>,
        landmark_bytes: Option<usize>,
        covers: Option<(Moves, Corners, f64)>,
    ) -> impl Iterator<Item = Self> + use<> {
        [(IndexKind::HubLabels, hub_bytes), (IndexKind::Landmarks, landmark_bytes)]
            .into_iter()
            .filter_map(move |(kind, bytes)| Some(Self { kind, covers, bytes: bytes? }))
    }
}
