//! The free cells of a grid by region, from which the page's robots get their places and goals.

use fastrand::Rng;
use rustc_hash::FxHashSet;
use wayfare::{Cell, Grid, Moves};
use wayfare_runtime::Error;

pub struct Floor {
    width: usize,
    /// The region of each cell, row by row. A wall has 0.
    numbers: Vec<u32>,
    /// The free cells, in the order of their regions.
    cells: Vec<Cell>,
}

impl Floor {
    pub fn of(grid: &Grid, moves: Moves) -> Result<Self, Error> {
        let (width, numbers) = (grid.width(), grid.region_numbers(|query| query.moves(moves))?);
        let mut free = Vec::from_iter((0..numbers.len()).filter(|&index| numbers[index] != 0));
        free.sort_by_key(|&index| numbers[index]);
        let cells = free.iter().map(|index| [(index % width) as i32, (index / width) as i32]);
        Ok(Self { width, cells: cells.collect(), numbers })
    }

    fn region(&self, [x, y]: Cell) -> u32 {
        self.numbers[y as usize * self.width + x as usize]
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.region(cell) != 0
    }

    pub fn joins(&self, from: Cell, to: Cell) -> bool {
        self.is_free(from) && self.region(from) == self.region(to)
    }

    /// This many different cells, but at most half of all, so that there is room to move.
    pub fn places(&self, count: usize, random: &mut Rng) -> Vec<Cell> {
        random.choose_multiple(self.cells.iter().copied(), count.min(self.cells.len() / 2))
    }

    /// Another cell of the same region that is not taken, if there is one.
    pub fn goal(&self, from: Cell, taken: &FxHashSet<Cell>, random: &mut Rng) -> Option<Cell> {
        let region = self.region(from);
        let start = self.cells.partition_point(|&cell| self.region(cell) < region);
        let end = self.cells.partition_point(|&cell| self.region(cell) <= region);
        let cells = &self.cells[start..end];
        let (before, after) = cells.split_at(random.usize(..=cells.len()));
        after.iter().chain(before).copied().find(|cell| *cell != from && !taken.contains(cell))
    }
}
