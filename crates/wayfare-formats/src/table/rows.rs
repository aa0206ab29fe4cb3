//! The numbers of a table, gathered row by row.

use crate::cells::Meaning;
use crate::error::Error;
use crate::lines::empty_file;
use crate::map::GridMap;
use crate::number::number;
use crate::options::Cells;

/// A line and a column.
pub type Place = [usize; 2];

pub struct Rows {
    meaning: Meaning,
    /// The values, until one does not fit in a byte. Then all move to `wide`.
    bytes: Vec<u8>,
    wide: Vec<f64>,
    width: usize,
    height: usize,
    /// The length of the unfinished row.
    x: usize,
    /// For the first number that has no meaning. Faults of form are reported before it.
    refusal: Option<(Error, Place)>,
}

impl Rows {
    pub fn new(cells: Option<Cells>) -> Result<Self, Error> {
        let (bytes, wide, width, height, x, refusal) = Default::default();
        Ok(Self { meaning: Meaning::new(cells)?, bytes, wide, width, height, x, refusal })
    }

    #[inline]
    pub fn push(&mut self, field: &str, place: impl Fn() -> Place) -> Result<(), Error> {
        let value = value(field).map_err(|error| placed(error, place()))?;
        if !self.meaning.covers(value) && self.refusal.is_none() {
            self.refusal = Some((self.meaning.refusal(&[self.x, self.height], value), place()));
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

    /// `place` is told the first x at which this row differs from the others.
    pub fn end_row(&mut self, place: impl Fn(usize) -> Place) -> Result<(), Error> {
        let (length, y) = (std::mem::take(&mut self.x), self.height);
        if y == 0 {
            self.width = length;
        } else if length != self.width {
            let message = format!(
                "row {y} has {length} values but the first has {}; make every row the same length",
                self.width
            );
            return Err(placed(Error::bad_input(message), place(length.min(self.width))));
        }
        self.height += 1;
        Ok(())
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    #[inline]
    pub fn get(&self, [x, y]: [usize; 2]) -> f64 {
        let at = y * self.width + x;
        self.bytes.get(at).map_or_else(|| self.wide[at], |&byte| byte.into())
    }

    /// `hints` are other things that the file may be, if its numbers have no meaning as cells.
    pub fn finish(self, hints: &[String]) -> Result<GridMap, Error> {
        if self.width == 0 {
            return Err(empty_file());
        } else if let Some((error, place)) = self.refusal {
            let message = hints.iter().fold(error.to_string(), |all, hint| all + "; " + hint);
            return Err(placed(Error::new(error.kind(), message), place));
        }
        Ok(self.meaning.grid(self.size(), |cell| self.get(cell))?.into())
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

fn placed(error: Error, [line, column]: Place) -> Error {
    error.at(line, column)
}
