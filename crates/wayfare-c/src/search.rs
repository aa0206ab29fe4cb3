//! A search that runs in steps.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use wayfare_api::Error;
use wayfare_api::host::{Question, Search, Xyz};

use crate::answer::{lend, wayfare_answer};
use crate::arguments::{lock, need, put, wayfare_point};
use crate::failure::{guard, wayfare_code};
use crate::map::{wayfare_map, world};
use crate::memory::{give, give_view};
use crate::options::wayfare_options;
use crate::query::ask;

/// A query in progress, on the map as it was when it began. Stepping never changes its answer.
pub struct wayfare_search(Mutex<Search>);

/// Some points.
#[repr(C)]
pub struct wayfare_points {
    pub points: *const wayfare_point,
    pub length: usize,
}

pub fn give_points(
    fill: impl FnOnce(&mut Vec<Xyz>) -> Result<(), Error>,
) -> Result<*mut wayfare_points, Error> {
    let mut points = Vec::new();
    fill(&mut points)?;
    Ok(give_view(points, |points| wayfare_points {
        points: points.as_ptr().cast(),
        length: points.len(),
    }))
}

/// # Safety
/// The handle is null or valid.
unsafe fn locked<'a>(search: *mut wayfare_search) -> Result<MutexGuard<'a, Search>, Error> {
    // SAFETY: the caller vouches for it.
    Ok(lock(&need(unsafe { search.as_ref() }, "search")?.0))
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
        put(search, || {
            let begin = |question: Question| {
                Ok(give(wayfare_search(Search::new(world(map)?, question)?.into())))
            };
            // SAFETY: the header's rules for pointers.
            unsafe { ask((from, to, to_length), options, begin) }
        })
    })
}

/// Does up to this much work, which expands at most as many nodes, and says whether the search has ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_search_step(
    search: *mut wayfare_search,
    work: u64,
    done: Option<&mut MaybeUninit<bool>>,
) -> wayfare_code {
    guard(|| {
        put(done, || {
            // SAFETY: the header's rules for pointers.
            unsafe { Ok(locked(search)?.step(work)) }
        })
    })
}

/// Lends the answer as it stands, which is incomplete until the search has ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_search_answer(
    search: *mut wayfare_search,
    answer: Option<&mut MaybeUninit<*const wayfare_answer>>,
) -> wayfare_code {
    guard(|| {
        put(answer, || {
            // SAFETY: the header's rules for pointers.
            unsafe { lend(|answer| locked(search)?.answer(answer)) }
        })
    })
}

/// Makes a legal path from the start toward the goal, so that a unit can set out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_search_path_so_far(
    search: *mut wayfare_search,
    path: Option<&mut MaybeUninit<*mut wayfare_points>>,
) -> wayfare_code {
    guard(|| {
        put(path, || {
            // SAFETY: the header's rules for pointers.
            unsafe { give_points(|points| locked(search)?.path_so_far(points)) }
        })
    })
}
