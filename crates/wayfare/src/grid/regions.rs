//! Labels that say in constant time whether two cells are connected.

use super::Cell;
use super::chunk::SIDE;
use super::layout::Layout;
use super::moves::shift;
use super::pieces::{places, run_starts};
use super::terrain::WALL;
use crate::sets::Sets;

/// The region of each piece of each chunk.
#[derive(Clone)]
pub struct Regions {
    /// By chunk, the number of pieces in the chunks before it.
    firsts: Vec<u32>,
    labels: Vec<u32>,
    pub count: u32,
}

impl Regions {
    /// `squeezes` is whether a unit may pass between two walls that meet at a corner. Any other
    /// diagonal move can be made as two straight ones.
    pub fn new(layout: &Layout, squeezes: bool) -> Self {
        let (mut firsts, mut total) = (Vec::with_capacity(layout.chunks.len()), 0);
        for chunk in &layout.chunks {
            firsts.push(total);
            total += chunk.pieces.count;
        }
        let mut regions = Self { firsts, labels: Vec::new(), count: 0 };
        let mut sets = Sets::new(total as usize);
        let mut join = |cell, heading| {
            let [here, there] =
                [cell, shift(cell, heading, 1)].map(|cell| regions.piece(layout, cell));
            sets.join(here, there);
        };
        for origin @ [left, top] in layout.origins() {
            let (chunk, last) = (layout.chunk(origin), SIDE as i32 - 1);
            // East across the last column, then south across the last row.
            for (heading, axis) in [(0, 1), (2, 0)] {
                let next = layout.chunk(shift(origin, heading, SIDE as i32));
                let open = !chunk.lines[axis][SIDE - 1].walls & !next.lines[axis][0].walls;
                for along in places(run_starts(open)).map(|along| along as i32) {
                    join(
                        if axis == 1 {
                            [left + last, top + along]
                        } else {
                            [left + along, top + last]
                        },
                        heading,
                    );
                }
            }
            for (offset, around) in (0..).zip(chunk.around).filter(|_| squeezes) {
                for heading in [1, 3] {
                    if around >> (heading - 1) & 0b111 == 0b010
                        && chunk.classes[offset as usize] != WALL
                    {
                        join([left + offset % SIDE as i32, top + offset / SIDE as i32], heading);
                    }
                }
            }
        }
        (regions.labels, regions.count) = sets.into_labels();
        regions
    }

    /// The region of a free cell.
    #[inline]
    pub fn of(&self, layout: &Layout, cell: Cell) -> u32 {
        self.labels[self.piece(layout, cell) as usize]
    }

    #[inline]
    fn piece(&self, layout: &Layout, cell @ [x, y]: Cell) -> u32 {
        let index = layout.chunk_index(cell);
        let chunk = &layout.chunks[index];
        self.firsts[index] + chunk.pieces.at(&chunk.lines[0], x as usize % SIDE, y as usize % SIDE)
    }
}
