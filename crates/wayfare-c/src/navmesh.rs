//! The obstacles, paint and polygons of a navmesh.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use wayfare_runtime::handles::CutData;

use crate::arguments::{points, text, wayfare_point, write_output};
use crate::error::{guard, wayfare_code};
use crate::map::{editable, handle, wayfare_map};
use crate::memory::export_view;

/// The polygons of a navmesh, with the obstacles cut out.
#[repr(C)]
pub struct wayfare_polygons {
    /// The corners of each polygon, one polygon after another.
    pub vertices: *const wayfare_point,
    /// For each vertex, the number of the polygon across the edge that starts there, or -1 for a wall.
    pub neighbours: *const i32,
    pub vertices_length: usize,
    /// The number of vertices in each polygon.
    pub sizes: *const u32,
    /// The terrain class of each polygon, and then a zero.
    pub areas: *const c_char,
    /// The number of polygons.
    pub length: usize,
}

/// Adds an obstacle to a navmesh, and gives its id. It blocks the inside of the outline and a margin around it.
/// In 3D it fills the heights from its lowest point to its highest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_add_obstacle(
    map: *mut wayfare_map,
    outline: *const wayfare_point,
    length: usize,
    margin: f64,
    id: Option<&mut MaybeUninit<u64>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    unsafe { wayfare_map_add_obstacle_with_height(map, outline, length, margin, None, id) }
}

/// As wayfare_map_add_obstacle(). With the optional `height`, it fills up to that far above its lowest point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_add_obstacle_with_height(
    map: *mut wayfare_map,
    outline: *const wayfare_point,
    length: usize,
    margin: f64,
    height: Option<&f64>,
    id: Option<&mut MaybeUninit<u64>>,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        write_output(id, || unsafe {
            let outline = points(outline, length, "outline")?;
            editable(map)?.add_obstacle(CutData { outline, margin, height: height.copied() })
        })
    })
}

/// Removes an obstacle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_remove_obstacle(
    map: *mut wayfare_map,
    id: u64,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe { editable(map)?.remove_obstacle(id) }
    })
}

/// Gives a terrain class, such as "f", to the ground that an obstacle of this shape would block, and gives
/// the paint's id. The height is optional. Newer paint covers older paint.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_paint(
    map: *mut wayfare_map,
    outline: *const wayfare_point,
    length: usize,
    area: *const c_char,
    margin: f64,
    height: Option<&f64>,
    id: Option<&mut MaybeUninit<u64>>,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        write_output(id, || unsafe {
            let outline = points(outline, length, "outline")?;
            editable(map)?
                .paint(CutData { outline, margin, height: height.copied() }, text(area, "area")?)
        })
    })
}

/// Removes paint.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_remove_paint(map: *mut wayfare_map, id: u64) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unsafe { editable(map)?.remove_paint(id) }
    })
}

/// Gives the number of polygons that a navmesh's last edit replaced. It is 0 after an obstacle that meets no floor.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_changed(
    map: Option<&wayfare_map>,
    count: Option<&mut MaybeUninit<usize>>,
) -> wayfare_code {
    guard(|| write_output(count, || handle(map)?.changed()))
}

/// Makes a list of a navmesh's polygons, as they are now.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_map_polygons(
    map: Option<&wayfare_map>,
    polygons: Option<&mut MaybeUninit<*mut wayfare_polygons>>,
) -> wayfare_code {
    guard(|| {
        write_output(polygons, || {
            let list = handle(map)?.polygons()?;
            let areas = CString::new(&*list.areas).unwrap_or_default();
            Ok(export_view((list, areas), |(list, areas)| wayfare_polygons {
                vertices: list.vertices.as_ptr().cast(),
                neighbours: list.neighbours.as_ptr(),
                vertices_length: list.vertices.len(),
                sizes: list.sizes.as_ptr(),
                areas: areas.as_ptr(),
                length: list.sizes.len(),
            }))
        })
    })
}
