//! Successors one move away, for Dijkstra and A*.

use super::CellVisit;
use super::corner_rule::MoveTable;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::storage::{CellStorage, SIDE, headings, offset, shift};
use crate::lattice::Units;
use crate::search::{Cost, Expander, NO_HEADING, Visit};

/// With `UNIFORM`, every free cell is known to cost the same and none is looked up.
pub struct SquareExpander<'a, const UNIFORM: bool> {
    pub storage: &'a CellStorage,
    pub moves: &'static MoveTable,
    pub units: Units,
    /// True if the search runs backward, so that a move costs the cell that it leaves.
    pub backward: bool,
}

impl<const UNIFORM: bool> Expander<Cell, u64> for SquareExpander<'_, UNIFORM> {
    #[inline(always)]
    fn expand(&mut self, from: &CellVisit, mut emit: impl FnMut(CellVisit)) -> Result<(), Error> {
        let (chunk, [x, y]) = (self.storage.chunk(from.node), from.node.map(|i| i as usize % SIDE));
        // Canonical pruning holds only where a cell and its neighbours cost the same.
        let is_flat_cost = UNIFORM || chunk.cost_borders[y] >> x & 1 == 0;
        let arrival = if is_flat_cost { from.heading } else { NO_HEADING };
        let ground = if UNIFORM { 1.0 } else { chunk.cost(offset(from.node)) };
        let free = chunk.free_neighbours[offset(from.node)];
        for heading in headings(self.moves[usize::from(arrival)][usize::from(free)]) {
            let node = shift(from.node, heading, 1);
            let cost = if UNIFORM {
                self.units.cheapest[usize::from(heading % 2)]
            } else {
                self.units.step(
                    heading,
                    if is_flat_cost | self.backward { ground } else { self.storage.cost(node) },
                )
            };
            // On uniform ground every path fits in fixed point.
            let g = if UNIFORM { from.g + cost } else { from.g.plus(cost) };
            emit(Visit { node, g, heading });
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, _: &Cell) -> u64 {
        if UNIFORM { 1 } else { 2 }
    }
}
