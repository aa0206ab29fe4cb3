//! A bucket queue in front of a heap, for open lists that grow large.

use super::cost::Length;
use super::heap::{Heap, Item};
use super::traits::{Entry, Queue};

const RING: usize = 1024;
const END: u32 = u32::MAX;

/// Pops entries in the same order as [`Heap`]. An entry whose f is a little above the least waits,
/// unsorted, in the bucket for that f. So the heap holds only about one bucket at a time.
#[derive(Clone)]
pub struct Buckets<S> {
    heap: Heap<u64, S>,
    /// Each bucket covers `1 << shift` values of f.
    shift: u32,
    /// The bucket being popped. The ring holds those after it.
    current: u64,
    /// A bit for each bucket of the ring that has entries. `heads` has the first link of its list.
    filled: [u64; RING / 64],
    heads: Vec<u32>,
    /// Linked lists of items: one for each bucket, and a free list that starts at `free`.
    links: Vec<(Item<u64, S>, u32)>,
    free: u32,
    waiting: usize,
}

impl<S> Default for Buckets<S> {
    fn default() -> Self {
        let (heap, filled) = (Heap::default(), [0; RING / 64]);
        Self {
            heap,
            shift: 0,
            current: 0,
            filled,
            heads: Vec::new(),
            links: Vec::new(),
            free: END,
            waiting: 0,
        }
    }
}

impl<S: Copy> Buckets<S> {
    /// Sizes the buckets for the next search, whose cheapest move costs this much.
    pub fn fit(&mut self, cheapest_move: u64) {
        self.shift = (cheapest_move / 16).max(1).ilog2();
        self.heads.resize(RING, END);
    }

    /// The first bucket that holds anything. There must be one.
    #[inline]
    fn next_filled(&self) -> u64 {
        let mut bucket = self.current + 1;
        loop {
            match self.filled[bucket as usize % RING / 64] >> (bucket % 64) {
                0 => bucket = (bucket | 63) + 1,
                bits => return bucket + u64::from(bits.trailing_zeros()),
            }
        }
    }

    /// Moves the first bucket that has entries into the heap.
    fn move_to_heap(&mut self, bucket: u64) {
        let place = bucket as usize % RING;
        self.filled[place / 64] &= !(1 << (place % 64));
        let mut link = self.heads[place];
        while let Some((item, next)) = self.links.get_mut(link as usize) {
            self.heap.insert(*item);
            (link, self.free) = (std::mem::replace(next, self.free), link);
            self.waiting -= 1;
        }
        self.current = bucket;
    }
}

impl<S: Copy> Queue<u64, S> for Buckets<S> {
    const MONOTONE: bool = false;

    fn clear(&mut self) {
        self.heap.clear();
        self.links.clear();
        (self.current, self.filled, self.free, self.waiting) = (0, [0; RING / 64], END, 0);
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry<u64, S>) {
        let (item, bucket) = (self.heap.stamp(entry), entry.f >> self.shift);
        if !(1..RING as u64).contains(&bucket.wrapping_sub(self.current)) {
            return self.heap.insert(item);
        }
        let place = bucket as usize % RING;
        let (word, bit) = (&mut self.filled[place / 64], 1 << (place % 64));
        let link = (item, if *word & bit == 0 { END } else { self.heads[place] });
        *word |= bit;
        self.waiting += 1;
        self.heads[place] = match self.links.get_mut(self.free as usize) {
            Some(free) => std::mem::replace(&mut self.free, std::mem::replace(free, link).1),
            None => {
                self.links.push(link);
                self.links.len() as u32 - 1
            }
        };
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<u64, S>> {
        let least = self.heap.least_f().map_or(u64::MAX, |f| f >> self.shift);
        if self.waiting == 0 {
            // Kept below the maximum, so that bucket numbers cannot wrap around.
            self.current = least.min(u64::MAX - 2 * RING as u64);
        } else if least > self.current {
            match self.next_filled() {
                bucket if bucket <= least => self.move_to_heap(bucket),
                _ => self.current = least,
            }
        }
        self.heap.pop()
    }

    fn bytes(&self) -> usize {
        self.heap.bytes() + self.waiting * size_of::<(Item<u64, S>, u32)>()
    }

    fn slots(&self) -> impl Iterator<Item = S> {
        let places = (0..RING).filter(|place| self.filled[place / 64] >> (place % 64) & 1 != 0);
        let link = |link: u32| self.links.get(link as usize);
        let lists = places.flat_map(move |place| {
            std::iter::successors(link(self.heads[place]), move |&&(_, next)| link(next))
        });
        self.heap.slots().chain(lists.map(|(item, _)| item.slot))
    }

    #[inline]
    fn needs_rebuild(&self, live: u64) -> bool {
        // Stale entries cannot pile up in the ring, since all of it is popped within a few moves.
        self.heap.needs_rebuild(live)
    }

    fn retain(&mut self, keep: impl FnMut(S) -> bool) {
        while self.waiting > 0 {
            self.move_to_heap(self.next_filled());
        }
        self.heap.retain(keep);
    }
}

/// Buckets for lengths. The bits of a float that is not negative are in the order of its value, so each bucket
/// covers a fixed share of its f.
#[derive(Clone, Default)]
pub struct LengthBuckets<S>(Buckets<S>);

impl<S: Copy> Queue<Length, S> for LengthBuckets<S> {
    const MONOTONE: bool = false;

    fn clear(&mut self) {
        self.0.clear();
        self.0.fit(1 << (f64::MANTISSA_DIGITS - 8));
    }

    #[inline(always)]
    fn push(&mut self, Entry { f, slot }: Entry<Length, S>) {
        self.0.push(Entry { f: f.0.to_bits(), slot });
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<Length, S>> {
        self.0.pop().map(|Entry { f, slot }| Entry { f: Length(f64::from_bits(f)), slot })
    }

    fn bytes(&self) -> usize {
        self.0.bytes()
    }

    fn slots(&self) -> impl Iterator<Item = S> {
        self.0.slots()
    }

    #[inline]
    fn needs_rebuild(&self, live: u64) -> bool {
        self.0.needs_rebuild(live)
    }

    fn retain(&mut self, keep: impl FnMut(S) -> bool) {
        self.0.retain(keep);
    }
}

#[cfg(test)]
mod tests {
    use wayfare_testkit::{for_seeds, pick};

    use super::*;

    #[test]
    fn entries_come_out_as_from_a_heap() {
        assert_is_a_heap(Buckets::default(), |buckets, step| buckets.fit(step));
        assert_is_a_heap(super::super::CachedHeap::default(), |_, _| {});
    }

    fn assert_is_a_heap<Q: Queue<u64, u32>>(mut buckets: Q, fit: impl Fn(&mut Q, u64)) {
        let mut heap = Heap::default();
        for_seeds(200, |rng| {
            buckets.clear();
            heap.clear();
            fit(&mut buckets, pick(rng, &[1, 64, 5000]));
            let (mut f, spread) =
                (pick(rng, &[0, 1 << 40, u64::MAX - 9000]), pick(rng, &[4, 900, 9000]));
            for slot in 0..2000 {
                let entry = Entry {
                    f: f.saturating_sub(spread / 10).saturating_add(rng.u64(..spread)),
                    slot,
                };
                match rng.u8(..200) {
                    0 => {
                        buckets.retain(|slot| slot % 3 > 0);
                        heap.retain(|slot| slot % 3 > 0);
                    }
                    1..110 => {
                        buckets.push(entry);
                        heap.push(entry);
                    }
                    _ => {
                        let popped = heap.pop().map(|entry| (entry.f, entry.slot));
                        assert_eq!(buckets.pop().map(|entry| (entry.f, entry.slot)), popped);
                        f = popped.map_or(f, |popped| popped.0);
                    }
                }
            }
            assert_eq!(buckets.slots().sum::<u32>(), heap.slots().sum());
        });
    }
}
