//! Snell's law: where on a portal a path between two points costs least.

use crate::navmesh::geometry::{Segment, Xz, along, dot, length, minus};

/// The two legs that meet on a portal.
pub struct Legs {
    /// For each leg, the portal and the leg's other end, in one frame.
    pub views: [(Segment, Xz); 2],
    /// The cost of each leg per unit of length.
    pub unit_costs: [f64; 2],
}

impl Legs {
    /// True if the total cost rises as the meeting point moves on from this fraction of the portal.
    #[inline(always)]
    pub fn is_rising(&self, fraction: f64) -> bool {
        let slope = |leg: usize| {
            let (portal @ [a, b], end) = self.views[leg];
            let offset = minus(along(portal, fraction), end);
            self.unit_costs[leg] * dot(offset, minus(b, a)) / length(offset).max(f64::MIN_POSITIVE)
        };
        slope(0) + slope(1) > 0.0
    }

    /// Halves an interval of fractions this many times, toward the cheapest.
    #[inline(always)]
    pub fn bisect(&self, [mut low, mut high]: [f64; 2], steps: usize) -> [f64; 2] {
        for _ in 0..steps {
            let middle = low.midpoint(high);
            (low, high) = if self.is_rising(middle) { (low, middle) } else { (middle, high) };
        }
        [low, high]
    }
}
