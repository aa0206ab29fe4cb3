//! Ranges and flow fields.

use std::mem::MaybeUninit;
use std::sync::{RwLock, RwLockReadGuard};

use wayfare_runtime::Error;
use wayfare_runtime::handles::{Field, FlowField, unpoisoned};

use crate::arguments::{points, required, wayfare_point, write_output};
use crate::error::{guard, wayfare_code};
use crate::map::wayfare_map;
use crate::memory::{export, export_view};
use crate::options::{wayfare_options, with_options};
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
}

/// A flow field: the cost and the next step to the nearest goal, from every cell or node.
pub struct wayfare_flow(RwLock<FlowField>);

/// A flow field at one point.
#[repr(C)]
pub struct wayfare_move {
    /// The cost to the nearest goal. INFINITY if none can be reached.
    pub cost: f64,
    /// The next step. It is the same point, if that is a goal or cannot reach one.
    pub next: wayfare_point,
}

fn export_field(field: Field) -> *mut wayfare_field {
    export_view(field, |field| wayfare_field {
        points: field.points.as_ptr().cast(),
        costs: field.costs.as_ptr(),
        toward: field.toward.as_ptr().cast(),
        length: field.points.len(),
    })
}

fn read(flow: Option<&wayfare_flow>) -> Result<RwLockReadGuard<'_, FlowField>, Error> {
    unpoisoned(required(flow, "flow")?.0.read())
}

/// Makes a list of the points that can be reached for at most `max_cost`, cheapest first.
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

/// Makes a flow field of a grid or a graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_flow_new(
    map: Option<&wayfare_map>,
    to: *const wayfare_point,
    to_length: usize,
    options: Option<&wayfare_options>,
    flow: Option<&mut MaybeUninit<*mut wayfare_flow>>,
) -> wayfare_code {
    guard(|| {
        write_output(flow, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            let to = unsafe { points(to, to_length, "to") }?;
            let field = with_options(options, |options| {
                with_warnings(map, |handle| FlowField::new(handle, to, options))
            })?;
            Ok(export(wayfare_flow(field.into())))
        })
    })
}

/// Repairs a flow field after edits to its map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_flow_update(flow: *mut wayfare_flow) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        unpoisoned(required(unsafe { flow.as_ref() }, "flow")?.0.write())?.update()
    })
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

/// Makes a list of every point that can reach a goal.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_flow_field(
    flow: Option<&wayfare_flow>,
    field: Option<&mut MaybeUninit<*mut wayfare_field>>,
) -> wayfare_code {
    guard(|| write_output(field, || Ok(export_field(read(flow)?.field()?))))
}
