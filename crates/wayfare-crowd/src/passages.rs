//! Taking turns at doors and lanes that are too narrow for two agents to pass each other.
//!
//! Nothing is marked on the map. Each agent finds the narrow stretches of its own route, and two stretches
//! conflict if one begins where the other ends. An agent that has its turn outranks those that do not.

use serde::{Deserialize, Serialize};

use crate::agent::Agent;
use crate::agents::Agents;
use crate::geometry::{Point, Segment, Vec2};
use crate::route::Section;
use crate::surface::Ground;
use crate::trip::Turn;

/// Once an agent has waited this many paces, no more are let in against it. A long lane adds the time to walk it.
const TURN_PACES: f64 = 36.0;

/// The width that two agents need to pass each other with ease.
pub fn passing_width(radius: f64, other: f64) -> f64 {
    2.5 * (radius + other)
}

/// A place on a route with walls close on both sides.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pinch {
    /// Halfway between the walls.
    pub point: Point,
    /// The direction in which the route passes.
    pub direction: Vec2,
    pub width: f64,
}

impl Pinch {
    /// The pinch at one place of a route, if it is narrower than `limit`. The number is how much further along the next could be.
    pub fn find(
        ground: &mut Ground,
        section: Section,
        along: f64,
        limit: f64,
    ) -> (Option<Self>, f64) {
        let (point, margin) = (section.at(along).point, 2.0 * ground.surface.baked_radius());
        let (at, range, tiny) = (point.at, (limit - margin).max(0.0), 0.001 * ground.radius);
        let Some(place) = ground.locate(point) else { return (None, 0.0) };
        let mut nearest: Option<(f64, Segment)> = None;
        ground.walls_near(place, range, |wall| {
            let distance = wall.closest(at).distance(at);
            if wall.faces(at, tiny) && nearest.is_none_or(|(least, _)| distance < least) {
                nearest = Some((distance, wall));
            }
        });
        // In a pinch, one of the walls is within half its width.
        let room = nearest.map_or(range, |(distance, _)| distance.min(range)) - range / 2.0;
        let Some((distance, wall)) = nearest.filter(|_| room <= 0.0) else { return (None, room) };
        let near = wall.closest(at);
        let away = if distance > tiny {
            (at - near) / distance
        } else {
            wall.span().perp().normalize_or_zero()
        };
        let mut far = near + away * range;
        ground.walls_near(place, range - distance, |wall| {
            let across = wall.closest(near) - near;
            let is_opposite =
                across.dot(away) > 0.7 * across.length() + tiny && wall.faces(at, tiny);
            if is_opposite && across.length_squared() < far.distance_squared(near) {
                far = near + across;
            }
        });
        let (width, through) = (far.distance(near), (far - near).perp().normalize_or_zero());
        let forward = through.dot(section.direction(along - ground.radius, along + ground.radius));
        let pinch = Self {
            point: point.moved_to((near + far) / 2.0),
            direction: through * forward.signum(),
            width: width + margin,
        };
        ((width < 0.999 * range && forward.abs() > 0.3).then_some(pinch), 0.0)
    }

    /// True if this is where one agent goes in and the other where another comes out.
    fn opposes(self, other: Self) -> bool {
        self.direction.dot(other.direction) < -0.2
            && self.point.distance(other.point)
                < self.width.max(other.width) + 0.25 * self.width.min(other.width)
    }
}

/// A narrow stretch of a route.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Passage {
    pub entry: Pinch,
    pub exit: Pinch,
    /// How far along the route it begins and ends.
    pub from: f64,
    pub to: f64,
    /// Its least width.
    pub width: f64,
    /// False while its exit is still being looked for.
    pub is_complete: bool,
    pub turn: Turn,
    /// True if its agent is too far away to ask, and stands behind others that wait.
    pub is_in_queue: bool,
}

impl Passage {
    pub fn at(pinch: Pinch, along: f64) -> Self {
        let (entry, exit, width) = (pinch, pinch, pinch.width);
        Self {
            entry,
            exit,
            from: along,
            to: along,
            width,
            is_complete: false,
            turn: Turn::Far,
            is_in_queue: false,
        }
    }
}

/// One end of a passage, and what the agents that use it have in common.
#[derive(Clone, Copy)]
struct Mouth {
    pinch: Pinch,
    /// The least width of the passage.
    width: f64,
    radius: f64,
    /// For an exit, when one of its agents last advanced. For an entry, when the first of them asked.
    time: f64,
}

impl Mouth {
    fn conflicts_with(&self, other: &Self) -> bool {
        self.width.min(other.width) < passing_width(self.radius, other.radius)
            && self.pinch.opposes(other.pinch)
    }
}

/// Mouths in order of x.
#[derive(Clone, Default)]
struct Mouths {
    list: Vec<Mouth>,
    widest: f64,
}

impl Mouths {
    /// Adds a mouth, or joins it to an equal one. `pick` chooses between their times.
    fn add(&mut self, mouth: Mouth, pick: fn(f64, f64) -> f64) {
        self.widest = self.widest.max(mouth.pinch.width);
        let place =
            self.list.partition_point(|other| other.pinch.point.at.x < mouth.pinch.point.at.x);
        let mut level = self.list[place..]
            .iter_mut()
            .take_while(|other| other.pinch.point.at.x == mouth.pinch.point.at.x);
        match level.find(|other| {
            (other.pinch, other.width, other.radius) == (mouth.pinch, mouth.width, mouth.radius)
        }) {
            Some(equal) => equal.time = pick(equal.time, mouth.time),
            None => self.list.insert(place, mouth),
        }
    }

    /// The times of those that conflict with a mouth.
    fn against(&self, mouth: Mouth) -> impl Iterator<Item = f64> {
        let (x, range) = (mouth.pinch.point.at.x, 1.25 * self.widest.max(mouth.pinch.width));
        let first = self.list.partition_point(|other| other.pinch.point.at.x < x - range);
        let near =
            self.list[first..].iter().take_while(move |other| other.pinch.point.at.x <= x + range);
        near.filter(move |other| other.conflicts_with(&mouth)).map(|other| other.time)
    }
}

/// The scratch memory for giving turns at passages.
#[derive(Clone, Default)]
pub struct PassageArbiter {
    /// Where the agents that have their turn will come out.
    exits: Mouths,
    /// Where the agents that ask want to go in.
    entries: Mouths,
    /// The bits of the time of asking, and the index, of each agent that asks.
    askers: Vec<(u64, usize)>,
}

impl PassageArbiter {
    /// `indexes` must include every agent that is near or in a passage.
    pub fn give_turns(&mut self, agents: &mut Agents, indexes: &[usize], now: f64) {
        let users = || {
            indexes.iter().filter_map(|&index| {
                let agent = agents.get(index);
                Some((index, agent, agent.going()?, agent.going()?.passage.as_deref()?))
            })
        };
        self.askers.clear();
        self.entries.list.clear();
        for (index, agent, _, passage) in users() {
            if let Turn::Asking { since, .. } = passage.turn {
                self.askers.push((since.to_bits(), index));
                self.entries
                    .add(mouth(agent, passage, passage.entry, seniority(agent, since)), f64::min);
            }
        }
        if self.askers.is_empty() {
            return;
        }
        self.exits.list.clear();
        for (_, agent, trip, passage) in
            users().filter(|(.., passage)| passage.turn == Turn::Granted)
        {
            self.exits.add(mouth(agent, passage, passage.exit, trip.progress.last_flow), f64::max);
        }
        self.askers.sort_unstable();
        for asker in 0..self.askers.len() {
            let (since, index) = self.askers[asker];
            self.answer(agents.get_mut(index), f64::from_bits(since), now);
        }
    }

    fn answer(&mut self, agent: &mut Agent, since: f64, now: f64) {
        let Some(&passage) = agent.going().and_then(|trip| trip.passage.as_deref()) else { return };
        let [entry, exit] =
            [passage.entry, passage.exit].map(|end| mouth(agent, &passage, end, now));
        let turn =
            TURN_PACES * agent.limits.pace + (passage.to - passage.from) / agent.options.speed;
        let is_overdue = |other: f64| other < seniority(agent, since) && now - other > turn;
        let oncoming = self.exits.against(entry).reduce(f64::max);
        let is_refused = oncoming.is_some()
            || !passage.is_complete
            || self.entries.against(exit).any(is_overdue);
        // An agent that waits for others to clear the passage, either way, is not stuck as long as they advance.
        let far_entry =
            Mouth { pinch: Pinch { direction: -exit.pinch.direction, ..exit.pinch }, ..exit };
        let flow = oncoming
            .or_else(|| self.exits.against(far_entry).filter(|_| is_refused).reduce(f64::max));
        let Some(trip) = &mut agent.trip else { return };
        trip.progress.last_flow = trip.progress.last_flow.max(flow.unwrap_or(0.0));
        let Some(passage) = &mut trip.passage else { return };
        passage.turn = if is_refused { Turn::Asking { since, is_refused } } else { Turn::Granted };
        if !is_refused {
            self.exits.add(exit, f64::max);
        }
    }
}

fn mouth(agent: &Agent, passage: &Passage, pinch: Pinch, time: f64) -> Mouth {
    Mouth { pinch, width: passage.width, radius: agent.options.radius, time }
}

/// The time from which an agent counts as waiting. One with a priority counts as having waited for a whole turn.
fn seniority(agent: &Agent, since: f64) -> f64 {
    since - f64::from(agent.options.priority.signum()) * TURN_PACES * agent.limits.pace
}
