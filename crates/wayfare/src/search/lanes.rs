//! The open list for searches in which a move raises f by one of a few known amounts.

use std::collections::VecDeque;

use super::traits::{Entry, Queue};

/// The most amounts above 0 by which f can rise.
const RISES: usize = 5;

/// A stack for the entries at the current f, and a first-in first-out lane for each rise.
///
/// The current f never falls, so each lane is sorted already and no heap is needed. When the stack
/// runs out, all the entries at the next f move onto it, lane by lane from the largest rise.
#[derive(Clone)]
pub struct Lanes<S> {
    current: u64,
    stack: Vec<S>,
    lanes: [VecDeque<Entry<u64, S>>; RISES],
    /// The rise that each lane takes, largest first.
    rises: [u64; RISES],
}

impl<S> Default for Lanes<S> {
    fn default() -> Self {
        Self { current: 0, stack: Vec::new(), lanes: Default::default(), rises: [0; RISES] }
    }
}

impl<S: Copy> Lanes<S> {
    /// States every amount by which f can rise in the next search. They may repeat.
    pub fn set_rises(&mut self, mut rises: [u64; RISES]) {
        rises.sort_unstable_by(|a, b| b.cmp(a));
        self.rises = rises;
    }

    fn refill(&mut self) {
        let head = |lane: &VecDeque<Entry<u64, S>>| lane.front().map_or(u64::MAX, |entry| entry.f);
        self.current = self.lanes.iter().map(head).fold(u64::MAX, u64::min);
        for lane in &mut self.lanes {
            while let Some(entry) = lane.front().filter(|entry| entry.f == self.current) {
                self.stack.push(entry.slot);
                lane.pop_front();
            }
        }
    }
}

impl<S: Copy> Queue<u64, S> for Lanes<S> {
    const MONOTONE: bool = true;

    fn clear(&mut self) {
        self.current = 0;
        self.stack.clear();
        self.lanes.iter_mut().for_each(VecDeque::clear);
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry<u64, S>) {
        let rise = entry.f - self.current;
        if rise == 0 {
            self.stack.push(entry.slot);
        } else {
            // The start's f is no rise at all, but it is alone, so any lane will do for it.
            let lane = self.rises[..RISES - 1].iter().filter(|&&larger| larger > rise).count();
            debug_assert!(self.rises[lane] == rise || self.slots().next().is_none());
            self.lanes[lane].push_back(entry);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry<u64, S>> {
        if self.stack.is_empty() {
            self.refill();
        }
        self.stack.pop().map(|slot| Entry { f: self.current, slot })
    }

    fn bytes(&self) -> usize {
        let queued: usize = self.lanes.iter().map(VecDeque::len).sum();
        size_of_val(self.stack.as_slice()) + queued * size_of::<Entry<u64, S>>()
    }

    fn slots(&self) -> impl Iterator<Item = S> {
        self.stack.iter().copied().chain(self.lanes.iter().flatten().map(|entry| entry.slot))
    }

    /// Never: an outdated entry leaves within one rise of its node, so they cannot pile up.
    #[inline]
    fn needs_rebuild(&self, _: u64) -> bool {
        false
    }

    fn retain(&mut self, _: impl FnMut(S) -> bool) {}
}
