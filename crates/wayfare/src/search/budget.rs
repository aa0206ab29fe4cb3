//! When a search must stop.

use super::verdict::StopReason;
use crate::query::{Budget, Cancel, Reason, Stats};

/// Units of work between two looks at the cancel flag.
const CANCEL_INTERVAL: u64 = 256;

/// Checks the budget. Returns the amount of work at which to check again, or why the search must
/// stop.
#[inline]
pub fn work_allowed(
    budget: &Budget,
    stats: &Stats,
    bytes: impl FnOnce() -> usize,
    slice_end: u64,
) -> Result<u64, StopReason> {
    let expansions_left =
        budget.limits.max_expansions.unwrap_or(u64::MAX).saturating_sub(stats.expanded);
    if budget.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
        Err(StopReason::Spent(Reason::Cancelled))
    } else if expansions_left == 0 {
        Err(StopReason::Spent(Reason::MaxExpansions))
    } else if budget.limits.max_memory.is_some_and(|max| bytes() > max) {
        Err(StopReason::Spent(Reason::MaxMemory))
    } else if stats.work >= slice_end {
        Err(StopReason::Paused)
    } else {
        let interval = if budget.limits.max_memory.is_some() { 1 } else { CANCEL_INTERVAL };
        Ok((stats.work + interval.min(expansions_left)).min(slice_end))
    }
}
