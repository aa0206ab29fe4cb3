//! Objects that C owns. Each lies just after its own destructor, so that one function frees them all.

use std::any::Any;
use std::ffi::{c_char, c_void};

use wayfare_api::Error;

use crate::failure::guard;

/// How far an object is from the start of its block.
const OFFSET: usize = 32;

#[repr(C, align(32))]
struct Head {
    release: unsafe fn(*mut Head),
    /// What the object's pointers lead into.
    _store: Box<dyn Any>,
}

#[repr(C)]
struct Block<T> {
    head: Head,
    object: T,
}

/// Hands over a handle.
pub fn give<T>(object: T) -> *mut T {
    give_view((), |()| object)
}

/// Hands over a struct that points into `store`.
pub fn give_view<S: 'static, T>(store: S, view: impl FnOnce(&mut S) -> T) -> *mut T {
    const { assert!(std::mem::offset_of!(Block<T>, object) == OFFSET) };
    unsafe fn release<T>(head: *mut Head) {
        // SAFETY: only a block of this type holds this function.
        drop(unsafe { Box::from_raw(head.cast::<Block<T>>()) });
    }
    let mut store = Box::new(store);
    let object = view(&mut store);
    let block = Block { head: Head { release: release::<T>, _store: store }, object };
    Box::into_raw(Box::new(block)).wrapping_byte_add(OFFSET).cast()
}

/// Releases anything that a function of this library made. NULL is let be.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_free(object: *const c_void) {
    if !object.is_null() {
        let head = object.cast_mut().wrapping_byte_sub(OFFSET).cast::<Head>();
        guard(|| {
            // SAFETY: the object came from `give_view`, and is not used again.
            unsafe { ((*head).release)(head) };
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

pub fn give_bytes(bytes: Result<impl Into<Vec<u8>>, Error>) -> Result<*mut wayfare_bytes, Error> {
    Ok(give_view(bytes?.into(), |bytes| {
        let length = bytes.len();
        bytes.push(0);
        wayfare_bytes { data: bytes.as_ptr().cast(), length }
    }))
}

/// Room for a host that cannot reach the library's memory to write arguments in, aligned for any of
/// them. Null if there is none.
#[cfg(target_family = "wasm")]
#[unsafe(no_mangle)]
extern "C" fn wayfare_allocate(length: usize) -> *mut wayfare_bytes {
    let mut words = Vec::<u64>::new();
    match words.try_reserve_exact(length.div_ceil(8)) {
        Ok(()) => {
            give_view(words, |words| wayfare_bytes { data: words.as_mut_ptr().cast(), length })
        }
        Err(_) => std::ptr::null_mut(),
    }
}
