//! The functions that the host calls. Rust owns both buffers, and the host only reads and fills them.
//!
//! A call is `wayfare_input`, a write to the memory that it gives, `wayfare_call`, and then a read of
//! each part of the [`Parcel`].

use std::cell::RefCell;

use crate::parcel::Parcel;
use crate::workbench::Workbench;

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static OUTPUT: RefCell<Vec<Vec<u8>>> = RefCell::default();
    static WORKBENCH: RefCell<Workbench> = RefCell::default();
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
    let parcel = WORKBENCH.with_borrow_mut(|workbench| workbench.run(command, file));
    OUTPUT.set(parcel.unwrap_or_else(Parcel::from).into_parts());
}

/// Where a part of the last parcel is, until the next call.
#[unsafe(no_mangle)]
extern "C" fn wayfare_part(part: usize) -> *const u8 {
    OUTPUT.with_borrow(|parts| parts.get(part).map_or(std::ptr::null(), |bytes| bytes.as_ptr()))
}

/// Its length in bytes.
#[unsafe(no_mangle)]
extern "C" fn wayfare_part_length(part: usize) -> usize {
    OUTPUT.with_borrow(|parts| parts.get(part).map_or(0, Vec::len))
}
