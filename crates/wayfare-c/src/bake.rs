//! Bakes a navmesh from a file or from arrays.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::path::Path;

use wayfare::Cancel;
use wayfare_runtime::Error;
use wayfare_runtime::handles::{MapHandle, Triangles};

use crate::arguments::{array, optional_text, text};
use crate::build::{file_name, make, with_lines};
use crate::cancel::wayfare_cancel;
use crate::error::{guard, wayfare_code};
use crate::map::wayfare_map;
use crate::warnings::report;

fn flag(cancel: Option<&wayfare_cancel>) -> Cancel {
    cancel.map(|flag| flag.0.clone()).unwrap_or_default()
}

fn bake(
    file: &Path,
    contents: Option<&[u8]>,
    settings: &str,
    cancel: Option<&wayfare_cancel>,
) -> Result<MapHandle, Error> {
    let (handle, warnings) =
        with_lines(settings, |settings| MapHandle::bake(file, contents, settings, &flag(cancel)))?;
    report(warnings);
    Ok(handle)
}

/// # Safety
/// As for [`array`] and [`optional_text`].
pub unsafe fn triangles<'a>(
    (vertices, vertices_length): (*const f64, usize),
    (indices, indices_length): (*const u32, usize),
    areas: *const c_char,
) -> Result<Triangles<'a>, Error> {
    // SAFETY: this function has the same requirements.
    unsafe {
        Ok(Triangles {
            vertices: array(vertices, vertices_length, "vertices")?,
            indices: array(indices, indices_length, "indices")?,
            areas: optional_text(areas, "areas")?,
        })
    }
}

/// Makes a navmesh by baking a file: an OBJ or glTF level, an outline or a grid. The optional `settings` has
/// one on each line, such as "radius=0.4", "up=z", "area=Water=w" or "live". They are the flags of
/// `wayfare bake`: radius, height, climb, slope, jump_down, jump_across, cell_size, cell_height, tile_size,
/// up, area, live and threads, and the options for reading a file. The optional `cancel` can stop it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_bake(
    path: *const c_char,
    settings: *const c_char,
    cancel: Option<&wayfare_cancel>,
    map: Option<&mut MaybeUninit<*mut wayfare_map>>,
) -> wayfare_code {
    guard(|| {
        make(map, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            unsafe {
                bake(
                    Path::new(text(path, "path")?),
                    None,
                    optional_text(settings, "settings")?,
                    cancel,
                )
            }
        })
    })
}

/// As wayfare_map_bake(), for a file that is in memory. The optional `name` helps to detect its format.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_bake_bytes(
    data: *const c_void,
    length: usize,
    name: *const c_char,
    settings: *const c_char,
    cancel: Option<&wayfare_cancel>,
    map: Option<&mut MaybeUninit<*mut wayfare_map>>,
) -> wayfare_code {
    guard(|| {
        make(map, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            unsafe {
                let data = array(data.cast(), length, "data")?;
                bake(file_name(name)?, Some(data), optional_text(settings, "settings")?, cancel)
            }
        })
    })
}

/// As wayfare_map_bake(), from 3 coordinates for each vertex and 3 indices for each triangle, which run
/// counter-clockwise seen from its front. The optional `areas` has a terrain class for each triangle, or one
/// for all. In a live level, these triangles are the object "level".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_bake_triangles(
    vertices: *const f64,
    vertices_length: usize,
    indices: *const u32,
    indices_length: usize,
    areas: *const c_char,
    settings: *const c_char,
    cancel: Option<&wayfare_cancel>,
    map: Option<&mut MaybeUninit<*mut wayfare_map>>,
) -> wayfare_code {
    guard(|| {
        make(map, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            unsafe {
                let level =
                    triangles((vertices, vertices_length), (indices, indices_length), areas)?;
                with_lines(optional_text(settings, "settings")?, |settings| {
                    MapHandle::bake_triangles(level, settings, &flag(cancel))
                })
            }
        })
    })
}
