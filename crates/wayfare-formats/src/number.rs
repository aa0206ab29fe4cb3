//! Numbers as programs and spreadsheets write them.
#![cfg_attr(not(feature = "open"), allow(dead_code, reason = "each format uses a part"))]

use std::fmt;

use wayfare::ErrorKind;

use crate::error::Error;
use crate::lines::clip;

/// Reads a number or an infinity. A comma is a decimal comma, unless it could group thousands.
pub fn number(field: &str) -> Result<f64, Error> {
    let refuse = |kind, fix: &str| Err(Error::new(kind, format!("{:?} {fix}", clip(field))));
    match spelled(field) {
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

/// Whether a field is meant as a number, though perhaps not one that can be used.
pub fn is_number(field: &str) -> bool {
    spelled(field).is_some()
}

/// Whether a field is a program's way to say that it has no value.
pub fn is_missing(field: &str) -> bool {
    ["", "na", "n/a", "#n/a", "nan", "none", "null"]
        .iter()
        .any(|word| field.eq_ignore_ascii_case(word))
}

fn spelled(field: &str) -> Option<f64> {
    field
        .parse()
        .ok()
        .or_else(|| field.contains(',').then(|| field.replace(',', "."))?.parse().ok())
}

/// Refuses a number such as `1.200`, for a file whose other numbers have decimal commas.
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

/// Shows a number in few characters that read back as the same number.
pub struct Short(pub f64);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            value if value.fract() == 0.0 && value.abs() < 1e15 => write!(f, "{}", value as i64),
            value => write!(f, "{value:?}"),
        }
    }
}
