//! The value of an option that is set by name, and how each type of field holds one.

use std::fmt;

use super::choices::{Algorithm, Corners, Moves, Points};
use super::heuristic::Heuristic;
use super::table::QueryOption;
use crate::error::Error;

/// A value for [`Query::set`](crate::Query::set).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OptionValue<'a> {
    /// A number. It also serves for a flag, as 0 or 1, and for moves that are named by a number.
    Number(f64),
    /// On or off.
    Flag(bool),
    /// A name, or several with commas between them.
    Text(&'a str),
}

impl OptionValue<'_> {
    /// The value as a number.
    pub fn number(self, option: QueryOption) -> Result<f64, Error> {
        f64::from_value(option, self)
    }

    /// The value as a whole number of 0 or more. One too large for a `u64` becomes the largest.
    pub fn count(self, option: QueryOption) -> Result<u64, Error> {
        match self {
            Self::Number(number) if number >= 0.0 && number.fract() == 0.0 => Ok(number as u64),
            _ => Err(option.invalid(self, "use a positive whole number")),
        }
    }
}

impl fmt::Display for OptionValue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Flag(is_on) => is_on.fmt(f),
            Self::Text(text) => write!(f, "{text:?}"),
        }
    }
}

/// The type of a field of the option table.
pub trait Stored: Copy {
    fn from_value(option: QueryOption, value: OptionValue) -> Result<Self, Error>;

    /// `None` if it is not set, or has no one name.
    fn to_value(self) -> Option<OptionValue<'static>>;

    #[inline]
    fn number(self) -> Option<f64> {
        if let OptionValue::Number(number) = self.to_value()? { Some(number) } else { None }
    }
}

impl<T: Stored> Stored for Option<T> {
    fn from_value(option: QueryOption, value: OptionValue) -> Result<Self, Error> {
        T::from_value(option, value).map(Some)
    }

    #[inline]
    fn to_value(self) -> Option<OptionValue<'static>> {
        self?.to_value()
    }
}

impl Stored for f64 {
    fn from_value(option: QueryOption, value: OptionValue) -> Result<Self, Error> {
        match value {
            OptionValue::Number(number) => Ok(number),
            _ => Err(option.invalid(value, "use a number")),
        }
    }

    #[inline]
    fn to_value(self) -> Option<OptionValue<'static>> {
        Some(OptionValue::Number(self))
    }
}

impl Stored for bool {
    fn from_value(option: QueryOption, value: OptionValue) -> Result<Self, Error> {
        match value {
            OptionValue::Flag(is_on) => Ok(is_on),
            OptionValue::Number(number @ (0.0 | 1.0)) => Ok(number == 1.0),
            _ => Err(option.invalid(value, "use true or false")),
        }
    }

    fn to_value(self) -> Option<OptionValue<'static>> {
        Some(OptionValue::Flag(self))
    }
}

macro_rules! counts {
    ($($count:ty),+) => {$(
        impl Stored for $count {
            fn from_value(option: QueryOption, value: OptionValue) -> Result<Self, Error> {
                Ok(value.count(option)?.min(Self::MAX as u64) as Self)
            }

            #[inline]
            fn to_value(self) -> Option<OptionValue<'static>> {
                Some(OptionValue::Number(self as f64))
            }
        }
    )+};
}
counts!(u32, u64, usize);

macro_rules! choices {
    ($($choice:ty),+) => {$(
        impl Stored for $choice {
            fn from_value(_: QueryOption, value: OptionValue) -> Result<Self, Error> {
                match value {
                    OptionValue::Text(name) => name.parse(),
                    // Some moves are named by a number. Any other value gets the error that lists the names.
                    OptionValue::Number(number) => {
                        let is_named = |choice: &&Self| choice.name().parse() == Ok(number);
                        Self::ALL.iter().find(is_named).map_or_else(|| value.to_string().parse(), |&choice| Ok(choice))
                    }
                    OptionValue::Flag(_) => value.to_string().parse(),
                }
            }

            fn to_value(self) -> Option<OptionValue<'static>> {
                Some(OptionValue::Text(self.name()))
            }
        }
    )+};
}
choices!(Algorithm, Corners, Moves, Points);

impl Stored for Heuristic {
    fn from_value(_: QueryOption, value: OptionValue) -> Result<Self, Error> {
        if let OptionValue::Text(names) = value { names.parse() } else { value.to_string().parse() }
    }

    fn to_value(self) -> Option<OptionValue<'static>> {
        None
    }
}
