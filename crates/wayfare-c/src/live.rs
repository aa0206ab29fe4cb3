//! Changes the objects of a live level, and rebakes its navmesh.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::num::NonZeroUsize;

use crate::arguments::{optional_text, text, wayfare_point, write_output};
use crate::bake::triangles;
use crate::error::{guard, wayfare_code};
use crate::map::{editable, wayfare_map};

/// Adds an object to a level that was baked with "live", or replaces the one that has its id. The arrays are
/// as for wayfare_map_bake_triangles(). The mesh changes at the next wayfare_map_rebake().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_set_geometry(
    map: *mut wayfare_map,
    id: *const c_char,
    vertices: *const f64,
    vertices_length: usize,
    indices: *const u32,
    indices_length: usize,
    areas: *const c_char,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe {
            let object = triangles((vertices, vertices_length), (indices, indices_length), areas)?;
            editable(map)?.set_geometry(text(id, "id")?, object)
        }
    })
}

/// As wayfare_map_set_geometry(), for a solid box between two opposite corners. The optional `area` is the
/// terrain class of its top.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_set_box(
    map: *mut wayfare_map,
    id: *const c_char,
    corner: wayfare_point,
    opposite: wayfare_point,
    area: *const c_char,
) -> wayfare_code {
    guard(|| {
        let corners = [corner.xyz(), opposite.xyz()];
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe { editable(map)?.set_box(text(id, "id")?, corners, optional_text(area, "area")?) }
    })
}

/// Removes an object of a live level, which may be an OBJ object or a glTF node of its file. The mesh changes
/// at the next wayfare_map_rebake().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_remove_geometry(
    map: *mut wayfare_map,
    id: *const c_char,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe { editable(map)?.remove_geometry(text(id, "id")?) }
    })
}

/// Bakes at most `max_tiles` of the tiles that are out of date, or with 0 all of them, and gives the number
/// that are left. The mesh changes in one edit, when the last is baked. Queries and edits on other threads go
/// on meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_rebake(
    map: *mut wayfare_map,
    max_tiles: usize,
    tiles_left: Option<&mut MaybeUninit<usize>>,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        write_output(tiles_left, || unsafe { editable(map) }?.rebake(NonZeroUsize::new(max_tiles)))
    })
}
