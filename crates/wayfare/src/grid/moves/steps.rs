//! The legal moves of squares or hexes, read from the chunks' tables and narrowed by an overlay.

use super::corner_rule::CornerRule;
use super::hexes::HexMoves;
use crate::grid::Cell;
use crate::grid::storage::{CellStorage, STRAIGHT, headings, shift};
use crate::lattice::{MoveRules, MovementModel};
use crate::search::NO_HEADING;

/// It agrees with [`MoveRules`] wherever no passage is near. Moves are then legal both ways or neither.
#[derive(Clone, Copy)]
pub enum Steps {
    /// The legal moves for each set of free neighbours.
    Squares(&'static [u8; 256]),
    Hexes(HexMoves),
}

impl Steps {
    pub fn new(rule: CornerRule, movement: &MovementModel<2>) -> Self {
        let squares = Self::Squares(&rule.table(false)[usize::from(NO_HEADING)]);
        movement.hex.map_or(squares, |hex| Self::Hexes(HexMoves::new(hex)))
    }

    /// The legal moves from a cell with these free neighbours.
    #[inline(always)]
    pub fn legal(&self, cell: Cell, free: u8) -> u8 {
        match self {
            Self::Squares(table) => table[usize::from(free)],
            Self::Hexes(moves) => moves.after(cell, NO_HEADING) & free,
        }
    }

    /// Those of the `wanted` moves from a cell that are legal under the overlay, and for each the
    /// cost of entering its other end. The overlay is asked only about the cells that decide this.
    #[inline]
    pub fn open(&self, rules: MoveRules<CellStorage, 2>, cell: Cell, wanted: u8) -> (u8, [f64; 8]) {
        let free = rules.lattice.free_neighbours(cell) as u8;
        let wanted = wanted & self.legal(cell, free);
        let diagonals = if matches!(self, Self::Squares(_)) { wanted & !STRAIGHT } else { 0 };
        let (mut open, mut costs) = (0, [f64::INFINITY; 8]);
        for heading in
            headings(free & (wanted | diagonals.rotate_left(1) | diagonals.rotate_right(1)))
        {
            let next = shift(cell, heading, 1);
            let cost = rules.lattice.cost(next) + rules.movement.overlay_cost(next);
            costs[usize::from(heading)] = cost;
            open |= u8::from(cost.is_finite()) << heading;
        }
        (wanted & self.legal(cell, open), costs)
    }
}
