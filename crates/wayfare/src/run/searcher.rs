//! Running a query.

use std::fmt;

use super::stepping::Search;
use crate::DefaultMap;
use crate::error::{Error, ErrorKind};
use crate::query::{Algorithm, Answer, Budget, Query, Reason, Stats, Verdict};
use crate::search::{Engine, Run};

/// Something to search: a [`Grid`](crate::Grid), [`Voxels`](crate::Voxels), a [`Graph`](crate::Graph),
/// a [`NavMesh`](crate::NavMesh) or any [`Space`](crate::Space).
pub trait Map: Engine<<Self as Map>::Point> {
    /// A place on the map.
    type Point: Clone;
}

/// The scratch memory of searches. Keep one per thread: once warm, it allocates nothing.
///
/// It is also the planner of [`Algorithm::DStarLite`](crate::Algorithm::DStarLite), so keep one for
/// each unit that uses that.
///
/// ```
/// use wayfare::{Grid, Query, Searcher};
///
/// let grid: Grid = "....\n.##.\n....".parse()?;
/// let mut searcher = Searcher::new();
/// for (goal, cost) in [([3, 0], 3.0), ([3, 2], 5.0)] {
///     let answer = searcher.path(&grid, &Query::new([0, 0], goal))?;
///     assert_eq!(answer.cost(), Some(cost));
/// }
/// # Ok::<(), wayfare::Error>(())
/// ```
pub struct Searcher<M: Map = DefaultMap> {
    pub(crate) scratch: M::Scratch,
    pub(crate) answer: Answer<M::Point>,
    /// True if `begin` already gave the final answer, so that there is nothing to advance.
    pub(crate) settled: bool,
}

impl<M: Map> Searcher<M> {
    /// A searcher that holds no memory yet.
    pub fn new() -> Self {
        Self { scratch: M::Scratch::default(), answer: Answer::blank(), settled: false }
    }

    /// Runs a query to its end and lends the answer.
    pub fn path(&mut self, map: &M, query: &Query<M::Point>) -> Result<&Answer<M::Point>, Error> {
        self.begin(map, query)?;
        self.finish(map, &query.budget, u64::MAX, false)
    }

    /// Begins a query that can be run in steps, on the map as it is now.
    pub fn start(&mut self, map: &M, query: &Query<M::Point>) -> Result<Search<M, &mut Self>, Error>
    where
        M: Clone,
    {
        Search::new(self, map.clone(), query)
    }

    /// What the maps' own `path` methods do.
    pub(crate) fn once(map: &M, from: M::Point, to: M::Point) -> Result<Answer<M::Point>, Error> {
        let mut searcher = Self::new();
        searcher.path(map, &Query::new(from, to))?;
        Ok(searcher.answer)
    }

    pub(crate) fn begin(&mut self, map: &M, query: &Query<M::Point>) -> Result<(), Error> {
        query.check()?;
        query.check_support(M::KIND)?;
        let (algorithm, refusal) = match map.begin(query, &mut self.scratch) {
            Err(error) if error.kind() == ErrorKind::Cancelled => {
                (query.options.nominal_algorithm(), Some(Reason::Cancelled))
            }
            begun => begun?,
        };
        self.reset_answer(map, algorithm, refusal);
        Ok(())
    }

    /// A `refusal` is why no search runs, and settles the answer.
    #[inline]
    pub(crate) fn reset_answer(&mut self, map: &M, algorithm: Algorithm, refusal: Option<Reason>) {
        (self.answer.algorithm, self.answer.version) = (algorithm, map.version());
        self.answer.waypoints.clear();
        self.answer.polyline.clear();
        self.answer.links.clear();
        self.settled = refusal.is_some();
        if let Some(reason) = refusal {
            self.answer.verdict = match reason {
                Reason::Cancelled | Reason::MaxExpansions | Reason::MaxMemory => {
                    Verdict::Incomplete { reason, lower_bound: 0.0 }
                }
                _ => Verdict::NoPath { reason, lower_bound: None },
            };
            self.answer.stats = Stats::default();
            self.answer.path.clear();
        }
    }

    /// Does up to `slice` units of work and then writes the answer, however the search stands.
    pub(crate) fn finish(
        &mut self,
        map: &M,
        budget: &Budget,
        slice: u64,
        so_far: bool,
    ) -> Result<&Answer<M::Point>, Error> {
        if !self.settled {
            self.answer.links.clear();
            let run = Run { budget, slice, tracer: None, answer: Some(&mut self.answer), so_far };
            map.advance(&mut self.scratch, run)?;
        }
        Ok(&self.answer)
    }
}

impl<M: Map> Default for Searcher<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: Map<Point: Clone>> Clone for Searcher<M> {
    fn clone(&self) -> Self {
        Self { scratch: self.scratch.clone(), answer: self.answer.clone(), settled: self.settled }
    }
}

impl<M: Map> fmt::Debug for Searcher<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}
