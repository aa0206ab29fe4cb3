//! A search that runs in steps.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use wayfare_runtime::Error;
use wayfare_runtime::handles::{PathQuery, Search, Xyz};

use crate::answer::wayfare_answer;
use crate::answer_buffer::{guard_into, wayfare_answer_buffer, write_answer};
use crate::arguments::{lock, required, wayfare_point, write_output};
use crate::error::{guard, wayfare_code};
use crate::map::wayfare_map;
use crate::memory::{export, export_view};
use crate::options::wayfare_options;
use crate::query::with_query;
use crate::warnings::with_warnings;

/// A query in progress, on the map as it was when the query began. Stepping never changes its answer.
pub struct wayfare_search(Mutex<Search>);

/// A list of points.
#[repr(C)]
pub struct wayfare_points {
    pub points: *const wayfare_point,
    pub length: usize,
}

pub fn export_points(
    fill: impl FnOnce(&mut Vec<Xyz>) -> Result<(), Error>,
) -> Result<*mut wayfare_points, Error> {
    let mut points = Vec::new();
    fill(&mut points)?;
    Ok(export_view(points, |points| wayfare_points {
        points: points.as_ptr().cast(),
        length: points.len(),
    }))
}

/// # Safety
/// `search` is null or valid.
unsafe fn locked<'a>(search: *mut wayfare_search) -> Result<MutexGuard<'a, Search>, Error> {
    // SAFETY: this function has the same requirement.
    lock(&required(unsafe { search.as_ref() }, "search")?.0)
}

/// Makes a search for the cheapest path to any of some goals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_search_new(
    map: Option<&wayfare_map>,
    from: wayfare_point,
    to: *const wayfare_point,
    to_length: usize,
    options: Option<&wayfare_options>,
    search: Option<&mut MaybeUninit<*mut wayfare_search>>,
) -> wayfare_code {
    guard(|| {
        write_output(search, || {
            let begin = |query: PathQuery| {
                let search = with_warnings(map, |handle| Search::new(handle, query))?;
                Ok(export(wayfare_search(search.into())))
            };
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            unsafe { with_query((from, to, to_length), options, begin) }
        })
    })
}

/// Does up to this much work, and says whether the search has ended. It expands at most `work` nodes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_search_step(
    search: *mut wayfare_search,
    work: u64,
    done: Option<&mut MaybeUninit<bool>>,
) -> wayfare_code {
    guard(|| {
        write_output(done, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            unsafe { Ok(locked(search)?.step(work)) }
        })
    })
}

/// Lends the answer so far. It is incomplete until the search has ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_search_answer(
    search: *mut wayfare_search,
    answer: Option<&mut MaybeUninit<*const wayfare_answer>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    unsafe { wayfare_search_answer_into(search, std::ptr::null_mut(), answer) }
}

/// As wayfare_search_answer(), but writes the answer to a buffer. With a NULL buffer, the answer is lent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_search_answer_into(
    search: *mut wayfare_search,
    buffer: *mut wayfare_answer_buffer,
    answer: Option<&mut MaybeUninit<*const wayfare_answer>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    unsafe {
        guard_into(buffer, answer, |buffer| {
            write_answer(buffer, |answer| locked(search)?.answer(answer).map(Some))
        })
    }
}

/// Makes a legal path from the start toward the goal, so that a unit can start to move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_search_path_so_far(
    search: *mut wayfare_search,
    path: Option<&mut MaybeUninit<*mut wayfare_points>>,
) -> wayfare_code {
    guard(|| {
        write_output(path, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            unsafe { export_points(|points| locked(search)?.path_so_far(points)) }
        })
    })
}
