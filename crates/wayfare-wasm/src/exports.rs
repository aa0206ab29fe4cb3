//! The functions that JavaScript calls, in the engine and in the readers alike. Rust owns the input and output buffers.
//!
//! To run a command, JavaScript calls `wayfare_input`, writes to the memory that it returns, calls
//! `wayfare_call`, and then reads each part of the [`Response`].

use std::cell::RefCell;

use wayfare_runtime::Error;

use crate::Module;
use crate::response::Response;

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static OUTPUT: RefCell<Vec<Vec<u8>>> = RefCell::default();
    static MODULE: RefCell<Module> = RefCell::default();
}

/// Makes room for a command and the file that follows it.
// SAFETY: here and below, no other symbol begins with `wayfare_`.
#[unsafe(no_mangle)]
extern "C" fn wayfare_input(length: usize) -> *mut u8 {
    INPUT.with_borrow_mut(|input| {
        input.resize(length, 0);
        input.as_mut_ptr()
    })
}

/// Runs the command that fills the first `length` bytes of the input.
#[unsafe(no_mangle)]
extern "C" fn wayfare_call(length: usize) {
    let input = INPUT.take();
    let (command, file) = input.split_at(length.min(input.len()));
    OUTPUT.take();
    let response = serde_json::from_slice(command)
        .map_err(|error| Error::bad_input(format!("cannot read the command: {error}")))
        .and_then(|command| MODULE.with_borrow_mut(|module| module.run(command, file)));
    OUTPUT.set(response.unwrap_or_else(Response::from).into_parts());
}

/// The address of a part of the last response. It is valid until the next call.
#[unsafe(no_mangle)]
extern "C" fn wayfare_part(part: usize) -> *const u8 {
    OUTPUT.with_borrow(|parts| parts.get(part).map_or(std::ptr::null(), |bytes| bytes.as_ptr()))
}

/// The length of that part in bytes.
#[unsafe(no_mangle)]
extern "C" fn wayfare_part_length(part: usize) -> usize {
    OUTPUT.with_borrow(|parts| parts.get(part).map_or(0, Vec::len))
}
