//! Successors on hexes, whose six moves are among the eight of a square cell.

use super::CellVisit;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::storage::{CellStorage, headings, shift};
use crate::hex::{Axial, HexLayout};
use crate::lattice::Units;
use crate::search::{Cost, Expander, NO_HEADING, Visit};
use crate::terrain::WALL;
use crate::util::disjoint_sets::DisjointSets;

/// The moves to try, by the parity of the row or column and by the heading of arrival. Three are
/// enough: a neighbour of the parent is always cheaper to reach directly from the parent.
#[derive(Clone, Copy)]
pub struct HexMoves {
    hex: HexLayout,
    table: [[u8; 9]; 2],
}

impl HexMoves {
    pub fn new(hex: HexLayout) -> Self {
        let distance = |a, b| Axial::from_cell(a, hex).distance(Axial::from_cell(b, hex));
        let moves = |cell: Cell, arrival: u8| {
            let is_needed = |&heading: &u8| {
                let next = shift(cell, heading, 1);
                distance(cell, next) == 1
                    && (arrival == NO_HEADING || distance(shift(cell, arrival, -1), next) == 2)
            };
            (0..8).filter(is_needed).fold(0, |set, heading| set | 1 << heading)
        };
        Self {
            hex,
            table: [0, 1]
                .map(|parity| std::array::from_fn(|arrival| moves([parity; 2], arrival as u8))),
        }
    }

    /// The moves to try after arriving at a cell, whether or not they lead to free cells.
    #[inline(always)]
    pub fn after(&self, cell: Cell, arrival: u8) -> u8 {
        self.table[cell[self.hex.staggered_axis()] as usize % 2][usize::from(arrival)]
    }

    #[inline(always)]
    fn at(&self, storage: &CellStorage, cell: Cell, arrival: u8) -> u8 {
        self.after(cell, arrival) & storage.free_neighbours(cell) as u8
    }

    pub fn count_regions(&self, storage: &CellStorage) -> u64 {
        let mut sets = DisjointSets::new(storage.area());
        for cell in storage.cells().filter(|&cell| storage.class(cell) != WALL) {
            for heading in headings(self.at(storage, cell, NO_HEADING) & 0xF) {
                sets.join(storage.id(cell), storage.id(shift(cell, heading, 1)));
            }
        }
        u64::from(sets.into_labels().1) - (storage.area() as u64 - storage.stats.free)
    }
}

pub struct HexExpander<'a> {
    pub storage: &'a CellStorage,
    pub moves: HexMoves,
    pub units: Units,
}

impl Expander<Cell, u64> for HexExpander<'_> {
    #[inline(always)]
    fn expand(&mut self, from: &CellVisit, mut emit: impl FnMut(CellVisit)) -> Result<(), Error> {
        for heading in headings(self.moves.at(self.storage, from.node, from.heading)) {
            let node = shift(from.node, heading, 1);
            let cost = if self.units.is_uniform {
                self.units.cheapest[0]
            } else {
                self.units.step(0, self.storage.cost(node))
            };
            emit(Visit { node, g: from.g.plus(cost), heading });
        }
        Ok(())
    }
}
