//! The cells of an A* grid, and the engine's grid that mirrors them.

use godot::prelude::real;
use wayfare::{Cell, Corners, Grid};

use super::weighted;
use crate::error::Error;

/// Godot allows a weight scale of 0, which the engine would call a wall. It gets this cost.
const LEAST_COST: f64 = 1e-9;
/// Building this many cells afresh takes about as long as editing one.
const CELLS_PER_EDIT: usize = 64;

/// Godot keeps a solid cell's weight scale for when it opens again, so both are stored. Edits reach the
/// engine at the next query, which makes a loop that fills the whole grid cheap.
#[derive(Default)]
pub struct Cells {
    size: [usize; 2],
    solid: Vec<bool>,
    weight_scales: Vec<real>,
    /// With whether it has the weight scales.
    mirror: Option<(Grid, bool)>,
    /// The cells that have changed since the mirror was brought up to date.
    edited: Vec<Cell>,
}

impl Cells {
    pub fn new(size @ [width, height]: [usize; 2]) -> Result<Self, Error> {
        if !size.contains(&0) {
            Grid::check_size(width, height)?;
        }
        let (solid, weight_scales) = (vec![false; width * height], vec![1.0; width * height]);
        Ok(Self { size, solid, weight_scales, ..Self::default() })
    }

    fn index(&self, [x, y]: Cell) -> usize {
        y as usize * self.size[0] + x as usize
    }

    pub fn is_solid(&self, cell: Cell) -> bool {
        self.solid[self.index(cell)]
    }

    pub fn weight_scale(&self, cell: Cell) -> real {
        self.weight_scales[self.index(cell)]
    }

    pub fn set_solid(&mut self, cell: Cell, is_solid: bool) {
        let index = self.index(cell);
        if std::mem::replace(&mut self.solid[index], is_solid) != is_solid {
            self.note_edit(cell);
        }
    }

    pub fn set_weight_scale(&mut self, cell: Cell, scale: real) {
        let index = self.index(cell);
        if std::mem::replace(&mut self.weight_scales[index], scale) != scale {
            self.note_edit(cell);
        }
    }

    fn note_edit(&mut self, cell: Cell) {
        if self.mirror.is_some() && self.edited.len() <= self.solid.len() / CELLS_PER_EDIT {
            self.edited.push(cell);
        } else {
            self.mirror = None;
        }
    }

    /// The engine's grid, with the weight scales as its costs or with none.
    pub fn grid(&mut self, is_weighted: bool) -> Result<&Grid, Error> {
        let mirror = self.mirror.take().filter(|mirror| mirror.1 == is_weighted);
        let cost = |cell| match self.is_solid(cell) {
            true => 0.0,
            false if is_weighted => weighted(1.0, self.weight_scale(cell)).max(LEAST_COST),
            false => 1.0,
        };
        let grid = match mirror {
            Some((mut grid, _)) => {
                self.edited.iter().try_for_each(|&cell| grid.set(cell, cost(cell)))?;
                grid
            }
            None => Grid::from_costs(self.size[0], self.size[1], cost)?,
        };
        self.edited.clear();
        Ok(&self.mirror.insert((grid, is_weighted)).0)
    }

    /// The cells that are one move away. With no rule for corners there are no diagonal moves.
    pub fn neighbours(&self, [x, y]: Cell, corners: Option<Corners>) -> impl Iterator<Item = Cell> {
        let is_open = move |cell: Cell| {
            (0..2).all(|axis| (cell[axis] as usize) < self.size[axis]) && !self.is_solid(cell)
        };
        let may_pass = move |[to_x, to_y]: Cell| {
            let sides = [[to_x, y], [x, to_y]].map(is_open);
            match corners {
                _ if to_x == x || to_y == y => true,
                None => false,
                Some(Corners::Never) => sides == [true; 2],
                Some(Corners::OneSide) => sides.contains(&true),
                Some(Corners::Always) => true,
            }
        };
        let around = (-1..=1).flat_map(move |dy| (-1..=1).map(move |dx| [x + dx, y + dy]));
        around.filter(move |&cell| cell != [x, y] && is_open(cell) && may_pass(cell))
    }
}
