//! Generates random floors, and starts, goals and obstacles for them.

use std::f64::consts::{FRAC_PI_4, TAU};

use super::plane::{Point, between, edges, holds, rectangle};
use super::{Floor, triangles};
use crate::{Rng, pick};

impl Floor {
    /// A floor of any of the kinds below. It may be rotated, scaled and far from the origin. After a
    /// rotation, points that were collinear are only nearly so.
    pub fn random(rng: &mut Rng) -> Self {
        let jitter = pick(rng, &[0.0, 0.0, 0.0, 0.24, 0.24, 1e-3, 1e-6]);
        let floor = Self::jittered(rng, jitter, true);
        let any_angle = TAU * rng.f64();
        let (sin, cos) = pick(rng, &[0.0, 0.0, FRAC_PI_4, any_angle]).sin_cos();
        let scale = pick(rng, &[1.0, 1.0, 0.1, 1e-3, 730.0]);
        let [left, top] = pick(rng, &[[0.0; 2], [0.0; 2], [-3.0, -2.0], [5e5, -4e6]]);
        floor.moved(|[x, y]| [left + x * cos - y * sin, top + x * sin + y * cos].map(|v| v * scale))
    }

    /// A floor with its vertices at whole numbers, so that many are exactly collinear.
    pub fn lattice(rng: &mut Rng) -> Self {
        Self::jittered(rng, 0.0, true)
    }

    /// A lattice of up to 9 by 9 cells, its points moved by up to `jitter`, cut into random
    /// triangles or larger polygons. Some are left out, as holes that often touch at a corner.
    pub fn jittered(rng: &mut Rng, jitter: f64, may_join: bool) -> Self {
        let size = [rng.usize(2..=9), rng.usize(2..=9)];
        let mut polygons = triangles::lattice(rng, size, jitter);
        let count = polygons.len();
        let [flips, joins] = [[0, 1, 6], [0, 1, 4]].map(|rounds| count * pick(rng, &rounds));
        triangles::flip(rng, &mut polygons, flips, jitter.clamp(1e-6, 1e-3) / 10.0);
        triangles::join(rng, &mut polygons, if may_join { joins } else { 0 });
        rng.shuffle(&mut polygons);
        let holes = pick(rng, &[0.03, 0.1, 0.15, 0.2, 0.35]) * polygons.len() as f64;
        let mut floor = Self::new(polygons.split_off(holes as usize));
        if rng.u8(..4) == 0 {
            let shared = floor.edges().into_iter().filter(|edge| edge.outer > Some(edge.inner));
            floor.fences = shared.filter(|_| rng.u8(..10) == 0).map(|edge| edge.ends).collect();
        }
        floor
    }

    /// Moves every vertex. The function must keep the winding.
    pub fn moved(mut self, place: impl Fn(Point) -> Point) -> Self {
        let corners = self.polygons.iter_mut().flat_map(|(outline, _)| outline);
        corners.chain(self.fences.iter_mut().flatten()).for_each(|at| *at = place(*at));
        self
    }

    /// Gives each polygon a random one of these classes.
    pub fn painted(mut self, rng: &mut Rng, classes: &[char]) -> Self {
        self.polygons.iter_mut().for_each(|(_, class)| *class = pick(rng, classes));
        self
    }

    /// A start or a goal: a vertex, a point on an edge or a point inside. It may be in a blocked area or an
    /// obstacle, and rounding may have put it just beside a wall: see [`Oracle::readings`](super::Oracle::readings).
    pub fn any_end(&self, rng: &mut Rng) -> Point {
        let outline = &self.polygons[rng.usize(..self.polygons.len())].0;
        let [a, b] = pick(rng, &edges(outline).collect::<Vec<_>>());
        match rng.u8(..6) {
            0 | 1 => a,
            2 => between(a, b, 0.5),
            3 if !self.obstacles.is_empty() => {
                let ([low, high], at) = (self.bounds(), pick(rng, &self.obstacles.concat()));
                [0, 1].map(|i| at[i].clamp(low[i], high[i]))
            }
            _ => between(between(a, b, rng.f64()), pick(rng, outline), rng.f64()),
        }
    }

    /// Such a point that is on a polygon, and that no tolerance moves. Tests that need one exact point use it.
    pub fn random_end(&self, rng: &mut Rng) -> Point {
        let is_exact = |&point: &Point| {
            self.polygons.iter().any(|(outline, _)| holds(outline, point))
                && self.walls_beside(point).is_empty()
        };
        let mut points = std::iter::repeat_with(|| self.any_end(rng)).take(10_000);
        points.find(is_exact).expect("a point clear of the walls")
    }

    /// A point in the bounding box, on the mesh or off it.
    pub fn random_place(&self, rng: &mut Rng) -> Point {
        let [low, high] = self.bounds();
        [0, 1].map(|i| low[i] + rng.f64() * (high[i] - low[i]))
    }

    /// A box, a diamond, a triangle, an L or a U with its vertices at multiples of 0.5. On a [`lattice`](Self::lattice)
    /// they often touch walls and each other.
    pub fn lattice_obstacle(&self, rng: &mut Rng) -> Vec<Point> {
        let [w, h] = [0; 2].map(|_| f64::from(rng.u8(1..=3)));
        let shape = match rng.u8(..7) {
            0 => vec![[w, 0.0], [0.0, h], [-w, 0.0], [0.0, -h]],
            1 => vec![[0.0, 0.0], [w, 0.0], [0.0, h]],
            2 => {
                [[0, 0], [3, 0], [3, 1], [1, 1], [1, 2], [0, 2]].map(|at| at.map(f64::from)).into()
            }
            3 => [[0, 0], [3, 0], [3, 2], [2, 2], [2, 1], [1, 1], [1, 2], [0, 2]]
                .map(|at| at.map(f64::from))
                .into(),
            _ => rectangle([0.0; 2], [w, h]),
        };
        let corner = self.random_place(rng).map(|x| (2.0 * x).round() / 2.0);
        let steps = [0; 2].map(|_| pick(rng, &[0.5, -0.5]));
        shape.into_iter().map(|at| [0, 1].map(|i| corner[i] + steps[i] * at[i])).collect()
    }

    /// A star of 3 to 8 corners, often concave, in general position.
    pub fn random_obstacle(&self, rng: &mut Rng) -> Vec<Point> {
        let ([x, y], corners) = (self.random_place(rng), rng.u8(3..=8));
        let (reach, turn) = (self.size() * pick(rng, &[0.02, 0.1, 0.25]), rng.f64());
        let corner = |i| {
            let angle = TAU * (turn + (f64::from(i) + 0.4 * rng.f64()) / f64::from(corners));
            let radius = reach * (0.2 + 0.8 * rng.f64());
            [x + radius * angle.cos(), y + radius * angle.sin()]
        };
        (0..corners).map(corner).collect()
    }
}
