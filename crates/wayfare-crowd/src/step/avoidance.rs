//! Choosing a velocity among neighbours and walls.
//!
//! There are two stages. This one looks ahead and gives an intent, which others may be expected to make way
//! for. Then `safety` keeps the one step free of overlaps, whatever the intent wishes.

use super::Step;
use super::giving_way::Push;
use super::safety::allowed_overlap;
use super::surroundings::NearWall;
use crate::avoid::{Body, Encounter, HalfPlane, Neighbour, Rank, RightOfWay, Role};
use crate::geometry::{Segment, Vec2, square};
use crate::surface::WALL_SLACK;
use crate::trip::Trip;

/// The intent heeds at most this many neighbours.
const MAX_NEIGHBOURS: usize = 8;

/// What came of avoiding.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub velocity: Vec2,
    /// The velocity that it would have had with no contact.
    pub unhindered: Vec2,
    /// True if it has walked on against a neighbour right ahead, or is driving one before it.
    pub is_pressing: bool,
    /// True if a neighbour with a higher rank, or one ahead in its queue, is in its way.
    pub defers: bool,
}

/// What the neighbours ask of an agent.
#[derive(Default)]
struct Demands {
    /// Those of the neighbours that would run into it come first.
    planes: [HalfPlane; MAX_NEIGHBOURS],
    count: usize,
    urgent: usize,
    /// See [`Body::swerve`].
    swerve: f64,
    /// The sum of its overlaps, each as a vector away from the neighbour.
    separation: Vec2,
    /// The highest ranked of those that it must make way for.
    push: Option<Push>,
}

/// True if a wall lies wholly behind a nearer one's line, which then keeps the agent from it too.
#[inline]
fn is_behind(wall: Segment, at: Vec2, nearer: &NearWall) -> bool {
    [wall.from, wall.to]
        .iter()
        .all(|&end| (at - end).dot(nearer.away) >= nearer.distance * (1.0 - 1e-9))
}

/// How strongly a neighbour ahead makes an agent keep to the right. One in its own stream passes its swerve on.
#[inline]
fn swerve_for(me: &Body, other: &Body, neighbour: &Neighbour) -> f64 {
    match me.heading.dot(other.heading) {
        ..-0.3 if other.goal != me.goal => {
            let aside = me.heading.perp_dot(neighbour.toward).abs() * neighbour.distance;
            (1.5 - 0.7 * aside / (me.radius + other.radius)).min(1.0)
        }
        0.5.. => 0.95 * other.swerve,
        _ => 0.0,
    }
}

impl Step<'_> {
    /// True if a standing agent has no neighbour that could make it move.
    #[inline]
    pub(super) fn is_undisturbed(&self) -> bool {
        let disturbs = |neighbour: &Neighbour| {
            let other = &self.scene.bodies[neighbour.body as usize];
            other.insists || self.is_intruding(neighbour, other)
        };
        self.motion.velocity == Vec2::ZERO
            && match self.me.role {
                Role::Fixed => self.parting_from_holders() == Vec2::ZERO,
                _ => !self.near.neighbours.iter().any(disturbs),
            }
    }

    /// The velocity with which an agent that holds its ground leaves others that do so on the same spot.
    fn parting_from_holders(&self) -> Vec2 {
        let inside = self.near.neighbours.iter().filter(|near| {
            let other = &self.scene.bodies[near.body as usize];
            other.holds && self.overlaps(near, other)
        });
        let away: Vec2 = inside.map(|near| near.toward * near.gap).sum();
        away.normalize_or_zero() * (0.25 * self.options.speed)
    }

    #[inline]
    fn overlaps(&self, neighbour: &Neighbour, other: &Body) -> bool {
        neighbour.gap < -1.2 * allowed_overlap(self.me, other)
    }

    /// True if even a standing agent must react to a neighbour that does not insist.
    #[inline]
    fn is_intruding(&self, neighbour: &Neighbour, other: &Body) -> bool {
        self.overlaps(neighbour, other) || other.role == Role::Fixed && other.velocity != Vec2::ZERO
    }

    /// `trip` is given if the agent is on its way.
    #[inline]
    pub(super) fn avoid(&mut self, preferred: Vec2, trip: Option<&Trip>) -> Outcome {
        let mut outcome = Outcome::default();
        let intent = if self.me.role == Role::Fixed {
            self.motion.yielding = Default::default();
            self.parting_from_holders()
        } else {
            let demands = self.gather_demands(&mut outcome);
            let preferred =
                trip.map_or(preferred, |trip| self.keep_right(preferred, demands.swerve, trip));
            let preferred = self.give_way(preferred, demands.push, trip, &mut outcome);
            let preferred = self.separate(preferred, demands.separation);
            self.program.begin(preferred, self.options.speed);
            self.add_braking_for_walls(Vec2::ZERO);
            demands.planes[..demands.count].iter().for_each(|&plane| self.program.add(plane));
            self.program.best()
        };
        outcome.unhindered = self.accelerate(intent);
        outcome.velocity = self.keep_safe(outcome.unhindered);
        self.motion.intent = intent;
        outcome
    }

    /// The velocity closest to the intent that the agent can reach in this step. Braking for walls comes before turning.
    #[inline]
    fn accelerate(&mut self, intent: Vec2) -> Vec2 {
        let (velocity, most) = (self.motion.velocity, self.acceleration * self.scene.seconds);
        if intent.distance_squared(velocity) <= square(most) {
            return intent;
        }
        self.program.begin(intent - velocity, most);
        self.add_braking_for_walls(velocity);
        (velocity + self.program.best()).clamp_length_max(self.options.speed)
    }

    #[inline]
    fn gather_demands(&self, outcome: &mut Outcome) -> Demands {
        let mut demands = Demands::default();
        for neighbour in self.near.neighbours.iter().take(2 * MAX_NEIGHBOURS) {
            if demands.count < MAX_NEIGHBOURS && !self.near.is_walled_off(self.me.at, neighbour) {
                self.heed(neighbour, &mut demands, outcome);
            }
        }
        demands
    }

    #[inline]
    fn heed(&self, neighbour: &Neighbour, demands: &mut Demands, outcome: &mut Outcome) {
        let (me, other) = (self.me, &self.scene.bodies[neighbour.body as usize]);
        let Neighbour { toward, distance, gap, .. } = *neighbour;
        let (is_ahead, is_close) = (toward.dot(me.heading) > 0.3, gap < me.radius);
        if is_ahead
            && other.role == Role::Moving
            && other.own_rank.priority() >= me.own_rank.priority()
        {
            demands.swerve = demands.swerve.max(swerve_for(me, other, neighbour));
        }
        let rank = if other.role == Role::Fixed { Rank::HIGHEST } else { other.rank };
        let mut note_push = |is_in_queue| {
            if demands.push.is_none_or(|highest| rank > highest.rank) {
                demands.push = Some(Push { neighbour: *neighbour, rank, is_in_queue });
            }
        };
        if self.overlaps(neighbour, other) {
            demands.separation += toward * gap;
        }
        let right = me.right_of_way(other, toward);
        let (theirs, share) = match right {
            RightOfWay::Own | RightOfWay::Ahead if self.overlaps(neighbour, other) => {
                (other.velocity, 0.5)
            }
            RightOfWay::Own => return outcome.is_pressing |= is_ahead && is_close,
            RightOfWay::Ahead if is_close && other.insists && rank > me.own_rank => {
                return note_push(true);
            }
            RightOfWay::Ahead => return,
            RightOfWay::Shared(_)
                if me.role != Role::Moving && !self.is_intruding(neighbour, other) =>
            {
                return;
            }
            RightOfWay::Shared(share) => (other.velocity, share),
            RightOfWay::Behind if other.intent.dot(toward) >= other.velocity.dot(toward) => {
                (other.velocity, 1.0)
            }
            RightOfWay::Behind | RightOfWay::Other => (other.intent, 1.0),
        };
        let (contact, horizon) = (me.radius + other.radius, me.horizon.min(other.horizon));
        let mut encounter = Encounter { toward, distance, contact, horizon };
        if matches!(right, RightOfWay::Behind | RightOfWay::Other) {
            // In a crush it looks less far ahead, and does not mind the overlap that is allowed.
            encounter.horizon *= 0.5;
            encounter.contact = contact.min(distance.max(contact - allowed_overlap(me, other)));
            let is_driven = right == RightOfWay::Behind && other.is_driven();
            *(if is_driven { &mut outcome.is_pressing } else { &mut outcome.defers }) |=
                is_ahead && is_close;
        }
        demands.planes[demands.count] = encounter.avoid(me.velocity, theirs, share);
        if (right == RightOfWay::Other || other.role == Role::Fixed)
            && encounter.hits_standing(theirs)
        {
            note_push(false);
            demands.planes[demands.urgent..=demands.count].rotate_right(1);
            demands.urgent += 1;
        }
        demands.count += 1;
    }

    /// Turns the preferred velocity to the right while agents come the other way. Two streams then form lanes, and a knot
    /// in the open turns like a roundabout. It turns further the longer it is held up, and not toward a wall or away from a near goal.
    #[inline]
    fn keep_right(&mut self, preferred: Vec2, swerve: f64, trip: &Trip) -> Vec2 {
        let fading = self.motion.swerve - self.scene.seconds / (2.0 * self.pace);
        self.motion.swerve = swerve.max(fading).max(0.0);
        if self.motion.swerve == 0.0 || self.me.role != Role::Moving || trip.has_turn() {
            return preferred;
        }
        let (heading, radius) = (self.me.heading, self.me.radius);
        let beside = self
            .near
            .walls
            .iter()
            .find(|near| near.away.dot(0.5 * heading - heading.perp()) < -0.3);
        let room = beside
            .map_or(1.0, |near| ((near.distance - self.ground.clearance) / radius).clamp(0.0, 1.0));
        let far = (trip.progress.remaining / (12.0 * radius) - 0.25).clamp(0.0, 1.0);
        let tangent = room * far * self.motion.swerve * (0.3 + trip.progress.impatience);
        (preferred - preferred.perp() * tangent) / (1.0 + square(tangent)).sqrt()
    }

    /// Allows only the velocities from which the agent can stop before a wall. The program's velocities are relative to `base`.
    #[inline]
    fn add_braking_for_walls(&mut self, base: Vec2) {
        let (at, clearance, walls) = (self.me.at, self.ground.clearance, &self.near.walls);
        let is_in_range = |near: &NearWall| {
            self.acceleration * (near.distance - clearance) < square(self.options.speed)
        };
        for (index, near) in walls.iter().enumerate().take_while(|(_, near)| is_in_range(near)) {
            if !walls[..index].iter().any(|nearer| is_behind(near.wall, at, nearer)) {
                let gap = near.distance - clearance * (1.0 - 2.0 * WALL_SLACK);
                let offset = match gap {
                    ..0.0 => -4.0 * gap / self.pace,
                    // A walk that only grazes a corner needs no reserve.
                    _ if near.away.dot(near.wall.span()).abs() > 1e-6 * clearance => {
                        -self.speed_to_stop(gap, self.acceleration)
                    }
                    _ if index == 0 => -self.stopping_speed(gap),
                    // The nearest wall may take some of the braking.
                    _ => -self.stopping_speed(0.5 * gap),
                };
                self.program
                    .add(HalfPlane { normal: near.away, offset: offset - near.away.dot(base) });
            }
        }
    }
}
