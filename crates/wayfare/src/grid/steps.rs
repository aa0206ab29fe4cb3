//! Successors one move away, for Dijkstra and A*.

use super::Cell;
use super::chunk::{SIDE, offset};
use super::layout::Layout;
use super::moves::{MoveTable, headings, shift};
use crate::error::Error;
use crate::lattice::Units;
use crate::search::{Expander, NO_HEADING, Visit};

/// With `UNIFORM`, every free cell is known to cost the same and none is looked up.
pub struct Steps<'a, const UNIFORM: bool> {
    pub layout: &'a Layout,
    pub moves: &'static MoveTable,
    pub units: Units,
    /// Whether the moves are taken backward, so that each costs the cell that it leaves.
    pub backward: bool,
}

impl<const UNIFORM: bool> Expander<Cell, u64> for Steps<'_, UNIFORM> {
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<Cell, u64>,
        mut emit: impl FnMut(Visit<Cell, u64>),
    ) -> Result<(), Error> {
        let (chunk, [x, y]) = (self.layout.chunk(from.node), from.node.map(|i| i as usize % SIDE));
        // Where the ground changes, no move can be ruled out by the one before it.
        let is_even = UNIFORM || chunk.uneven[y] >> x & 1 == 0;
        let arrival = if is_even { from.heading } else { NO_HEADING };
        let ground = if UNIFORM { 1.0 } else { chunk.cost(offset(from.node)) };
        for heading in
            headings(self.moves[usize::from(arrival)][usize::from(chunk.around[offset(from.node)])])
        {
            let node = shift(from.node, heading, 1);
            let cost = if UNIFORM {
                self.units.cheapest[usize::from(heading % 2)]
            } else {
                self.units.step(
                    heading,
                    if is_even | self.backward { ground } else { self.layout.cost(node) },
                )
            };
            emit(Visit { node, g: from.g + cost, heading });
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, _: &Cell) -> u64 {
        if UNIFORM { 1 } else { 2 }
    }
}
