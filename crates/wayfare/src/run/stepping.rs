//! Running a query in steps.

use std::borrow::BorrowMut;
use std::fmt;
use std::task::Poll;

use super::searcher::{Map, Searcher};
use crate::DefaultMap;
use crate::error::Error;
use crate::query::{Algorithm, Answer, Budget, Event, Points, Query, Reason, Tracer};
use crate::search::Run;
use crate::util::slice::{Kept, Slice, Unfinished};

/// The work between two checks for a finished leg.
const LEG_WORK: u64 = 64;

/// A query in progress. It keeps the map as it was when it began, and stepping it never changes
/// its answer. The first steps build or repair the tables that it needs, such as the clusters of
/// [`Algorithm::Hpa`]. That work is not in the answer's [`Stats`](crate::Stats).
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
#[derive(Clone)]
pub struct Search<M: Map = DefaultMap, S = Searcher<M>> {
    map: M,
    searcher: S,
    budget: Budget,
    failure: Option<Error>,
    /// The query, while it waits for its tables.
    waiting: Option<Box<Query<M::Point>>>,
    kept: Option<Kept>,
    /// The work that the steps have spent on tables.
    table_work: u64,
    /// The work that they have spent on the search itself.
    work: u64,
    /// Whether `next_leg` has given the last leg.
    legs_given: bool,
    /// True for a `nearest` search that began with no `max_cost`. It uses a heuristic, so it may
    /// skip points that a later limit would need.
    is_informed_nearest: bool,
}

impl<M: Map, S: BorrowMut<Searcher<M>>> Search<M, S> {
    /// Begins a query. Cloning a grid or a graph to pass it here copies nothing.
    pub fn new(searcher: S, map: M, query: &Query<M::Point>) -> Result<Self, Error> {
        query.check()?;
        query.check_support(M::KIND)?;
        let mut search = Self::of_checked_query(searcher, map, query);
        search.failure.take().map_or(Ok(search), Err)
    }

    /// Like `new`, but an error is kept for the answer.
    pub(crate) fn of_checked_query(searcher: S, map: M, query: &Query<M::Point>) -> Self {
        let mut search = Self {
            map,
            searcher,
            budget: query.budget.clone(),
            failure: None,
            waiting: None,
            kept: None,
            table_work: 0,
            work: 0,
            legs_given: false,
            is_informed_nearest: query.options.nearest && !query.needs_every_point(),
        };
        if search.try_to_begin(query, 0).is_pending() {
            search.waiting = Some(Box::new(query.clone()));
        }
        search
    }

    /// Spends up to this much work on the query's tables, and begins the search if they are ready.
    fn try_to_begin(&mut self, query: &Query<M::Point>, work: u64) -> Poll<()> {
        let (searcher, mut slice) = (self.searcher.borrow_mut(), Slice::new(work, query.monitor()));
        let built = self.map.build_tables(query, &mut slice);
        self.table_work += slice.done();
        if let Err(Unfinished::Paused) = built {
            self.kept = slice.kept;
            let algorithm = match query.options.algorithm {
                Algorithm::Hpa => Algorithm::Hpa,
                _ => query.options.nominal_algorithm(),
            };
            searcher.reset_answer(&self.map, algorithm, Some(Reason::MaxExpansions));
            return Poll::Pending;
        }
        let before = M::table_work(&searcher.scratch);
        (self.failure, self.kept) = (searcher.begin(&self.map, query).err(), None);
        self.table_work += M::table_work(&searcher.scratch) - before;
        Poll::Ready(())
    }

    /// Goes on until this much [`work`](crate::Stats::work) is done, which expands at most as many
    /// nodes. `Ready` means that the search has ended or spent a budget.
    pub fn step(&mut self, work: u64) -> Poll<()> {
        self.advance(work, None)
    }

    /// [`step`](Self::step), telling `observer` of every event.
    pub fn step_traced(
        &mut self,
        work: u64,
        mut observer: impl FnMut(Event<M::Point>),
    ) -> Poll<()> {
        self.advance(work, Some(&mut observer))
    }

    /// The answer as it stands: incomplete, with a lower bound, while steps are pending.
    pub fn answer(&mut self) -> Result<&Answer<M::Point>, Error> {
        self.report(false)
    }

    /// The whole path once it is found, and until then a legal one from the start to the point
    /// reached that seems nearest to the goal, so that a unit can set out. The final path need not
    /// begin the same way.
    ///
    /// D* Lite works from the goal, so it gives what is left of its last plan. A lookup gives the
    /// start alone, as does a search that waits for its tables.
    pub fn path_so_far(&mut self) -> Result<&[M::Point], Error> {
        Ok(&self.report(true)?.path)
    }

    /// Does only the work needed to settle the next stretch of the path, and gives it. Each leg
    /// begins where the last one ended. [`Algorithm::Hpa`] refines its path in many legs; the other
    /// algorithms give it as one.
    ///
    /// `None` means that the search has ended or spent a budget: see [`answer`](Self::answer).
    pub fn next_leg(&mut self) -> Result<Option<&[M::Point]>, Error> {
        while !self.legs_given {
            let is_ready = self.step(LEG_WORK).is_ready();
            if !is_ready && self.waiting.is_some() {
                continue;
            }
            let Searcher { scratch, answer, settled } = self.searcher.borrow_mut();
            answer.path.clear();
            if *settled || !self.map.take_leg(scratch, &mut answer.path) {
                while self.step(u64::MAX).is_pending() {}
                self.legs_given = self.answer()?.cost().is_some();
                return Ok(self.searcher.borrow().answer.path());
            } else if !answer.path.is_empty() {
                return Ok(Some(&self.searcher.borrow().answer.path));
            } else if is_ready {
                return self.answer().map(|_| None);
            }
        }
        Ok(None)
    }

    /// The work that the steps have done, on tables and on the search.
    pub(crate) fn work(&self) -> u64 {
        self.table_work + self.work
    }

    pub(crate) fn table_work(&self) -> u64 {
        self.table_work
    }

    fn report(&mut self, so_far: bool) -> Result<&Answer<M::Point>, Error> {
        if let Some(query) = &self.waiting {
            let path = &mut self.searcher.borrow_mut().answer.path;
            path.clear();
            path.extend(
                (so_far && query.options.points != Points::None).then(|| query.from.clone()),
            );
        }
        match &self.failure {
            Some(error) => Err(error.clone()),
            None => self.searcher.borrow_mut().finish(&self.map, &self.budget, 0, so_far),
        }
    }

    /// Replaces [`Query::max_expansions`], which counts from the start of the search.
    pub fn set_max_expansions(&mut self, expansions: Option<u64>) {
        self.budget.limits.max_expansions = expansions;
    }

    /// Replaces [`Query::max_memory`].
    pub fn set_max_memory(&mut self, bytes: Option<usize>) {
        self.budget.limits.max_memory = bytes;
    }

    /// Replaces [`Query::max_cost`]. A search that runs as [`Algorithm::Hpa`] refuses one, as does
    /// one for [`Query::nearest`] that began with none.
    pub fn set_max_cost(&mut self, cost: Option<f64>) -> Result<(), Error> {
        self.budget.with_max_cost(cost).limits.check()?;
        if cost.is_some() && self.searcher.borrow().answer.algorithm == Algorithm::Hpa {
            return Err(Error::invalid_option(
                "hpa cannot prove that no path is within max_cost; set it on the query, which then runs an exact search",
            ));
        }
        if cost.is_some() && self.is_informed_nearest {
            return Err(Error::invalid_option(
                "a search for nearest cannot be given a max_cost once it has begun; set one on the query",
            ));
        }
        self.budget.limits.max_cost = cost;
        Ok(())
    }

    /// Ends the search and gives its searcher back for the next one.
    pub fn into_searcher(self) -> S {
        self.searcher
    }

    fn advance(&mut self, mut slice: u64, tracer: Option<Tracer<'_, M::Point>>) -> Poll<()> {
        if let Some(query) = self.waiting.take() {
            let before = self.table_work;
            if self.try_to_begin(&query, slice).is_pending() {
                self.waiting = Some(query);
                return Poll::Pending;
            }
            slice = slice.saturating_sub(self.table_work - before);
        }
        let searcher = self.searcher.borrow_mut();
        if searcher.settled || self.failure.is_some() {
            return Poll::Ready(());
        }
        let run = Run { budget: &self.budget, slice, tracer, answer: None, so_far: false };
        let before = M::table_work(&searcher.scratch);
        let advanced = self.map.advance(&mut searcher.scratch, run);
        self.table_work += M::table_work(&searcher.scratch) - before;
        match advanced {
            Ok(progress) => {
                self.work = progress.work;
                if progress.is_paused {
                    return Poll::Pending;
                }
            }
            Err(error) => self.failure = Some(error),
        }
        Poll::Ready(())
    }
}

impl<M: Map, S> fmt::Debug for Search<M, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("budget", &self.budget).finish_non_exhaustive()
    }
}

impl<'s, M: Map> Search<M, &'s mut Searcher<M>> {
    /// Ends the search and lends its [`answer`](Self::answer) for as long as the searcher is borrowed.
    pub fn into_answer(mut self) -> Result<&'s Answer<M::Point>, Error> {
        self.answer()?;
        Ok(&self.searcher.answer)
    }
}
