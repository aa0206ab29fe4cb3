//! Query options, as a program sets them.

use std::sync::Arc;

use serde_json::{Value, json};
use wayfare::ErrorKind;

use super::{Xyz, points};
use crate::terrain::read_profile;
use crate::{Error, Options};

/// [`Options`] that a refused value leaves as they were.
#[derive(Clone, Debug, Default)]
pub struct Settings(pub(super) Options);

impl Settings {
    /// As [`Options::set`], with `max_index_memory` too.
    pub fn set(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        let mut options = self.0.clone();
        match (name, value) {
            ("max_index_memory", Value::Null) => options.set_max_index_memory(None)?,
            ("max_index_memory", Value::String(text)) => {
                options.set_max_index_memory(Some(text))?
            }
            ("max_index_memory", _) => options.set_max_index_memory(Some(&value.to_string()))?,
            _ => options.set(name, value)?,
        }
        self.0 = options;
        Ok(())
    }

    /// Gives one terrain class a cost. Infinity blocks it.
    pub fn set_cost(&mut self, class: &str, cost: f64) -> Result<(), Error> {
        let entry = read_profile(&json!({class: cost.to_string()}), None)?;
        self.0.cost.retain(|(known, _)| known != class);
        self.0.cost.extend(entry);
        Ok(())
    }

    /// Replaces the overlay with an extra cost for each of some cells. Infinity blocks one.
    pub fn set_overlay(&mut self, cells: &[Xyz], costs: &[f64]) -> Result<(), Error> {
        if cells.len() != costs.len() || !costs.iter().all(|&cost| cost >= 0.0) {
            return Err(Error::new(
                ErrorKind::InvalidOption,
                "the overlay does not fit; give each of its cells a cost of 0 or more",
            ));
        }
        let overlay = points(cells).into_iter().zip(costs.iter().copied());
        self.0.overlay = (!cells.is_empty()).then(|| Arc::new(overlay.collect()));
        Ok(())
    }

    pub(super) fn untraced(&self) -> Result<&Options, Error> {
        match self.0.trace() {
            None => Ok(&self.0),
            Some(_) => Err(Error::new(
                ErrorKind::InvalidOption,
                "only a single call of path can be traced; leave out trace",
            )),
        }
    }
}
