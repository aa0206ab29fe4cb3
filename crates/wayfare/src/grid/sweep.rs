//! The cost of every cell of a grid at once.

use super::Cell;
use super::layout::Layout;
use super::moves::Rule;
use super::steps::Steps;
use super::target::Linear;
use crate::lattice::Units;
use crate::lattice::{Lattice, Pages};
use crate::search::{Buckets, Kernel, Lanes};

/// Tells `each` the cost from the nearest of some free cells to every cell that they reach or,
/// backward, from every such cell to them. The units must fit every path.
pub fn sweep(
    layout: &Layout,
    (rule, units): (Rule, Units),
    cells: impl IntoIterator<Item = Cell>,
    backward: bool,
    each: impl FnMut(&Cell, u64),
) {
    let moves = rule.table(units.has_canonical_order());
    if let Some(rises) = Linear::default().rises(units.cheapest).filter(|_| units.is_uniform) {
        let mut kernel = Kernel::<Pages<2>, Lanes<Cell>>::default();
        kernel.store.fit(layout.sides());
        kernel.queue.set_rises(rises);
        kernel.sweep(cells, &mut Steps::<true> { layout, moves, units, backward }, None, each);
    } else {
        let mut kernel = Kernel::<Pages<2>, Buckets<Cell>>::default();
        kernel.store.fit(layout.sides());
        kernel.queue.fit(units.cheapest[0]);
        kernel.sweep(cells, &mut Steps::<false> { layout, moves, units, backward }, None, each);
    }
}

/// The sweep from one cell, by id.
pub fn costs(layout: &Layout, rule: Rule, units: Units, cell: Cell, backward: bool) -> Vec<f64> {
    let mut costs = vec![f64::INFINITY; layout.area()];
    sweep(layout, (rule, units), [cell], backward, |&cell, g| {
        costs[layout.id(cell) as usize] = units.report(g)
    });
    costs
}
