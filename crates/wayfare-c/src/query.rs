//! Whole queries, and their explanations.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::sync::Mutex;

use serde_json::json;
use wayfare_api::Error;
use wayfare_api::host::{Question, Searcher};

use crate::answer::{lend, wayfare_answer};
use crate::arguments::{lock, points, put, wayfare_point};
use crate::failure::{guard, wayfare_code};
use crate::map::{wayfare_map, world};
use crate::memory::{give, give_view};
use crate::options::{wayfare_options, with_settings};

/// The scratch memory of searches, and the planner of "dstar-lite": keep one for each unit that uses that.
pub struct wayfare_searcher(Mutex<Box<Searcher>>);

/// Why a query has its answer.
#[repr(C)]
pub struct wayfare_explanation {
    /// Sentences, one on each line.
    pub text: *const c_char,
    /// The JSON of `wayfare explain`.
    pub json: *const c_char,
    /// The walls whose removal would open a path, if there is none.
    pub walls_to_remove: *const wayfare_point,
    pub walls_to_remove_length: usize,
    /// The cost of the best route through `via`. NaN if there is none.
    pub via_cost: f64,
}

/// # Safety
/// As for [`points`].
pub unsafe fn ask<T>(
    (from, to, to_length): (wayfare_point, *const wayfare_point, usize),
    options: Option<&wayfare_options>,
    work: impl FnOnce(Question) -> Result<T, Error>,
) -> Result<T, Error> {
    // SAFETY: the caller vouches for it.
    let to = unsafe { points(to, to_length, "to") }?;
    // The goals may be in the last answer, which is about to be written over.
    let to: &[_] = if let [goal] = to { &[*goal] } else { &Vec::from(to) };
    with_settings(options, |settings| work(Question { from: from.xyz(), to, settings }))
}

/// Finds the cheapest path, with the scratch memory that the thread keeps.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_path(
    map: Option<&wayfare_map>,
    from: wayfare_point,
    to: wayfare_point,
    options: Option<&wayfare_options>,
    answer: Option<&mut MaybeUninit<*const wayfare_answer>>,
) -> wayfare_code {
    guard(|| {
        put(answer, || {
            // SAFETY: there is one goal.
            unsafe { path(None, map, (from, &to, 1), options) }
        })
    })
}

/// Makes a searcher.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_searcher_new(
    searcher: Option<&mut MaybeUninit<*mut wayfare_searcher>>,
) -> wayfare_code {
    guard(|| put(searcher, || Ok(give(wayfare_searcher(Mutex::default())))))
}

/// Finds the cheapest path to any of some goals. The searcher is optional.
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
    guard(|| {
        put(answer, || {
            // SAFETY: the header's rules for pointers.
            unsafe { path(searcher.as_ref(), map, (from, to, to_length), options) }
        })
    })
}

/// # Safety
/// As for [`points`].
unsafe fn path(
    searcher: Option<&wayfare_searcher>,
    map: Option<&wayfare_map>,
    ends: (wayfare_point, *const wayfare_point, usize),
    options: Option<&wayfare_options>,
) -> Result<*const wayfare_answer, Error> {
    let world = world(map)?;
    let run = |question: Question| {
        lend(|answer| match searcher {
            Some(searcher) => lock(&searcher.0).path(world, question, answer),
            None => Searcher::with_own(|searcher| searcher.path(world, question, answer)),
        })
    };
    // SAFETY: the caller vouches for it.
    unsafe { ask(ends, options, run) }
}

/// Makes an explanation of a query. The optional `via` asks for the best route through a point too.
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
        put(explanation, || {
            let explain =
                |question: Question| world(map)?.explain(question, via.map(|via| via.xyz()));
            // SAFETY: the header's rules for pointers.
            let (facts, walls) = unsafe { ask((from, to, to_length), options, explain) }?;
            let json = json!(facts);
            let texts = [facts.to_string(), json.to_string()]
                .map(|text| CString::new(text).unwrap_or_default());
            Ok(give_view((texts, walls), |(texts, walls)| wayfare_explanation {
                text: texts[0].as_ptr(),
                json: texts[1].as_ptr(),
                walls_to_remove: walls.as_ptr().cast(),
                walls_to_remove_length: walls.len(),
                via_cost: json["via_cost"].as_f64().unwrap_or(f64::NAN),
            }))
        })
    })
}
