//! Splits sides where they cross or touch, so that they meet only at their ends.

use rustc_hash::FxHashMap;
use wayfare::Error;

use super::Point;
use super::plan::Shape;
use crate::bad_input;

/// Rounding a crossing bends its sides a little, which can make new ones. They soon die out.
const MAX_PASSES: usize = 32;
const MAX_SIDES: usize = 20_000_000;
/// Points merge from further off than a side bends to a point, or three of them could bend forever.
const WELD: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Side {
    /// In rising order.
    pub ends: [usize; 2],
    pub shape: usize,
}

pub struct Drawing {
    pub points: Vec<Point>,
    pub sides: Vec<Side>,
    /// A gap this narrow is rounding error, and closes.
    touch: f64,
    /// The point in each square of the size at which points merge.
    squares: FxHashMap<[i64; 2], usize>,
}

impl Drawing {
    pub fn new(shapes: &[Shape]) -> Result<Self, Error> {
        let numbers = shapes.iter().flat_map(|shape| shape.sides.as_flattened().as_flattened());
        let touch = 8.0 * f64::EPSILON * numbers.fold(1e-20, |most, number| number.abs().max(most));
        let mut drawing =
            Self { points: Vec::new(), sides: Vec::new(), touch, squares: FxHashMap::default() };
        for (index, shape) in shapes.iter().enumerate() {
            for side in &shape.sides {
                let ends = side.map(|end| drawing.point(end));
                drawing.add(ends, index);
            }
        }
        for _ in 0..MAX_PASSES {
            let Some(cuts) = drawing.cuts() else { break };
            if cuts.is_empty() {
                return Ok(drawing);
            }
            drawing.split(cuts);
        }
        Err(tangled())
    }

    /// The number of a point, or of one that is as good as the same.
    fn point(&mut self, point: Point) -> usize {
        let [x, y] = point.map(|at| (at / (WELD * self.touch)).floor() as i64);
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

    /// Each side with a point to split it at, by a sweep from left to right. `None` if too many.
    fn cuts(&mut self) -> Option<Vec<([usize; 2], usize)>> {
        self.sides.sort_unstable();
        let boxed = |sides: &[Side]| {
            let [a, b] = sides[0].ends.map(|end| self.points[end]);
            let low = [0, 1].map(|axis| a[axis].min(b[axis]) - self.touch);
            (low, [0, 1].map(|axis| a[axis].max(b[axis]) + self.touch), sides[0].ends)
        };
        let mut boxes: Vec<_> = self.sides.chunk_by(|a, b| a.ends == b.ends).map(boxed).collect();
        boxes.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        let mut cuts = Vec::new();
        for (index, &(low, high, side)) in boxes.iter().enumerate() {
            for other in boxes[index + 1..].iter().take_while(|other| other.0[0] <= high[0]) {
                if other.0[1] <= high[1] && other.1[1] >= low[1] {
                    self.meet(side, other.2, &mut cuts);
                }
            }
            if cuts.len() + self.sides.len() > MAX_SIDES {
                return None;
            }
        }
        Some(cuts)
    }

    fn meet(&mut self, one: [usize; 2], other: [usize; 2], cuts: &mut Vec<([usize; 2], usize)>) {
        let before = cuts.len();
        let [of_other, of_one] = [(one, other), (other, one)].map(|(side, ends)| {
            ends.map(|end| {
                let (along, off) = self.beside(side, end);
                if !side.contains(&end) && off.abs() <= self.touch && along > 0.0 && along < 1.0 {
                    cuts.push((side, end));
                }
                off
            })
        });
        let straddles =
            |[a, b]: [f64; 2]| a.min(b) < -self.touch / 2.0 && a.max(b) > self.touch / 2.0;
        if cuts.len() == before && straddles(of_one) && straddles(of_other) {
            let ([a, b], share) =
                (one.map(|end| self.points[end]), of_one[0] / (of_one[0] - of_one[1]));
            let [c, d] = other.map(|end| self.points[end]);
            // A side along an axis stays exactly so.
            let crossing = self.point([0, 1].map(|axis| {
                if c[axis] == d[axis] { c[axis] } else { a[axis] + (b[axis] - a[axis]) * share }
            }));
            let sides = [one, other].into_iter().filter(|side| !side.contains(&crossing));
            cuts.extend(sides.map(|side| (side, crossing)));
        }
    }

    /// How far along a side a point is, from 0 to 1, and its distance to the left of it.
    fn beside(&self, [from, to]: [usize; 2], point: usize) -> (f64, f64) {
        let from = self.points[from];
        let [[dx, dy], [x, y]] =
            [to, point].map(|end| [0, 1].map(|axis| self.points[end][axis] - from[axis]));
        let square = dx * dx + dy * dy;
        ((x * dx + y * dy) / square, (dx * y - dy * x) / square.sqrt())
    }

    fn split(&mut self, mut cuts: Vec<([usize; 2], usize)>) {
        let along = |&(side, point): &([usize; 2], usize)| self.beside(side, point).0;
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

pub fn tangled() -> Error {
    bad_input("the polygons cross too often or too closely to be sorted out; simplify them")
}
