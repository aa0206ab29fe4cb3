//! Distances between nodes, and the scales at which they are admissible heuristics.

use std::f64::consts::SQRT_2;
use std::sync::Arc;

use super::Node;
use super::adjacency::{Adjacency, BLOCK};
use crate::lattice::SQRT_3;
use crate::query::Metric;

/// Coordinates up to this size can be squared without overflow.
pub const MAX_COORDINATE: f64 = 1e150;
/// A factor that more than cancels the rounding error of one distance and one product or quotient.
pub const ROUND_DOWN: f64 = 1.0 - 8.0 * f64::EPSILON;

/// The number of consecutive nodes that share a bounding box.
pub const GROUP: usize = 128;

const METRICS: [Metric; 4] =
    [Metric::Chebyshev, Metric::Euclidean, Metric::Octile, Metric::Manhattan];

/// For each metric, the least ratio of weight to length among some arcs.
type Ratios = [f64; 4];

fn least(ratios: impl Iterator<Item = Ratios>) -> Ratios {
    ratios.fold([f64::MAX; 4], |a, b| std::array::from_fn(|metric| a[metric].min(b[metric])))
}

#[derive(Clone)]
pub struct Geometry {
    pub positions: Arc<[[f64; 3]]>,
    /// The lowest and the highest corner of a box around each group of nodes.
    boxes: Arc<[[[f64; 3]; 2]]>,
    /// True if every coordinate is a whole number that is small enough to subtract exactly.
    whole: bool,
    /// The ratios of each block of arcs, so that an edit measures at most one block again.
    ratios: Vec<Ratios>,
    /// For each metric, the largest factor at which it overestimates no arc.
    safe_scales: [f64; 4],
}

impl Geometry {
    pub fn new(positions: Vec<[f64; 3]>, arcs: &Adjacency) -> Self {
        let whole = positions.as_flattened().iter().all(|x| x.fract() == 0.0 && x.abs() < 1e15);
        let bounds = |group: &[[f64; 3]]| {
            [f64::min, f64::max].map(|pick| {
                [0, 1, 2].map(|axis| group.iter().map(|at| at[axis]).fold(group[0][axis], pick))
            })
        };
        let boxes = positions.chunks(GROUP).map(bounds).collect();
        let mut geometry = Self {
            positions: positions.into(),
            boxes,
            whole,
            ratios: Vec::new(),
            safe_scales: [0.0; 4],
        };
        geometry.ratios =
            (0..arcs.blocks.len()).map(|block| geometry.measure(arcs.arcs_of(block))).collect();
        geometry.update_scales();
        geometry
    }

    /// Updates the scales after one arc has changed. `weights` are its old and its new weight.
    pub fn update_arc(
        &mut self,
        arcs: &Adjacency,
        [from, to]: [Node; 2],
        weights: [Option<f64>; 2],
    ) {
        let [old, new] =
            weights.map(|weight| self.measure(weight.map(|weight| (from, to, weight)).into_iter()));
        let block = from as usize / BLOCK;
        let known = self.ratios[block];
        let was_least =
            (0..4).any(|metric| old[metric] == known[metric] && old[metric] < new[metric]);
        self.ratios[block] = if was_least {
            self.measure(arcs.arcs_of(block))
        } else {
            least([known, new].into_iter())
        };
        if self.ratios[block] != known {
            self.update_scales();
        }
    }

    fn measure(&self, arcs: impl Iterator<Item = (Node, Node, f64)>) -> Ratios {
        let moving = arcs.filter(|&(from, to, _)| self.position(from) != self.position(to));
        // The square of a smaller length can underflow to 0, so shorter arcs count as this long.
        let length = |metric, from, to| self.distance(metric, from, to).max(1.0 / MAX_COORDINATE);
        least(
            moving
                .map(|(from, to, weight)| METRICS.map(|metric| weight / length(metric, from, to))),
        )
    }

    fn update_scales(&mut self) {
        let ratios = least(self.ratios.iter().copied());
        self.safe_scales = METRICS.map(|metric| match ratios[metric as usize] {
            ratio if !ratio.is_normal() => 0.0,
            1.0 if self.whole && matches!(metric, Metric::Chebyshev | Metric::Manhattan) => 1.0,
            ratio => ratio * ROUND_DOWN * ROUND_DOWN,
        });
    }

    pub fn safe_scale(&self, metric: Metric) -> f64 {
        self.safe_scales[metric as usize]
    }

    pub fn position(&self, node: Node) -> Option<[f64; 3]> {
        self.positions.get(node as usize).copied()
    }

    /// False if no node of a group is `within` this distance of a node.
    pub fn may_be_near(&self, group: usize, node: Node, within: f64) -> bool {
        let ([low, high], at) = (self.boxes[group], self.positions[node as usize]);
        // The square of a tiny difference can underflow, so the distance may be 0 where this is not.
        let reach = within / ROUND_DOWN + 1.0 / MAX_COORDINATE;
        (0..3).all(|axis| (low[axis] - at[axis]).max(at[axis] - high[axis]) <= reach)
    }

    /// A lower bound on the distance from a node to any position that is at most `within` from
    /// another node in a straight line.
    #[inline]
    pub fn distance_beyond(&self, metric: Metric, [from, to]: [Node; 2], within: f64) -> f64 {
        let distance = self.distance(metric, from, to);
        let most = if metric > Metric::Euclidean { SQRT_3 } else { 1.0 };
        if within == 0.0 {
            distance
        } else {
            (distance * ROUND_DOWN - within * most / ROUND_DOWN).max(0.0)
        }
    }

    #[inline]
    pub fn distance(&self, metric: Metric, from: Node, to: Node) -> f64 {
        let (a, b) = (self.positions[from as usize], self.positions[to as usize]);
        let [x, y, z] = [0, 1, 2].map(|axis| (a[axis] - b[axis]).abs());
        match metric {
            Metric::Chebyshev => x.max(y).max(z),
            Metric::Euclidean => (x * x + y * y + z * z).sqrt(),
            Metric::Octile => {
                let middle = x.min(y).max(x.max(y).min(z));
                x.max(y).max(z) + (SQRT_2 - 1.0) * middle + (SQRT_3 - SQRT_2) * x.min(y).min(z)
            }
            Metric::Manhattan => x + y + z,
        }
    }
}
