//! Mesh decimation: removing vertices while the mesh stays close to the ground and the walls.
//!
//! The hole that a vertex leaves is triangulated by ear clipping, and a wall only ever moves
//! inward. So the mesh cannot crack, overlap itself, close a passage or come nearer to a wall.

use wayfare::{Error, Monitor};

use super::dense_mesh::{DenseMesh, Face};
use super::fans::Fans;
use super::lattice::{Plane, Point, orientation, rasterise};
use super::voxel_grid::VoxelGrid;

/// How far a wall may move, in cells. It is enough to straighten a staircase of cells at any angle.
const MAX_WALL_SHIFT: f64 = 1.45;
/// The height errors under a face may add up to this many tolerances, so that a kerb cannot tilt a
/// large face.
const MAX_TOTAL_ERROR: f64 = 32.0;
/// Heights that differ by no more than this, in cell heights, count as equal.
const EXACT: f64 = 1e-6;

pub fn decimate(
    dense_mesh: &DenseMesh,
    faces: Vec<Face>,
    voxel_grid: &VoxelGrid,
    monitor: Monitor,
) -> Result<Vec<Face>, Error> {
    let mut decimator = Decimator {
        dense_mesh,
        voxel_grid,
        fans: Fans::new(faces, dense_mesh.vertex_count()),
        tolerance: 0.0,
        max_wall_shift: 0.0,
        rim: Vec::new(),
        ring: Vec::new(),
        new_faces: Vec::new(),
    };
    // Vertices that add no error go first, so those on creases and corners are left until last.
    let passes = [
        (EXACT, 0.0, monitor.part(0.0, 0.6)),
        (0.25, MAX_WALL_SHIFT, monitor.part(0.6, 0.9)),
        (1.0, MAX_WALL_SHIFT, monitor.part(0.9, 1.0)),
    ];
    for (tolerance, max_wall_shift, monitor) in passes {
        (decimator.tolerance, decimator.max_wall_shift) =
            (tolerance * voxel_grid.cell_height, max_wall_shift);
        decimator.run(monitor)?;
    }
    Ok(decimator.fans.into_faces())
}

struct Decimator<'a> {
    dense_mesh: &'a DenseMesh,
    voxel_grid: &'a VoxelGrid,
    fans: Fans,
    tolerance: f64,
    max_wall_shift: f64,
    /// For the current vertex: the far edges of its faces, the vertices still to triangulate, and
    /// the new faces.
    rim: Vec<[u32; 2]>,
    ring: Vec<(u32, Point)>,
    new_faces: Vec<Face>,
}

impl Decimator<'_> {
    /// Works in rounds that never remove two neighbours, which keeps the faces well shaped.
    fn run(&mut self, monitor: Monitor) -> Result<(), Error> {
        let mut pending: Vec<u32> = (0..self.dense_mesh.vertex_count() as u32).collect();
        let mut is_postponed = vec![false; pending.len()];
        let mut begun = 0.0;
        while !pending.is_empty() {
            // The number of rounds is not known, so each counts as a quarter of what is left.
            let end = begun + (1.0 - begun) / 4.0;
            let round = monitor.part(std::mem::replace(&mut begun, end), end);
            let mut next = Vec::new();
            for (done, &vertex) in pending.iter().enumerate() {
                round.count(done, pending.len())?;
                if is_postponed[vertex as usize] || self.triangulate_hole(vertex).is_none() {
                    continue;
                }
                self.fans.replace(vertex, &self.new_faces);
                for &other in self.rim.as_flattened() {
                    if !std::mem::replace(&mut is_postponed[other as usize], true) {
                        next.push(other);
                    }
                }
            }
            next.iter().for_each(|&vertex| is_postponed[vertex as usize] = false);
            next.sort_unstable();
            pending = next;
        }
        Ok(())
    }

    /// Triangulates the hole that removing a vertex would leave. `None` if it cannot be removed.
    fn triangulate_hole(&mut self, vertex: u32) -> Option<()> {
        let is_on_wall = self.collect_ring(vertex)?;
        if is_on_wall && !self.can_move_wall(vertex) {
            return None;
        }
        let planes = || {
            let faces = self.rim.iter().map(|&[a, b]| [vertex, a, b]);
            faces.map(|face| Plane::through(face.map(|vertex| self.dense_mesh.point(vertex))))
        };
        let plane = planes().next()?;
        let is_planar = self.ring.iter().all(|&(_, [x, z, height])| {
            (plane.height(x, z) - height).abs() <= EXACT * self.voxel_grid.cell_height
        });
        // A sliver can be within the tolerance and nearly vertical, so limit the slope too.
        let steepest = (!is_planar).then(|| {
            planes().map(|plane| plane.steepness()).fold(self.voxel_grid.cell_size, f64::max)
        });
        let [(_, after), (_, before)] = [self.ring[0], *self.ring.last()?];
        if is_on_wall && !is_planar && !self.edge_fits(before, after) {
            return None;
        }
        self.new_faces.clear();
        while self.ring.len() > 2 {
            let tip = self.best_ear(steepest)?;
            self.new_faces.push(self.ear(tip).map(|(vertex, _)| vertex));
            self.ring.remove(tip);
        }
        Some(())
    }

    /// Lists the neighbours of a vertex in order, and returns whether it is on a wall.
    fn collect_ring(&mut self, vertex: u32) -> Option<bool> {
        let Self { rim, ring, dense_mesh, .. } = self;
        rim.clear();
        rim.extend(self.fans.rim(vertex));
        let mut starts = rim.iter().map(|side| side[0]);
        let is_on_wall = dense_mesh.walls.contains_key(&vertex);
        let first = starts.find(|&start| !is_on_wall || rim.iter().all(|side| side[1] != start))?;
        let after = |&at: &u32| rim.iter().find(|side| side[0] == at).map(|side| side[1]);
        let order = std::iter::successors(Some(first), after);
        ring.clear();
        ring.extend(
            order.take(rim.len() + usize::from(is_on_wall)).map(|at| (at, dense_mesh.point(at))),
        );
        Some(is_on_wall)
    }

    /// True if the wall can be straightened to skip a vertex.
    fn can_move_wall(&self, vertex: u32) -> bool {
        let [(last, to), between @ .., (first, from)] = &self.ring[..] else { return false };
        let tip = self.dense_mesh.point(vertex);
        let is_whole_island =
            between.is_empty() && !self.fans.rim(*first).any(|side| side[0] == *last);
        let skipped = std::iter::successors(Some(first), |at| self.dense_mesh.walls.get(at));
        orientation(*from, tip, *to) >= 0.0
            && !is_whole_island
            && between.iter().all(|&(_, other)| !contains([*from, tip, *to], other))
            && skipped.take_while(|&at| at != last).all(|&at| {
                distance(self.dense_mesh.point(at), *from, *to) <= self.max_wall_shift + 1e-9
            })
    }

    fn ear(&self, tip: usize) -> [(u32, Point); 3] {
        let last = self.ring.len() - 1;
        let (before, after) =
            (if tip == 0 { last } else { tip - 1 }, if tip == last { 0 } else { tip + 1 });
        [before, tip, after].map(|at| self.ring[at])
    }

    /// The valid ear with the shortest diagonal. Without `steepest`, heights are not checked.
    fn best_ear(&self, steepest: Option<f64>) -> Option<usize> {
        let mut best = (f64::INFINITY, None);
        for tip in 0..self.ring.len() {
            let ear = self.ear(tip);
            let face @ [a, b, c] = ear.map(|(_, point)| point);
            let length = (c[0] - a[0]).powi(2) + (c[1] - a[1]).powi(2);
            let is_inside_ear = |&(vertex, point): &(u32, Point)| {
                ear.iter().all(|corner| corner.0 != vertex) && contains(face, point)
            };
            if length < best.0
                && orientation(a, b, c) > 0.0
                && !self.ring.iter().any(is_inside_ear)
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
            && self.edge_fits(face[0], face[2])
            && rasterise(face).all(|position @ [x, z]| {
                let height = plane.height(x as f64, z as f64);
                let error = (self.dense_mesh.ground(position, height) - height).abs();
                total += error;
                error <= self.tolerance && total <= MAX_TOTAL_ERROR * self.tolerance
            })
    }

    /// Checks an edge's height error wherever it passes between two lattice points, since it may
    /// hit none.
    fn edge_fits(&self, from: Point, to: Point) -> bool {
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
        (1..steps as u32).all(|step| {
            let [x, z, height] = [0, 1, 2]
                .map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / steps);
            let low = [x as usize, z as usize];
            let past = [x - low[0] as f64, z - low[1] as f64];
            let high = [0, 1].map(|axis| low[axis] + usize::from(past[axis] > 0.0));
            let [low, high] = [low, high].map(|position| self.dense_mesh.ground(position, height));
            (low + (high - low) * (past[0] + past[1]) - height).abs() <= self.tolerance
        })
    }
}

/// True if a point is in a face or on its edges.
fn contains([a, b, c]: [Point; 3], point: Point) -> bool {
    orientation(a, b, point) >= 0.0
        && orientation(b, c, point) >= 0.0
        && orientation(c, a, point) >= 0.0
}

/// The distance from a point to a segment, seen from above.
fn distance(point: Point, from: Point, to: Point) -> f64 {
    let [[x, z], [dx, dz]] = [point, to].map(|end| [end[0] - from[0], end[1] - from[1]]);
    let fraction = ((x * dx + z * dz) / (dx * dx + dz * dz)).clamp(0.0, 1.0);
    (x - fraction * dx).hypot(z - fraction * dz)
}
