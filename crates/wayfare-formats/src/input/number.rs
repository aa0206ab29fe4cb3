//! Numbers as programs and spreadsheets write them.

use std::fmt;

use wayfare::ErrorKind;

use super::lines::{clip, is_any};
use crate::error::Error;

/// Reads a number or an infinity. A comma is a decimal comma, unless it could group thousands.
pub fn number(field: &str) -> Result<f64, Error> {
    let refuse = |kind, fix: &str| Err(Error::new(kind, format!("{:?} {fix}", clip(field))));
    match parse_lenient(field) {
        Some(_) if may_group_thousands(field, b',') => refuse(
            ErrorKind::BadInput,
            "may group thousands or have a decimal comma; write it with a point or none",
        ),
        Some(value) if value.is_nan() => {
            refuse(ErrorKind::InvalidCost, "is not a number; put one in its place")
        }
        Some(value) if value.is_infinite() && has_digit(field) => {
            refuse(ErrorKind::Overflow, "is too large; use a number below 1e308")
        }
        Some(value) => Ok(value),
        None => refuse(ErrorKind::BadInput, "is not a number; put one in its place"),
    }
}

/// Whether a field has the syntax of a number. [`number`] may still refuse it.
pub fn is_number(field: &str) -> bool {
    parse_lenient(field).is_some()
}

/// Whether a field is empty, or a placeholder such as `NA` or `null`.
pub fn is_missing(field: &str) -> bool {
    is_any(field, &["", "na", "n/a", "#n/a", "nan", "none", "null"])
}

fn parse_lenient(field: &str) -> Option<f64> {
    field
        .parse()
        .ok()
        .or_else(|| field.contains(',').then(|| field.replace(',', "."))?.parse().ok())
}

/// Refuses a number such as `1.200`, which is ambiguous in a file that has decimal commas.
pub fn check_point(field: &str) -> Result<(), Error> {
    match may_group_thousands(field, b'.') && is_number(field) {
        true => Err(Error::bad_input(format!(
            "{field:?} may group thousands, as other numbers have a decimal comma; write it with a comma or none"
        ))),
        false => Ok(()),
    }
}

fn may_group_thousands(field: &str, mark: u8) -> bool {
    if field.as_bytes().iter().nth_back(3) != Some(&mark) {
        return false;
    }
    let whole = field[..field.len() - 4].trim_start_matches(['-', '+']);
    (1..=3).contains(&whole.len()) && whole != "0" && !field.contains(['e', 'E'])
}

fn has_digit(field: &str) -> bool {
    field.contains(|digit: char| digit.is_ascii_digit())
}

/// Formats a number in a short form that parses back to the same value.
pub struct ShortNumber(pub f64);

impl ShortNumber {
    /// Whether it is shown as digits alone, with no point or exponent.
    pub fn is_integer(&self) -> bool {
        self.0.fract() == 0.0 && self.0.abs() < 1e15
    }
}

impl fmt::Display for ShortNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            value if self.is_integer() => write!(f, "{}", value as i64),
            value => write!(f, "{value:?}"),
        }
    }
}
