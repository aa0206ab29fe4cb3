//! How far an agent has come with its goal, as its node reports it. This outlasts a region's crowd.

use godot::prelude::*;
use wayfare::ErrorKind;
use wayfare_runtime::AgentState;

use super::crowd::{Goal, Status};
use super::member::body_of;
use super::spatial::Spatial;
use crate::error::Error;

pub const IDLE: Status = (AgentState::Idle, "");

/// What an agent's node remembers from frame to frame.
#[derive(Default)]
pub struct Progress {
    goal: Goal,
    /// True from a change of the goal until the next tick.
    is_goal_new: bool,
    /// `None` before the first tick.
    status: Option<Status>,
    /// True from the setting of a goal until its end is announced.
    is_awaited: bool,
    /// True once its arrival at this goal has been announced.
    has_arrived: bool,
    pub velocity: Vector3,
    /// Why it could not be put in the crowd.
    pub refusal: Option<ErrorKind>,
    /// The node and its parent, while they are in the tree. Looking them up takes longer than a tick.
    pub nodes: Option<(Gd<Node>, Result<Spatial, Error>)>,
    /// Where the parent was when it left the tree, until the next tick.
    left_at: Option<Vector3>,
    pub is_paused: bool,
}

/// The signals that a status calls for.
pub struct News {
    pub has_changed: bool,
    pub has_finished: bool,
}

impl Progress {
    pub fn enter_tree(&mut self, node: Gd<Node>, dimensions: usize) {
        let body = body_of(&node, dimensions);
        self.nodes = Some((node, body));
    }

    pub fn exit_tree(&mut self) {
        self.left_at = self.left_at.or(self.body().map(Spatial::global_position));
        self.nodes = None;
    }

    pub fn body(&self) -> Option<&Spatial> {
        self.nodes.as_ref()?.1.as_ref().ok()
    }

    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The end of a goal is announced even if the agent had that goal already.
    pub fn set_goal(&mut self, goal: Goal) {
        self.is_goal_new |= std::mem::replace(&mut self.goal, goal) != goal;
        if goal != Goal::None {
            (self.is_awaited, self.has_arrived) = (true, false);
        }
    }

    /// True if the body has come back to the tree at another place, as one from a pool does.
    fn has_respawned(&self) -> bool {
        let places = self.left_at.zip(self.body());
        places.is_some_and(|(at, body)| at.distance_to(body.global_position()) > 0.01)
    }

    /// The status after the last tick.
    pub fn last_status(&self) -> Status {
        self.status.unwrap_or(IDLE)
    }

    /// A state that was about the last goal does not hold for a new one.
    pub fn status(&self) -> Status {
        let (status, is_new) = (self.last_status(), self.is_goal_new || self.has_respawned());
        match self.goal {
            Goal::None if is_new => IDLE,
            _ if is_new && is_finished(status.0) => (AgentState::Planning, ""),
            _ => status,
        }
    }

    /// Takes in a status that the agent had in a tick.
    pub fn advance(&mut self, status @ (state, _): Status) -> News {
        // An agent that chases a node arrives each time that it catches up.
        let is_chasing = matches!(self.goal, Goal::Node(_)) && state == AgentState::Moving;
        if is_chasing || self.has_respawned() {
            self.set_goal(self.goal);
        }
        let has_changed = status != self.last_status();
        let has_finished = match state {
            AgentState::Arrived => !std::mem::replace(&mut self.has_arrived, true),
            _ => self.is_awaited && is_finished(state),
        };
        self.is_awaited &= !has_finished;
        (self.status, self.is_goal_new, self.left_at) = (Some(status), false, None);
        News { has_changed, has_finished }
    }
}

/// True if an agent has no goal, has arrived, or has found that there is no path.
pub fn is_finished(state: AgentState) -> bool {
    matches!(state, AgentState::Idle | AgentState::Arrived | AgentState::NoPath)
}
