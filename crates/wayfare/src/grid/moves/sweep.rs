//! Dijkstra's algorithm with no goal, which finds the cost of every cell.

use super::corner_rule::CornerRule;
use super::squares::SquareExpander;
use super::target::Octile;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::storage::CellStorage;
use crate::lattice::{Lattice, PagedStore, Units};
use crate::query::Cancel;
use crate::search::{Buckets, FifoQueues, Kernel};

/// Calls `each` with every cell that the free `cells` reach, and its cost from the nearest of them.
/// With `backward`, it is the cost to the nearest of them. The units must fit every path.
fn sweep(
    storage: &CellStorage,
    (rule, units): (CornerRule, Units),
    cells: impl IntoIterator<Item = Cell>,
    backward: bool,
    cancel: Option<&Cancel>,
    each: impl FnMut(&Cell, u64),
) -> Result<(), Error> {
    let moves = rule.table(units.has_canonical_order());
    let increases = Octile::default().f_increases(units.cheapest).filter(|_| units.is_uniform);
    let is_finished = if let Some(increases) = increases {
        let mut kernel = Kernel::<PagedStore<2>, FifoQueues<Cell>>::default();
        let mut squares = SquareExpander::<true> { storage, moves, units, backward };
        kernel.store.fit(storage.sides());
        kernel.queue.set_increments(increases);
        kernel.sweep_until(cancel, cells, &mut squares, None, each)
    } else {
        let mut kernel = Kernel::<PagedStore<2>, Buckets<Cell>>::default();
        let mut squares = SquareExpander::<false> { storage, moves, units, backward };
        kernel.store.fit(storage.sides());
        kernel.queue.fit(units.cheapest[0]);
        kernel.sweep_until(cancel, cells, &mut squares, None, each)
    };
    is_finished.then_some(()).ok_or_else(Error::cancelled)
}

/// The costs from one cell, or with `backward` to it, indexed by cell id.
pub fn costs_from(
    storage: &CellStorage,
    rule: CornerRule,
    units: Units,
    cell: Cell,
    backward: bool,
    cancel: Option<&Cancel>,
) -> Result<Vec<f64>, Error> {
    let mut costs = vec![f64::INFINITY; storage.area()];
    sweep(storage, (rule, units), [cell], backward, cancel, |&cell, g| {
        costs[storage.id(cell) as usize] = units.report(g)
    })?;
    Ok(costs)
}
