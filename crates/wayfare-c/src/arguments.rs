//! Checking what C passes.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard, PoisonError};

use wayfare_api::Error;
use wayfare_api::host::Xyz;

/// A cell is its column and its row from the top; a voxel has z too. A node is its number, from 0,
/// in x. A navmesh point is x and y on a flat mesh, and x, y and z with y up on a 3D one. The rest are 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wayfare_point {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl wayfare_point {
    pub fn xyz(self) -> Xyz {
        [self.x, self.y, self.z]
    }
}

pub fn need<T>(pointer: Option<T>, name: &str) -> Result<T, Error> {
    pointer.ok_or_else(|| Error::bad_input(format!("{name} is NULL; give a valid pointer")))
}

/// Writes an output, once it is known that there is somewhere to write it.
pub fn put<T>(
    out: Option<&mut MaybeUninit<T>>,
    make: impl FnOnce() -> Result<T, Error>,
) -> Result<(), Error> {
    let out = need(out, "the output")?;
    out.write(make()?);
    Ok(())
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// # Safety
/// Unless it is null, `first` begins `length` items that stay as they are during the call.
pub unsafe fn array<'a, T>(first: *const T, length: usize, name: &str) -> Result<&'a [T], Error> {
    if length == 0 {
        return Ok(&[]);
    } else if length > isize::MAX as usize / size_of::<T>() || !first.is_aligned() {
        return Err(Error::bad_input(format!(
            "{name} cannot be an array of {length} items; check its address and its length"
        )));
    }
    // SAFETY: it is aligned and not null, and the caller vouches for the rest.
    need((!first.is_null()).then(|| unsafe { std::slice::from_raw_parts(first, length) }), name)
}

/// # Safety
/// As for [`array`].
pub unsafe fn points<'a>(
    first: *const wayfare_point,
    length: usize,
    name: &str,
) -> Result<&'a [Xyz], Error> {
    // SAFETY: both types are three doubles in a row.
    unsafe { array(first.cast(), length, name) }
}

/// Null is empty.
///
/// # Safety
/// Unless it is null, `first` begins a text that ends in a zero.
pub unsafe fn optional_text<'a>(first: *const c_char, name: &str) -> Result<&'a str, Error> {
    // SAFETY: the caller vouches for it.
    let text = if first.is_null() { c"" } else { unsafe { CStr::from_ptr(first) } };
    text.to_str().map_err(|_| Error::bad_input(format!("{name} is not UTF-8; convert it")))
}

/// # Safety
/// As for [`optional_text`].
pub unsafe fn text<'a>(first: *const c_char, name: &str) -> Result<&'a str, Error> {
    // SAFETY: the caller vouches for it.
    unsafe { optional_text(need((!first.is_null()).then_some(first), name)?, name) }
}
