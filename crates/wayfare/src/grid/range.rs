//! A range that covers much of a large grid.
//!
//! The kernel takes cells strictly by cost, which jumps all around a front that no cache can hold.
//! This takes each of a flow field's buckets as it lies, and sorts it only to list it.

use super::Cell;
use super::map::{Grid, UnitGrid};
use super::moves::CornerRule;
use super::storage::{AREA, headings, offset, shift};
use crate::error::Error;
use crate::query::Query;
use crate::replan::OpenList;
use crate::search::{Cost, NO_HEADING};

/// A range is left to the kernel if the map has fewer free cells than this, or if the range cannot
/// reach as far as its square root.
const LEAST_CELLS: u64 = 1 << 14;

/// See [`Engine::sweep_range`](crate::search::Engine::sweep_range).
pub fn sweep_range(
    base: &Grid,
    query: &Query<Cell>,
    each: &mut dyn FnMut(Cell, f64, Option<Cell>),
) -> Result<bool, Error> {
    let (max_cost, stats) = (query.budget.limits.max_cost, &base.storage().stats);
    if stats.free < LEAST_CELLS
        || max_cost < Some(stats.costs.0 * LEAST_CELLS.isqrt() as f64)
        || query.options.is_any_angle()
    {
        return Ok(false);
    }
    base.check_bounds("start", query.from)?;
    let view = base.view(query)?;
    let (grid, rule) = (UnitGrid::new(base, &view), CornerRule::of(&query.options));
    let (movement, storage) = (grid.movement(query)?, grid.view.storage());
    let units = movement.units;
    if !(movement.is_square(grid.links)
        && units.fits_every_path
        && grid.rules(&movement).is_free(query.from))
    {
        return Ok(false);
    }
    let limit = u64::limit(max_cost, |cost| units.report(cost));
    let mut planes: Vec<Option<Box<[u64; AREA]>>> = vec![None; storage.chunks.len()];
    let mut open = OpenList::default();
    open.fit(units.cheapest[0].min(units.cheapest[1]));
    let new_plane = || Box::new([u64::MAX; AREA]);
    planes[storage.chunk_index(query.from)].insert(new_plane())[offset(query.from)] = 0;
    open.push(0, (query.from, NO_HEADING));

    let (mut settled, mut listed) = (Vec::<(u64, Cell, u8)>::new(), 0_usize);
    loop {
        let next = open.pop(&mut 0);
        if settled
            .last()
            .is_some_and(|last| next.is_none_or(|next| !open.share_a_bucket(last.0, next.0)))
        {
            settled.sort_unstable();
            for (cost, cell, heading) in settled.drain(..) {
                if listed.is_multiple_of(AREA) {
                    query.monitor().check()?;
                }
                listed += 1;
                each(
                    cell,
                    units.report(cost),
                    (heading != NO_HEADING).then(|| shift(cell, heading, -1)),
                );
            }
        }
        let Some((cost, (cell, heading))) = next else { return Ok(true) };
        if planes[storage.chunk_index(cell)]
            .as_ref()
            .is_some_and(|plane| plane[offset(cell)] < cost)
        {
            continue;
        }
        settled.push((cost, cell, heading));
        for heading in headings(rule.legal_at(storage, cell)) {
            let next = shift(cell, heading, 1);
            let known =
                &mut planes[storage.chunk_index(next)].get_or_insert_with(new_plane)[offset(next)];
            let offer = cost + units.step(heading, storage.cost(next));
            if offer < *known && offer <= limit {
                *known = offer;
                open.push(offer, (next, heading));
            }
        }
    }
}
