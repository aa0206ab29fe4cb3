//! Turns errors and panics into codes and messages.

use std::cell::RefCell;
use std::ffi::{CString, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

use wayfare::ErrorKind;
use wayfare_runtime::Error;

use crate::memory::{export_bytes, wayfare_bytes};
use crate::spelling::{respelled, spelled_for_c};

/// Whether a call worked, or else the kind of its error.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum wayfare_code {
    /// There was no error.
    Ok,
    /// A point is off the map.
    OutOfBounds,
    /// The graph has no such node.
    UnknownNode,
    /// A cost is negative or not a number.
    InvalidCost,
    /// An option or its value is unknown, or does not suit the map.
    InvalidOption,
    /// A cost is too large to hold.
    Overflow,
    /// Any other fault in an argument or a file, such as a null pointer or a wrong length.
    BadInput,
    /// A bug in wayfare. A handle that the call was changing gives this error from then on.
    Internal,
    /// A long job, such as preparing a map, was cancelled.
    Cancelled,
}

impl From<ErrorKind> for wayfare_code {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::OutOfBounds => Self::OutOfBounds,
            ErrorKind::UnknownNode => Self::UnknownNode,
            ErrorKind::InvalidCost => Self::InvalidCost,
            ErrorKind::InvalidOption => Self::InvalidOption,
            ErrorKind::Overflow => Self::Overflow,
            ErrorKind::BadInput => Self::BadInput,
            ErrorKind::Internal => Self::Internal,
            ErrorKind::Cancelled => Self::Cancelled,
        }
    }
}

thread_local! {
    /// The last error's message, as the engine wrote it and as C spells it.
    static MESSAGE: RefCell<(String, CString)> = RefCell::default();
}

/// Runs the body of an exported function, so that no error or panic leaves it.
pub fn guard(body: impl FnOnce() -> Result<(), Error>) -> wayfare_code {
    catch_panic(body).map_or_else(|error| record(&error), |()| wayfare_code::Ok)
}

/// Turns a panic into an internal error.
pub fn catch_panic(body: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let cause = formatted.or(panic.downcast_ref().copied()).unwrap_or("no cause is known");
        Err(Error::new(ErrorKind::Internal, format!("wayfare failed: {cause}; please report it")))
    })
}

/// Makes an error this thread's last, and returns its code.
#[cold]
pub fn record(error: &Error) -> wayfare_code {
    let message = error.to_string();
    let in_c = spelled_for_c(&message);
    // This fails only on a thread that is ending, which will not read the message.
    _ = MESSAGE.try_with(|last| last.replace((message, in_c)));
    error.kind().into()
}

/// Lends the message of this thread's last failed call, until its next failed call.
/// The message says what went wrong and what to do.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_message() -> *const c_char {
    MESSAGE.try_with(|last| last.borrow().1.as_ptr()).unwrap_or(c"".as_ptr())
}

/// Makes a copy of that message, with options named in a wayfare_spelling. On a fiber, call this before
/// the fiber next yields.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_copy_message(spelling: c_int) -> *mut wayfare_bytes {
    export_bytes(MESSAGE.try_with(|last| respelled(&last.borrow().0, spelling)).unwrap_or_default())
}
