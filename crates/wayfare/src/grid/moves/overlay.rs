//! Successors under an overlay, for Dijkstra and A*.

use super::CellVisit;
use super::steps::Steps;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::storage::{CellStorage, headings, shift};
use crate::lattice::{ClearPositions, Lattice, MoveRules};
use crate::search::{Cost, Expander, Visit, fixed};

/// Uses the expander of the bare map wherever the overlay changes nothing, and elsewhere tries
/// every legal move.
pub struct WithOverlay<'a, E> {
    bare: E,
    steps: Steps,
    rules: MoveRules<'a, CellStorage, 2>,
    clear: &'a mut ClearPositions<2>,
    /// The work of the last expansion.
    work: u64,
}

impl<'a, E> WithOverlay<'a, E> {
    pub fn new(
        bare: E,
        steps: Steps,
        rules: MoveRules<'a, CellStorage, 2>,
        clear: &'a mut ClearPositions<2>,
    ) -> Self {
        Self { bare, steps, rules, clear, work: 1 }
    }
}

impl<E: Expander<Cell, u64>> Expander<Cell, u64> for WithOverlay<'_, E> {
    #[inline(always)]
    fn expand(&mut self, from: &CellVisit, mut emit: impl FnMut(CellVisit)) -> Result<(), Error> {
        let MoveRules { lattice, movement, .. } = self.rules;
        // Canonical moves are enough only while sums are exact.
        if from.g <= fixed::MAX / 2 && self.clear.contains(movement, lattice.sides(), from.node) {
            self.work = self.bare.work(&from.node) + movement.covered_cells() / 8;
            return self.bare.expand(from, emit);
        }
        let (moves, costs) = self.steps.open(self.rules, from.node, u8::MAX);
        for heading in headings(moves) {
            let g = from.g.plus(movement.units.step(heading, costs[usize::from(heading)]));
            emit(Visit { node: shift(from.node, heading, 1), g, heading });
        }
        self.work = 3 + movement.covered_cells();
        Ok(())
    }

    #[inline(always)]
    fn work(&self, _: &Cell) -> u64 {
        self.work
    }
}
