//! The least cost at which a search has seen each corner, whether or not it could turn there. No
//! shortest path goes where a corner's ceiling and a walk along an edge are cheaper (Xin and Wang,
//! "Improving Chen and Han's Algorithm on the Discrete Geodesic Problem").

/// Each is an `f32` that is rounded up, below a number that falls with every search. So the least is
/// also the newest, and nothing needs clearing.
#[derive(Clone, Default)]
pub struct Ceilings {
    /// By corner, and one more for every other vertex.
    slots: Vec<u64>,
    /// The high bits of this search's slots.
    epoch: u64,
}

impl Ceilings {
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
    fn ceilings_are_forgotten_when_the_epoch_wraps() {
        let mut ceilings = Ceilings { slots: vec![u64::MAX; 3], epoch: 2 << 32 };
        for cost in [1.0, 2.0, 3.0, 4.0] {
            ceilings.begin(2);
            assert_eq!(ceilings.get(1), f64::INFINITY);
            ceilings.lower(1, cost);
            assert!(cost < ceilings.get(1) && ceilings.get(1) < 1.001 * cost);
        }
    }
}
