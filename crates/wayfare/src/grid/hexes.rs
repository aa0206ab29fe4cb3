//! Successors on hexes, whose six moves are among the eight of a square cell.

use super::Cell;
use super::layout::Layout;
use super::moves::{headings, shift};
use crate::error::Error;
use crate::hex::{Axial, HexLayout};
use crate::lattice::Units;
use crate::search::{Expander, NO_HEADING, Visit};
use crate::sets::Sets;
use crate::terrain::WALL;

/// The moves to try, by the parity of the row or column and by the heading of arrival. A hex beside
/// the one before costs less to reach straight from there, whatever the ground, so three are enough.
#[derive(Clone, Copy)]
pub struct HexMoves {
    layout: HexLayout,
    table: [[u8; 9]; 2],
}

impl HexMoves {
    pub fn new(layout: HexLayout) -> Self {
        let distance = |a, b| Axial::from_cell(a, layout).distance(Axial::from_cell(b, layout));
        let moves = |cell: Cell, arrival: u8| {
            let is_worth = |&heading: &u8| {
                let next = shift(cell, heading, 1);
                distance(cell, next) == 1
                    && (arrival == NO_HEADING || distance(shift(cell, arrival, -1), next) == 2)
            };
            (0..8).filter(is_worth).fold(0, |set, heading| set | 1 << heading)
        };
        Self {
            layout,
            table: [0, 1]
                .map(|parity| std::array::from_fn(|arrival| moves([parity; 2], arrival as u8))),
        }
    }

    #[inline(always)]
    fn at(&self, layout: &Layout, cell: Cell, arrival: u8) -> u8 {
        self.table[cell[self.layout.staggered_axis()] as usize % 2][usize::from(arrival)]
            & layout.around(cell) as u8
    }

    pub fn count_regions(&self, layout: &Layout) -> u64 {
        let mut sets = Sets::new(layout.area());
        for cell in layout.cells().filter(|&cell| layout.class(cell) != WALL) {
            for heading in headings(self.at(layout, cell, NO_HEADING) & 0xF) {
                sets.join(layout.id(cell), layout.id(shift(cell, heading, 1)));
            }
        }
        u64::from(sets.into_labels().1) - (layout.area() as u64 - layout.census.free)
    }
}

pub struct HexSteps<'a> {
    pub layout: &'a Layout,
    pub moves: HexMoves,
    pub units: Units,
}

impl Expander<Cell, u64> for HexSteps<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<Cell, u64>,
        mut emit: impl FnMut(Visit<Cell, u64>),
    ) -> Result<(), Error> {
        for heading in headings(self.moves.at(self.layout, from.node, from.heading)) {
            let node = shift(from.node, heading, 1);
            let cost = if self.units.is_uniform {
                self.units.cheapest[0]
            } else {
                self.units.step(0, self.layout.cost(node))
            };
            emit(Visit { node, g: from.g + cost, heading });
        }
        Ok(())
    }
}
