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

use std::str::FromStr;

use wayfare::{Cell, Voxel};

use crate::error::Error;
use crate::input::lines::{clip, field, locate_slice};
use crate::input::number::{is_number, number};

const COLUMNS: &str = "bucket map width height sx sy gx gy length";

/// What a line of a scenario asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// The number of lines read.
    lines: usize,
    map_size: Option<[usize; 2]>,
}

impl Reader {
    /// Reads the next line. Returns `None` for a blank line and for most header lines. Spaces,
    /// tabs, commas or semicolons separate the fields.
    pub fn line(&mut self, line: &str) -> Result<Option<Row>, Error> {
        self.lines += 1;
        self.row(LineParser(line)).map_err(|error| error.at_line(self.lines))
    }

    /// The width and height that the last query gave for its map.
    pub fn map_size(&self) -> Option<[usize; 2]> {
        self.map_size
    }

    fn row(&mut self, line: LineParser) -> Result<Option<Row>, Error> {
        let fields = fields(line.0);
        let Some((&first, rest)) = fields.split_first() else { return Ok(None) };
        let follows_version =
            std::mem::replace(&mut self.follows_version, first.eq_ignore_ascii_case("version"));
        match (first.to_ascii_lowercase().as_str(), rest) {
            ("version" | "patch", [_, ..]) | ("cost", ["1", _]) => {}
            // The name of a voxel map follows the version.
            _ if rest.last().unwrap_or(&first).to_ascii_lowercase().ends_with(".3dmap") => {}
            (name, []) if follows_version && name != "commands" => {}
            ("bucket", [.., _, _, _, _, _, _, _]) if has_ends_in_order(rest) => {}
            (_, &[y, z, gx, gy, gz, length, _ratio]) if is_number(y) => {
                let (from, to) = (line.voxel([first, y, z])?, line.voxel([gx, gy, gz])?);
                return Ok(Some(Row::VoxelQuery { from, to, length: line.length(length)? }));
            }
            ("width", [width]) => self.width = Some(line.whole(width, "width")?),
            ("height", [height]) => self.height = Some(line.whole(height, "height")?),
            ("commands", []) => {
                let (width, height) = self.width.zip(self.height).ok_or_else(|| {
                    line.error(first, "the size is missing; give \"height H\" and \"width W\" before \"commands\"")
                })?;
                return Ok(Some(Row::Begin { width, height }));
            }
            ("p", [_bucket, patch, x, y]) => {
                let (patch, at) = (line.whole(patch, "the patch")?, line.cell(x, y)?);
                return Ok(Some(Row::Patch { patch, at }));
            }
            ("q", &[_, sx, sy, gx, gy, length]) => {
                return line.query([sx, sy, gx, gy], length).map(Some);
            }
            (_, [_, .., name, _, _, _, _, _, _, extra]) if is_number(name) => {
                return Err(line.error(extra, format!(
                    "this row has more than the nine fields {COLUMNS:?}; remove the extra columns"
                )));
            }
            // The name of the map may hold spaces, so the fields are counted from the end.
            (_, &[_, .., width, height, sx, sy, gx, gy, length]) if is_number(width) => {
                let size = line.whole(width, "width").ok().zip(line.whole(height, "height").ok());
                self.map_size = size.map(<[usize; 2]>::from);
                return line.query([sx, sy, gx, gy], length).map(Some);
            }
            _ => {
                return Err(line.error(first, format!(
                    "cannot read {:?}; a scenario row is {COLUMNS:?}, or for voxels \"sx sy sz gx gy gz length ratio\", and a title begins with #",
                    clip(line.0.trim())
                )));
            }
        }
        Ok(None)
    }
}

/// The fields of a line, without their quotes.
fn fields(line: &str) -> Vec<&str> {
    // A comma is a decimal comma if tabs, semicolons or enough spaces separate the fields.
    let splits_at_commas = !line.contains(['\t', ';'])
        && (line.matches(',').count() > 5 || line.split_whitespace().count() < 5);
    let mut is_quoted = false;
    let is_delimiter = |character: char| {
        is_quoted ^= character == '"';
        character.is_whitespace()
            || character == ';'
            || character == ',' && splits_at_commas && !is_quoted
    };
    line.split(is_delimiter)
        .map(|field| field.trim_matches('"'))
        .filter(|field| !field.is_empty())
        .collect()
}

/// Whether a header row names x before y, and the start before the goal.
fn has_ends_in_order(names: &[&str]) -> bool {
    let names = names.concat().to_ascii_lowercase();
    let axes: String = names.matches(['x', 'y']).collect();
    let first = |words: [&str; 2]| words.iter().filter_map(|word| names.find(word)).min();
    axes == "xyxy" && first(["start", "sx"]) <= first(["goal", "gx"]) && !names.ends_with('y')
}

/// Parses the fields of a line, and gives errors their column in it.
#[derive(Clone, Copy)]
struct LineParser<'a>(&'a str);

impl LineParser<'_> {
    fn error(self, word: &str, message: impl Into<String>) -> Error {
        locate_slice(Error::bad_input(message), self.0, word)
    }

    fn field<T: FromStr>(self, word: &str, what: &str, form: &str) -> Result<T, Error> {
        let read = match word.contains(',') {
            true => number(word).and_then(|value| field(&value.to_string(), what, form)),
            false => field(word, what, form),
        };
        read.map_err(|error| locate_slice(error, self.0, word))
    }

    fn whole<T: FromStr>(self, word: &str, what: &str) -> Result<T, Error> {
        self.field(word, what, "a whole number")
    }

    fn cell(self, x: &str, y: &str) -> Result<Cell, Error> {
        Ok([self.whole(x, "x")?, self.whole(y, "y")?])
    }

    fn voxel(self, [x, y, z]: [&str; 3]) -> Result<Voxel, Error> {
        let [x, y] = self.cell(x, y)?;
        Ok([x, y, self.whole(z, "z")?])
    }

    /// Lengths are published without grouping, so a comma is a decimal one.
    fn length(self, word: &str) -> Result<f64, Error> {
        field(&word.replace(',', "."), "the length", "a number")
            .map_err(|error| locate_slice(error, self.0, word))
    }

    fn query(self, [sx, sy, gx, gy]: [&str; 4], length: &str) -> Result<Row, Error> {
        let position = |x, y| -> Result<[f64; 2], Error> {
            Ok([self.field(x, "x", "a number")?, self.field(y, "y", "a number")?])
        };
        let (from, to, length) = (position(sx, sy)?, position(gx, gy)?, self.length(length)?);
        let length = (length > 0.0 || length == 0.0 && from == to).then_some(length);
        Ok(match (self.cell(sx, sy), self.cell(gx, gy)) {
            (Ok(from), Ok(to)) => Row::Query { from, to, length },
            _ => Row::MeshQuery { from, to, length },
        })
    }
}
