//! The options of queries.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::{PoisonError, RwLock};

use serde_json::Value;
use wayfare_api::Error;
use wayfare_api::host::Settings;

use crate::arguments::{array, need, points, put, text, wayfare_point};
use crate::failure::{guard, wayfare_code};
use crate::memory::give;

/// Query options, which any number of queries can share. Wherever they are taken, NULL is the defaults.
pub struct wayfare_options(RwLock<Settings>);

pub fn with_settings<T>(options: Option<&wayfare_options>, work: impl FnOnce(&Settings) -> T) -> T {
    match options {
        Some(options) => work(&options.0.read().unwrap_or_else(PoisonError::into_inner)),
        None => work(&Settings::default()),
    }
}

/// # Safety
/// The handle is null or valid.
unsafe fn change(
    options: *mut wayfare_options,
    work: impl FnOnce(&mut Settings) -> Result<(), Error>,
) -> Result<(), Error> {
    // SAFETY: the caller vouches for it.
    work(
        &mut need(unsafe { options.as_ref() }, "options")?
            .0
            .write()
            .unwrap_or_else(PoisonError::into_inner),
    )
}

/// Makes options that are all at their defaults.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_options_new(
    options: Option<&mut MaybeUninit<*mut wayfare_options>>,
) -> wayfare_code {
    guard(|| put(options, || Ok(give(wayfare_options(RwLock::default())))))
}

/// Sets an option by its name, such as "moves" to "4" or "max_memory" to "64MB". A NULL value
/// restores the default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_options_set(
    options: *mut wayfare_options,
    name: *const c_char,
    value: *const c_char,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the header's rules for pointers.
        unsafe {
            let value = if value.is_null() { Value::Null } else { text(value, "value")?.into() };
            change(options, |settings| settings.set(text(name, "name")?, &value))
        }
    })
}

/// Sets an option to a number. For "nearest" and "smooth", 1 is on and 0 is off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_options_set_number(
    options: *mut wayfare_options,
    name: *const c_char,
    value: f64,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the header's rules for pointers.
        unsafe {
            change(options, |settings| settings.set(text(name, "name")?, &value.to_string().into()))
        }
    })
}

/// Sets what one class of terrain costs this unit. INFINITY blocks it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_options_set_cost(
    options: *mut wayfare_options,
    terrain: *const c_char,
    cost: f64,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the header's rules for pointers.
        unsafe { change(options, |settings| settings.set_cost(text(terrain, "terrain")?, cost)) }
    })
}

/// Replaces the overlay with an extra cost for each of some cells. INFINITY blocks one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_options_set_overlay(
    options: *mut wayfare_options,
    cells: *const wayfare_point,
    costs: *const f64,
    length: usize,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the header's rules for pointers.
        unsafe {
            change(options, |settings| {
                settings
                    .set_overlay(points(cells, length, "cells")?, array(costs, length, "costs")?)
            })
        }
    })
}
