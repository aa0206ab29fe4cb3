//! The numbers of a table, gathered row by row.

use crate::error::Error;
use crate::grids::cells::CellRule;
use crate::input::lines::empty_file;
use crate::input::number::number;
use crate::map::GridMap;
use crate::map::size::check_size;
use crate::options::Cells;

/// A line and a column.
pub type Location = [usize; 2];

pub struct Rows {
    rule: CellRule,
    /// The values, until one does not fit in a byte. Then all move to `wide`.
    bytes: Vec<u8>,
    wide: Vec<f64>,
    width: usize,
    height: usize,
    /// The length of the unfinished row.
    x: usize,
    /// The error for the first number that the rule refuses. It is delayed, so that syntax errors
    /// are reported first.
    first_error: Option<(Error, Location)>,
}

impl Rows {
    pub fn new(cells: Option<Cells>) -> Result<Self, Error> {
        let (bytes, wide, width, height, x, first_error) = Default::default();
        Ok(Self { rule: CellRule::new(cells)?, bytes, wide, width, height, x, first_error })
    }

    #[inline]
    pub fn push(&mut self, field: &str, locate: impl Fn() -> Location) -> Result<(), Error> {
        let value = value(field).map_err(|error| located(error, locate()))?;
        if !self.rule.accepts(value) && self.first_error.is_none() {
            self.first_error = Some((self.rule.error(&[self.x, self.height], value), locate()));
        }
        if self.wide.is_empty() && f64::from(value as u8) == value {
            self.bytes.push(value as u8);
        } else {
            if self.wide.is_empty() {
                self.wide = std::mem::take(&mut self.bytes).into_iter().map(f64::from).collect();
            }
            self.wide.push(value);
        }
        self.x += 1;
        Ok(())
    }

    /// Ends a row. `locate` gives the line and the column of the cell at some x, for an error.
    pub fn end_row(&mut self, locate: impl Fn(usize) -> Location) -> Result<(), Error> {
        let (length, y) = (std::mem::take(&mut self.x), self.height);
        if y == 0 {
            self.width = length;
        } else if length != self.width {
            let message = format!(
                "row {y} has {length} values but the first has {}; make every row the same length",
                self.width
            );
            return Err(located(Error::bad_input(message), locate(length.min(self.width))));
        }
        self.height += 1;
        // An empty table has its own error, in `finish`.
        check_size(&[self.width.max(1), self.height]).map_err(|error| located(error, locate(0)))
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    #[inline]
    pub fn get(&self, [x, y]: [usize; 2]) -> f64 {
        let at = y * self.width + x;
        self.bytes.get(at).map_or_else(|| self.wide[at], |&byte| byte.into())
    }

    /// Makes the grid. If a number was refused, `hints` are added to the error.
    pub fn finish(self, hints: &[String]) -> Result<GridMap, Error> {
        if self.width == 0 {
            return Err(empty_file());
        } else if let Some((error, location)) = self.first_error {
            let message = hints.iter().fold(error.to_string(), |all, hint| all + "; " + hint);
            return Err(located(Error::new(error.kind(), message), location));
        }
        Ok(self.rule.grid(self.size(), |cell| self.get(cell))?.into())
    }
}

/// A cell's number. True is 1 and false is 0.
#[inline]
pub fn value(field: &str) -> Result<f64, Error> {
    match field.as_bytes() {
        &[digit @ b'0'..=b'9'] => Ok(f64::from(digit - b'0')),
        _ if field.eq_ignore_ascii_case("true") => Ok(1.0),
        _ if field.eq_ignore_ascii_case("false") => Ok(0.0),
        _ => number(field),
    }
}

fn located(error: Error, [line, column]: Location) -> Error {
    error.at(line, column)
}
