//! A map as a whole.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use wayfare_api::Error;
use wayfare_api::host::{MapKind, Shape, World};

use crate::arguments::{need, put, text};
use crate::failure::{guard, wayfare_code};
use crate::memory::{give, give_bytes, wayfare_bytes};
use crate::options::{wayfare_options, with_settings};

/// A grid, voxels, a graph or a navmesh. An edit waits for the queries that are running on it.
pub struct wayfare_map(pub World);

/// What a map is made of.
#[repr(C)]
pub enum wayfare_kind {
    Grid,
    Voxels,
    Graph,
    Navmesh,
}

/// What no edit changes.
#[repr(C)]
pub struct wayfare_shape {
    pub kind: wayfare_kind,
    /// The coordinates that a point uses.
    pub dimensions: u32,
    /// In cells. A graph's is its count of nodes.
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

pub fn world(map: Option<&wayfare_map>) -> Result<&World, Error> {
    Ok(&need(map, "map")?.0)
}

/// # Safety
/// The handle is null or valid.
pub unsafe fn edited<'a>(map: *mut wayfare_map) -> Result<&'a World, Error> {
    // SAFETY: the caller vouches for it.
    world(unsafe { map.as_ref() })
}

/// Makes a snapshot, which edits of the original leave alone. It shares what neither changes.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_copy(
    map: Option<&wayfare_map>,
    copy: Option<&mut MaybeUninit<*mut wayfare_map>>,
) -> wayfare_code {
    guard(|| put(copy, || Ok(give(wayfare_map(world(map)?.snapshot())))))
}

/// Gives its kind and size.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_shape(
    map: Option<&wayfare_map>,
    shape: Option<&mut MaybeUninit<wayfare_shape>>,
) -> wayfare_code {
    guard(|| put(shape, || Ok(world(map)?.shape().into())))
}

/// Gives the count of its edits.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_version(
    map: Option<&wayfare_map>,
    version: Option<&mut MaybeUninit<u64>>,
) -> wayfare_code {
    guard(|| put(version, || Ok(world(map)?.version())))
}

/// Makes the JSON of `wayfare info`, with the `warnings` from reading its file.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_info(
    map: Option<&wayfare_map>,
    json: Option<&mut MaybeUninit<*mut wayfare_bytes>>,
) -> wayfare_code {
    guard(|| put(json, || give_bytes(world(map)?.info())))
}

/// Builds indexes that make queries with these moves faster. The option "max_index_memory" limits them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_prepare(
    map: *mut wayfare_map,
    options: Option<&wayfare_options>,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the header's rules for pointers.
        with_settings(options, |settings| unsafe { edited(map) }?.prepare(settings))
    })
}

/// Makes the contents of a .wayfare file, with its edits and indexes.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_save(
    map: Option<&wayfare_map>,
    file: Option<&mut MaybeUninit<*mut wayfare_bytes>>,
) -> wayfare_code {
    guard(|| put(file, || give_bytes(world(map)?.save())))
}

/// Gives the number of the graph's node that has this id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_node(
    map: Option<&wayfare_map>,
    id: *const c_char,
    node: Option<&mut MaybeUninit<u32>>,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the header's rules for pointers.
        put(node, || world(map)?.node(unsafe { text(id, "id") }?))
    })
}

/// Makes the text of a node's id.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_id(
    map: Option<&wayfare_map>,
    node: u32,
    id: Option<&mut MaybeUninit<*mut wayfare_bytes>>,
) -> wayfare_code {
    guard(|| put(id, || give_bytes(world(map)?.id(node))))
}

/// Makes a JSON array of every node's id.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_ids(
    map: Option<&wayfare_map>,
    json: Option<&mut MaybeUninit<*mut wayfare_bytes>>,
) -> wayfare_code {
    guard(|| put(json, || give_bytes(world(map)?.ids())))
}
