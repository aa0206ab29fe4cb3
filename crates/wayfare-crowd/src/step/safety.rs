//! Keeping one step free of overlaps and walls.
//!
//! Each agent stays on its own side of a line through each gap, as in Zhou et al., "Fast, On-line Collision Avoidance for
//! Dynamic Vehicles Using Buffered Voronoi Cells". Standing still always does that, so there is always a safe velocity.

use super::Step;
use crate::avoid::{Body, HalfPlane, Neighbour, wall_limit};
use crate::geometry::{Vec2, larger};
use crate::surface::WALL_SLACK;

/// Two agents may overlap by this share of the smaller radius. It lets them pass where there is just room.
const OVERLAP: f64 = 0.05;
/// Agents that were placed deeper in each other than this share of a radius may part in any direction.
const DEEP_OVERLAP: f64 = 0.3;
/// Of the gap between two agents, each may use at least this share in one step.
const LEAST_SHARE: f64 = 0.2;

#[inline]
pub fn allowed_overlap(one: &Body, other: &Body) -> f64 {
    OVERLAP * one.radius.min(other.radius)
}

impl Step<'_> {
    /// A neighbour with a smaller gap than this matters whichever way it moves.
    #[inline]
    pub(super) fn close_gap(&self) -> f64 {
        larger(self.me.radius, self.options.speed * self.scene.seconds / LEAST_SHARE)
    }

    /// The velocity closest to this one that takes the agent into no wall and no neighbour.
    #[inline]
    pub(super) fn keep_safe(&mut self, velocity: Vec2) -> Vec2 {
        let (me, seconds, speed) = (self.me, self.scene.seconds, velocity.length());
        if speed == 0.0 {
            return velocity;
        }
        // The result is never faster than the velocity, so things that are further away cannot matter.
        let (step, clearance) = (speed * seconds, self.ground.clearance * (1.0 - WALL_SLACK));
        self.program.begin(velocity, speed);
        for near in self.near.walls.iter().take_while(|near| near.distance - clearance < step) {
            let HalfPlane { normal, offset } =
                wall_limit(near.wall, me.at, near.away, velocity * seconds, clearance);
            self.program.require(HalfPlane { normal, offset: offset / seconds });
        }
        for &Neighbour { body, toward, gap, .. } in
            self.near.neighbours.iter().take_while(|near| LEAST_SHARE * near.gap < step)
        {
            let other = &self.scene.bodies[body as usize];
            if gap >= -DEEP_OVERLAP * me.radius.min(other.radius) {
                // Each gets a share of the gap by how much it wants to close it.
                let (own, theirs) =
                    (larger(me.intent.dot(toward), 1e-9), larger(-other.intent.dot(toward), 1e-9));
                let share = (own / (own + theirs)).clamp(LEAST_SHARE, 1.0 - LEAST_SHARE);
                let room = (gap + allowed_overlap(me, other)).max(0.0) * share;
                self.program.require(HalfPlane { normal: -toward, offset: -room / seconds });
            }
        }
        self.program.safe_best()
    }
}
