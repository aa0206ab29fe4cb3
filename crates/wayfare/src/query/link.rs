//! A link as the caller describes it, and as an answer reports it.

use std::sync::Arc;

use super::unit::Profile;
use crate::error::{Error, ErrorKind};
use crate::terrain::class_of;

/// A move between any two points: a teleporter, a ladder or a jump. `P` is the map's point type.
///
/// ```
/// use wayfare::Link;
///
/// let ladder = Link::new([1, 0], [3, 0], 4.0).id("ladder").class('l').both_ways();
/// assert_eq!(ladder.class, Some('l'));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[non_exhaustive]
pub struct Link<P> {
    /// Where it is entered.
    pub from: P,
    /// Where it leads.
    pub to: P,
    /// What it costs to take, before its class is priced: 0 or more.
    pub cost: f64,
    /// The name by which answers report it, and by which it is replaced or removed.
    pub id: Option<Arc<str>>,
    /// The letter by which [`Query::cost`](crate::Query::cost) prices or blocks it.
    pub class: Option<char>,
    /// True if it also leads from `to` to `from`, at the same cost.
    pub both_ways: bool,
}

impl<P> Link<P> {
    /// A link that leads one way, with no id and no class.
    pub fn new(from: P, to: P, cost: f64) -> Self {
        Self { from, to, cost, id: None, class: None, both_ways: false }
    }

    /// Names it. A link that is added under an id in use replaces the one that had it.
    pub fn id(self, id: impl Into<Arc<str>>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    /// Gives it a class, which is a letter. A query's [`cost`](crate::Query::cost) for that class
    /// multiplies the link's own cost, or blocks the link.
    pub fn class(self, class: char) -> Self {
        Self { class: Some(class), ..self }
    }

    /// Makes it lead back too.
    pub fn both_ways(self) -> Self {
        Self { both_ways: true, ..self }
    }

    /// The same link between other points, which may be of another type.
    pub fn between<Q>(self, from: Q, to: Q) -> Link<Q> {
        let Self { cost, id, class, both_ways, .. } = self;
        Link { from, to, cost, id, class, both_ways }
    }

    /// Checks all but the ends, which only a map can check.
    pub(crate) fn check(&self) -> Result<(), Error> {
        check_link_cost(self.cost)?;
        if self.id.as_deref() == Some("") {
            return Err(Error::bad_input("a link's id cannot be empty; name it, or leave it out"));
        }
        let is_letter = |class: char| {
            class.is_ascii_alphabetic() && class_of(class).map(char::from) == Some(class)
        };
        match self.class {
            Some(class) if !is_letter(class) => Err(Error::bad_input(format!(
                "a link's class cannot be {class:?}; use a letter other than S and G"
            ))),
            _ => Ok(()),
        }
    }
}

fn check_link_cost(cost: f64) -> Result<(), Error> {
    if cost >= 0.0 && cost.is_finite() {
        return Ok(());
    }
    let message = format!("a link cannot cost {cost}; use a finite number of 0 or more");
    Err(Error::new(ErrorKind::InvalidCost, message))
}

impl Profile {
    /// What a link of this cost and class costs the unit. `None` if its class is blocked, even when
    /// the link is free. The result is finite.
    #[inline]
    pub(crate) fn link_cost(&self, cost: f64, class: Option<char>) -> Option<f64> {
        let factor = class.and_then(|class| self.get(class as u8)).unwrap_or(1.0);
        factor.is_finite().then(|| (cost * factor).min(f64::MAX))
    }
}

/// A leg of a path that takes a link.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkTaken {
    /// The link leads from `path[index]` to `path[index + 1]`.
    pub index: usize,
    /// The link's id, if it has one.
    pub id: Option<Arc<str>>,
}
