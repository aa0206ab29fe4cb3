//! Ranges and flow fields.

use std::mem::MaybeUninit;
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use wayfare_api::Error;
use wayfare_api::host::{Field, FlowField};

use crate::arguments::{need, points, put, wayfare_point};
use crate::failure::{guard, wayfare_code};
use crate::map::{wayfare_map, world};
use crate::memory::{give, give_view};
use crate::options::{wayfare_options, with_settings};

/// The points that are reached from an origin: the start of a range, or the goals of a flow field.
#[repr(C)]
pub struct wayfare_field {
    pub points: *const wayfare_point,
    /// The cost between each and the origin.
    pub costs: *const f64,
    /// The neighbour of each on the way to the origin. At an origin, that point itself.
    pub toward: *const wayfare_point,
    pub length: usize,
}

/// The cost and the next step to the nearest of some goals, from every cell or node.
pub struct wayfare_flow(RwLock<FlowField>);

/// A flow field at one point.
#[repr(C)]
pub struct wayfare_move {
    /// To the nearest goal. INFINITY if none can be reached.
    pub cost: f64,
    /// The point itself, if it is a goal or reaches none.
    pub next: wayfare_point,
}

fn give_field(field: Field) -> *mut wayfare_field {
    give_view(field, |field| wayfare_field {
        points: field.points.as_ptr().cast(),
        costs: field.costs.as_ptr(),
        toward: field.toward.as_ptr().cast(),
        length: field.points.len(),
    })
}

fn read(flow: Option<&wayfare_flow>) -> Result<RwLockReadGuard<'_, FlowField>, Error> {
    Ok(need(flow, "flow")?.0.read().unwrap_or_else(PoisonError::into_inner))
}

/// Makes a list of what is within a cost of a point, from the cheapest.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_range(
    map: Option<&wayfare_map>,
    from: wayfare_point,
    max_cost: f64,
    options: Option<&wayfare_options>,
    range: Option<&mut MaybeUninit<*mut wayfare_field>>,
) -> wayfare_code {
    guard(|| {
        put(range, || {
            with_settings(options, |settings| world(map)?.range(from.xyz(), max_cost, settings))
                .map(give_field)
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
        put(flow, || {
            // SAFETY: the header's rules for pointers.
            let to = unsafe { points(to, to_length, "to") }?;
            let field =
                with_settings(options, |settings| FlowField::new(world(map)?, to, settings))?;
            Ok(give(wayfare_flow(field.into())))
        })
    })
}

/// Repairs it after edits to its map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_flow_update(flow: *mut wayfare_flow) -> wayfare_code {
    guard(|| {
        // SAFETY: the header's rules for pointers.
        need(unsafe { flow.as_ref() }, "flow")?
            .0
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .update()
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
        put(step, || {
            let (cost, [x, y, z]) = read(flow)?.at(at.xyz())?;
            Ok(wayfare_move { cost, next: wayfare_point { x, y, z } })
        })
    })
}

/// Makes a list of every point that can reach a goal.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_flow_field(
    flow: Option<&wayfare_flow>,
    field: Option<&mut MaybeUninit<*mut wayfare_field>>,
) -> wayfare_code {
    guard(|| put(field, || Ok(give_field(read(flow)?.field()))))
}
