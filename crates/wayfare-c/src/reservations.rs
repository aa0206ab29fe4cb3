//! One agent among obstacles whose movements are known.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use wayfare_runtime::handles::Reservations;
use wayfare_runtime::{AtEnd, Error};

use crate::arguments::{lock, points, required, wayfare_point, write_output};
use crate::error::{guard, wayfare_code};
use crate::fleet_plan::{export_plan, wayfare_fleet_plan};
use crate::map::wayfare_map;
use crate::memory::export;
use crate::options::{wayfare_options, with_options};
use crate::warnings::with_warnings;

/// Paths that are taken at known times, and a search for one agent's earliest arrival among them.
pub struct wayfare_reservations(Mutex<Reservations>);

/// What an agent or an obstacle does at the end of its path.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum wayfare_at_end {
    /// It stays there for ever.
    Stay,
    /// It is gone from the next time on.
    Leave,
}

/// `value` is an int, because C can pass any value for an enum.
fn read_at_end(value: c_int) -> Result<AtEnd, Error> {
    let known = [(wayfare_at_end::Stay, AtEnd::Stay), (wayfare_at_end::Leave, AtEnd::Leave)];
    let found = known.into_iter().find(|&(each, _)| each as c_int == value);
    found.map(|(_, at_end)| at_end).ok_or_else(|| {
        Error::bad_input(format!("the end of a path cannot be {value}; choose stay or leave"))
    })
}

/// # Safety
/// `reservations` is null or valid.
unsafe fn locked<'a>(
    reservations: *mut wayfare_reservations,
) -> Result<MutexGuard<'a, Reservations>, Error> {
    // SAFETY: this function has the same requirement.
    lock(&required(unsafe { reservations.as_ref() }, "reservations")?.0)
}

/// Makes an empty table of reservations, on a grid or a graph. It sees the map's later edits. The optional `options`
/// hold for every search.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_reservations_new(
    map: Option<&wayfare_map>,
    options: Option<&wayfare_options>,
    reservations: Option<&mut MaybeUninit<*mut wayfare_reservations>>,
) -> wayfare_code {
    guard(|| {
        write_output(reservations, || {
            let made = with_warnings(map, |map| {
                with_options(options, |options| Reservations::new(map, options))
            })?;
            Ok(export(wayfare_reservations(made.into())))
        })
    })
}

/// Takes path[i] at time + i, and gives an id for wayfare_reservations_release(). The path need not follow the map's
/// moves, and may collide with others. `at_end` is a wayfare_at_end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_reservations_reserve(
    reservations: *mut wayfare_reservations,
    path: *const wayfare_point,
    path_length: usize,
    time: u32,
    at_end: c_int,
    id: Option<&mut MaybeUninit<u32>>,
) -> wayfare_code {
    guard(|| {
        write_output(id, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            let (path, mut reservations) =
                unsafe { (points(path, path_length, "path")?, locked(reservations)?) };
            reservations.reserve(path, time, read_at_end(at_end)?)
        })
    })
}

/// Frees the places that a reserved path took.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_reservations_release(
    reservations: *mut wayfare_reservations,
    id: u32,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(reservations) }?.release(id))
}

/// Makes a plan with one path: the earliest arrival of an agent that is at `from` at `time`. The path begins at that
/// time, and is not reserved. With WAYFARE_AT_END_STAY, the agent arrives only when it can stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_reservations_path(
    reservations: *mut wayfare_reservations,
    from: wayfare_point,
    to: wayfare_point,
    time: u32,
    at_end: c_int,
    plan: Option<&mut MaybeUninit<*mut wayfare_fleet_plan>>,
) -> wayfare_code {
    guard(|| {
        write_output(plan, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            let mut reservations = unsafe { locked(reservations) }?;
            Ok(export_plan(&reservations.path(from.xyz(), to.xyz(), time, read_at_end(at_end)?)?))
        })
    })
}
