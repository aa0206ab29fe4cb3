//! Surfaces with hills, holes and areas: an oracle for their cheapest paths, and a validator.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::plane::{Point, between, distance, edges, gap, holds, middle, twice_area};
use super::triangles::{flip, lattice};
use crate::{Rng, pick};

/// x, the height, and z.
pub type Place = [f64; 3];

/// One floor of triangles, each with its terrain class.
#[derive(Clone, Debug)]
pub struct Surface {
    /// Counter-clockwise in a plot of x against z.
    pub triangles: Vec<([Place; 3], char)>,
    /// The cost of each class that is in use.
    pub costs: Vec<(char, f64)>,
}

fn plan([x, _, z]: Place) -> Point {
    [x, z]
}

fn length(a: Place, b: Place) -> f64 {
    distance(plan(a), plan(b)).hypot(a[1] - b[1])
}

impl Surface {
    /// It may be level or hilly, of fat or thin triangles, and of one cost or of costs from 0.5 to 10, which
    /// lie in patches or at random.
    pub fn random(rng: &mut Rng) -> Self {
        let cells = [0; 2].map(|_| pick(rng, &[3, 6, 10]));
        Self::of_size(rng, cells)
    }

    /// The same, with two triangles for each of this many cells along x and z.
    pub fn of_size(rng: &mut Rng, cells: [usize; 2]) -> Self {
        let mut outlines = lattice(rng, cells, 0.24);
        let flips = pick(rng, &[0, 0, 10]);
        // Each flip searches all the triangles that it is given.
        outlines.chunks_mut(400).for_each(|part| flip(rng, part, flips * part.len(), 0.01));
        let (stretch, amplitude) = (pick(rng, &[1.0, 1.0, 8.0]), pick(rng, &[0.0, 0.4, 1.2]));
        let phases = [0; 2].map(|_| 7.0 * rng.f64());
        let lift = |[x, z]: Point| {
            [
                stretch * x,
                amplitude * ((0.9 * x + phases[0]).sin() + (0.4 * x + 0.8 * z + phases[1]).cos()),
                z,
            ]
        };
        let classes = ['a', 'b', 'c', 'd'];
        let (patch_count, holes) = (pick(rng, &[1, 6, 6, 200]), pick(rng, &[0.0, 0.1]));
        let patch_count = patch_count * pick(rng, &[1, cells[0] * cells[1] / 100]).max(1);
        let patches: Vec<_> = (0..patch_count)
            .map(|_| (cells.map(|side| side as f64 * rng.f64()), pick(rng, &classes)))
            .collect();
        let class = |at: Point| {
            patches
                .iter()
                .min_by(|a, b| distance(a.0, at).total_cmp(&distance(b.0, at)))
                .map_or('a', |patch| patch.1)
        };
        let kept = outlines.iter().filter(|_| rng.f64() >= holes);
        let triangles = kept
            .map(|outline| ([0, 1, 2].map(|at| lift(outline[at])), class(middle(outline))))
            .collect();
        Self {
            triangles,
            costs: classes.map(|class| (class, pick(rng, &[0.5, 1.0, 1.0, 2.0, 4.0, 10.0]))).into(),
        }
    }

    /// A place inside one of the triangles.
    pub fn random_place(&self, rng: &mut Rng) -> Place {
        let ([a, b, c], _) = self.triangles[rng.usize(..self.triangles.len())];
        between(a, between(b, c, 0.01 + 0.98 * rng.f64()), 0.01 + 0.98 * rng.f64())
    }

    /// True if it is level, and all of it costs the same.
    pub fn is_level_and_uniform(&self) -> bool {
        let ([first, ..], class) = self.triangles[0];
        self.triangles.iter().all(|&(corners, other)| {
            self.cost(other) == self.cost(class)
                && corners.iter().all(|corner| corner[1] == first[1])
        })
    }

    fn cost(&self, class: char) -> f64 {
        self.costs.iter().find(|entry| entry.0 == class).map_or(1.0, |entry| entry.1)
    }

    /// The cost of the cheapest path that crosses each edge at one of this many equal pieces' ends, by
    /// Dijkstra's algorithm. Some path achieves it.
    pub fn cheapest(&self, from: Place, to: Place, pieces: u32) -> f64 {
        let (mut points, mut owners) = (vec![from, to], vec![Vec::new(); 2]);
        let (mut members, mut numbers) = (vec![Vec::new(); self.triangles.len()], HashMap::new());
        for (triangle, (corners @ [a, b, c], _)) in self.triangles.iter().enumerate() {
            members[triangle]
                .extend((0..2).filter(|&end| holds(&corners.map(plan), plan(points[end]))));
            for [a, b] in
                [[*a, *b], [*b, *c], [*c, *a]].map(|[a, b]| if a < b { [a, b] } else { [b, a] })
            {
                let first =
                    *numbers.entry([a, b].map(|end| end.map(f64::to_bits))).or_insert_with(|| {
                        points.extend(
                            (0..=pieces)
                                .map(|piece| between(a, b, f64::from(piece) / f64::from(pieces))),
                        );
                        points.len() - 1 - pieces as usize
                    });
                members[triangle].extend(first..=first + pieces as usize);
            }
            owners.resize(points.len(), Vec::new());
            members[triangle].iter().for_each(|&point| owners[point].push(triangle));
        }
        let (mut costs, mut open) =
            (vec![f64::INFINITY; points.len()], BinaryHeap::from([Reverse((0, 0))]));
        costs[0] = 0.0;
        while let Some(Reverse((bits, point))) = open.pop().filter(|entry| entry.0.1 != 1) {
            for &triangle in
                owners[point].iter().filter(|_| bits == costs[point].to_bits()).collect::<Vec<_>>()
            {
                let rate = self.cost(self.triangles[triangle].1);
                for &next in &members[triangle] {
                    let [a, b] = [points[point], points[next]];
                    let squares: f64 =
                        (0..3).map(|axis| (a[axis] - b[axis]) * (a[axis] - b[axis])).sum();
                    let cost = costs[point] + rate * squares.sqrt();
                    if cost < costs[next] {
                        costs[next] = cost;
                        open.push(Reverse((cost.to_bits(), next)));
                    }
                }
            }
        }
        costs[1]
    }

    /// What a unit pays to follow a path. `None` if a part of it is off the surface.
    pub fn walk(&self, path: &[Place]) -> Option<f64> {
        let mut total = 0.0;
        for leg in path.windows(2) {
            let [from, to] = [leg[0], leg[1]].map(plan);
            let mut shares = vec![0.0, 1.0];
            let is_near = |(corners, _): &&([Place; 3], char)| {
                let is_apart = |axis: usize| {
                    let (low, high) =
                        (from[axis].min(to[axis]) - 1e-9, from[axis].max(to[axis]) + 1e-9);
                    let along = corners.map(|corner| plan(corner)[axis]);
                    along.iter().all(|&at| at < low) || along.iter().all(|&at| at > high)
                };
                !is_apart(0) && !is_apart(1)
            };
            let near = Self {
                triangles: self.triangles.iter().filter(is_near).copied().collect(),
                costs: self.costs.clone(),
            };
            for (corners, _) in &near.triangles {
                let crossings = edges(&corners.map(plan))
                    .map(|[a, b]| [from, to].map(|end| twice_area(a, b, end)))
                    .collect::<Vec<_>>();
                shares.extend(
                    crossings
                        .into_iter()
                        .map(|[near, far]| near / (near - far))
                        .filter(|share| (0.0..1.0).contains(share)),
                );
            }
            shares.sort_by(f64::total_cmp);
            for piece in shares.windows(2) {
                let rate = near.rate_at(between(leg[0], leg[1], piece[0].midpoint(piece[1])))?;
                total += rate * (piece[1] - piece[0]) * length(leg[0], leg[1]);
            }
        }
        Some(total)
    }

    /// The least cost among the triangles that a place is on.
    fn rate_at(&self, place: Place) -> Option<f64> {
        let is_on = |corners: &[Place; 3]| {
            let (outline @ [a, b, c], at) = (corners.map(plan), plan(place));
            let weights =
                [[b, c], [c, a], [a, b]].map(|[p, q]| twice_area(p, q, at) / twice_area(a, b, c));
            let height: f64 =
                weights.iter().zip(corners).map(|(weight, corner)| weight * corner[1]).sum();
            (height - place[1]).abs() < 1e-7
                && (holds(&outline, at) || edges(&outline).any(|edge| gap(edge, at) < 1e-11))
        };
        self.triangles
            .iter()
            .filter(|(corners, _)| is_on(corners))
            .map(|&(_, class)| self.cost(class))
            .reduce(f64::min)
    }
}
