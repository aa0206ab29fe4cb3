//! What a crowd says about its agents.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An agent of a [`Crowd`](crate::Crowd). Ids count up from 0, and a crowd never reuses one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AgentId(pub u32);

impl fmt::Display for AgentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Declares an enum whose values have one name in every language.
macro_rules! named {
    ($(#[$meta:meta])* $type:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum $type {
            $($(#[$doc])* $variant,)+
        }

        impl $type {
            /// Every value, in the order of their numbers.
            pub const ALL: &[Self] = &[$(Self::$variant,)+];
            /// The name of each.
            pub const NAMES: &[&str] = &[$($name,)+];

            /// The name used in JSON.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

named! {
    /// What an agent is doing.
    AgentState {
        /// It has no goal.
        Idle = "idle",
        /// Its route is not ready. Meanwhile it walks toward its goal, as far as the way is open.
        Planning = "planning",
        /// It is on its way.
        Moving = "moving",
        /// It is giving way, or standing in a queue.
        Waiting = "waiting",
        /// It is crossing a link.
        OnLink = "on_link",
        /// It is at its goal, or beside the agents that have taken that place.
        Arrived = "arrived",
        /// No route leads to its goal. It plans again after each edit of the map.
        NoPath = "no_path",
        /// It has a route, and has long made no progress. It tries again when something changes.
        Stuck = "stuck",
    }
}

named! {
    /// Why an agent has [no path](AgentState::NoPath) or is [stuck](AgentState::Stuck).
    AgentReason {
        /// It does not fit where it is, nor anywhere near.
        StartBlocked = "start_blocked",
        /// Its goal is in a wall, or in a place too narrow for it.
        GoalBlocked = "goal_blocked",
        /// No way that is wide enough leads to its goal.
        Unreachable = "unreachable",
        /// Other agents are in its way, and it has found no way around them.
        BlockedByAgents = "blocked_by_agents",
        /// Walls keep it from following its route.
        BlockedByWalls = "blocked_by_walls",
        /// Its speed is 0.
        NoSpeed = "no_speed",
    }
}

/// An agent has changed its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AgentEvent {
    /// The agent.
    pub agent: AgentId,
    /// Its new state.
    pub state: AgentState,
    /// Why, if it has no path or is stuck.
    pub reason: Option<AgentReason>,
}
