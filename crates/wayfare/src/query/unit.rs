//! The terrain costs of one unit: its profile and its overlay.

use super::Callback;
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
pub type Overlay<P> = Callback<P, f64>;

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
