//! Edits a map. An edit that fails changes nothing.

use std::ffi::c_char;

use wayfare_runtime::handles::Ground;

use crate::arguments::{points, text, wayfare_point};
use crate::error::{guard, wayfare_code};
use crate::map::{editable, wayfare_map};

fn character(terrain: c_char) -> Ground {
    Ground::Character(terrain.to_ne_bytes()[0].into())
}

/// Sets cells or voxels to a character of a text grid, such as '#'.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_set(
    map: *mut wayfare_map,
    cells: *const wayfare_point,
    length: usize,
    terrain: c_char,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe { editable(map)?.set(points(cells, length, "cells")?, character(terrain)) }
    })
}

/// Sets the cost of entering some cells or voxels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_set_cost(
    map: *mut wayfare_map,
    cells: *const wayfare_point,
    length: usize,
    cost: f64,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe { editable(map)?.set(points(cells, length, "cells")?, Ground::Cost(cost)) }
    })
}

/// Sets a rectangle of cells, or a box of voxels, to a character.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_fill(
    map: *mut wayfare_map,
    first: wayfare_point,
    size: wayfare_point,
    terrain: c_char,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe { editable(map)?.fill(first.xyz(), size.xyz(), character(terrain)) }
    })
}

/// Sets the cost of entering each cell of a rectangle, or each voxel of a box.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_fill_cost(
    map: *mut wayfare_map,
    first: wayfare_point,
    size: wayfare_point,
    cost: f64,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe { editable(map)?.fill(first.xyz(), size.xyz(), Ground::Cost(cost)) }
    })
}

/// Sets the passage between two neighbouring cells to "open", "one-way" or "closed".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_set_passage(
    map: *mut wayfare_map,
    from: wayfare_point,
    to: wayfare_point,
    state: *const c_char,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe { editable(map)?.set_passage([from.xyz(), to.xyz()], text(state, "state")?) }
    })
}
