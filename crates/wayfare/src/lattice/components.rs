//! Connected components under any movement rules, by flood fill.

use super::coord::{Coord, area, cells_in, index, is_inside, plus};
use super::map::AnyMoveRules;
use super::rules::Lattice;

impl<const D: usize> AnyMoveRules<'_, D> {
    pub fn free_cells(&self) -> impl Iterator<Item = Coord<D>> {
        cells_in([0; D], self.lattice.sides().map(|side| side - 1))
            .filter(|&cell| self.is_free(cell))
    }

    /// The offsets of the moves that decide connectivity. See `MovementModel::adds_connectivity`.
    pub fn connecting_offsets(&self) -> Vec<Coord<D>> {
        // The neighbours of a hex depend on its row or column, so every offset is kept.
        let is_move = |offset| match self.movement.hex {
            Some(_) => offset != [0; D],
            None => self.movement.has_move([0; D], offset),
        };
        let is_needed =
            |&offset: &Coord<D>| is_move(offset) && self.movement.adds_connectivity(offset);
        cells_in([-1; D], [1; D]).filter(is_needed).collect()
    }

    /// The number of each cell's connected component, with x changing fastest. It is 0 where the
    /// unit cannot stand. One-way moves count in both directions, and links do not count.
    pub fn component_numbers(&self) -> Vec<u32> {
        let (sides, offsets) = (self.lattice.sides(), self.connecting_offsets());
        let (mut numbers, mut count, mut open) = (vec![0; area(sides) as usize], 0, Vec::new());
        for first in self.free_cells() {
            if numbers[index(first, sides)] == 0 {
                count += 1;
                numbers[index(first, sides)] = count;
                open.push(first);
            }
            while let Some(cell) = open.pop() {
                for next in offsets.iter().map(|&offset| plus(cell, offset)) {
                    if is_inside(next, sides)
                        && numbers[index(next, sides)] == 0
                        && self.is_free(next)
                        && self.step(cell, next).or_else(|| self.step(next, cell)).is_some()
                    {
                        numbers[index(next, sides)] = count;
                        open.push(next);
                    }
                }
            }
        }
        numbers
    }
}
