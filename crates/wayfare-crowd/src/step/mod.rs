//! One agent's part of a step of time.
//!
//! It reads the bodies as they were before the step, and writes only its own agent. So the agents can
//! be moved in any order, on any number of threads.

mod arrival;
mod avoidance;
mod escape;
mod following;
mod giving_way;
mod progress;
mod safety;
mod surroundings;
mod turns;

use std::collections::BTreeMap;

pub use self::escape::Escape;
pub use self::following::Follower;
pub use self::giving_way::{Lane, Yielding};
pub use self::progress::Progress;
use self::surroundings::Surroundings;
use crate::agent::{Agent, Motion};
use crate::avoid::{Body, LinearProgram, Role, SpatialHash};
use crate::geometry::{Point, Rect, Vec2};
use crate::links::Crossing;
use crate::options::AgentOptions;
use crate::planner::Need;
use crate::surface::{Ground, GroundScratch, Surface};
use crate::trip::{Clock, GoalKey, Phase, Trip};

/// An agent looks this many radii along its route.
pub const SIGHT_RADII: f64 = 24.0;

/// What every agent may read during a step.
pub struct Scene<'a> {
    pub surface: &'a Surface,
    pub bodies: &'a [Body],
    pub hash: &'a SpatialHash,
    /// In order of their drivers.
    pub lanes: &'a [Lane],
    /// The time at the start of the step.
    pub clock: Clock,
    pub seconds: f64,
    /// Where the map has changed since the last step.
    pub changes: &'a [Rect],
    /// When something last happened that could free a stuck agent.
    pub last_change: f64,
    /// The number of agents that have arrived at each goal.
    pub arrivals: &'a BTreeMap<GoalKey, u32>,
    pub greatest_radius: f64,
}

/// The memory that one thread reuses for each agent.
#[derive(Clone, Default)]
pub struct StepScratch {
    pub ground: GroundScratch,
    surroundings: Surroundings,
    program: LinearProgram,
}

struct Step<'a> {
    scene: &'a Scene<'a>,
    /// The agent's own body, as the others see it.
    me: &'a Body,
    options: &'a AgentOptions,
    motion: &'a mut Motion,
    ground: Ground<'a>,
    near: &'a mut Surroundings,
    program: &'a mut LinearProgram,
    acceleration: f64,
    pace: f64,
}

pub fn step_agent(agent: &mut Agent, index: usize, scene: &Scene, scratch: &mut StepScratch) {
    let Agent { options, limits, motion, crossing, trip, .. } = agent;
    if options.kinematic {
        let Point { at, height } = &mut motion.location.point;
        (*at, *height) =
            (*at + motion.velocity * scene.seconds, *height + motion.climb * scene.seconds);
        return;
    }
    let mut step = Step {
        scene,
        me: &scene.bodies[index],
        options,
        motion,
        ground: Ground::new(scene.surface, options, &mut scratch.ground),
        near: &mut scratch.surroundings,
        program: &mut scratch.program,
        acceleration: limits.acceleration,
        pace: limits.pace,
    };
    if let Some(trip) = trip.as_mut().filter(|_| !scene.changes.is_empty()) {
        step.check_route(trip);
    }
    if crossing.is_some() {
        step.cross(crossing, trip.as_mut());
    } else if options.speed == 0.0 || step.motion.is_off_ground {
        step.motion.stop();
        step.pause(trip.as_mut());
    } else {
        step.walk(trip.as_mut(), crossing);
    }
}

impl Step<'_> {
    fn point(&self) -> Point {
        self.motion.location.point
    }

    fn now(&self) -> f64 {
        self.scene.clock.seconds
    }

    /// Asks for a new route if an edit has touched this one.
    fn check_route(&self, trip: &mut Trip) {
        let (along, margin) = (trip.follower.along, self.ground.clearance);
        if trip.phase == Phase::Going && trip.route.passes(along, self.scene.changes, margin) {
            trip.follower.look_now();
            trip.wants = trip.wants.or((!trip.is_planning()).then_some(Need::Update));
        }
    }

    fn walk(&mut self, trip: Option<&mut Trip>, crossing: &mut Option<Box<Crossing>>) {
        self.find_neighbours();
        let Some(trip) = trip else { return self.rest() };
        if trip.phase != Phase::Going {
            self.rest();
            return self.wake(trip);
        }
        self.find_walls();
        self.follow(trip);
        if let Some(rest) = self.arrival(trip) {
            trip.end(Phase::Arrived(rest));
            trip.stuck = None;
            return self.rest();
        }
        self.watch_passages(trip);
        *crossing = self.approach_link(trip);
        if crossing.is_some() {
            return self.motion.stop();
        }
        let preferred = match self.me.role {
            Role::Queuing => self.out_of_the_way(trip),
            _ => trip.follower.heading * self.preferred_speed(trip),
        };
        let outcome = self.avoid(preferred, Some(trip));
        self.move_by(outcome.velocity);
        self.record_progress(trip, preferred, outcome);
    }

    /// Stands still, unless it must make way.
    fn rest(&mut self) {
        if self.is_undisturbed() && !self.is_escaping() {
            self.motion.yielding = Default::default();
            return self.motion.stop();
        }
        self.find_walls();
        let velocity = self.avoid(self.escape_velocity(), None).velocity;
        self.update_escape();
        self.move_by(velocity);
    }

    fn move_by(&mut self, mut velocity: Vec2) {
        let (from, seconds) = (self.motion.location, self.scene.seconds);
        let mut end = self.ground.step(from, from.point.at + velocity * seconds);
        // Its speed counts along the slope. A stair is not a slope, so the step is never cut by more than half.
        let most = 1.02 * self.options.speed * seconds;
        let sloped = end.filter(|end| end.point.height != from.point.height);
        if let Some(length) =
            sloped.map(|end| end.point.distance(from.point)).filter(|&length| length > most)
        {
            velocity *= (most / length).max(0.5);
            end = self.ground.step(from, from.point.at + velocity * seconds);
        }
        match end.filter(|_| velocity != Vec2::ZERO) {
            Some(end) => {
                self.motion.climb = (end.point.height - from.point.height) / seconds;
                (self.motion.location, self.motion.velocity) = (end, velocity);
            }
            None => (self.motion.velocity, self.motion.climb) = (Vec2::ZERO, 0.0),
        }
    }
}
