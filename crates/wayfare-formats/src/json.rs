//! JSON with errors in this crate's terms.

use serde::Deserialize;
use wayfare::ErrorKind;

use crate::error::Error;

/// Parses JSON. `shape` says what was expected.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str, shape: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        let (line, column) = (error.line(), error.column());
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let rest = text
            .lines()
            .nth(line.saturating_sub(1))
            .and_then(|line| line.get(column.saturating_sub(1)..));
        // Python writes these words, which JSON does not have.
        let word = ["NaN", "Infinity"]
            .into_iter()
            .find(|word| rest.is_some_and(|rest| rest.starts_with(word)));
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
        error.at(line, column)
    })
}
