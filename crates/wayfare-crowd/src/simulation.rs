//! The state of a crowd, and the order of a tick.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::agent::Agent;
use crate::agents::{Agents, Extremes};
use crate::avoid::{Body, SpatialHash};
use crate::geometry::Rect;
use crate::links::{LinkArbiter, landing_body};
use crate::passages::PassageArbiter;
use crate::planner::Planner;
use crate::status::{AgentEvent, AgentState};
use crate::step::{Lane, Scene, StepScratch, step_agent};
use crate::surface::Surface;
use crate::trip::{Clock, GoalKey, Trip};

/// A follower stops this share of its radius short of its leader.
const FOLLOWING_GAP: f64 = 0.5;
/// The number of agents that a thread takes at a time.
#[cfg(feature = "rayon")]
const AGENTS_PER_SHARE: usize = 64;

/// All that a saved crowd holds.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct State {
    pub clock: Clock,
    pub agents: Agents,
    pub planner: Planner,
    /// Where the map has changed since the last step.
    pub changes: Vec<Rect>,
    /// When something last happened that could free a stuck agent.
    pub last_change: f64,
    pub events: Vec<AgentEvent>,
    /// The number of agents that have arrived at each goal.
    #[serde(skip)]
    pub arrivals: BTreeMap<GoalKey, u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Threads {
    One,
    /// Those of the current rayon pool.
    #[cfg(feature = "rayon")]
    Pool,
}

#[derive(Default)]
pub struct Scratch {
    pub step: StepScratch,
    #[cfg(feature = "rayon")]
    threads: Vec<std::sync::Mutex<StepScratch>>,
    hash: SpatialHash,
    lanes: Vec<Lane>,
    next_bodies: Vec<Body>,
    /// The indexes of the agents that need attention.
    listed: Vec<usize>,
    passages: PassageArbiter,
    links: LinkArbiter,
}

impl Scratch {
    /// Touches the memory for this many agents, so that the first tick after many were added is no slower than the next.
    pub fn make_room(&mut self, agents: usize) {
        self.next_bodies.resize(agents, Body::default());
        self.hash.make_room(agents);
    }
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone)]
pub struct Simulation {
    /// The map as it was last shown.
    pub surface: Surface,
    pub state: State,
    pub scratch: Scratch,
}

/// Counts a trip as arrived at this goal, or at none.
pub fn count_arrival(
    arrivals: &mut BTreeMap<GoalKey, u32>,
    trip: &mut Trip,
    goal: Option<GoalKey>,
) {
    if let Some(old) = std::mem::replace(&mut trip.counted_at, goal) {
        let count = arrivals.remove(&old).unwrap_or(0);
        arrivals.extend((count > 1).then(|| (old, count - 1)));
    }
    if let Some(goal) = goal {
        *arrivals.entry(goal).or_default() += 1;
    }
}

impl Simulation {
    /// `seconds` must be finite, and not negative.
    pub fn tick(&mut self, seconds: f64, threads: Threads) {
        self.state.events.clear();
        let steps = (seconds / self.state.agents.publish().longest_step).ceil().max(1.0);
        for _ in 0..steps as u64 {
            let State { agents, planner, clock, .. } = &mut self.state;
            agents.publish();
            planner.run(&self.surface, agents, *clock);
            let extremes = agents.publish();
            if seconds > 0.0 {
                self.move_agents(seconds / steps, extremes, threads);
            }
            self.attend();
        }
    }

    fn move_agents(&mut self, seconds: f64, extremes: Extremes, threads: Threads) {
        let Self { surface, state, scratch } = self;
        let (agents, bodies) = state.agents.split();
        scratch.lanes.clear();
        for (index, agent) in agents.iter().enumerate() {
            if bodies[index].needs_attention {
                bodies.extend(landing_body(agent, index));
                scratch.lanes.extend(Lane::of(agent, index, state.clock.seconds));
            }
        }
        scratch.hash.fill(bodies, extremes.least_reach);
        scratch.next_bodies.resize(agents.len(), Body::default());
        let scene = &Scene {
            surface,
            bodies,
            hash: &scratch.hash,
            lanes: &scratch.lanes,
            clock: state.clock,
            seconds,
            changes: &state.changes,
            last_change: state.last_change,
            arrivals: &state.arrivals,
            greatest_radius: extremes.greatest_radius,
        };
        let run =
            |first: usize, agents: &mut [Agent], bodies: &mut [Body], scratch: &mut StepScratch| {
                for (index, (agent, body)) in (first..).zip(agents.iter_mut().zip(bodies)) {
                    step_agent(agent, index, scene, scratch);
                    *body = agent.body(index);
                }
            };
        match threads {
            Threads::One => run(0, agents, &mut scratch.next_bodies, &mut scratch.step),
            #[cfg(feature = "rayon")]
            Threads::Pool => {
                use rayon::prelude::*;
                scratch.threads.resize_with(rayon::current_num_threads(), Default::default);
                let shares = agents
                    .par_chunks_mut(AGENTS_PER_SHARE)
                    .zip(scratch.next_bodies.par_chunks_mut(AGENTS_PER_SHARE));
                shares.enumerate().with_max_len(1).for_each(|(share, (agents, bodies))| {
                    let own = scratch.threads[rayon::current_thread_index().unwrap_or(0)].lock();
                    let mut own = own.unwrap_or_else(std::sync::PoisonError::into_inner);
                    run(share * AGENTS_PER_SHARE, agents, bodies, &mut own);
                });
            }
        }
        std::mem::swap(bodies, &mut scratch.next_bodies);
        state.changes.clear();
        state.clock = Clock {
            seconds: state.clock.seconds + seconds,
            steps: state.clock.steps.wrapping_add(1),
        };
    }

    /// Does what agents cannot do side by side: following each other, queuing for the planner, taking turns and reporting.
    fn attend(&mut self) {
        let mut listed = std::mem::take(&mut self.scratch.listed);
        listed.clear();
        let bodies = self.state.agents.bodies.iter().enumerate();
        listed.extend(bodies.filter(|(_, body)| body.needs_attention).map(|(index, _)| index));
        for &index in &listed {
            self.follow_leader(index);
            self.serve(index);
        }
        let State { agents, clock, .. } = &mut self.state;
        self.scratch.passages.give_turns(agents, &listed, clock.seconds);
        self.scratch.links.give_turns(agents, &listed);
        self.scratch.listed = listed;
    }

    /// Moves the goal of an agent that follows another.
    pub fn follow_leader(&mut self, index: usize) {
        let State { agents, clock, .. } = &mut self.state;
        let Some(leader) = agents.get(index).trip.as_ref().and_then(|trip| trip.leader) else {
            return;
        };
        let Some(leader) = agents.find(leader).map(|leader| agents.get(leader)) else {
            return self.set_trip(index, None);
        };
        // A leader that is only being pushed counts as standing, or a crowd around it would never settle.
        let is_under_way = leader.going().is_some() || leader.options.kinematic;
        // So does one that is not going away, or two that follow each other would circle.
        let (velocity, toward) =
            (leader.motion.velocity, leader.point().at - agents.get(index).point().at);
        let is_leaving = velocity.dot(toward) > 0.3 * velocity.length() * toward.length();
        let speed = if is_under_way && is_leaving { velocity.length() } else { 0.0 };
        let (goal, radius) = (leader.start(), leader.options.radius);
        let Agent { trip: Some(trip), options, .. } = agents.get_mut(index) else { return };
        (trip.leader_range, trip.leader_speed) =
            (radius + (1.0 + FOLLOWING_GAP) * options.radius, speed);
        trip.move_goal(goal, options.radius, *clock);
    }

    fn serve(&mut self, index: usize) {
        let State { agents, planner, events, arrivals, clock, last_change, .. } = &mut self.state;
        let (agent, now @ (state, reason)) = (agents.get(index), agents.get(index).state());
        if now == agent.reported && agent.trip.as_ref().is_none_or(|trip| trip.wants.is_none()) {
            return;
        }
        let agent = agents.get_mut(index);
        if std::mem::replace(&mut agent.reported, now) != now {
            events.push(AgentEvent { agent: agent.id, state, reason });
        }
        let Some(trip) = &mut agent.trip else { return };
        // An agent that has arrived may have left a way free. One that only came back to its goal has not.
        if state == AgentState::Arrived && trip.progress.returns == 0 {
            *last_change = clock.seconds;
        }
        count_arrival(arrivals, trip, (state == AgentState::Arrived).then(|| trip.goal_key()));
        if let Some(need) = trip.wants.take() {
            planner.request(agent.id, trip, need);
        }
    }
}
