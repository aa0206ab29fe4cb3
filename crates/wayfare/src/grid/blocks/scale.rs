//! How the costs in a block stand for a query's units.
//!
//! A vector holds twice as many costs of 32 bits as of 64. Those are used wherever they lose nothing.

use super::block::{BlockCost, SIDE, Square};
use super::store::part_of;
use crate::grid::storage::{CellStats, Chunk};
use crate::lattice::{LatticeMetric, Units};
use crate::terrain::{self, WALL};

/// The lengths of a straight move and of a diagonal of sqrt(2). Their ratio is a convergent of sqrt(2), so
/// sums keep their true order while they have fewer than 13,860 diagonals, as all below `INFINITE` do.
const ROOT_TWO: [i32; 2] = [13_860, 19_601];
/// The second of those times this leaves 1 when divided by the first.
const INVERSE: u32 = 5_741;

pub trait Scale: Copy {
    type Cost: BlockCost;

    /// Writes the prices of the block whose top-left cell has this offset in its chunk.
    fn write_prices(self, chunk: &Chunk, offset: usize, prices: &mut [Square<Self::Cost>; 2]);

    fn to_units(self, cost: Self::Cost) -> u64;

    /// The cost of a link, which is a number of straight moves.
    fn of_link(self, units: u64) -> Self::Cost;

    /// The weights of the longer and the shorter offset in the distance on open ground.
    fn open_ground(self) -> [Self::Cost; 2];

    /// One expansion from costs up to this cannot overflow.
    fn limit(self) -> Self::Cost;
}

/// The offset in a chunk of each row of a block.
#[inline(always)]
pub fn row_offset(offset: usize, y: usize) -> usize {
    offset + y * crate::grid::storage::SIDE
}

/// Wide costs are the query's own units.
impl Scale for Units {
    type Cost = i64;

    #[inline(always)]
    fn write_prices(self, chunk: &Chunk, offset: usize, prices: &mut [Square<i64>; 2]) {
        for (y, x) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (y, x))) {
            let at = row_offset(offset, y) + x;
            for heading in [0, 1] {
                prices[usize::from(heading)][y][x] = match chunk.classes[at] {
                    WALL => i64::INFINITE,
                    _ => self.of_link(self.step(heading, chunk.cost(at))),
                };
            }
        }
    }

    #[inline(always)]
    fn to_units(self, cost: i64) -> u64 {
        cost as u64
    }

    #[inline(always)]
    fn of_link(self, units: u64) -> i64 {
        units.min(i64::INFINITE as u64) as i64
    }

    #[inline(always)]
    fn open_ground(self) -> [i64; 2] {
        LatticeMetric::open_ground(self.cheapest).map(|weight| weight as i64)
    }

    #[inline(always)]
    fn limit(self) -> i64 {
        i64::INFINITE
    }
}

/// Narrow costs, for cells and links that cost whole numbers or tenths.
#[derive(Clone, Copy)]
pub struct Narrow {
    /// A cell's cost times this is a whole number, which is its weight.
    factor: i32,
    /// A straight and a diagonal move into a cell of weight 1: as narrow costs, and in units.
    lengths: [i32; 2],
    units: [u64; 2],
    /// The units in a narrow cost of 1. It is 0 with `ROOT_TWO`, whose ratio is not quite that of the units.
    unit: u64,
    open_ground: [i32; 2],
    limit: i32,
}

impl Narrow {
    /// `None` if these costs cannot be held exactly. `across` is the sum of the map's sides.
    pub fn new(
        units: &Units,
        stats: &CellStats,
        across: i32,
        links: impl Iterator<Item = u64>,
    ) -> Option<Self> {
        let factor = stats.whole_factor()?;
        let [least, most] =
            [stats.costs.0, stats.costs.1].map(|cost| (cost * f64::from(factor)).round());
        let per_weight = [0, 1].map(|heading| units.step(heading, 1.0 / f64::from(factor)));
        // No price is then rounded.
        let is_linear = |heading: usize| {
            let exact = units.lengths[heading] * units.factor / f64::from(factor);
            (exact - per_weight[heading] as f64).abs() * most < 0.25
        };
        let (lengths, unit) = match units.has_root_two_diagonal() {
            true => (ROOT_TWO, 0),
            false => {
                let unit = greatest_common_divisor(per_weight);
                (per_weight.map(|length| i32::try_from(length / unit).unwrap_or(i32::MAX)), unit)
            }
        };
        let longest = f64::from(lengths[0].max(lengths[1]));
        let mut dearest_link = 0;
        for link in links {
            (link % per_weight[0] == 0).then_some(())?;
            dearest_link = dearest_link.max(link / per_weight[0]);
        }
        // A path passes at most every cell of a block, and then leaves it by a move or a link.
        let reach = longest * ((SIDE * SIDE + 1) as f64 * most + dearest_link as f64);
        let infinite = f64::from(i32::INFINITE);
        let fits = reach < infinite / 2.0 && longest * least * f64::from(across) < 4.0 * infinite;
        (fits && is_linear(0) && is_linear(1)).then(|| {
            let [straight, diagonal] = lengths.map(|length| length as u64 * least as u64);
            let cheapest = [straight, if units.has_diagonals { diagonal } else { 2 * straight }];
            let open_ground = LatticeMetric::open_ground(cheapest).map(|weight| weight as i32);
            Self {
                factor,
                lengths,
                units: per_weight,
                unit,
                open_ground,
                limit: (infinite - reach) as i32 - 1,
            }
        })
    }
}

fn greatest_common_divisor([a, b]: [u64; 2]) -> u64 {
    if b == 0 { a } else { greatest_common_divisor([b, a % b]) }
}

impl Scale for Narrow {
    type Cost = i32;

    #[inline(always)]
    fn write_prices(
        self,
        chunk: &Chunk,
        offset: usize,
        [straight, diagonal]: &mut [Square<i32>; 2],
    ) {
        let (classes, mut weights) = (part_of(&chunk.classes, offset), [0; SIDE * SIDE]);
        for (weight, &class) in weights.iter_mut().zip(&classes) {
            *weight = i32::from(terrain::whole_cost(class)).wrapping_mul(self.factor);
        }
        if chunk.custom_costs.is_some() {
            for (at, weight) in weights.iter_mut().enumerate() {
                let cost = chunk.cost(row_offset(offset, at / SIDE) + at % SIDE);
                *weight = (cost * f64::from(self.factor) + 0.5) as i32;
            }
        }
        for (prices, length) in [straight, diagonal].into_iter().zip(self.lengths) {
            for (at, price) in prices.as_flattened_mut().iter_mut().enumerate() {
                *price = if classes[at] == WALL {
                    i32::INFINITE
                } else {
                    weights[at].wrapping_mul(length)
                };
            }
        }
    }

    #[inline(always)]
    fn to_units(self, cost: i32) -> u64 {
        let cost = cost as u32;
        if self.unit != 0 {
            return u64::from(cost) * self.unit;
        }
        // Only one number of diagonals leaves a multiple of the straight length.
        let [straight, diagonal] = ROOT_TWO.map(|length| length as u32);
        let diagonals = cost % straight * INVERSE % straight;
        let straights = (cost - diagonals * diagonal) / straight;
        u64::from(straights) * self.units[0] + u64::from(diagonals) * self.units[1]
    }

    fn of_link(self, units: u64) -> i32 {
        (units / self.units[0]) as i32 * self.lengths[0]
    }

    #[inline(always)]
    fn open_ground(self) -> [i32; 2] {
        self.open_ground
    }

    #[inline(always)]
    fn limit(self) -> i32 {
        self.limit
    }
}
