//! Describes, copies, prepares and saves a map.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use wayfare_runtime::Error;
use wayfare_runtime::handles::{MapHandle, MapKind, Shape};

use crate::arguments::{required, text, write_output};
use crate::error::{guard, wayfare_code};
use crate::memory::{export, export_bytes, wayfare_bytes};
use crate::options::{wayfare_options, with_options};

/// A grid, voxels, a graph or a navmesh. An edit waits for the queries that are running on it.
pub struct wayfare_map(pub MapHandle);

/// A kind of map.
#[repr(C)]
pub enum wayfare_kind {
    /// Squares or hexes.
    Grid,
    /// Cubes.
    Voxels,
    /// Nodes and arcs.
    Graph,
    /// Convex polygons.
    Navmesh,
}

/// The kind and size of a map. No edit changes them.
#[repr(C)]
pub struct wayfare_shape {
    pub kind: wayfare_kind,
    /// The number of coordinates that a point uses.
    pub dimensions: u32,
    /// In cells. For a graph, the number of nodes.
    pub width: u32,
    pub height: u32,
    pub depth: u32,
    /// Whether points are cells, voxels or nodes, rather than positions.
    pub is_whole: bool,
}

impl From<Shape> for wayfare_shape {
    fn from(Shape { kind, dimensions, is_whole, size, .. }: Shape) -> Self {
        let [width, height, depth] = size.map(|side| side as u32);
        let kind = match kind {
            MapKind::Grid => wayfare_kind::Grid,
            MapKind::Voxels => wayfare_kind::Voxels,
            MapKind::Graph => wayfare_kind::Graph,
            MapKind::NavMesh => wayfare_kind::Navmesh,
        };
        Self { kind, dimensions: dimensions as u32, width, height, depth, is_whole }
    }
}

pub fn handle(map: Option<&wayfare_map>) -> Result<&MapHandle, Error> {
    Ok(&required(map, "map")?.0)
}

/// # Safety
/// `map` is null or valid.
pub unsafe fn editable<'a>(map: *mut wayfare_map) -> Result<&'a MapHandle, Error> {
    // SAFETY: this function has the same requirement.
    handle(unsafe { map.as_ref() })
}

/// Makes a copy. Edits to either map do not affect the other, and they share the memory that neither changes.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_copy(
    map: Option<&wayfare_map>,
    copy: Option<&mut MaybeUninit<*mut wayfare_map>>,
) -> wayfare_code {
    guard(|| write_output(copy, || Ok(export(wayfare_map(handle(map)?.snapshot()?)))))
}

/// Gives a map's kind and size.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_shape(
    map: Option<&wayfare_map>,
    shape: Option<&mut MaybeUninit<wayfare_shape>>,
) -> wayfare_code {
    guard(|| write_output(shape, || Ok(handle(map)?.shape().into())))
}

/// Gives a map's version, which is the number of its edits.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_version(
    map: Option<&wayfare_map>,
    version: Option<&mut MaybeUninit<u64>>,
) -> wayfare_code {
    guard(|| write_output(version, || handle(map)?.version()))
}

/// Makes the JSON of `wayfare info`, with the `warnings` from reading the map's file.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_info(
    map: Option<&wayfare_map>,
    json: Option<&mut MaybeUninit<*mut wayfare_bytes>>,
) -> wayfare_code {
    guard(|| write_output(json, || handle(map)?.info().map(export_bytes)))
}

/// Builds indexes that make queries with these moves faster. The option "max_index_memory" limits their size,
/// and "index_effort" the work of building them.
/// It uses all cores. Queries on other threads go on meanwhile, and edits wait. If it is cancelled, the map
/// stays as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_prepare(
    map: *mut wayfare_map,
    options: Option<&wayfare_options>,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        with_options(options, |options| unsafe { editable(map) }?.prepare(options))
    })
}

/// Makes the contents of a .wayfare file, with the map's edits and indexes.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_save(
    map: Option<&wayfare_map>,
    file: Option<&mut MaybeUninit<*mut wayfare_bytes>>,
) -> wayfare_code {
    guard(|| write_output(file, || handle(map)?.save().map(export_bytes)))
}

/// Writes a .wayfare file, whole or not at all. A file that is replaced keeps its permissions, and a
/// symbolic link is followed. A name with the ending of another format, such as .png, is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_save_file(
    map: Option<&wayfare_map>,
    path: *const c_char,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        let (handle, path) = (handle(map)?, unsafe { text(path, "path") }?);
        handle.write(path.as_ref(), &handle.save()?)
    })
}

/// Gives the number of the graph's node that has this id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_node(
    map: Option<&wayfare_map>,
    id: *const c_char,
    node: Option<&mut MaybeUninit<u32>>,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        write_output(node, || handle(map)?.node(unsafe { text(id, "id") }?))
    })
}

/// Makes the text of a node's id.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_id(
    map: Option<&wayfare_map>,
    node: u32,
    id: Option<&mut MaybeUninit<*mut wayfare_bytes>>,
) -> wayfare_code {
    guard(|| write_output(id, || handle(map)?.id(node).map(export_bytes)))
}

/// Makes a JSON array of every node's id.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_ids(
    map: Option<&wayfare_map>,
    json: Option<&mut MaybeUninit<*mut wayfare_bytes>>,
) -> wayfare_code {
    guard(|| write_output(json, || handle(map)?.ids().map(export_bytes)))
}
