//! Running a query, at once or in steps.

use std::borrow::BorrowMut;
use std::fmt;
use std::task::Poll;

use crate::answer::{Answer, Stats, Verdict};
use crate::error::Error;
use crate::grid::Grid;
use crate::query::{Budget, Query};
use crate::search::{Engine, Run};
use crate::trace::{Event, Tracer};

/// Something to search: a [`Grid`], a [`Graph`](crate::Graph) or any [`Space`](crate::Space).
pub trait Map: Engine<<Self as Map>::Point> {
    /// A place on the map.
    type Point;
}

/// The scratch memory of searches. Keep one per thread: once warm, it allocates nothing.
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
pub struct Searcher<M: Map = Grid> {
    scratch: M::Scratch,
    answer: Answer<M::Point>,
    /// Whether the ends alone settled the answer, so that there is nothing to advance.
    settled: bool,
}

impl<M: Map> Searcher<M> {
    /// A searcher that holds no memory yet.
    pub fn new() -> Self {
        Self { scratch: M::Scratch::default(), answer: Answer::blank(), settled: false }
    }

    /// Runs a query to its end and lends the answer.
    pub fn path(&mut self, map: &M, query: &Query<M::Point>) -> Result<&Answer<M::Point>, Error> {
        self.begin(map, query)?;
        self.finish(map, &query.budget, u64::MAX)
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

    fn begin(&mut self, map: &M, query: &Query<M::Point>) -> Result<(), Error> {
        query.check()?;
        let (algorithm, refusal) = map.begin(query, &mut self.scratch)?;
        self.answer.algorithm = algorithm;
        self.settled = refusal.is_some();
        if let Some(reason) = refusal {
            self.answer.verdict = Verdict::NoPath { reason, lower_bound: None };
            self.answer.stats = Stats::default();
            self.answer.path.clear();
        }
        Ok(())
    }

    /// Expands up to `slice` nodes and then writes the answer, however the search stands.
    fn finish(&mut self, map: &M, budget: &Budget, slice: u64) -> Result<&Answer<M::Point>, Error> {
        if !self.settled {
            let run = Run { budget, slice, tracer: None, answer: Some(&mut self.answer) };
            let _ = map.advance(&mut self.scratch, run)?;
        }
        Ok(&self.answer)
    }
}

impl<M: Map> Default for Searcher<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: Map> fmt::Debug for Searcher<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}

/// A query in progress. It keeps the map as it was when it began, and stepping it never changes
/// its answer.
///
/// `S` is the [`Searcher`]: borrowed, from [`Searcher::start`], or owned, from [`Search::new`].
/// An owning search of a grid or graph is `Send + 'static`.
///
/// ```
/// use wayfare::{Algorithm, Grid, Query, Reason, Searcher};
///
/// let grid: Grid = "..........".parse()?;
/// let query = Query::new([0, 0], [9, 0]).algorithm(Algorithm::AStar).max_expansions(4);
/// let mut searcher = Searcher::new();
/// let mut search = searcher.start(&grid, &query)?;
/// while search.step(2).is_pending() { /* draw a frame */ }
/// assert_eq!(search.answer()?.reason(), Some(Reason::MaxExpansions));
///
/// search.set_max_expansions(None);
/// while search.step(2).is_pending() {}
/// assert_eq!(search.answer()?.cost(), Some(9.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Debug)]
pub struct Search<M: Map = Grid, S = Searcher<M>> {
    map: M,
    searcher: S,
    budget: Budget,
    failure: Option<Error>,
}

impl<M: Map, S: BorrowMut<Searcher<M>>> Search<M, S> {
    /// Begins a query. Cloning a grid or a graph to pass it here copies nothing.
    pub fn new(mut searcher: S, map: M, query: &Query<M::Point>) -> Result<Self, Error> {
        searcher.borrow_mut().begin(&map, query)?;
        Ok(Self { map, searcher, budget: query.budget.clone(), failure: None })
    }

    /// Expands up to this many nodes. `Ready` means that the search has ended or spent a budget.
    pub fn step(&mut self, expansions: u64) -> Poll<()> {
        self.advance(expansions, None)
    }

    /// [`step`](Self::step), telling `observer` of every event.
    pub fn step_traced(
        &mut self,
        expansions: u64,
        mut observer: impl FnMut(Event<M::Point>),
    ) -> Poll<()> {
        self.advance(expansions, Some(&mut observer))
    }

    /// The answer as it stands: incomplete, with a lower bound, while steps are pending.
    pub fn answer(&mut self) -> Result<&Answer<M::Point>, Error> {
        match &self.failure {
            Some(error) => Err(error.clone()),
            None => self.searcher.borrow_mut().finish(&self.map, &self.budget, 0),
        }
    }

    /// Replaces [`Query::max_expansions`], which counts from the start of the search.
    pub fn set_max_expansions(&mut self, expansions: Option<u64>) {
        self.budget.max_expansions = expansions;
    }

    /// Replaces [`Query::max_memory`].
    pub fn set_max_memory(&mut self, bytes: Option<usize>) {
        self.budget.max_memory = bytes;
    }

    /// Replaces [`Query::max_cost`].
    pub fn set_max_cost(&mut self, cost: Option<f64>) -> Result<(), Error> {
        Budget { max_cost: cost, ..Budget::default() }.check()?;
        self.budget.max_cost = cost;
        Ok(())
    }

    /// Ends the search and gives its searcher back for the next one.
    pub fn into_searcher(self) -> S {
        self.searcher
    }

    fn advance(&mut self, slice: u64, tracer: Option<Tracer<'_, M::Point>>) -> Poll<()> {
        let searcher = self.searcher.borrow_mut();
        if searcher.settled || self.failure.is_some() {
            return Poll::Ready(());
        }
        let run = Run { budget: &self.budget, slice, tracer, answer: None };
        self.map.advance(&mut searcher.scratch, run).unwrap_or_else(|error| {
            self.failure = Some(error);
            Poll::Ready(())
        })
    }
}

impl<'s, M: Map> Search<M, &'s mut Searcher<M>> {
    /// Ends the search and lends its [`answer`](Self::answer) for as long as the searcher is borrowed.
    pub fn into_answer(mut self) -> Result<&'s Answer<M::Point>, Error> {
        self.answer()?;
        Ok(&self.searcher.answer)
    }
}
