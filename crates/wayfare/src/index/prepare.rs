//! The options of `prepare`, and the description of the indexes that it built.

use std::fmt;

use super::hierarchy::Limits;
use super::landmarks::Landmarks;
use crate::error::Error;
use crate::names::named_enum;
use crate::query::{Cancel, Corners, Moves, Options, QueryOption};
use crate::util::monitor::Monitor;

/// Labels may take this many bytes for each cell or node. More would make a file slow to load, and
/// a query hardly faster.
const LABEL_BYTES_PER_NODE: usize = 64;
/// The labels of even a small map may take this much.
const MIN_LABEL_BYTES: usize = 16 << 20;
/// The work that a hierarchy may take by default, for each cell or node.
const WORK_PER_NODE: u64 = 3600;
/// A small map is quick anyway, so it may take this much for each, but within these totals.
const SMALL_MAP_WORK: (u64, [u64; 2]) = (8000, [20_000_000, 200_000_000]);

/// The options of [`Grid::prepare`](crate::Grid::prepare), and of the same method of voxels, graphs and navmeshes.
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
    pub(crate) index_effort: f64,
    pub(crate) monitor: Monitor<'a>,
}

impl<'a> Prepare<'a> {
    /// For queries with the default moves, within 256 MB.
    pub fn new() -> Self {
        Self {
            options: Options::default(),
            max_index_memory: 256_000_000,
            index_effort: 1.0,
            monitor: Monitor::new(),
        }
    }

    /// The [`Query::moves`](crate::Query::moves) to prepare a grid or voxels for.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.options.moves = Some(moves);
        self
    }

    /// The [`Query::corners`](crate::Query::corners) to prepare a grid or voxels for.
    pub fn corners(mut self, corners: Corners) -> Self {
        self.options.corners = corners;
        self
    }

    /// The [`Query::diagonal_cost`](crate::Query::diagonal_cost) to prepare a grid or voxels for.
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

    /// How much work the indexes may take, as a multiple of the default. That is in proportion to the map,
    /// and is counted, so the result is the same on every machine. Hub labels that would take more are left
    /// out. Infinity means no limit.
    pub fn index_effort(mut self, effort: f64) -> Self {
        self.index_effort = effort;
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

    /// Refuses values that make no sense.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.index_effort > 0.0 {
            return self.options.check();
        }
        let advice = "use 1 for the default amount of work, or another number above 0";
        Err(QueryOption::IndexEffort.invalid(self.index_effort, advice))
    }

    /// The limits for the hierarchy of a map with this many cells or nodes.
    pub(crate) fn limits(&self, nodes: usize) -> Limits {
        let (count, (small_rate, [least, most])) = (nodes as u64, SMALL_MAP_WORK);
        let work = (WORK_PER_NODE * count).max((small_rate * count).clamp(least, most));
        let work = work as f64 * self.index_effort;
        let labels = nodes.saturating_mul(LABEL_BYTES_PER_NODE);
        let labels = labels.clamp(MIN_LABEL_BYTES, u32::MAX as usize);
        Limits { total: self.max_index_memory, labels, work: work as u64 }
    }

    /// Builds the indexes of a map with this many cells or nodes, within the limits. The
    /// hierarchy is faster, so it comes first, and returns its size. Landmarks follow if they fit.
    pub(crate) fn build<H, L>(
        &self,
        nodes: usize,
        hierarchy: impl FnOnce(Limits, Monitor<'a>) -> Option<(usize, H)>,
        landmarks: impl FnOnce(Monitor) -> Result<L, Error>,
    ) -> Result<(Option<H>, Option<L>), Error> {
        let (monitor, max_bytes) = (self.monitor, self.max_index_memory);
        let (used, hierarchy) = hierarchy(self.limits(nodes), monitor.part(0.0, 0.85)).unzip();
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
            .field("index_effort", &self.index_effort)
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
    /// On a grid or voxels, the `moves`, `corners` and `diagonal_cost` of the queries that it covers. With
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
