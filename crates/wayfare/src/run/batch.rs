//! Many queries on one map. With the `rayon` feature they run on rayon's threads, and the results
//! do not depend on how many there are.

use super::searcher::{Map, Searcher};
use crate::error::Error;
use crate::query::{Answer, MapKind, Outcome, Points, Quality, Query, Reason};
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

/// The cheapest cost from each of `from` (the rows) to each of `to`, or `None` where there is no path.
///
/// `options` sets up each query. It may choose the moves and a `max_cost`, but nothing that could
/// leave a cost unproven. Where separate searches for a row would add up to more than one sweep of
/// the map, the sweep is made instead.
///
/// On a navmesh with slopes, area costs or a radius, each cost is that of the path that a query finds, and
/// is not proven to be the least. [`cost_table_with_quality`] says when that is so.
///
/// ```
/// use wayfare::{Grid, Moves};
///
/// let grid: Grid = "..#.\n..#.".parse()?;
/// let table = wayfare::cost_table(&grid, &[[0, 0]], &[[1, 1], [3, 0]], |query| query.moves(Moves::Four))?;
/// assert_eq!(table, [[Some(2.0), None]]);
/// # Ok::<(), wayfare::Error>(())
/// ```
pub fn cost_table<M>(
    map: &M,
    from: &[M::Point],
    to: &[M::Point],
    options: impl Fn(Query<M::Point>) -> Query<M::Point> + Sync,
) -> Result<CostTable, Error>
where
    M: Map<Point: Clone + Sync> + Sync,
    Searcher<M>: Send,
{
    cost_table_with_quality(map, from, to, options).map(|(table, _)| table)
}

type CostTable = Vec<Vec<Option<f64>>>;

/// A [`cost_table`], and whether all of it is [`Exact`](Quality::Exact) or some of it is
/// [`Unproven`](Quality::Unproven).
pub fn cost_table_with_quality<M>(
    map: &M,
    from: &[M::Point],
    to: &[M::Point],
    options: impl Fn(Query<M::Point>) -> Query<M::Point> + Sync,
) -> Result<(CostTable, Quality), Error>
where
    M: Map<Point: Clone + Sync> + Sync,
    Searcher<M>: Send,
{
    let row = |searcher: &mut Searcher<M>, from: &M::Point| {
        let (mut row, mut expanded, mut is_exact) = (Vec::with_capacity(to.len()), 0, true);
        while let Some(goal) = to.get(row.len()) {
            let query = options(Query::new(from.clone(), goal.clone())).points(Points::None);
            query.monitor().check()?;
            let answer = searcher.path(map, &query)?;
            is_exact &=
                is_proven(answer, M::KIND == MapKind::NavMesh && query.options.weight == 1.0)?;
            row.push(answer.cost());
            expanded += answer.stats().expanded;
            let rest = &to[row.len()..];
            let forecast = (expanded / row.len() as u64).saturating_mul(rest.len() as u64);
            if let Some(costs) = map.sweep_if_cheaper(&query, rest, forecast)? {
                let limit = query.budget.limits.max_cost.unwrap_or(f64::MAX).min(f64::MAX);
                row.extend(costs.into_iter().map(|cost| (cost <= limit).then_some(cost)));
            }
        }
        Ok((row, is_exact))
    };
    let rows = Workers::new().map(from, row).into_iter().collect::<Result<Vec<_>, Error>>()?;
    let quality = if rows.iter().all(|row| row.1) { Quality::Exact } else { Quality::Unproven };
    Ok((rows.into_iter().map(|row| row.0).collect(), quality))
}

/// Refuses an answer that the query's options have left unproven. `is_best_effort` is true where no search
/// could prove more.
fn is_proven<P>(answer: &Answer<P>, is_best_effort: bool) -> Result<bool, Error> {
    match answer.outcome() {
        _ if answer.reason() == Some(Reason::Cancelled) => Err(Error::cancelled()),
        Outcome::Found { quality: Quality::Exact, .. } | Outcome::NoPath { .. } => Ok(true),
        Outcome::Found { .. } | Outcome::Incomplete { reason: Reason::Inconclusive, .. }
            if is_best_effort =>
        {
            Ok(false)
        }
        _ => Err(Error::invalid_option(
            "a cost table holds only exact costs; leave out the weight, the heuristic, the budgets, nearest and moves any",
        )),
    }
}
