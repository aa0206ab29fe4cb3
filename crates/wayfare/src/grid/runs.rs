//! The straight runs that a jump point search has scanned lately.
//!
//! Behind a small obstacle, a sweep soon comes out onto rows that were scanned before at no greater
//! cost. It can stop there, since one cheapest arrival at each cell is enough.

use super::Cell;
use crate::search::Visit;

const SLOTS: usize = 1 << 12;
const LENGTH_BITS: u32 = 12;
const MAX_LENGTH: u64 = (1 << LENGTH_BITS) - 1;
/// A key is the end of a run and its heading, and then the generation, counted in these.
const GENERATION: u64 = 1 << 42;

#[derive(Clone, Copy)]
struct Run {
    /// At its end.
    g: u64,
    /// Its key, then its length or as much of it as fits.
    tag: u64,
}

const BLANK: Run = Run { g: 0, tag: 0 };

/// A new run takes the slot of an old one, which costs some pruning and never a path.
#[derive(Clone)]
pub struct Runs {
    slots: Box<[Run; SLOTS]>,
    generation: u64,
}

impl Default for Runs {
    fn default() -> Self {
        Self { slots: Box::new([BLANK; SLOTS]), generation: GENERATION }
    }
}

impl Runs {
    pub fn clear(&mut self) {
        self.generation += GENERATION;
        if self.generation.leading_zeros() < LENGTH_BITS {
            self.slots.fill(BLANK);
            self.generation = GENERATION;
        }
    }

    /// Notes a run by its end. Says whether an earlier one passed over all its cells at no greater cost.
    #[inline(always)]
    pub fn repeats(&mut self, end: &Visit<Cell, u64>, length: i32) -> bool {
        let [x, y] = end.node.map(|at| u64::from(at as u32));
        let (place, length) = (x | y << 20 | u64::from(end.heading / 2) << 40, length as u64);
        let key = self.generation | place;
        let slot = place.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOTS.ilog2());
        let old = &mut self.slots[slot as usize];
        let is_no_dearer = (old.tag >> LENGTH_BITS == key) & (old.g <= end.g);
        let repeats = is_no_dearer & (old.tag & MAX_LENGTH >= length);
        let new = Run { g: end.g, tag: key << LENGTH_BITS | length.min(MAX_LENGTH) };
        *old = std::hint::select_unpredictable(is_no_dearer, *old, new);
        repeats
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapped_generation_forgets_old_runs() {
        let (mut runs, end) = (Runs::default(), Visit { node: [9, 9], g: 5, heading: 0 });
        for wait in [1, 1022, 1023, 1024] {
            assert!(!runs.repeats(&end, 3) && runs.repeats(&end, 3) && !runs.repeats(&end, 4));
            (0..wait).for_each(|_| runs.clear());
        }
    }
}
