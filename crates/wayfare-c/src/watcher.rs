//! Says which of many paths an edit has broken.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use wayfare_runtime::Error;
use wayfare_runtime::handles::PathWatcher;

use crate::arguments::{lock, points, required, wayfare_point, write_output};
use crate::error::{guard, wayfare_code};
use crate::map::{handle, wayfare_map};
use crate::memory::{export, export_view};
use crate::options::{wayfare_options, with_options};
use crate::warnings::report;

/// Watches paths, each under a key such as its unit's id, and says which of them the map's edits have broken.
pub struct wayfare_watcher(Mutex<PathWatcher>);

/// A list of broken paths, in order of key.
#[repr(C)]
pub struct wayfare_breaks {
    pub keys: *const u64,
    /// For each path, the index of its first point that cannot be reached from the one before.
    pub indexes: *const usize,
    pub length: usize,
}

/// # Safety
/// `watcher` is null or valid.
unsafe fn locked<'a>(watcher: *mut wayfare_watcher) -> Result<MutexGuard<'a, PathWatcher>, Error> {
    // SAFETY: this function has the same requirement.
    lock(&required(unsafe { watcher.as_ref() }, "watcher")?.0)
}

/// Makes a watcher for a map. It sees the map's later edits.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_watcher_new(
    map: Option<&wayfare_map>,
    watcher: Option<&mut MaybeUninit<*mut wayfare_watcher>>,
) -> wayfare_code {
    guard(|| {
        write_output(watcher, || {
            Ok(export(wayfare_watcher(PathWatcher::new(handle(map)?)?.into())))
        })
    })
}

/// Watches an answer's path or waypoints, in place of any path that the key has. Give the options of its query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_watcher_watch(
    watcher: *mut wayfare_watcher,
    key: u64,
    path: *const wayfare_point,
    path_length: usize,
    options: Option<&wayfare_options>,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        let (path, mut watcher) = unsafe { (points(path, path_length, "path")?, locked(watcher)?) };
        let watched = with_options(options, |options| watcher.watch(key, path, options));
        report(watcher.handle().take_warnings());
        watched
    })
}

/// Says that a key's unit has reached the point at this index, so that the path before that point no longer matters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_watcher_reached(
    watcher: *mut wayfare_watcher,
    key: u64,
    index: usize,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(watcher) }.map(|mut watcher| watcher.reached(key, index)))
}

/// Stops watching a key's path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_watcher_forget(
    watcher: *mut wayfare_watcher,
    key: u64,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(watcher) }.map(|mut watcher| watcher.forget(key)))
}

/// Says whether a key has a path that is watched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_watcher_is_watched(
    watcher: *mut wayfare_watcher,
    key: u64,
    watched: Option<&mut MaybeUninit<bool>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| write_output(watched, || Ok(unsafe { locked(watcher) }?.is_watched(key))))
}

/// Makes a list of the paths that are broken on the map as it is now. They are no longer watched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_watcher_poll(
    watcher: *mut wayfare_watcher,
    breaks: Option<&mut MaybeUninit<*mut wayfare_breaks>>,
) -> wayfare_code {
    guard(|| {
        write_output(breaks, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            let lists: (Vec<_>, Vec<_>) = unsafe { locked(watcher) }?.poll()?.into_iter().unzip();
            Ok(export_view(lists, |(keys, indexes)| wayfare_breaks {
                keys: keys.as_ptr(),
                indexes: indexes.as_ptr(),
                length: keys.len(),
            }))
        })
    })
}
