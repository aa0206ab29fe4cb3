//! An agent's goal, and how far it has come.

use serde::{Deserialize, Serialize};

use crate::avoid::Rank;
use crate::geometry::{Point, Vec2};
use crate::options::AgentOptions;
use crate::passages::Passage;
use crate::planner::{Need, Ticket};
use crate::route::Route;
use crate::status::{AgentId, AgentReason};
use crate::step::{Follower, Progress};

/// The crowd's time.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Clock {
    pub seconds: f64,
    pub steps: u64,
}

/// Equal for the agents that have the same goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum GoalKey {
    Point([u64; 3]),
    Agent(AgentId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    Going,
    Arrived(Rest),
    NoPath(AgentReason),
    /// It is stuck, and has stood since this time.
    GaveUp(f64),
}

/// Whether an agent may use the next passage or link of its route.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Turn {
    Far,
    Asking { since: f64, is_refused: bool },
    Granted,
}

impl Turn {
    pub fn is_refused(self) -> bool {
        matches!(self, Self::Asking { is_refused: true, .. })
    }
}

/// Where an agent has come to rest. It goes back if it is pushed further than `tolerance` from `place`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rest {
    pub place: Vec2,
    pub tolerance: f64,
    pub since: f64,
}

impl Rest {
    pub fn holds(self, point: Point) -> bool {
        point.at.distance_squared(self.place) <= self.tolerance * self.tolerance
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trip {
    pub phase: Phase,
    pub goal: Point,
    /// The agent that it follows. The goal is then that agent's position.
    pub leader: Option<AgentId>,
    /// It arrives once it is this close to its leader.
    pub leader_range: f64,
    /// How fast its leader is moving.
    pub leader_speed: f64,
    /// If it is one of a group, its own place as seen from the goal.
    pub offset: Option<Vec2>,
    pub seniority: u64,
    /// Why it is stuck. It stays so while it tries again, until it makes progress.
    pub stuck: Option<AgentReason>,
    /// The goal under which the crowd has counted it as arrived.
    pub counted_at: Option<GoalKey>,

    pub route: Route,
    /// True while the route is only a straight line that nobody has checked.
    pub is_provisional: bool,
    /// The goal as it was when a route was last asked for.
    pub planned_goal: Point,
    /// What it will ask of the planner after this step.
    pub wants: Option<Need>,
    /// Its place in the planner's queue.
    pub ticket: Option<Ticket>,
    /// True while it is a member of the planner's current job.
    pub is_being_planned: bool,

    pub follower: Follower,
    pub progress: Progress,
    pub passage: Option<Box<Passage>>,
    /// How far along the route it has looked for passages.
    pub scanned: f64,
    /// The furthest along the route that it has been, since it began to look.
    pub furthest: f64,
    pub link: Turn,
}

impl Trip {
    pub fn new(from: Point, goal: Point, offset: Option<Vec2>, clock: Clock) -> Self {
        let place = goal.moved_to(goal.at + offset.unwrap_or_default());
        Self {
            phase: Phase::Going,
            goal,
            leader: None,
            leader_range: 0.0,
            leader_speed: 0.0,
            offset,
            seniority: Rank::seniority(clock.steps, place.at - from.at),
            stuck: None,
            counted_at: None,
            route: Route::straight(from, place),
            is_provisional: true,
            planned_goal: goal,
            wants: None,
            ticket: None,
            is_being_planned: false,
            follower: Follower::new(from.at, 0.0),
            progress: Progress::new(clock.seconds),
            passage: None,
            scanned: 0.0,
            furthest: 0.0,
            link: Turn::Far,
        }
    }

    pub fn goal_key(&self) -> GoalKey {
        self.leader.map_or(GoalKey::Point(self.goal.bits()), GoalKey::Agent)
    }

    pub fn is_planning(&self) -> bool {
        self.wants.is_some() || self.ticket.is_some() || self.is_being_planned
    }

    /// True if it has no route that leads all the way to its goal. An edit anywhere may then open one.
    pub fn falls_short(&self, options: &AgentOptions) -> bool {
        let gap =
            || self.route.end().point.at.distance(self.goal.at + self.offset.unwrap_or_default());
        match self.phase {
            Phase::NoPath(_) => true,
            Phase::Going | Phase::Arrived(_) | Phase::GaveUp(_) => {
                options.nearest && gap() > options.within + options.radius
            }
        }
    }

    /// Sets out again, as the most junior of the agents.
    pub fn resume(&mut self, clock: Clock) {
        self.phase = Phase::Going;
        self.seniority = Rank::seniority(clock.steps, self.follower.heading);
        self.progress = self.progress.resumed(clock.seconds);
        self.follower.look_now();
    }

    /// Stops going, and gives up any turn that it has.
    pub fn end(&mut self, phase: Phase) {
        (self.phase, self.passage, self.link) = (phase, None, Turn::Far);
        self.scanned = self.follower.along;
    }

    /// Begins on the route's current section, at this distance along it.
    pub fn rejoin(&mut self, at: Vec2, along: f64) {
        self.follower = Follower { heading: self.follower.heading, ..Follower::new(at, along) };
        (self.passage, self.link) = (None, Turn::Far);
        (self.scanned, self.furthest) = (along, along);
        self.progress.has_new_route = true;
    }

    #[inline]
    pub fn is_queuing(&self) -> bool {
        self.link.is_refused()
            || self
                .passage
                .as_ref()
                .is_some_and(|passage| passage.turn.is_refused() || passage.is_in_queue)
    }

    #[inline]
    pub fn has_turn(&self) -> bool {
        self.link == Turn::Granted
            || self.passage.as_ref().is_some_and(|passage| passage.turn == Turn::Granted)
    }

    #[inline]
    pub fn needs_attention(&self) -> bool {
        self.wants.is_some()
            || self.progress.drives
            || self.leader.is_some()
            || self.link != Turn::Far
            || self.passage.as_ref().is_some_and(|passage| passage.turn != Turn::Far)
    }

    /// The ends of the next link of its route.
    pub fn link_ends(&self) -> Option<[Point; 2]> {
        let index = self.route.next_link()?.index;
        Some([index, index + 1].map(|end| self.route.waypoints[end].point))
    }

    /// Takes a goal that has moved a little. The end of the route moves with it, until a new one is planned.
    pub fn move_goal(&mut self, goal: Point, radius: f64, clock: Clock) {
        let has_exact_end = self.route.end().point.distance(self.goal) <= 2.0 * radius;
        if goal != self.goal && has_exact_end {
            self.route.move_end(goal);
            self.progress.has_new_route = true;
        }
        self.goal = goal;
        let drift = goal.distance(self.planned_goal);
        let far = if self.phase == Phase::Going { 0.2 * self.progress.remaining } else { 0.0 };
        if drift > far.max(radius) && !self.is_planning() {
            self.wants = Some(Need::Update);
            if matches!(self.phase, Phase::Arrived(_) | Phase::GaveUp(_)) {
                self.progress.returns = 0;
                self.resume(clock);
            }
        }
    }
}
