//! The functions that only JavaScript needs. They are not in `wayfare.h`.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use wayfare::Cancel;
use wayfare_runtime::handles::MapHandle;

use crate::arguments::{array, text};
use crate::build::make;
use crate::cancel::wayfare_cancel;
use crate::error::{guard, wayfare_code};
use crate::map::wayfare_map;
use crate::memory::{export, export_view, wayfare_bytes};
use crate::warnings::report;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn should_cancel() -> bool;
}

/// Makes a flag that asks the host whether to stop, since no other thread can raise one.
#[unsafe(no_mangle)]
extern "C" fn wayfare_cancel_from_host() -> *mut wayfare_cancel {
    // SAFETY: the host's function takes no pointer, does not throw and does not call this library.
    export(wayfare_cancel(Cancel::when(|| unsafe { should_cancel() })))
}

/// Makes room for the host to write arguments in, aligned for any of them. Null if memory has run out.
#[unsafe(no_mangle)]
extern "C" fn wayfare_allocate(length: usize) -> *mut wayfare_bytes {
    let mut words = Vec::<u64>::new();
    if words.try_reserve_exact(length.div_ceil(8)).is_err() {
        return std::ptr::null_mut();
    }
    export_view(words, |words| wayfare_bytes { data: words.as_mut_ptr().cast(), length })
}

/// Refuses a file name that has the ending of another format. The host writes the file itself.
#[unsafe(no_mangle)]
unsafe extern "C" fn wayfare_check_save_name(path: *const c_char) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| wayfare_runtime::check_save_name(unsafe { text(path, "path") }?.as_ref()))
}

/// Makes a grid from the lines of a text grid, without the readers of other formats.
#[unsafe(no_mangle)]
unsafe extern "C" fn wayfare_map_from_text(
    rows: *const c_char,
    map: Option<&mut MaybeUninit<*mut wayfare_map>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| make(map, || MapHandle::from_text(unsafe { text(rows, "rows") }?)))
}

/// Makes a map from the contents of a .wayfare file, without the readers of other formats.
#[unsafe(no_mangle)]
unsafe extern "C" fn wayfare_map_from_saved(
    data: *const c_void,
    length: usize,
    map: Option<&mut MaybeUninit<*mut wayfare_map>>,
) -> wayfare_code {
    guard(|| {
        make(map, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            let contents = unsafe { array(data.cast(), length, "data") }?;
            let (handle, warnings) = MapHandle::from_saved(contents)?;
            report(warnings);
            Ok(handle)
        })
    })
}
