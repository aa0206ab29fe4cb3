//! Checks the pointers, arrays and strings that C passes.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use wayfare_runtime::Error;
use wayfare_runtime::handles::{Xyz, unpoisoned};

/// A point on any map. Coordinates that the map does not use are 0.
/// - Grid: x is the column, and y is the row from the top. Voxels also use z.
/// - Graph: x is the node's number, counted from 0.
/// - Navmesh: x and y on a flat mesh; x, y and z on a 3D mesh, where y is up unless the mesh was made with "up=z".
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

impl From<Xyz> for wayfare_point {
    fn from([x, y, z]: Xyz) -> Self {
        Self { x, y, z }
    }
}

pub fn required<T>(pointer: Option<T>, name: &str) -> Result<T, Error> {
    pointer.ok_or_else(|| Error::bad_input(format!("{name} is NULL; give a valid pointer")))
}

/// Writes the result of `make` to an output. If the output is null, `make` does not run.
pub fn write_output<T>(
    out: Option<&mut MaybeUninit<T>>,
    make: impl FnOnce() -> Result<T, Error>,
) -> Result<(), Error> {
    let out = required(out, "the output")?;
    out.write(make()?);
    Ok(())
}

pub fn lock<T>(mutex: &Mutex<T>) -> Result<MutexGuard<'_, T>, Error> {
    unpoisoned(mutex.lock())
}

/// # Safety
/// `first` is null, or points to `length` items that do not change during the call.
pub unsafe fn array<'a, T>(first: *const T, length: usize, name: &str) -> Result<&'a [T], Error> {
    if length == 0 {
        return Ok(&[]);
    } else if length > isize::MAX as usize / size_of::<T>() || !first.is_aligned() {
        return Err(Error::bad_input(format!(
            "{name} cannot be an array of {length} items; check its address and its length"
        )));
    }
    // SAFETY: it is aligned and not null, and the caller guarantees the rest.
    required((!first.is_null()).then(|| unsafe { std::slice::from_raw_parts(first, length) }), name)
}

/// # Safety
/// `first` is null, or points to room for `length` items that nothing else uses during the call.
pub unsafe fn output_array<'a, T>(
    first: *mut T,
    length: usize,
    name: &str,
) -> Result<&'a mut [MaybeUninit<T>], Error> {
    // SAFETY: `array` checks the pointer and the length, and the caller guarantees the rest.
    unsafe {
        match array(first.cast::<MaybeUninit<T>>(), length, name)? {
            [] => Ok(&mut []),
            _ => Ok(std::slice::from_raw_parts_mut(first.cast(), length)),
        }
    }
}

/// Writes `count` items to the start of an array, if it has room for them all.
pub fn fill<T>(
    room: &mut [MaybeUninit<T>],
    count: usize,
    items: impl Iterator<Item = impl Into<T>>,
) -> Result<(), Error> {
    if room.len() < count {
        return Err(Error::bad_input(format!(
            "the array has room for {} of {count} items; make it longer",
            room.len()
        )));
    }
    room.iter_mut().zip(items).for_each(|(slot, item)| _ = slot.write(item.into()));
    Ok(())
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

/// Null is read as the empty string.
///
/// # Safety
/// `first` is null, or points to a string that ends in a zero.
pub unsafe fn optional_text<'a>(first: *const c_char, name: &str) -> Result<&'a str, Error> {
    // SAFETY: this function has the same requirement.
    let text = if first.is_null() { c"" } else { unsafe { CStr::from_ptr(first) } };
    text.to_str().map_err(|_| Error::bad_input(format!("{name} is not UTF-8; convert it")))
}

/// # Safety
/// As for [`optional_text`].
pub unsafe fn text<'a>(first: *const c_char, name: &str) -> Result<&'a str, Error> {
    // SAFETY: this function has the same requirement.
    unsafe { optional_text(required((!first.is_null()).then_some(first), name)?, name) }
}
