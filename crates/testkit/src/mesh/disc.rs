//! The shortest paths of a disc among walls, by Dijkstra's algorithm over the tangents and the arcs of the
//! circles around the walls' ends. The unit's centre follows true arcs, so the lengths are exact.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::plane::{Point, between, clearance, closest, distance, gap, project};

/// Walls, and a disc that may touch them.
pub struct Disc {
    walls: Vec<[Point; 2]>,
    radius: f64,
    /// Subtracted from every point, for precision far from the origin.
    origin: Point,
    corners: Vec<Point>,
    /// The tangents between corners: the corner and the angle at each end.
    tangents: Vec<[(usize, f64); 2]>,
}

impl Disc {
    /// A disc of this radius among these walls.
    pub fn new(walls: &[[Point; 2]], radius: f64) -> Self {
        let origin = walls[0][0];
        let walls: Vec<_> = walls.iter().map(|wall| wall.map(|end| offset(origin, end))).collect();
        let mut corners = walls.concat();
        corners.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
        corners.dedup();
        let mut disc = Self { walls, radius, origin, corners, tangents: Vec::new() };
        for (b, &second) in disc.corners.iter().enumerate() {
            for (a, &first) in disc.corners[..b].iter().enumerate() {
                let (toward, cosine) =
                    (angle(first, second), 2.0 * radius / distance(first, second));
                let outer = [FRAC_PI_2, -FRAC_PI_2].map(|turn| [toward + turn; 2]);
                let inner = [1.0, -1.0].map(|sign| toward + sign * cosine.min(1.0).acos());
                for [from, to] in outer.into_iter().chain(inner.map(|from| [from, from + PI])) {
                    if disc.fits([disc.on_circle(a, from), disc.on_circle(b, to)]) {
                        disc.tangents.push([(a, from), (b, to)]);
                    }
                }
            }
        }
        disc
    }

    /// Whether the disc can move straight between two points, which may be the same.
    pub fn is_clear(&self, leg: [Point; 2]) -> bool {
        self.fits(leg.map(|end| offset(self.origin, end)))
    }

    /// The length of the shortest path. Infinite if there is none.
    pub fn distance(&self, from: Point, to: Point) -> f64 {
        let ends = [from, to].map(|end| offset(self.origin, end));
        if self.fits(ends) {
            return distance(ends[0], ends[1]);
        }
        // The two ends are the nodes 0 and 1. Every other node is a point of a circle.
        let (mut circles, mut moves, mut count) =
            (vec![Vec::new(); self.corners.len()], Vec::new(), 2);
        let mut node = |(corner, angle): (usize, f64)| {
            circles[corner].push((angle.rem_euclid(TAU), count));
            count += 1;
            (count - 1, self.on_circle(corner, angle))
        };
        for tangent in &self.tangents {
            let [(a, first), (b, second)] = tangent.map(&mut node);
            moves.push((a, b, distance(first, second)));
        }
        for (number, &end) in ends.iter().enumerate() {
            for (corner, &at) in self.corners.iter().enumerate() {
                let turn = (self.radius / distance(at, end)).min(1.0).acos();
                for touch in [turn, -turn].map(|turn| angle(at, end) + turn) {
                    if self.fits([end, self.on_circle(corner, touch)]) {
                        let (other, point) = node((corner, touch));
                        moves.push((number, other, distance(end, point)));
                    }
                }
            }
        }
        for (corner, circle) in circles.iter_mut().enumerate() {
            circle.sort_by(|a, b| a.0.total_cmp(&b.0));
            let blocked = self.blocked_angles(corner);
            for (&(first, a), &(last, b)) in circle.iter().zip(circle.iter().cycle().skip(1)) {
                let sweep = (last - first).rem_euclid(TAU);
                if blocked.iter().all(|at| (at - first).rem_euclid(TAU) > sweep) {
                    moves.push((a, b, self.radius * sweep));
                }
            }
        }
        shortest(count, &moves)
    }

    fn fits(&self, leg @ [a, b]: [Point; 2]) -> bool {
        let least = self.radius * (1.0 - 1e-12);
        self.walls.iter().all(|&wall| gap(wall, a) >= least && gap(wall, b) >= least)
            && (a == b || self.walls.iter().all(|&wall| clearance(wall, leg) >= least))
    }

    fn on_circle(&self, corner: usize, angle: f64) -> Point {
        let [x, y] = self.corners[corner];
        [x + self.radius * angle.cos(), y + self.radius * angle.sin()]
    }

    /// An angle in each blocked arc of a corner's circle. The circle is nearest to a wall where it
    /// faces the wall's closest point or one of its ends, or where it crosses it.
    fn blocked_angles(&self, corner: usize) -> Vec<f64> {
        let at = self.corners[corner];
        let near = self.walls.iter().filter(|&&wall| gap(wall, at) < 2.0 * self.radius);
        let probes = near.flat_map(|&wall @ [a, b]| {
            let foot = project(wall, at);
            let half =
                (self.radius.powi(2) - distance(between(a, b, foot), at).powi(2)).max(0.0).sqrt();
            let [one, other] =
                [half, -half].map(|along| between(a, b, foot + along / distance(a, b)));
            [a, b, closest(wall, at), one, other].map(|point| angle(at, point))
        });
        probes.filter(|&angle| !self.fits([self.on_circle(corner, angle); 2])).collect()
    }
}

fn offset(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

fn angle(from: Point, to: Point) -> f64 {
    (to[1] - from[1]).atan2(to[0] - from[0])
}

/// From node 0 to node 1, by moves that lead both ways.
fn shortest(nodes: usize, moves: &[(usize, usize, f64)]) -> f64 {
    let mut next = vec![Vec::new(); nodes];
    for &(a, b, length) in moves {
        next[a].push((b, length));
        next[b].push((a, length));
    }
    let mut open = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((bits, node))) = open.pop() {
        if node == 1 {
            return f64::from_bits(bits);
        }
        let onward = next[node].drain(..);
        open.extend(
            onward.map(|(to, length)| Reverse(((f64::from_bits(bits) + length).to_bits(), to))),
        );
    }
    f64::INFINITY
}
