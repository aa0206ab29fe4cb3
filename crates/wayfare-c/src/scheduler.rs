//! Many queries, a little in each frame.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use wayfare_api::Error;
use wayfare_api::host::Scheduler;

use crate::answer::{lend_if_any, wayfare_answer};
use crate::arguments::{lock, need, put, wayfare_point};
use crate::failure::{guard, wayfare_code};
use crate::map::{wayfare_map, world};
use crate::memory::give;
use crate::options::wayfare_options;
use crate::query::ask;
use crate::search::{give_points, wayfare_points};

/// Shares a budget per frame among requests, each under a key such as its unit's id. A request
/// searches the map as it is at its first turn.
pub struct wayfare_scheduler(Mutex<Scheduler>);

/// # Safety
/// The handle is null or valid.
unsafe fn locked<'a>(
    scheduler: *mut wayfare_scheduler,
) -> Result<MutexGuard<'a, Scheduler>, Error> {
    // SAFETY: the caller vouches for it.
    Ok(lock(&need(unsafe { scheduler.as_ref() }, "scheduler")?.0))
}

/// Makes a scheduler that follows a map through its edits.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_scheduler_new(
    map: Option<&wayfare_map>,
    scheduler: Option<&mut MaybeUninit<*mut wayfare_scheduler>>,
) -> wayfare_code {
    guard(|| put(scheduler, || Ok(give(wayfare_scheduler(Scheduler::new(world(map)?)?.into())))))
}

/// Adds a request, in place of any that its key has. A higher priority goes first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_scheduler_submit(
    scheduler: *mut wayfare_scheduler,
    key: u64,
    from: wayfare_point,
    to: *const wayfare_point,
    to_length: usize,
    options: Option<&wayfare_options>,
    priority: i32,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the header's rules for pointers.
        unsafe {
            ask((from, to, to_length), options, |question| {
                locked(scheduler)?.submit(key, question, priority)
            })
        }
    })
}

/// Drops a key's request, its answer and its planner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_scheduler_cancel(
    scheduler: *mut wayfare_scheduler,
    key: u64,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the header's rules for pointers.
        unsafe { locked(scheduler).map(|mut scheduler| scheduler.cancel(key)) }
    })
}

/// Does about this much work. A unit of it is one plain expansion.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_scheduler_tick(
    scheduler: *mut wayfare_scheduler,
    work: u64,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the header's rules for pointers.
        unsafe { locked(scheduler).map(|mut scheduler| scheduler.tick(work)) }
    })
}

/// Gives the count of requests that are not yet answered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_scheduler_pending(
    scheduler: *mut wayfare_scheduler,
    count: Option<&mut MaybeUninit<usize>>,
) -> wayfare_code {
    guard(|| {
        put(count, || {
            // SAFETY: the header's rules for pointers.
            unsafe { Ok(locked(scheduler)?.pending()) }
        })
    })
}

/// Says whether a key has one of those.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_scheduler_is_pending(
    scheduler: *mut wayfare_scheduler,
    key: u64,
    pending: Option<&mut MaybeUninit<bool>>,
) -> wayfare_code {
    guard(|| {
        put(pending, || {
            // SAFETY: the header's rules for pointers.
            unsafe { Ok(locked(scheduler)?.is_pending(key)) }
        })
    })
}

/// Takes an answer that is ready and lends it, or gives NULL if none is. A request that was refused, as
/// for an end off the map, fails this call, which still gives its key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_scheduler_poll(
    scheduler: *mut wayfare_scheduler,
    key: Option<&mut MaybeUninit<u64>>,
    answer: Option<&mut MaybeUninit<*const wayfare_answer>>,
) -> wayfare_code {
    guard(|| {
        put(answer, || {
            // SAFETY: the header's rules for pointers.
            let (key, mut scheduler) = (need(key, "key")?, unsafe { locked(scheduler) }?);
            lend_if_any(|answer| {
                let (taken, summary) = scheduler.poll(answer)?;
                key.write(taken);
                Some(summary)
            })
        })
    })
}

/// Makes a legal path toward the goal of a pending request. It is empty until its first turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_scheduler_path_so_far(
    scheduler: *mut wayfare_scheduler,
    key: u64,
    path: Option<&mut MaybeUninit<*mut wayfare_points>>,
) -> wayfare_code {
    guard(|| {
        put(path, || {
            // SAFETY: the header's rules for pointers.
            unsafe {
                give_points(|points| {
                    locked(scheduler).map(|mut scheduler| scheduler.path_so_far(key, points))
                })
            }
        })
    })
}
