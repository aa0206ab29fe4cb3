//! When a search must stop.

use super::verdict::Ending;
use crate::answer::{Reason, Stats};
use crate::query::{Budget, Cancel};

/// Units of work between two looks at the cancel flag.
const CANCEL_INTERVAL: u64 = 256;

/// The count of work at which to ask again, or why there may be no more expansions.
#[inline]
pub fn work_allowed(
    budget: &Budget,
    stats: &Stats,
    bytes: impl FnOnce() -> usize,
    slice_end: u64,
) -> Result<u64, Ending> {
    let expansions_left = budget.max_expansions.unwrap_or(u64::MAX).saturating_sub(stats.expanded);
    if budget.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
        Err(Ending::Spent(Reason::Cancelled))
    } else if expansions_left == 0 {
        Err(Ending::Spent(Reason::MaxExpansions))
    } else if budget.max_memory.is_some_and(|max| bytes() > max) {
        Err(Ending::Spent(Reason::MaxMemory))
    } else if stats.work >= slice_end {
        Err(Ending::Paused)
    } else {
        let interval = if budget.max_memory.is_some() { 1 } else { CANCEL_INTERVAL };
        Ok((stats.work + interval.min(expansions_left)).min(slice_end))
    }
}
