//! The rules for where a query may end, which are the same on every kind of map.
//!
//! | What the map finds | Without `nearest` | With `nearest` |
//! |---|---|---|
//! | The start is blocked | `start_blocked` | `start_blocked` |
//! | A free point within `within` of a goal may be reachable | Search | Search |
//! | There are such points, but none is reachable | `unreachable` | Partial, `unreachable` |
//! | There is no such point | `goal_blocked` | Partial, `goal_blocked` |
//!
//! Finding those points is geometry, and each kind of map does it in its own way.

use super::Options;
use super::answer::{Answer, Reason};

/// What counts as arriving, and what to do if the start cannot arrive.
#[derive(Clone, Copy, Default)]
pub struct GoalPolicy {
    /// The search may end this far from a goal.
    pub within: f64,
    pub nearest: bool,
    /// Set when the search goes to the closest reachable points in place of the goals.
    pub partial_reason: Option<Reason>,
}

impl GoalPolicy {
    #[inline]
    pub fn new(options: &Options) -> Self {
        Self { within: options.within, nearest: options.nearest, partial_reason: None }
    }

    /// True if the path must end on a goal itself.
    #[inline]
    pub fn is_strict(self) -> bool {
        self.within == 0.0 && !self.nearest
    }

    /// Records that no goal can be reached. `is_any_free` is true if the unit can stand at or
    /// `within` some goal.
    ///
    /// Returns the reason for `no_path`. With `nearest` it returns `None`: the caller then searches
    /// for the closest reachable points, and must end exactly on one of them.
    #[must_use]
    pub fn no_goal_is_reachable(&mut self, is_any_free: bool) -> Option<Reason> {
        let reason = if is_any_free { Reason::Unreachable } else { Reason::GoalBlocked };
        if !self.nearest {
            return Some(reason);
        }
        (self.within, self.partial_reason) = (0.0, Some(reason));
        None
    }

    /// The distance by which `nearest` ranks a point, given its distance to each goal. `None`
    /// without `nearest`.
    pub fn nearest_distance(self, distances: impl Iterator<Item = f64>) -> Option<f64> {
        self.nearest.then(|| distances.reduce(f64::min))?
    }

    /// Marks a found path as partial if it leads to a substitute for the goals.
    pub fn mark_partial<P>(self, answer: &mut Answer<P>) {
        self.partial_reason.into_iter().for_each(|reason| answer.mark_partial(reason));
    }
}
