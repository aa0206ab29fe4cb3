//! Ways to find a node's record in an arena.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::arena::Record;

pub trait Index<N> {
    /// The bytes that each node counts toward `max_memory`, whatever capacity is left from earlier
    /// searches.
    const BYTES_PER_NODE: usize;

    /// Forgets the `len` nodes that it holds.
    fn clear(&mut self, len: usize);

    /// The node's position in `records`. If it is new, this returns `None` and expects it to be
    /// appended next.
    fn find_or_add<C>(&mut self, node: &N, records: &[Record<N, C>]) -> Option<u32>;
}

/// A generation counter. Stored slots are offset by `base`, so raising it clears the index in
/// constant time.
#[derive(Clone, Copy, Default)]
struct Generation {
    /// Stamps up to this one belong to earlier searches.
    base: u32,
}

impl Generation {
    /// Forgets `len` stamps. If the counter wraps around, all `stamps` are zeroed.
    fn advance(&mut self, len: usize, stamps: &mut [u32]) {
        let base = self.base as usize + len;
        // Half of the range is always left for the next search.
        let wrapped = base > u32::MAX as usize / 2;
        self.base = if wrapped { 0 } else { base as u32 };
        if wrapped {
            stamps.fill(0);
        }
    }

    #[inline(always)]
    fn stamp(self, slot: usize) -> u32 {
        self.base + 1 + slot as u32
    }

    #[inline(always)]
    fn slot(self, stamp: u32) -> Option<u32> {
        stamp.checked_sub(self.base + 1)
    }
}

/// An array, for nodes numbered from 0.
#[derive(Clone, Default)]
pub struct DenseIndex {
    stamps: Vec<u32>,
    generation: Generation,
}

impl DenseIndex {
    /// Makes room for this many nodes.
    pub fn fit(&mut self, nodes: usize) {
        if self.stamps.len() < nodes {
            // Fresh zeroed memory is paged in only where a search touches it.
            self.stamps = vec![0; nodes];
        }
    }
}

/// A node that a [`DenseIndex`] can find. A node with no key is treated as new each time it is
/// reached.
pub trait Keyed {
    fn key(&self) -> Option<u32>;
}

impl Keyed for u32 {
    #[inline(always)]
    fn key(&self) -> Option<u32> {
        Some(*self)
    }
}

impl<N: Keyed> Index<N> for DenseIndex {
    const BYTES_PER_NODE: usize = size_of::<u32>();

    fn clear(&mut self, len: usize) {
        self.generation.advance(len, &mut self.stamps);
    }

    #[inline(always)]
    fn find_or_add<C>(&mut self, node: &N, records: &[Record<N, C>]) -> Option<u32> {
        let stamp = &mut self.stamps[node.key()? as usize];
        let slot = self.generation.slot(*stamp);
        if slot.is_none() {
            *stamp = self.generation.stamp(records.len());
        }
        slot
    }
}

/// A hash table with linear probing, for pairs of coordinates. Unlike a general table, it is
/// cleared in constant time, so a small search after a large one stays small.
#[derive(Clone, Default)]
pub struct PairIndex {
    /// Empty, or a power of two of them.
    stamps: Vec<u32>,
    generation: Generation,
}

impl PairIndex {
    /// The least number of buckets for each node. So sparse a table seldom needs a second probe.
    const SPARSENESS: usize = 4;

    #[inline(always)]
    fn probe<C>(&mut self, node: [i32; 2], records: &[Record<[i32; 2], C>]) -> Option<u32> {
        let key = u64::from(node[0] as u32) | u64::from(node[1] as u32) << 20;
        let mut bucket = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 36) as usize;
        loop {
            bucket &= self.stamps.len() - 1;
            let Some(slot) = self.generation.slot(self.stamps[bucket]) else {
                self.stamps[bucket] = self.generation.stamp(records.len());
                return None;
            };
            if records[slot as usize].node == node {
                return Some(slot);
            }
            bucket += 1;
        }
    }

    #[cold]
    fn grow<C>(&mut self, records: &[Record<[i32; 2], C>]) {
        self.stamps = vec![0; (2 * self.stamps.len()).max(1024)];
        for (slot, record) in records.iter().enumerate() {
            self.probe(record.node, &records[..slot]);
        }
    }
}

impl Index<[i32; 2]> for PairIndex {
    const BYTES_PER_NODE: usize = Self::SPARSENESS * size_of::<u32>();

    fn clear(&mut self, len: usize) {
        self.generation.advance(len, &mut self.stamps);
    }

    #[inline(always)]
    fn find_or_add<C>(&mut self, node: &[i32; 2], records: &[Record<[i32; 2], C>]) -> Option<u32> {
        if records.len() * Self::SPARSENESS >= self.stamps.len() {
            self.grow(records);
        }
        self.probe(*node, records)
    }
}

/// A hash table, for any node.
#[derive(Clone, Default)]
pub struct HashedIndex(HashTable<u32>);

impl<N: Hash + Eq> Index<N> for HashedIndex {
    const BYTES_PER_NODE: usize = 2 * size_of::<u32>();

    fn clear(&mut self, _: usize) {
        self.0.clear();
    }

    fn find_or_add<C>(&mut self, node: &N, records: &[Record<N, C>]) -> Option<u32> {
        let node_in = |&slot: &u32| &records[slot as usize].node;
        let rehash = |slot: &u32| FxBuildHasher.hash_one(node_in(slot));
        match self.0.entry(FxBuildHasher.hash_one(node), |slot| node_in(slot) == node, rehash) {
            Entry::Occupied(known) => Some(*known.get()),
            Entry::Vacant(vacant) => {
                vacant.insert(records.len() as u32);
                None
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Arena, Change, NO_HEADING, Store, Visit};
    use super::*;

    /// Runs searches across the wrap-around, each meeting a node that only an earlier one stamped.
    fn assert_forgets<N: Copy, I: Index<N>>(mut arena: Arena<N, u64, I>, nodes: [N; 2]) {
        for search in 0..8 {
            let visit =
                Visit { node: nodes[usize::from(search % 4 == 0)], g: 1, heading: NO_HEADING };
            assert_eq!(arena.relax(visit, None), Some((0, Change::New)));
            assert_eq!(arena.relax(visit, None), None);
            arena.clear();
        }
    }

    #[test]
    fn wrapped_generation_forgets_old_nodes() {
        let generation = Generation { base: u32::MAX / 2 - 1 };
        let mut dense = Arena::default();
        dense.index = DenseIndex { stamps: vec![0; 2], generation };
        assert_forgets(dense, [0, 1]);
        let mut pairs = Arena::default();
        pairs.index = PairIndex { stamps: Vec::new(), generation };
        assert_forgets(pairs, [[0, 0], [5, 5]]);
    }
}
