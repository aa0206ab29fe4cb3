//! Ranges and flow fields.

use std::mem::MaybeUninit;
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard};

use wayfare::ErrorKind;
use wayfare_runtime::handles::{Field, FlowField, MapHandle, RangeOnMesh, Xyz, unpoisoned};
use wayfare_runtime::{Error, Options};

use crate::arguments::{points, required, wayfare_point, write_output};
use crate::error::{guard, wayfare_code};
use crate::map::wayfare_map;
use crate::memory::{export, export_view};
use crate::options::{wayfare_options, with_options};
use crate::search::{export_points, wayfare_points};
use crate::warnings::with_warnings;

/// A list of points with their costs. Its origin is the start of a range, or the goals of a flow field.
#[repr(C)]
pub struct wayfare_field {
    pub points: *const wayfare_point,
    /// The cost between each point and the origin.
    pub costs: *const f64,
    /// Each point's neighbour on the path to the origin. For an origin, it is that point itself.
    pub toward: *const wayfare_point,
    pub length: usize,
    /// For a range on a navmesh, and otherwise NULL. It is part of this field, so do not free it.
    pub mesh_range: *const wayfare_mesh_range,
}

/// A range on a navmesh, which has outlines and a cost at every point. No cost is proven to be the least.
pub struct wayfare_mesh_range(RangeOnMesh);

/// Convex polygons that do not overlap.
#[repr(C)]
pub struct wayfare_outlines {
    /// The corners of each polygon, one polygon after another.
    pub vertices: *const wayfare_point,
    pub vertices_length: usize,
    /// The number of vertices in each polygon.
    pub sizes: *const u32,
    /// The number of polygons.
    pub length: usize,
}

/// A flow field: the cost and the next step to the nearest goal, from every point.
pub struct wayfare_flow(RwLock<FlowField>);

/// A flow field at one point.
#[repr(C)]
pub struct wayfare_move {
    /// The cost to the nearest goal. INFINITY if none can be reached, and NAN if the point is not settled yet.
    pub cost: f64,
    /// The next step. It is the same point, if that is a goal, cannot reach one or is not settled yet.
    pub next: wayfare_point,
}

fn export_field(mut field: Field) -> *mut wayfare_field {
    let mesh_range = field.mesh_range.take().map(wayfare_mesh_range);
    export_view((field, mesh_range), |(field, mesh_range)| wayfare_field {
        points: field.points.as_ptr().cast(),
        costs: field.costs.as_ptr(),
        toward: field.toward.as_ptr().cast(),
        length: field.points.len(),
        mesh_range: mesh_range.as_ref().map_or(std::ptr::null(), std::ptr::from_ref),
    })
}

fn on_mesh(range: Option<&wayfare_mesh_range>) -> Result<&RangeOnMesh, Error> {
    let message =
        "mesh_range is NULL; only a range on a navmesh has one, so read the field's points";
    range.map(|range| &range.0).ok_or_else(|| Error::new(ErrorKind::BadInput, message))
}

fn read(flow: Option<&wayfare_flow>) -> Result<RwLockReadGuard<'_, FlowField>, Error> {
    unpoisoned(required(flow, "flow")?.0.read())
}

/// # Safety
/// `flow` is null or valid.
unsafe fn write<'a>(flow: *mut wayfare_flow) -> Result<RwLockWriteGuard<'a, FlowField>, Error> {
    // SAFETY: this function has the same requirement.
    unpoisoned(required(unsafe { flow.as_ref() }, "flow")?.0.write())
}

/// Makes a list of the points that can be reached for at most `max_cost`, cheapest first.
/// On a navmesh they are the start and the vertices of its outlines.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_range(
    map: Option<&wayfare_map>,
    from: wayfare_point,
    max_cost: f64,
    options: Option<&wayfare_options>,
    range: Option<&mut MaybeUninit<*mut wayfare_field>>,
) -> wayfare_code {
    guard(|| {
        write_output(range, || {
            with_options(options, |options| {
                with_warnings(map, |handle| handle.range(from.xyz(), max_cost, options))
            })
            .map(export_field)
        })
    })
}

/// Gives the most that the path to a point costs. INFINITY if the point is out of range.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_mesh_range_cost(
    range: Option<&wayfare_mesh_range>,
    to: wayfare_point,
    cost: Option<&mut MaybeUninit<f64>>,
) -> wayfare_code {
    guard(|| write_output(cost, || on_mesh(range)?.cost(to.xyz())))
}

/// Makes a path from the start to a point. It is empty if the point is out of range.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_mesh_range_path_to(
    range: Option<&wayfare_mesh_range>,
    to: wayfare_point,
    path: Option<&mut MaybeUninit<*mut wayfare_points>>,
) -> wayfare_code {
    guard(|| {
        write_output(path, || {
            let found = on_mesh(range)?.path_to(to.xyz());
            export_points(|points| found.map(|found| *points = found))
        })
    })
}

/// Makes a list of the mesh's polygons, clipped to the ground in range that costs at most `max_cost`. INFINITY gives all of it.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_mesh_range_outlines(
    range: Option<&wayfare_mesh_range>,
    max_cost: f64,
    outlines: Option<&mut MaybeUninit<*mut wayfare_outlines>>,
) -> wayfare_code {
    guard(|| {
        write_output(outlines, || {
            Ok(export_view(on_mesh(range)?.outlines(max_cost)?, |list| wayfare_outlines {
                vertices: list.vertices.as_ptr().cast(),
                vertices_length: list.vertices.len(),
                sizes: list.sizes.as_ptr(),
                length: list.sizes.len(),
            }))
        })
    })
}

/// Makes a flow field of a map of any kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_flow_new(
    map: Option<&wayfare_map>,
    to: *const wayfare_point,
    to_length: usize,
    options: Option<&wayfare_options>,
    flow: Option<&mut MaybeUninit<*mut wayfare_flow>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    unsafe { make_flow(FlowField::new, map, (to, to_length), options, flow) }
}

/// Makes a flow field with no point settled yet. wayfare_flow_tick() builds it outward from the goals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_flow_start(
    map: Option<&wayfare_map>,
    to: *const wayfare_point,
    to_length: usize,
    options: Option<&wayfare_options>,
    flow: Option<&mut MaybeUninit<*mut wayfare_flow>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    unsafe { make_flow(FlowField::start, map, (to, to_length), options, flow) }
}

/// # Safety
/// `to` is valid for `to_length` points.
unsafe fn make_flow(
    make: fn(&MapHandle, &[Xyz], &Options) -> Result<FlowField, Error>,
    map: Option<&wayfare_map>,
    (to, to_length): (*const wayfare_point, usize),
    options: Option<&wayfare_options>,
    flow: Option<&mut MaybeUninit<*mut wayfare_flow>>,
) -> wayfare_code {
    guard(|| {
        write_output(flow, || {
            // SAFETY: this function has the same requirement.
            let to = unsafe { points(to, to_length, "to") }?;
            let field = with_options(options, |options| {
                with_warnings(map, |handle| make(handle, to, options))
            })?;
            Ok(export(wayfare_flow(field.into())))
        })
    })
}

/// Finishes a flow field, or repairs it after edits to its map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_flow_update(flow: *mut wayfare_flow) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { write(flow) }?.update())
}

/// Builds or repairs a flow field for about this much work, and gives the work that it did.
/// It does none if the field is finished and its map has not changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_flow_tick(
    flow: *mut wayfare_flow,
    work: u64,
    done: Option<&mut MaybeUninit<u64>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| write_output(done, || unsafe { write(flow) }?.tick(work)))
}

/// Says whether every point is settled, for the map as it was at the last tick or update.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_flow_is_finished(
    flow: Option<&wayfare_flow>,
    finished: Option<&mut MaybeUninit<bool>>,
) -> wayfare_code {
    guard(|| write_output(finished, || Ok(read(flow)?.is_finished())))
}

/// Gives the next step or, from a point that is not settled, a legal move that may prove to be a detour.
/// It is the same point if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_flow_next_so_far(
    flow: Option<&wayfare_flow>,
    at: wayfare_point,
    next: Option<&mut MaybeUninit<wayfare_point>>,
) -> wayfare_code {
    guard(|| write_output(next, || Ok(read(flow)?.next_so_far(at.xyz())?.into())))
}

/// Gives the cost and the next step from a point.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_flow_at(
    flow: Option<&wayfare_flow>,
    at: wayfare_point,
    step: Option<&mut MaybeUninit<wayfare_move>>,
) -> wayfare_code {
    guard(|| {
        write_output(step, || {
            let (cost, next) = read(flow)?.at(at.xyz())?;
            Ok(wayfare_move { cost, next: next.into() })
        })
    })
}

/// On a navmesh, says whether the next step from a point is a link.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_flow_takes_link(
    flow: Option<&wayfare_flow>,
    at: wayfare_point,
    takes_link: Option<&mut MaybeUninit<bool>>,
) -> wayfare_code {
    guard(|| write_output(takes_link, || read(flow)?.takes_link(at.xyz())))
}

/// Makes a list of every settled point that can reach a goal. On a navmesh they are the goals and the vertices.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_flow_field(
    flow: Option<&wayfare_flow>,
    field: Option<&mut MaybeUninit<*mut wayfare_field>>,
) -> wayfare_code {
    guard(|| write_output(field, || Ok(export_field(read(flow)?.field()?))))
}
