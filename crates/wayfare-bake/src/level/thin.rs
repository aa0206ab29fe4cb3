//! Takes vertices out of the surface for as long as it stays close to the ground and the walls.
//!
//! The hole that a vertex leaves is filled from its rim, and a wall only ever moves inward. So the
//! mesh cannot crack, overlap itself, close a passage or come nearer to a wall.

use super::fans::Fans;
use super::frame::Frame;
use super::lattice::{Plane, Point, covered, turn};
use super::surface::{Face, Surface};

/// How far a wall may move, in cells: enough to straighten a staircase of them at any angle.
const WALL_PLAY: f64 = 1.45;
/// The errors under a face may add up to this many tolerances, so a kerb cannot tilt a whole square.
const TOTAL_ERROR: f64 = 32.0;
/// Heights this close, in cell heights, are the same.
const EXACT: f64 = 1e-6;

pub fn thin(surface: &Surface, faces: Vec<Face>, frame: &Frame) -> Vec<Face> {
    let mut thinner = Thinner {
        surface,
        frame,
        fans: Fans::new(faces, surface.vertex_count()),
        tolerance: 0.0,
        wall_play: 0.0,
        rim: Vec::new(),
        ring: Vec::new(),
        filling: Vec::new(),
    };
    // What costs nothing goes first, so that the vertices on creases and corners are the last left.
    for (tolerance, wall_play) in [(EXACT, 0.0), (0.25, WALL_PLAY), (1.0, WALL_PLAY)] {
        (thinner.tolerance, thinner.wall_play) = (tolerance * frame.cell_height, wall_play);
        thinner.run();
    }
    thinner.fans.into_faces()
}

struct Thinner<'a> {
    surface: &'a Surface,
    frame: &'a Frame,
    fans: Fans,
    tolerance: f64,
    wall_play: f64,
    /// For the vertex in hand: the sides around it, the vertices still to be joined, and the new faces.
    rim: Vec<[u32; 2]>,
    ring: Vec<(u32, Point)>,
    filling: Vec<Face>,
}

impl Thinner<'_> {
    /// Works in rounds that take no two neighbours, which keeps the faces well shaped.
    fn run(&mut self) {
        let mut due: Vec<u32> = (0..self.surface.vertex_count() as u32).collect();
        let mut is_put_off = vec![false; due.len()];
        while !due.is_empty() {
            let mut next = Vec::new();
            for vertex in due {
                if is_put_off[vertex as usize] || self.fill_without(vertex).is_none() {
                    continue;
                }
                self.fans.replace(vertex, &self.filling);
                for &other in self.rim.as_flattened() {
                    if !std::mem::replace(&mut is_put_off[other as usize], true) {
                        next.push(other);
                    }
                }
            }
            next.iter().for_each(|&vertex| is_put_off[vertex as usize] = false);
            next.sort_unstable();
            due = next;
        }
    }

    /// Finds the faces that could take the place of those at a vertex.
    fn fill_without(&mut self, vertex: u32) -> Option<()> {
        let is_on_wall = self.gather(vertex)?;
        if is_on_wall && !self.can_move_wall(vertex) {
            return None;
        }
        let planes = || {
            let faces = self.rim.iter().map(|&[a, b]| [vertex, a, b]);
            faces.map(|face| Plane::through(face.map(|vertex| self.surface.point(vertex))))
        };
        let plane = planes().next()?;
        let is_planar = self.ring.iter().all(|&(_, [x, z, height])| {
            (plane.height(x, z) - height).abs() <= EXACT * self.frame.cell_height
        });
        // A sliver could be within the tolerance and still stand on end.
        let steepest = (!is_planar)
            .then(|| planes().map(|plane| plane.steepness()).fold(self.frame.cell_size, f64::max));
        let [(_, after), (_, before)] = [self.ring[0], *self.ring.last()?];
        if is_on_wall && !is_planar && !self.side_fits(before, after) {
            return None;
        }
        self.filling.clear();
        while self.ring.len() > 2 {
            let tip = self.best_ear(steepest)?;
            self.filling.push(self.ear(tip).map(|(vertex, _)| vertex));
            self.ring.remove(tip);
        }
        Some(())
    }

    /// Lists the vertices around one in order, and says whether they stop at a wall.
    fn gather(&mut self, vertex: u32) -> Option<bool> {
        let Self { rim, ring, surface, .. } = self;
        rim.clear();
        rim.extend(self.fans.rim(vertex));
        let mut starts = rim.iter().map(|side| side[0]);
        let is_on_wall = surface.walls.contains_key(&vertex);
        let first = starts.find(|&start| !is_on_wall || rim.iter().all(|side| side[1] != start))?;
        let after = |&at: &u32| rim.iter().find(|side| side[0] == at).map(|side| side[1]);
        let order = std::iter::successors(Some(first), after);
        ring.clear();
        ring.extend(
            order.take(rim.len() + usize::from(is_on_wall)).map(|at| (at, surface.point(at))),
        );
        Some(is_on_wall)
    }

    /// Whether the wall can go straight past a vertex.
    fn can_move_wall(&self, vertex: u32) -> bool {
        let [(last, to), between @ .., (first, from)] = &self.ring[..] else { return false };
        let tip = self.surface.point(vertex);
        let is_whole_island =
            between.is_empty() && !self.fans.rim(*first).any(|side| side[0] == *last);
        let skipped = std::iter::successors(Some(first), |at| self.surface.walls.get(at));
        turn(*from, tip, *to) >= 0.0
            && !is_whole_island
            && between.iter().all(|&(_, other)| !holds([*from, tip, *to], other))
            && skipped
                .take_while(|&at| at != last)
                .all(|&at| distance(self.surface.point(at), *from, *to) <= self.wall_play + 1e-9)
    }

    fn ear(&self, tip: usize) -> [(u32, Point); 3] {
        let last = self.ring.len() - 1;
        let (before, after) =
            (if tip == 0 { last } else { tip - 1 }, if tip == last { 0 } else { tip + 1 });
        [before, tip, after].map(|at| self.ring[at])
    }

    /// The vertex of the ring that the shortest side can cut off. Without `steepest`, any face fits.
    fn best_ear(&self, steepest: Option<f64>) -> Option<usize> {
        let mut best = (f64::INFINITY, None);
        for tip in 0..self.ring.len() {
            let ear = self.ear(tip);
            let face @ [a, b, c] = ear.map(|(_, point)| point);
            let length = (c[0] - a[0]).powi(2) + (c[1] - a[1]).powi(2);
            let is_in_the_way = |&(vertex, point): &(u32, Point)| {
                ear.iter().all(|corner| corner.0 != vertex) && holds(face, point)
            };
            if length < best.0
                && turn(a, b, c) > 0.0
                && !self.ring.iter().any(is_in_the_way)
                && steepest.is_none_or(|steepest| self.face_fits(face, steepest))
            {
                best = (length, Some(tip));
            }
        }
        best.1
    }

    fn face_fits(&self, face: [Point; 3], steepest: f64) -> bool {
        let (plane, mut total) = (Plane::through(face), 0.0);
        plane.steepness() <= steepest * 1.01
            && self.side_fits(face[0], face[2])
            && covered(face).all(|place @ [x, z]| {
                let height = plane.height(x as f64, z as f64);
                let error = (self.surface.ground(place, height) - height).abs();
                total += error;
                error <= self.tolerance && total <= TOTAL_ERROR * self.tolerance
            })
    }

    /// Tests a side wherever it passes between two lattice points, since it may meet none.
    fn side_fits(&self, from: Point, to: Point) -> bool {
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
        (1..steps as u32).all(|step| {
            let [x, z, height] = [0, 1, 2]
                .map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / steps);
            let low = [x as usize, z as usize];
            let past = [x - low[0] as f64, z - low[1] as f64];
            let high = [0, 1].map(|axis| low[axis] + usize::from(past[axis] > 0.0));
            let [low, high] = [low, high].map(|place| self.surface.ground(place, height));
            (low + (high - low) * (past[0] + past[1]) - height).abs() <= self.tolerance
        })
    }
}

/// Whether a point is in a face or on its sides.
fn holds([a, b, c]: [Point; 3], point: Point) -> bool {
    turn(a, b, point) >= 0.0 && turn(b, c, point) >= 0.0 && turn(c, a, point) >= 0.0
}

/// From a point to a segment, seen from above.
fn distance(point: Point, from: Point, to: Point) -> f64 {
    let [[x, z], [dx, dz]] = [point, to].map(|end| [end[0] - from[0], end[1] - from[1]]);
    let share = ((x * dx + z * dz) / (dx * dx + dz * dz)).clamp(0.0, 1.0);
    (x - share * dx).hypot(z - share * dz)
}
