//! Getting a resting agent out of a corner, or out of the mouth of a gap that is too narrow for it.
//!
//! Pushing it only wedges it tighter. So after a while it takes the right of way for a moment, and walks out.

use serde::{Deserialize, Serialize};

use super::{Step, Yielding};
use crate::avoid::Rank;
use crate::geometry::Vec2;

/// It escapes once it has been pushed into a corner for this many paces.
const WEDGED_PACES: f64 = 4.0;
/// It then walks for this many.
const ESCAPE_PACES: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Escape {
    wedged_for: f64,
    until: f64,
    heading: Vec2,
}

impl Step<'_> {
    #[inline]
    pub(super) fn is_escaping(&self) -> bool {
        self.now() < self.motion.escape.until
    }

    /// The velocity that a resting agent prefers.
    #[inline]
    pub(super) fn escape_velocity(&self) -> Vec2 {
        if self.is_escaping() {
            self.motion.escape.heading * self.options.speed
        } else {
            Vec2::ZERO
        }
    }

    /// Begins an escape if it is due, and gives an escaping agent its rank.
    #[inline]
    pub(super) fn update_escape(&mut self) {
        let is_pushed = self.motion.yielding.rank != Rank::NONE && !self.is_escaping();
        let way_out = is_pushed.then(|| self.way_out()).flatten();
        let (now, escape) = (self.now(), &mut self.motion.escape);
        escape.wedged_for = way_out.map_or(0.0, |_| escape.wedged_for + self.scene.seconds);
        if let Some(out) = way_out.filter(|_| escape.wedged_for > WEDGED_PACES * self.pace) {
            // It bears left and right by turns, so that it is not pushed straight back each time.
            let side = if escape.heading.perp_dot(out) > 0.0 { 0.7 } else { -0.7 };
            escape.heading = (out + out.perp() * side).normalize();
            escape.until = now + ESCAPE_PACES * self.pace;
        }
        if self.is_escaping() {
            let rank = Rank::new(true, i16::MAX.into(), u64::MAX);
            self.motion.yielding = Yielding { rank, steps_aside: true, drive: None };
        }
    }

    /// The direction out of a corner, if the agent touches two walls that make one.
    fn way_out(&self) -> Option<Vec2> {
        let touch = self.ground.clearance + 0.1 * self.me.radius;
        let mut touching = self.near.walls.iter().take_while(|near| near.distance < touch);
        let first = touching.next()?.away;
        let second = touching.find(|near| (-0.99..0.7).contains(&near.away.dot(first)))?.away;
        Some((first + second).normalize())
    }
}
