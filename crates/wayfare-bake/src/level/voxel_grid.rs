//! The voxel grid around a level: its origin, its cell size and its limits.

use wayfare::{Error, ErrorKind};

use super::{Bake, Triangle};
use crate::{MAX_COORDINATE, bad_input, is_coordinate};

/// Coordinates are 16 bits, with room above the top floor for its headroom.
const MAX_CELLS: f64 = 65_000.0;
const MAX_BYTES: f64 = 4e9;
const BYTES_PER_COLUMN: f64 = 20.0;
const BYTES_PER_SPAN: f64 = 100.0;
/// Keeps a length that is a whole number of cells from rounding to the next number.
pub const SLACK: f64 = 1e-6;

pub struct VoxelGrid {
    pub origin: [f64; 3],
    pub cell_size: f64,
    pub cell_height: f64,
    /// In cells. The agent's height and climb are in cells too.
    pub size: [u16; 3],
    pub height: u16,
    pub climb: u16,
}

impl VoxelGrid {
    pub fn new(bake: &Bake, triangles: &[Triangle]) -> Result<Self, Error> {
        if triangles.is_empty() {
            return Err(bad_input("the level has no triangles; export it with its geometry"));
        }
        if let Some(at) = triangles.iter().position(|t| !t.as_flattened().iter().all(is_coordinate))
        {
            return Err(bad_input(format!(
                "triangle {at} has the corners {:?}; use numbers within {MAX_COORDINATE:e} of 0",
                triangles[at]
            )));
        }
        let Bake { radius, height, climb, .. } = *bake;
        let cell_size = bake.cell_size.unwrap_or((radius.min(climb) / 3.0).max(height / 40.0));
        let cell_height =
            bake.cell_height.unwrap_or((cell_size / 2.0).min(climb / 4.0).max(height / 250.0));

        let [low, high] = bounds(triangles.as_flattened());
        let extent = [0, 1, 2].map(|axis| high[axis] - low[axis]);
        let too_fine = |name: &str, cell: f64, least: f64, trouble: &str| {
            let [x, y, z] = extent.map(three_digits);
            let message = format!(
                "a {name} of {} {trouble} for a level of {x} x {y} x {z}; use {} or more, and \
                 give the agent's size in the level's units",
                three_digits(cell),
                three_digits(least * 1.02)
            );
            Err(Error::new(ErrorKind::InvalidOption, message))
        };
        let too_many = "is more than 65,000 cells across";
        let widest = extent[0].max(extent[2]) / MAX_CELLS;
        let affordable = min_cell_size(extent, triangles);
        if cell_size < affordable.max(widest) {
            let trouble =
                if cell_size < affordable { "needs more than 4 GB of memory" } else { too_many };
            return too_fine("cell_size", cell_size, affordable.max(widest), trouble);
        }
        if cell_height < extent[1] / MAX_CELLS {
            return too_fine("cell_height", cell_height, extent[1] / MAX_CELLS, too_many);
        }
        let cell = [cell_size, cell_height, cell_size];
        Ok(Self {
            // Floors at round heights fall in the middle of a voxel, where rounding is harmless.
            origin: [low[0] - cell_size, low[1] - cell_height / 2.0, low[2] - cell_size],
            cell_size,
            cell_height,
            size: [0, 1, 2].map(|axis| (extent[axis] / cell[axis]) as u16 + 3),
            height: (height / cell_height - SLACK).ceil() as u16,
            climb: (climb / cell_height + SLACK) as u16,
        })
    }

    /// Converts a point of the level to cells from the origin.
    pub fn cells(&self, point: [f64; 3]) -> [f64; 3] {
        let cell = [self.cell_size, self.cell_height, self.cell_size];
        [0, 1, 2].map(|axis| (point[axis] - self.origin[axis]) / cell[axis])
    }

    /// Converts a height in cells to a height in the level.
    pub fn elevation(&self, cells: f64) -> f64 {
        self.origin[1] + cells * self.cell_height
    }
}

fn bounds(points: &[[f64; 3]]) -> [[f64; 3]; 2] {
    [f64::min, f64::max].map(|pick| {
        [0, 1, 2].map(|axis| points.iter().map(|point| point[axis]).fold(points[0][axis], pick))
    })
}

/// The cell size at which the voxels would take all of the memory allowed.
fn min_cell_size(extent: [f64; 3], triangles: &[Triangle]) -> f64 {
    // Seen from above, a floor covers cells in proportion to its area, and a wall to its length.
    let (mut area, mut length) = (0.0, 0.0);
    for triangle @ [a, b, c] in triangles {
        let [low, high] = bounds(triangle);
        area += ((b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0])).abs() / 2.0;
        length += (high[0] - low[0]).max(high[2] - low[2]) / 2.0;
    }
    // Solve for size: bytes = square / size² + linear / size.
    let square = extent[0] * extent[2] * BYTES_PER_COLUMN + area * BYTES_PER_SPAN;
    let linear = length * BYTES_PER_SPAN;
    (linear + (linear * linear + 4.0 * MAX_BYTES * square).sqrt()) / (2.0 * MAX_BYTES)
}

/// Rounds a number to three digits, for a message.
fn three_digits(number: f64) -> String {
    let rounded: f64 = format!("{number:.2e}").parse().unwrap_or(number);
    if rounded == 0.0 || rounded >= 1e-6 { rounded.to_string() } else { format!("{rounded:e}") }
}
