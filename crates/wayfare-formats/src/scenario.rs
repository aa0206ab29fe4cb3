//! Moving AI scenario files, static (`version 1`, `version 1.0`) and dynamic (`version 2`), and those
//! for voxels (`.3dscen`).
//!
//! ```
//! use wayfare_formats::scenario::{Reader, Row};
//!
//! let mut reader = Reader::default();
//! assert_eq!(reader.line("version 1")?, None);
//! let row = reader.line("0\tarena.map\t49\t49\t1\t11\t1\t12\t1")?;
//! assert!(matches!(row, Some(Row::Query { to: [1, 12], length: Some(1.0), .. })));
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

use wayfare::{Cell, Voxel};

use crate::error::Error;
use crate::lines::{clip, field};

/// What a line of a scenario asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Row {
    /// A path.
    #[non_exhaustive]
    Query {
        /// The start.
        from: Cell,
        /// The goal.
        to: Cell,
        /// The published length with 8 moves and no corner cutting. `None` means no path.
        length: Option<f64>,
    },
    /// A path among voxels.
    #[non_exhaustive]
    VoxelQuery {
        /// The start.
        from: Voxel,
        /// The goal.
        to: Voxel,
        /// The published length with 26 moves and no corner cutting.
        length: f64,
    },
    /// A path on a flat navmesh, between points that are not all whole numbers.
    #[non_exhaustive]
    MeshQuery {
        /// The start.
        from: [f64; 2],
        /// The goal.
        to: [f64; 2],
        /// The published length. `None` means no path, or that none is given.
        length: Option<f64>,
    },
    /// A dynamic scenario begins, on a grid that is free throughout.
    #[non_exhaustive]
    Begin {
        /// Its columns.
        width: usize,
        /// Its rows.
        height: usize,
    },
    /// A patch overwrites the grid.
    #[non_exhaustive]
    Patch {
        /// Its number in the `.patch` file.
        patch: usize,
        /// Where its top-left cell goes.
        at: Cell,
    },
}

/// Reads a scenario one line at a time.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    width: Option<usize>,
    height: Option<usize>,
    follows_version: bool,
}

impl Reader {
    /// Reads the next line. Blank lines and most of the header ask for nothing.
    pub fn line(&mut self, line: &str) -> Result<Option<Row>, Error> {
        let fields: Vec<&str> = line.split_whitespace().collect();
        let Some((first, rest)) = fields.split_first() else { return Ok(None) };
        let follows_version =
            std::mem::replace(&mut self.follows_version, first.eq_ignore_ascii_case("version"));
        let whole = |text, what| field::<usize>(text, what, "a whole number");
        match (first.to_ascii_lowercase().as_str(), rest) {
            ("version" | "patch", [_, ..]) | ("cost", ["1", _]) => {}
            // The name of a voxel map follows the version.
            _ if line.trim_end().to_ascii_lowercase().ends_with(".3dmap") => {}
            (name, []) if follows_version && name != "commands" && !name.contains([',', ';']) => {}
            (x, &[y, z, gx, gy, gz, length, _ratio]) if y.parse::<f64>().is_ok() => {
                let (from, to) = (voxel([x, y, z])?, voxel([gx, gy, gz])?);
                return Ok(Some(Row::VoxelQuery { from, to, length: number(length)? }));
            }
            ("width", [width]) => self.width = Some(whole(width, "width")?),
            ("height", [height]) => self.height = Some(whole(height, "height")?),
            ("commands", []) => {
                let (width, height) = self.width.zip(self.height).ok_or_else(|| {
                    Error::bad_input("the size is missing; give \"height H\" and \"width W\" before \"commands\"")
                })?;
                return Ok(Some(Row::Begin { width, height }));
            }
            ("p", [_bucket, patch, x, y]) => {
                return Ok(Some(Row::Patch { patch: whole(patch, "the patch")?, at: cell(x, y)? }));
            }
            (_, [_, .., last, _, _, _, _, _, _, _]) if last.parse::<f64>().is_ok() => {
                return Err(Error::bad_input(
                    "this row has more than the nine fields \"bucket map width height sx sy gx gy length\"; remove the extra columns",
                ));
            }
            // The name of the map may hold spaces, so the fields are counted from the end.
            ("q", [_, sx, sy, gx, gy, length]) | (_, [_, .., _, _, sx, sy, gx, gy, length]) => {
                let (from, to) = (position(sx, sy)?, position(gx, gy)?);
                let length = number(length)?;
                let length = (length > 0.0 || length == 0.0 && from == to).then_some(length);
                return Ok(Some(match (cell(sx, sy), cell(gx, gy)) {
                    (Ok(from), Ok(to)) => Row::Query { from, to, length },
                    _ => Row::MeshQuery { from, to, length },
                }));
            }
            _ => {
                return Err(Error::bad_input(format!(
                    "cannot read {:?}; a scenario row is \"bucket map width height sx sy gx gy length\", or for voxels \"sx sy sz gx gy gz length ratio\"",
                    clip(line.trim())
                )));
            }
        }
        Ok(None)
    }
}

fn cell(x: &str, y: &str) -> Result<Cell, Error> {
    Ok([field(x, "x", "a whole number")?, field(y, "y", "a whole number")?])
}

fn position(x: &str, y: &str) -> Result<[f64; 2], Error> {
    Ok([field(x, "x", "a number")?, field(y, "y", "a number")?])
}

fn voxel([x, y, z]: [&str; 3]) -> Result<Voxel, Error> {
    let [x, y] = cell(x, y)?;
    Ok([x, y, field(z, "z", "a whole number")?])
}

fn number(length: &str) -> Result<f64, Error> {
    field(&length.replace(',', "."), "the length", "a number")
}
