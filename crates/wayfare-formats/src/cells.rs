//! What the numbers of a table or an array mean as cells, in both directions.

use wayfare::{Cell, ErrorKind, Grid};

use crate::error::Error;
use crate::options::{Cells, invalid};

/// The rule that turns a number into the cost of entering its cell, with 0 for a wall.
#[derive(Clone, Copy)]
pub struct Meaning(Option<Cells>);

impl Meaning {
    pub fn new(cells: Option<Cells>) -> Result<Self, Error> {
        match cells {
            Some(Cells::Colours) => {
                Err(invalid("numbers have no colours; use --cells walls or --cells costs"))
            }
            _ => Ok(Self(cells)),
        }
    }

    /// Whether a number has a meaning.
    pub fn covers(self, value: f64) -> bool {
        value == 0.0 || value == 1.0 || self.0.is_some() && !value.is_nan()
    }

    /// The error for a number that has none.
    pub fn refusal(self, cell: &[usize], value: f64) -> Error {
        let cell = cell.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        if value.is_nan() {
            let message =
                format!("cell {cell} is NaN, neither a cost nor a wall; put a number in its place");
            return Error::new(ErrorKind::InvalidCost, message);
        }
        Error::bad_input(format!(
            "cell {cell} is {value}, so the table is not just 0 and 1; add --cells walls if anything \
             but 0 is a wall, or --cells costs if the numbers are costs to enter"
        ))
    }

    pub fn cost(self, value: f64) -> f64 {
        match self.0 {
            Some(Cells::Costs) if value > 0.0 && value.is_finite() => value,
            Some(Cells::Costs) => 0.0,
            _ => f64::from(value == 0.0),
        }
    }

    pub fn grid(
        self,
        [width, height]: [usize; 2],
        value: impl Fn([usize; 2]) -> f64,
    ) -> Result<Grid, Error> {
        let cost = |cell: Cell| self.cost(value(cell.map(|along| along as usize)));
        Ok(match self.0 {
            Some(Cells::Costs) => Grid::from_costs(width, height, cost)?,
            _ => Grid::from_walls(width, height, |cell| cost(cell) == 0.0)?,
        })
    }
}

/// The numbers that stand for a grid, row by row, and whether they are walls or costs.
pub fn numbers(grid: &Grid) -> (Cells, impl Iterator<Item = impl Iterator<Item = f64>>) {
    let rows = move || {
        let row = move |y| (0..grid.width() as i32).map(move |x| grid.cost([x, y]));
        (0..grid.height() as i32).map(row)
    };
    let is_plain = rows().flatten().flatten().all(|cost| cost == 1.0);
    let number = move |cost: Option<f64>| match is_plain {
        true => f64::from(cost.is_none()),
        false => cost.unwrap_or(0.0),
    };
    (if is_plain { Cells::Walls } else { Cells::Costs }, rows().map(move |row| row.map(number)))
}
