//! The distance to one goal on open ground, for a whole side of a block at once.

use std::array::from_fn;

use super::block::{BlockCost, SIDE};
use crate::grid::Cell;
use crate::hex::HexLayout;
use crate::util::lanes::Lanes;

/// Both the octile distance and that of hexes are the greatest size of a few linear terms.
#[derive(Clone, Copy, Default)]
pub struct SideDistance<C> {
    hex: Option<HexLayout>,
    /// In axial coordinates, on hexes.
    goal: [i32; 2],
    /// For each term, the factors of the two coordinates.
    terms: [[C; 2]; 4],
    /// For a column and for a row, how far each term is from its value at the first cell.
    slopes: [[[C; SIDE]; 4]; 2],
}

impl<C: BlockCost> SideDistance<C> {
    /// `long` and `short` are the weights of the longer and the shorter offset.
    pub fn new(goal: Cell, hex: Option<HexLayout>, [long, short]: [C; 2]) -> Self {
        let (zero, minus) = (C::default(), |weight: C| weight.times(C::from(-1)));
        let terms = match hex {
            None => [[long, short], [long, minus(short)], [short, long], [minus(short), long]],
            Some(_) => [[long, zero], [zero, long], [long, long], [zero, zero]],
        };
        let mut distance = Self { hex, terms, ..Self::default() };
        // A side begins at an even cell, so every side has the shape of those at the origin.
        let along = |[x, y]: Cell| {
            from_fn(|term| {
                from_fn(|lane| distance.terms_at([x * lane as i32, y * lane as i32])[term])
            })
        };
        distance.slopes = [along([0, 1]), along([1, 0])];
        Self { goal: distance.coordinates(goal), ..distance }
    }

    #[inline(always)]
    fn coordinates(&self, cell: Cell) -> [i32; 2] {
        self.hex.map_or(cell, |layout| [layout.axial(cell).q, layout.axial(cell).r])
    }

    #[inline(always)]
    fn terms_at(&self, cell: Cell) -> [C; 4] {
        let [x, y] = self.coordinates(cell);
        let (x, y, mut values) =
            (C::from(x - self.goal[0]), C::from(y - self.goal[1]), [C::default(); 4]);
        for (value, [a, b]) in values.iter_mut().zip(self.terms) {
            *value = a.times(x).plus(b.times(y));
        }
        values
    }

    /// The distance from each cell of the row or the column that begins at this cell.
    #[inline(always)]
    pub fn along<L: Lanes<Number = C>>(&self, first: Cell, is_row: bool) -> L {
        let mut distance = L::splat(C::default());
        for (value, &slope) in
            self.terms_at(first).into_iter().zip(&self.slopes[usize::from(is_row)])
        {
            distance = distance.max(L::splat(value).plus(L::new(slope)).abs());
        }
        distance
    }
}
