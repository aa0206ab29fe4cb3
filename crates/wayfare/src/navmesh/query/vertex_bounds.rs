//! Upper bounds on the cost to reach each corner, for pruning cones.
//!
//! A bound is the lowest cost at which the search has seen the corner, whether or not a path could
//! turn there. A cone is pruned if a corner's bound plus a walk along an edge is cheaper (Xin and
//! Wang, "Improving Chen and Han's Algorithm on the Discrete Geodesic Problem").

/// The high bits of a slot are an epoch that decreases with every search. The low bits are the
/// cost, as an `f32` rounded up. So new values are below old ones, and nothing needs clearing.
#[derive(Clone, Default)]
pub struct VertexBounds {
    /// By corner. One extra slot stands for all vertices that are not corners.
    slots: Vec<u64>,
    /// The high bits of this search's slots.
    epoch: u64,
}

impl VertexBounds {
    pub fn begin(&mut self, edges: u32) {
        if self.epoch == 0 || self.slots.len() <= edges as usize {
            (self.slots, self.epoch) = (vec![u64::MAX; edges as usize + 1], u64::MAX << 32);
        }
        self.epoch -= 1 << 32;
    }

    /// Infinite for a corner that has not been seen, and for `NONE`.
    #[inline(always)]
    pub fn get(&self, corner: u32) -> f64 {
        let slot = self.slots[(corner as usize).min(self.slots.len() - 1)];
        f32::from_bits((slot - self.epoch).min(f32::INFINITY.to_bits().into()) as u32).into()
    }

    #[inline(always)]
    pub fn lower(&mut self, corner: u32, cost: f64) {
        if let Some(slot) = self.slots.get_mut(corner as usize) {
            *slot = (self.epoch | u64::from((cost as f32).to_bits() + 2)).min(*slot);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_are_forgotten_when_the_epoch_wraps() {
        let mut vertex_bounds = VertexBounds { slots: vec![u64::MAX; 3], epoch: 2 << 32 };
        for cost in [1.0, 2.0, 3.0, 4.0] {
            vertex_bounds.begin(2);
            assert_eq!(vertex_bounds.get(1), f64::INFINITY);
            vertex_bounds.lower(1, cost);
            assert!(cost < vertex_bounds.get(1) && vertex_bounds.get(1) < 1.001 * cost);
        }
    }
}
