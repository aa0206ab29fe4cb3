//! Whether a convex shape meets a wall. It reads a row of cells at a time.

use std::collections::BTreeSet;

use wayfare::{Cell, Grid, Profile};

use crate::footprint::bend;
use crate::motion::Point;

/// A shape may reach this far into a wall, so that one that only touches it is free.
const TOUCH: f64 = 1e-9;

#[derive(Clone)]
pub struct Walls {
    pub grid: Grid,
    pub profile: Profile,
    /// How many times longer a row takes to read, when the costs make other cells walls than the map does.
    pub slowness: u64,
    /// The row and the column of each cell with a thin wall to its left, and of each with one above it.
    thin: [BTreeSet<[i32; 2]>; 2],
    /// The left and the right side of the shape, from the top down.
    sides: [Vec<Point>; 2],
}

/// Walks down one side of a convex shape.
struct Side<'a> {
    corners: &'a [Point],
    /// The y at which it is farthest out.
    widest: f64,
    /// -1 on the left, and 1 on the right.
    outward: f64,
}

impl<'a> Side<'a> {
    fn new(corners: &'a [Point], outward: f64) -> Self {
        let farther = |a: Point, &b: &Point| if outward * b[0] > outward * a[0] { b } else { a };
        Self { corners, widest: corners.iter().fold(corners[0], farther)[1], outward }
    }

    /// The x that it reaches between two heights. Each call must be lower than the last.
    #[inline]
    fn reach(&mut self, top: f64, bottom: f64) -> f64 {
        let y = self.widest.max(top).min(bottom);
        while let [a, b, _, ..] = self.corners
            && (b[1] < y || a[1] == b[1] && self.outward * b[0] > self.outward * a[0])
        {
            self.corners = &self.corners[1..];
        }
        match *self.corners {
            [a, b, ..] if a[1] < b[1] => {
                a[0] + (b[0] - a[0]) * ((y - a[1]) / (b[1] - a[1])).clamp(0.0, 1.0)
            }
            [a, b, ..] => self.outward * (self.outward * a[0]).max(self.outward * b[0]),
            _ => self.corners[0][0],
        }
    }
}

impl Walls {
    /// A one-way passage counts as a thin wall.
    pub fn new(grid: &Grid, profile: &Profile) -> Self {
        let mut thin = [BTreeSet::new(), BTreeSet::new()];
        for ([x0, y0], [x1, y1], _) in
            grid.passages().filter(|(a, b, _)| a[0] == b[0] || a[1] == b[1])
        {
            thin[usize::from(x0 == x1)].insert([y0.max(y1), x0.max(x1)]);
        }
        let changes_walls =
            profile.costs().iter().any(|&(class, cost)| class == '#' || cost.is_infinite());
        let slowness = if changes_walls { 16 } else { 1 };
        Self {
            grid: grid.clone(),
            profile: profile.clone(),
            slowness,
            thin,
            sides: Default::default(),
        }
    }

    /// The cell to the right of each thin wall or below it, and the wall's middle.
    pub fn thin_walls(&self) -> impl Iterator<Item = (Cell, Point)> {
        let lists = self.thin.iter().zip([[0.0, 0.5], [0.5, 0.0]]);
        lists.flat_map(|(list, [dx, dy])| {
            list.iter().map(move |&[y, x]| ([x, y], [f64::from(x) + dx, f64::from(y) + dy]))
        })
    }

    pub fn has_thin_wall_between(&self, [x0, y0]: Cell, [x1, y1]: Cell) -> bool {
        self.thin[usize::from(x0 == x1)].contains(&[y0.max(y1), x0.max(x1)])
    }

    #[inline]
    pub fn cost(&self, cell: Cell) -> f64 {
        self.grid.cost_for(cell, &self.profile)
    }

    /// Whether any cell of a row is a wall or off the map, from one column to another.
    #[inline]
    pub fn any_in_row(&self, y: i32, first: i32, last: i32) -> bool {
        (first..last + 1)
            .step_by(64)
            .any(|x| self.grid.blocked_bits([x, y], (last + 1 - x) as u32, &self.profile) != 0)
    }

    /// Whether the convex hull of some points, grown by a margin, is clear. Adds the rows that it read to `work`.
    pub fn is_clear(&mut self, points: &mut [Point], margin: f64, work: &mut u64) -> bool {
        points.sort_unstable_by(|a, b| a[1].total_cmp(&b[1]).then(a[0].total_cmp(&b[0])));
        for (side, outward) in self.sides.iter_mut().zip([-1.0, 1.0]) {
            side.clear();
            for &point in points.iter() {
                while matches!(side[..], [.., a, b] if outward * bend(a, b, point) <= 0.0) {
                    side.pop();
                }
                side.push(point);
            }
        }
        let [mut left, mut right] =
            [Side::new(&self.sides[0], -1.0), Side::new(&self.sides[1], 1.0)];
        let grown = margin - TOUCH;
        let (top, bottom) = (points[0][1] - grown, points[points.len() - 1][1] + grown);
        // The columns that the row above reached.
        let mut above = [i32::MAX, i32::MIN];
        (top.floor() as i32..=bottom.floor() as i32).all(|y| {
            *work += 1;
            let (top, bottom) = (f64::from(y) - grown, f64::from(y) + 1.0 + grown);
            let [first, last] = [left.reach(top, bottom) - grown, right.reach(top, bottom) + grown]
                .map(|x| x.floor() as i32);
            let has_thin = |list: &BTreeSet<[i32; 2]>, first: i32, last: i32| {
                first <= last && list.range([y, first]..=[y, last]).next().is_some()
            };
            let [from, to] = std::mem::replace(&mut above, [first, last]);
            !(self.any_in_row(y, first, last)
                || has_thin(&self.thin[0], first + 1, last)
                || has_thin(&self.thin[1], first.max(from), last.min(to)))
        })
    }
}
