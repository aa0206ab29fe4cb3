//! Making maps.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::path::Path;

use wayfare_api::Error;
use wayfare_api::host::{GraphData, MeshData, World};

use crate::arguments::{array, optional_text, put, text};
use crate::failure::{guard, wayfare_code};
use crate::map::wayfare_map;
use crate::memory::give;

fn make(
    map: Option<&mut MaybeUninit<*mut wayfare_map>>,
    build: impl FnOnce() -> Result<World, Error>,
) -> Result<(), Error> {
    put(map, || Ok(give(wayfare_map(build()?))))
}

fn pairs(reading: &str) -> impl Iterator<Item = (&str, &str)> {
    reading
        .lines()
        .filter(|line| !line.is_empty())
        .map(|line| line.split_once('=').unwrap_or((line, "true")))
}

fn sides(width: usize, height: usize, depth: usize) -> Vec<usize> {
    [width, height].into_iter().chain((depth > 0).then_some(depth)).collect()
}

/// Opens a file of any format. `reading` is optional, and has a line such as "walls=Houses" for each
/// thing that the file leaves unsaid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_open(
    path: *const c_char,
    reading: *const c_char,
    map: Option<&mut MaybeUninit<*mut wayfare_map>>,
) -> wayfare_code {
    guard(|| {
        make(map, || {
            // SAFETY: the header's rules for pointers.
            unsafe {
                World::open(
                    Path::new(text(path, "path")?),
                    None,
                    pairs(optional_text(reading, "reading")?),
                )
            }
        })
    })
}

/// Reads a file that is in memory, or the text of a grid. Its optional `name` helps to tell the format.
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
            // SAFETY: the header's rules for pointers.
            unsafe {
                let name = Some(optional_text(name, "name")?)
                    .filter(|name| !name.is_empty())
                    .unwrap_or("map");
                World::open(
                    Path::new(name),
                    Some(array(data.cast(), length, "data")?),
                    pairs(optional_text(reading, "reading")?),
                )
            }
        })
    })
}

/// Makes a grid from a character for each cell, row by row: '.' free, '#' wall, '1' to '9' that cost, or
/// a letter for a class of terrain.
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
            // SAFETY: the header's rules for pointers.
            World::from_chars([width, height], unsafe { array(cells.cast(), length, "cells")? })
        })
    })
}

/// Makes a grid, row by row, where anything but 0 is a wall. With a depth above 0 it is voxels, slice by slice.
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
            // SAFETY: the header's rules for pointers.
            World::from_walls(&sides(width, height, depth), unsafe {
                array(walls, length, "walls")?
            })
        })
    })
}

/// The same from the cost of entering each cell, where 0, negative or infinite is a wall.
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
            // SAFETY: the header's rules for pointers.
            World::from_costs(&sides(width, height, depth), unsafe {
                array(costs, length, "costs")?
            })
        })
    })
}

/// Makes a graph of at least `nodes` nodes. `edges` has two nodes for each edge. Optional: a weight for
/// each edge; 2 or 3 coordinates and a "given" heuristic for each node; their ids, as a JSON array.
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
            // SAFETY: the header's rules for pointers.
            World::from_edges(unsafe {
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

/// Makes a navmesh of convex polygons. `vertices` has 2 coordinates for each, or 3 with y up. Optional: the
/// count of vertices in each polygon, in place of 3; a class of terrain for each; a `tolerance` within
/// which to join polygons that do not quite meet.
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
            // SAFETY: the header's rules for pointers.
            World::from_polygons(unsafe {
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
