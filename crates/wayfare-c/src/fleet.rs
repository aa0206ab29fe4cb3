//! A fleet whose goals, agents and map keep changing.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use wayfare_runtime::handles::{Fleet, FleetAgent};
use wayfare_runtime::{Error, FleetState};

use crate::arguments::{
    array, fill, lock, output_array, points, required, wayfare_point, write_output,
};
use crate::error::{guard, wayfare_code};
use crate::map::wayfare_map;
use crate::memory::{export, export_view};
use crate::options::{wayfare_options, with_options};
use crate::search::wayfare_points;
use crate::warnings::with_warnings;

/// Agents that each take a whole cell or node, and move in steps without colliding. Between steps, you may add and
/// remove agents, change goals and edit the map.
pub struct wayfare_fleet(Mutex<Fleet>);

/// What an agent of a fleet is doing.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum wayfare_fleet_state {
    /// It has no goal, and moves only to make way.
    Idle,
    /// It waits for the budget to reach its goal's distances.
    Planning,
    /// It is on its way.
    Moving,
    /// It has reached its goal. If it has to make way, it comes back.
    Arrived,
    /// It is proven that no moves lead to its goal. It goes on when an edit opens a way.
    NoPath,
    /// Other agents are in its way, and no way past them has been found yet. It keeps trying.
    Stuck,
}

impl From<FleetState> for wayfare_fleet_state {
    fn from(state: FleetState) -> Self {
        match state {
            FleetState::Idle => Self::Idle,
            FleetState::Planning => Self::Planning,
            FleetState::Moving => Self::Moving,
            FleetState::Arrived => Self::Arrived,
            FleetState::NoPath => Self::NoPath,
            FleetState::Stuck => Self::Stuck,
        }
    }
}

/// One agent of a fleet as it is now.
#[repr(C)]
pub struct wayfare_fleet_agent_info {
    pub id: u32,
    pub state: wayfare_fleet_state,
    pub position: wayfare_point,
    /// NaN if it has none.
    pub goal: wayfare_point,
}

impl From<FleetAgent> for wayfare_fleet_agent_info {
    fn from(FleetAgent { id, position, goal, state }: FleetAgent) -> Self {
        let goal = goal.unwrap_or([f64::NAN; 3]).into();
        Self { id, state: state.into(), position: position.into(), goal }
    }
}

/// A list of the ids of agents.
#[repr(C)]
pub struct wayfare_fleet_ids {
    pub ids: *const u32,
    pub length: usize,
}

fn export_ids(ids: Vec<u32>) -> *mut wayfare_fleet_ids {
    export_view(ids, |ids| wayfare_fleet_ids { ids: ids.as_ptr(), length: ids.len() })
}

fn export_fleet(fleet: Fleet) -> *mut wayfare_fleet {
    export(wayfare_fleet(fleet.into()))
}

/// # Safety
/// `fleet` is null or valid.
unsafe fn locked<'a>(fleet: *mut wayfare_fleet) -> Result<MutexGuard<'a, Fleet>, Error> {
    // SAFETY: this function has the same requirement.
    lock(&required(unsafe { fleet.as_ref() }, "fleet")?.0)
}

/// Makes a fleet with no agents, on a grid or a graph. It sees the map's later edits. The optional `options` hold for
/// every agent.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_fleet_new(
    map: Option<&wayfare_map>,
    options: Option<&wayfare_options>,
    fleet: Option<&mut MaybeUninit<*mut wayfare_fleet>>,
) -> wayfare_code {
    guard(|| {
        write_output(fleet, || {
            with_warnings(map, |map| with_options(options, |options| Fleet::new(map, options)))
                .map(export_fleet)
        })
    })
}

/// Makes a copy that moves on the same map, and goes on as the fleet would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_copy(
    fleet: *mut wayfare_fleet,
    copy: Option<&mut MaybeUninit<*mut wayfare_fleet>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| write_output(copy, || Ok(export_fleet(unsafe { locked(fleet) }?.clone()))))
}

/// Sets the work that a step may spend on planning. It is 200,000 at first. No budget lets agents collide.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_set_budget(
    fleet: *mut wayfare_fleet,
    work: u64,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(fleet) }.map(|mut fleet| fleet.set_budget(work)))
}

/// Adds an idle agent at a free place, and gives its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_add(
    fleet: *mut wayfare_fleet,
    at: wayfare_point,
    agent: Option<&mut MaybeUninit<u32>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| write_output(agent, || unsafe { locked(fleet) }?.add(at.xyz())))
}

/// Adds an agent for each path of a plan to an empty fleet, and makes a list of their ids. They pass each place in the
/// plan's order, so a late agent holds up only those that must pass after it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_follow(
    fleet: *mut wayfare_fleet,
    paths: *const wayfare_points,
    paths_length: usize,
    agents: Option<&mut MaybeUninit<*mut wayfare_fleet_ids>>,
) -> wayfare_code {
    guard(|| {
        write_output(agents, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            unsafe {
                let read = |path: &wayfare_points| points(path.points, path.length, "a path");
                let paths = array(paths, paths_length, "paths")?.iter().map(read);
                locked(fleet)?.follow_paths(&paths.collect::<Result<Vec<_>, _>>()?).map(export_ids)
            }
        })
    })
}

/// Removes an agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_remove(
    fleet: *mut wayfare_fleet,
    agent: u32,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(fleet) }?.remove(agent))
}

/// Sends an agent to a free place. Several may have one goal, and they then arrive one after another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_set_goal(
    fleet: *mut wayfare_fleet,
    agent: u32,
    to: wayfare_point,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(fleet) }?.set_goal(agent, to.xyz()))
}

/// Takes an agent's goal away, so that it is idle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_stop(fleet: *mut wayfare_fleet, agent: u32) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(fleet) }?.stop(agent))
}

/// Says that an agent cannot move in the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_delay(
    fleet: *mut wayfare_fleet,
    agent: u32,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(fleet) }?.delay(agent))
}

/// Lets each agent move or wait once, and makes a list of those that have just arrived.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_step(
    fleet: *mut wayfare_fleet,
    arrived: Option<&mut MaybeUninit<*mut wayfare_fleet_ids>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| write_output(arrived, || unsafe { locked(fleet) }?.step().map(export_ids)))
}

/// Gives the number of steps so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_time(
    fleet: *mut wayfare_fleet,
    time: Option<&mut MaybeUninit<u64>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| write_output(time, || Ok(unsafe { locked(fleet) }?.time())))
}

/// Gives the number of agents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_count(
    fleet: *mut wayfare_fleet,
    count: Option<&mut MaybeUninit<usize>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| write_output(count, || Ok(unsafe { locked(fleet) }?.len())))
}

/// Describes one agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_agent(
    fleet: *mut wayfare_fleet,
    agent: u32,
    info: Option<&mut MaybeUninit<wayfare_fleet_agent_info>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| write_output(info, || unsafe { locked(fleet) }?.agent(agent).map(Into::into)))
}

/// Describes every agent, in the order of their ids, in an array that has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_fleet_agents(
    fleet: *mut wayfare_fleet,
    agents: *mut wayfare_fleet_agent_info,
    capacity: usize,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        let (room, fleet) = unsafe { (output_array(agents, capacity, "agents")?, locked(fleet)?) };
        fill(room, fleet.len(), fleet.agents()?.into_iter())
    })
}
