//! Reading one agent.

use std::fmt;

use wayfare::Up;

use crate::agent::Agent;
use crate::geometry::Point;
use crate::options::AgentOptions;
use crate::status::{AgentId, AgentReason, AgentState};
use crate::surface::to_coordinates;

/// One agent of a [`Crowd`](crate::Crowd), for reading.
#[derive(Clone, Copy)]
pub struct AgentRef<'a, const D: usize = 2> {
    pub(crate) agent: &'a Agent,
    pub(crate) up: Up,
}

/// The link that an agent is crossing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentLink<'a, const D: usize = 2> {
    /// The link's id, if it has one.
    pub id: Option<&'a str>,
    /// The link's class, if it has one.
    pub class: Option<char>,
    /// Where the agent left the ground.
    pub from: [f64; D],
    /// Where it will land.
    pub to: [f64; D],
}

impl<'a, const D: usize> AgentRef<'a, D> {
    fn coordinates(self, point: Point) -> [f64; D] {
        let all = to_coordinates(self.up, point);
        std::array::from_fn(|axis| if D == 2 { point.at[axis] } else { all[axis] })
    }

    /// Its id.
    pub fn id(self) -> AgentId {
        self.agent.id
    }

    /// Its options.
    pub fn options(self) -> &'a AgentOptions {
        &self.agent.options
    }

    /// Its centre, at the height of the ground.
    pub fn position(self) -> [f64; D] {
        self.coordinates(self.agent.point())
    }

    /// The velocity with which it moved in the last step. A game that moves its own bodies should aim for this.
    pub fn velocity(self) -> [f64; D] {
        self.coordinates(Point {
            at: self.agent.motion.velocity + 0.0,
            height: self.agent.motion.climb + 0.0,
        })
    }

    /// What it is doing.
    pub fn state(self) -> AgentState {
        self.agent.state().0
    }

    /// Why it has no path, or is stuck.
    pub fn reason(self) -> Option<AgentReason> {
        self.agent.state().1
    }

    /// Its goal, which for a follower is where its leader was in the last step.
    pub fn goal(self) -> Option<[f64; D]> {
        self.agent.trip.as_ref().map(|trip| self.coordinates(trip.goal))
    }

    /// The agent that it follows.
    pub fn leader(self) -> Option<AgentId> {
        self.agent.trip.as_ref()?.leader
    }

    /// The corners of the rest of its route, beginning with the point that it steers for. There are none unless it is on its way.
    pub fn route(self) -> impl Iterator<Item = [f64; D]> + use<'a, D> {
        let planned = self.agent.going().filter(|trip| !trip.is_provisional);
        let points = planned.into_iter().flat_map(|trip| {
            let aim = trip.route.section().at(trip.follower.aim_along);
            [aim].into_iter().chain(trip.route.beyond(aim.along).iter().copied())
        });
        points.map(move |waypoint| self.coordinates(waypoint.point))
    }

    /// The length of the rest of its route as seen from above, with each link counted as its cost. `None` unless it is on its way.
    pub fn remaining_distance(self) -> Option<f64> {
        let trip = self.agent.going().filter(|trip| !trip.is_provisional)?;
        Some(trip.follower.distance_to(self.agent.start().at, trip.route.end().along))
    }

    /// The link that it is on.
    pub fn link(self) -> Option<AgentLink<'a, D>> {
        let crossing = self.agent.crossing.as_deref()?;
        let [from, to] = [crossing.from, crossing.to].map(|end| self.coordinates(end));
        Some(AgentLink { id: crossing.id.as_deref(), class: crossing.class, from, to })
    }
}

impl<const D: usize> fmt::Debug for AgentRef<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "agent {} at {:?}, {}", self.id(), self.position(), self.state())
    }
}
