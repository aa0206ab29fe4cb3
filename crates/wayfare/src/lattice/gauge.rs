//! Distances on an empty map.

use super::gait::Gait;
use super::site::{Site, axes_of, minus};
use super::units::{TOO_DEAR, Units};
use crate::heuristic::Metric;
use crate::hex::HexLayout;
use crate::search::Claim;

/// A distance that obeys the triangle inequality, in a query's units.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Gauge {
    /// Of the longest, the middle and the shortest of the offsets along the axes.
    weights: [u64; 3],
    shape: Shape,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Shape {
    #[default]
    Weights,
    /// The straight line, which the weights bound from above.
    Round,
    /// At least this much for each step along each axis.
    AtLeast(u64),
    /// The weights leave z out, and a change of floor adds this.
    Floors(u64),
    Hex(HexLayout),
}

impl Gauge {
    /// Of the longer and the shorter offset on a grid.
    pub fn flat(long: u64, short: u64) -> Self {
        Self { weights: [long, short, 0], shape: Shape::Weights }
    }

    /// The weights of a consistent lower bound with these straight and diagonal moves. A diagonal
    /// under 1 is also the cheapest way along an axis; one over 2 is never worth taking.
    #[inline]
    pub fn open_ground([straight, diagonal]: [u64; 2]) -> [u64; 2] {
        [straight.min(diagonal), diagonal.saturating_sub(straight).min(straight)]
    }

    /// A lower bound on the cost of a gait's moves on ground that costs at least `cheapest`. No move
    /// changes floors, so any `floor_change` is one.
    pub fn of<const D: usize>(gait: &Gait<D>, cheapest: f64, floor_change: u64) -> Self {
        let moves @ [straight, diagonal] = gait.units.cheapest;
        let [long, short] = Self::open_ground(moves);
        let (least, shape) = match (gait.hex, gait.span, gait.axes) {
            (Some(layout), ..) => (0, Shape::Hex(layout)),
            (_, 2, _) => (0, if D == 2 { Shape::Weights } else { Shape::Floors(floor_change) }),
            (_, _, 1) => (straight, Shape::Weights),
            (_, _, 2) => (0, Shape::AtLeast(straight.min(diagonal / 2))),
            _ => (gait.units.step_along(3, cheapest) - diagonal, Shape::Weights),
        };
        Self { weights: [long, short, least], shape }
    }

    /// A distance that a query names, unscaled by the ground.
    pub fn named<const D: usize>(metric: Metric, units: &Units) -> Self {
        let [one, root_two, root_three] = units.plain_lengths();
        let [middle, least] = match metric {
            Metric::Chebyshev => [0, 0],
            Metric::Euclidean | Metric::Octile => [root_two - one, root_three - root_two],
            Metric::Manhattan => [one, one],
        };
        let shape = if metric == Metric::Euclidean { Shape::Round } else { Shape::Weights };
        Self { weights: [one, middle, if D == 2 { 0 } else { least }], shape }
    }

    /// A norm overestimates a path by no more than it overestimates the worst single move. These
    /// are given by their offsets and their least costs.
    pub fn claim<const D: usize>(&self, moves: impl Iterator<Item = (Site<D>, u64)>) -> Claim {
        moves.fold(Claim::ADMISSIBLE, |claim, (offset, cost)| match self.between([0; D], offset) {
            estimate if estimate <= cost => claim,
            estimate => claim.max(Claim::within((estimate as f64 / cost as f64).next_up())),
        })
    }

    /// The most that it can be between two sites that are this far apart, as `within` measures.
    pub fn most_within(&self, distance: f64) -> u64 {
        let steepest =
            self.weights.iter().map(|&weight| (weight as f64).powi(2)).sum::<f64>().sqrt();
        let rate = match self.shape {
            Shape::Hex(_) => return self.weights[0].saturating_mul(distance as u64).min(TOO_DEAR),
            Shape::Round => self.weights[0] as f64,
            Shape::AtLeast(each) => steepest.max(each as f64 * super::SQRT_3),
            _ => steepest,
        };
        ((distance * rate * (1.0 + 1e-12)).ceil() as u64).min(TOO_DEAR)
    }

    #[inline(always)]
    pub fn between<const D: usize>(&self, a: Site<D>, b: Site<D>) -> u64 {
        let offset = minus(a, b);
        let [x, y, z] =
            std::array::from_fn(|axis| if axis < D { offset[axis].unsigned_abs() } else { 0 });
        let wide = |weight: u64, steps: u32| u128::from(weight) * u128::from(steps);
        let [first, second, third] = self.weights;
        let weighed = |z: u32| {
            let (long, short) = (x.max(y), x.min(y));
            wide(first, long.max(z))
                + wide(second, short.max(long.min(z)))
                + wide(third, short.min(z))
        };
        let distance = match self.shape {
            Shape::Weights => weighed(z),
            Shape::Hex(layout) => wide(first, layout.axial(a).distance(layout.axial(b))),
            Shape::AtLeast(each) => weighed(z).max(wide(each, x + y + z)),
            Shape::Floors(change) => weighed(0) + wide(change, z.min(1)),
            Shape::Round if axes_of(offset) < 2 => weighed(z),
            Shape::Round => {
                let length =
                    [x, y, z].map(f64::from).iter().map(|steps| steps * steps).sum::<f64>().sqrt();
                weighed(z).min(((length * first as f64) as u64).into())
            }
        };
        distance.min(TOO_DEAR.into()) as u64
    }
}
