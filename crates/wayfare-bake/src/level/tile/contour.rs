//! The contours of a layer, traced and then simplified (Douglas and Peucker). A wall moves only inward,
//! so the mesh keeps the agent's radius, and never onto another wall, so no passage closes.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::field::NONE;
use super::heights::Corner;
use super::portals::Ground;
use super::sheet::{Node, Sheet, turn};

/// The furthest that a wall moves inward, in cells.
const MAX_SHIFT: f64 = 1.5;

/// Marks a corner that the contours pass twice.
const PINCH: u32 = NONE - 1;

/// An edge of a simplified contour. The layer is on its left.
#[derive(Clone, Copy)]
pub struct ContourEdge {
    pub ends: [Node; 2],
    pub is_portal: bool,
}

#[derive(Clone, Copy)]
struct ContourPoint {
    at: Node,
    is_pinned: bool,
    /// Whether the edge that starts here is a portal.
    is_portal: bool,
}

/// `traced` has a bit for each side of each cell.
pub fn contours(
    ground: &Ground,
    sheet: &mut Sheet,
    cells: &[u32],
    traced: &mut [u8],
) -> Vec<ContourEdge> {
    let (mut points, mut loops) = (Vec::new(), Vec::new());
    let layer = ground.layers.layer_of[cells[0] as usize];
    for &cell in cells {
        for (side, &next) in ground.field.links[cell as usize].iter().enumerate() {
            if ground.layers.layer_of[next as usize] != layer
                && traced[cell as usize] & 1 << side == 0
            {
                let first = points.len();
                trace(ground, sheet.width, (cell, side), traced, &mut points);
                loops.push(first..points.len());
            }
        }
    }
    for (index, point) in (0..).zip(&points) {
        let place = sheet.index(point.at);
        let owner = &mut sheet.contour_points[place];
        *owner = if *owner == NONE { index } else { PINCH };
    }
    let mut edges = Vec::new();
    for range in loops {
        Contour { sheet, points: &points[range.clone()], range }.simplify(&mut edges);
    }
    for point in &points {
        let place = sheet.index(point.at);
        sheet.contour_points[place] = NONE;
    }
    // A tiny island can shrink to a line, which is an edge in each direction.
    let directed: FxHashSet<_> = edges.iter().map(|edge| edge.ends).collect();
    edges.retain(|&ContourEdge { ends: [a, b], .. }| !directed.contains(&[b, a]));
    edges
}

/// Follows the sides of the cells around a layer, or around a hole in it.
fn trace(
    ground: &Ground,
    width: usize,
    (mut cell, mut side): (u32, usize),
    traced: &mut [u8],
    points: &mut Vec<ContourPoint>,
) {
    let (field, layer_of) = (ground.field, &ground.layers.layer_of);
    let layer = layer_of[cell as usize];
    while traced[cell as usize] & 1 << side == 0 {
        traced[cell as usize] |= 1 << side;
        let corner = ground.corner_before(cell, side) as usize;
        let column = field.cells[corner].column as usize;
        let at = [(column % width) as i32, (column / width) as i32];
        points.push(ContourPoint {
            at,
            is_pinned: ground.is_pinned[corner],
            is_portal: ground.is_portal(cell, side),
        });
        side = (side + 1) % 4;
        while layer_of[field.step(cell, side) as usize] == layer {
            (cell, side) = (field.step(cell, side), (side + 3) % 4);
        }
    }
}

/// One closed contour. An index may run past the end, and wraps around.
struct Contour<'a> {
    sheet: &'a Sheet,
    points: &'a [ContourPoint],
    /// Where its points are among those of all contours.
    range: Range<usize>,
}

impl Contour<'_> {
    #[inline]
    fn point(&self, index: usize) -> &ContourPoint {
        &self.points[index % self.points.len()]
    }

    fn simplify(&self, edges: &mut Vec<ContourEdge>) {
        let (count, position) = (self.points.len(), |&index: &usize| self.points[index].at);
        let is_fixed = |&index: &usize| {
            self.points[index].is_pinned
                || self.sheet.contour_points[self.sheet.index(position(&index))] == PINCH
        };
        let mut fixed: Vec<_> = (0..count).filter(is_fixed).collect();
        if fixed.len() < 2 {
            fixed.extend(
                (0..count).min_by_key(position).into_iter().chain((0..count).max_by_key(position)),
            );
            fixed.sort_unstable();
            fixed.dedup();
        }
        fixed.push(fixed[0] + count);
        for pair in fixed.windows(2) {
            let is_portal = self.point(pair[0]).is_portal;
            let vertices =
                if is_portal { pair.to_vec() } else { self.simplify_wall(pair[0], pair[1]) };
            let ends =
                vertices.windows(2).map(|pair| [pair[0], pair[1]].map(|at| self.point(at).at));
            edges.extend(ends.map(|ends| ContourEdge { ends, is_portal }));
        }
    }

    /// The indexes of the points that are kept, from `first` to `last`.
    fn simplify_wall(&self, first: usize, last: usize) -> Vec<usize> {
        let (mut kept, mut ahead) = (vec![first], vec![last]);
        while let (Some(&from), Some(&to)) = (kept.last(), ahead.last()) {
            if let Some(split) = self.split_point(from, to) {
                ahead.push(split);
                continue;
            }
            // An early split can turn out to be needless.
            while let [.., before, _] = kept[..]
                && self.split_point(before, to).is_none()
            {
                kept.pop();
            }
            kept.extend(ahead.pop());
        }
        kept
    }

    /// `None` if one straight wall can replace the points between two others. Otherwise one to keep.
    fn split_point(&self, first: usize, last: usize) -> Option<usize> {
        let (a, b) = (self.point(first).at, self.point(last).at);
        if last - first == 1 {
            return None;
        } else if a == b {
            return Some(first.midpoint(last));
        }
        let along = |at: Node| (at[0] - a[0]) * (b[0] - a[0]) + (at[1] - a[1]) * (b[1] - a[1]);
        let (mut inward, mut outward, mut overshoot) = ((0, first), (0, first), None);
        for index in first + 1..last {
            let at = self.point(index).at;
            inward = inward.max((turn(a, b, at), index));
            outward = outward.max((-turn(a, b, at), index));
            overshoot = if (0..=along(b)).contains(&along(at)) { overshoot } else { Some(index) };
        }
        let is_too_far = f64::from(outward.0) > MAX_SHIFT * f64::from(along(b)).sqrt();
        if is_too_far && outward.0 > inward.0 {
            Some(outward.1)
        } else if inward.0 > 0 {
            Some(inward.1)
        } else if overshoot.is_some() {
            overshoot
        } else if outward.0 > 0 && self.meets_other_wall(first, last, outward.0) {
            Some(outward.1)
        } else {
            let worst = self.worst_height([a, b])?;
            (first + 1..last)
                .min_by_key(|&index| (along(self.point(index).at) - along(worst)).abs())
        }
    }

    /// True if another part of the contours has a point on a new wall, or between it and the old one.
    fn meets_other_wall(&self, first: usize, last: usize, depth: i32) -> bool {
        let ends @ [a, b] = [first, last].map(|index| self.point(index).at);
        let (major, count) = (major_axis(ends), self.points.len());
        let is_own = |index: usize| {
            self.range.contains(&index)
                && (index - self.range.start + count - first % count) % count <= last - first
        };
        let mut near = (-2..=(b[major] - a[major]).abs() + 2).flat_map(|step| {
            let (node, _) = crossing(ends, step);
            (-3..=3).map(move |aside| {
                if major == 0 { [node[0], node[1] + aside] } else { [node[0] + aside, node[1]] }
            })
        });
        near.any(|at| {
            let is_between = |[a, b]: [Node; 2]| {
                (at[0] - a[0]) * (b[0] - a[0]) + (at[1] - a[1]) * (b[1] - a[1]) > 0
            };
            (-depth..=0).contains(&turn(a, b, at)) && is_between([a, b]) && is_between([b, a]) && {
                let owner = self.sheet.contour_points[self.sheet.index(at)];
                owner != NONE && !is_own(owner as usize)
            }
        })
    }

    /// The corner by which a straight wall strays furthest from the ground, if that is too far.
    fn worst_height(&self, ends @ [a, b]: [Node; 2]) -> Option<Node> {
        let major = major_axis(ends);
        let (steps, [start, end]) =
            ((b[major] - a[major]).abs(), ends.map(|at| self.sheet.corner(at).height));
        let excesses = (1..steps).map(|step| {
            let (node, fraction) = crossing(ends, step);
            let mut beyond = node;
            beyond[1 - major] += i32::from(fraction > 0.0);
            let [near, far] = [node, beyond].map(|at| self.sheet.corner(at));
            let allowed = [0, 1]
                .map(|end| near.allowed[end] + (far.allowed[end] - near.allowed[end]) * fraction);
            let height = start + (end - start) * (f64::from(step) / f64::from(steps));
            (Corner { height, allowed }.excess(height), node)
        });
        excesses
            .filter(|&(excess, _)| excess > 0.0)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, node)| node)
    }
}

fn major_axis([a, b]: [Node; 2]) -> usize {
    usize::from((b[1] - a[1]).abs() > (b[0] - a[0]).abs())
}

/// Where a line is after some steps along its major axis: a corner, and a fraction of a cell beyond it
/// on the other axis.
fn crossing(ends @ [a, b]: [Node; 2], step: i32) -> (Node, f64) {
    let (major, mut node) = (major_axis(ends), a);
    let (steps, aside) = ((b[major] - a[major]).abs(), step * (b[1 - major] - a[1 - major]));
    node[major] += step * (b[major] - a[major]).signum();
    node[1 - major] += aside.div_euclid(steps);
    (node, f64::from(aside.rem_euclid(steps)) / f64::from(steps))
}
