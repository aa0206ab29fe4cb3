//! The goal of a grid search, and the heuristics that point to it.

use super::Cell;
use super::layout::Layout;
use crate::landmarks::Landmarks;
use crate::lattice::{Gauge, TOO_DEAR, Units};
use crate::search::Target;

/// A distance of the form `long * max(dx, dy) + short * min(dx, dy)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Linear {
    long: u64,
    short: u64,
}

impl Linear {
    /// A consistent lower bound on open ground with these straight and diagonal moves.
    #[inline]
    pub fn open_ground(moves: [u64; 2]) -> Self {
        let [long, short] = Gauge::open_ground(moves);
        Self { long, short }
    }

    pub fn gauge(self) -> Gauge {
        Gauge::flat(self.long, self.short)
    }

    /// Every amount above 0 by which one of these moves can raise f, if they are few: with no
    /// heuristic, or with `open_ground` and a diagonal of 1 to 2 straight moves.
    pub fn rises(self, moves @ [s, d]: [u64; 2]) -> Option<[u64; 5]> {
        if self == Self::default() {
            Some([s, d, d, d, d])
        } else {
            (self == Self::open_ground(moves) && (s..=2 * s).contains(&d))
                .then(|| [2 * s - d, 2 * d - 2 * s, d, 2 * s, 2 * d])
        }
    }

    #[inline(always)]
    fn at(self, [long, short]: [u64; 2]) -> u64 {
        self.long * long + self.short * short
    }

    #[inline(always)]
    pub fn between(self, a: Cell, b: Cell) -> u64 {
        self.at(long_and_short(a, b))
    }

    /// `at`, where the products may not fit.
    fn saturating_at(self, [long, short]: [u64; 2]) -> u64 {
        self.long
            .saturating_mul(long)
            .saturating_add(self.short.saturating_mul(short))
            .min(TOO_DEAR)
    }
}

#[inline(always)]
fn long_and_short(a: Cell, b: Cell) -> [u64; 2] {
    let (dx, dy) = (a[0].abs_diff(b[0]), a[1].abs_diff(b[1]));
    [dx.max(dy).into(), dx.min(dy).into()]
}

/// A goal with a linear heuristic on the cheapest moves, which the units keep from overflowing.
#[derive(Clone, Copy)]
pub struct Goal {
    pub cell: Cell,
    pub linear: Linear,
    pub units: Units,
}

impl Target<Cell, u64> for Goal {
    #[inline(always)]
    fn is_goal(&self, &cell: &Cell, _: u64) -> bool {
        cell == self.cell
    }

    #[inline(always)]
    fn estimate(&self, &cell: &Cell) -> u64 {
        self.linear.between(cell, self.cell)
    }

    fn report(&self, cost: u64) -> f64 {
        self.units.report(cost)
    }
}

/// A goal with any heuristic: the maximum of a linear one, a named one and the landmarks'.
pub struct AnyGoal<'a> {
    pub layout: &'a Layout,
    pub landmarks: Option<&'a Landmarks>,
    pub goal: Goal,
    pub named: Option<Gauge>,
}

impl Target<Cell, u64> for AnyGoal<'_> {
    #[inline(always)]
    fn is_goal(&self, cell: &Cell, f: u64) -> bool {
        self.goal.is_goal(cell, f)
    }

    #[inline(always)]
    fn estimate(&self, &cell: &Cell) -> u64 {
        let offset = long_and_short(cell, self.goal.cell);
        let mut h = self.goal.linear.saturating_at(offset);
        if let Some(named) = self.named {
            h = h.max(named.between(cell, self.goal.cell));
        }
        if let Some(landmarks) = self.landmarks {
            let [cell, goal] = [cell, self.goal.cell].map(|cell| self.layout.id(cell) as usize);
            h = h.max(self.goal.units.step(0, landmarks.estimate(cell, goal)));
        }
        h
    }

    fn report(&self, cost: u64) -> f64 {
        self.goal.report(cost)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::lattice::OFFSETS;

    #[test]
    fn rises_are_those_that_moves_cause() {
        for moves in [[10, 10], [10, 14], [7, 13], [10, 20]] {
            for linear in [Linear::default(), Linear::open_ground(moves)] {
                let mut seen = BTreeSet::from([0]);
                for at @ [x, y] in (0..81).map(|i| [i % 9 - 4, i / 9 - 4]) {
                    let h = linear.between(at, [0, 0]);
                    assert_eq!(linear.gauge().between(at, [0, 0]), h);
                    let f = |[dx, dy]: Cell| {
                        moves[usize::from(dx * dy != 0)] + linear.between([x + dx, y + dy], [0, 0])
                    };
                    seen.extend(OFFSETS.map(|offset| f(offset) - h));
                }
                assert_eq!(seen, linear.rises(moves).unwrap().into_iter().chain([0]).collect());
            }
        }
    }

    #[test]
    fn other_distances_have_too_many_rises() {
        for (linear, moves) in [([10, 21], [10, 21]), ([10, 9], [10, 9]), ([10, 20], [10, 14])] {
            assert_eq!(Linear::open_ground(linear).rises(moves), None);
        }
    }
}
