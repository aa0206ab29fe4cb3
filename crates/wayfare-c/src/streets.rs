//! Snaps coordinates to a graph, and writes its paths as GeoJSON.

use std::mem::MaybeUninit;

use crate::arguments::{points, wayfare_point, write_output};
use crate::error::{guard, wayfare_code};
use crate::map::{handle, wayfare_map};
use crate::memory::{export_bytes, wayfare_bytes};

/// Gives the number of the graph's node that is nearest to some coordinates. They are like those of its file: on a
/// street network, x is the longitude and y is the latitude.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_node_at(
    map: Option<&wayfare_map>,
    at: wayfare_point,
    node: Option<&mut MaybeUninit<u32>>,
) -> wayfare_code {
    guard(|| write_output(node, || handle(map)?.node_at(at.xyz())))
}

/// Makes a GeoJSON feature of a path on a graph. Its line follows the bends of the streets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_geojson(
    map: Option<&wayfare_map>,
    path: *const wayfare_point,
    path_length: usize,
    json: Option<&mut MaybeUninit<*mut wayfare_bytes>>,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        let path = unsafe { points(path, path_length, "path") }?;
        write_output(json, || handle(map)?.geojson(path).map(export_bytes))
    })
}
