//! Following a route: where to aim, and how fast to go.
//!
//! The route does not change as the agent is pushed about. A few times a second the agent picks the best point
//! of it that it can walk straight to, and steers for that.

use serde::{Deserialize, Serialize};

use super::{SIGHT_RADII, Step};
use crate::geometry::{Vec2, square};
use crate::planner::Need;
use crate::route::{Route, Section, Waypoint};
use crate::trip::Trip;

/// The share of its acceleration that an agent plans to brake with.
const BRAKING: f64 = 0.7;
/// An agent looks again after the time that it needs to walk this many radii.
const LOOK_RADII: f64 = 1.5;
/// The same, if it saw as far as it can and no wall is near.
const OPEN_LOOK_RADII: f64 = 4.0;
/// The most points of the route that one look tries.
const MAX_CANDIDATES: usize = 9;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Follower {
    /// How far along the route the agent is.
    pub along: f64,
    /// The position that it steers for, and how far along the route that is.
    pub aim: Vec2,
    pub aim_along: f64,
    /// The direction toward `aim`.
    pub heading: Vec2,
    /// The greatest speed at which it can take the turn at `aim`.
    pub turn_speed: f64,
    pub next_look: f64,
}

impl Follower {
    pub fn new(at: Vec2, along: f64) -> Self {
        Self {
            along,
            aim: at,
            aim_along: along,
            heading: Vec2::ZERO,
            turn_speed: f64::INFINITY,
            next_look: 0.0,
        }
    }

    pub fn look_now(&mut self) {
        self.next_look = 0.0;
    }

    /// The distance from a position to the point that is this far along the route, by way of the aim.
    pub fn distance_to(&self, at: Vec2, along: f64) -> f64 {
        at.distance(self.aim) + (along - self.aim_along).max(0.0)
    }
}

impl Step<'_> {
    #[inline]
    pub(super) fn follow(&mut self, trip: &mut Trip) {
        let (at, radius, end) = (self.point().at, self.options.radius, trip.route.section().end());
        let follower = &mut trip.follower;
        // An agent with no route yet has nothing to look for until it meets a wall.
        let is_unhindered = trip.is_provisional && self.near.walls.is_empty();
        if is_unhindered || trip.progress.has_new_route && follower.aim_along >= end.along - radius
        {
            (follower.aim, follower.aim_along, follower.turn_speed) =
                (end.point.at, end.along, f64::INFINITY);
        }
        let near = radius.max(2.0 * self.options.speed * self.scene.seconds);
        let is_near_aim =
            follower.aim_along < end.along && at.distance_squared(follower.aim) < square(near);
        if !is_unhindered && (is_near_aim || self.now() >= follower.next_look) {
            // The agents that set out together do not all look in the same steps.
            let stagger =
                0.8 + 0.05 * f64::from((self.me.agent + self.scene.clock.steps as u32 % 9) % 9);
            let sees_route = self.look(&trip.route, follower);
            let is_open = self.near.walls.is_empty()
                && follower.aim_along >= end.along.min(follower.along + 0.9 * SIGHT_RADII * radius);
            let radii = if is_open { OPEN_LOOK_RADII } else { LOOK_RADII };
            follower.next_look = self.now() + stagger * radii * radius / self.options.speed;
            if !sees_route && !trip.is_planning() {
                trip.wants = Some(Need::Route);
            }
        }
        let follower = &mut trip.follower;
        follower.heading = (follower.aim - at).normalize_or(follower.heading);
    }

    /// Chooses the aim. Returns false if no part of the route can be walked to.
    fn look(&mut self, route: &Route, follower: &mut Follower) -> bool {
        let (section, radius) = (route.section(), self.options.radius);
        let from = follower.along - 0.5 * SIGHT_RADII * radius;
        follower.along = section.project(self.point(), from, follower.aim_along);
        let found = self
            .best_ahead(route, follower.along)
            .or_else(|| self.nearest_in_sight(section, follower));
        let Some(aim) = found else {
            (follower.aim, follower.aim_along, follower.turn_speed) =
                (self.point().at, follower.along, 0.0);
            return false;
        };
        (follower.aim, follower.aim_along) = (aim.point.at, aim.along);
        let arriving = (aim.point.at - self.point().at).normalize_or_zero();
        let leaving = section.direction(aim.along, aim.along + 4.0 * radius);
        let bend = if leaving == Vec2::ZERO { 0.0 } else { 1.0 - arriving.dot(leaving) };
        follower.turn_speed = (self.acceleration * 2.0 * radius / bend.max(1e-9)).sqrt();
        if self.ground.clearance < 0.3 * radius && aim.along < section.end().along {
            follower.aim += self.room_at_corner(section, aim);
        }
        true
    }

    /// Of the points ahead that the agent can walk straight to, the furthest, unless the ground makes a nearer one cheaper.
    fn best_ahead(&mut self, route: &Route, along: f64) -> Option<Waypoint> {
        let (section, place, radius) = (route.section(), self.motion.location, self.options.radius);
        let nearest_wall = self.near.walls.first().map_or(f64::INFINITY, |near| near.distance);
        let clearance = self.ground.walking_clearance().min(0.99 * nearest_wall);
        let (here, mut best) = (section.at(along), None);
        let mut ahead = (SIGHT_RADII * radius).min(section.end().along - along);
        for _ in 0..MAX_CANDIDATES {
            let aim = section.at(along + ahead);
            let is_allowed = !route.forbids(place.point, aim.point.at, radius);
            if let Some(walk) =
                is_allowed.then(|| self.ground.walk_to(place, aim.point, clearance)).flatten()
            {
                let length = place.point.at.distance(aim.point.at);
                if walk.cost * ahead <= 1.02 * (aim.cost - here.cost) * length.max(ahead) {
                    return Some(
                        best.filter(|&(total, _)| total < walk.cost - aim.cost)
                            .map_or(aim, |best| best.1),
                    );
                } else if best.is_none_or(|(total, _)| walk.cost - aim.cost < total) {
                    best = Some((walk.cost - aim.cost, aim));
                }
            }
            ahead = (section.corner_before(along + 0.8 * ahead).along - along).max(0.5 * ahead);
            if ahead < radius {
                break;
            }
        }
        best.map(|(_, aim)| aim)
    }

    /// A point of the route close by that the agent's centre sees. Sliding along the walls will get it there.
    fn nearest_in_sight(&mut self, section: Section, follower: &Follower) -> Option<Waypoint> {
        let (Follower { along, aim_along, .. }, radius) = (*follower, self.options.radius);
        let corner =
            |beyond: f64| section.corner_after(along + beyond).along.min(along + 2.0 * radius);
        let behind = [0.0, 2.0, 4.0, 8.0].map(|radii| along - radii * radius);
        let candidates = [corner(0.5 * radius), corner(0.0), aim_along].into_iter().chain(behind);
        let place = self.motion.location;
        candidates.map(|along| section.at(along)).find(|aim| {
            aim.point.at != place.point.at && self.ground.walk_to(place, aim.point, 0.0).is_some()
        })
    }

    /// On a baked mesh a route touches the corners. An agent must aim a little outside one to see around it.
    fn room_at_corner(&self, section: Section, corner: Waypoint) -> Vec2 {
        let (radius, along) = (self.options.radius, corner.along);
        let [before, after] = [along - 0.01 * radius, along + 0.01 * radius];
        let bend = section.direction(before, along) - section.direction(along, after);
        let distance = corner.point.at.distance(self.point().at);
        let room = (0.2 * distance).min(0.3 * radius - self.ground.clearance).max(0.005 * radius);
        if bend.length_squared() > 1e-6 { bend.normalize() * room } else { Vec2::ZERO }
    }

    /// The greatest speed from which the agent can stop within a distance, in whole steps.
    #[inline]
    pub(super) fn stopping_speed(&self, distance: f64) -> f64 {
        self.speed_to_stop(distance, BRAKING * self.acceleration).min(distance / self.scene.seconds)
    }

    /// The speed from which this braking stops the agent after a distance.
    #[inline]
    pub(super) fn speed_to_stop(&self, distance: f64, braking: f64) -> f64 {
        let lag = braking * self.scene.seconds / 2.0;
        (square(lag) + 2.0 * braking * distance).sqrt() - lag
    }

    /// Its full speed, or less if it must soon turn or stop.
    #[inline]
    pub(super) fn preferred_speed(&self, trip: &Trip) -> f64 {
        let (Trip { follower, route, .. }, at) = (trip, self.point().at);
        let (braking, seconds) = (BRAKING * self.acceleration, self.scene.seconds);
        let to_aim = at.distance(follower.aim);
        let to_end = to_aim + (route.section().end().along - follower.aim_along).max(0.0);
        let turning = square(follower.turn_speed) + 2.0 * braking * to_aim;
        let mut speed = self.options.speed;
        if turning.min(braking * to_end) < 2.0 * square(speed) || to_end < 2.0 * speed * seconds {
            speed = speed.min(turning.sqrt()).min(self.stopping_speed(to_end));
        }
        match self.distance_to_range(trip) {
            Some(distance) => speed
                .min(trip.leader_speed + self.stopping_speed(distance + 0.1 * self.options.radius)),
            None => speed,
        }
    }
}
