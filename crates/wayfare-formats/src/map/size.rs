//! The size limits of grids and voxel maps.

use wayfare::{Grid, Voxels};

use crate::error::Error;

/// Refuses the sides of a grid (width, height) or of a voxel map (width, height, depth) if they are
/// past the limits. Call it before reading or copying any cells.
///
/// ```
/// assert!(wayfare_formats::check_size(&[4096, 4096]).is_ok());
/// assert!(wayfare_formats::check_size(&[40_000, 40_000]).is_err());
/// ```
pub fn check_size(sides: &[usize]) -> Result<(), Error> {
    match *sides {
        [width, height] => Ok(Grid::check_size(width, height)?),
        [width, height, depth] => Ok(Voxels::check_size([width, height, depth])?),
        _ => Err(Error::bad_input(format!(
            "the sides are {sides:?}; give 2 for a grid or 3 for voxels"
        ))),
    }
}
