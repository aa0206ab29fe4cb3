//! Whether a path exists, without finding it.

use super::searcher::{Map, Searcher};
use crate::error::Error;
use crate::query::{Algorithm, Budget, Heuristic, Query, Reason};

impl<M: Map<Point: Clone>> Searcher<M> {
    /// Whether the query's unit can get from its start to a goal. The map's regions decide that
    /// without a search wherever they can.
    ///
    /// Every option that says what the unit may cross or where it arrives counts, and so does
    /// `max_cost`, which takes a search. `nearest`, the other budgets and the choice of an algorithm
    /// do not change the result.
    ///
    /// ```
    /// use wayfare::{Grid, Query, Searcher};
    ///
    /// let grid: Grid = "..w..".parse()?;
    /// let (mut searcher, query) = (Searcher::new(), Query::new([0, 0], [4, 0]));
    /// assert!(searcher.reachable(&grid, &query)?);
    /// assert!(!searcher.reachable(&grid, &query.cost('w', f64::INFINITY))?);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn reachable(&mut self, map: &M, query: &Query<M::Point>) -> Result<bool, Error> {
        if query.options.nearest {
            return self.reachable(map, &query.clone().nearest(false));
        }
        query.check()?;
        query.check_support(M::KIND)?;
        match map.reachable(query, &mut self.scratch)? {
            Some(true) if query.budget.limits.max_cost.is_none() => Ok(true),
            Some(false) => Ok(false),
            _ => self.search_for_any_path(map, query),
        }
    }

    fn search_for_any_path(&mut self, map: &M, query: &Query<M::Point>) -> Result<bool, Error> {
        let options = &query.options;
        let is_exact = options.algorithm == Algorithm::Auto
            && options.heuristic == Heuristic::AUTO
            && options.weight == 1.0;
        if !is_exact {
            let exact = query.clone().algorithm(Algorithm::Auto).heuristic(Heuristic::AUTO);
            return self.search_for_any_path(map, &exact.weight(1.0));
        }
        let budget = Budget::only_cost(query.budget.limits.max_cost, query.budget.cancel.clone());
        self.begin(map, query)?;
        match self.finish(map, &budget, u64::MAX, false)?.reason() {
            Some(Reason::Cancelled) => Err(Error::cancelled()),
            Some(Reason::Inconclusive) => Err(Error::invalid_option(
                "this search cannot prove whether a path is within max_cost; leave max_cost out, or ask for the path",
            )),
            reason => Ok(reason.is_none()),
        }
    }
}
