//! JSON with errors in this crate's terms.
#![cfg_attr(not(feature = "open"), allow(dead_code, reason = "each format uses a part"))]

use serde::Deserialize;
use wayfare::ErrorKind;

use crate::error::Error;
use crate::lines::{offset, place};

/// Parses JSON. `shape` says what was expected.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str, shape: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| fault(&error, text, text, shape))
}

/// Rewords an error that came from parsing `part`, and places it in the `text` that holds that.
pub fn fault(error: &serde_json::Error, text: &str, part: &str, shape: &str) -> Error {
    let above = part.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at =
        offset(text, part) + above.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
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
    let [line, column] = place(text, at);
    error.at(line, column)
}
