//! Distances between the positions of nodes, and how they compare with the arcs' weights.

use std::f64::consts::SQRT_2;

use super::Node;
use super::adjacency::Adjacency;
use crate::heuristic::Metric;

/// Coordinates up to this size can be squared.
pub const MAX_COORDINATE: f64 = 1e150;
/// More than covers the rounding in one distance and one product or quotient.
pub const ROUND_DOWN: f64 = 1.0 - 8.0 * f64::EPSILON;
const SQRT_3: f64 = 1.732_050_807_568_877_2;

pub struct Geometry {
    pub positions: Vec<[f64; 3]>,
    /// For each metric, the most it can be multiplied by and not overestimate any arc.
    safe_scales: [f64; 4],
}

impl Geometry {
    pub fn new(positions: Vec<[f64; 3]>, arcs: &Adjacency) -> Self {
        let whole = positions.as_flattened().iter().all(|x| x.fract() == 0.0 && x.abs() < 1e15);
        let mut geometry = Self { positions, safe_scales: [0.0; 4] };
        for metric in [Metric::Chebyshev, Metric::Euclidean, Metric::Octile, Metric::Manhattan] {
            let exact = whole && matches!(metric, Metric::Chebyshev | Metric::Manhattan);
            let moving = |&(from, to, _): &(Node, Node, f64)| {
                geometry.positions[from as usize] != geometry.positions[to as usize]
            };
            // Squares can vanish below this length, so no arc is taken to be shorter.
            let length = |from, to| geometry.distance(metric, from, to).max(1.0 / MAX_COORDINATE);
            let ratios =
                arcs.arcs().filter(moving).map(|(from, to, weight)| weight / length(from, to));
            let least = ratios.fold(f64::MAX, f64::min);
            geometry.safe_scales[metric as usize] = match least {
                _ if !least.is_normal() => 0.0,
                _ if exact && least == 1.0 => 1.0,
                _ => least * ROUND_DOWN * ROUND_DOWN,
            };
        }
        geometry
    }

    pub fn safe_scale(&self, metric: Metric) -> f64 {
        self.safe_scales[metric as usize]
    }

    pub fn position(&self, node: Node) -> Option<[f64; 3]> {
        self.positions.get(node as usize).copied()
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
