//! Successors one move away, for Dijkstra and A*.

use super::Cell;
use super::chunk::{SIDE, offset};
use super::layout::Layout;
use super::moves::{MoveTable, headings, shift};
use super::units::Units;
use crate::error::Error;
use crate::search::{Expander, NO_HEADING, Visit};

/// With `UNIFORM`, every free cell is known to cost the same and none is looked up.
pub struct Steps<'a, const UNIFORM: bool> {
    pub layout: &'a Layout,
    pub moves: &'static MoveTable,
    pub units: Units,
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
                self.units.step(heading, if is_even { ground } else { self.layout.cost(node) })
            };
            emit(Visit { node, g: from.g + cost, heading });
        }
        Ok(())
    }
}

/// The same moves taken backward, so that each costs the cell that it leaves.
pub struct StepsBack<'a>(pub Steps<'a, true>);

impl Expander<Cell, u64> for StepsBack<'_> {
    fn expand(
        &mut self,
        from: &Visit<Cell, u64>,
        mut emit: impl FnMut(Visit<Cell, u64>),
    ) -> Result<(), Error> {
        let (units, ground) = (self.0.units, self.0.layout.cost(from.node));
        self.0.expand(from, |next| {
            emit(Visit { g: from.g + units.step(next.heading, ground), ..next })
        })
    }
}
