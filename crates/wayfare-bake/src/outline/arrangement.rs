//! An arrangement of segments: sides are split where they cross or touch, so that they meet only at
//! their ends.

use rustc_hash::FxHashMap;
use wayfare::{Error, Monitor};

use super::Point;
use super::strip_tree::StripTree;
use super::triangulation::Shape;
use crate::bad_input;

/// Rounding an intersection bends its sides slightly, which can create new intersections. A few
/// passes resolve them.
const MAX_PASSES: usize = 32;
const MAX_SIDES: usize = 20_000_000;
/// Points are welded from further away than a side is snapped to a point. Otherwise three sides
/// could keep splitting each other forever.
const WELD: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Side {
    /// Point indexes, in ascending order.
    pub ends: [usize; 2],
    pub shape: usize,
}

pub struct Arrangement {
    pub points: Vec<Point>,
    pub sides: Vec<Side>,
    /// A gap this narrow is a rounding error, and is closed.
    tolerance: f64,
    /// A spatial hash of the points. Its squares are as wide as the welding distance.
    squares: FxHashMap<[i64; 2], usize>,
}

impl Arrangement {
    pub fn new(shapes: &[Shape], monitor: Monitor) -> Result<Self, Error> {
        let numbers = shapes.iter().flat_map(|shape| shape.sides.as_flattened().as_flattened());
        let tolerance =
            8.0 * f64::EPSILON * numbers.fold(1e-20, |most, number| number.abs().max(most));
        let mut arrangement = Self {
            points: Vec::new(),
            sides: Vec::new(),
            tolerance,
            squares: FxHashMap::default(),
        };
        for (index, shape) in shapes.iter().enumerate() {
            for side in &shape.sides {
                let ends = side.map(|end| arrangement.point(end));
                arrangement.add(ends, index);
            }
        }
        for pass in 0..MAX_PASSES as i32 {
            // Most drawings need two passes, so each counts as half of what is left.
            let [start, end] = [pass, pass + 1].map(|passes| 1.0 - 0.5_f64.powi(passes));
            let cuts = arrangement.cuts(monitor.part(start, end))?;
            if cuts.is_empty() {
                return Ok(arrangement);
            }
            arrangement.split(cuts);
        }
        Err(too_many_intersections())
    }

    /// The index of a point. A known point within the welding distance is reused.
    fn point(&mut self, point: Point) -> usize {
        let [x, y] = point.map(|at| (at / (WELD * self.tolerance)).floor() as i64);
        let near = [0, -1, 1].into_iter().flat_map(|dx| [0, -1, 1].map(|dy| [x + dx, y + dy]));
        near.filter_map(|square| self.squares.get(&square)).copied().next().unwrap_or_else(|| {
            self.squares.insert([x, y], self.points.len());
            self.points.push(point);
            self.points.len() - 1
        })
    }

    fn add(&mut self, [a, b]: [usize; 2], shape: usize) {
        if a != b {
            self.sides.push(Side { ends: [a.min(b), a.max(b)], shape });
        }
    }

    /// Finds the sides to split, and the points to split them at.
    fn cuts(&mut self, monitor: Monitor) -> Result<Vec<([usize; 2], usize)>, Error> {
        self.sides.sort_unstable();
        let distinct = self.sides.chunk_by(|a, b| a.ends == b.ends).map(|same| same[0].ends);
        let segments = distinct.map(|ends| (ends.map(|end| self.points[end]), ends)).collect();
        // The margin allows for the tree's own rounding too.
        let (tree, mut cuts) = (StripTree::new(segments, 4.0 * self.tolerance), Vec::new());
        for (index, &(segment, side)) in tree.segments().iter().enumerate() {
            monitor.count(index, tree.segments().len())?;
            tree.for_each_later(index, |&(near, other)| {
                if self.boxes_meet(segment, near) {
                    self.intersect(side, other, &mut cuts);
                }
            });
            if cuts.len() + self.sides.len() > MAX_SIDES {
                return Err(too_many_intersections());
            }
        }
        Ok(cuts)
    }

    fn boxes_meet(&self, one: [Point; 2], other: [Point; 2]) -> bool {
        let is_before = |[a, b]: [Point; 2], [c, d]: [Point; 2], axis: usize| {
            a[axis].max(b[axis]) + 2.0 * self.tolerance < c[axis].min(d[axis])
        };
        !(0..2).any(|axis| is_before(one, other, axis) || is_before(other, one, axis))
    }

    fn intersect(
        &mut self,
        one: [usize; 2],
        other: [usize; 2],
        cuts: &mut Vec<([usize; 2], usize)>,
    ) {
        let before = cuts.len();
        let [of_other, of_one] = [(one, other), (other, one)].map(|(side, ends)| {
            ends.map(|end| {
                let (along, off) = self.project(side, end);
                if !side.contains(&end) && off.abs() <= self.tolerance && along > 0.0 && along < 1.0
                {
                    cuts.push((side, end));
                }
                off
            })
        });
        let straddles =
            |[a, b]: [f64; 2]| a.min(b) < -self.tolerance / 2.0 && a.max(b) > self.tolerance / 2.0;
        if cuts.len() == before && straddles(of_one) && straddles(of_other) {
            let ([a, b], fraction) =
                (one.map(|end| self.points[end]), of_one[0] / (of_one[0] - of_one[1]));
            let [c, d] = other.map(|end| self.points[end]);
            // Keep an axis-aligned side exactly on its line.
            let intersection = self.point([0, 1].map(|axis| {
                if c[axis] == d[axis] { c[axis] } else { a[axis] + (b[axis] - a[axis]) * fraction }
            }));
            let sides = [one, other].into_iter().filter(|side| !side.contains(&intersection));
            cuts.extend(sides.map(|side| (side, intersection)));
        }
    }

    /// A point's projection onto a side, as a fraction of it, and the point's distance to its left.
    fn project(&self, [from, to]: [usize; 2], point: usize) -> (f64, f64) {
        let from = self.points[from];
        let [[dx, dy], [x, y]] =
            [to, point].map(|end| [0, 1].map(|axis| self.points[end][axis] - from[axis]));
        let square = dx * dx + dy * dy;
        ((x * dx + y * dy) / square, (dx * y - dy * x) / square.sqrt())
    }

    fn split(&mut self, mut cuts: Vec<([usize; 2], usize)>) {
        let along = |&(side, point): &([usize; 2], usize)| self.project(side, point).0;
        cuts.sort_by(|a, b| {
            a.0.cmp(&b.0).then_with(|| along(a).total_cmp(&along(b))).then(a.1.cmp(&b.1))
        });
        for Side { ends, shape } in std::mem::take(&mut self.sides) {
            let own = cuts[cuts.partition_point(|cut| cut.0 < ends)..].iter();
            let mut from = ends[0];
            for to in own.take_while(|cut| cut.0 == ends).map(|cut| cut.1).chain([ends[1]]) {
                self.add([from, to], shape);
                from = to;
            }
        }
    }
}

pub fn too_many_intersections() -> Error {
    bad_input("the polygons cross too often or too closely to be sorted out; simplify them")
}
