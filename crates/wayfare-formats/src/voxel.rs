//! Moving AI voxel maps (`.3dmap`): `voxel X Y Z`, then one blocked voxel on each line.
//!
//! ```
//! let voxels = wayfare_formats::voxel::read("voxel 4 4 2\n1 2 0")?;
//! assert_eq!(voxels.get([1, 2, 0]), Some('#'));
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

use std::str::FromStr;

use wayfare::{ErrorKind, Voxels};

use crate::error::Error;
use crate::lines::{clip, field, lines};

/// Reads a map. Text above the header, and lines that start with `#`, are skipped.
pub fn read(text: &str) -> Result<Voxels, Error> {
    let mut lines = lines(text).filter(|line| !line.text.starts_with('#'));
    let (size, line) =
        lines.find_map(|line| Some((header(line.text)?, line.number))).ok_or_else(|| {
            Error::bad_input("the header is missing; begin with \"voxel X Y Z\"").at_line(1)
        })?;
    let size: [usize; 3] = triple(size, "the size").map_err(|error| error.at_line(line))?;
    let walls = lines.filter(|line| fields(line.text).next().is_some()).map(|line| {
        let wall @ [x, y, z]: [i32; 3] = triple(line.text, "a voxel").map_err(|error| error.at_line(line.number))?;
        if (0..3).all(|axis| usize::try_from(wall[axis]).is_ok_and(|at| at < size[axis])) {
            return Ok(wall);
        }
        let message = format!("voxel {x},{y},{z} is outside the size in the header; count from 0, or correct the header");
        Err(Error::new(ErrorKind::OutOfBounds, message).at_line(line.number))
    });
    let walls = walls.collect::<Result<Vec<_>, _>>()?;
    Voxels::from_walls(size, walls).map_err(|error| Error::from(error).at_line(line))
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

fn triple<T: FromStr>(text: &str, what: &str) -> Result<[T; 3], Error> {
    let mut fields = fields(text);
    let [Some(x), Some(y), Some(z), None] = [(); 4].map(|()| fields.next()) else {
        return Err(Error::bad_input(format!(
            "cannot read {:?}; {what} is three whole numbers: x y z",
            clip(text)
        )));
    };
    let whole = |text, axis| field(text, axis, "a whole number from 0");
    Ok([whole(x, "x")?, whole(y, "y")?, whole(z, "z")?])
}
