//! Runs many queries within a budget of work for each frame.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use wayfare_runtime::Error;
use wayfare_runtime::handles::Scheduler;

use crate::answer::wayfare_answer;
use crate::answer_buffer::{guard_into, wayfare_answer_buffer, write_answer};
use crate::arguments::{lock, required, wayfare_point, write_output};
use crate::error::{guard, wayfare_code};
use crate::map::{handle, wayfare_map};
use crate::memory::export;
use crate::options::wayfare_options;
use crate::query::with_query;
use crate::search::{export_points, wayfare_points};
use crate::warnings::report;

/// Shares a budget of work for each frame among requests. Each request has a key, such as its unit's id.
/// It searches the map as it is when the request gets its first turn.
pub struct wayfare_scheduler(Mutex<Scheduler>);

/// # Safety
/// `scheduler` is null or valid.
unsafe fn locked<'a>(
    scheduler: *mut wayfare_scheduler,
) -> Result<MutexGuard<'a, Scheduler>, Error> {
    // SAFETY: this function has the same requirement.
    lock(&required(unsafe { scheduler.as_ref() }, "scheduler")?.0)
}

/// Makes a scheduler for a map. It sees the map's later edits.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_scheduler_new(
    map: Option<&wayfare_map>,
    scheduler: Option<&mut MaybeUninit<*mut wayfare_scheduler>>,
) -> wayfare_code {
    guard(|| {
        write_output(scheduler, || {
            Ok(export(wayfare_scheduler(Scheduler::new(handle(map)?)?.into())))
        })
    })
}

/// Adds a request, which replaces any with the same key. A higher priority goes first.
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
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe {
            with_query((from, to, to_length), options, |query| {
                let mut scheduler = locked(scheduler)?;
                let submitted = scheduler.submit(key, query, priority);
                report(scheduler.handle().take_warnings());
                submitted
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
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe { locked(scheduler).map(|mut scheduler| scheduler.cancel(key)) }
    })
}

/// Does about this much work. One unit of work is one expansion of A*.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_scheduler_tick(
    scheduler: *mut wayfare_scheduler,
    work: u64,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe { locked(scheduler)?.tick(work) }
    })
}

/// Gives the number of requests that are not yet answered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_scheduler_pending(
    scheduler: *mut wayfare_scheduler,
    count: Option<&mut MaybeUninit<usize>>,
) -> wayfare_code {
    guard(|| {
        write_output(count, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            unsafe { Ok(locked(scheduler)?.pending()) }
        })
    })
}

/// Says whether a key has a request that is not yet answered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_scheduler_is_pending(
    scheduler: *mut wayfare_scheduler,
    key: u64,
    pending: Option<&mut MaybeUninit<bool>>,
) -> wayfare_code {
    guard(|| {
        write_output(pending, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            unsafe { Ok(locked(scheduler)?.is_pending(key)) }
        })
    })
}

/// Removes an answer that is ready and lends it, or gives NULL if none is ready. If the request was invalid,
/// for example with a goal off the map, this call fails but still gives its key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_scheduler_poll(
    scheduler: *mut wayfare_scheduler,
    key: Option<&mut MaybeUninit<u64>>,
    answer: Option<&mut MaybeUninit<*const wayfare_answer>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    unsafe { wayfare_scheduler_poll_into(scheduler, key, std::ptr::null_mut(), answer) }
}

/// As wayfare_scheduler_poll(), but writes the answer to a buffer. With a NULL buffer, the answer is lent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_scheduler_poll_into(
    scheduler: *mut wayfare_scheduler,
    key: Option<&mut MaybeUninit<u64>>,
    buffer: *mut wayfare_answer_buffer,
    answer: Option<&mut MaybeUninit<*const wayfare_answer>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    unsafe {
        guard_into(buffer, answer, |buffer| {
            let key = required(key, "key")?;
            write_answer(buffer, |answer| {
                let Some((finished, summary)) = locked(scheduler)?.poll(answer)? else {
                    return Ok(None);
                };
                key.write(finished);
                summary.map(Some)
            })
        })
    }
}

/// Makes a legal path toward the goal of a pending request. It is empty until the request's first turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_scheduler_path_so_far(
    scheduler: *mut wayfare_scheduler,
    key: u64,
    path: Option<&mut MaybeUninit<*mut wayfare_points>>,
) -> wayfare_code {
    guard(|| {
        write_output(path, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            unsafe { export_points(|points| locked(scheduler)?.path_so_far(key, points)) }
        })
    })
}
