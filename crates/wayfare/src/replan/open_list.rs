//! The open list of a flow field: Dial's buckets, with a heap for the entries that fit none.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::map::Value;

/// The buckets after the current one are kept in a ring of this many.
const RING: usize = 256;

/// A bucket is no wider than the cheapest step, so its nodes cannot lower each other's values and
/// need no sorting. A flow field gives the same values in any such order, which a path does not.
#[derive(Clone)]
pub struct OpenList<V, N> {
    /// Entries that are past the ring, or not after the current bucket when they are pushed.
    heap: BinaryHeap<Reverse<(V, N)>>,
    /// Each bucket covers `1 << shift` values.
    shift: u32,
    /// The number of the bucket whose entries are in `current`.
    bucket: u64,
    current: Vec<(V, N)>,
    ring: Vec<Vec<(V, N)>>,
    /// A bit for each bucket of the ring that has entries.
    filled: [u64; RING / 64],
    /// The number of entries in the ring.
    waiting: usize,
    /// No entry of `current` or of the ring has a lower value.
    floor: V,
    /// Empty lists, whose memory the next buckets take.
    spare: Vec<Vec<(V, N)>>,
}

impl<V: Value, N: Copy + Ord> Default for OpenList<V, N> {
    fn default() -> Self {
        let (heap, shift, bucket, current, ring, filled, waiting, spare) = Default::default();
        Self { heap, shift, bucket, current, ring, filled, waiting, floor: V::GOAL, spare }
    }
}

impl<V: Value, N: Copy + Ord> OpenList<V, N> {
    /// Sizes the buckets for a map whose cheapest step adds this much to a value.
    pub fn fit(&mut self, cheapest_step: u64) {
        let shift = cheapest_step.max(1).ilog2();
        if shift != self.shift {
            let lists = self.ring.iter_mut().chain([&mut self.current]);
            self.heap.extend(lists.flat_map(std::mem::take).map(Reverse));
            (self.shift, self.filled, self.waiting) = (shift, [0; RING / 64], 0);
            (self.bucket, self.floor) = (0, V::GOAL);
        }
        self.ring.resize_with(RING, Vec::new);
    }

    #[inline(always)]
    pub fn push(&mut self, value: V, node: N) {
        let bucket = value.bucket(self.shift);
        if !(1..RING as u64).contains(&bucket.saturating_sub(self.bucket)) {
            return self.push_once(value, node);
        }
        let place = bucket as usize % RING;
        let list = &mut self.ring[place];
        if list.is_empty() {
            *list = self.spare.pop().unwrap_or_default();
            self.filled[place / 64] |= 1 << (place % 64);
        }
        list.push((value, node));
        self.waiting += 1;
    }

    /// Pushes an entry that is popped once, however often it is pushed in this way.
    #[inline(never)]
    pub fn push_once(&mut self, value: V, node: N) {
        self.heap.push(Reverse((value, node)));
    }

    /// Takes an entry whose value no other entry can lower. `work` counts the use of the heap.
    #[inline(always)]
    pub fn pop(&mut self, work: &mut u64) -> Option<(V, N)> {
        if self.heap_bucket() > self.bucket
            && let Some(entry) = self.current.pop()
        {
            return Some(entry);
        }
        self.pop_slowly(work)
    }

    /// Takes up to `most` more entries that are as good as the last one popped.
    #[inline]
    pub fn pop_more(&mut self, most: usize, entries: &mut Vec<(V, N)>) {
        if self.heap_bucket() > self.bucket
            && entries.last().is_some_and(|last| last.0.bucket(self.shift) == self.bucket)
        {
            let kept = self.current.len().saturating_sub(most);
            entries.extend_from_slice(&self.current[kept..]);
            self.current.truncate(kept);
        }
    }

    /// No entry has a lower value than this.
    pub fn lower_bound(&self) -> V {
        let in_heap = self.heap.peek().map_or(V::UNREACHED, |entry| entry.0.0);
        if self.waiting + self.current.len() > 0 { in_heap.min(self.floor) } else { in_heap }
    }

    #[inline(always)]
    pub fn share_a_bucket(&self, a: V, b: V) -> bool {
        a.bucket(self.shift) == b.bucket(self.shift)
    }

    pub fn len(&self) -> usize {
        self.heap.len() + self.current.len() + self.waiting
    }

    #[inline(always)]
    fn heap_bucket(&self) -> u64 {
        self.heap.peek().map_or(u64::MAX, |entry| entry.0.0.bucket(self.shift))
    }

    /// Moves on to the next bucket if the current one is empty, and pops from it or from the heap.
    #[inline(never)]
    fn pop_slowly(&mut self, work: &mut u64) -> Option<(V, N)> {
        let in_heap = self.heap_bucket();
        if self.current.is_empty() && (self.waiting == 0 || in_heap > self.bucket) {
            let in_ring = if self.waiting == 0 { u64::MAX } else { self.first_filled() };
            if self.waiting > 0 && in_ring <= in_heap {
                self.open(in_ring);
                if in_ring < in_heap {
                    return self.current.pop();
                }
            } else if in_heap < u64::MAX {
                (self.bucket, self.floor) = (in_heap, self.heap.peek()?.0.0);
            }
        }
        let Reverse(entry) = self.heap.pop()?;
        while self.heap.peek().is_some_and(|next| next.0 == entry) {
            self.heap.pop();
            *work += 1;
        }
        *work += 2;
        Some(entry)
    }

    /// The first bucket of the ring that has entries. There must be one.
    fn first_filled(&self) -> u64 {
        let mut bucket = self.bucket + 1;
        loop {
            match self.filled[bucket as usize % RING / 64] >> (bucket % 64) {
                0 => bucket = (bucket | 63) + 1,
                bits => return bucket + u64::from(bits.trailing_zeros()),
            }
        }
    }

    /// Makes a bucket of the ring the current one.
    fn open(&mut self, bucket: u64) {
        let place = bucket as usize % RING;
        let list = std::mem::take(&mut self.ring[place]);
        self.spare.push(std::mem::replace(&mut self.current, list));
        self.filled[place / 64] &= !(1 << (place % 64));
        self.waiting -= self.current.len();
        self.floor = self.current.iter().map(|entry| entry.0).min().unwrap_or(self.floor);
        self.bucket = bucket;
    }
}
