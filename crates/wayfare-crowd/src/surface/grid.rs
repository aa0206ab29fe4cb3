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
#[inline(always)]
pub fn cell_cost(grid: &Grid, costs: &Costs, cell: Cell) -> f64 {
    let cost = grid.cost_for(cell, &costs.profile);
    if costs.overlay.is_empty() { cost } else { cost + costs.extra(cell) }
}

/// Each run of set bits, by its first bit and the one after its last. The highest bit must be clear.
#[inline]
fn runs(mut bits: u64) -> impl Iterator<Item = (u32, u32)> {
    std::iter::from_fn(move || {
        let first = std::num::NonZeroU64::new(bits)?.trailing_zeros();
        let end = first + (bits >> first).trailing_ones();
        bits &= u64::MAX << end;
        Some((first, end))
    })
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
        nudges.into_iter().map(|nudge| at + Vec2::from(nudge)).find(|&at| self.is_free(cell_of(at)))
    }

    /// One bit for each of up to 64 cells of a row, which is set if the agent cannot enter it.
    #[inline]
    fn blocked_bits(&self, first @ [x, y]: Cell, count: u32) -> u64 {
        let bits = self.grid.blocked_bits(first, count, &self.costs.profile);
        let fenced = (0..count).take_while(|_| !self.costs.overlay.is_empty());
        fenced.fold(bits, |bits, nth| {
            bits | u64::from(self.costs.extra([x + nth as i32, y]).is_infinite()) << nth
        })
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
        let slope = (span.y != 0.0).then(|| span.x / span.y);
        let (has_passages, width) = (self.grid.has_passages(), self.grid.width() as i32);
        let last_row = floor(bounds.high.y + distance).min(self.grid.height() as i32);
        for y in floor(bounds.low.y - distance).max(-1)..last_row + 1 {
            // The part of the line that comes near this row.
            let (a, b) = slope.map_or((bounds.low.x, bounds.high.x), |slope| {
                let x_at = |y: f64| {
                    line.from.x + slope * (y.max(bounds.low.y).min(bounds.high.y) - line.from.y)
                };
                (x_at(f64::from(y) - distance), x_at(f64::from(y) + 1.0 + distance))
            });
            let (mut x, end) =
                (floor(a.min(b) - distance).max(-1), floor(a.max(b) + distance).min(width) + 1);
            while x < end {
                let count = (end - x).min(62);
                *self.reads += 3;
                let is_open = self.all_walls_of_run([x, y], count as u32, &mut each)
                    && (!has_passages
                        || (x..x + count).all(|x| self.all_thin_walls([x, y], &mut each)));
                if !is_open {
                    return false;
                }
                x += count;
            }
        }
        true
    }

    /// The sides of the blocked cells, among up to 62 of a row, that face free ones. Sides in a line are joined.
    #[inline]
    fn all_walls_of_run(
        &mut self,
        [x, y]: Cell,
        count: u32,
        each: &mut impl FnMut(Segment) -> bool,
    ) -> bool {
        let row = |y: i32| self.blocked_bits([x - 1, y], count + 2);
        let around = row(y);
        let blocked = around & (u64::MAX >> (64 - count) << 1);
        if blocked == 0 {
            return true;
        }
        let corner =
            |bit: u32, down: i32| Vec2::new(f64::from(x - 1 + bit as i32), f64::from(y + down));
        let (above, below) = (row(y - 1), row(y + 1));
        *self.reads += 12;
        runs(blocked & !above)
            .all(|(first, end)| each(Segment::new(corner(end, 0), corner(first, 0))))
            && runs(blocked & !below)
                .all(|(first, end)| each(Segment::new(corner(first, 1), corner(end, 1))))
            && runs(blocked & !(around << 1))
                .all(|(bit, _)| each(Segment::new(corner(bit, 0), corner(bit, 1))))
            && runs(blocked & !(around >> 1))
                .all(|(_, bit)| each(Segment::new(corner(bit, 1), corner(bit, 0))))
    }

    /// The sides through which a passage forbids the agent to enter a cell.
    fn all_thin_walls(
        &mut self,
        cell @ [x, y]: Cell,
        each: &mut impl FnMut(Segment) -> bool,
    ) -> bool {
        *self.reads += 4;
        SIDES.into_iter().all(|[dx, dy]| {
            let outward = Vec2::new(dx.into(), dy.into()) / 2.0;
            let middle = centre_of(cell, 1) + outward;
            !self.grid.forbids([x + dx, y + dy], cell)
                || each(Segment::new(middle + outward.perp(), middle - outward.perp()))
        })
    }

    /// What it costs a point to follow a line. `None` if that meets a wall.
    pub fn trace(&mut self, line: Segment) -> Option<f64> {
        let (mut cell, last, span) = (cell_of(line.from), cell_of(line.to), line.span());
        let step = [last[0].cmp(&cell[0]) as i32, last[1].cmp(&cell[1]) as i32];
        // For each axis, the fraction of the line that crosses a whole cell, and that at which it leaves this one.
        let across = span.abs().recip();
        let border = centre_of(cell, 0) + Vec2::new((span.x > 0.0).into(), (span.y > 0.0).into());
        let mut leaves = (border - line.from).abs() * across;
        let (mut total, mut done, has_passages) = (0.0, 0.0, self.grid.has_passages());
        *self.reads +=
            1 + u64::from(last[0].abs_diff(cell[0])) + u64::from(last[1].abs_diff(cell[1]));
        loop {
            let cost =
                Some(cell_cost(self.grid, self.costs, cell)).filter(|cost| cost.is_finite())?;
            if cell == last {
                return Some((total + cost * (1.0 - done)) * span.length());
            }
            let (before, left_at) = (cell, done);
            if cell[0] == last[0] || cell[1] != last[1] && leaves.y < leaves.x {
                (cell[1], done, leaves.y) = (cell[1] + step[1], leaves.y, leaves.y + across.y);
            } else {
                (cell[0], done, leaves.x) = (cell[0] + step[0], leaves.x, leaves.x + across.x);
            }
            if has_passages && self.grid.forbids(before, cell) {
                return None;
            }
            total += cost * (done - left_at);
        }
    }
}
