//! Finding the allowed velocity that is closest to a preferred one.

use super::HalfPlane;
use crate::geometry::{Vec2, square};

/// An incremental linear program in two dimensions, as in Seidel, "Small-Dimensional Linear Programming and
/// Convex Hulls Made Easy". Half-planes come in order of importance. One that contradicts the earlier ones is
/// met as nearly as they allow.
#[derive(Clone, Default)]
pub struct LinearProgram {
    planes: Vec<HalfPlane>,
    preferred: Vec2,
    max_speed: f64,
    best: Vec2,
}

impl LinearProgram {
    pub fn begin(&mut self, preferred: Vec2, max_speed: f64) {
        self.planes.clear();
        (self.preferred, self.max_speed) = (preferred, max_speed);
        self.best = preferred.clamp_length_max(max_speed);
    }

    pub fn best(&self) -> Vec2 {
        self.best
    }

    #[inline]
    pub fn add(&mut self, mut plane: HalfPlane) {
        if !plane.allows(self.best) {
            plane.offset = self.meet(plane);
        }
        self.planes.push(plane);
    }

    /// Moves the best velocity into a half-plane, or toward it. Returns the offset that it has reached.
    fn meet(&mut self, HalfPlane { normal, offset }: HalfPlane) -> f64 {
        let (mut reached, mut missed, mut trial) = (self.best.dot(normal), offset, offset);
        for _ in 0..4 {
            match self.best_on_line(normal, trial) {
                Some(best) => (self.best, reached) = (best, trial),
                None => missed = trial.min(self.max_speed),
            }
            if reached == offset {
                break;
            }
            trial = (reached + missed) / 2.0;
        }
        reached
    }

    /// The best velocity on the border of a half-plane, if the others allow any there.
    fn best_on_line(&self, normal: Vec2, offset: f64) -> Option<Vec2> {
        let (origin, direction) = (normal * offset, normal.perp());
        let half_chord =
            Some(square(self.max_speed) - square(offset)).filter(|&s| s >= 0.0)?.sqrt();
        let (mut low, mut high) = (-half_chord, half_chord);
        for plane in &self.planes {
            let (slope, need) =
                (plane.normal.dot(direction), plane.offset - plane.normal.dot(origin));
            if slope > 1e-9 {
                low = low.max(need / slope);
            } else if slope < -1e-9 {
                high = high.min(need / slope);
            } else if need > 1e-9 * self.max_speed {
                return None;
            }
        }
        (low <= high).then(|| origin + direction * self.preferred.dot(direction).max(low).min(high))
    }

    /// The best velocity, shortened until it is in every half-plane. They must all allow standing still.
    pub fn safe_best(&self) -> Vec2 {
        let share = |plane: &HalfPlane| {
            let along = self.best.dot(plane.normal);
            if along < plane.offset - 1e-9 * self.max_speed { plane.offset / along } else { 1.0 }
        };
        self.best * self.planes.iter().map(share).fold(1.0, f64::min)
    }

    /// Like `add`, for a half-plane that `safe_best` must keep even if rounding makes it seem to contradict the others.
    #[inline]
    pub fn require(&mut self, plane: HalfPlane) {
        if !plane.allows(self.best) {
            self.meet(plane);
        }
        self.planes.push(plane);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_sampled_velocity_beats_the_best() {
        wayfare_testkit::for_seeds(200, |rng| {
            let mut vector = || Vec2::new(rng.f64() * 2.0 - 1.0, rng.f64() * 2.0 - 1.0);
            let (preferred, mut program) = (vector() * 2.0, LinearProgram::default());
            let planes = [(); 6]
                .map(|()| HalfPlane { normal: vector().normalize(), offset: -vector().x.abs() });
            program.begin(preferred, 1.0);
            planes.into_iter().for_each(|plane| program.require(plane));
            let best = program.safe_best();
            assert!(best.length() <= 1.0 + 1e-9);
            assert!(planes.iter().all(|plane| best.dot(plane.normal) >= plane.offset - 1e-9));
            for sample in (0..2000).map(|_| vector()).filter(|sample| sample.length() <= 1.0) {
                let is_allowed = planes.iter().all(|plane| plane.allows(sample));
                assert!(
                    !is_allowed || sample.distance(preferred) >= best.distance(preferred) - 1e-9
                );
            }
        });
    }
}
