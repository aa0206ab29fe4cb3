//! Choosing a velocity among neighbours and walls.
//!
//! There are two stages. The first looks ahead and gives an intent, which others may be expected to make way
//! for. The second keeps only this step safe. Each agent stays on its own side of a line through each gap,
//! which standing still always does. So whatever the first stage wishes, no step makes an overlap.

use super::Step;
use super::surroundings::NearWall;
use crate::avoid::{Body, Encounter, HalfPlane, Neighbour, Rank, RightOfWay, Role, wall_limit};
use crate::geometry::{Segment, Vec2, square};
use crate::surface::WALL_SLACK;

/// The first stage heeds at most this many neighbours.
const MAX_NEIGHBOURS: usize = 8;
/// Two agents may overlap by this share of the smaller radius. It lets them pass where there is just room.
const OVERLAP: f64 = 0.05;
/// Agents that were placed deeper in each other than this share of a radius part in any direction.
const DEEP_OVERLAP: f64 = 0.3;
/// Of the gap between two agents, each may use at least this share in one step.
const LEAST_SHARE: f64 = 0.2;

/// What came of avoiding.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub velocity: Vec2,
    /// The velocity that it would have had with no contact.
    pub unhindered: Vec2,
    /// True if it has walked on against a neighbour right ahead.
    pub is_pressing: bool,
    /// True if a neighbour with a higher rank, or one ahead in its queue, is in its way.
    pub defers: bool,
}

fn slack(one: &Body, other: &Body) -> f64 {
    OVERLAP * one.radius.min(other.radius)
}

/// True if a wall lies wholly behind a nearer one's line, which then keeps the agent from it too.
#[inline]
fn is_behind(wall: Segment, at: Vec2, nearer: &NearWall) -> bool {
    [wall.from, wall.to].iter().all(|&end| (at - end).dot(nearer.away) >= nearer.distance * (1.0 - 1e-9))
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
            && (self.me.role == Role::Fixed || !self.near.neighbours.iter().any(disturbs))
    }

    /// True if even a standing agent must react to a neighbour that does not insist.
    #[inline]
    fn is_intruding(&self, neighbour: &Neighbour, other: &Body) -> bool {
        neighbour.gap < -1.2 * slack(self.me, other) || other.role == Role::Fixed && other.velocity != Vec2::ZERO
    }

    #[inline]
    pub(super) fn avoid(&mut self, preferred: Vec2) -> Outcome {
        let mut outcome =
            Outcome { velocity: Vec2::ZERO, unhindered: Vec2::ZERO, is_pressing: false, defers: false };
        let (velocity, mut intent) = (self.motion.velocity, Vec2::ZERO);
        self.motion.inherited = Rank::NONE;
        if self.me.role != Role::Fixed {
            intent = self.choose_intent(preferred, &mut outcome);
        }
        let (change, most) = (intent - velocity, self.acceleration * self.scene.seconds);
        let is_within = change.length_squared() <= square(most);
        outcome.unhindered = if is_within { intent } else { velocity + change * (most / change.length()) };
        outcome.velocity = self.keep_safe(outcome.unhindered);
        self.motion.intent = intent;
        outcome
    }

    fn choose_intent(&mut self, mut preferred: Vec2, outcome: &mut Outcome) -> Vec2 {
        let (me, speed, is_standing) = (self.me, self.options.speed, preferred == Vec2::ZERO);
        let mut planes = [HalfPlane { normal: Vec2::ZERO, offset: 0.0 }; MAX_NEIGHBOURS];
        let (mut count, mut urgent, mut oncoming) = (0, 0, 0.0_f64);
        let mut pusher: Option<(Rank, Vec2)> = None;
        for neighbour in self.near.neighbours.iter().take(2 * MAX_NEIGHBOURS) {
            let other = &self.scene.bodies[neighbour.body as usize];
            if count == MAX_NEIGHBOURS {
                break;
            } else if self.near.is_walled_off(me.at, neighbour) {
                continue;
            }
            let (Neighbour { toward, distance, gap, .. }, contact) = (*neighbour, me.radius + other.radius);
            let is_ahead = toward.dot(me.heading) > 0.3;
            if is_ahead && me.heading.dot(other.heading) < -0.5 {
                let aside = me.heading.perp_dot(toward).abs() * distance / contact;
                oncoming = oncoming.max(1.0 - 0.5 * aside);
            }
            let mut encounter = Encounter { toward, distance, contact, horizon: me.horizon.min(other.horizon) };
            let mut right = me.right_of_way(other, toward);
            if right == RightOfWay::Own && gap < -1.2 * slack(me, other) {
                right = RightOfWay::Shared(0.5);
            }
            let (theirs, share) = match right {
                RightOfWay::Own => {
                    outcome.is_pressing |= is_ahead && gap < me.radius && other.heading.dot(me.heading) <= 0.0;
                    continue;
                }
                RightOfWay::Shared(_) if is_standing && !self.is_intruding(neighbour, other) => continue,
                RightOfWay::Shared(share) => (other.velocity, share),
                RightOfWay::Behind if other.intent.dot(toward) >= other.velocity.dot(toward) => (other.velocity, 1.0),
                RightOfWay::Behind | RightOfWay::Other => (other.intent, 1.0),
            };
            let gives_way = !matches!(right, RightOfWay::Shared(_));
            if gives_way {
                encounter.horizon *= 0.5;
                encounter.contact = contact.min(distance.max(contact - slack(me, other)));
                outcome.defers |= is_ahead && gap < me.radius;
            }
            planes[count] = encounter.avoid(me.velocity, theirs, share);
            let rank = if other.role == Role::Fixed { Rank::HIGHEST } else { other.rank };
            let may_push = right == RightOfWay::Other || other.role == Role::Fixed;
            if may_push && encounter.hits_standing(theirs) {
                if pusher.is_none_or(|(highest, _)| rank > highest) {
                    pusher = Some((rank, self.way_aside(toward, theirs)));
                }
                planes[urgent..=count].rotate_right(1);
                urgent += 1;
            }
            count += 1;
        }
        // Oncoming agents keep to the right, so that two streams form lanes.
        if oncoming > 0.0 {
            let tangent = 0.3 * oncoming;
            preferred = (preferred - preferred.perp() * tangent) / (1.0 + square(tangent)).sqrt();
        }
        if let Some((rank, aside)) = pusher {
            self.motion.inherited = rank.inherited();
            outcome.defers = true;
            preferred = preferred * 0.3 + aside * (0.5 * speed);
        }
        self.program.begin(preferred, speed);
        self.add_braking_for_walls();
        planes[..count].iter().for_each(|&plane| self.program.add(plane));
        self.program.best()
    }

    /// The direction in which to step out of the way of a neighbour that comes with this velocity.
    fn way_aside(&self, toward: Vec2, coming: Vec2) -> Vec2 {
        let across = coming.perp().normalize_or(toward.perp());
        let nearer = if across.dot(toward) < 0.0 { across } else { -across };
        let needed = self.ground.clearance + self.options.radius;
        let is_walled = |side: Vec2| {
            let mut close = self.near.walls.iter().take_while(|near| near.distance < needed);
            close.any(|near| near.away.dot(side) < -0.7)
        };
        if is_walled(nearer) { Vec2::ZERO } else { nearer }
    }

    /// Allows only the velocities from which the agent can stop before a wall.
    #[inline]
    fn add_braking_for_walls(&mut self) {
        let (at, clearance, walls) = (self.me.at, self.ground.clearance, &self.near.walls);
        let most = square(self.options.speed) / (2.0 * self.acceleration);
        for (index, near) in walls.iter().enumerate().take_while(|(_, near)| near.distance - clearance < most) {
            if !walls[..index].iter().any(|nearer| is_behind(near.wall, at, nearer)) {
                let gap = near.distance - clearance * (1.0 - 2.0 * WALL_SLACK);
                let offset = if gap >= 0.0 { -(2.0 * self.acceleration * gap).sqrt() } else { -4.0 * gap / self.pace };
                self.program.add(HalfPlane { normal: near.away, offset });
            }
        }
    }

    /// The velocity closest to this one that takes the agent into no wall and no neighbour.
    #[inline]
    fn keep_safe(&mut self, velocity: Vec2) -> Vec2 {
        let (me, seconds, speed) = (self.me, self.scene.seconds, velocity.length());
        if speed == 0.0 {
            return velocity;
        }
        // The result is never faster than the velocity, so things that are further away cannot matter.
        let (step, clearance) = (speed * seconds, self.ground.clearance * (1.0 - WALL_SLACK));
        self.program.begin(velocity, speed);
        for near in self.near.walls.iter().take_while(|near| near.distance - clearance < step) {
            let HalfPlane { normal, offset } = wall_limit(near.wall, me.at, velocity * seconds, clearance);
            self.program.require(HalfPlane { normal, offset: offset / seconds });
        }
        for &Neighbour { body, toward, gap, .. } in self.near.neighbours.iter().take_while(|near| near.gap < step / LEAST_SHARE) {
            let other = &self.scene.bodies[body as usize];
            if gap < -DEEP_OVERLAP * me.radius.min(other.radius) {
                continue;
            }
            // Each gets a share of the gap by how much it wants to close it.
            let [own, theirs] = [me.intent.dot(toward), -other.intent.dot(toward)].map(|want| want.max(1e-9));
            let share = (own / (own + theirs)).clamp(LEAST_SHARE, 1.0 - LEAST_SHARE);
            let room = (gap + slack(me, other)).max(0.0) * share;
            self.program.require(HalfPlane { normal: -toward, offset: -room / seconds });
        }
        self.program.safe_best()
    }
}
