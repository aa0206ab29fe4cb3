//! Runs a query to its end, or explains its answer.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::ptr::null_mut;
use std::sync::Mutex;

use serde_json::json;
use wayfare_runtime::Error;
use wayfare_runtime::handles::{PathQuery, Searcher};

use crate::answer::wayfare_answer;
use crate::answer_buffer::{guard_into, wayfare_answer_buffer, write_answer};
use crate::arguments::{lock, points, wayfare_point, write_output};
use crate::error::{guard, wayfare_code};
use crate::map::wayfare_map;
use crate::memory::{export, export_view};
use crate::options::{wayfare_options, with_options};
use crate::warnings::with_warnings;

/// The scratch memory of searches. It also holds the plan of "dstar-lite", so keep one for each unit that replans.
pub struct wayfare_searcher(Mutex<Box<Searcher>>);

/// Why a query has its answer.
#[repr(C)]
pub struct wayfare_explanation {
    /// Sentences, one on each line.
    pub text: *const c_char,
    /// The JSON of `wayfare explain`.
    pub json: *const c_char,
    /// If there is no path, the fewest walls whose removal would open one.
    pub walls_to_remove: *const wayfare_point,
    pub walls_to_remove_length: usize,
    /// The cost of the best route through `via`. NaN if there is none.
    pub via_cost: f64,
}

/// # Safety
/// As for [`points`].
pub unsafe fn with_query<T>(
    (from, to, to_length): (wayfare_point, *const wayfare_point, usize),
    options: Option<&wayfare_options>,
    work: impl FnOnce(PathQuery) -> Result<T, Error>,
) -> Result<T, Error> {
    // SAFETY: this function has the same requirement.
    let to = unsafe { points(to, to_length, "to") }?;
    // Copy the goals: they may point into the last answer, which is about to be overwritten.
    let to: &[_] = if let [goal] = to { &[*goal] } else { &Vec::from(to) };
    with_options(options, |options| work(PathQuery { from: from.xyz(), to, options }))
}

/// Finds the cheapest path, and lends the answer. It uses scratch memory that the thread keeps.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_path(
    map: Option<&wayfare_map>,
    from: wayfare_point,
    to: wayfare_point,
    options: Option<&wayfare_options>,
    answer: Option<&mut MaybeUninit<*const wayfare_answer>>,
) -> wayfare_code {
    // SAFETY: there is one goal, and the handles are null.
    unsafe { wayfare_path_into(null_mut(), map, from, &to, 1, options, null_mut(), answer) }
}

/// Makes a searcher.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_searcher_new(
    searcher: Option<&mut MaybeUninit<*mut wayfare_searcher>>,
) -> wayfare_code {
    guard(|| write_output(searcher, || Ok(export(wayfare_searcher(Mutex::default())))))
}

/// Finds the cheapest path to any of some goals, and lends the answer. The searcher is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_searcher_path(
    searcher: *mut wayfare_searcher,
    map: Option<&wayfare_map>,
    from: wayfare_point,
    to: *const wayfare_point,
    to_length: usize,
    options: Option<&wayfare_options>,
    answer: Option<&mut MaybeUninit<*const wayfare_answer>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    unsafe { wayfare_path_into(searcher, map, from, to, to_length, options, null_mut(), answer) }
}

/// As wayfare_searcher_path(), but writes the answer to a buffer. With a NULL buffer, the answer is lent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_path_into(
    searcher: *mut wayfare_searcher,
    map: Option<&wayfare_map>,
    from: wayfare_point,
    to: *const wayfare_point,
    to_length: usize,
    options: Option<&wayfare_options>,
    buffer: *mut wayfare_answer_buffer,
    answer: Option<&mut MaybeUninit<*const wayfare_answer>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    let searcher = unsafe { searcher.as_ref() };
    let search = |query: PathQuery, buffer: Option<&wayfare_answer_buffer>| {
        with_warnings(map, |handle| {
            write_answer(buffer, |answer| {
                let summary = match searcher {
                    Some(searcher) => lock(&searcher.0)?.path(handle, query, answer),
                    None => Searcher::with_own(|searcher| searcher.path(handle, query, answer)),
                };
                summary.map(Some)
            })
        })
    };
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    unsafe {
        guard_into(buffer, answer, |buffer| {
            with_query((from, to, to_length), options, |query| search(query, buffer))
        })
    }
}

/// Gives whether a path leads to any of some goals. It needs no search where the map's connected components can tell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_reachable(
    map: Option<&wayfare_map>,
    from: wayfare_point,
    to: *const wayfare_point,
    to_length: usize,
    options: Option<&wayfare_options>,
    is_reachable: Option<&mut MaybeUninit<bool>>,
) -> wayfare_code {
    let ask = |query: PathQuery| {
        with_warnings(map, |handle| {
            Searcher::with_own(|searcher| searcher.reachable(handle, query))
        })
    };
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        write_output(is_reachable, || unsafe { with_query((from, to, to_length), options, ask) })
    })
}

/// Makes an explanation of a query. With the optional `via`, it also finds the best route through that point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_explain(
    map: Option<&wayfare_map>,
    from: wayfare_point,
    to: *const wayfare_point,
    to_length: usize,
    via: Option<&wayfare_point>,
    options: Option<&wayfare_options>,
    explanation: Option<&mut MaybeUninit<*mut wayfare_explanation>>,
) -> wayfare_code {
    guard(|| {
        write_output(explanation, || {
            let explain = |query: PathQuery| {
                with_warnings(map, |handle| handle.explain(query, via.map(|via| via.xyz())))
            };
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            let (facts, walls) = unsafe { with_query((from, to, to_length), options, explain) }?;
            let json = json!(facts);
            let texts = [facts.to_string(), json.to_string()]
                .map(|text| CString::new(text).unwrap_or_default());
            Ok(export_view((texts, walls), |(texts, walls)| wayfare_explanation {
                text: texts[0].as_ptr(),
                json: texts[1].as_ptr(),
                walls_to_remove: walls.as_ptr().cast(),
                walls_to_remove_length: walls.len(),
                via_cost: json["via_cost"].as_f64().unwrap_or(f64::NAN),
            }))
        })
    })
}
