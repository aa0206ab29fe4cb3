//! Agents that walk to their goals and avoid each other.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use wayfare_runtime::handles::Crowd;
use wayfare_runtime::{AgentId, AgentSettings, Error};

use crate::agent::{
    export_link, wayfare_agent_event, wayfare_agent_info, wayfare_agent_link,
    wayfare_agent_options, wayfare_agent_state,
};
use crate::arguments::{
    array, fill, lock, output_array, points, required, wayfare_point, write_output,
};
use crate::error::{guard, wayfare_code};
use crate::map::{handle, wayfare_map};
use crate::memory::{export, export_bytes, wayfare_bytes};
use crate::options::{wayfare_options, with_options};
use crate::search::{export_points, wayfare_points};
use crate::warnings::report;

/// Agents that walk to their goals on a grid or a navmesh, and avoid each other. On a grid, cell x,y covers x to x + 1
/// and y to y + 1. The same calls give the same bits on every platform and on any number of threads.
pub struct wayfare_crowd(Mutex<Crowd>);

/// The counts and the time of a crowd.
#[repr(C)]
pub struct wayfare_crowd_counts {
    pub agents: usize,
    /// The changes of state in the last tick.
    pub events: usize,
    /// The sum of the ticks, in seconds.
    pub time: f64,
}

/// # Safety
/// `crowd` is null or valid.
unsafe fn locked<'a>(crowd: *mut wayfare_crowd) -> Result<MutexGuard<'a, Crowd>, Error> {
    // SAFETY: this function has the same requirement.
    lock(&required(unsafe { crowd.as_ref() }, "crowd")?.0)
}

fn export_crowd(crowd: Crowd) -> *mut wayfare_crowd {
    export(wayfare_crowd(crowd.into()))
}

/// Makes a crowd with no agents. It sees the map's later edits.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_crowd_new(
    map: Option<&wayfare_map>,
    crowd: Option<&mut MaybeUninit<*mut wayfare_crowd>>,
) -> wayfare_code {
    guard(|| write_output(crowd, || Crowd::new(handle(map)?).map(export_crowd)))
}

/// Makes the crowd that wayfare_crowd_save() gave these bytes for. The map must be as it was then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_restore(
    map: Option<&wayfare_map>,
    data: *const c_void,
    length: usize,
    crowd: Option<&mut MaybeUninit<*mut wayfare_crowd>>,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        let data = unsafe { array(data.cast(), length, "data") }?;
        write_output(crowd, || Crowd::restore(handle(map)?, data).map(export_crowd))
    })
}

/// Makes the bytes of everything but the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_save(
    crowd: *mut wayfare_crowd,
    bytes: Option<&mut MaybeUninit<*mut wayfare_bytes>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| write_output(bytes, || unsafe { locked(crowd) }?.save().map(export_bytes)))
}

/// Makes a copy that walks on the same map, and goes on as the crowd would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_copy(
    crowd: *mut wayfare_crowd,
    copy: Option<&mut MaybeUninit<*mut wayfare_crowd>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| write_output(copy, || Ok(export_crowd(unsafe { locked(crowd) }?.clone()))))
}

/// Adds an idle agent, at the nearest place where it fits. `options` and `costs` are optional. Of `costs`, only "cost" and
/// "overlay" count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_add(
    crowd: *mut wayfare_crowd,
    at: wayfare_point,
    options: Option<&wayfare_agent_options>,
    costs: Option<&wayfare_options>,
    agent: Option<&mut MaybeUninit<u32>>,
) -> wayfare_code {
    guard(|| {
        write_output(agent, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            let (mut crowd, settings) = (
                unsafe { locked(crowd) }?,
                options.map_or_else(AgentSettings::default, Into::into),
            );
            let added =
                with_options(costs, |costs| crowd.add(at.xyz(), settings, [Some(costs); 2]));
            report(crowd.handle().take_warnings());
            Ok(added?.0)
        })
    })
}

/// Removes an agent. Those that follow it become idle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_remove(
    crowd: *mut wayfare_crowd,
    agent: u32,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(crowd) }?.remove(AgentId(agent)))
}

/// Sends an agent to a point. A goal that moves a little at a time keeps its route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_set_goal(
    crowd: *mut wayfare_crowd,
    agent: u32,
    to: wayfare_point,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(crowd) }?.order(&[AgentId(agent)], to.xyz()))
}

/// Sends a group to a point. It spreads around that, and roughly keeps its shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_order(
    crowd: *mut wayfare_crowd,
    agents: *const u32,
    length: usize,
    to: wayfare_point,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        let (agents, mut crowd) = unsafe { (array(agents, length, "agents")?, locked(crowd)?) };
        crowd.order(&Vec::from_iter(agents.iter().copied().map(AgentId)), to.xyz())
    })
}

/// Makes an agent chase another. It has arrived whenever it stands beside that one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_follow(
    crowd: *mut wayfare_crowd,
    agent: u32,
    leader: u32,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(crowd) }?.follow(AgentId(agent), AgentId(leader)))
}

/// Takes an agent's goal away, so that it brakes and is idle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_stop(crowd: *mut wayfare_crowd, agent: u32) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(crowd) }?.stop(AgentId(agent)))
}

/// Gives an agent's options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_options(
    crowd: *mut wayfare_crowd,
    agent: u32,
    options: Option<&mut MaybeUninit<wayfare_agent_options>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| {
        write_output(options, || unsafe { locked(crowd) }?.settings(AgentId(agent)).map(Into::into))
    })
}

/// Replaces an agent's options. If the optional `cost` is given, its "cost" replaces the agent's, and so for `overlay`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_set_options(
    crowd: *mut wayfare_crowd,
    agent: u32,
    options: Option<&wayfare_agent_options>,
    cost: Option<&wayfare_options>,
    overlay: Option<&wayfare_options>,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        let (mut crowd, settings) =
            (unsafe { locked(crowd) }?, required(options, "options")?.into());
        let copy = |given: Option<_>| {
            given.map(|_| with_options(given, |options| Ok(options.clone()))).transpose()
        };
        let set = crowd.set_settings(
            AgentId(agent),
            settings,
            [copy(cost)?.as_ref(), copy(overlay)?.as_ref()],
        );
        report(crowd.handle().take_warnings());
        set
    })
}

/// Says where an agent is: after the game's physics has moved it, or to teleport it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_set_position(
    crowd: *mut wayfare_crowd,
    agent: u32,
    at: wayfare_point,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(crowd) }?.set_position(AgentId(agent), at.xyz()))
}

/// Says where every agent is, in the order added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_set_positions(
    crowd: *mut wayfare_crowd,
    positions: *const wayfare_point,
    length: usize,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(crowd)?.set_positions(points(positions, length, "positions")?) })
}

/// Sets an agent's velocity. A kinematic agent keeps it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_set_velocity(
    crowd: *mut wayfare_crowd,
    agent: u32,
    velocity: wayfare_point,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(crowd) }?.set_velocity(AgentId(agent), velocity.xyz()))
}

/// Ends an agent's crossing of a link, and puts it at the far end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_finish_link(
    crowd: *mut wayfare_crowd,
    agent: u32,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(crowd) }?.finish_link(AgentId(agent)))
}

/// Sets the number of threads that ticks run on. With 1, the default, that is the caller's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_set_threads(
    crowd: *mut wayfare_crowd,
    threads: usize,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(crowd) }?.set_threads(threads))
}

/// Sets the work that planning may do in each step. A negative number restores the default, which grows with the number of agents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_set_planning_budget(
    crowd: *mut wayfare_crowd,
    work: i64,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| {
        unsafe { locked(crowd) }.map(|mut crowd| crowd.set_planning_budget(work.try_into().ok()))
    })
}

/// Advances by some seconds. A long tick is split into short steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_tick(
    crowd: *mut wayfare_crowd,
    seconds: f64,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| unsafe { locked(crowd) }?.tick(seconds))
}

/// Gives the numbers of agents and of events, and the time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_count(
    crowd: *mut wayfare_crowd,
    counts: Option<&mut MaybeUninit<wayfare_crowd_counts>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| {
        write_output(counts, || {
            unsafe { locked(crowd) }.map(|crowd| wayfare_crowd_counts {
                agents: crowd.len(),
                events: crowd.events().len(),
                time: crowd.time(),
            })
        })
    })
}

/// Writes the id of each agent, in the order added, to an array that has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_ids(
    crowd: *mut wayfare_crowd,
    ids: *mut u32,
    capacity: usize,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        let (room, crowd) = unsafe { (output_array(ids, capacity, "ids")?, locked(crowd)?) };
        fill(room, crowd.len(), crowd.ids().map(|agent| agent.0))
    })
}

/// As wayfare_crowd_ids(), for the positions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_positions(
    crowd: *mut wayfare_crowd,
    positions: *mut wayfare_point,
    capacity: usize,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        let (room, crowd) =
            unsafe { (output_array(positions, capacity, "positions")?, locked(crowd)?) };
        fill(room, crowd.len(), crowd.positions())
    })
}

/// As wayfare_crowd_ids(), for the velocities.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_velocities(
    crowd: *mut wayfare_crowd,
    velocities: *mut wayfare_point,
    capacity: usize,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        let (room, crowd) =
            unsafe { (output_array(velocities, capacity, "velocities")?, locked(crowd)?) };
        fill(room, crowd.len(), crowd.velocities())
    })
}

/// As wayfare_crowd_ids(), for the states.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_states(
    crowd: *mut wayfare_crowd,
    states: *mut wayfare_agent_state,
    capacity: usize,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        let (room, crowd) = unsafe { (output_array(states, capacity, "states")?, locked(crowd)?) };
        fill(room, crowd.len(), crowd.states())
    })
}

/// Writes the changes of state in the last tick, in order, to an array that has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_events(
    crowd: *mut wayfare_crowd,
    events: *mut wayfare_agent_event,
    capacity: usize,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        let (room, crowd) = unsafe { (output_array(events, capacity, "events")?, locked(crowd)?) };
        fill(room, crowd.events().len(), crowd.events().iter().copied())
    })
}

/// Describes one agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_agent(
    crowd: *mut wayfare_crowd,
    agent: u32,
    info: Option<&mut MaybeUninit<wayfare_agent_info>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| write_output(info, || unsafe { locked(crowd) }?.agent(AgentId(agent)).map(Into::into)))
}

/// Makes a list of the corners of the rest of an agent's route. It is empty unless the agent is on its way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_route(
    crowd: *mut wayfare_crowd,
    agent: u32,
    route: Option<&mut MaybeUninit<*mut wayfare_points>>,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        let crowd = unsafe { locked(crowd) }?;
        write_output(route, || {
            export_points(|points| crowd.route(AgentId(agent)).map(|route| points.extend(route)))
        })
    })
}

/// Makes a description of the link that an agent is on, or gives NULL if it is on none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_crowd_link(
    crowd: *mut wayfare_crowd,
    agent: u32,
    link: Option<&mut MaybeUninit<*mut wayfare_agent_link>>,
) -> wayfare_code {
    // SAFETY: the caller follows the pointer rules of wayfare.h.
    guard(|| {
        write_output(link, || {
            Ok(unsafe { locked(crowd) }?
                .link(AgentId(agent))?
                .map_or(std::ptr::null_mut(), export_link))
        })
    })
}
