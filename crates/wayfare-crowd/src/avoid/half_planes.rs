//! The velocities that one neighbour or one wall leaves to an agent.

use crate::geometry::{Segment, Vec2, square};

/// The velocities whose part along `normal` is at least `offset`.
#[derive(Clone, Copy, Debug, Default)]
pub struct HalfPlane {
    pub normal: Vec2,
    pub offset: f64,
}

impl HalfPlane {
    #[inline]
    pub fn allows(self, velocity: Vec2) -> bool {
        velocity.dot(self.normal) >= self.offset
    }
}

/// Two discs that may meet.
#[derive(Clone, Copy)]
pub struct Encounter {
    /// The direction from the agent to the other.
    pub toward: Vec2,
    pub distance: f64,
    /// The distance at which they touch.
    pub contact: f64,
    /// Collisions that are more than this many seconds away are ignored.
    pub horizon: f64,
}

impl Encounter {
    /// True if the other, at this velocity, would run into the agent if that stood still.
    #[inline]
    pub fn hits_standing(self, other: Vec2) -> bool {
        let position = self.toward * self.distance;
        let closest = Segment::new(position, position + other * self.horizon).closest(Vec2::ZERO);
        closest.length_squared() < square(0.98 * self.contact.min(self.distance))
            || self.distance < 0.9 * self.contact
    }

    /// The velocities with which the agent does its `share` of avoiding the other. See van den Berg et al.,
    /// "Reciprocal n-Body Collision Avoidance".
    #[inline]
    pub fn avoid(self, own: Vec2, other: Vec2, share: f64) -> HalfPlane {
        let Self { toward, distance, contact, horizon } = self;
        let closing = own - other;
        // The relative velocities that collide are a cone with a round tip. `limit` is how far its border
        // is from the origin, along `normal`, at the place that is closest to `closing`.
        let (normal, limit) = if distance <= contact {
            (-toward, 4.0 * (contact - distance) / horizon)
        } else {
            let from_tip = closing - toward * (distance / horizon);
            let (ahead, sine) = (from_tip.dot(toward), contact / distance);
            if ahead < 0.0 && square(ahead) > square(sine) * from_tip.length_squared() {
                let normal = from_tip / from_tip.length();
                (normal, (contact + distance * toward.dot(normal)) / horizon)
            } else {
                let side =
                    if toward.perp_dot(closing) > 0.0 { toward.perp() } else { -toward.perp() };
                (side * (1.0 - square(sine)).sqrt() - toward * sine, 0.0)
            }
        };
        HalfPlane { normal, offset: own.dot(normal) + share * (limit - closing.dot(normal)) }
    }
}

/// A half-plane of steps from `at` that keep some clearance from a wall, or at least come no closer to it.
///
/// Around a corner there are many. This takes one that suits the step that the agent wants, so that it can
/// enter a gap of its own width without slowing. `away` is the direction from the wall's closest point to `at`.
#[inline]
pub fn wall_limit(wall: Segment, at: Vec2, away: Vec2, step: Vec2, clearance: f64) -> HalfPlane {
    let facing = |normal: Vec2| {
        let offset = (wall.from - at).dot(normal).max((wall.to - at).dot(normal)) + clearance;
        HalfPlane { normal, offset }
    };
    let ahead = [1.0, 0.5].into_iter().map(|share| at + step * share);
    let normals = ahead.filter_map(|to| (to - wall.closest(to)).try_normalize());
    normals
        .map(facing)
        .find(|plane| plane.offset <= 0.0)
        .unwrap_or_else(|| HalfPlane { normal: away, offset: facing(away).offset.min(0.0) })
}
