//! A hierarchy of rectangles that are turned to fit their segments (Ballard, "Strip Trees"). Upright
//! boxes around long slanted segments would nearly all meet.

use std::ops::Range;

use super::Point;

type Segment = [Point; 2];

/// The most segments in one leaf.
const LEAF_SIZE: usize = 8;

pub struct StripTree<T> {
    /// In the order of the leaves.
    segments: Vec<(Segment, T)>,
    /// The children of node n are 2n and 2n + 1, and each has half of its segments.
    nodes: Vec<Strip>,
}

/// A rectangle, by its extent along and across a direction.
#[derive(Clone, Copy, Default)]
struct Strip {
    direction: Point,
    low: Point,
    high: Point,
}

impl<T> StripTree<T> {
    /// Segments that are within `margin` of each other count as near.
    pub fn new(mut segments: Vec<(Segment, T)>, margin: f64) -> Self {
        let count = 2 * segments.len().div_ceil(LEAF_SIZE).next_power_of_two();
        let mut nodes = vec![Strip::default(); count];
        build(&mut nodes, 1, &mut segments, margin);
        Self { segments, nodes }
    }

    pub fn segments(&self) -> &[(Segment, T)] {
        &self.segments
    }

    /// Calls `each` with the segments after this one that are near it, and with a few others.
    pub fn for_each_later(&self, index: usize, mut each: impl FnMut(&(Segment, T))) {
        self.visit(1, 0..self.segments.len(), index, &mut each);
    }

    fn visit(
        &self,
        node: usize,
        range: Range<usize>,
        index: usize,
        each: &mut impl FnMut(&(Segment, T)),
    ) {
        if range.end <= index + 1 || !self.nodes[node].meets(self.segments[index].0) {
            return;
        }
        if range.len() <= LEAF_SIZE {
            return self.segments[range.start.max(index + 1)..range.end].iter().for_each(each);
        }
        let middle = range.start + range.len() / 2;
        self.visit(2 * node, range.start..middle, index, each);
        self.visit(2 * node + 1, middle..range.end, index, each);
    }
}

impl Strip {
    /// A separating axis test.
    fn meets(&self, segment: Segment) -> bool {
        let [a, b] = segment.map(|end| turned(end, self.direction));
        let spans = |axis: usize| {
            a[axis].min(b[axis]) <= self.high[axis] && a[axis].max(b[axis]) >= self.low[axis]
        };
        let normal = [a[1] - b[1], b[0] - a[0]];
        // The least or the greatest offset of a corner from the line of the segment.
        let offset = |pick: fn(f64, f64) -> f64| {
            let [x, y] = [0, 1].map(|axis| {
                pick(
                    normal[axis] * (self.low[axis] - a[axis]),
                    normal[axis] * (self.high[axis] - a[axis]),
                )
            });
            x + y
        };
        spans(0) && spans(1) && offset(f64::min) <= 0.0 && offset(f64::max) >= 0.0
    }
}

/// A point's place along a direction and across it.
fn turned([x, y]: Point, [cos, sin]: Point) -> Point {
    [x * cos + y * sin, y * cos - x * sin]
}

/// The direction that segments mostly run in, one way or the other.
fn main_direction(segments: impl Iterator<Item = Segment>) -> Point {
    let sum = segments.fold([0.0; 2], |[x, y], [a, b]| {
        let [dx, dy] = [b[0] - a[0], b[1] - a[1]];
        if dx * x + dy * y < 0.0 { [x - dx, y - dy] } else { [x + dx, y + dy] }
    });
    let length = (sum[0] * sum[0] + sum[1] * sum[1]).sqrt();
    if length > 0.0 { sum.map(|part| part / length) } else { [1.0, 0.0] }
}

fn build<T>(nodes: &mut [Strip], node: usize, segments: &mut [(Segment, T)], margin: f64) {
    let direction = main_direction(segments.iter().map(|&(segment, _)| segment));
    let (mut low, mut high, mut extents) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2], [0.0; 2]);
    for (segment, _) in &*segments {
        let [a, b] = segment.map(|end| turned(end, direction));
        for axis in 0..2 {
            low[axis] = low[axis].min(a[axis].min(b[axis]) - margin);
            high[axis] = high[axis].max(a[axis].max(b[axis]) + margin);
            extents[axis] += (a[axis] - b[axis]).abs() + 2.0 * margin;
        }
    }
    nodes[node] = Strip { direction, low, high };
    if segments.len() > LEAF_SIZE {
        // The split goes the way that cuts through the fewest segments.
        let cuts = |axis: usize| extents[axis] / (high[axis] - low[axis]);
        let (axis, half) = (usize::from(cuts(1) < cuts(0)), segments.len() / 2);
        let place =
            |&([a, b], _): &(Segment, T)| turned([a[0] + b[0], a[1] + b[1]], direction)[axis];
        segments.select_nth_unstable_by(half, |a, b| place(a).total_cmp(&place(b)));
        let (first, second) = segments.split_at_mut(half);
        build(nodes, 2 * node, first, margin);
        build(nodes, 2 * node + 1, second, margin);
    }
}
