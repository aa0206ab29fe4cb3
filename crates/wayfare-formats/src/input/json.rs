//! JSON parsing, with errors that give a line, a column and a fix.

use serde::Deserialize;
use wayfare::ErrorKind;

use super::lines::{line_and_column, offset, without_location};
use crate::error::Error;

/// Parses JSON. `shape` describes the expected form, for the error message.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str, shape: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| convert_error(&error, text, text, shape))
}

/// Converts an error from parsing `part`, which is a slice of `text`, and locates it in `text`.
pub fn convert_error(error: &serde_json::Error, text: &str, part: &str, shape: &str) -> Error {
    let above = part.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at =
        offset(text, part) + above.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = without_location(error);
    // Python writes these words, which JSON does not have.
    let word = ["NaN", "Infinity"]
        .into_iter()
        .find(|word| text.get(at..).is_some_and(|rest| rest.starts_with(word)));
    let error = match word {
        Some(word) => Error::new(
            ErrorKind::InvalidCost,
            format!("{word} is not a JSON number; use a finite number"),
        ),
        None if message == "number out of range" => {
            Error::new(ErrorKind::Overflow, "this number is too large; use one below 1e308")
        }
        None => Error::bad_input(format!("{message}; write {shape}")),
    };
    let [line, column] = line_and_column(text, at);
    error.at(line, column)
}
