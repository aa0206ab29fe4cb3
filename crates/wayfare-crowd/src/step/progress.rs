//! Noticing that an agent is held up, and what it then does: insist, look for a detour, and at last give up.
//!
//! Times are in paces. See [`Limits::pace`](crate::options::Limits::pace).

use serde::{Deserialize, Serialize};

use super::Step;
use super::avoidance::Outcome;
use crate::avoid::{Rank, Role};
use crate::geometry::Vec2;
use crate::planner::Need;
use crate::status::AgentReason;
use crate::trip::{Phase, Trip, Turn};

/// It insists after it has been held up for this long, and stops after twice as long of free walking.
const INSIST_PACES: f64 = 1.0;
/// A queue in which nobody has advanced for this long is jammed.
const JAM_PACES: f64 = 5.0;
/// An agent that has the right of way and still cannot move for this long gives its rank up.
const DEMOTE_PACES: f64 = 5.0;
/// After this much delay it looks for a detour. Each further look takes twice as much.
const DETOUR_PACES: f64 = 4.0;
/// It is stuck if neither it nor those around it have advanced for this long.
const STUCK_PACES: f64 = 30.0;
/// It is stuck if it has not advanced for this long, whatever the others do.
const HOPELESS_PACES: f64 = 300.0;
/// An agent that has been pushed off its goal this often in a row no longer pushes its way back.
const MAX_RETURNS: u32 = 12;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    /// The length of the rest of its route.
    pub remaining: f64,
    /// True if `remaining` is for a route that has since changed.
    pub has_new_route: bool,
    /// The least that has remained, and when that last fell by a radius.
    best: f64,
    pub best_at: f64,
    /// The same, except that it rises when the agent is pushed back.
    recent: f64,
    recent_at: f64,
    /// See [`Body::last_flow`](crate::avoid::Body::last_flow).
    pub last_flow: f64,
    /// When it last set out.
    began: f64,
    /// From 0, when it walks freely, to 1.
    pub impatience: f64,
    pub insists: bool,
    pub is_jammed: bool,
    /// True if it presses against others between walls, so that they should walk ahead of it.
    pub drives: bool,
    pub is_waiting: bool,
    still_for: f64,
    /// For how many more seconds it gives way to all, after it has pushed in vain.
    pub demoted_for: f64,
    /// The seconds that it has lost in this hold-up.
    pub delay: f64,
    detours: u32,
    /// How often it has been pushed off its goal, with no long rest between.
    pub returns: u32,
}

impl Progress {
    pub fn new(now: f64) -> Self {
        Self { has_new_route: true, ..Self::default() }.resumed(now)
    }

    pub fn resumed(&self, now: f64) -> Self {
        let Self { remaining, returns, .. } = *self;
        let [best_at, recent_at, last_flow, began] = [now; 4];
        let (best, recent, has_new_route) = (remaining, remaining, true);
        Self {
            remaining,
            has_new_route,
            best,
            best_at,
            recent,
            recent_at,
            last_flow,
            began,
            returns,
            ..Self::default()
        }
    }

    /// True if it has been pushed off its goal. It must not push others off theirs in turn, or that may never end.
    pub fn is_returning(&self) -> bool {
        self.returns > 0
    }

    /// Returns true if the agent is closer to its goal than ever before. `walked` is how far it has just come.
    fn measure(&mut self, remaining: f64, walked: f64, radius: f64, now: f64) -> bool {
        if std::mem::take(&mut self.has_new_route) {
            let shift = remaining + walked - self.remaining;
            (self.best, self.recent) = (self.best + shift, self.recent + shift);
        }
        (self.remaining, self.recent) = (remaining, self.recent.max(remaining));
        if remaining < self.recent - 4.0 * radius {
            (self.recent, self.recent_at) = (remaining, now);
        }
        let is_best = remaining < self.best - radius;
        if is_best {
            (self.best, self.best_at, self.last_flow) = (remaining, now, now);
        }
        is_best
    }
}

impl Step<'_> {
    #[inline]
    pub(super) fn record_progress(&mut self, trip: &mut Trip, preferred: Vec2, outcome: Outcome) {
        let (now, seconds, pace, radius) =
            (self.now(), self.scene.seconds, self.pace, self.options.radius);
        let (heading, is_queuing) = (trip.follower.heading, self.me.role == Role::Queuing);
        let (forward, wanted) = (self.motion.velocity.dot(heading), preferred.dot(heading));
        let remaining = trip.follower.distance_to(self.point().at, trip.route.end().along);
        let (is_pushed, is_planning) =
            (self.motion.yielding.rank != Rank::NONE, trip.is_planning());
        let (has_turn, progress) = (trip.has_turn(), &mut trip.progress);
        if progress.measure(remaining, forward * seconds, radius, now) {
            (trip.stuck, progress.demoted_for) = (None, 0.0);
        }
        progress.demoted_for = (progress.demoted_for - seconds).max(0.0);
        let is_held_up = self.motion.intent.dot(heading) < 0.5 * wanted
            || forward < 0.5 * outcome.unhindered.dot(heading);
        let rate = match (is_held_up, outcome.is_pressing && progress.insists) {
            (true, _) => 1.0,
            (false, true) => 0.0,
            (false, false) => -0.5,
        };
        progress.impatience =
            (progress.impatience + rate * seconds / (INSIST_PACES * pace)).clamp(0.0, 1.0);
        let threshold = if progress.insists { 0.01 } else { 1.0 };
        progress.insists = progress.impatience >= threshold && progress.returns <= MAX_RETURNS;
        let is_slow = forward < 0.3 * self.options.speed;
        progress.is_waiting = is_queuing
            || if progress.is_waiting {
                progress.impatience > 0.5
            } else {
                progress.impatience == 1.0 && is_slow && outcome.defers
            };
        let lost = if is_queuing || is_held_up { seconds } else { -0.5 * seconds };
        progress.delay = (progress.delay + lost).max(0.0);
        if trip.is_provisional {
            *progress =
                Progress { best_at: now, recent_at: now, last_flow: now, delay: 0.0, ..*progress };
        }
        let is_stalled = now - progress.best_at > 2.0 * pace;
        progress.drives = outcome.is_pressing
            && self.motion.yielding.drive.is_none()
            && (progress.drives || is_stalled || has_turn)
            && self.is_confined();
        progress.is_jammed = false;
        if progress.is_returning() && progress.detours == 0 && !is_pushed && !is_planning {
            (progress.detours, trip.wants) = (1, Some(Need::Detour));
        }
        if progress.delay > 0.0 || now - progress.best_at > pace {
            self.handle_hold_up(trip, outcome);
        }
    }

    fn handle_hold_up(&mut self, trip: &mut Trip, outcome: Outcome) {
        let (now, pace, radius, is_planning) =
            (self.now(), self.pace, self.options.radius, trip.is_planning());
        let mut is_crowded = self.me.role == Role::Queuing || trip.link == Turn::Granted;
        let progress = &mut trip.progress;
        for neighbour in self.near.neighbours.iter().take_while(|near| near.gap < 2.0 * radius) {
            progress.last_flow =
                progress.last_flow.max(self.scene.bodies[neighbour.body as usize].last_flow);
            is_crowded = true;
        }
        progress.is_jammed = now - progress.last_flow > JAM_PACES * pace;

        let is_still = self.motion.velocity.length() < 0.1 * self.options.speed;
        let is_in_vain = progress.insists && is_still && outcome.is_pressing && !outcome.defers;
        progress.still_for = if is_in_vain { progress.still_for + self.scene.seconds } else { 0.0 };
        if progress.still_for > DEMOTE_PACES * pace {
            trip.seniority = Rank::seniority(self.scene.clock.steps, trip.follower.heading);
            (progress.still_for, progress.demoted_for) = (0.0, 3.0 * DEMOTE_PACES * pace);
        }

        if progress.delay == 0.0 {
            progress.detours = progress.detours.min(1);
        } else if progress.delay > DETOUR_PACES * pace * f64::from(1 << progress.detours.min(16))
            && !is_planning
        {
            progress.detours += 1;
            trip.wants = Some(if is_crowded { Need::Detour } else { Need::Update });
        }

        let is_stuck = now - progress.last_flow.max(progress.recent_at) > STUCK_PACES * pace
            || now - progress.best_at > HOPELESS_PACES * pace;
        if is_stuck && !is_planning {
            let reason =
                if is_crowded { AgentReason::BlockedByAgents } else { AgentReason::BlockedByWalls };
            trip.stuck = Some(reason);
            trip.end(Phase::GaveUp(now));
        }
    }

    /// Keeps a step in which the agent cannot walk from counting as a hold-up.
    pub(super) fn pause(&self, trip: Option<&mut Trip>) {
        if let Some(trip) = trip {
            trip.progress = trip.progress.resumed(self.now());
        }
    }

    /// Sets a resting agent going again if it has been pushed off its goal or left short of it, or if its way may have opened.
    #[inline]
    pub(super) fn wake(&mut self, trip: &mut Trip) {
        let (now, is_pushed) = (self.now(), self.motion.yielding.rank != Rank::NONE);
        match trip.phase {
            Phase::Arrived(rest) if !is_pushed => {
                let has_rested = now - rest.since > HOPELESS_PACES * self.pace;
                let may_close_up = self.scene.last_change > rest.since
                    && (has_rested || trip.progress.returns < MAX_RETURNS);
                if rest.holds(self.point()) && !(may_close_up && self.is_left_behind(trip)) {
                    return;
                }
                trip.progress.returns =
                    if has_rested { 1 } else { trip.progress.returns.saturating_add(1) };
            }
            Phase::GaveUp(since) if now - since > DETOUR_PACES * self.pace => {
                let is_flowing = self.near.neighbours.iter().any(|neighbour| {
                    let other = &self.scene.bodies[neighbour.body as usize];
                    other.last_flow > since
                        || other.role == Role::Fixed && other.velocity != Vec2::ZERO
                });
                if !is_flowing && self.scene.last_change <= trip.progress.began {
                    return;
                }
                trip.progress.returns = 0;
            }
            _ => return,
        }
        trip.resume(self.scene.clock);
    }
}
