//! Building, in slices, the tables that a query on a grid will need.

use super::Cell;
use super::hpa::HpaQuery;
use super::map::{Grid, UnitGrid, needs_view};
use super::moves::MoveSet;
use super::strategy::{sees_goal, suits_mesh, wants_hpa};
use super::viewless::Viewless;
use crate::query::Query;
use crate::util::slice::{Slice, Unfinished};

/// It must build every table that `select` and `begin` would. The ends must be on the grid.
pub fn build_tables(base: &Grid, query: &Query<Cell>, slice: &mut Slice) -> Result<(), Unfinished> {
    if needs_view(query) && Viewless::of(base, query)?.is_some() {
        return Ok(());
    }
    let view = base.view_in(query, slice)?;
    let (grid, move_set) = (UnitGrid::new(base, &view), MoveSet::of(&query.options));
    let (movement, version, storage) = (grid.movement(query)?, &grid.view.0, grid.view.storage());
    version.build_regions(move_set.rule, slice)?;
    let goal = query.only_goal().copied().filter(|_| !grid.links.has_links());
    if goal.is_some_and(|goal| version.why_no_path(move_set.rule, query.from, goal).is_some()) {
        return Ok(());
    }
    if suits_mesh(grid, query) {
        if !goal.is_some_and(|goal| sees_goal(grid.rules(&movement), query.from, goal)) {
            grid.linked_mesh(query, slice)?;
        }
    } else if wants_hpa(storage, query)
        && movement.is_square(grid.links)
        && HpaQuery::supported_units(storage, move_set).is_some()
    {
        version.hierarchies.get(storage, move_set, slice)?;
    }
    Ok(())
}
