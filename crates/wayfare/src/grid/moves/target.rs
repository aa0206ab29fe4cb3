//! The goal of a grid search, and the heuristics that point to it.

use crate::grid::Cell;
use crate::lattice::{LatticeMetric, Units};
use crate::query::Heuristic;
use crate::search::{Admissibility, Target, fixed};

/// The octile distance for any move costs: `long * max(dx, dy) + short * min(dx, dy)`. The default
/// is zero everywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Octile {
    long: u64,
    short: u64,
}

impl Octile {
    /// A consistent lower bound on open ground with these straight and diagonal moves.
    #[inline]
    pub fn open_ground(moves: [u64; 2]) -> Self {
        let [long, short] = LatticeMetric::open_ground(moves);
        Self { long, short }
    }

    pub fn metric(self) -> LatticeMetric {
        LatticeMetric::flat(self.long, self.short)
    }

    /// Every amount above 0 by which one of these moves can raise f. The amounts are few only with
    /// no heuristic, or with `open_ground` and a diagonal that costs 1 to 2 straight moves.
    /// Otherwise `None`.
    pub fn f_increases(self, moves @ [s, d]: [u64; 2]) -> Option<[u64; 5]> {
        if self == Self::default() {
            Some([s, d, d, d, d])
        } else {
            (self == Self::open_ground(moves) && (s..=2 * s).contains(&d))
                .then(|| [2 * s - d, 2 * d - 2 * s, d, 2 * s, 2 * d])
        }
    }

    #[inline(always)]
    pub fn at(self, [long, short]: [u64; 2]) -> u64 {
        self.long * long + self.short * short
    }

    #[inline(always)]
    pub fn between(self, a: Cell, b: Cell) -> u64 {
        self.at(long_and_short(a, b))
    }

    /// The same as `at`, for products that may overflow.
    fn saturating_at(self, [long, short]: [u64; 2]) -> u64 {
        self.long
            .saturating_mul(long)
            .saturating_add(self.short.saturating_mul(short))
            .min(fixed::MAX)
    }
}

#[inline(always)]
fn long_and_short(a: Cell, b: Cell) -> [u64; 2] {
    let (dx, dy) = (a[0].abs_diff(b[0]), a[1].abs_diff(b[1]));
    [dx.max(dy).into(), dx.min(dy).into()]
}

/// A goal with the octile heuristic. The cost units guarantee that it does not overflow.
#[derive(Clone, Copy)]
pub struct OctileTarget {
    pub cell: Cell,
    pub octile: Octile,
    pub units: Units,
}

impl OctileTarget {
    /// The target for a query's heuristic, and the distance that it names, unless the target's own
    /// heuristic is that distance.
    #[inline]
    pub fn for_heuristic(
        cell: Cell,
        units: Units,
        heuristic: Heuristic,
    ) -> (Self, Option<LatticeMetric>) {
        let derived = Octile::open_ground(units.cheapest);
        let named = heuristic.metric.map(|metric| LatticeMetric::named::<2>(metric, &units));
        let (octile, named) = match named {
            Some(named) if named == derived.metric() => (derived, None),
            _ => (if heuristic.auto { derived } else { Octile::default() }, named),
        };
        (Self { cell, octile, units }, named)
    }

    /// How far the maximum of this heuristic and a named distance can overestimate.
    #[inline]
    pub fn admissibility_with(&self, named: Option<LatticeMetric>) -> Admissibility {
        named.map_or(Admissibility::ADMISSIBLE, |named| {
            named.admissibility([[1, 0], [1, 1]].into_iter().zip(self.units.cheapest))
        })
    }
}

impl Target<Cell, u64> for OctileTarget {
    #[inline(always)]
    fn is_goal(&self, &cell: &Cell, _: u64) -> bool {
        cell == self.cell
    }

    #[inline(always)]
    fn estimate(&self, &cell: &Cell) -> u64 {
        self.octile.between(cell, self.cell)
    }

    fn report(&self, cost: u64) -> f64 {
        self.units.report(cost)
    }
}

/// A goal whose heuristic is the maximum of the octile distance and a named distance.
pub struct CombinedTarget {
    pub goal: OctileTarget,
    pub named: Option<LatticeMetric>,
}

impl Target<Cell, u64> for CombinedTarget {
    #[inline(always)]
    fn is_goal(&self, cell: &Cell, f: u64) -> bool {
        self.goal.is_goal(cell, f)
    }

    #[inline(always)]
    fn estimate(&self, &cell: &Cell) -> u64 {
        let offset = long_and_short(cell, self.goal.cell);
        let mut h = self.goal.octile.saturating_at(offset);
        if let Some(named) = self.named {
            h = h.max(named.between(cell, self.goal.cell));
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
    fn f_increases_are_those_that_moves_cause() {
        for moves in [[10, 10], [10, 14], [7, 13], [10, 20]] {
            for octile in [Octile::default(), Octile::open_ground(moves)] {
                let mut seen = BTreeSet::from([0]);
                for at @ [x, y] in (0..81).map(|i| [i % 9 - 4, i / 9 - 4]) {
                    let h = octile.between(at, [0, 0]);
                    assert_eq!(octile.metric().between(at, [0, 0]), h);
                    let f = |[dx, dy]: Cell| {
                        moves[usize::from(dx * dy != 0)] + octile.between([x + dx, y + dy], [0, 0])
                    };
                    seen.extend(OFFSETS.map(|offset| f(offset) - h));
                }
                assert_eq!(
                    seen,
                    octile.f_increases(moves).unwrap().into_iter().chain([0]).collect()
                );
            }
        }
    }

    #[test]
    fn other_distances_have_too_many_f_increases() {
        for (octile, moves) in [([10, 21], [10, 21]), ([10, 9], [10, 9]), ([10, 20], [10, 14])] {
            assert_eq!(Octile::open_ground(octile).f_increases(moves), None);
        }
    }
}
