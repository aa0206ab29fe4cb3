//! Finds the parts of a model's edges that its fences run along.

use std::collections::{BTreeMap, HashSet};

use super::{Point, dot, minus};

type Segment = [Point; 2];

/// The most comparisons of edges with fences. Beyond it, the remaining fences are reported as
/// unplaced.
const MAX_COMPARISONS: usize = 1 << 26;

/// The edges that a model's fences close.
pub struct Walls {
    pub edges: Vec<Segment>,
    /// The fences that do not run along edges for their whole length.
    pub unplaced: Vec<Segment>,
    /// The points where a wall ends inside an edge, in order. Edge `3 * t + c` is the one that
    /// starts at corner `c` of triangle `t`.
    splits: BTreeMap<usize, Vec<Point>>,
}

impl Walls {
    /// The corners of a triangle, with a vertex added wherever a wall ends inside an edge.
    pub fn polygon(&self, index: usize, triangle: [Point; 3]) -> impl Iterator<Item = Point> {
        triangle.into_iter().zip(3 * index..).flat_map(|(corner, edge)| {
            std::iter::once(corner).chain(self.splits.get(&edge).into_iter().flatten().copied())
        })
    }

    /// Closes these parts of an edge.
    fn close(&mut self, index: usize, edge: Segment, parts: Vec<Segment>, tolerance: f64) {
        for part in joined(edge, parts, tolerance) {
            let snapped = |point| edge.into_iter().find(|&end| length([end, point]) <= tolerance);
            let wall = part.map(|point| snapped(point).unwrap_or(point));
            for split in wall.into_iter().filter(|point| !edge.contains(point)) {
                self.splits.entry(index).or_default().push(split);
            }
            self.edges.push(wall);
        }
    }
}

/// Matches fences to edges within `tolerance`. A fence may follow several edges, or part of one.
pub fn walls(fences: &[Segment], triangles: &[[Point; 3]], tolerance: f64) -> Walls {
    let mut walls = Walls { edges: fences.to_vec(), unplaced: Vec::new(), splits: BTreeMap::new() };
    if fences.is_empty() {
        return walls;
    }
    let edge = |index: usize| [0, 1].map(|end| triangles[index / 3][(index + end) % 3]);
    let all_edges = 0..3 * triangles.len();
    let keys: HashSet<_> = fences.iter().copied().map(key).collect();
    let mut inexact = keys.clone();
    all_edges.clone().for_each(|index| _ = inexact.remove(&key(edge(index))));
    let mut fences =
        Vec::from_iter(fences.iter().copied().filter(|&fence| inexact.remove(&key(fence))));
    if fences.is_empty() {
        return walls;
    }
    // A sweep along x. `active` holds the edges that start before the fence and reach it.
    let left = |[a, b]: Segment| a[0].min(b[0]);
    let right = |[a, b]: Segment| a[0].max(b[0]);
    let mut by_x = Vec::from_iter(all_edges);
    by_x.sort_unstable_by(|&a, &b| left(edge(a)).total_cmp(&left(edge(b))));
    fences.sort_by(|&a, &b| left(a).total_cmp(&left(b)));
    let (mut active, mut ahead, mut comparisons) = (Vec::new(), &by_x[..], 0);
    let mut covered = BTreeMap::<usize, Vec<Segment>>::new();
    for fence in fences {
        let mut parts = Vec::new();
        if comparisons <= MAX_COMPARISONS {
            let [first, last] = [left(fence) - tolerance, right(fence) + tolerance];
            let (passed, rest) =
                ahead.split_at(ahead.partition_point(|&at| left(edge(at)) < first));
            ahead = rest;
            active.extend_from_slice(passed);
            active.retain(|&at| right(edge(at)) >= first);
            for &index in
                active.iter().chain(ahead.iter().take_while(|&&at| left(edge(at)) <= last))
            {
                comparisons += 1;
                if let Some(part) = overlap(edge(index), fence, tolerance) {
                    covered.entry(index).or_default().push(part);
                    parts.push(part);
                }
            }
        }
        let uncovered =
            length(fence) - joined(fence, parts, tolerance).into_iter().map(length).sum::<f64>();
        if uncovered > 2.0 * tolerance {
            walls.unplaced.push(fence);
        }
    }
    // An edge that is a fence itself is already closed, and must not be split.
    for (index, parts) in
        covered.into_iter().filter(|&(index, _)| !keys.contains(&key(edge(index))))
    {
        walls.close(index, edge(index), parts, tolerance);
    }
    walls
}

/// The part that two segments share, if it is longer than `tolerance`.
fn overlap(edge: Segment, fence: Segment, tolerance: f64) -> Option<Segment> {
    let on_fence = edge.into_iter().filter(|&end| is_on(fence, end, tolerance));
    let ends = on_fence.chain(fence.into_iter().filter(|&end| is_on(edge, end, tolerance)));
    let order = |a: &Point, b: &Point| along(edge, *a).total_cmp(&along(edge, *b));
    let part = [ends.clone().min_by(order)?, ends.max_by(order)?];
    (along(edge, part[1]) - along(edge, part[0]) > tolerance).then_some(part)
}

/// Sorts parts of a segment in its direction, and joins those that touch or overlap.
fn joined(segment: Segment, mut parts: Vec<Segment>, tolerance: f64) -> Vec<Segment> {
    let at = |point| along(segment, point);
    parts.iter_mut().filter(|part| at(part[0]) > at(part[1])).for_each(|part| part.reverse());
    parts.sort_by(|a, b| at(a[0]).total_cmp(&at(b[0])));
    parts.dedup_by(|next, kept| {
        let touches = at(next[0]) <= at(kept[1]) + tolerance;
        if touches && at(next[1]) > at(kept[1]) {
            kept[1] = next[1];
        }
        touches
    });
    parts
}

fn is_on(segment @ [from, to]: Segment, point: Point, tolerance: f64) -> bool {
    let share = (along(segment, point) / length(segment)).clamp(0.0, 1.0);
    length([minus(point, from), minus(to, from).map(|step| step * share)]) <= tolerance
}

/// How far a point is from the start of a segment, in the segment's direction.
fn along(segment @ [from, to]: Segment, point: Point) -> f64 {
    dot(minus(point, from), minus(to, from)) / length(segment)
}

fn length([from, to]: Segment) -> f64 {
    dot(minus(to, from), minus(to, from)).sqrt()
}

/// A hash key that is equal for both directions of a segment.
fn key(segment: Segment) -> [[u64; 3]; 2] {
    let [a, b] = segment.map(|point| point.map(f64::to_bits));
    [a.min(b), a.max(b)]
}
