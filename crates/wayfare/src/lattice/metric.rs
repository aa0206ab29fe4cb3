//! Distances on an empty map.

use super::coord::{Coord, axis_count, minus};
use super::movement::MovementModel;
use super::units::Units;
use crate::hex::HexLayout;
use crate::query::Metric;
use crate::search::{Admissibility, fixed};

/// A distance in a query's fixed-point units. It obeys the triangle inequality, and is capped at
/// [`fixed::MAX`].
#[derive(Clone, Copy, Default, PartialEq)]
pub struct LatticeMetric {
    /// The weights of the longest, the middle and the shortest of the offsets along the axes.
    weights: [u64; 3],
    shape: Shape,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Shape {
    /// The weighted sum of the offsets, such as the octile distance.
    #[default]
    Weights,
    /// The straight-line distance. The weighted sum is an upper bound on it.
    Euclidean,
    /// The larger of the weighted sum and this multiple of the Manhattan distance.
    AtLeast(u64),
    /// The weighted sum without z, plus this cost if the cells are on different floors.
    Floors(u64),
    Hex(HexLayout),
}

impl LatticeMetric {
    /// A 2D metric, from the weights of the longer and the shorter offset.
    pub fn flat(long: u64, short: u64) -> Self {
        Self { weights: [long, short, 0], shape: Shape::Weights }
    }

    /// The weights of a consistent heuristic, given the costs of a straight and a diagonal move. If
    /// a diagonal is cheaper than a straight move, zigzags are the cheapest way along an axis. If
    /// it costs more than two straight moves, no cheapest path uses it.
    #[inline]
    pub fn open_ground([straight, diagonal]: [u64; 2]) -> [u64; 2] {
        [straight.min(diagonal), diagonal.saturating_sub(straight).min(straight)]
    }

    /// A lower bound on the cost of a path without links, if no cell costs less than `cheapest`.
    /// With moves that keep to one floor, no such path changes floors, so any `floor_change` is
    /// admissible.
    pub fn of<const D: usize>(
        movement: &MovementModel<D>,
        cheapest: f64,
        floor_change: u64,
    ) -> Self {
        let moves @ [straight, diagonal] = movement.units.cheapest;
        let [long, short] = Self::open_ground(moves);
        let (least, shape) = match (movement.hex, movement.span, movement.axes) {
            (Some(layout), ..) => (0, Shape::Hex(layout)),
            (_, 2, _) => (0, if D == 2 { Shape::Weights } else { Shape::Floors(floor_change) }),
            (_, _, 1) => (straight, Shape::Weights),
            (_, _, 2) => (0, Shape::AtLeast(straight.min(diagonal / 2))),
            _ => {
                (movement.units.step_along(3, cheapest).min(fixed::MAX) - diagonal, Shape::Weights)
            }
        };
        Self { weights: [long, short, least], shape }
    }

    /// A distance that a query names as its heuristic. It is not scaled by the terrain's cost.
    pub fn named<const D: usize>(metric: Metric, units: &Units) -> Self {
        let [one, root_two, root_three] = units.plain_lengths();
        let [middle, least] = match metric {
            Metric::Chebyshev => [0, 0],
            Metric::Euclidean | Metric::Octile => [root_two - one, root_three - root_two],
            Metric::Manhattan => [one, one],
        };
        let shape = if metric == Metric::Euclidean { Shape::Euclidean } else { Shape::Weights };
        Self { weights: [one, middle, if D == 2 { 0 } else { least }], shape }
    }

    /// How much this metric can overestimate, given the offset and the least cost of every move. A
    /// norm overestimates a path by no greater ratio than it does the worst single move.
    pub fn admissibility<const D: usize>(
        &self,
        moves: impl Iterator<Item = (Coord<D>, u64)>,
    ) -> Admissibility {
        moves.fold(Admissibility::ADMISSIBLE, |admissibility, (offset, cost)| {
            match self.between([0; D], offset) {
                estimate if estimate <= cost => admissibility,
                estimate => admissibility
                    .max(Admissibility::within((estimate as f64 / cost as f64).next_up())),
            }
        })
    }

    /// An upper bound on this metric between two cells that are this far apart, as `within`
    /// measures.
    pub fn max_within(&self, distance: f64) -> u64 {
        let steepest =
            self.weights.iter().map(|&weight| (weight as f64).powi(2)).sum::<f64>().sqrt();
        let rate = match self.shape {
            Shape::Hex(_) => {
                return self.weights[0].saturating_mul(distance as u64).min(fixed::MAX);
            }
            Shape::Euclidean => self.weights[0] as f64,
            Shape::AtLeast(each) => steepest.max(each as f64 * super::SQRT_3),
            _ => steepest,
        };
        ((distance * rate * (1.0 + 1e-12)).ceil() as u64).min(fixed::MAX)
    }

    #[inline(always)]
    pub fn between<const D: usize>(&self, a: Coord<D>, b: Coord<D>) -> u64 {
        let offset = minus(a, b);
        let [x, y, z] =
            std::array::from_fn(|axis| if axis < D { offset[axis].unsigned_abs() } else { 0 });
        let wide = |weight: u64, steps: u32| u128::from(weight) * u128::from(steps);
        let [first, second, third] = self.weights;
        let weighted_sum = |z: u32| {
            let (long, short) = (x.max(y), x.min(y));
            wide(first, long.max(z))
                + wide(second, short.max(long.min(z)))
                + wide(third, short.min(z))
        };
        let distance = match self.shape {
            Shape::Weights => weighted_sum(z),
            Shape::Hex(layout) => wide(first, layout.axial(a).distance(layout.axial(b))),
            Shape::AtLeast(each) => weighted_sum(z).max(wide(each, x + y + z)),
            Shape::Floors(change) => weighted_sum(0) + wide(change, z.min(1)),
            Shape::Euclidean if axis_count(offset) < 2 => weighted_sum(z),
            Shape::Euclidean => {
                let length =
                    [x, y, z].map(f64::from).iter().map(|steps| steps * steps).sum::<f64>().sqrt();
                weighted_sum(z).min(((length * first as f64) as u64).into())
            }
        };
        distance.min(fixed::MAX.into()) as u64
    }
}
