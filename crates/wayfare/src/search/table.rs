//! A table of costs, as a map is asked for it.

use crate::error::Error;
use crate::query::{OptionSet, Query, QueryOption};
use crate::util::parallel::Workers;

/// A row of costs for each start. A cost is infinite where there is no path.
pub type Rows = Vec<Vec<f64>>;

/// The options that only describe the unit, and those that the caller applies to the finished table.
const PLAIN: OptionSet = OptionSet::of(&[
    QueryOption::Moves,
    QueryOption::Corners,
    QueryOption::DiagonalCost,
    QueryOption::Size,
    QueryOption::Cost,
    QueryOption::Overlay,
    QueryOption::ArcOverlay,
    QueryOption::Snap,
    QueryOption::Points,
    QueryOption::MaxCost,
]);

/// The ends of a table, with a query between two of them that has its options.
#[derive(Clone, Copy)]
pub struct TableJob<'a, P> {
    pub query: &'a Query<P>,
    pub from: &'a [P],
    pub to: &'a [P],
    /// The forecast work of a search for each pair.
    pub work: u64,
}

impl<P> TableJob<'_, P> {
    /// Whether each cost is simply the least by single moves from a start to a goal.
    pub fn is_plain(&self) -> bool {
        PLAIN.includes(self.query.used()) && !self.query.options.is_any_angle()
    }

    /// `check` is given the role of each end, and the end.
    pub fn check_ends(&self, check: impl Fn(&str, &P) -> Result<(), Error>) -> Result<(), Error> {
        self.from.iter().try_for_each(|start| check("start", start))?;
        self.to.iter().try_for_each(|goal| check("goal", goal))
    }

    /// The number of sweeps that `by_sweeps` makes.
    pub fn sweeps(&self) -> u64 {
        self.from.len().min(self.to.len()) as u64
    }

    /// Does some work for each item, on all threads, unless the query is cancelled.
    pub fn each<S: Default + Send, T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&mut S, &T) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        let results = Workers::new().try_map(items, self.query.monitor(), work);
        results.ok_or_else(Error::cancelled)?.into_iter().collect()
    }

    /// Sweeps from each start or, if the goals are fewer, backward from each goal. `sweep` is given
    /// that end, the opposite ends, and whether it runs backward.
    pub fn by_sweeps<S: Default + Send>(
        &self,
        sweep: impl Fn(&mut S, &P, &[P], bool) -> Result<Vec<f64>, Error> + Sync,
    ) -> Result<Rows, Error>
    where
        P: Sync,
    {
        let (from, to) = (self.from, self.to);
        if from.len() <= to.len() {
            return self.each(from, |scratch, start| sweep(scratch, start, to, false));
        }
        let columns = self.each(to, |scratch, goal| sweep(scratch, goal, from, true))?;
        Ok((0..from.len()).map(|row| columns.iter().map(|column| column[row]).collect()).collect())
    }
}
