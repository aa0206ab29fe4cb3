//! Converts between the numbers of a table or an array and the cells of a grid.

use wayfare::{Cell, ErrorKind, Grid, Voxels};

use crate::error::Error;
use crate::map::Map;
use crate::map::size::check_size;
use crate::options::{Cells, invalid};

/// A grid from the numbers of its cells, row by row. With three `sides` it is voxels, slice by slice.
///
/// ```
/// use wayfare_formats::{Cells, Map};
///
/// let map = wayfare_formats::from_array(&[3, 1], &[1.0, 0.0, 2.5], Cells::Costs)?;
/// assert!(matches!(map, Map::Grid(map) if map.grid.cost([2, 0]) == Some(2.5)));
/// # Ok::<(), wayfare_formats::Error>(())
/// ```
pub fn from_array<T: Copy + Into<f64>>(
    sides: &[usize],
    numbers: &[T],
    cells: Cells,
) -> Result<Map, Error> {
    check_size(sides)?;
    let count = sides.iter().try_fold(1, |count: usize, &side| count.checked_mul(side));
    match *sides {
        [width, height] | [width, height, _] if count == Some(numbers.len()) => {
            CellRule::new(Some(cells))?
                .map(sides, |[x, y, z]| numbers[(z * height + y) * width + x].into())
        }
        _ => Err(Error::bad_input(format!(
            "{} numbers do not fill {} cells; give a number for each cell",
            numbers.len(),
            sides.iter().map(usize::to_string).collect::<Vec<_>>().join("x")
        ))),
    }
}

/// The rule that turns a number into the cost of entering its cell, with 0 for a wall.
#[derive(Clone, Copy, PartialEq)]
pub enum CellRule {
    /// Only 0 and 1 are allowed, and 1 is a wall.
    Binary,
    Walls,
    Costs,
}

impl CellRule {
    pub fn new(cells: Option<Cells>) -> Result<Self, Error> {
        match cells {
            None => Ok(Self::Binary),
            Some(Cells::Walls) => Ok(Self::Walls),
            Some(Cells::Costs) => Ok(Self::Costs),
            Some(Cells::Colours) => {
                Err(invalid("numbers have no colours; use --cells walls or --cells costs"))
            }
        }
    }

    /// Whether a number is valid under this rule.
    pub fn accepts(self, value: f64) -> bool {
        value == 0.0 || value == 1.0 || self != Self::Binary && !value.is_nan()
    }

    /// The error for a number that is not valid.
    pub fn error(self, cell: &[usize], value: f64) -> Error {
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
        match self {
            Self::Costs if value > 0.0 && value.is_finite() => value,
            Self::Costs => 0.0,
            Self::Binary | Self::Walls => f64::from(value == 0.0),
        }
    }

    /// A grid, or with three sides voxels. The sides have passed [`check_size`].
    pub fn map(self, sides: &[usize], value: impl Fn([usize; 3]) -> f64) -> Result<Map, Error> {
        let size = [0, 1, 2].map(|axis| sides.get(axis).copied().unwrap_or(1));
        if let Some(cell) = positions(size).find(|&cell| !self.accepts(value(cell))) {
            return Err(self.error(&cell[..sides.len()], value(cell)));
        } else if sides.len() == 2 {
            return Ok(Map::Grid(self.grid([size[0], size[1]], |[x, y]| value([x, y, 0]))?.into()));
        }
        let costs = || positions(size).map(|at| (at.map(|at| at as i32), self.cost(value(at))));
        let walls = costs().filter(|&(_, cost)| cost == 0.0).map(|(voxel, _)| voxel);
        let mut voxels = Voxels::from_walls(size, walls)?;
        for (voxel, cost) in costs().filter(|&(_, cost)| cost != 0.0 && cost != 1.0) {
            voxels.set(voxel, cost)?;
        }
        Ok(Map::Voxels(voxels.into()))
    }

    pub fn grid(
        self,
        [width, height]: [usize; 2],
        value: impl Fn([usize; 2]) -> f64,
    ) -> Result<Grid, Error> {
        let cost = |cell: Cell| self.cost(value(cell.map(|along| along as usize)));
        Ok(match self {
            Self::Costs => Grid::from_costs(width, height, cost)?,
            Self::Binary | Self::Walls => {
                Grid::from_walls(width, height, |cell| cost(cell) == 0.0)?
            }
        })
    }
}

/// Every position in a box, with x changing fastest.
pub fn positions([width, height, depth]: [usize; 3]) -> impl Iterator<Item = [usize; 3]> {
    (0..depth).flat_map(move |z| (0..height).flat_map(move |y| (0..width).map(move |x| [x, y, z])))
}

/// The simplest encoding of a grid: walls if every free cell costs 1, and otherwise costs.
pub fn simplest(grid: &Grid) -> Cells {
    let is_plain = costs(grid).flatten().flatten().all(|cost| cost == 1.0);
    if is_plain { Cells::Walls } else { Cells::Costs }
}

/// The numbers that stand for a grid, row by row.
pub fn numbers(grid: &Grid, cells: Cells) -> impl Iterator<Item = impl Iterator<Item = f64>> {
    let number = move |cost: Option<f64>| match cells {
        Cells::Costs => cost.unwrap_or(0.0),
        Cells::Walls | Cells::Colours => f64::from(cost.is_none()),
    };
    costs(grid).map(move |row| row.map(number))
}

fn costs(grid: &Grid) -> impl Iterator<Item = impl Iterator<Item = Option<f64>>> {
    let row = move |y| (0..grid.width() as i32).map(move |x| grid.cost([x, y]));
    (0..grid.height() as i32).map(row)
}
