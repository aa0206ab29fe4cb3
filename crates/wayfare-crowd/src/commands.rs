//! What a game does to a crowd between ticks. The arguments have been checked.

use crate::agent::Agent;
use crate::avoid::Role;
use crate::formation;
use crate::geometry::{Point, Vec2};
use crate::options::AgentOptions;
use crate::planner::Need;
use crate::simulation::{Simulation, State, count_arrival};
use crate::status::{AgentId, AgentState};
use crate::surface::{Ground, Location};
use crate::trip::{Phase, Trip};

/// A goal or an agent that is moved by at most this many radii keeps its route.
const SMALL_MOVE_RADII: f64 = 4.0;

impl Simulation {
    /// Where an agent with these options stands if it is put at a point.
    pub fn room_at(&mut self, point: Point, options: &AgentOptions) -> Option<Location> {
        match options.kinematic {
            true => Some(Location::bare(point)),
            false => Ground::new(&self.surface, options, &mut self.scratch.step.ground)
                .find_room(point, |_| true),
        }
    }

    pub fn add(&mut self, agent: Agent) {
        self.state.agents.push(agent);
        self.scratch.make_room(self.state.agents.len());
    }

    /// Lets the stuck agents try again.
    pub fn note_change(&mut self) {
        self.state.last_change = self.state.clock.seconds;
    }

    pub fn set_trip(&mut self, index: usize, trip: Option<Trip>) {
        self.note_change();
        let State { agents, planner, arrivals, .. } = &mut self.state;
        let agent = agents.get_mut(index);
        if let Some(mut old) = std::mem::replace(&mut agent.trip, trip) {
            planner.withdraw(agent.id, &mut old);
            count_arrival(arrivals, &mut old, None);
        }
        if let Some(trip) = &mut agent.trip {
            // Arriving at the new goal, or failing to, is an event even if the last goal ended the same way.
            if matches!(agent.reported.0, AgentState::Arrived | AgentState::NoPath) {
                agent.reported = (AgentState::Planning, None);
            }
            planner.request(agent.id, trip, Need::Route);
        }
    }

    fn new_trip(&self, index: usize, goal: Point, offset: Option<Vec2>) -> Trip {
        Trip::new(self.state.agents.get(index).start(), goal, offset, self.state.clock)
    }

    pub fn set_goal(&mut self, index: usize, goal: Point) {
        let State { agents, planner, clock, .. } = &mut self.state;
        let Agent { id, trip, options, .. } = agents.get_mut(index);
        let is_near = |trip: &&mut Trip| {
            let radii = match trip.phase {
                Phase::Going | Phase::GaveUp(_) => SMALL_MOVE_RADII,
                Phase::NoPath(_) => 1.0,
                Phase::Arrived(_) => 0.0,
            };
            trip.leader.is_none()
                && trip.offset.is_none()
                && trip.goal.distance(goal) <= radii * options.radius
        };
        match trip.as_mut().filter(is_near) {
            Some(trip) if trip.goal == goal => {}
            Some(trip) => {
                trip.move_goal(goal, options.radius, *clock);
                trip.wants = None;
                if !trip.is_being_planned {
                    planner.request(*id, trip, Need::Update);
                }
            }
            None => self.set_trip(index, Some(self.new_trip(index, goal, None))),
        }
    }

    pub fn order(&mut self, indexes: &[usize], goal: Point) {
        if let [only] = *indexes {
            return self.set_goal(only, goal);
        }
        let member = |&index: &usize| {
            (self.state.agents.get(index).start().at, self.state.agents.get(index).options.radius)
        };
        let members = Vec::from_iter(indexes.iter().map(member));
        for (&index, offset) in indexes.iter().zip(formation::offsets(&members)) {
            self.set_trip(index, Some(self.new_trip(index, goal, Some(offset))));
        }
    }

    pub fn follow(&mut self, index: usize, leader: AgentId, at: Point) {
        if self.state.agents.get(index).trip.as_ref().is_none_or(|trip| trip.leader != Some(leader))
        {
            self.set_trip(
                index,
                Some(Trip { leader: Some(leader), ..self.new_trip(index, at, None) }),
            );
            self.follow_leader(index);
        }
    }

    /// Begins an agent's trip again from where it now is.
    fn restart_trip(&mut self, index: usize) {
        if let Some(&Trip { goal, offset, leader, .. }) = self.state.agents.get(index).trip.as_ref()
        {
            self.set_trip(index, Some(Trip { leader, ..self.new_trip(index, goal, offset) }));
            self.follow_leader(index);
        }
    }

    pub fn set_options(&mut self, index: usize, options: AgentOptions) {
        let agent = self.state.agents.get(index);
        if agent.options == options {
            return;
        }
        let (point, is_on_link) = (agent.point(), agent.crossing.is_some());
        let needs_route = agent.options.plans_differently(&options);
        let needs_room = options.kinematic != agent.options.kinematic || needs_route && !is_on_link;
        let room = needs_room.then(|| self.room_at(point, &options));
        self.note_change();
        let (is_kinematic, agent) =
            (options.kinematic, self.state.agents.get_mut_with_options(index));
        (agent.limits, agent.options, agent.motion.walls_from) = (options.limits(), options, None);
        agent.motion.velocity = agent.motion.velocity.clamp_length_max(if is_kinematic {
            f64::MAX
        } else {
            agent.options.speed
        });
        if let Some(room) = room {
            agent.motion.place(room, point);
            agent.crossing = None;
        }
        if is_kinematic {
            self.set_trip(index, None);
        } else if needs_route {
            self.restart_trip(index);
        }
    }

    pub fn set_position(&mut self, index: usize, point: Point) {
        let agent = self.state.agents.get(index);
        if agent.role() == Role::Fixed && agent.point() != point {
            self.note_change();
        }
        let Agent { options, motion, crossing, .. } = self.state.agents.get_mut(index);
        let from = motion.location.point;
        if options.kinematic || crossing.as_ref().is_some_and(|crossing| crossing.is_manual()) {
            return motion.place(Some(Location::bare(point)), point);
        }
        let mut ground = Ground::new(&self.surface, options, &mut self.scratch.step.ground);
        let is_small =
            from.distance(point) <= SMALL_MOVE_RADII * options.radius && crossing.take().is_none();
        // A body that the game moves may press closer to a wall than the crowd would let it.
        let room =
            ground.locate(point).filter(|_| is_small).or_else(|| ground.find_room(point, |_| true));
        let walls_from = motion.walls_from.filter(|_| is_small);
        motion.place(room, point);
        motion.walls_from = walls_from;
        if !is_small {
            *crossing = None;
            motion.stop();
            self.restart_trip(index);
        }
    }

    /// Puts an agent at the end of the link that it is on, or beside whoever stands there.
    pub fn land(&mut self, index: usize) {
        let Agent { options, motion, crossing, .. } = self.state.agents.get_mut(index);
        if let Some(crossing) = crossing.take() {
            let mut ground = Ground::new(&self.surface, options, &mut self.scratch.step.ground);
            motion.place(ground.find_room(crossing.to, |_| true), crossing.to);
            motion.stop();
            let (surface, landing) = (self.surface.clone(), motion.location);
            self.move_out(index, &surface, landing);
        }
    }

    pub fn remove(&mut self, index: usize) {
        self.set_trip(index, None);
        self.state.agents.remove(index);
    }
}
