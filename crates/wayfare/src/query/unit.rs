//! The terrain costs of one unit: its profile and its overlays.

use std::sync::Arc;

use super::{Callback, QueryOption};
use crate::error::{Error, ErrorKind};
use crate::terrain::{Ground, WALL, class_of};

/// What some terrain classes cost one unit, as [`Query::cost`](crate::Query::cost) sets them.
///
/// ```
/// let grid: wayfare::Grid = ".w".parse()?;
/// let mut profile = wayfare::Profile::default();
/// profile.set('w', 5.0);
/// assert_eq!(grid.cost_for([1, 0], &profile), 5.0);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile(pub(crate) Vec<(char, f64)>);

impl Profile {
    /// Gives a class a cost above 0. Infinity blocks it.
    pub fn set(&mut self, class: char, cost: f64) {
        match self.0.binary_search_by_key(&class, |entry| entry.0) {
            Ok(at) => self.0[at].1 = cost,
            Err(at) => self.0.insert(at, (class, cost)),
        }
    }

    /// Each class that has a cost, in order.
    pub fn costs(&self) -> &[(char, f64)] {
        &self.0
    }

    #[inline]
    pub(crate) fn get(&self, class: u8) -> Option<f64> {
        self.0.iter().find(|entry| entry.0 == char::from(class)).map(|entry| entry.1)
    }

    /// Refuses a class that no map has, and a cost that is not above 0.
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

/// The ends of some arcs, and the extra cost of each.
pub type ArcOverlay = Arc<[([u32; 2], f64)]>;

pub(super) fn check_arc_overlay(arcs: &ArcOverlay) -> Result<(), Error> {
    match arcs.iter().find(|(_, extra)| extra.is_nan() || *extra < 0.0) {
        Some((_, extra)) => {
            Err(QueryOption::ArcOverlay.invalid(extra, "use 0 or more, or blocked"))
        }
        None => Ok(()),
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
