//! The functions that JavaScript calls. Rust owns the input and output buffers.
//!
//! To run a command, JavaScript calls `wayfare_input`, writes to the memory that it returns, calls
//! `wayfare_call`, and then reads each part of the [`Response`].

use std::cell::RefCell;

use crate::playground::Playground;
use crate::response::Response;

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static OUTPUT: RefCell<Vec<Vec<u8>>> = RefCell::default();
    static PLAYGROUND: RefCell<Playground> = RefCell::default();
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
    let response = PLAYGROUND.with_borrow_mut(|playground| playground.run(command, file));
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
