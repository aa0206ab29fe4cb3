//! The structs and enums that describe an agent.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use wayfare_runtime::handles::{AgentInfo, AgentLink};
use wayfare_runtime::{AgentEvent, AgentReason, AgentSettings, AgentState};

use crate::arguments::{wayfare_point, write_output};
use crate::error::{guard, wayfare_code};
use crate::memory::export_view;

/// What an agent is doing.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum wayfare_agent_state {
    /// It has no goal.
    Idle,
    /// Its route is not ready. Meanwhile it walks toward its goal, as far as the way is open.
    Planning,
    /// It is on its way.
    Moving,
    /// It is giving way, or standing in a queue.
    Waiting,
    /// It is crossing a link.
    OnLink,
    /// It is at its goal, or beside the agents that have taken that place.
    Arrived,
    /// No route leads to its goal. It plans again after each edit of the map.
    NoPath,
    /// It has a route, and has long made no progress. It tries again when something changes.
    Stuck,
}

/// Why an agent has no path, or is stuck.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum wayfare_agent_reason {
    /// It has a path, and is not stuck.
    None,
    /// It does not fit where it is, nor anywhere near.
    StartBlocked,
    /// Its goal is in a wall, or in a place too narrow for it.
    GoalBlocked,
    /// No way that is wide enough leads to its goal.
    Unreachable,
    /// Other agents are in its way, and it has found no way around them.
    BlockedByAgents,
    /// Walls keep it from following its route.
    BlockedByWalls,
    /// Its speed is 0.
    NoSpeed,
}

impl From<AgentState> for wayfare_agent_state {
    fn from(state: AgentState) -> Self {
        match state {
            AgentState::Idle => Self::Idle,
            AgentState::Planning => Self::Planning,
            AgentState::Moving => Self::Moving,
            AgentState::Waiting => Self::Waiting,
            AgentState::OnLink => Self::OnLink,
            AgentState::Arrived => Self::Arrived,
            AgentState::NoPath => Self::NoPath,
            AgentState::Stuck => Self::Stuck,
        }
    }
}

impl From<Option<AgentReason>> for wayfare_agent_reason {
    fn from(reason: Option<AgentReason>) -> Self {
        match reason {
            None => Self::None,
            Some(AgentReason::StartBlocked) => Self::StartBlocked,
            Some(AgentReason::GoalBlocked) => Self::GoalBlocked,
            Some(AgentReason::Unreachable) => Self::Unreachable,
            Some(AgentReason::BlockedByAgents) => Self::BlockedByAgents,
            Some(AgentReason::BlockedByWalls) => Self::BlockedByWalls,
            Some(AgentReason::NoSpeed) => Self::NoSpeed,
        }
    }
}

/// The size of an agent and how it moves, in the map's units and in seconds. Begin with wayfare_agent_defaults().
#[repr(C)]
#[derive(Clone, Copy)]
pub struct wayfare_agent_options {
    /// The radius of its disc.
    pub radius: f64,
    /// Its greatest speed.
    pub speed: f64,
    /// How fast its velocity can change. 0 stands for 4 times its speed.
    pub acceleration: f64,
    /// It arrives as soon as it is this close to its goal, which may then be blocked.
    pub within: f64,
    /// It gives way to moving agents with a higher one.
    pub priority: i32,
    /// While it has nowhere to go, it holds its ground and others walk around it.
    pub hold: bool,
    /// The game moves it, as it does the player. It keeps its velocity and gives way to nothing.
    pub kinematic: bool,
    /// It stays on a link until wayfare_crowd_finish_link() is called.
    pub manual_links: bool,
    /// If its goal cannot be reached, it arrives at the closest point that can.
    pub nearest: bool,
}

impl From<AgentSettings> for wayfare_agent_options {
    fn from(settings: AgentSettings) -> Self {
        let AgentSettings {
            radius,
            speed,
            acceleration,
            within,
            priority,
            hold,
            kinematic,
            manual_links,
            nearest,
        } = settings;
        let acceleration = acceleration.unwrap_or(0.0);
        Self {
            radius,
            speed,
            acceleration,
            within,
            priority,
            hold,
            kinematic,
            manual_links,
            nearest,
        }
    }
}

impl From<&wayfare_agent_options> for AgentSettings {
    fn from(options: &wayfare_agent_options) -> Self {
        let wayfare_agent_options {
            radius,
            speed,
            acceleration,
            within,
            priority,
            hold,
            kinematic,
            manual_links,
            nearest,
        } = *options;
        let acceleration = (acceleration != 0.0).then_some(acceleration);
        Self {
            radius,
            speed,
            acceleration,
            within,
            priority,
            hold,
            kinematic,
            manual_links,
            nearest,
        }
    }
}

/// Gives every option of an agent its default: a radius of 0.5, a speed of 3, and 0 or false for the rest.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_agent_defaults(
    options: Option<&mut MaybeUninit<wayfare_agent_options>>,
) -> wayfare_code {
    guard(|| write_output(options, || Ok(AgentSettings::default().into())))
}

/// One agent as it is now.
#[repr(C)]
pub struct wayfare_agent_info {
    /// Its centre, at the height of the ground.
    pub position: wayfare_point,
    /// The velocity with which it moved in the last tick. A game that moves its own bodies should aim for this.
    pub velocity: wayfare_point,
    /// NaN if it has none.
    pub goal: wayfare_point,
    /// The length of the rest of its route. NaN unless it is on its way.
    pub remaining_distance: f64,
    pub state: wayfare_agent_state,
    pub reason: wayfare_agent_reason,
}

impl From<AgentInfo> for wayfare_agent_info {
    fn from(agent: AgentInfo) -> Self {
        Self {
            position: agent.position.into(),
            velocity: agent.velocity.into(),
            goal: agent.goal.unwrap_or([f64::NAN; 3]).into(),
            remaining_distance: agent.remaining_distance.unwrap_or(f64::NAN),
            state: agent.state.into(),
            reason: agent.reason.into(),
        }
    }
}

/// An agent has changed its state.
#[repr(C)]
pub struct wayfare_agent_event {
    pub agent: u32,
    pub state: wayfare_agent_state,
    pub reason: wayfare_agent_reason,
}

impl From<AgentEvent> for wayfare_agent_event {
    fn from(event: AgentEvent) -> Self {
        Self { agent: event.agent.0, state: event.state.into(), reason: event.reason.into() }
    }
}

/// The link that an agent is crossing.
#[repr(C)]
pub struct wayfare_agent_link {
    /// Where the agent left the ground.
    pub from: wayfare_point,
    /// Where it will land.
    pub to: wayfare_point,
    /// NULL if the link has none.
    pub id: *const c_char,
    /// 0 if the link has none.
    pub terrain: c_char,
}

pub fn export_link(AgentLink { id, class, from, to }: AgentLink) -> *mut wayfare_agent_link {
    export_view(id.and_then(|id| CString::new(id).ok()), |id| wayfare_agent_link {
        from: from.into(),
        to: to.into(),
        id: id.as_ref().map_or(std::ptr::null(), |id| id.as_ptr()),
        terrain: class.map_or(0, |class| class as c_char),
    })
}
