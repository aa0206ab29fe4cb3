//! All that a crowd keeps of one agent.

use serde::{Deserialize, Serialize};

use crate::avoid::{Body, Rank, Role};
use crate::geometry::{Point, Segment, Vec2};
use crate::links::Crossing;
use crate::options::{AgentOptions, Limits};
use crate::status::{AgentId, AgentReason, AgentState};
use crate::step::{Escape, Yielding};
use crate::surface::Location;
use crate::trip::{Phase, Trip, Turn};

/// An agent avoids the collisions that are due within this many of its paces.
const HORIZON_PACES: f64 = 3.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Agent {
    pub id: AgentId,
    pub options: AgentOptions,
    #[serde(skip)]
    pub limits: Limits,
    pub motion: Motion,
    pub crossing: Option<Box<Crossing>>,
    /// The state that its last event gave.
    pub reported: (AgentState, Option<AgentReason>),
    /// True from its removal until the list of agents is next closed up.
    pub is_removed: bool,
    pub trip: Option<Trip>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Motion {
    pub location: Location,
    pub velocity: Vec2,
    /// The upward part of its velocity.
    pub climb: f64,
    /// See [`Body::intent`].
    pub intent: Vec2,
    pub yielding: Yielding,
    pub escape: Escape,
    /// See [`Body::swerve`].
    pub swerve: f64,
    /// True if its location is on no ground that it may enter.
    pub is_off_ground: bool,
    /// The walls around `walls_from`. They are listed again once it has gone some way from there.
    pub walls: Vec<Segment>,
    pub walls_from: Option<Point>,
}

impl Motion {
    /// Puts it somewhere else without a walk.
    pub fn place(&mut self, location: Option<Location>, point: Point) {
        self.is_off_ground = location.is_none();
        self.location = location.unwrap_or(Location::bare(point));
        self.walls_from = None;
    }

    pub fn stop(&mut self) {
        (self.velocity, self.climb, self.intent) = (Vec2::ZERO, 0.0, Vec2::ZERO);
    }
}

impl Agent {
    pub fn new(id: AgentId, options: AgentOptions, location: Location) -> Self {
        let motion = Motion { location, ..Motion::default() };
        let reported = (AgentState::Idle, None);
        Self {
            id,
            limits: options.limits(),
            options,
            motion,
            crossing: None,
            reported,
            is_removed: false,
            trip: None,
        }
    }

    pub fn point(&self) -> Point {
        self.motion.location.point
    }

    /// Where its next walk begins.
    pub fn start(&self) -> Point {
        self.crossing.as_ref().map_or(self.point(), |crossing| crossing.to)
    }

    /// Its trip, if it is on its way.
    #[inline]
    pub fn going(&self) -> Option<&Trip> {
        self.trip.as_ref().filter(|trip| trip.phase == Phase::Going)
    }

    pub fn state(&self) -> (AgentState, Option<AgentReason>) {
        let state = match &self.trip {
            _ if self.crossing.is_some() => AgentState::OnLink,
            None => AgentState::Idle,
            Some(trip) => match (trip.phase, trip.stuck) {
                (Phase::NoPath(reason), _) => return (AgentState::NoPath, Some(reason)),
                (Phase::Arrived(rest), _) if rest.holds(self.point()) => AgentState::Arrived,
                _ if self.options.speed == 0.0 => {
                    return (AgentState::Stuck, Some(AgentReason::NoSpeed));
                }
                (_, Some(reason)) => return (AgentState::Stuck, Some(reason)),
                (Phase::Going, _) if trip.is_provisional => AgentState::Planning,
                (Phase::Going, _) if !trip.progress.is_waiting => AgentState::Moving,
                _ => AgentState::Waiting,
            },
        };
        (state, None)
    }

    #[inline]
    pub fn role(&self) -> Role {
        let AgentOptions { kinematic, speed, hold, .. } = self.options;
        match self.going() {
            _ if kinematic || speed == 0.0 || self.crossing.is_some() => Role::Fixed,
            Some(trip) if trip.is_queuing() => Role::Queuing,
            Some(_) => Role::Moving,
            None if hold => Role::Fixed,
            None => Role::Resting,
        }
    }

    /// How its neighbours see it. `index` is its place among the agents.
    #[inline]
    pub fn body(&self, index: usize) -> Body {
        let (Self { options, motion, .. }, role, state) = (self, self.role(), self.state());
        let mut body = Body {
            at: self.point().at,
            goal: self.point().at,
            height: self.point().height,
            radius: options.radius,
            reach: self.limits.reach,
            velocity: motion.velocity,
            intent: motion.intent,
            horizon: HORIZON_PACES * self.limits.pace,
            agent: index as u32,
            driver: index as u32,
            role,
            holds: role == Role::Fixed && !options.kinematic && self.crossing.is_none(),
            has_arrived: state.0 == AgentState::Arrived,
            needs_attention: state != self.reported || self.crossing.is_some(),
            ..Body::default()
        };
        if let Some(trip) = &self.trip {
            (body.goal, body.follows) = (trip.goal.at, trip.leader.is_some());
            body.needs_attention |= trip.needs_attention();
            if matches!(role, Role::Moving | Role::Queuing) {
                (body.heading, body.last_flow) = (trip.follower.heading, trip.progress.last_flow);
            }
            if role == Role::Moving {
                body.rank = match trip.progress.demoted_for > 0.0 {
                    true => Rank::lowest(trip.seniority),
                    false => Rank::new(trip.has_turn(), options.priority, trip.seniority),
                };
                body.swerve = motion.swerve;
                (body.insists, body.is_jammed) = (trip.progress.insists, trip.progress.is_jammed);
                if trip.progress.remaining < options.speed * body.horizon {
                    let time_left = trip.progress.remaining / options.speed;
                    body.horizon = body.horizon.min(time_left + 0.5 * self.limits.pace);
                }
            }
        }
        let Yielding { rank, steps_aside, drive } = motion.yielding;
        body.own_rank = body.rank;
        if rank > body.rank {
            (body.rank, body.insists, body.steps_aside) = (rank, true, steps_aside);
            if let Some(drive) = drive {
                (body.driver, body.driven_until, body.heading) =
                    (drive.driver, drive.until, drive.heading);
            }
        }
        body
    }

    /// The ends of the link that it is crossing or has its turn at.
    pub fn claimed_link(&self) -> Option<[Point; 2]> {
        let claimed = || self.going().filter(|trip| trip.link == Turn::Granted)?.link_ends();
        self.crossing.as_ref().map(|crossing| [crossing.from, crossing.to]).or_else(claimed)
    }
}
