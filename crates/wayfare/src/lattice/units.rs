//! The fixed-point costs of one query on one map.
//!
//! A straight move is a multiple of 543,339,720 units and the default diagonal the same multiple
//! of 768,398,401. Their ratio is a convergent of sqrt(2), so sums keep their true order up to 500
//! million diagonal moves. The multiple is a power of ten, which keeps short decimals exact.

use std::f64::consts::SQRT_2;

use crate::error::{Error, ErrorKind};
use crate::search::Cost;

const STRAIGHT: f64 = 543_339_720.0;
const DIAGONAL: f64 = 768_398_401.0;
/// More than the cap: a move that no path can afford.
pub const TOO_DEAR: u64 = u64::CAP + 1;

pub const SQRT_3: f64 = 1.732_050_807_568_877_2;

/// What is known of the costs on a map.
#[derive(Clone, Copy)]
pub struct Spread {
    /// No free cell costs less than the first or more than the second.
    pub costs: (f64, f64),
    /// Entering every free cell and taking every link once costs no more than this.
    pub total: f64,
    /// The sum of the map's sides.
    pub across: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Units {
    /// Units in a straight and in a diagonal move on ground that costs 1.
    pub lengths: [f64; 2],
    /// Units in a diagonal of length sqrt(2).
    root_two: f64,
    /// A straight and a diagonal move on the cheapest ground. With four moves, the diagonal is
    /// two straight ones.
    pub cheapest: [u64; 2],
    /// Whether no path, and no distance across the map, can come near the cap.
    pub fits_every_path: bool,
    /// Whether that holds, and every free cell costs the same.
    pub is_uniform: bool,
    /// Whether a diagonal has one unit too many, to be taken off again in reports.
    tilted: bool,
    has_diagonals: bool,
}

impl Units {
    /// Chooses the finest scale at which the dearest conceivable path fits, within two limits: the
    /// cheapest move is never coarser than one part in 5e8, and need not be finer than one in 5e12.
    pub fn new(spread: Spread, diagonal_cost: Option<f64>) -> Result<Self, Error> {
        let (has_diagonals, diagonal_cost) =
            (diagonal_cost.is_some(), diagonal_cost.unwrap_or(1.0));
        let (cheapest, dearest) = spread.costs;
        let least = cheapest * diagonal_cost.min(1.0);

        let worst_path = (spread.total + cheapest * spread.across) * diagonal_cost.max(1.0);
        if !(1e-280..=1e280).contains(&least) {
            let message = format!(
                "the cheapest move costs {least:e}; scale the costs to between 1e-280 and 1e280"
            );
            return Err(Error::new(ErrorKind::Overflow, message));
        }
        let mut scale = 1e4;
        while least * scale < 1e4 {
            scale *= 10.0;
        }
        let fits = |scale: f64| worst_path * scale * STRAIGHT <= u64::CAP as f64;
        while (least * scale >= 1e5 || !fits(scale)) && least * scale >= 10.0 {
            scale /= 10.0;
        }
        let (straight, root_two) = (scale * STRAIGHT, scale * DIAGONAL);
        let diagonal = if diagonal_cost == SQRT_2 { root_two } else { straight * diagonal_cost };
        let mut units = Self {
            lengths: [straight, diagonal],
            root_two,
            cheapest: [0; 2],
            fits_every_path: fits(scale),
            is_uniform: fits(scale) && cheapest == dearest,
            has_diagonals,
            tilted: false,
        };
        let straight = units.step(0, cheapest);
        units.cheapest =
            [straight, if has_diagonals { units.step(1, cheapest) } else { 2 * straight }];
        Ok(units)
    }

    /// The cost of a move into ground of this cost. It never falls as the ground gets dearer.
    #[inline(always)]
    pub fn step(&self, heading: u8, ground: f64) -> u64 {
        round(self.lengths[usize::from(heading % 2)] * ground)
    }

    /// The same, for a move along so many axes at once.
    #[inline(always)]
    pub fn step_along(&self, axes: usize, ground: f64) -> u64 {
        round(
            ground
                * if axes == 3 {
                    self.lengths[0] * SQRT_3
                } else {
                    self.lengths[usize::from(axes == 2)]
                },
        )
    }

    /// Lengths of 1, sqrt(2) and sqrt(3), in units.
    pub fn plain_lengths(&self) -> [u64; 3] {
        [self.lengths[0], self.root_two, self.lengths[0] * SQRT_3].map(round)
    }

    /// On uniform ground where a diagonal costs the same as a straight move, makes it one unit
    /// dearer. Of the cheapest paths that picks one with the fewest diagonals, and lets the
    /// canonical ordering hold. A path has fewer moves than a move has units.
    pub fn tilt(&mut self, free_cells: u64) {
        let [straight, diagonal] = self.cheapest;
        if self.is_uniform && straight == diagonal && free_cells < straight / 2 {
            self.cheapest[1] += 1;
            self.tilted = true;
        }
    }

    /// Whether canonical moves are enough wherever the ground is even.
    pub fn has_canonical_order(&self) -> bool {
        let [straight, diagonal] = self.cheapest;
        // On dearer ground, rounding must not close either gap.
        let gap = if self.is_uniform { 1 } else { 8 };
        !self.has_diagonals
            || straight + gap <= diagonal && diagonal <= straight.saturating_mul(2) - gap
    }

    /// Whether canonical moves are enough everywhere, so that a search can jump.
    pub fn allows_jumps(&self) -> bool {
        self.is_uniform && self.has_canonical_order()
    }

    #[inline]
    pub fn report(&self, cost: u64) -> f64 {
        let cost = if self.tilted { cost - cost % self.cheapest[0] } else { cost };
        cost as f64 / self.lengths[0]
    }
}

#[inline(always)]
fn round(units: f64) -> u64 {
    (((units + 0.5) as i64) as u64).min(TOO_DEAR)
}
