//! Changing a map. An edit that is refused changes nothing.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use wayfare_api::host::Ground;

use crate::arguments::{points, put, text, wayfare_point};
use crate::failure::{guard, wayfare_code};
use crate::map::{edited, wayfare_map};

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
        // SAFETY: the header's rules for pointers.
        unsafe { edited(map)?.set(points(cells, length, "cells")?, character(terrain)) }
    })
}

/// Sets the cost of entering them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_set_cost(
    map: *mut wayfare_map,
    cells: *const wayfare_point,
    length: usize,
    cost: f64,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the header's rules for pointers.
        unsafe { edited(map)?.set(points(cells, length, "cells")?, Ground::Cost(cost)) }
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
        // SAFETY: the header's rules for pointers.
        unsafe { edited(map)?.fill(first.xyz(), size.xyz(), character(terrain)) }
    })
}

/// Sets the cost of entering them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_fill_cost(
    map: *mut wayfare_map,
    first: wayfare_point,
    size: wayfare_point,
    cost: f64,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the header's rules for pointers.
        unsafe { edited(map)?.fill(first.xyz(), size.xyz(), Ground::Cost(cost)) }
    })
}

/// Sets a one-way link, such as a teleporter, or an arc of a graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_link(
    map: *mut wayfare_map,
    from: wayfare_point,
    to: wayfare_point,
    cost: f64,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the header's rules for pointers.
        unsafe { edited(map)?.link([from.xyz(), to.xyz()], Some(cost)) }
    })
}

/// Removes one, if it is there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_unlink(
    map: *mut wayfare_map,
    from: wayfare_point,
    to: wayfare_point,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the header's rules for pointers.
        unsafe { edited(map)?.link([from.xyz(), to.xyz()], None) }
    })
}

/// Sets the way between two neighbouring cells to "open", "one-way" or "closed".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_set_passage(
    map: *mut wayfare_map,
    from: wayfare_point,
    to: wayfare_point,
    state: *const c_char,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the header's rules for pointers.
        unsafe { edited(map)?.set_passage([from.xyz(), to.xyz()], text(state, "state")?) }
    })
}

/// Blocks the inside of an outline on a navmesh, and a margin around it, and gives the id of that obstacle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_add_obstacle(
    map: *mut wayfare_map,
    outline: *const wayfare_point,
    length: usize,
    margin: f64,
    id: Option<&mut MaybeUninit<u64>>,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the header's rules for pointers.
        unsafe {
            put(id, || edited(map)?.add_obstacle(points(outline, length, "outline")?, margin))
        }
    })
}

/// Takes an obstacle away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_remove_obstacle(
    map: *mut wayfare_map,
    id: u64,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the header's rules for pointers.
        unsafe { edited(map)?.remove_obstacle(id) }
    })
}
