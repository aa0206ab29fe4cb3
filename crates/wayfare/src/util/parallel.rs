//! Spreading independent work over rayon's threads, when the `rayon` feature is on.

use std::sync::{Mutex, PoisonError};

use super::cancel::Cancel;
use super::monitor::Monitor;

/// Scratch values that are lent to whichever thread needs one, and kept between calls.
#[derive(Debug, Default)]
pub struct Workers<S> {
    idle: Mutex<Vec<S>>,
}

impl<S: Default + Send> Workers<S> {
    /// Workers that hold no scratch yet.
    pub fn new() -> Self {
        Self { idle: Mutex::default() }
    }

    /// As [`map`](Self::map), but `None` if the job is cancelled before every item is begun.
    pub(crate) fn try_map<T: Sync, R: Send>(
        &self,
        items: &[T],
        Monitor { cancel, .. }: Monitor,
        work: impl Fn(&mut S, &T) -> R + Sync,
    ) -> Option<Vec<R>> {
        let unless_cancelled = |scratch: &mut S, item: &T| {
            (!cancel.is_some_and(Cancel::is_cancelled)).then(|| work(scratch, item))
        };
        self.map(items, unless_cancelled).into_iter().collect()
    }

    /// The result for each item, in order. It must not depend on what the scratch was used for.
    pub fn map<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&mut S, &T) -> R + Sync,
    ) -> Vec<R> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let run = |items: &[T]| {
            let mut scratch = idle().pop().unwrap_or_default();
            let results: Vec<R> = items.iter().map(|item| work(&mut scratch, item)).collect();
            idle().push(scratch);
            results
        };
        #[cfg(feature = "rayon")]
        {
            use rayon::prelude::*;
            // Many small shares, because some items take far longer than others.
            let share = items.len().div_ceil(32 * rayon::current_num_threads()).max(1);
            items.par_chunks(share).with_max_len(1).flat_map_iter(run).collect()
        }
        #[cfg(not(feature = "rayon"))]
        run(items)
    }
}
