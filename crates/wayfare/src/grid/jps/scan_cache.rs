//! A cache of the straight scans that a jump point search has made.
//!
//! Behind a small obstacle, a diagonal scan soon reaches rows that were scanned before at no
//! greater cost. It can stop there, because one cheapest path to each cell is enough.

use crate::grid::Cell;
use crate::search::Visit;

const SLOTS: usize = 1 << 12;
const LENGTH_BITS: u32 = 12;
const MAX_LENGTH: u64 = (1 << LENGTH_BITS) - 1;
/// The low bits of a key are the scan's last cell and its heading. The high bits are the
/// generation, which counts in steps of this size.
const GENERATION: u64 = 1 << 42;

#[derive(Clone, Copy)]
struct Scan {
    /// The cost at its last cell.
    g: u64,
    /// High bits: the key. Low bits: the length, capped at `MAX_LENGTH`.
    tag: u64,
}

const BLANK: Scan = Scan { g: 0, tag: 0 };

/// A new scan may evict an old one. That loses some pruning, but never a path.
#[derive(Clone)]
pub struct ScanCache {
    slots: Box<[Scan; SLOTS]>,
    generation: u64,
}

impl Default for ScanCache {
    fn default() -> Self {
        Self { slots: Box::new([BLANK; SLOTS]), generation: GENERATION }
    }
}

impl ScanCache {
    pub fn clear(&mut self) {
        self.generation += GENERATION;
        if self.generation.leading_zeros() < LENGTH_BITS {
            self.slots.fill(BLANK);
            self.generation = GENERATION;
        }
    }

    /// Records a scan. Returns true if an earlier one covered all its cells at no greater cost.
    #[inline(always)]
    pub fn repeats(&mut self, end: &Visit<Cell, u64>, length: i32) -> bool {
        let [x, y] = end.node.map(|at| u64::from(at as u32));
        let (place, length) = (x | y << 20 | u64::from(end.heading / 2) << 40, length as u64);
        let key = self.generation | place;
        let slot = place.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOTS.ilog2());
        let old = &mut self.slots[slot as usize];
        let is_as_cheap = (old.tag >> LENGTH_BITS == key) & (old.g <= end.g);
        let repeats = is_as_cheap & (old.tag & MAX_LENGTH >= length);
        let new = Scan { g: end.g, tag: key << LENGTH_BITS | length.min(MAX_LENGTH) };
        *old = std::hint::select_unpredictable(is_as_cheap, *old, new);
        repeats
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapped_generation_forgets_old_scans() {
        let (mut cache, end) = (ScanCache::default(), Visit { node: [9, 9], g: 5, heading: 0 });
        for wait in [1, 1022, 1023, 1024] {
            assert!(!cache.repeats(&end, 3) && cache.repeats(&end, 3) && !cache.repeats(&end, 4));
            (0..wait).for_each(|_| cache.clear());
        }
    }
}
