//! Deciding that an agent has arrived: at its goal, or beside those who have taken that place.

use super::Step;
use crate::avoid::{Body, Neighbour, Role};
use crate::geometry::Vec2;
use crate::trip::{Rest, Trip};

/// An agent on a goal of its own goes back if it is pushed this many radii from it.
const OWN_TOLERANCE: f64 = 0.25;
/// The same, for one of many at a goal.
const SHARED_TOLERANCE: f64 = 6.0;
/// An agent that has pushed toward a taken goal for this many paces, in vain, stays where it is.
const SETTLE_PACES: f64 = 3.0;
/// After this many paces it takes it that those in its way are cornered, and cannot make room.
const CORNERED_PACES: f64 = 15.0;

impl Step<'_> {
    /// How far the agent is from being within range of its goal, if it has a range.
    #[inline]
    pub(super) fn distance_to_range(&self, trip: &Trip) -> Option<f64> {
        let within = self.options.within;
        (within > 0.0 || trip.leader.is_some()).then(|| {
            let straight = self.point().distance(trip.goal);
            // A leader behind a wall is not reached.
            let distance =
                if within > 0.0 { straight } else { straight.max(trip.progress.remaining) };
            (distance - within - trip.leader_range).max(0.0)
        })
    }

    #[inline]
    pub(super) fn arrival(&mut self, trip: &Trip) -> Option<Rest> {
        let (at, radius, end) = (self.point().at, self.options.radius, trip.route.end());
        if trip.is_provisional || trip.route.next_link().is_some() || trip.leader_speed > 0.0 {
            return None;
        }
        let since = self.now();
        let beside = Rest { place: at, tolerance: SHARED_TOLERANCE * radius, since };
        let remaining = trip.follower.distance_to(at, end.along);
        let is_short_of_leader = trip.leader.is_some()
            && !self.options.nearest
            && self.distance_to_range(trip) > Some(0.0);
        if remaining < 0.01 * radius
            && !is_short_of_leader
            && self.motion.velocity.length() <= self.acceleration * self.scene.seconds
        {
            let exact = Rest { place: end.point.at, tolerance: OWN_TOLERANCE * radius, since };
            return Some(if trip.offset.is_some() { beside } else { exact });
        } else if self.distance_to_range(trip) == Some(0.0) {
            return Some(Rest { tolerance: radius, ..beside });
        }
        let is_stalled = since - trip.progress.best_at > SETTLE_PACES * self.pace;
        for index in 0..self.near.neighbours.partition_point(|near| near.gap < 0.6 * radius) {
            let neighbour = self.near.neighbours[index];
            let other = &self.scene.bodies[neighbour.body as usize];
            let is_planted = other.role == Role::Fixed && other.velocity == Vec2::ZERO;
            // A follower has no claim to a place, except against other followers.
            let is_guest = other.follows && trip.leader.is_none() && !is_planted;
            if other.heading != Vec2::ZERO || is_guest || self.near.is_walled_off(at, &neighbour) {
                continue;
            }
            let contact = radius + other.radius;
            // A neighbour that stays, and has as good a claim to its place.
            let is_rival = is_planted
                || other.has_arrived
                    && (trip.offset.is_some() || other.goal.distance(end.point.at) < contact);
            let near_enough = if is_rival { 0.8 } else { OWN_TOLERANCE } * radius;
            if remaining < near_enough && trip.progress.impatience > 0.5 && trip.offset.is_none() {
                let tolerance = (remaining + 0.1 * radius).max(OWN_TOLERANCE * radius);
                return Some(Rest { place: end.point.at, tolerance, since });
            }
            let covers =
                remaining < 3.0 * contact && other.at.distance(end.point.at) < 0.8 * contact;
            let is_cornered = other.goal == other.at
                && trip.progress.demoted_for > 0.0
                && since - trip.progress.best_at > CORNERED_PACES * self.pace;
            if covers && (is_rival || is_cornered)
                || other.has_arrived && self.joins(trip, other, remaining, is_stalled)
            {
                return Some(beside);
            }
        }
        None
    }

    /// True if the agent should stop beside one that has arrived, because both belong to the same gathering.
    fn joins(&mut self, trip: &Trip, other: &Body, remaining: f64, is_stalled: bool) -> bool {
        let contact = self.options.radius + other.radius;
        let apart = other.goal.distance(trip.goal.at);
        if apart >= 0.8 * contact {
            let is_in_its_gathering = apart < contact.max(2.0 * other.at.distance(other.goal));
            return is_stalled && is_in_its_gathering && self.is_goal_taken(trip);
        } else if trip.offset.is_some() {
            return is_stalled || remaining < 2.0 * contact && trip.progress.impatience > 0.5;
        }
        // The radius of a disc that holds those who have arrived, packed loosely.
        let count = self.scene.arrivals.get(&trip.goal_key()).copied().unwrap_or(1);
        let gathering =
            0.55 * contact * f64::from(count).sqrt() + self.options.within + trip.leader_range;
        let has_given_up = self.now() - trip.progress.best_at > CORNERED_PACES * self.pace;
        remaining < contact + gathering * if is_stalled { 1.3 } else { 1.0 } || has_given_up
    }

    /// True if the agent stopped short of its goal, and nobody stands before it any longer.
    #[inline]
    pub(super) fn is_left_behind(&self, trip: &Trip) -> bool {
        let end = trip.route.end().point.at;
        let distance = self.me.at.distance(end);
        let is_before =
            |near: &Neighbour| self.scene.bodies[near.body as usize].at.distance(end) < distance;
        trip.offset.is_none()
            && distance > 1.2 * self.me.radius
            && self.distance_to_range(trip).is_none_or(|beyond| beyond > self.me.radius)
            && !self.near.neighbours.iter().any(is_before)
    }

    fn is_goal_taken(&mut self, trip: &Trip) -> bool {
        let (goal, radius) = (trip.route.end().point, self.options.radius);
        let near = self.scene.hash.list_near(goal.at, 0.0, &mut self.near.found);
        near.iter().map(|&body| &self.scene.bodies[body as usize]).any(|other| {
            other.has_arrived
                && other.at.distance(goal.at) < 0.8 * (radius + other.radius)
                && (other.height - goal.height).abs() < self.scene.surface.floor_gap(radius)
        })
    }
}
