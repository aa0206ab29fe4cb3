//! Making way for an agent with a higher rank.
//!
//! In the open an agent steps aside. Between walls there is no aside, and agents that only backed away from each
//! other would wedge into a plug. So there it is driven: it walks ahead of the other, along that one's route, until it is out.

use serde::{Deserialize, Serialize};

use super::Step;
use super::avoidance::Outcome;
use crate::agent::Agent;
use crate::avoid::{Neighbour, Rank, Role};
use crate::geometry::{Segment, Vec2, square};
use crate::trip::Trip;

/// A lane shows this many points of a route, a diameter apart.
const LANE_POINTS: usize = 24;
/// An agent stays driven for this many paces after the driver last pressed.
const DRIVE_PACES: f64 = 2.5;

/// A neighbour that wants to get past.
#[derive(Clone, Copy)]
pub struct Push {
    pub neighbour: Neighbour,
    pub rank: Rank,
    /// True if it is behind the agent, and goes the same way.
    pub is_in_queue: bool,
}

/// What an agent does for another.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Yielding {
    /// The rank that it has inherited.
    pub rank: Rank,
    pub steps_aside: bool,
    pub drive: Option<Drive>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Drive {
    /// The index of the agent whose route it walks along.
    pub driver: u32,
    pub until: f64,
    pub heading: Vec2,
}

/// The next part of the route of an agent that presses against others between walls.
#[derive(Clone, Copy)]
pub struct Lane {
    driver: u32,
    points: [Vec2; LANE_POINTS],
    /// True if the driver may yet squeeze past an agent that stands at the wall.
    has_room: bool,
}

impl Lane {
    pub fn of(agent: &Agent, index: usize, now: f64) -> Option<Self> {
        let trip = agent.going().filter(|trip| trip.progress.drives)?;
        let (section, spacing) = (trip.route.section(), 2.0 * agent.options.radius);
        let points = std::array::from_fn(|nth| {
            section.at(trip.follower.along + spacing * nth as f64).point.at
        });
        let has_room = trip.passage.as_ref().is_some_and(|passage| passage.width > 1.95 * spacing)
            && now - trip.progress.best_at < 4.0 * agent.limits.pace;
        Some(Self { driver: index as u32, points, has_room })
    }
}

impl Step<'_> {
    /// True if a wall is too near for the agent to step aside freely.
    #[inline]
    pub(super) fn is_confined(&self) -> bool {
        self.near
            .walls
            .first()
            .is_some_and(|near| near.distance < self.ground.clearance + 1.5 * self.me.radius)
    }

    /// The velocity that the agent prefers, once it has heeded a push.
    #[inline]
    pub(super) fn give_way(
        &mut self,
        preferred: Vec2,
        push: Option<Push>,
        trip: Option<&Trip>,
        outcome: &mut Outcome,
    ) -> Vec2 {
        let before = std::mem::take(&mut self.motion.yielding);
        let ongoing =
            before.drive.filter(|drive| self.now() < drive.until).map(|drive| (before.rank, drive));
        if push.is_none() && ongoing.is_none() {
            return preferred;
        }
        let offered = push.filter(|push| !push.is_in_queue || before.drive.is_some()).map(|push| {
            let other = &self.scene.bodies[push.neighbour.body as usize];
            let until = if other.is_driven() {
                other.driven_until
            } else {
                self.now() + DRIVE_PACES * self.pace
            };
            (push.rank.inherited(), Drive { driver: other.driver, until, heading: Vec2::ZERO })
        });
        let drive = offered.filter(|new| ongoing.is_none_or(|old| new.0 >= old.0)).or(ongoing);
        let lane = drive
            .filter(|(_, drive)| self.now() < drive.until)
            .and_then(|(_, drive)| self.along_lane(drive.driver));
        if let (Some((rank, drive)), Some(heading)) = (drive, lane) {
            self.motion.yielding =
                Yielding { rank, steps_aside: false, drive: Some(Drive { heading, ..drive }) };
            outcome.defers = true;
            return heading * self.options.speed;
        }
        let Some(push) = push else { return preferred };
        if push.is_in_queue && before.drive.is_none() {
            let may_inherit = trip.is_some_and(|trip| trip.progress.demoted_for == 0.0)
                && self.me.is_self_propelled();
            self.motion.yielding.rank =
                if may_inherit { push.rank.inherited() } else { Rank::NONE };
            return preferred;
        }
        self.motion.yielding =
            Yielding { rank: push.rank.inherited(), steps_aside: true, drive: None };
        outcome.defers = true;
        preferred * 0.3 + self.step_aside(push.neighbour, trip) * self.options.speed
    }

    /// Adds to the preferred velocity what takes the agent out of those that it was placed in. The deeper it is in them,
    /// the higher its rank, so that a heap opens from the inside.
    #[inline]
    pub(super) fn separate(&mut self, preferred: Vec2, separation: Vec2) -> Vec2 {
        if separation == Vec2::ZERO {
            return preferred;
        }
        let rank = Rank::lowest((1024.0 * separation.length() / self.me.radius) as u64);
        if rank > self.motion.yielding.rank {
            self.motion.yielding = Yielding { rank, steps_aside: true, drive: None };
        }
        preferred + separation.normalize_or_zero() * (0.5 * self.options.speed)
    }

    /// The direction in which to walk ahead of a driver. `None` if the agent has room to step aside, or is off the driver's way.
    fn along_lane(&self, driver: u32) -> Option<Vec2> {
        let (lanes, at) = (self.scene.lanes, self.me.at);
        let Lane { points, has_room, .. } = &lanes[lanes
            .binary_search_by_key(&driver, |lane| lane.driver)
            .ok()
            .filter(|_| self.is_confined())?];
        if *has_room && self.me.role == Role::Resting {
            return None;
        }
        let is_open = |to: Vec2, clearance: f64| {
            let line = Segment::new(at, to);
            self.near
                .walls
                .iter()
                .all(|near| !line.is_near(near.wall, clearance.min(0.99 * near.distance)))
        };
        let range = square(2.0 * (self.me.radius + self.scene.bodies[driver as usize].radius));
        let near = (0..LANE_POINTS)
            .filter(|&nth| points[nth].distance_squared(at) < range && is_open(points[nth], 1e-9));
        let nearest = near.min_by_key(|&nth| points[nth].distance_squared(at).to_bits())?;
        let [next, after] = [1, 2].map(|ahead| points[(nearest + ahead).min(LANE_POINTS - 1)]);
        let clearance = self.ground.walking_clearance();
        let choices = [(after, clearance), (next, clearance), (next, 1e-9), (points[nearest], 0.0)];
        let (aim, _) = choices
            .into_iter()
            .find(|&(to, clearance)| is_open(to, clearance))
            .filter(|_| next != points[nearest])?;
        (aim - at).try_normalize()
    }

    /// The share of its speed, and the direction, with which the agent steps out of a neighbour's way.
    fn step_aside(&self, Neighbour { body, toward, .. }: Neighbour, trip: Option<&Trip>) -> Vec2 {
        let other = &self.scene.bodies[body as usize];
        let across = other.intent.perp().normalize_or(toward.perp());
        let side = if across.dot(toward) < 0.0 { across } else { -across };
        let needed = self.ground.clearance + self.me.radius;
        let mut close = self.near.walls.iter().take_while(|near| near.distance < needed);
        let side = if close.any(|near| near.away.dot(side) < -0.7) { Vec2::ZERO } else { side };
        match trip {
            // Backing away by more than it must opens up a dense crowd.
            Some(trip) if trip.progress.remaining > 6.0 * self.me.radius => 0.5 * (side - toward),
            // One that is at or near its place moves as little as it can, so that a gathering stays close.
            _ if other.steps_aside => Vec2::ZERO,
            _ => 0.4 * side,
        }
    }
}
