//! A table of costs on a grid, from a hierarchy or from sweeps.

mod sweep;

use self::sweep::FlatGrid;
use super::Cell;
use super::index::Hubs;
use super::map::{Grid, UnitGrid};
use super::moves::MoveSet;
use super::strategy::fast_path_goal;
use crate::error::Error;
use crate::index::hierarchy::Limits;
use crate::run::table::by_ranges;
use crate::search::{Rows, TableJob};

/// See [`Engine::table_if_cheaper`](crate::search::Engine::table_if_cheaper).
pub fn table_if_cheaper(base: &Grid, job: TableJob<Cell>) -> Result<Option<Rows>, Error> {
    job.check_ends(|role, &cell| base.check_bounds(role, cell))?;
    let (query, one_sweep) = (job.query, base.storage().stats.free);
    if fast_path_goal(&base.0.links, query).is_none() {
        return by_ranges(base, job, one_sweep);
    }
    let all_sweeps = one_sweep.saturating_mul(job.sweeps());
    let least_work = job.work.min(all_sweeps);
    // A unit's view takes about as long to build as a sweep takes.
    if base.0.indexes.is_empty() && job.work <= one_sweep {
        return Ok(None);
    }
    let view = base.view(query)?;
    let (grid, move_set) = (UnitGrid::new(base, &view), MoveSet::of(&query.options));
    let storage = grid.view.storage();
    if let Some((_, indexes)) = grid.view.0.indexes_for(move_set)
        && let Some(hubs) = indexes.hubs.as_ref().filter(|_| indexes.changes.is_empty())
    {
        return hubs.table(storage, job).map(Some);
    }
    let units = move_set.units(storage)?;
    if !units.fits_every_path {
        return Ok(None);
    }
    let limits = Limits::for_one_table(least_work, storage.area() as u64);
    let for_one_table =
        |limits| Hubs::of_subgoals(storage, move_set.rule, units, limits, query.monitor());
    if let Some(hubs) = limits.and_then(for_one_table) {
        return hubs.table(storage, job).map(Some);
    } else if job.work <= all_sweeps {
        return Ok(None);
    }
    let (flat, cancel) =
        (FlatGrid::new(storage, move_set.rule, units), query.budget.cancel.as_ref());
    job.by_sweeps(|costs, &cell, others, backward| {
        flat.sweep(costs, cell, others, backward, cancel)
    })
    .map(Some)
}
