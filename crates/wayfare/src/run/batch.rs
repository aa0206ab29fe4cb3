//! Many queries on one map. With the `rayon` feature they run on rayon's threads, and the results
//! do not depend on how many there are.

use super::searcher::{Map, Searcher};
use crate::error::Error;
use crate::query::{Answer, Query};
use crate::util::parallel::Workers;

/// The answer to each query, in order.
///
/// ```
/// use wayfare::{Grid, Query};
///
/// let grid: Grid = "....".parse()?;
/// let answers = wayfare::paths(&grid, &[Query::new([0, 0], [3, 0]), Query::new([0, 0], [9, 9])]);
/// assert_eq!(answers[0].as_ref().map(|answer| answer.cost()), Ok(Some(3.0)));
/// assert!(answers[1].is_err());
/// # Ok::<(), wayfare::Error>(())
/// ```
pub fn paths<M>(map: &M, queries: &[Query<M::Point>]) -> Vec<Result<Answer<M::Point>, Error>>
where
    M: Map<Point: Clone + Send + Sync> + Sync,
    Searcher<M>: Send,
{
    Workers::<Searcher<M>>::new().map(queries, |searcher, query| {
        M::forget(&mut searcher.scratch);
        searcher.path(map, query).cloned()
    })
}
