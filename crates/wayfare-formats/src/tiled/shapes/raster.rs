//! The cells that an outline covers.
//!
//! A cell that no edge enters is wholly inside or wholly outside, so its centre tells which.

use std::ops::Range;

use wayfare::Cell;

use super::affine::Point;
use super::lattice::Lattice;
use super::outline::Outline;
use crate::error::Error;
use crate::tiled::limits::Budget;

/// A share of a cell too small to count, since coordinates are rounded.
pub const SLACK: f64 = 2e-4;
/// The steps of work for following an edge through a row or a cell.
pub const EDGE_WORK: u64 = 24;

pub struct Raster<'a> {
    pub lattice: &'a Lattice,
    /// The first and the last tile that may be given.
    pub window: [Cell; 2],
    /// An edge covers a cell if it meets the cell shrunk about its centre by this factor.
    pub core: f64,
    /// The steps of work for each cell that is given.
    pub cell_work: u64,
    pub work: &'a mut Budget,
}

impl Raster<'_> {
    /// A cell may be given more than once.
    pub fn draw(&mut self, outline: &Outline, give: &mut dyn FnMut(Cell)) -> Result<(), Error> {
        self.work.spend(EDGE_WORK * outline.points.len() as u64)?;
        let mut crossings = Vec::new();
        for edge in outline.edges() {
            self.follow(edge, &mut crossings, give)?;
        }
        crossings.retain(|_| outline.is_closed);
        crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for &[(row, left), (_, right)] in crossings.as_chunks().0 {
            let centre = self.centre([0, row])[0];
            let columns = self.between(0, left - centre, right - centre);
            self.work.spend(self.cell_work * columns.len() as u64)?;
            columns.for_each(|column| give(self.lattice.swapped([column, row])));
        }
        Ok(())
    }

    /// Gives the cells that an edge meets, and notes where it crosses the middle of each row.
    fn follow(
        &mut self,
        edge: [Point; 2],
        crossings: &mut Vec<(i32, f64)>,
        give: &mut dyn FnMut(Cell),
    ) -> Result<(), Error> {
        let [[x0, y0], [x1, y1]] = edge;
        let height = 1.0 + self.lattice.cap;
        let x_at = |y: f64| x0 + (x1 - x0) * ((y - y0) / (y1 - y0)).clamp(0.0, 1.0);
        for row in self.between(1, y0.min(y1) - height, y0.max(y1)) {
            let ([centre, middle], top) = (self.centre([0, row]), f64::from(row));
            if (y0 < middle) != (y1 < middle) {
                crossings.push((row, x_at(middle)));
            }
            let [a, b] = if y0 == y1 { [x0, x1] } else { [x_at(top), x_at(top + height)] };
            let columns = self.between(0, a.min(b) - centre - 0.5, a.max(b) - centre + 0.5);
            self.work.spend(EDGE_WORK * (1 + columns.len() as u64))?;
            for column in columns.filter(|&column| self.meets(edge, [column, row])) {
                give(self.lattice.swapped([column, row]));
            }
        }
        Ok(())
    }

    /// Clips an edge to each pair of opposite sides of a cell's core.
    fn meets(&self, edge: [Point; 2], cell: Cell) -> bool {
        let (centre, cap) = (self.centre(cell), self.lattice.cap);
        let sides =
            [([1.0, 0.0], 1.0), ([2.0 * cap, 1.0], 1.0 + cap), ([-2.0 * cap, 1.0], 1.0 + cap)];
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for ([a, b], width) in sides {
            let [from, to] = edge.map(|[x, y]| a * (x - centre[0]) + b * (y - centre[1]));
            let reach = self.core * width / 2.0;
            if from.min(to) > reach || from.max(to) < -reach {
                return false;
            } else if from != to {
                let [one, other] = [-reach, reach].map(|side| (side - from) / (to - from));
                (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
            }
        }
        enters <= leaves
    }

    fn centre(&self, [column, row]: Cell) -> Point {
        [
            f64::from(column) + 0.5 + self.lattice.shift(row),
            f64::from(row) + (1.0 + self.lattice.cap) / 2.0,
        ]
    }

    /// The columns (axis 0) or rows (axis 1) of the window from one number to another.
    fn between(&self, axis: usize, least: f64, most: f64) -> Range<i32> {
        let [first, last] = self.window.map(|corner| self.lattice.swapped(corner)[axis]);
        first.max(least.ceil() as i32)..last.min(most.floor() as i32) + 1
    }
}
