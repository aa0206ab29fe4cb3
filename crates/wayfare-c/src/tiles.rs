//! Lists, adds and removes the tiles of a navmesh.

use std::mem::MaybeUninit;

use crate::arguments::{required, write_output};
use crate::build::make;
use crate::error::{guard, wayfare_code};
use crate::map::{editable, handle, wayfare_map};
use crate::memory::export_view;

/// A tile of a navmesh. In a bake, it starts at these multiples of the tile size.
#[repr(C)]
pub struct wayfare_tile {
    pub column: i32,
    pub row: i32,
}

/// A list of tiles.
#[repr(C)]
pub struct wayfare_tiles {
    pub tiles: *const wayfare_tile,
    pub length: usize,
}

/// Makes a list of a navmesh's tiles.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_tiles(
    map: Option<&wayfare_map>,
    tiles: Option<&mut MaybeUninit<*mut wayfare_tiles>>,
) -> wayfare_code {
    guard(|| {
        write_output(tiles, || {
            Ok(export_view(handle(map)?.tiles()?, |tiles| wayfare_tiles {
                tiles: tiles.as_ptr().cast(),
                length: tiles.len(),
            }))
        })
    })
}

/// Makes a navmesh of one tile, to save or to add to another. It has the tile's jump links, and no obstacles or paint.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_tile(
    map: Option<&wayfare_map>,
    column: i32,
    row: i32,
    tile: Option<&mut MaybeUninit<*mut wayfare_map>>,
) -> wayfare_code {
    guard(|| make(tile, || handle(map)?.tile([column, row])))
}

/// Adds the tiles of another navmesh, in place of those with the same column and row. Both must be baked with
/// the same settings. This map's obstacles, paint and links apply to the new tiles too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_add_tiles(
    map: *mut wayfare_map,
    tiles: Option<&wayfare_map>,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe { editable(map) }?.add_tiles(&required(tiles, "tiles")?.0)
    })
}

/// Removes a tile, and its jump links.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_remove_tile(
    map: *mut wayfare_map,
    column: i32,
    row: i32,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe { editable(map) }?.remove_tile([column, row])
    })
}
