//! Errors and panics, as codes with messages.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use wayfare::ErrorKind;
use wayfare_api::Error;

/// Whether a call worked.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum wayfare_code {
    Ok,
    /// A point is off the map.
    OutOfBounds,
    UnknownNode,
    InvalidCost,
    InvalidOption,
    /// A cost is too large to hold.
    Overflow,
    /// Any other fault in an argument or a file, such as a NULL or a wrong length.
    BadInput,
    /// A fault in wayfare itself. Free the handles that the call was given.
    Internal,
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Runs the body of a function.
pub fn guard(work: impl FnOnce() -> Result<(), Error>) -> wayfare_code {
    let (code, message) = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return wayfare_code::Ok,
        Ok(Err(error)) => (code_of(error.kind()), error.to_string()),
        Err(panic) => {
            let cause = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref().copied());
            (
                wayfare_code::Internal,
                format!(
                    "wayfare failed: {}; please report it",
                    cause.unwrap_or("no cause is known")
                ),
            )
        }
    };
    // A thread that is ending has no message.
    let _ = MESSAGE.try_with(|slot| {
        slot.replace(CString::new(message.replace('\0', " ")).unwrap_or_default())
    });
    code
}

fn code_of(kind: ErrorKind) -> wayfare_code {
    match kind {
        ErrorKind::OutOfBounds => wayfare_code::OutOfBounds,
        ErrorKind::UnknownNode => wayfare_code::UnknownNode,
        ErrorKind::InvalidCost => wayfare_code::InvalidCost,
        ErrorKind::InvalidOption => wayfare_code::InvalidOption,
        ErrorKind::Overflow => wayfare_code::Overflow,
        _ => wayfare_code::BadInput,
    }
}

/// What went wrong in this thread's last failed call, and what to do. It lasts until the next.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_message() -> *const c_char {
    MESSAGE.try_with(|slot| slot.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
