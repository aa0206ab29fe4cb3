//! Errors and warnings. GDScript has no exceptions, so a call that fails prints why and returns a blank.

use std::cell::RefCell;

use godot::global::Error as Code;
use godot::prelude::*;
use wayfare::ErrorKind;
pub use wayfare_runtime::Error;
use wayfare_runtime::Spelling;

thread_local! {
    static LAST: RefCell<Option<Error>> = const { RefCell::new(None) };
}

pub fn invalid_option(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidOption, message)
}

/// Prints an error, remembers it, and gives it back with GDScript's names for options.
pub fn report(error: Error) -> Error {
    let error = Spelling::Snake.error(error);
    godot_error!("{error}");
    LAST.set(Some(error.clone()));
    error
}

/// The last error that this thread reported.
pub fn last() -> Option<Error> {
    LAST.with_borrow(Clone::clone)
}

pub fn warn(warnings: impl IntoIterator<Item = String>) {
    for warning in warnings {
        godot_warn!("{}", Spelling::Snake.message(&warning));
    }
}

/// The result of some work, or `None` once its error is reported.
pub fn attempt<T>(work: impl FnOnce() -> Result<T, Error>) -> Option<T> {
    work().map_err(report).ok()
}

/// The result of some work, or zero, null or an empty value once its error is reported.
pub fn or_blank<T: Default>(work: impl FnOnce() -> Result<T, Error>) -> T {
    attempt(work).unwrap_or_default()
}

/// Godot's code for how some work ended. An error is also reported.
pub fn code(work: impl FnOnce() -> Result<(), Error>) -> Code {
    match work().map_err(|error| report(error).kind()) {
        Ok(()) => Code::OK,
        Err(ErrorKind::OutOfBounds) => Code::ERR_PARAMETER_RANGE_ERROR,
        Err(ErrorKind::Internal) => Code::ERR_BUG,
        Err(_) => Code::ERR_INVALID_PARAMETER,
    }
}
