//! A vehicle's route as C sees it.

use std::ffi::{CString, c_char};

use wayfare::Stats;
use wayfare_runtime::VehicleRoute;

use crate::answer::{wayfare_quality, wayfare_reason, wayfare_stats, wayfare_status};
use crate::memory::export_view;

/// Where a vehicle is. Cell x,y covers x to x + 1 and y to y + 1. The heading is in degrees from +x toward +y.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wayfare_vehicle_pose {
    pub x: f64,
    pub y: f64,
    pub heading: f64,
}

/// A path that a vehicle can drive, and what is proven about it. A number that does not apply is NaN.
/// Later releases may add fields at the end.
#[repr(C)]
pub struct wayfare_vehicle_route {
    /// Found, no path or incomplete.
    pub status: wayfare_status,
    pub quality: wayfare_quality,
    pub reason: wayfare_reason,
    /// The length times the costs of the cells under the pose, with the penalties.
    pub cost: f64,
    /// No path costs less than this.
    pub lower_bound: f64,
    /// The path costs at most this many times the cheapest.
    pub bound: f64,
    /// How far the pose travels.
    pub length: f64,
    pub stats: wayfare_stats,
    /// The poses from the start to the goal. There are none unless a path was found.
    pub path: *const wayfare_vehicle_pose,
    pub path_length: usize,
    /// The indexes of the poses at which the vehicle changes between forward and reverse.
    pub reversals: *const u32,
    pub reversals_length: usize,
    pub starts_in_reverse: bool,
    /// What is proven, in one line.
    pub verdict: *const c_char,
}

pub fn export_vehicle_route(route: VehicleRoute) -> *mut wayfare_vehicle_route {
    let reversals = Vec::from_iter(route.reversals.iter().map(|&index| index as u32));
    let verdict = CString::new(route.verdict()).unwrap_or_default();
    let (Stats { expanded, generated, reopened, stale, peak_open, .. }, micros) =
        (route.stats, route.micros);
    export_view((route, reversals, verdict), |(route, reversals, verdict)| wayfare_vehicle_route {
        status: route.status.into(),
        quality: route.quality.map_or(wayfare_quality::None, Into::into),
        reason: route.reason.map_or(wayfare_reason::None, Into::into),
        cost: route.cost.unwrap_or(f64::NAN),
        lower_bound: route.lower_bound.unwrap_or(f64::NAN),
        bound: route.bound.unwrap_or(f64::NAN),
        length: route.length.unwrap_or(f64::NAN),
        stats: wayfare_stats { expanded, generated, reopened, stale, peak_open, micros },
        path: route.path.as_ptr().cast(),
        path_length: route.path.len(),
        reversals: reversals.as_ptr(),
        reversals_length: reversals.len(),
        starts_in_reverse: route.starts_in_reverse,
        verdict: verdict.as_ptr(),
    })
}
