//! Costs that add and compare without drift.

use std::cmp::Ordering;
use std::fmt::Debug;

use super::fixed;
use crate::error::{Error, ErrorKind};

/// A cost as the kernel holds it: never negative, and totally ordered.
pub trait Cost: Copy + Ord + Debug {
    const ZERO: Self;
    /// The highest cost that can be compared. A node past it is never expanded, so a path cost plus
    /// one move and one heuristic value cannot wrap around.
    const CAP: Self;

    fn plus(self, other: Self) -> Self;

    /// `self + weight * h`, never rounded up by more than one part in 2^51.
    fn plus_weighted(self, weight: f64, h: Self) -> Self;

    /// The largest cost that is reported as `limit` or less.
    fn at_most(limit: f64, report: impl Fn(Self) -> f64) -> Self;

    /// The highest path cost that a search accepts.
    fn limit(max_cost: Option<f64>, report: impl Fn(Self) -> f64) -> Self {
        max_cost.map_or(Self::CAP, |limit| Self::at_most(limit, report))
    }

    /// Whether `(self, tie)` sorts before `(other, other_tie)`.
    #[inline]
    fn precedes(self, tie: u32, other: Self, other_tie: u32) -> bool {
        (self, tie) < (other, other_tie)
    }
}

/// The largest whole number up to the cap that is reported as `limit` or less.
macro_rules! whole_at_most {
    () => {
        fn at_most(limit: f64, report: impl Fn(Self) -> f64) -> Self {
            let fits = |cost: &Self| *cost <= Self::CAP && report(*cost) <= limit;
            let with_bit =
                |cost: Self, bit: u32| Some(cost | 1 << bit).filter(fits).unwrap_or(cost);
            (0..Self::BITS).rev().fold(0, with_bit)
        }
    };
}

/// Fixed point, in units that the space chooses. A move or estimate is at most `CAP + 1`.
impl Cost for u128 {
    const ZERO: Self = 0;
    const CAP: Self = 1 << 126;

    #[inline]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline]
    fn plus_weighted(self, weight: f64, h: Self) -> Self {
        self.saturating_add((h as f64 * weight) as Self)
    }

    whole_at_most!();
}

/// Fixed point in units that the space chooses, and floating point past [`fixed::MAX`].
impl Cost for u64 {
    const ZERO: Self = 0;
    const CAP: Self = fixed::INFINITE - 1;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        fixed::add(self, other)
    }

    #[inline]
    fn plus_weighted(self, weight: f64, h: Self) -> Self {
        fixed::add(self, fixed::times(h, weight))
    }

    whole_at_most!();

    #[inline]
    fn precedes(self, tie: u32, other: Self, other_tie: u32) -> bool {
        // One wide comparison compiles to no branch.
        let wide = |cost: u64, tie: u32| u128::from(cost) << 64 | u128::from(tie);
        wide(self, tie) < wide(other, other_tie)
    }
}

/// A plain `f64` of 0 or more, for geometric lengths, which are inexact anyway. Its bit patterns
/// sort in the same order as its values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Length(pub f64);

impl Eq for Length {}

impl Ord for Length {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.to_bits().cmp(&other.0.to_bits())
    }
}

impl PartialOrd for Length {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Cost for Length {
    const ZERO: Self = Self(0.0);
    const CAP: Self = Self(f64::MAX);

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline]
    fn plus_weighted(self, weight: f64, h: Self) -> Self {
        Self(self.0 + weight * h.0)
    }

    fn at_most(limit: f64, _: impl Fn(Self) -> f64) -> Self {
        Self(limit.min(f64::MAX) + 0.0)
    }

    #[inline(always)]
    fn precedes(self, tie: u32, other: Self, other_tie: u32) -> bool {
        self.0.to_bits().precedes(tie, other.0.to_bits(), other_tie)
    }
}

/// A sum of `f64` weights, kept with its rounding error (a double-double).
///
/// It has 106 bits at any scale. A sum is exact, and so the same in any order, while it is under
/// 2^52 times its smallest term; beyond that it errs by one part in 10^31.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sum {
    /// The sum, rounded to the nearest `f64`.
    high: f64,
    /// What that rounding left out.
    low: f64,
}

impl Sum {
    #[inline]
    pub const fn new(weight: f64) -> Self {
        Self { high: weight, low: 0.0 }
    }

    /// The cost of one move, as a user gave it.
    #[inline]
    pub fn of_move(cost: f64) -> Result<Self, Error> {
        if cost >= 0.0 && cost.is_finite() {
            // -0 becomes 0.
            return Ok(Self::new(cost.abs()));
        }
        let message = format!(
            "a move cannot cost {cost}; use a finite weight of 0 or more, and leave out a move \
             that cannot be made"
        );
        Err(Error::new(ErrorKind::InvalidCost, message))
    }

    /// A heuristic value, made finite and not negative. NaN is 0.
    #[inline]
    pub fn of_estimate(h: f64) -> Self {
        Self::new(if h > 0.0 { h.min(f64::MAX / 4.0) } else { 0.0 })
    }

    #[inline]
    pub fn value(self) -> f64 {
        self.high
    }
}

impl Eq for Sum {}

impl PartialOrd for Sum {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Sum {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // Neither half is ever NaN.
        (self.high, self.low).partial_cmp(&(other.high, other.low)).unwrap_or(Ordering::Equal)
    }
}

impl Cost for Sum {
    const ZERO: Self = Self { high: 0.0, low: 0.0 };
    const CAP: Self = Self { high: f64::MAX, low: f64::INFINITY };

    #[inline]
    fn plus(self, other: Self) -> Self {
        // Knuth's two-sum of the high halves, then Dekker's renormalisation.
        let sum = self.high + other.high;
        let from_other = sum - self.high;
        let error = (self.high - (sum - from_other)) + (other.high - from_other);
        let rest = error + (self.low + other.low);
        let high = sum + rest;
        if high.is_finite() {
            Self { high, low: rest - (high - sum) }
        } else {
            Self::new(f64::INFINITY)
        }
    }

    #[inline]
    fn plus_weighted(self, weight: f64, h: Self) -> Self {
        self.plus(Self::new(h.high * weight))
    }

    fn at_most(limit: f64, _: impl Fn(Self) -> f64) -> Self {
        Self { high: limit, ..Self::CAP }.min(Self::CAP)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sum(weights: &[f64]) -> Sum {
        weights.iter().fold(Sum::ZERO, |sum, &weight| sum.plus(Sum::new(weight)))
    }

    #[test]
    fn tiny_weights_stay_apart_behind_huge_ones() {
        assert!(sum(&[1e12, 1e-9]) < sum(&[1e12, 2e-9]));
        assert!(sum(&[1e-300, 1e-300]) < sum(&[3e-300]));
    }

    #[test]
    fn order_of_terms_does_not_change_a_sum() {
        assert_eq!(sum(&[0.1, 0.2, 0.3]), sum(&[0.3, 0.2, 0.1]));
    }

    #[test]
    fn sum_past_the_largest_float_is_past_the_cap() {
        assert!(sum(&[f64::MAX]) <= Sum::CAP);
        assert!(sum(&[1e308, 1e308, 1.0]) > Sum::CAP);
        assert_eq!(Sum::at_most(f64::INFINITY, Sum::value), Sum::CAP);
    }

    #[test]
    fn limit_is_the_largest_cost_reported_within_it() {
        assert_eq!(u64::at_most(2.5, |cost| cost as f64 / 10.0), 25);
        assert_eq!(u64::at_most(1e300, |cost| cost as f64), u64::CAP);
        let rounded_down = sum(&[1.0, 1e-20]);
        assert!(rounded_down <= Sum::at_most(rounded_down.value(), Sum::value));
    }
}
