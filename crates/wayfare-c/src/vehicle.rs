//! The search for a vehicle's route, in one call or in steps.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use wayfare_runtime::{Drive, Error, VehicleSettings};

use crate::arguments::{array, lock, required, write_output};
use crate::error::{guard, wayfare_code};
use crate::map::wayfare_map;
use crate::memory::export;
use crate::options::{wayfare_options, with_options};
use crate::vehicle_route::{export_vehicle_route, wayfare_vehicle_pose, wayfare_vehicle_route};
use crate::warnings::with_warnings;

/// How a vehicle turns, its outline and what it pays. Lengths are in the map's units. A field that is 0 has its default.
#[repr(C)]
pub struct wayfare_vehicle {
    /// The tightest circle that it follows. With 0 it turns on the spot.
    pub turning_radius: f64,
    /// A length and a width, centred on the pose. Or the x and y of each corner of a polygon, as it lies at the pose
    /// 0, 0, 0. With no numbers, it is a point.
    pub footprint: *const f64,
    /// The count of those numbers.
    pub footprint_length: usize,
    /// Whether it may drive in reverse.
    pub reverse: bool,
    /// The factor on the cost of driving in reverse: 1, the default, or more.
    pub reverse_penalty: f64,
    /// The cost of each change between forward and reverse.
    pub reversal_penalty: f64,
    /// How far its last heading may be from the goal's. The option "within" is the same for its place.
    pub within_degrees: f64,
}

/// A search for a vehicle's route that runs in steps, on the map as that was at first.
pub struct wayfare_vehicle_search(Mutex<Drive>);

/// # Safety
/// `search` is null or valid.
unsafe fn locked<'a>(search: *mut wayfare_vehicle_search) -> Result<MutexGuard<'a, Drive>, Error> {
    // SAFETY: this function has the same requirement.
    lock(&required(unsafe { search.as_ref() }, "search")?.0)
}

/// # Safety
/// The vehicle's footprint is null, or has the length given.
unsafe fn begin(
    map: Option<&wayfare_map>,
    vehicle: Option<&wayfare_vehicle>,
    ends: [wayfare_vehicle_pose; 2],
    options: Option<&wayfare_options>,
) -> Result<Drive, Error> {
    let vehicle = required(vehicle, "vehicle")?;
    let mut settings = VehicleSettings::new(vehicle.turning_radius);
    // SAFETY: this function has the same requirement.
    let footprint = unsafe { array(vehicle.footprint, vehicle.footprint_length, "footprint") }?;
    settings.set_footprint(footprint)?;
    settings.reverse = vehicle.reverse;
    if vehicle.reverse_penalty != 0.0 {
        settings.reverse_penalty = vehicle.reverse_penalty;
    }
    settings.reversal_penalty = vehicle.reversal_penalty;
    settings.within_degrees = vehicle.within_degrees;
    let [from, to] = ends.map(|pose| [pose.x, pose.y, pose.heading]);
    with_warnings(map, |handle| {
        with_options(options, |options| Drive::on_handle(handle, &settings, from, to, options))
    })
}

/// Makes a route that a vehicle can drive from one pose to another, on a grid of squares. Of the optional `options`, it
/// follows "cost", "within", "max_expansions", "max_memory" and the cancel flag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_drive(
    map: Option<&wayfare_map>,
    vehicle: Option<&wayfare_vehicle>,
    from: wayfare_vehicle_pose,
    to: wayfare_vehicle_pose,
    options: Option<&wayfare_options>,
    route: Option<&mut MaybeUninit<*mut wayfare_vehicle_route>>,
) -> wayfare_code {
    guard(|| {
        write_output(route, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            let mut drive = unsafe { begin(map, vehicle, [from, to], options) }?;
            Ok(export_vehicle_route(drive.run()))
        })
    })
}

/// Makes a search for the same route as wayfare_drive(), to run in steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_vehicle_search_new(
    map: Option<&wayfare_map>,
    vehicle: Option<&wayfare_vehicle>,
    from: wayfare_vehicle_pose,
    to: wayfare_vehicle_pose,
    options: Option<&wayfare_options>,
    search: Option<&mut MaybeUninit<*mut wayfare_vehicle_search>>,
) -> wayfare_code {
    guard(|| {
        write_output(search, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            let drive = unsafe { begin(map, vehicle, [from, to], options) }?;
            Ok(export(wayfare_vehicle_search(drive.into())))
        })
    })
}

/// Does about this much work, and says whether the search has ended or spent a budget. 25,000 is about a millisecond.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_vehicle_search_step(
    search: *mut wayfare_vehicle_search,
    work: u64,
    done: Option<&mut MaybeUninit<bool>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| write_output(done, || Ok(unsafe { locked(search) }?.step(work))))
}

/// Makes a copy of the route as it stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_vehicle_search_route(
    search: *mut wayfare_vehicle_search,
    route: Option<&mut MaybeUninit<*mut wayfare_vehicle_route>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| write_output(route, || Ok(export_vehicle_route(unsafe { locked(search) }?.route()))))
}
