//! Delivers warnings to standard error, to a handler or to a queue.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ffi::{CString, c_char, c_int, c_void};
use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};

use wayfare_runtime::Error;
use wayfare_runtime::handles::MapHandle;

use crate::map::{handle, wayfare_map};
use crate::memory::{export_bytes, wayfare_bytes};
use crate::spelling::{respelled, spelled_for_c};

/// Receives a warning, on the thread whose call caused it. It must not call this library or switch fibers.
pub type wayfare_warning_handler =
    Option<unsafe extern "C" fn(message: *const c_char, context: *mut c_void)>;

#[derive(Clone, Copy)]
enum Destination {
    StandardError,
    Handler(unsafe extern "C" fn(*const c_char, *mut c_void), *mut c_void),
    Queue,
}

// SAFETY: the header says that any thread may pass the context to the handler.
unsafe impl Send for Destination {}

fn destination() -> MutexGuard<'static, Destination> {
    static DESTINATION: Mutex<Destination> = Mutex::new(Destination::StandardError);
    // The value is only ever replaced whole, so a panic cannot leave it half changed.
    DESTINATION.lock().unwrap_or_else(PoisonError::into_inner)
}

thread_local! {
    static QUEUE: RefCell<VecDeque<String>> = RefCell::default();
    static LENT: RefCell<CString> = RefCell::default();
}

pub fn report(warnings: Vec<String>) {
    for warning in warnings {
        let (destination, in_c) = (*destination(), spelled_for_c(&warning));
        match destination {
            Destination::StandardError => {
                _ = writeln!(std::io::stderr(), "wayfare: warning: {}", in_c.to_string_lossy());
            }
            // SAFETY: the caller of `wayfare_on_warning` gave a valid handler and context.
            Destination::Handler(handler, context) => unsafe { handler(in_c.as_ptr(), context) },
            Destination::Queue => _ = QUEUE.try_with(|queue| queue.borrow_mut().push_back(warning)),
        }
    }
}

/// Does some work on a map, and then reports the warnings that it caused.
pub fn with_warnings<T>(
    map: Option<&wayfare_map>,
    work: impl FnOnce(&MapHandle) -> Result<T, Error>,
) -> Result<T, Error> {
    let handle = handle(map)?;
    let result = work(handle);
    report(handle.take_warnings());
    result
}

fn oldest_queued() -> Option<String> {
    QUEUE.try_with(|queue| queue.borrow_mut().pop_front()).ok()?
}

/// Sends every later warning to `handler`, along with `context`. A warning reports something in a file or
/// a query that is probably a mistake. With a NULL handler, the default, warnings go to standard error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_on_warning(
    handler: wayfare_warning_handler,
    context: *mut c_void,
) {
    *destination() = handler
        .map_or(Destination::StandardError, |handler| Destination::Handler(handler, context));
}

/// Keeps every later warning in a queue of its thread. This is for a language that cannot take a callback.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_queue_warnings() {
    *destination() = Destination::Queue;
}

/// Removes the oldest warning from this thread's queue, and lends it until the next call of this function.
/// NULL if the queue is empty.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_next_warning() -> *const c_char {
    let lend = |warning: String| {
        let lent = LENT.try_with(|lent| {
            lent.replace(spelled_for_c(&warning));
            lent.borrow().as_ptr()
        });
        lent.ok()
    };
    oldest_queued().and_then(lend).unwrap_or(std::ptr::null())
}

/// As wayfare_next_warning(), but makes a copy, with options named in a wayfare_spelling.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_take_warning(spelling: c_int) -> *mut wayfare_bytes {
    oldest_queued()
        .map_or(std::ptr::null_mut(), |warning| export_bytes(respelled(&warning, spelling)))
}
