//! The neighbours and the walls around an agent.

use super::Step;
use crate::avoid::Neighbour;
use crate::geometry::{Segment, Vec2, square};

/// An agent lists its walls again once it has gone this many radii.
const WALL_LIST_RADII: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct NearWall {
    pub wall: Segment,
    pub distance: f64,
    /// The direction from its closest point to the agent.
    pub away: Vec2,
}

#[derive(Clone, Default)]
pub struct Surroundings {
    pub found: Vec<u32>,
    /// Those on the agent's floor, the nearest first.
    pub neighbours: Vec<Neighbour>,
    /// Those that face the agent, the nearest first.
    pub walls: Vec<NearWall>,
}

impl Surroundings {
    /// True if a wall stands between a position and a neighbour.
    #[inline]
    pub fn is_walled_off(&self, at: Vec2, neighbour: &Neighbour) -> bool {
        let line = Segment::new(at, at + neighbour.toward * neighbour.distance);
        let mut between = self.walls.iter().take_while(|near| near.distance < neighbour.distance);
        between.any(|near| near.wall.crosses(line))
    }
}

/// A direction from one agent to another that is on the same spot. It is opposite for the two of them.
fn parting_direction(one: u32, other: u32) -> Vec2 {
    let mixed = (one.min(other).wrapping_mul(0x9e37_79b9) ^ one.max(other)).wrapping_mul(0x85eb_ca6b);
    let direction = Vec2::new(f64::from(mixed >> 24), f64::from(mixed >> 16 & 255)) - 127.5;
    direction.normalize() * if one < other { 1.0 } else { -1.0 }
}

impl Step<'_> {
    #[inline]
    pub(super) fn find_neighbours(&mut self) {
        let (me, Surroundings { found, neighbours, .. }) = (self.me, &mut *self.near);
        self.scene.hash.list_near(me.at, me.reach, found);
        neighbours.clear();
        for &body in found.iter() {
            let other = &self.scene.bodies[body as usize];
            let is_on_floor = || {
                (other.height - me.height).abs() < self.scene.surface.floor_gap(me.radius.max(other.radius))
            };
            if other.agent != me.agent && (other.height == me.height || is_on_floor()) {
                let distance = me.at.distance(other.at);
                let toward = match distance > 1e-9 * me.radius {
                    true => (other.at - me.at) * distance.recip(),
                    false => parting_direction(me.agent, other.agent),
                };
                neighbours.push(Neighbour { body, distance, toward, gap: distance - me.radius - other.radius });
            }
        }
        neighbours.sort_unstable_by(|a, b| a.gap.total_cmp(&b.gap).then(a.body.cmp(&b.body)));
    }

    #[inline]
    pub(super) fn find_walls(&mut self) {
        let (point, clearance, radius) = (self.point(), self.ground.clearance, self.options.radius);
        let (range, slack) = (clearance + self.me.reach - radius, WALL_LIST_RADII * radius);
        if self.motion.walls_from.is_none_or(|from| from.at.distance_squared(point.at) > square(slack)) {
            let walls = &mut self.motion.walls;
            walls.clear();
            self.ground.walls_near(self.motion.location, range + slack, |wall| walls.push(wall));
            // The order must not depend on which polygon an agent on an edge counts as being in.
            walls.sort_unstable_by_key(|wall| [wall.from.x, wall.from.y, wall.to.x, wall.to.y].map(f64::to_bits));
            self.motion.walls_from = Some(point);
        }
        let near = &mut self.near.walls;
        near.clear();
        for &wall in self.motion.walls.iter().filter(|wall| wall.faces(point.at, 0.25 * clearance)) {
            let offset = point.at - wall.closest(point.at);
            if offset.length_squared() < square(range) {
                let distance = offset.length();
                let is_off = distance > 0.01 * clearance;
                let away = if is_off { offset / distance } else { wall.span().perp().normalize_or_zero() };
                let place = near.partition_point(|other| other.distance <= distance);
                near.insert(place, NearWall { wall, distance, away });
            }
        }
    }
}
