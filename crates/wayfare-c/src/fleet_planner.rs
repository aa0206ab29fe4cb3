//! Plans for all the agents of a fleet together, in one call or in steps.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use wayfare_runtime::handles::Xyz;
use wayfare_runtime::{Error, FleetPlanner};

use crate::arguments::{lock, points, required, wayfare_point, write_output};
use crate::error::{guard, wayfare_code};
use crate::fleet_plan::{export_plan, steps_or_nan, wayfare_fleet_plan};
use crate::map::wayfare_map;
use crate::memory::export;
use crate::options::{wayfare_options, with_options};
use crate::warnings::with_warnings;

/// Finds a first plan for a fleet, and then cheaper ones for as long as it is stepped. It plans on the map as that was at first.
pub struct wayfare_fleet_planner(Mutex<FleetPlanner>);

/// # Safety
/// `planner` is null or valid.
unsafe fn locked<'a>(
    planner: *mut wayfare_fleet_planner,
) -> Result<MutexGuard<'a, FleetPlanner>, Error> {
    // SAFETY: this function has the same requirement.
    lock(&required(unsafe { planner.as_ref() }, "planner")?.0)
}

fn begin(
    map: Option<&wayfare_map>,
    starts: &[Xyz],
    goals: &[Xyz],
    options: Option<&wayfare_options>,
) -> Result<FleetPlanner, Error> {
    with_warnings(map, |handle| {
        with_options(options, |options| FleetPlanner::on_handle(handle, starts, goals, options))
    })
}

/// Makes a plan that takes agent i from starts[i] to goals[i], on a grid or a graph. In each step every agent moves or
/// waits, and no two meet or swap places. On squares, "moves" is 4 unless it is set.
/// `options`, `effort` and `seconds` are optional. See wayfare_fleet_planner_run() for the budget. `threads` is 1 or more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_plan_fleet(
    map: Option<&wayfare_map>,
    starts: *const wayfare_point,
    starts_length: usize,
    goals: *const wayfare_point,
    goals_length: usize,
    options: Option<&wayfare_options>,
    effort: Option<&f64>,
    seconds: Option<&f64>,
    threads: usize,
    plan: Option<&mut MaybeUninit<*mut wayfare_fleet_plan>>,
) -> wayfare_code {
    guard(|| {
        write_output(plan, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            let (starts, goals) = unsafe {
                (points(starts, starts_length, "starts")?, points(goals, goals_length, "goals")?)
            };
            let mut planner = begin(map, starts, goals, options)?;
            planner.set_effort(effort.copied())?;
            planner.set_threads(threads)?;
            planner.run(seconds.copied())?;
            Ok(export_plan(&planner.plan()?))
        })
    })
}

/// Makes a planner for the same task as wayfare_plan_fleet(). It checks the agents, and has not begun to search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_planner_new(
    map: Option<&wayfare_map>,
    starts: *const wayfare_point,
    starts_length: usize,
    goals: *const wayfare_point,
    goals_length: usize,
    options: Option<&wayfare_options>,
    planner: Option<&mut MaybeUninit<*mut wayfare_fleet_planner>>,
) -> wayfare_code {
    guard(|| {
        write_output(planner, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            let (starts, goals) = unsafe {
                (points(starts, starts_length, "starts")?, points(goals, goals_length, "goals")?)
            };
            Ok(export(wayfare_fleet_planner(begin(map, starts, goals, options)?.into())))
        })
    })
}

/// Sets a budget that gives the same plan on every machine. 0 stops at the first plan, and each 1 more improves it for
/// about a second. With NULL, which is the default, steps go on until there is a proof.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_planner_set_effort(
    planner: *mut wayfare_fleet_planner,
    effort: Option<&f64>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(planner) }?.set_effort(effort.copied()))
}

/// Sets the number of threads that improve the plan. With 1, the default, that is the caller's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_planner_set_threads(
    planner: *mut wayfare_fleet_planner,
    threads: usize,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(planner) }?.set_threads(threads))
}

/// Does about this much work, and says whether the answer is proven or the effort is spent.
/// 50,000 is about two milliseconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_planner_step(
    planner: *mut wayfare_fleet_planner,
    work: u64,
    done: Option<&mut MaybeUninit<bool>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| write_output(done, || Ok(unsafe { locked(planner) }?.step(work))))
}

/// Goes on until the answer is proven, the effort is spent, the optional `seconds` have passed or the options' cancel
/// flag is raised. With neither seconds nor an effort, it sets an effort of 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_planner_run(
    planner: *mut wayfare_fleet_planner,
    seconds: Option<&f64>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(planner) }?.run(seconds.copied()))
}

/// Gives the cost of the best plan so far, or NaN if there is none. It copies no paths.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_planner_cost(
    planner: *mut wayfare_fleet_planner,
    cost: Option<&mut MaybeUninit<f64>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| write_output(cost, || Ok(steps_or_nan(unsafe { locked(planner) }?.cost()))))
}

/// Makes a copy of the best plan so far. It is incomplete until there is a first plan, or a proof that there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_planner_plan(
    planner: *mut wayfare_fleet_planner,
    plan: Option<&mut MaybeUninit<*mut wayfare_fleet_plan>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| write_output(plan, || Ok(export_plan(&unsafe { locked(planner) }?.plan()?))))
}
