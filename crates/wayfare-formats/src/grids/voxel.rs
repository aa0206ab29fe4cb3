//! Moving AI voxel maps (`.3dmap`): `voxel X Y Z`, then one blocked voxel on each line.
//!
//! ```
//! let voxels = wayfare_formats::voxel::read("voxel 4 4 2\n1 2 0")?;
//! assert_eq!(voxels.get([1, 2, 0]), Some('#'));
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

use std::str::FromStr;

use wayfare::{ErrorKind, Voxel, Voxels};

use crate::error::Error;
use crate::input::lines::{Line, clip, field, lines};

/// Reads a map. Text above the header, and lines that start with `#`, are skipped.
pub fn read(text: &str) -> Result<Voxels, Error> {
    let mut lines = lines(text).filter(|line| !line.text.starts_with('#'));
    let (size, line) =
        lines.find_map(|line| Some((header(line.text)?, line))).ok_or_else(|| {
            Error::bad_input("the header is missing; begin with \"voxel X Y Z\"").at_line(1)
        })?;
    let sides = triple(line, size, "the size")?;
    Voxels::check_size(sides).map_err(|error| line.locate(size, error.into()))?;
    let walls = lines.filter(|line| fields(line.text).next().is_some());
    let walls = walls.map(|line| wall(line, sides)).collect::<Result<Vec<_>, _>>()?;
    Ok(Voxels::from_walls(sides, walls)?)
}

fn wall(line: Line, sides: [usize; 3]) -> Result<Voxel, Error> {
    let wall @ [x, y, z]: Voxel = triple(line, line.text, "a voxel")?;
    let is_inside = |axis: usize| usize::try_from(wall[axis]).is_ok_and(|at| at < sides[axis]);
    let outside = (0..3).find(|&axis| !is_inside(axis));
    let Some(text) = outside.and_then(|axis| fields(line.text).nth(axis)) else { return Ok(wall) };
    let message = format!(
        "voxel {x},{y},{z} is outside the size in the header; count from 0, or correct the header"
    );
    Err(line.locate(text, Error::new(ErrorKind::OutOfBounds, message)))
}

/// The size, if the line is a header.
pub(crate) fn header(line: &str) -> Option<&str> {
    let mut fields = fields(line);
    let is_header = fields.next()?.eq_ignore_ascii_case("voxel")
        && fields.next()?.starts_with(|first: char| first.is_ascii_digit() || first == '-');
    is_header.then(|| {
        line.trim_start_matches(|character: char| !character.is_ascii_digit() && character != '-')
    })
}

fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', ';', '"']).filter(|field| !field.is_empty())
}

/// Reads `text`, which is part of the line.
fn triple<T: FromStr>(line: Line, text: &str, what: &str) -> Result<[T; 3], Error> {
    let mut fields = fields(text);
    let [Some(x), Some(y), Some(z), None] = [(); 4].map(|()| fields.next()) else {
        let message = format!("cannot read {:?}; {what} is three whole numbers: x y z", clip(text));
        return Err(Error::bad_input(message).at_line(line.number));
    };
    let whole = |text, axis| {
        field(text, axis, "a whole number from 0").map_err(|error| line.locate(text, error))
    };
    Ok([whole(x, "x")?, whole(y, "y")?, whole(z, "z")?])
}
