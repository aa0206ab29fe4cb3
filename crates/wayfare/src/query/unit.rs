//! What one unit makes of the ground.

use std::fmt;
use std::sync::Arc;

use crate::error::{Error, ErrorKind};
use crate::terrain::{Ground, WALL, class_of};

/// The costs of some terrain classes, in order of class. Infinite is blocked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile(pub Vec<(char, f64)>);

impl Profile {
    pub fn set(&mut self, class: char, cost: f64) {
        match self.0.binary_search_by_key(&class, |entry| entry.0) {
            Ok(at) => self.0[at].1 = cost,
            Err(at) => self.0.insert(at, (class, cost)),
        }
    }

    #[inline]
    pub fn get(&self, class: u8) -> Option<f64> {
        self.0.iter().find(|entry| entry.0 == char::from(class)).map(|entry| entry.1)
    }

    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        self.0.iter().try_for_each(|&(class, cost)| {
            if class_of(class).map(char::from) != Some(class) {
                Err(Error::invalid_option(format!(
                    "cost cannot be set for {class:?}; use a letter, a digit from 1 to 9, '#', or '.', which S and G are read as"
                )))
            } else if cost > 0.0 {
                Ok(())
            } else {
                let message = format!("cost of {class:?} cannot be {cost}; use a number above 0, or blocked");
                Err(Error::new(ErrorKind::InvalidCost, message))
            }
        })
    }
}

/// The extra cost of each point.
pub struct Overlay<P>(pub Arc<dyn Fn(P) -> f64 + Send + Sync>);

impl<P> Clone for Overlay<P> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<P> fmt::Debug for Overlay<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Overlay")
    }
}

impl Ground {
    /// What it costs a unit with this profile to enter. Infinite if it cannot.
    #[inline]
    pub(crate) fn cost_for(self, profile: &Profile) -> f64 {
        profile.get(self.class).unwrap_or(if self.class == WALL {
            f64::INFINITY
        } else {
            self.cost
        })
    }
}
