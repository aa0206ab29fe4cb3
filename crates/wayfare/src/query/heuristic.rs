//! The choice of heuristic.

use std::str::FromStr;

use crate::error::Error;
use crate::names::look_up;

/// How a search estimates the cost from a point to the goal.
///
/// A named distance is used as written, unscaled. Where it can overestimate, the answer is
/// [`Bounded`](crate::Quality::Bounded) by how much it can, or
/// [`Unproven`](crate::Quality::Unproven).
///
/// ```
/// use wayfare::Heuristic;
///
/// let both = Heuristic::EUCLIDEAN.max(Heuristic::GIVEN);
/// assert_eq!("euclidean,given".parse(), Ok(both));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Heuristic {
    pub(crate) auto: bool,
    /// Whether to use the landmarks even where `auto` would not.
    pub(crate) landmarks: bool,
    /// The largest of the distances named, which is their maximum.
    pub(crate) metric: Option<Metric>,
    pub(crate) given: Option<Given>,
}

/// A distance between positions. Each is nowhere less than the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Metric {
    Chebyshev,
    Euclidean,
    Octile,
    Manhattan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Given {
    Checked,
    Vouched,
}

impl Heuristic {
    /// Derived from the map so that it cannot overestimate. The default.
    pub const AUTO: Self = Self { auto: true, ..Self::ZERO };
    /// No estimate, which makes A* Dijkstra's algorithm.
    pub const ZERO: Self = Self { auto: false, landmarks: false, metric: None, given: None };
    /// [`AUTO`](Self::AUTO), insisting on the landmarks of a prepared map where it has them.
    /// `AUTO` passes them over for plain A* on uniform ground, which can be faster without.
    pub const LANDMARKS: Self = Self { landmarks: true, ..Self::AUTO };
    /// The sum of the distances along each axis.
    pub const MANHATTAN: Self = Self::distance(Metric::Manhattan);
    /// The distance by straight moves of length 1 and diagonal moves of length sqrt(2).
    pub const OCTILE: Self = Self::distance(Metric::Octile);
    /// The largest distance along one axis.
    pub const CHEBYSHEV: Self = Self::distance(Metric::Chebyshev);
    /// The straight-line distance.
    pub const EUCLIDEAN: Self = Self::distance(Metric::Euclidean);
    /// The `h` of a graph's nodes, checked against the true costs to the goal. The check can take
    /// a search of its own, which the query's budgets do not count.
    pub const GIVEN: Self = Self { given: Some(Given::Checked), ..Self::ZERO };
    /// [`GIVEN`](Self::GIVEN) without the check: you promise that it never overestimates.
    pub const VOUCHED: Self = Self { given: Some(Given::Vouched), ..Self::ZERO };

    /// The names that a heuristic is parsed from.
    pub const NAMES: &[&str] =
        &["auto", "zero", "manhattan", "octile", "chebyshev", "euclidean", "given", "landmarks"];
    const NAMED: [Self; Self::NAMES.len()] = [
        Self::AUTO,
        Self::ZERO,
        Self::MANHATTAN,
        Self::OCTILE,
        Self::CHEBYSHEV,
        Self::EUCLIDEAN,
        Self::GIVEN,
        Self::LANDMARKS,
    ];

    const fn distance(metric: Metric) -> Self {
        Self { metric: Some(metric), ..Self::ZERO }
    }

    /// Whether it is all derived from the map.
    pub(crate) fn is_derived(self) -> bool {
        self.auto && self.metric.is_none() && self.given.is_none()
    }

    pub(crate) fn check_on_cells(self) -> Result<(), Error> {
        let message = "heuristic cannot be \"given\" on a grid, whose cells have no h; use auto";
        self.given.map_or(Ok(()), |_| Err(Error::invalid_option(message)))
    }

    /// The larger of two heuristics at every point.
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        Self {
            auto: self.auto || other.auto,
            landmarks: self.landmarks || other.landmarks,
            metric: self.metric.max(other.metric),
            given: self.given.max(other.given),
        }
    }
}

impl Default for Heuristic {
    fn default() -> Self {
        Self::AUTO
    }
}

impl FromStr for Heuristic {
    type Err = Error;

    /// Reads a name, or several with commas between them for their maximum.
    fn from_str(text: &str) -> Result<Self, Error> {
        let named = |name| look_up("heuristic", Self::NAMES, &Self::NAMED, name);
        text.split(',').try_fold(Self::ZERO, |all, name| Ok(all.max(named(name)?)))
    }
}

#[cfg(test)]
mod tests;
