//! The memory that an answer is written to: a buffer of the caller's, or else the thread's.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::ptr::null;
use std::sync::{Mutex, PoisonError};

use wayfare_runtime::handles::Answer;
use wayfare_runtime::{Error, Summary};

use crate::answer::wayfare_answer;
use crate::arguments::{lock, write_output};
use crate::error::{catch_panic, guard, record, wayfare_code};
use crate::link::LinkList;
use crate::memory::export;
use crate::spelling::spelled_for_c;

/// Memory for one answer, which the caller owns. The functions that end in _into write to it. Their
/// answer lasts until the buffer is next written to or is freed, on whichever thread.
pub struct wayfare_answer_buffer {
    storage: Mutex<Storage>,
    message: Mutex<CString>,
}

/// The points of an answer, and the C struct that points to them.
#[derive(Default)]
struct Storage {
    answer: Answer,
    links: LinkList,
    view: Option<wayfare_answer>,
}

// SAFETY: the pointers of `view` and `links` lead only into memory that the storage owns.
unsafe impl Send for Storage {}

thread_local! {
    static THREAD_STORAGE: RefCell<Storage> = RefCell::default();
}

/// Lets `fill` write an answer. The result is null if it has none.
pub fn write_answer(
    buffer: Option<&wayfare_answer_buffer>,
    fill: impl FnOnce(&mut Answer) -> Result<Option<Summary>, Error>,
) -> Result<*const wayfare_answer, Error> {
    let write = |Storage { answer, links, view }: &mut Storage| {
        let Some(summary) = fill(answer)? else { return Ok(null()) };
        Ok(&raw const *view.insert(wayfare_answer::new(&summary, answer, links)))
    };
    match buffer {
        Some(buffer) => write(&mut *lock(&buffer.storage)?),
        None => THREAD_STORAGE.with_borrow_mut(write),
    }
}

/// As [`guard`], for a function that gives an answer. The buffer keeps the message of an error.
///
/// # Safety
/// `buffer` is null or valid.
pub unsafe fn guard_into(
    buffer: *mut wayfare_answer_buffer,
    answer: Option<&mut MaybeUninit<*const wayfare_answer>>,
    body: impl FnOnce(Option<&wayfare_answer_buffer>) -> Result<*const wayfare_answer, Error>,
) -> wayfare_code {
    // SAFETY: this function has the same requirement.
    let buffer = unsafe { buffer.as_ref() };
    let Err(error) = catch_panic(|| write_output(answer, || body(buffer))) else {
        return wayfare_code::Ok;
    };
    if let Some(buffer) = buffer {
        let message = spelled_for_c(&error.to_string());
        *buffer.message.lock().unwrap_or_else(PoisonError::into_inner) = message;
    }
    record(&error)
}

/// Makes an empty buffer. Reuse it, so that queries do not allocate.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_answer_buffer_new(
    buffer: Option<&mut MaybeUninit<*mut wayfare_answer_buffer>>,
) -> wayfare_code {
    let (storage, message) = Default::default();
    guard(|| write_output(buffer, || Ok(export(wayfare_answer_buffer { storage, message }))))
}

/// Gives the message of the last call that failed with this buffer, on whichever thread. It lasts until
/// the next such failure. It is "" if there has been none, or if the buffer is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_answer_buffer_message(
    buffer: Option<&wayfare_answer_buffer>,
) -> *const c_char {
    let Some(buffer) = buffer else { return c"".as_ptr() };
    buffer.message.lock().unwrap_or_else(PoisonError::into_inner).as_ptr()
}
