//! The walls of a grid, and straight walks over its cells.

use wayfare::{Cell, Grid};

use crate::geometry::{Segment, Vec2};
use crate::options::Costs;

/// The neighbours of a cell that share a side with it.
const SIDES: [Cell; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

#[inline]
fn floor(number: f64) -> i32 {
    let whole = number as i32;
    whole.saturating_sub((f64::from(whole) > number).into())
}

#[inline]
pub fn cell_of(at: Vec2) -> Cell {
    [floor(at.x), floor(at.y)]
}

/// The centre of the square of this size whose first cell is given.
#[inline]
pub fn centre_of([x, y]: Cell, size: u32) -> Vec2 {
    Vec2::new(x.into(), y.into()) + f64::from(size) / 2.0
}

/// Infinite for a cell that the agent cannot enter.
#[inline]
pub fn cell_cost(grid: &Grid, costs: &Costs, cell: Cell) -> f64 {
    let cost = grid.cost_for(cell, &costs.profile);
    if costs.overlay.is_empty() { cost } else { cost + costs.extra(cell) }
}

/// A grid as one agent sees it.
pub struct Cells<'a> {
    pub grid: &'a Grid,
    pub costs: &'a Costs,
    /// The number of cells read.
    pub reads: &'a mut u64,
}

impl Cells<'_> {
    #[inline]
    fn is_free(&self, cell: Cell) -> bool {
        cell_cost(self.grid, self.costs, cell).is_finite()
    }

    /// The position itself if it is in a free cell. On the border of one it is moved just inside.
    pub fn locate(&self, at: Vec2) -> Option<Vec2> {
        let nudges = [[0.0, 0.0], [-1e-6, 0.0], [0.0, -1e-6], [-1e-6, -1e-6]];
        nudges.map(|nudge| at + Vec2::from(nudge)).into_iter().find(|&at| self.is_free(cell_of(at)))
    }

    /// Calls `each` with every side of a cell that stops the agent within some distance of a line, and with a
    /// few that are further. Returns false as soon as `each` does.
    pub fn all_walls(
        &mut self,
        line: Segment,
        distance: f64,
        mut each: impl FnMut(Segment) -> bool,
    ) -> bool {
        let (bounds, span) = (line.bounds(), line.span());
        let slope = if span.y == 0.0 { None } else { Some(span.x / span.y) };
        let (has_passages, width) = (self.grid.has_passages(), self.grid.width() as i32);
        let last_row = floor(bounds.high.y + distance).min(self.grid.height() as i32);
        for y in floor(bounds.low.y - distance).max(-1)..=last_row {
            // The part of the line that comes near this row.
            let [a, b] = slope.map_or([bounds.low.x, bounds.high.x], |slope| {
                [f64::from(y) - distance, f64::from(y) + 1.0 + distance].map(|y| {
                    line.from.x + slope * (y.max(bounds.low.y).min(bounds.high.y) - line.from.y)
                })
            });
            let first = floor(a.min(b) - distance).max(-1);
            let last = floor(a.max(b) + distance).min(width);
            *self.reads += 2 + u64::from(last.abs_diff(first));
            for cell in (first..=last).map(|x| [x, y]) {
                let is_wall = !self.is_free(cell);
                if (is_wall || has_passages) && !self.all_sides(cell, is_wall, &mut each) {
                    return false;
                }
            }
        }
        true
    }

    /// The sides through which the agent cannot enter a cell from a free one.
    fn all_sides(
        &self,
        cell @ [x, y]: Cell,
        is_wall: bool,
        each: &mut impl FnMut(Segment) -> bool,
    ) -> bool {
        SIDES.into_iter().all(|[dx, dy]| {
            let (from, outward) = ([x + dx, y + dy], Vec2::new(dx.into(), dy.into()) / 2.0);
            let middle = centre_of(cell, 1) + outward;
            let is_closed = self.is_free(from) && (is_wall || self.grid.forbids(from, cell));
            !is_closed || each(Segment::new(middle + outward.perp(), middle - outward.perp()))
        })
    }

    /// What it costs a point to follow a line. `None` if that meets a wall.
    pub fn trace(&mut self, line: Segment) -> Option<f64> {
        let (mut cell, last, span) = (cell_of(line.from), cell_of(line.to), line.span());
        // For each axis, the fraction of the line at which it leaves the cell, and that of crossing a whole one.
        let across = span.abs().recip();
        let mut leaves = [0, 1].map(|axis| {
            let border = f64::from(cell[axis]) + f64::from(span[axis] > 0.0);
            (border - line.from[axis]).abs() * across[axis]
        });
        let (mut total, mut done, has_passages) = (0.0, 0.0, self.grid.has_passages());
        loop {
            let cost = Some(cell_cost(self.grid, self.costs, cell)).filter(|cost| cost.is_finite())?;
            *self.reads += 2;
            if cell == last {
                return Some((total + cost * (1.0 - done)) * span.length());
            }
            let axis = usize::from(cell[0] == last[0] || cell[1] != last[1] && leaves[1] < leaves[0]);
            let before = cell;
            cell[axis] += if last[axis] > cell[axis] { 1 } else { -1 };
            if has_passages && self.grid.forbids(before, cell) {
                return None;
            }
            total += cost * (leaves[axis] - done);
            done = leaves[axis];
            leaves[axis] += across[axis];
        }
    }
}
