//! The costs from many starts to many goals.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::range::Range;
use super::searcher::{Map, Searcher};
use crate::error::Error;
use crate::query::{Answer, MapKind, Outcome, Points, Quality, Query, Reason};
use crate::search::{Rows, TableJob};
use crate::util::parallel::Workers;

/// One pair in this many is searched to forecast the work of the others, and at most this many in all.
const SAMPLE: usize = 16;

type CostTable = Vec<Vec<Option<f64>>>;

/// The cheapest cost from each of `from` (the rows) to each of `to`, or `None` where there is no path.
///
/// `options` sets up each query, and must set up all alike. It may choose the moves and a `max_cost`, but
/// nothing that could leave a cost unproven. Where that is quicker than a search for each pair, the table
/// comes from sweeps of the map or from a hierarchy: that of `prepare`, or one that is built for this call.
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
    let query = |from: &M::Point, to: &M::Point| {
        options(Query::new(from.clone(), to.clone())).points(Points::None)
    };
    if let Some(table) = all_at_once(map, from, to, query)? {
        return Ok((table, Quality::Exact));
    }
    let row = |searcher: &mut Searcher<M>, from: &M::Point| {
        let (mut row, mut is_exact) = (Vec::with_capacity(to.len()), true);
        for goal in to {
            is_exact &= search(searcher, map, &query(from, goal))?;
            row.push(searcher.answer.cost());
        }
        Ok((row, is_exact))
    };
    let rows = Workers::new().map(from, row).into_iter().collect::<Result<Vec<_>, Error>>()?;
    let quality = if rows.iter().all(|row| row.1) { Quality::Exact } else { Quality::Unproven };
    Ok((rows.into_iter().map(|row| row.0).collect(), quality))
}

/// The table, if the map has a way to it that is quicker than a search for each pair.
fn all_at_once<M: Map>(
    map: &M,
    from: &[M::Point],
    to: &[M::Point],
    query: impl Fn(&M::Point, &M::Point) -> Query<M::Point>,
) -> Result<Option<CostTable>, Error> {
    let pairs = from.len().saturating_mul(to.len());
    if pairs < 2 || matches!(M::KIND, MapKind::NavMesh | MapKind::Space) {
        return Ok(None);
    }
    let (samples, mut searcher, mut work) = ((pairs / SAMPLE).clamp(1, SAMPLE), Searcher::new(), 0);
    for at in 0..samples {
        // Half the list apart, because the starts are often the goals too.
        let goal = &to[(at * to.len() / samples + to.len() / 2) % to.len()];
        search(&mut searcher, map, &query(&from[at * from.len() / samples], goal))?;
        work += searcher.answer.stats().work + 1;
    }
    let (query, work) = (&query(&from[0], &to[0]), work.saturating_mul((pairs / samples) as u64));
    let job = TableJob { query, from, to, work };
    if !job.is_plain() {
        return Ok(None);
    }
    let limit = query.budget.limits.max_cost.unwrap_or(f64::MAX).min(f64::MAX);
    let within_limit =
        |row: Vec<f64>| row.into_iter().map(|cost| (cost <= limit).then_some(cost)).collect();
    Ok(map.table_if_cheaper(job)?.map(|rows| rows.into_iter().map(within_limit).collect()))
}

/// Runs one query, and says whether its answer is proven.
fn search<M: Map>(
    searcher: &mut Searcher<M>,
    map: &M,
    query: &Query<M::Point>,
) -> Result<bool, Error> {
    query.monitor().check()?;
    let is_best_effort = M::KIND == MapKind::NavMesh && query.options.weight == 1.0;
    is_proven(searcher.path(map, query)?, is_best_effort)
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

/// A table from one range for each row, if that is quicker on a map of this many points. A range
/// follows every rule, so this serves where a map's own sweep does not.
pub fn by_ranges<M>(map: &M, job: TableJob<M::Point>, points: u64) -> Result<Option<Rows>, Error>
where
    M: Map<Point: Copy + Eq + Hash + Send + Sync> + Sync,
{
    let TableJob { query, from, to, work } = job;
    if work <= points.saturating_mul(from.len() as u64) {
        return Ok(None);
    }
    let unreached: FxHashMap<_, _> = to.iter().map(|&goal| (goal, f64::INFINITY)).collect();
    let max_cost = query.budget.limits.max_cost.unwrap_or(f64::INFINITY);
    let row = |(): &mut (), &start: &M::Point| {
        let mut costs = unreached.clone();
        let unit = |blank: Query<_>| {
            let mut unit = blank.with_options_of(query);
            unit.overlay.clone_from(&query.overlay);
            unit
        };
        Range::for_each(map, start, max_cost, unit, |point, cost, _| {
            costs.entry(point).and_modify(|known| *known = cost.min(*known));
        })?;
        Ok(to.iter().map(|goal| costs[goal]).collect())
    };
    job.each(from, row).map(Some)
}
