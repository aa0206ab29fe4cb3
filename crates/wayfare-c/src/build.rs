//! Makes maps from files and arrays.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::path::Path;

use wayfare_runtime::Error;
use wayfare_runtime::handles::{GraphData, MapHandle, MeshData, check_size};

use crate::arguments::{array, optional_text, text, write_output};
use crate::error::{guard, wayfare_code};
use crate::map::wayfare_map;
use crate::memory::export;
use crate::spelling::snake_case;
use crate::warnings::report;

pub fn make(
    map: Option<&mut MaybeUninit<*mut wayfare_map>>,
    build: impl FnOnce() -> Result<MapHandle, Error>,
) -> Result<(), Error> {
    write_output(map, || Ok(export(wayfare_map(build()?))))
}

/// Reads options that are one on each line, as `name=value`, and gives their names and values to `work`.
pub fn with_lines<T>(lines: &str, work: impl FnOnce(Vec<(&str, &str)>) -> T) -> T {
    let lines = lines.lines().filter(|line| !line.is_empty());
    let pairs = lines.map(|line| line.split_once('=').unwrap_or((line, "true")));
    let options = Vec::from_iter(pairs.map(|(name, value)| (snake_case(name), value)));
    work(options.iter().map(|(name, value)| (name.as_str(), *value)).collect())
}

/// The name of a file that is in memory.
///
/// # Safety
/// As for [`optional_text`].
pub unsafe fn file_name<'a>(name: *const c_char) -> Result<&'a Path, Error> {
    // SAFETY: this function has the same requirement.
    let name = unsafe { optional_text(name, "name") }?;
    Ok(Path::new(if name.is_empty() { "map" } else { name }))
}

fn open(file: &Path, contents: Option<&[u8]>, reading: &str) -> Result<MapHandle, Error> {
    let (handle, warnings) =
        with_lines(reading, |options| MapHandle::open(file, contents, options))?;
    report(warnings);
    Ok(handle)
}

fn sides(width: usize, height: usize, depth: usize) -> Vec<usize> {
    [width, height].into_iter().chain((depth > 0).then_some(depth)).collect()
}

/// Makes a map from a file of any format. The optional `reading` has options for reading it, one on each
/// line, such as "walls=Houses".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_open(
    path: *const c_char,
    reading: *const c_char,
    map: Option<&mut MaybeUninit<*mut wayfare_map>>,
) -> wayfare_code {
    guard(|| {
        make(map, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            unsafe {
                open(Path::new(text(path, "path")?), None, optional_text(reading, "reading")?)
            }
        })
    })
}

/// Makes a map from a file that is in memory, or from the text of a grid. The optional `name` of the file
/// helps to detect its format.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_read(
    data: *const c_void,
    length: usize,
    name: *const c_char,
    reading: *const c_char,
    map: Option<&mut MaybeUninit<*mut wayfare_map>>,
) -> wayfare_code {
    guard(|| {
        make(map, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            unsafe {
                open(
                    file_name(name)?,
                    Some(array(data.cast(), length, "data")?),
                    optional_text(reading, "reading")?,
                )
            }
        })
    })
}

/// Makes a grid from one character for each cell, row by row: '.' is free, '#' is a wall, '1' to '9' are
/// costs, and a letter is a terrain class.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_from_chars(
    cells: *const c_char,
    length: usize,
    width: usize,
    height: usize,
    map: Option<&mut MaybeUninit<*mut wayfare_map>>,
) -> wayfare_code {
    guard(|| {
        make(map, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            MapHandle::from_chars([width, height], unsafe { array(cells.cast(), length, "cells")? })
        })
    })
}

/// Fails if a grid cannot have this size. With a depth above 0, it checks a size of voxels.
/// Call it before you fill a large array.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_check_size(width: usize, height: usize, depth: usize) -> wayfare_code {
    guard(|| check_size(&sides(width, height, depth)))
}

/// Makes a grid from one byte for each cell, row by row. Any value but 0 is a wall.
/// With a depth above 0 it makes voxels, slice by slice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_from_walls(
    walls: *const u8,
    length: usize,
    width: usize,
    height: usize,
    depth: usize,
    map: Option<&mut MaybeUninit<*mut wayfare_map>>,
) -> wayfare_code {
    guard(|| {
        make(map, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            MapHandle::from_walls(&sides(width, height, depth), unsafe {
                array(walls, length, "walls")?
            })
        })
    })
}

/// As wayfare_map_from_walls(), from the cost of entering each cell. 0, negative or infinite is a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_from_costs(
    costs: *const f64,
    length: usize,
    width: usize,
    height: usize,
    depth: usize,
    map: Option<&mut MaybeUninit<*mut wayfare_map>>,
) -> wayfare_code {
    guard(|| {
        make(map, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            MapHandle::from_costs(&sides(width, height, depth), unsafe {
                array(costs, length, "costs")?
            })
        })
    })
}

/// Makes a graph of at least `nodes` nodes. `edges` has two nodes for each edge. These are optional:
/// - `weights`: the cost of each edge, in place of 1.
/// - `positions`: 2 or 3 coordinates for each node.
/// - `h`: the "given" heuristic of each node.
/// - `ids`: the id of each node, as a JSON array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_from_edges(
    nodes: usize,
    directed: bool,
    edges: *const u32,
    edges_length: usize,
    weights: *const f64,
    weights_length: usize,
    positions: *const f64,
    positions_length: usize,
    h: *const f64,
    h_length: usize,
    ids: *const c_char,
    map: Option<&mut MaybeUninit<*mut wayfare_map>>,
) -> wayfare_code {
    guard(|| {
        make(map, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            MapHandle::from_edges(unsafe {
                GraphData {
                    nodes,
                    is_directed: directed,
                    edges: array(edges, edges_length, "edges")?,
                    weights: array(weights, weights_length, "weights")?,
                    positions: array(positions, positions_length, "positions")?,
                    h: array(h, h_length, "h")?,
                    ids: optional_text(ids, "ids")?,
                }
            })
        })
    })
}

/// Makes a navmesh of convex polygons. A vertex has 2 coordinates, or 3 with y up. These are optional:
/// - `sizes`: the number of vertices in each polygon, in place of 3.
/// - `areas`: a terrain class for each polygon.
/// - `tolerance`: polygons that are this close to meeting are joined.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_from_polygons(
    dimensions: usize,
    vertices: *const f64,
    vertices_length: usize,
    indices: *const u32,
    indices_length: usize,
    sizes: *const u32,
    sizes_length: usize,
    areas: *const c_char,
    tolerance: f64,
    map: Option<&mut MaybeUninit<*mut wayfare_map>>,
) -> wayfare_code {
    guard(|| {
        make(map, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            MapHandle::from_polygons(unsafe {
                MeshData {
                    dimensions,
                    vertices: array(vertices, vertices_length, "vertices")?,
                    indices: array(indices, indices_length, "indices")?,
                    sizes: array(sizes, sizes_length, "sizes")?,
                    areas: optional_text(areas, "areas")?.as_bytes(),
                    tolerance,
                }
            })
        })
    })
}
