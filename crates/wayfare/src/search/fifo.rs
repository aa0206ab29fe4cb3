//! An open list of FIFO queues, for searches in which each move increases f by one of a few known
//! amounts.

use std::collections::VecDeque;

use super::traits::{Entry, Queue};

/// The most different amounts, other than 0, by which f can increase.
const INCREMENTS: usize = 5;

/// A stack for the entries at the current f, and a FIFO queue for each increment of f.
///
/// The current f never decreases, so each queue is already sorted and no heap is needed. When the
/// stack is empty, all entries with the next f move onto it, starting with the queue of the largest
/// increment.
#[derive(Clone, Default)]
pub struct FifoQueues<S> {
    current: u64,
    stack: Vec<S>,
    queues: [VecDeque<Entry<u64, S>>; INCREMENTS],
    /// The increment of each queue, largest first.
    increments: [u64; INCREMENTS],
}

impl<S: Copy> FifoQueues<S> {
    /// Sets every amount by which f can increase in the next search. They may repeat.
    pub fn set_increments(&mut self, mut increments: [u64; INCREMENTS]) {
        increments.sort_unstable_by(|a, b| b.cmp(a));
        self.increments = increments;
    }

    fn refill(&mut self) {
        let head =
            |queue: &VecDeque<Entry<u64, S>>| queue.front().map_or(u64::MAX, |entry| entry.f);
        self.current = self.queues.iter().map(head).fold(u64::MAX, u64::min);
        for queue in &mut self.queues {
            while let Some(entry) = queue.front().filter(|entry| entry.f == self.current) {
                self.stack.push(entry.slot);
                queue.pop_front();
            }
        }
    }
}

impl<S: Copy> Queue<u64, S> for FifoQueues<S> {
    const MONOTONE: bool = true;

    fn clear(&mut self) {
        self.current = 0;
        self.stack.clear();
        self.queues.iter_mut().for_each(VecDeque::clear);
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry<u64, S>) {
        let increment = entry.f - self.current;
        if increment == 0 {
            self.stack.push(entry.slot);
        } else {
            // The start's f matches no increment, but it is the only entry, so any queue will do.
            let queue = self.increments[..INCREMENTS - 1]
                .iter()
                .filter(|&&larger| larger > increment)
                .count();
            debug_assert!(self.increments[queue] == increment || self.slots().next().is_none());
            self.queues[queue].push_back(entry);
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
        let queued: usize = self.queues.iter().map(VecDeque::len).sum();
        size_of_val(self.stack.as_slice()) + queued * size_of::<Entry<u64, S>>()
    }

    fn slots(&self) -> impl Iterator<Item = S> {
        self.stack.iter().copied().chain(self.queues.iter().flatten().map(|entry| entry.slot))
    }

    /// Never: a stale entry is popped within one increment of the entry that replaced it.
    #[inline]
    fn needs_rebuild(&self, _: u64) -> bool {
        false
    }

    fn retain(&mut self, _: impl FnMut(S) -> bool) {}
}
