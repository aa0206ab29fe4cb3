//! An agent's side of taking turns: finding the passages and links ahead, asking for them, and crossing a link.

use super::{SIGHT_RADII, Step};
use crate::avoid::Role;
use crate::geometry::{Vec2, square};
use crate::links::Crossing;
use crate::passages::{Passage, Pinch, passing_width};
use crate::planner::Need;
use crate::surface::Location;
use crate::trip::{Trip, Turn};

/// The most places of its route that an agent measures in one step.
const SAMPLES_PER_STEP: usize = 3;
/// A passage reaches as far as its width stays below this many times the narrow one. Nobody then waits in the wider parts of a rough lane.
const LOOSE_WIDTH: f64 = 1.4;
/// Two narrow places that are at most this many radii apart are one passage.
const PASSAGE_GAP_RADII: f64 = 6.0;
/// A passage that is longer than this many radii is taken in parts.
const MAX_PASSAGE_RADII: f64 = 200.0;
/// An agent asks for its turn this many radii before a passage, and waits there.
const PASSAGE_WAIT_RADII: f64 = 9.0;
/// The same, for a link.
const LINK_WAIT_RADII: f64 = 4.0;

impl Step<'_> {
    #[inline]
    pub(super) fn watch_passages(&mut self, trip: &mut Trip) {
        if trip.is_provisional || self.scene.bodies.len() == 1 {
            return;
        }
        let (along, radius) = (trip.follower.along, self.options.radius);
        // It keeps its turn until it is well out, or those who come next would close around it.
        let is_out = |passage: &Passage| along > passage.to + PASSAGE_GAP_RADII * radius;
        trip.passage.take_if(|passage| passage.is_complete && is_out(passage));
        // An agent that has been pushed back may have a passage before it again.
        let is_near_one = trip.passage.as_ref().is_some_and(|passage| passage.turn != Turn::Far);
        if along < trip.furthest - 4.0 * radius && !is_near_one {
            (trip.passage, trip.scanned, trip.furthest) = (None, along, along);
        }
        (trip.scanned, trip.furthest) = (trip.scanned.max(along), trip.furthest.max(along));
        for _ in 0..SAMPLES_PER_STEP {
            let is_due = match &trip.passage {
                Some(passage) => !passage.is_complete,
                None => {
                    trip.scanned
                        < (along + SIGHT_RADII * radius).min(trip.route.section().end().along)
                }
            };
            if !is_due {
                break;
            }
            self.scan(trip);
        }
        let Some(passage) =
            trip.passage.as_mut().filter(|passage| passage.width < self.narrow_width())
        else {
            return;
        };
        let distance =
            self.point().at.distance(passage.entry.point.at).max(0.7 * (passage.from - along));
        let (is_inside, wait) = (along > passage.from + radius, PASSAGE_WAIT_RADII * radius);
        passage.turn = match passage.turn {
            _ if is_inside => Turn::Granted,
            _ if distance > 2.0 * wait => Turn::Far,
            Turn::Far if distance < wait => Turn::Asking { since: self.now(), is_refused: false },
            turn => turn,
        };
        // A queue stands loosely, so that those who come out can walk through it.
        let entry = passage.entry.point.at;
        let mut close = self.near.neighbours.iter().take_while(|near| near.gap < 2.0 * radius);
        passage.is_in_queue = passage.turn == Turn::Far
            && close.any(|near| {
                let other = &self.scene.bodies[near.body as usize];
                other.role == Role::Queuing
                    && near.toward.dot(self.me.heading) > 0.5
                    && other.heading.dot(self.me.heading) > 0.5
                    && other.at.distance_squared(entry) < self.me.at.distance_squared(entry)
            });
    }

    /// The velocity with which a queuing agent leaves the line on which others come out of its passage.
    pub(super) fn out_of_the_way(&self, trip: &Trip) -> Vec2 {
        let Some(Passage { entry, .. }) = trip.passage.as_deref() else { return Vec2::ZERO };
        let (offset, across) = (self.me.at - entry.point.at, entry.direction.perp());
        let needed =
            0.5 * entry.width + 2.0 * self.options.radius - 0.2 * offset.dot(entry.direction);
        let side = across * offset.dot(across).signum();
        let is_walled =
            self.near.walls.iter().any(|near| {
                near.distance < 1.5 * self.ground.clearance && near.away.dot(side) < -0.7
            });
        if offset.dot(side) < needed && !is_walled {
            side * (0.5 * self.options.speed)
        } else {
            Vec2::ZERO
        }
    }

    /// In a passage that is narrower than this, the agent takes turns with some others.
    fn narrow_width(&self) -> f64 {
        passing_width(
            self.options.radius,
            self.scene.greatest_radius.min(2.5 * self.options.radius),
        )
    }

    /// Measures the next place of the route.
    fn scan(&mut self, trip: &mut Trip) {
        let (section, along, radius) = (trip.route.section(), trip.scanned, self.options.radius);
        let limit = self.narrow_width();
        let (pinch, room) = Pinch::find(&mut self.ground, section, along, LOOSE_WIDTH * limit);
        trip.scanned += room.max(radius);
        match (&mut trip.passage, pinch) {
            (Some(passage), Some(pinch)) => {
                (passage.exit, passage.to, passage.width) =
                    (pinch, along, passage.width.min(pinch.width));
            }
            (none, Some(pinch)) => {
                // An agent that is in a passage when it gets its route does not wait for a turn there.
                let from = if along <= trip.follower.along { along - 2.0 * radius } else { along };
                *none = Some(Passage { from, ..Passage::at(pinch, along) }.into());
            }
            (_, None) => {}
        }
        if let Some(passage) = &mut trip.passage {
            passage.is_complete = trip.scanned >= section.end().along
                || along > passage.to + PASSAGE_GAP_RADII * radius
                || along > passage.from + MAX_PASSAGE_RADII * radius;
        }
        trip.passage.take_if(|passage| passage.is_complete && passage.width >= limit);
    }

    /// Asks for the next link when it is near. Returns the crossing once that can begin.
    #[inline]
    pub(super) fn approach_link(&mut self, trip: &mut Trip) -> Option<Box<Crossing>> {
        let (link, [_, to]) = (trip.route.next_link()?, trip.link_ends()?);
        let (from, radius) = (self.point(), self.options.radius);
        let distance = trip.follower.distance_to(from.at, trip.route.section().end().along);
        match trip.link {
            _ if distance > 3.0 * LINK_WAIT_RADII * radius => trip.link = Turn::Far,
            Turn::Far if distance < LINK_WAIT_RADII * radius => {
                trip.link = Turn::Asking { since: self.now(), is_refused: false };
            }
            _ => {}
        }
        if trip.link != Turn::Granted || distance > 0.2 * radius {
            return None;
        }
        let near = self.scene.hash.list_near(to.at, 0.0, &mut self.near.found);
        let is_taken = near.iter().map(|&body| &self.scene.bodies[body as usize]).any(|other| {
            other.agent != self.me.agent
                && other.at.distance_squared(to.at)
                    < square(radius + other.radius - 0.07 * radius.min(other.radius))
                && (other.height - to.height).abs() < self.scene.surface.floor_gap(radius)
        });
        let crossing = (!is_taken).then(|| Crossing::new(from, to, link, self.options))?;
        trip.route.links_taken += 1;
        trip.rejoin(to.at, trip.route.section().start().along);
        Some(crossing.into())
    }

    pub(super) fn cross(&mut self, slot: &mut Option<Box<Crossing>>, mut trip: Option<&mut Trip>) {
        let (Some(crossing), from, seconds) = (slot.as_mut(), self.point(), self.scene.seconds)
        else {
            return;
        };
        self.pause(trip.as_deref_mut());
        self.motion.stop();
        if let Some(point) = crossing.advance(seconds, from) {
            self.motion.location = Location::bare(point);
            (self.motion.velocity, self.motion.climb) =
                ((point.at - from.at) / seconds, (point.height - from.height) / seconds);
        } else {
            let (landing, to) = (self.ground.find_room(crossing.to, |_| true), crossing.to);
            self.motion.place(landing, to);
            // If a wall has covered the link's end meanwhile, its route began in that wall.
            if let Some(trip) = trip.filter(|trip| trip.falls_short(self.options)) {
                trip.wants = Some(Need::Route);
            }
            (*slot, self.motion.velocity) = (None, Vec2::ZERO);
        }
    }
}
