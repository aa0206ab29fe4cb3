//! The limits on a search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::Error;

/// A flag that stops searches, from any thread. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not yet raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends every search that holds this flag, within 256 expansions.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The limits that can be raised while a search is paused.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    pub max_expansions: Option<u64>,
    pub max_memory: Option<usize>,
    pub max_cost: Option<f64>,
    pub cancel: Option<Cancel>,
}

impl Budget {
    pub fn check(&self) -> Result<(), Error> {
        match self.max_cost {
            Some(cost) if cost.is_nan() || cost < 0.0 => Err(Error::invalid_option(format!(
                "max_cost cannot be {cost}; use 0 or more, or leave it out for no limit"
            ))),
            _ => Ok(()),
        }
    }
}
