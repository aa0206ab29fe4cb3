//! The cells that an outline covers, and the borders that it runs along.
//!
//! A cell that no edge enters is wholly inside or wholly outside, so its centre tells which.

use std::ops::Range;

use wayfare::Cell;

use super::affine::Point;
use super::border::neighbours_across;
use super::lattice::Lattice;
use super::outline::Outline;
use super::{Emit, Hit};
use crate::error::Error;
use crate::grids::tiled::limits::Budget;

/// Overlaps below this fraction of a cell are ignored, because coordinates are rounded.
pub const TOLERANCE: f64 = 2e-4;
/// The cost of tracing an edge through a row or a cell, in units of the work budget.
pub const EDGE_WORK: u64 = 24;

pub struct Raster<'a> {
    pub lattice: &'a Lattice,
    /// The first and the last tile of the clipping rectangle.
    pub window: [Cell; 2],
    /// An edge covers a cell if it meets the cell shrunk about its centre by this factor.
    pub core: f64,
    /// The work that is charged for each emitted cell.
    pub cell_work: u64,
    pub work: &'a mut Budget,
}

/// The result of tracing the edges of an outline, in lattice space.
#[derive(Default)]
struct Trace {
    /// The cells that an edge meets.
    cells: Vec<Cell>,
    /// The neighbours that an edge runs between.
    borders: Vec<[Cell; 2]>,
    /// Each row whose middle an edge crosses, and where.
    crossings: Vec<(i32, f64)>,
}

impl Raster<'_> {
    /// Emits the covered cells and borders. A cell may be emitted more than once.
    pub fn draw(&mut self, outline: &Outline, emit: Emit) -> Result<(), Error> {
        self.work.spend(EDGE_WORK * outline.points.len() as u64)?;
        let (lattice, mut trace) = (self.lattice, Trace::default());
        for edge in outline.edges() {
            self.trace_edge(edge, &mut trace)?;
        }
        let Trace { mut cells, mut borders, mut crossings } = trace;
        cells.iter().for_each(|&cell| emit(Hit::Cell(lattice.swapped(cell))));
        crossings.retain(|_| outline.is_closed);
        crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for &[(row, left), (_, right)] in crossings.as_chunks().0 {
            let centre = lattice.centre([0, row])[0];
            let columns = self.between(0, left - centre, right - centre);
            self.work.spend(self.cell_work * columns.len() as u64)?;
            columns.for_each(|column| emit(Hit::Cell(lattice.swapped([column, row]))));
        }
        if outline.is_closed && !borders.is_empty() {
            // An edge of a closed shape is not a thin wall where the shape covers a cell beside it.
            cells.sort_unstable();
            borders.retain(|pair| {
                !pair.iter().any(|&cell| {
                    let centre = (cell[1], lattice.centre(cell)[0]);
                    crossings.partition_point(|&crossing| crossing < centre) % 2 == 1
                        || cells.binary_search(&cell).is_ok()
                        || !self.is_in_window(cell)
                })
            });
        }
        for pair in borders {
            emit(Hit::Border(pair.map(|cell| lattice.swapped(cell))));
        }
        Ok(())
    }

    fn trace_edge(&mut self, edge: [Point; 2], trace: &mut Trace) -> Result<(), Error> {
        let [[x0, y0], [x1, y1]] = edge;
        let height = 1.0 + self.lattice.cap;
        let x_at = |y: f64| x0 + (x1 - x0) * ((y - y0) / (y1 - y0)).clamp(0.0, 1.0);
        for row in self.between(1, y0.min(y1) - height, y0.max(y1)) {
            let ([centre, middle], top) = (self.lattice.centre([0, row]), f64::from(row));
            if (y0 < middle) != (y1 < middle) {
                trace.crossings.push((row, x_at(middle)));
            }
            let [a, b] = if y0 == y1 { [x0, x1] } else { [x_at(top), x_at(top + height)] };
            let columns = self.between(0, a.min(b) - centre - 0.5, a.max(b) - centre + 0.5);
            self.work.spend(EDGE_WORK * (1 + columns.len() as u64))?;
            for cell in columns.map(|column| [column, row]) {
                if self.meets(edge, cell) {
                    trace.cells.push(cell);
                } else {
                    let across = neighbours_across(self.lattice, cell, edge, self.core);
                    trace.borders.extend(across.map(|next| [cell.min(next), cell.max(next)]));
                }
            }
        }
        Ok(())
    }

    /// Whether an edge meets a cell's core. The edge is clipped to each pair of opposite sides.
    fn meets(&self, edge: [Point; 2], cell: Cell) -> bool {
        let (centre, cap) = (self.lattice.centre(cell), self.lattice.cap);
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

    fn is_in_window(&self, cell: Cell) -> bool {
        let (tile, [first, last]) = (self.lattice.swapped(cell), self.window);
        (0..2).all(|axis| (first[axis]..=last[axis]).contains(&tile[axis]))
    }

    /// The columns (axis 0) or rows (axis 1) of the window from one number to another.
    fn between(&self, axis: usize, least: f64, most: f64) -> Range<i32> {
        let [first, last] = self.window.map(|corner| self.lattice.swapped(corner)[axis]);
        first.max(least.ceil() as i32)..last.min(most.floor() as i32) + 1
    }
}
