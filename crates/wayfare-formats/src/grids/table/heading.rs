//! The titles, headers and labels around a table's cells.

use super::rows::{Rows, value};
use crate::error::Error;
use crate::input::number::{is_missing, is_number};
use crate::input::records::Records;

/// The headers that mark a column of row numbers.
const CORNERS: [&str; 7] = ["", "id", "index", "row", "unnamed: 0", "y\\x", "y/x"];

/// Where the cells begin.
#[derive(Clone, Copy)]
pub struct Heading {
    pub first_line: usize,
    /// Whether each row begins with its number, as pandas writes it.
    pub is_indexed: bool,
}

impl Heading {
    pub fn read(text: &str, delimiter: u8) -> Result<Self, Error> {
        let mut records = Records::new(text, delimiter);
        // The width and the parse error of each title that contains a number. If a title is as wide
        // as the table, it is really a bad row, and its error is reported.
        let mut errors: Vec<(usize, Error)> = Vec::new();
        // The width of the previous row, if it is a header whose first field is in `CORNERS`.
        let mut labels = None;
        while let Some(record) = records.next() {
            let (fields, line) = (&record.fields[..], record.line);
            let Some((first, rest)) = fields.split_first() else { continue };
            let has_corner =
                !rest.is_empty() && CORNERS.iter().any(|name| first.eq_ignore_ascii_case(name));
            let numbers = rest.iter().map(|field| value(field).unwrap_or(f64::NAN));
            let is_numbered = has_corner && labels.is_none() && consecutive_from(numbers).is_some();
            if is_numbered || is_title(fields) {
                if !is_numbered && fields.iter().any(|field| value(field).is_ok()) {
                    let to_error = |(field, x)| Some(value(field).err()?.at(line, x));
                    let error = fields.iter().copied().zip(1..).find_map(to_error);
                    errors.extend(error.map(|error| (fields.len(), error)));
                }
                labels = has_corner.then_some((fields.len(), is_numbered.then_some(line)));
                continue;
            }
            if let Some((_, error)) = errors.into_iter().find(|(width, _)| *width == fields.len()) {
                return Err(error);
            }
            let is_indexed = labels.is_some_and(|(width, _)| width == fields.len());
            return Ok(match labels {
                _ if is_indexed && !first.is_empty() => Self { first_line: line, is_indexed },
                Some((_, Some(first_line))) => Self { first_line, is_indexed: false },
                _ => Self { first_line: line, is_indexed: false },
            });
        }
        Ok(Self { first_line: usize::MAX, is_indexed: false })
    }
}

/// A title or header starts with a word and is mostly words. A row with one typing error is not a
/// title.
pub fn is_title(fields: &[&str]) -> bool {
    let is_word = |field: &str| {
        field.contains(char::is_alphabetic)
            && !is_number(field)
            && !is_missing(field)
            && value(field).is_err()
    };
    let mut filled = fields.iter().filter(|field| !field.is_empty());
    let words = fields.iter().filter(|field| is_word(field)).count();
    let letters: usize =
        fields.iter().map(|field| field.matches(char::is_alphabetic).count()).sum();
    let is_one_mark = fields.len() > 1 && fields.iter().all(|field| *field == fields[0]);
    let is_comment = fields.first().is_some_and(|first| *first == "#" || first.starts_with("# "));
    (2 * words >= filled.clone().count() || is_comment && words > 0)
        && letters > 1
        && !is_one_mark
        && filled.next().is_some_and(|field| is_word(field) || field.starts_with('#'))
}

/// Warns if the first row or column is consecutive numbers, which may be labels and not cells.
pub fn label_warnings(rows: &Rows) -> Vec<String> {
    let [width, height] = rows.size();
    if width < 2 || height < 2 {
        return Vec::new();
    }
    let row = consecutive_from((0..width).map(|x| rows.get([x, 0])));
    let column = consecutive_from((0..height).map(|y| rows.get([0, y])));
    let lines = [(row, width, "row", "header=False"), (column, height, "column", "index=False")];
    let warning = |(first, length, line, option): (Option<usize>, usize, &str, &str)| {
        let first = first.filter(|first| length >= 3 + first)?;
        Some(format!(
            "the first {line} counts from {first} to {}, and if those are labels and not cells, \
             remove them (in pandas, {option})",
            first + length - 1
        ))
    };
    lines.into_iter().filter_map(warning).collect()
}

/// The first of some numbers, if they count up from 0 or 1.
fn consecutive_from(mut numbers: impl Iterator<Item = f64>) -> Option<usize> {
    let first = numbers.next().filter(|first| [0.0, 1.0].contains(first))? as usize;
    numbers.zip(first + 1..).all(|(number, next)| number == next as f64).then_some(first)
}
