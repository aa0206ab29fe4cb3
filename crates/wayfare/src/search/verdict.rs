//! What the end of a search proves.

use crate::answer::{Quality, Reason, Verdict};
use crate::error::{Error, ErrorKind};

/// Sums of the same lengths in two orders differ by less than this share.
pub const ROUNDING: f64 = 1e-12;

/// What is known about a heuristic. The kernel always reopens, so consistency is never needed.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Claim {
    /// The heuristic is at most this many times the true cost to the goal.
    overestimate: f64,
}

impl Claim {
    pub const ADMISSIBLE: Self = Self { overestimate: 1.0 };
    pub const UNKNOWN: Self = Self { overestimate: f64::INFINITY };

    /// The heuristic is at most `ratio` times the true cost.
    pub fn within(ratio: f64) -> Self {
        Self { overestimate: ratio.max(1.0) }
    }

    /// The claim of the maximum of two heuristics.
    pub fn max(self, other: Self) -> Self {
        Self::within(self.overestimate.max(other.overestimate))
    }
}

/// How the open list is ordered, and so what popping the goal proves.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub weight: f64,
    claim: Claim,
}

/// Why the kernel returned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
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
    pub const EXACT: Self = Self { weight: 1.0, claim: Claim::ADMISSIBLE };

    /// `informed` is false when the heuristic is 0 everywhere, so that a weight changes nothing.
    pub fn new(weight: f64, claim: Claim, informed: bool) -> Self {
        if informed { Self { weight, claim } } else { Self::EXACT }
    }

    /// Whether g + h is a lower bound on the paths through a node.
    pub fn is_admissible(self) -> bool {
        self.claim == Claim::ADMISSIBLE
    }

    /// Whether f itself is.
    pub fn is_exact(self) -> bool {
        self.is_admissible() && self.weight == 1.0
    }

    /// The verdict on a search. `cost` is that of the goal, if it was popped, and `floor` the
    /// least lower bound among the nodes that are not closed.
    pub fn judge(
        self,
        ending: Ending,
        cost: f64,
        floor: f64,
        max_cost: Option<f64>,
    ) -> Result<Verdict, Error> {
        let incomplete = |reason| Verdict::Incomplete { reason, lower_bound: floor };
        Ok(match ending {
            Ending::Goal => self.found(cost, floor),
            Ending::Exhausted => Verdict::NoPath { reason: Reason::Unreachable, lower_bound: None },
            Ending::OverLimit if max_cost.is_some_and(|limit| floor > limit) => {
                Verdict::NoPath { reason: Reason::OverMaxCost, lower_bound: Some(floor) }
            }
            Ending::OverLimit => return Err(overflow()),
            Ending::Spent(reason) => incomplete(reason),
            Ending::Paused => incomplete(Reason::MaxExpansions),
        })
    }

    /// The order of a search that has found a path by any means, and knows only this lower bound.
    pub fn by_ratio(cost: f64, floor: f64) -> Self {
        let ratio = if cost <= floor { 1.0 } else { (cost / floor).next_up() };
        Self { weight: 1.0, claim: Claim::within(ratio) }
    }

    /// The verdict on a path of straight legs that was found by any means, given a lower bound.
    pub fn judge_by_floor(cost: f64, floor: f64, max_cost: Option<f64>) -> Result<Verdict, Error> {
        // Only rounding parts a straight leg on the cheapest ground from its bound.
        let floor = if cost <= floor * (1.0 + ROUNDING) { cost } else { floor };
        let ending = match max_cost {
            Some(most) if floor > most => Ending::OverLimit,
            Some(most) if cost > most => Ending::Spent(Reason::Inconclusive),
            _ => Ending::Goal,
        };
        Self::by_ratio(cost, floor).judge(ending, cost, floor, max_cost)
    }

    fn found(self, cost: f64, floor: f64) -> Verdict {
        let bound = self.weight * self.claim.overestimate;
        let (quality, bound, lower_bound) = if bound == 1.0 || cost == 0.0 {
            (Quality::Exact, Some(1.0), cost)
        } else if bound.is_finite() {
            (Quality::Bounded, Some(bound), floor.max((cost / bound).next_down()))
        } else {
            (Quality::Unproven, None, floor)
        };
        Verdict::Found { cost, quality, bound, lower_bound, reason: None }
    }
}

fn overflow() -> Error {
    Error::new(
        ErrorKind::Overflow,
        "any path costs too much to compare exactly: over 1.8e308 or, on a grid, over 8e8 times its \
         cheapest move; lower the largest costs and links, or raise the smallest (diagonal_cost included)",
    )
}

#[cfg(test)]
mod tests;
