//! Reporting the progress of a long job, and stopping it.

use std::fmt;

use super::cancel::Cancel;
use crate::error::Error;

/// The longest list that is sorted without a look at the cancel flag.
const SORT_AT_ONCE: usize = 1 << 16;

/// Where a long job reports its progress, and the flag that stops it.
///
/// ```
/// use wayfare::{Cancel, ErrorKind, Monitor, NavMesh};
///
/// let flag = Cancel::new();
/// let give_up = |_share| flag.cancel();
/// let result = NavMesh::builder()
///     .polygon([[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]])
///     .build_with(Monitor::new().progress(&give_up).cancel(&flag));
/// assert_eq!(result.unwrap_err().kind(), ErrorKind::Cancelled);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Monitor<'a> {
    progress: &'a dyn Fn(f64),
    pub(crate) cancel: Option<&'a Cancel>,
    /// The part of the whole job that this monitor's 0 to 1 stands for.
    start: f64,
    end: f64,
}

impl<'a> Monitor<'a> {
    /// Reports to nobody and never stops the job.
    pub fn new() -> Self {
        Self { progress: &|_| {}, cancel: None, start: 0.0, end: 1.0 }
    }

    /// Calls `progress` on the job's calling thread with roughly how much is done, from 0 to 1.
    pub fn progress(self, progress: &'a dyn Fn(f64)) -> Self {
        Self { progress, ..self }
    }

    /// Ends the job with a [`Cancelled`](crate::ErrorKind::Cancelled) error soon after the flag is raised.
    pub fn cancel(self, flag: &'a Cancel) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// The monitor for one stage, which takes the job from `start` to `end`.
    pub fn part(self, start: f64, end: f64) -> Self {
        Self { start: self.at(start), end: self.at(end), ..self }
    }

    /// Reports that this share is done. Fails if the job is cancelled.
    pub fn report(self, share: f64) -> Result<(), Error> {
        (self.progress)(self.at(share));
        self.check()
    }

    /// Reports on a loop over `total` items, once in every 256 of them.
    #[inline]
    pub fn count(self, done: usize, total: usize) -> Result<(), Error> {
        if done.is_multiple_of(256) {
            self.report(done as f64 / total.max(1) as f64)
        } else {
            Ok(())
        }
    }

    /// Fails if the job is cancelled.
    #[inline]
    pub fn check(self) -> Result<(), Error> {
        if self.cancel.is_some_and(Cancel::is_cancelled) { Err(Error::cancelled()) } else { Ok(()) }
    }

    /// An unstable sort that can be cancelled.
    pub(crate) fn sort_by_key<T, K: Ord>(
        self,
        items: &mut [T],
        key: impl Fn(&T) -> K + Copy,
    ) -> Result<(), Error> {
        if items.len() <= SORT_AT_ONCE || self.cancel.is_none() {
            items.sort_unstable_by_key(key);
            return self.report(1.0);
        }
        let (lower, _, upper) = items.select_nth_unstable_by_key(items.len() / 2, key);
        self.check()?;
        self.part(0.0, 0.5).sort_by_key(lower, key)?;
        self.part(0.5, 1.0).sort_by_key(upper, key)
    }

    fn at(self, share: f64) -> f64 {
        self.start + share * (self.end - self.start)
    }
}

impl Default for Monitor<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Monitor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monitor").field("cancel", &self.cancel).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_list_is_sorted_in_parts() {
        let (count, flag) = (5 * SORT_AT_ONCE as u64, Cancel::new());
        let mut items: Vec<u64> = (0..count).map(|item| item * 7919 % count).collect();
        Monitor::new().cancel(&flag).sort_by_key(&mut items, |&item| item).unwrap();
        assert!(items.into_iter().eq(0..count));
    }
}
