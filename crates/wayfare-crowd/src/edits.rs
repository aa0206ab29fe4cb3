//! Following the edits of the map.

use crate::agent::Agent;
use crate::geometry::{Point, join_boxes};
use crate::planner::Need;
use crate::simulation::{Simulation, State};
use crate::surface::{Ground, GroundScratch, Location, Surface};

impl Simulation {
    /// Turns to another version of the map.
    pub fn show_map(&mut self, surface: Surface) {
        let Some(mut boxes) = surface.changes_since(&self.surface) else { return };
        join_boxes(&mut boxes);
        let before = std::mem::replace(&mut self.surface, surface);
        self.note_change();
        let State { agents, planner, changes, .. } = &mut self.state;
        planner.note_edit(&boxes);
        let mut covered = Vec::new();
        for index in agents.indexes() {
            let agent @ Agent { options, motion, limits, trip, .. } = agents.get(index);
            let is_near =
                boxes.iter().any(|area| area.grown(3.0 * limits.reach).contains(agent.point().at));
            let falls_short =
                trip.as_ref().is_some_and(|trip| trip.falls_short(options) && !trip.is_planning());
            let needs_check = is_near || motion.is_off_ground || !self.surface.has(motion.location);
            if agent.is_removed || !(needs_check || falls_short) {
                continue;
            }
            let Agent { id, options, motion, crossing, trip, .. } = agents.get_mut(index);
            if let Some(trip) = trip.as_mut().filter(|_| falls_short) {
                planner.request(*id, trip, Need::Update);
            }
            if needs_check && !options.kinematic && crossing.is_none() {
                let (point, mut ground) = (
                    motion.location.point,
                    Ground::new(&self.surface, options, &mut self.scratch.step.ground),
                );
                let (was_at, located) = (motion.location, ground.locate(point));
                motion.place(located, point);
                // One that only just fails to fit is pushed out as it moves.
                let room = located.and_then(|place| ground.fit(place));
                if room.is_none_or(|room| room.point.distance(point) > 0.02 * options.radius) {
                    covered.push((index, was_at));
                }
            }
        }
        changes.append(&mut boxes);
        join_boxes(changes);
        covered.into_iter().for_each(|(index, was_at)| self.move_out(index, &before, was_at));
    }

    /// Puts an agent at the nearest place where it fits and no other stands. If there is such a place that it could
    /// have walked straight to from `was_at` on the map `before`, it takes that one, and so crosses no older wall.
    pub fn move_out(&mut self, index: usize, before: &Surface, was_at: Location) {
        let agents = &mut self.state.agents;
        let agent @ Agent { options, .. } = agents.get(index);
        let (point, radius) = (agent.point(), options.radius);
        let range = 64.0 * radius
            + self
                .state
                .changes
                .iter()
                .map(|area| (area.high - area.low).max_element())
                .fold(0.0, f64::max);
        let others =
            agents.iter().filter(|other| other.id != agent.id && !other.motion.is_off_ground);
        let near =
            others.filter(|other| other.point().at.distance_squared(point.at) < range * range);
        let mut near = Vec::from_iter(near.map(|other| (other.point(), other.options.radius)));
        near.sort_unstable_by(|a, b| a.0.at.x.total_cmp(&b.0.at.x));
        let widest = radius + near.iter().map(|other| other.1).fold(0.0, f64::max);
        let is_free = |place: Point| {
            let first = near.partition_point(|other| other.0.at.x < place.at.x - widest);
            let mut beside =
                near[first..].iter().take_while(|other| other.0.at.x < place.at.x + widest);
            beside.all(|&(other, size)| other.distance(place) >= radius + size)
        };
        let mut scratch = GroundScratch::default();
        let mut old = Ground::new(before, options, &mut scratch);
        let mut was_in_sight = |place: Point| old.walk(was_at, place.at, 0.0).is_some();
        let mut ground = Ground::new(&self.surface, options, &mut self.scratch.step.ground);
        let nearest = ground.find_room(point, is_free);
        let room = match nearest {
            Some(room) if !was_in_sight(room.point) => {
                ground.find_room(point, |place| is_free(place) && was_in_sight(place)).or(nearest)
            }
            _ => nearest,
        };
        if room.is_some() {
            let Agent { motion, trip, .. } = agents.get_mut(index);
            motion.place(room, point);
            motion.stop();
            if let Some(trip) = trip {
                trip.wants = Some(Need::Route);
                trip.follower.look_now();
            }
        }
    }
}
