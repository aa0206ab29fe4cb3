//! What the end of a search proves.

use crate::error::{Error, ErrorKind};
use crate::query::{Quality, Reason, Verdict};

/// The relative error between two sums of the same lengths in different orders.
pub const ROUNDING: f64 = 1e-12;

/// How much a heuristic can overestimate. The kernel always reopens nodes, so it need not be
/// consistent.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Admissibility {
    /// The heuristic is at most this many times the true cost to the goal.
    overestimate: f64,
}

impl Admissibility {
    pub const ADMISSIBLE: Self = Self { overestimate: 1.0 };
    pub const UNKNOWN: Self = Self { overestimate: f64::INFINITY };

    /// The heuristic is at most `ratio` times the true cost.
    pub fn within(ratio: f64) -> Self {
        Self { overestimate: ratio.max(1.0) }
    }

    /// The bound for the maximum of two heuristics.
    pub fn max(self, other: Self) -> Self {
        Self::within(self.overestimate.max(other.overestimate))
    }
}

/// How the open list is ordered, and so what popping the goal proves.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub weight: f64,
    admissibility: Admissibility,
}

/// Why the kernel returned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StopReason {
    /// The goal was popped.
    Goal,
    /// No open node is left.
    Exhausted,
    /// Every path that is left costs more than the limit.
    OverLimit,
    /// A budget was spent.
    Spent(Reason),
    /// The slice was spent.
    Paused,
}

impl Order {
    pub const EXACT: Self = Self { weight: 1.0, admissibility: Admissibility::ADMISSIBLE };

    /// `informed` is false when the heuristic is 0 everywhere, so that a weight changes nothing.
    pub fn new(weight: f64, admissibility: Admissibility, informed: bool) -> Self {
        if informed { Self { weight, admissibility } } else { Self::EXACT }
    }

    /// Whether g + h is a lower bound on the paths through a node.
    pub fn is_admissible(self) -> bool {
        self.admissibility == Admissibility::ADMISSIBLE
    }

    /// Whether f is such a lower bound too, which needs a weight of 1.
    pub fn is_exact(self) -> bool {
        self.is_admissible() && self.weight == 1.0
    }

    /// The verdict on a search. `cost` is that of the goal, if it was popped, and `lower_bound` the
    /// least lower bound among the nodes that are not closed.
    pub fn judge(
        self,
        stop_reason: StopReason,
        cost: f64,
        lower_bound: f64,
        max_cost: Option<f64>,
    ) -> Result<Verdict, Error> {
        if cost.is_infinite() && stop_reason == StopReason::Goal {
            return Err(overflow());
        }
        let lower_bound = lower_bound.min(f64::MAX);
        let incomplete = |reason| Verdict::Incomplete { reason, lower_bound };
        Ok(match stop_reason {
            StopReason::Goal => self.found(cost, lower_bound),
            StopReason::Exhausted => {
                Verdict::NoPath { reason: Reason::Unreachable, lower_bound: None }
            }
            StopReason::OverLimit if max_cost.is_some_and(|limit| lower_bound > limit) => {
                Verdict::NoPath { reason: Reason::OverMaxCost, lower_bound: Some(lower_bound) }
            }
            StopReason::OverLimit => return Err(overflow()),
            StopReason::Spent(reason) => incomplete(reason),
            StopReason::Paused => incomplete(Reason::MaxExpansions),
        })
    }

    /// The order whose guarantee is the ratio of a known path to a known lower bound.
    pub fn by_ratio(cost: f64, lower_bound: f64) -> Self {
        let ratio = if cost <= lower_bound { 1.0 } else { (cost / lower_bound).next_up() };
        Self { weight: 1.0, admissibility: Admissibility::within(ratio) }
    }

    /// The verdict on a path that was not found by a best-first search, such as a smoothed one,
    /// from its cost and a lower bound.
    pub fn judge_by_lower_bound(
        cost: f64,
        lower_bound: f64,
        max_cost: Option<f64>,
    ) -> Result<Verdict, Error> {
        // A straight path on the cheapest ground differs from its lower bound only by rounding.
        let lower_bound = if cost <= lower_bound * (1.0 + ROUNDING) { cost } else { lower_bound };
        let stop_reason = match max_cost {
            Some(most) if lower_bound > most => StopReason::OverLimit,
            Some(most) if cost > most => StopReason::Spent(Reason::Inconclusive),
            _ => StopReason::Goal,
        };
        Self::by_ratio(cost, lower_bound).judge(stop_reason, cost, lower_bound, max_cost)
    }

    fn found(self, cost: f64, lower_bound: f64) -> Verdict {
        let bound = self.weight * self.admissibility.overestimate;
        let (quality, bound, lower_bound) = if bound == 1.0 || cost == 0.0 {
            (Quality::Exact, Some(1.0), cost)
        } else if bound.is_finite() {
            (Quality::Bounded, Some(bound), lower_bound.max((cost / bound).next_down()))
        } else {
            (Quality::Unproven, None, lower_bound)
        };
        Verdict::Found { cost, quality, bound, lower_bound, reason: None }
    }
}

fn overflow() -> Error {
    Error::new(
        ErrorKind::Overflow,
        "any path costs too much to compare exactly: over 1.8e308 or, on a grid, over 1e314 times its \
         cheapest move; lower the largest costs and links, or raise the smallest",
    )
}

#[cfg(test)]
mod tests;
