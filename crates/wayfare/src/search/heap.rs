//! The open list for any order: a binary heap.

use super::cost::Cost;
use super::traits::{Entry, Queue};

/// The heap is not rebuilt while it has fewer stale entries than this.
const MIN_STALE: u64 = 256;

/// Gives the least f first, and among equals the entry pushed last.
#[derive(Clone)]
pub struct Heap<C, S> {
    items: Vec<Item<C, S>>,
    /// Counts down with each push.
    tie: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Item<C, S> {
    f: C,
    tie: u32,
    pub slot: S,
}

impl<C: Cost, S> Item<C, S> {
    #[inline(always)]
    fn precedes(&self, other: &Self) -> bool {
        self.f.precedes(self.tie, other.f, other.tie)
    }
}

impl<C, S> Default for Heap<C, S> {
    fn default() -> Self {
        Self { items: Vec::new(), tie: 0 }
    }
}

/// Puts `item` in the hole at `at`, or above it.
#[inline(always)]
fn sift_up<C: Cost, S: Copy>(items: &mut [Item<C, S>], mut at: usize, item: Item<C, S>) {
    while at > 0 && item.precedes(&items[(at - 1) / 2]) {
        items[at] = items[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    items[at] = item;
}

impl<C: Cost, S: Copy> Heap<C, S> {
    /// Pushes an entry that comes before those of equal f and higher rank.
    #[inline(always)]
    pub fn push_ranked(&mut self, Entry { f, slot }: Entry<C, S>, rank: u32) {
        self.insert(Item { f, tie: rank, slot });
    }

    /// The entry that is next, and its rank.
    #[inline(always)]
    pub fn peek(&self) -> Option<(Entry<C, S>, u32)> {
        self.items.first().map(|item| (Entry { f: item.f, slot: item.slot }, item.tie))
    }

    /// Gives an entry its tie-breaker, so that the newest of equal entries comes first.
    #[inline(always)]
    pub(super) fn stamp(&mut self, Entry { f, slot }: Entry<C, S>) -> Item<C, S> {
        self.tie = self.tie.wrapping_sub(1);
        Item { f, tie: self.tie, slot }
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, item: Item<C, S>) {
        let at = self.items.len();
        self.items.push(item);
        sift_up(&mut self.items, at, item);
    }

    #[inline(always)]
    pub(super) fn least_f(&self) -> Option<C> {
        self.items.first().map(|item| item.f)
    }
}

impl<C: Cost, S: Copy> Queue<C, S> for Heap<C, S> {
    const MONOTONE: bool = false;

    fn clear(&mut self) {
        self.items.clear();
        self.tie = 0;
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry<C, S>) {
        let item = self.stamp(entry);
        self.insert(item);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<C, S>> {
        let last = self.items.pop()?;
        let items = self.items.as_mut_slice();
        let Some(&best) = items.first() else { return Some(Entry { f: last.f, slot: last.slot }) };
        // The hole is moved down to a leaf without branching. The last item then seldom has far to
        // rise.
        let (mut at, mut child) = (0, 1);
        while child + 1 < items.len() {
            child += usize::from(items[child + 1].precedes(&items[child]));
            items[at] = items[child];
            (at, child) = (child, 2 * child + 1);
        }
        if child < items.len() {
            items[at] = items[child];
            at = child;
        }
        sift_up(items, at, last);
        Some(Entry { f: best.f, slot: best.slot })
    }

    fn bytes(&self) -> usize {
        size_of_val(self.items.as_slice())
    }

    fn slots(&self) -> impl Iterator<Item = S> {
        self.items.iter().map(|item| item.slot)
    }

    #[inline]
    fn needs_rebuild(&self, live: u64) -> bool {
        self.items.len() as u64 > 2 * live + MIN_STALE
    }

    fn retain(&mut self, mut keep: impl FnMut(S) -> bool) {
        // A sorted list is a heap.
        self.items.sort_unstable_by_key(|item| (item.f, item.tie));
        self.items.retain(|item| keep(item.slot));
    }
}

/// A heap that keeps one good new entry outside, for searches that often pop what they have just
/// pushed.
#[derive(Clone, Default)]
pub struct CachedHeap<C, S> {
    best: Option<Item<C, S>>,
    rest: Heap<C, S>,
}

impl<C: Cost, S: Copy> Queue<C, S> for CachedHeap<C, S> {
    const MONOTONE: bool = false;

    fn clear(&mut self) {
        self.best = None;
        self.rest.clear();
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry<C, S>) {
        let item = self.rest.stamp(entry);
        match self.best {
            None => self.best = Some(item),
            Some(best) => {
                let (first, second) = std::hint::select_unpredictable(
                    item.precedes(&best),
                    (item, best),
                    (best, item),
                );
                self.best = Some(first);
                self.rest.insert(second);
            }
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<C, S>> {
        match self.best.take() {
            Some(best) if self.rest.items.first().is_none_or(|first| best.precedes(first)) => {
                Some(Entry { f: best.f, slot: best.slot })
            }
            Some(best) => {
                self.rest.items.push(best);
                self.rest.pop()
            }
            None => self.rest.pop(),
        }
    }

    fn bytes(&self) -> usize {
        self.rest.bytes() + size_of_val(self.best.as_slice())
    }

    fn slots(&self) -> impl Iterator<Item = S> {
        self.rest.slots().chain(self.best.map(|best| best.slot))
    }

    #[inline]
    fn needs_rebuild(&self, live: u64) -> bool {
        self.rest.needs_rebuild(live)
    }

    fn retain(&mut self, keep: impl FnMut(S) -> bool) {
        self.rest.items.extend(self.best.take());
        self.rest.retain(keep);
    }
}
