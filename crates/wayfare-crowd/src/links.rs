//! Taking turns at links, and crossing them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::agent::Agent;
use crate::agents::Agents;
use crate::avoid::{Body, Role};
use crate::geometry::Point;
use crate::options::AgentOptions;
use crate::route::RouteLink;
use crate::trip::Turn;

/// An agent's way over a link.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crossing {
    pub from: Point,
    pub to: Point,
    pub id: Option<Arc<str>>,
    pub class: Option<char>,
    /// It is infinite while the game has not said that a manual crossing is done.
    duration: f64,
    elapsed: f64,
}

impl Crossing {
    /// A link takes as long as a walk of its cost.
    pub fn new(from: Point, to: Point, link: &RouteLink, options: &AgentOptions) -> Self {
        let duration = if options.manual_links { f64::INFINITY } else { link.cost / options.speed };
        Self { from, to, id: link.id.clone(), class: link.class, duration, elapsed: 0.0 }
    }

    pub fn is_manual(&self) -> bool {
        self.duration.is_infinite()
    }

    /// Where an agent that is at `point` is some seconds later. `None` if it has landed.
    pub fn advance(&mut self, seconds: f64, point: Point) -> Option<Point> {
        self.elapsed += seconds;
        let moved = || {
            if self.is_manual() {
                point
            } else {
                self.from.lerp(self.to, self.elapsed / self.duration)
            }
        };
        (self.elapsed < self.duration).then(moved)
    }
}

/// A body that keeps clear the place where an agent will land.
pub fn landing_body(agent: &Agent, index: usize) -> Option<Body> {
    let ([_, Point { at, height }], Body { radius, reach, horizon, agent, .. }) =
        (agent.claimed_link()?, agent.body(index));
    Some(Body { at, height, radius, reach, horizon, agent, role: Role::Fixed, ..Body::default() })
}

/// The scratch memory for giving turns at links.
#[derive(Clone, Default)]
pub struct LinkArbiter {
    /// The ends of each link in use, the radius of its agent, and when that last advanced.
    claims: Vec<([Point; 2], f64, f64)>,
    /// The priority, negated, the time of asking and the index of each agent that asks.
    askers: Vec<(i32, u64, usize)>,
}

impl LinkArbiter {
    /// Gives a link to the agent that has waited longest for it, once no other is at either of its ends on the way
    /// to or from a link. `indexes` must include every agent that is near or on one.
    pub fn give_turns(&mut self, agents: &mut Agents, indexes: &[usize]) {
        self.claims.clear();
        self.askers.clear();
        for (index, agent) in indexes.iter().map(|&index| (index, agents.get(index))) {
            if let Some(ends) = agent.claimed_link() {
                let last_flow = agent.trip.as_ref().map_or(0.0, |trip| trip.progress.last_flow);
                self.claims.push((ends, agent.options.radius, last_flow));
            } else if let Some(Turn::Asking { since, .. }) = agent.going().map(|trip| trip.link) {
                self.askers.push((-agent.options.priority, since.to_bits(), index));
            }
        }
        self.askers.sort_unstable();
        for &(_, since, index) in &self.askers {
            let Agent { trip: Some(trip), options, .. } = agents.get_mut(index) else { continue };
            let Some(ends) = trip.link_ends() else { continue };
            let user = self.claims.iter().find(|(others, radius, _)| {
                let is_near = |end: &Point| {
                    others.iter().any(|other| other.distance(*end) < radius + options.radius)
                };
                ends.iter().any(is_near)
            });
            if let Some(&(.., last_flow)) = user {
                trip.progress.last_flow = trip.progress.last_flow.max(last_flow);
                trip.link = Turn::Asking { since: f64::from_bits(since), is_refused: true };
            } else {
                trip.link = Turn::Granted;
                self.claims.push((ends, options.radius, trip.progress.last_flow));
            }
        }
    }
}
