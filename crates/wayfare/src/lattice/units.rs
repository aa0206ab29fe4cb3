//! The fixed-point costs of one query on one map.
//!
//! A straight move is a multiple of 543,339,720 units and the default diagonal the same multiple
//! of 768,398,401. Their ratio is a convergent of sqrt(2), so sums keep their true order up to 500
//! million diagonal moves. The multiple is a power of ten, which keeps short decimals exact.

use std::f64::consts::SQRT_2;

use crate::error::{Error, ErrorKind};
use crate::search::fixed;

const STRAIGHT: f64 = 543_339_720.0;
const DIAGONAL: f64 = 768_398_401.0;
/// If the cheapest move costs less than the first number, the scale would overflow an `f64`. All
/// costs are then first multiplied by the second, which is a power of two.
const TINY: (f64, f64) = (1e-280, (1_u128 << 100) as f64);
/// The scale is never chosen for a cost below this, because ordinary paths would then overflow.
const FINEST: f64 = 1e-300;
/// If the costs differ by more than this ratio and some path may not fit in fixed point, the
/// [`binary_scale`] is used.
const FAR_APART: f64 = 1e6;

pub const SQRT_3: f64 = 1.732_050_807_568_877_2;

/// The bounds on a map's costs, from which the scale is chosen.
#[derive(Clone, Copy)]
pub struct CostSummary {
    /// No free cell costs less than the first or more than the second.
    pub costs: (f64, f64),
    /// Entering every free cell and taking every link once costs no more than this.
    pub total: f64,
    /// The least cost above 0 of a link, if a path can consist of links alone. Otherwise infinite:
    /// the rounding error of a link is negligible next to the cost of a move.
    pub least_link: f64,
    /// The sum of the map's sides.
    pub across: f64,
}

/// The conversion between costs and the whole numbers ("units") that a search adds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Units {
    /// The units in a straight and in a diagonal move into a cell that costs 1.
    pub lengths: [f64; 2],
    /// Units in a diagonal of length sqrt(2).
    root_two: f64,
    /// Costs are multiplied by this before they are converted. See [`TINY`].
    pub factor: f64,
    /// The cost of a straight and of a diagonal move into the cheapest cell. With four moves, the
    /// diagonal is two straight moves. Both are capped at [`fixed::MAX`], which keeps a heuristic
    /// admissible.
    pub cheapest: [u64; 2],
    /// True if no path, and no distance across the map, costs more than [`fixed::MAX`].
    pub fits_every_path: bool,
    /// True if `fits_every_path` holds and every free cell costs the same.
    pub is_uniform: bool,
    /// True if each diagonal costs one extra unit to break ties. `report` removes those units.
    has_tie_break: bool,
    pub has_diagonals: bool,
}

impl Units {
    /// Chooses the largest power of ten at which the most expensive possible path fits in fixed
    /// point, such that the cheapest move has between 5e8 and 5e13 units. If none fits, the most
    /// expensive paths are summed in floating point.
    pub fn new(summary: CostSummary, diagonal_cost: Option<f64>) -> Result<Self, Error> {
        let (has_diagonals, diagonal_cost) =
            (diagonal_cost.is_some(), diagonal_cost.unwrap_or(1.0));
        let (cheapest, highest) = summary.costs;
        let mut least = cheapest * diagonal_cost.min(1.0);
        if summary.least_link < least / 1e3 {
            least = summary.least_link;
        }

        let factor = if least < TINY.0 { TINY.1 } else { 1.0 };
        let is_too_fine = least < FINEST;
        let (least, highest) = (factor * least.max(FINEST), factor * highest);
        let worst_path =
            factor * (summary.total + cheapest * summary.across) * diagonal_cost.max(1.0);
        if least > 1e280 {
            let message =
                format!("the cheapest move costs {least:e}; scale the costs to under 1e280");
            return Err(Error::new(ErrorKind::Overflow, message));
        }
        let mut scale = 1e4;
        while least * scale < 1e4 {
            scale *= 10.0;
        }
        let fits = |scale: f64| !is_too_fine && worst_path * scale * STRAIGHT <= fixed::MAX as f64;
        while (least * scale >= 1e5 || !fits(scale)) && least * scale >= 10.0 {
            scale /= 10.0;
        }
        if is_too_fine || !fits(scale) && highest > FAR_APART * least {
            scale = binary_scale(least);
        }
        let (straight, root_two) = (scale * STRAIGHT, scale * DIAGONAL);
        let diagonal = if diagonal_cost == SQRT_2 { root_two } else { straight * diagonal_cost };
        let mut units = Self {
            lengths: [straight, diagonal],
            root_two,
            factor,
            cheapest: [0; 2],
            fits_every_path: fits(scale),
            is_uniform: fits(scale) && cheapest == summary.costs.1,
            has_diagonals,
            has_tie_break: false,
        };
        let [straight, diagonal] =
            [0, 1].map(|heading| units.step(heading, cheapest).min(fixed::MAX));
        units.cheapest = [straight, if has_diagonals { diagonal } else { 2 * straight }];
        Ok(units)
    }

    /// The cost of a 2D move into a cell of this cost. It is never 0, and never decreases as the
    /// cell's cost rises.
    #[inline(always)]
    pub fn step(&self, heading: u8, cell_cost: f64) -> u64 {
        fixed::product(self.lengths[usize::from(heading % 2)], self.factor * cell_cost).max(1)
    }

    /// Converts a cost that has no length, such as a link's, to units.
    #[inline]
    pub fn of(&self, cost: f64) -> u64 {
        fixed::product(self.lengths[0], self.factor * cost)
    }

    /// Like `step`, for a move that changes this many axes at once.
    #[inline(always)]
    pub fn step_along(&self, axes: usize, cell_cost: f64) -> u64 {
        let length =
            if axes == 3 { self.lengths[0] * SQRT_3 } else { self.lengths[usize::from(axes == 2)] };
        fixed::product(length, self.factor * cell_cost).max(1)
    }

    /// Lengths of 1, sqrt(2) and sqrt(3), in units, for a heuristic.
    pub fn plain_lengths(&self) -> [u64; 3] {
        [self.lengths[0], self.root_two, self.lengths[0] * SQRT_3]
            .map(|length| fixed::product(length, self.factor).min(fixed::MAX))
    }

    /// If the terrain is uniform and a diagonal costs the same as a straight move, adds one unit to
    /// the diagonal. The search then picks the cheapest path with the fewest diagonals, and the
    /// canonical ordering holds. The extra units never add up to a whole move, because a path has
    /// fewer moves than a move has units.
    pub fn prefer_straight_moves(&mut self, free_cells: u64) {
        let [straight, diagonal] = self.cheapest;
        if self.is_uniform && straight == diagonal && free_cells < straight / 2 {
            self.cheapest[1] += 1;
            self.has_tie_break = true;
        }
    }

    /// True if there are diagonal moves, and their length is sqrt(2).
    pub fn has_root_two_diagonal(&self) -> bool {
        self.has_diagonals && self.lengths[1] == self.root_two
    }

    /// True if canonical moves are enough wherever neighbouring cells cost the same.
    pub fn has_canonical_order(&self) -> bool {
        // Floating-point sums can hide which of two paths is cheaper.
        self.fits_every_path && self.has_canonical_lengths()
    }

    /// The same for a path that costs at most half of [`fixed::MAX`], on a map with no cell that
    /// costs more than `highest`.
    pub fn has_canonical_order_at_first(&self, highest: f64) -> bool {
        self.step(1, highest) <= fixed::MAX / 8 && self.has_canonical_lengths()
    }

    fn has_canonical_lengths(&self) -> bool {
        let [straight, diagonal] = self.cheapest;
        // Both inequalities must stay strict after rounding, on cells of any cost.
        let gap = if self.is_uniform { 1 } else { 8 };
        !self.has_diagonals || straight + gap <= diagonal && diagonal + gap <= 2 * straight
    }

    /// Converts units back to a cost.
    #[inline]
    pub fn report(&self, cost: u64) -> f64 {
        let cost = if self.has_tie_break { cost - cost % self.cheapest[0] } else { cost };
        fixed::quotient(cost, self.lengths[0]) / self.factor
    }
}

/// The scale for costs that are summed in floating point: 1e4 times a power of two. A move into a
/// cell whose cost is a whole number then has few significant bits, so sums of such moves stay
/// exact.
fn binary_scale(least: f64) -> f64 {
    let mut scale = 1e4;
    while least * scale >= 2e4 {
        scale /= 2.0;
    }
    while least * scale < 1e4 {
        scale *= 2.0;
    }
    scale
}
