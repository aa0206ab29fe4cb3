//! A point as a user gave it, before it is known what kind of map it is on.

use serde_json::Value;
use wayfare::{Cell, ErrorKind, Node};
use wayfare_formats::{Id, Ids};

use crate::Error;

/// `[x, y]` or the text `x,y` on a grid; a node's id on a graph.
#[derive(Clone, Debug, PartialEq)]
pub struct Point(Value);

impl From<Value> for Point {
    fn from(value: Value) -> Self {
        Self(value)
    }
}

impl From<&str> for Point {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self(cell.as_slice().into())
    }
}

impl Point {
    pub(crate) fn cell(&self) -> Result<Cell, Error> {
        let form =
            "a grid point is two whole numbers, the column and the row, such as 3,0 or [3, 0]";
        self.integers(form)
    }

    pub(crate) fn node(&self, ids: &Ids) -> Result<Node, Error> {
        ids.node(&Id::from(&self.0))
    }

    /// Exactly `N` whole numbers. `form` says what they should be.
    pub(crate) fn integers<const N: usize>(&self, form: &str) -> Result<[i32; N], Error> {
        let parse = |text: &str| text.trim().parse::<f64>().ok();
        let numbers: Option<Vec<f64>> = match &self.0 {
            Value::String(text) => {
                text.trim().trim_matches(['(', '[', ']', ')']).split(',').map(parse).collect()
            }
            Value::Array(items) => {
                items.iter().map(|item| item.as_f64().or_else(|| parse(item.as_str()?))).collect()
            }
            _ => None,
        };
        let numbers = numbers.and_then(|numbers| <[f64; N]>::try_from(numbers).ok());
        let numbers = numbers
            .filter(|numbers| numbers.iter().all(|number| number.fract() == 0.0))
            .ok_or_else(|| Error::bad_input(format!("cannot read {}; {form}", self.0)))?;
        if numbers.iter().any(|number| number.abs() > f64::from(i32::MAX)) {
            let message =
                format!("{} is outside any grid; count cells from 0 at the top left", self.0);
            return Err(Error::new(ErrorKind::OutOfBounds, message));
        }
        Ok(numbers.map(|number| number as i32))
    }
}
