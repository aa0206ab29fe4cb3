//! Tables of numbers: CSV, TSV, spaced, rows of bare digits, or a JSON array of rows.
//!
//! ```
//! use wayfare_formats::{Cells, table};
//!
//! assert_eq!(table::read("0,1\n0,0", None)?.get([1, 0]), Some('#'));
//! assert_eq!(table::read("1;2,5\n0;1", Some(Cells::Costs))?.cost([1, 0]), Some(2.5));
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

use wayfare::{ErrorKind, Grid};

use crate::error::Error;
use crate::json;
use crate::lines::{clip, empty_file, lines};
use crate::options::Cells;

/// Reads a delimited table, or rows of bare digits. Title and header rows above it are skipped.
pub fn read(text: &str, cells: Option<Cells>) -> Result<Grid, Error> {
    let mut table = Table::default();
    let last = lines(text).last().ok_or_else(empty_file)?;
    // A title may hold anything, and the last row may be cut short.
    let rows = || {
        lines(text).filter(|line| !line.text.contains(char::is_alphabetic)).take(2).chain([last])
    };
    let in_rows = |&byte: &u8| rows().any(|row| row.text.contains(char::from(byte)));
    let delimiter = [b'\t', b';', b','].into_iter().find(in_rows);
    if let Some(delimiter) = delimiter {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let mut record = csv::StringRecord::new();
        while reader
            .read_record(&mut record)
            .map_err(|error| Error::bad_input(error.to_string()))?
        {
            // The reader's own line count leaves out the blank lines before a record.
            let end = reader.position();
            let line = end.line() as usize
                - usize::from(text.as_bytes()[end.byte() as usize - 1] == b'\n');
            table.push_fields(line, record.iter().map(str::trim).collect())?;
        }
    } else {
        let is_bare = |row: &str| row.bytes().all(|byte| byte.is_ascii_digit());
        let bare = is_bare(last.text);
        for line in lines(text) {
            let fields = match bare && is_bare(line.text) {
                true => line.text.matches(|_| true).collect(),
                false => line.text.split_whitespace().collect(),
            };
            table.push_fields(line.number, fields)?;
        }
    }
    table.into_grid(cells)
}

/// Reads a JSON array of rows of numbers.
pub fn read_json(text: &str, cells: Option<Cells>) -> Result<Grid, Error> {
    let rows: Vec<Vec<f64>> =
        json::parse(text, "an array of rows of numbers, such as [[0, 1], [0, 0]]")?;
    let mut table = Table::default();
    for row in rows {
        table.push(None, row)?;
    }
    table.into_grid(cells)
}

#[derive(Default)]
struct Table {
    values: Vec<f64>,
    width: usize,
    /// The line of each row, where known.
    lines: Vec<Option<usize>>,
    /// Titles that hold a number, by width. One as wide as the table is a row with this fault.
    doubts: Vec<(usize, Error)>,
}

impl Table {
    fn push_fields(&mut self, line: usize, mut fields: Vec<&str>) -> Result<(), Error> {
        while fields.last() == Some(&"") {
            fields.pop();
        }
        if fields.is_empty() {
            return Ok(());
        }
        let numbers = fields
            .iter()
            .zip(1..)
            .map(|(field, column)| number(field).map_err(|error| error.at(line, column)));
        let row = numbers.collect::<Result<Vec<_>, _>>();
        if self.lines.is_empty() {
            if ["source", "target"]
                .iter()
                .all(|name| fields.iter().any(|field| field.eq_ignore_ascii_case(name)))
            {
                let message = "this is an edge list, not a table of cells; write the graph as node-link JSON or DIMACS";
                return Err(Error::bad_input(message).at_line(line));
            }
            if let (true, Err(error)) = (is_title(&fields), &row) {
                let has_number = fields.iter().any(|field| number(field).is_ok());
                self.doubts.extend(has_number.then(|| (fields.len(), error.clone())));
                return Ok(());
            }
            if let Some((_, error)) = self.doubts.iter().find(|(width, _)| *width == fields.len()) {
                return Err(error.clone());
            }
        }
        self.push(Some(line), row?)
    }

    fn push(&mut self, line: Option<usize>, row: Vec<f64>) -> Result<(), Error> {
        let y = self.lines.len();
        self.lines.push(line);
        if y == 0 {
            self.width = row.len();
        } else if row.len() != self.width {
            let message = format!(
                "row {y} has {} values but the first has {}; make every row the same length",
                row.len(),
                self.width
            );
            return Err(self.placed(Error::bad_input(message), row.len().min(self.width), y));
        }
        self.values.extend(row);
        Ok(())
    }

    fn placed(&self, error: Error, x: usize, y: usize) -> Error {
        match self.lines[y] {
            Some(line) => error.at(line, x + 1),
            None => error,
        }
    }

    fn into_grid(self, cells: Option<Cells>) -> Result<Grid, Error> {
        if self.values.is_empty() {
            return Err(empty_file());
        }
        let other = self.values.iter().position(|&value| value != 0.0 && value != 1.0);
        if let (None, Some(at)) = (cells, other) {
            let (x, y) = (at % self.width, at / self.width);
            let message = format!(
                "cell {x},{y} is {}, so the table is not just 0 and 1; add --cells walls if anything \
                 but 0 is a wall, or --cells costs if the numbers are costs to enter",
                self.values[at]
            );
            return Err(self.placed(Error::bad_input(message), x, y));
        }
        let value = |[x, y]: [i32; 2]| self.values[y as usize * self.width + x as usize];
        Ok(match cells {
            Some(Cells::Costs) => Grid::from_costs(self.width, self.lines.len(), value)?,
            _ => Grid::from_walls(self.width, self.lines.len(), |cell| value(cell) != 0.0)?,
        })
    }
}

/// A title or header starts with a word and is mostly words. A row with a slip in it is not.
fn is_title(fields: &[&str]) -> bool {
    let is_word =
        |field: &str| field.contains(char::is_alphabetic) && field.parse::<f64>().is_err();
    let mut filled = fields.iter().filter(|field| !field.is_empty());
    let words = fields.iter().filter(|field| is_word(field)).count();
    let letters: usize =
        fields.iter().map(|field| field.matches(char::is_alphabetic).count()).sum();
    2 * words >= filled.clone().count()
        && letters > 1
        && filled.next().is_some_and(|field| is_word(field) || field.starts_with('#'))
}

/// Reads a number. A comma inside a field is a decimal comma, unless it could group thousands.
fn number(field: &str) -> Result<f64, Error> {
    let refuse = |kind, fix: &str| Err(Error::new(kind, format!("{:?} {fix}", clip(field))));
    let parsed = match field.split_once(',') {
        Some((whole, fraction))
            if fraction.len() == 3 && (1..=3).contains(&whole.len()) && whole != "0" =>
        {
            return refuse(
                ErrorKind::BadInput,
                "may group thousands or have a decimal comma; write it with a point or none",
            );
        }
        Some((whole, fraction)) => format!("{whole}.{fraction}").parse::<f64>(),
        None => field.parse(),
    };
    match parsed {
        Ok(value) if value.is_nan() => refuse(
            ErrorKind::InvalidCost,
            "is neither a cost nor a wall; put a number in its place",
        ),
        Ok(value)
            if value.is_infinite() && field.contains(|digit: char| digit.is_ascii_digit()) =>
        {
            refuse(ErrorKind::Overflow, "is too large; use a number below 1e308, or inf for a wall")
        }
        Ok(value) => Ok(value),
        Err(_) => refuse(ErrorKind::BadInput, "is not a number; put one in every cell"),
    }
}
