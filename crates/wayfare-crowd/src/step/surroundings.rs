//! The neighbours and the walls around an agent.

use super::Step;
use crate::avoid::Neighbour;
use crate::geometry::{Segment, Vec2, larger, square};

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
    let mixed =
        (one.min(other).wrapping_mul(0x9e37_79b9) ^ one.max(other)).wrapping_mul(0x85eb_ca6b);
    let direction = Vec2::new(f64::from(mixed >> 24), f64::from(mixed >> 16 & 255)) - 127.5;
    direction.normalize() * if one < other { 1.0 } else { -1.0 }
}

impl Step<'_> {
    /// Lists the bodies that are close, or that could come close before the agent's horizon.
    #[inline]
    pub(super) fn find_neighbours(&mut self) {
        let (me, close) = (self.me, self.close_gap());
        let Surroundings { found, neighbours, .. } = &mut *self.near;
        let (found, wish) =
            (self.scene.hash.list_near(me.at, me.reach, found), me.heading * self.options.speed);
        neighbours.clear();
        neighbours.resize(found.len(), Neighbour::default());
        let mut count = 0;
        for &body in found {
            let other = &self.scene.bodies[body as usize];
            let offset = other.at - me.at;
            let distance = offset.length();
            let is_apart = (distance > 1e-9 * me.radius) | (other.agent == me.agent);
            let toward =
                if is_apart { offset / distance } else { parting_direction(me.agent, other.agent) };
            let gap = distance - me.radius - other.radius;
            let closing = larger(wish.dot(toward), me.velocity.dot(toward))
                + larger(-other.intent.dot(toward), -other.velocity.dot(toward));
            let is_on_floor = other.height == me.height
                || (other.height - me.height).abs()
                    < self.scene.surface.floor_gap(me.radius.max(other.radius));
            neighbours[count] = Neighbour { body, distance, toward, gap };
            count += usize::from(
                (other.agent != me.agent)
                    & is_on_floor
                    & ((gap < close) | (gap < closing * me.horizon)),
            );
        }
        neighbours.truncate(count);
        neighbours.sort_unstable_by(|a, b| a.gap.total_cmp(&b.gap).then(a.body.cmp(&b.body)));
    }

    #[inline]
    pub(super) fn find_walls(&mut self) {
        let (point, clearance, radius) = (self.point(), self.ground.clearance, self.options.radius);
        let (range, slack) = (clearance + self.me.reach - radius, WALL_LIST_RADII * radius);
        if self
            .motion
            .walls_from
            .is_none_or(|from| from.at.distance_squared(point.at) > square(slack))
        {
            let walls = &mut self.motion.walls;
            walls.clear();
            self.ground.walls_near(self.motion.location, range + slack, |wall| walls.push(wall));
            // The order must not depend on which polygon an agent on an edge counts as being in.
            walls.sort_unstable_by_key(|wall| {
                (
                    wall.from.x.to_bits(),
                    wall.from.y.to_bits(),
                    wall.to.x.to_bits(),
                    wall.to.y.to_bits(),
                )
            });
            self.motion.walls_from = Some(point);
        }
        let near = &mut self.near.walls;
        near.clear();
        for &wall in
            self.motion.walls.iter().filter(|wall| wall.faces(point.at, self.ground.tolerance()))
        {
            let offset = point.at - wall.closest(point.at);
            if offset.length_squared() < square(range) {
                let distance = offset.length();
                let is_off = distance > 2.0 * self.ground.tolerance();
                let away =
                    if is_off { offset / distance } else { wall.span().perp().normalize_or_zero() };
                let place = near.partition_point(|other| other.distance <= distance);
                near.insert(place, NearWall { wall, distance, away });
            }
        }
    }
}
