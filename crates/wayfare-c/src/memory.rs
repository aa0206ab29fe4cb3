//! Objects that C owns. Each is stored after a header with its destructor, so that one function can free any.

use std::any::Any;
use std::ffi::{c_char, c_void};

use crate::error::guard;

/// The distance from the start of a block to its object.
const OFFSET: usize = 32;

#[repr(C, align(32))]
struct Header {
    release: unsafe fn(*mut Header),
    /// The data that the object's pointers point into.
    _store: Box<dyn Any>,
}

#[repr(C)]
struct Block<T> {
    header: Header,
    object: T,
}

/// Moves an object to the heap, for C to own.
pub fn export<T>(object: T) -> *mut T {
    export_view((), |()| object)
}

/// As [`export`], for a struct that points into `store`. The two are freed together.
pub fn export_view<S: 'static, T>(store: S, view: impl FnOnce(&mut S) -> T) -> *mut T {
    const { assert!(std::mem::offset_of!(Block<T>, object) == OFFSET) };
    unsafe fn release<T>(header: *mut Header) {
        // SAFETY: only a block of this type holds this function.
        drop(unsafe { Box::from_raw(header.cast::<Block<T>>()) });
    }
    let mut store = Box::new(store);
    let object = view(&mut store);
    let block = Block { header: Header { release: release::<T>, _store: store }, object };
    Box::into_raw(Box::new(block)).wrapping_byte_add(OFFSET).cast()
}

/// Releases anything that a function of this library made. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_free(object: *const c_void) {
    if !object.is_null() {
        let header = object.cast_mut().wrapping_byte_sub(OFFSET).cast::<Header>();
        guard(|| {
            // SAFETY: the object came from `export_view`, and is not used again.
            unsafe { ((*header).release)(header) };
            Ok(())
        });
    }
}

/// A file's contents, or text. A zero follows the last byte.
#[repr(C)]
pub struct wayfare_bytes {
    pub data: *const c_char,
    pub length: usize,
}

pub fn export_bytes(bytes: impl Into<Vec<u8>>) -> *mut wayfare_bytes {
    export_view(bytes.into(), |bytes| {
        let length = bytes.len();
        bytes.push(0);
        wayfare_bytes { data: bytes.as_ptr().cast(), length }
    })
}
