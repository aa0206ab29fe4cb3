//! The options of queries.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::RwLock;

use wayfare::{OptionValue, QueryOption};
use wayfare_runtime::handles::unpoisoned;
use wayfare_runtime::{Error, Options};

use crate::arguments::{array, points, required, text, wayfare_point, write_output};
use crate::cancel::wayfare_cancel;
use crate::error::{guard, wayfare_code};
use crate::memory::export;
use crate::spelling::snake_case;

/// Query options, which any number of queries can share. A query takes NULL to mean the defaults.
pub struct wayfare_options(RwLock<Options>);

pub fn with_options<T>(
    options: Option<&wayfare_options>,
    work: impl FnOnce(&Options) -> Result<T, Error>,
) -> Result<T, Error> {
    match options {
        Some(options) => work(&*unpoisoned(options.0.read())?),
        None => work(&Options::default()),
    }
}

/// # Safety
/// `options` is null or valid.
unsafe fn change(
    options: *mut wayfare_options,
    work: impl FnOnce(&mut Options) -> Result<(), Error>,
) -> Result<(), Error> {
    // SAFETY: this function has the same requirement.
    work(&mut *unpoisoned(required(unsafe { options.as_ref() }, "options")?.0.write())?)
}

fn option_named(name: &str) -> Result<QueryOption, Error> {
    // The second attempt fails too, with an error that quotes the name as the user wrote it.
    Ok(snake_case(name).parse().or_else(|_| name.parse())?)
}

/// Makes options that are all at their defaults.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_options_new(
    options: Option<&mut MaybeUninit<*mut wayfare_options>>,
) -> wayfare_code {
    guard(|| write_output(options, || Ok(export(wayfare_options(RwLock::default())))))
}

/// Sets an option by its name, such as "moves" to "4" or "max_memory" to "64MB". A NULL value
/// restores the default. The name can be in any wayfare_spelling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_options_set(
    options: *mut wayfare_options,
    name: *const c_char,
    value: *const c_char,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe {
            let value =
                if value.is_null() { None } else { Some(OptionValue::Text(text(value, "value")?)) };
            change(options, |options| options.set(option_named(text(name, "name")?)?, value))
        }
    })
}

/// Sets an option to a number. For an option that is on or off, use 1 or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_options_set_number(
    options: *mut wayfare_options,
    name: *const c_char,
    value: f64,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe {
            change(options, |options| {
                options.set(option_named(text(name, "name")?)?, Some(OptionValue::Number(value)))
            })
        }
    })
}

/// Sets what one terrain class costs this unit. INFINITY blocks it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_options_set_cost(
    options: *mut wayfare_options,
    terrain: *const c_char,
    cost: f64,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe {
            change(options, |options| options.set_class_cost(text(terrain, "terrain")?, cost))
        }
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
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe {
            change(options, |options| {
                options.set_overlay(points(cells, length, "cells")?, array(costs, length, "costs")?)
            })
        }
    })
}

/// Replaces "arc_overlay" with an extra cost for the arc from each from[i] to to[i]. INFINITY closes one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_options_set_arc_overlay(
    options: *mut wayfare_options,
    from: *const wayfare_point,
    to: *const wayfare_point,
    costs: *const f64,
    length: usize,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe {
            let ends = points(from, length, "from")?.iter().zip(points(to, length, "to")?);
            let costs = array(costs, length, "costs")?.iter().copied();
            let arcs = ends.map(|(&from, &to)| [from, to]).zip(costs);
            change(options, |options| options.set_arc_overlay(arcs))
        }
    })
}

/// Lets a flag stop the work that later calls begin with these options. NULL removes the flag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_options_set_cancel(
    options: *mut wayfare_options,
    flag: Option<&wayfare_cancel>,
) -> wayfare_code {
    let set = |options: &mut Options| {
        let flag = flag.map(|flag| flag.0.clone()).unwrap_or_default();
        *options = std::mem::take(options).with_cancel(flag);
        Ok(())
    };
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { change(options, set) })
}
