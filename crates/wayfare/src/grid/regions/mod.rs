//! Labels that say in constant time whether two cells are connected.

mod pieces;
mod repair;

use rustc_hash::FxHashSet;

use self::pieces::Pieces;
use super::Cell;
use super::chunk::SIDE;
use super::layout::Layout;
use super::lines::{places, run_starts};
use super::moves::shift;
use crate::sets::Sets;
use crate::terrain::WALL;

/// A region's name. None is used twice.
pub type Label = u64;

/// A chunk's index, and the number of one of its pieces.
type Piece = (usize, u16);

/// The connected pieces of each chunk, and the region of each piece.
#[derive(Clone)]
pub struct Regions {
    /// Whether a unit may pass between two walls that meet at a corner. Any other diagonal move can
    /// be made as two straight ones.
    squeezes: bool,
    chunks: Vec<Pieces>,
    unused: Label,
    /// How many more pieces the edit under way may explore. `None` once it has given up.
    allowance: Option<usize>,
}

impl Regions {
    pub fn new(layout: &Layout, squeezes: bool) -> Self {
        let chunks = vec![Pieces::One(0); layout.chunks.len()];
        let mut regions = Self { squeezes, chunks, unused: 0, allowance: None };
        regions.redo(layout, layout.origins().map(|origin| layout.chunk_index(origin)));
        regions
    }

    /// The region of a free cell.
    #[inline]
    pub fn of(&self, layout: &Layout, cell: Cell) -> Label {
        self.label(self.piece(layout, cell))
    }

    pub fn count(&self, layout: &Layout) -> usize {
        let in_use = self.chunks.iter().zip(&layout.chunks).filter(|(_, chunk)| !chunk.is_solid());
        in_use.flat_map(|(pieces, _)| pieces.labels()).collect::<FxHashSet<_>>().len()
    }

    /// Catches up with chunks that were replaced whole.
    pub fn redo(&mut self, layout: &Layout, replaced: impl Iterator<Item = usize>) {
        for index in replaced {
            self.chunks[index] = Pieces::new(layout.chunks[index].rows(), self.squeezes);
        }
        self.relabel(layout);
    }

    /// Labels every piece afresh, from 0.
    fn relabel(&mut self, layout: &Layout) {
        let (mut firsts, mut total) = (Vec::with_capacity(self.chunks.len()), 0);
        for pieces in &self.chunks {
            firsts.push(total);
            total += pieces.labels().len() as u32;
        }
        let mut sets = Sets::new(total as usize);
        for origin in layout.origins() {
            for heading in [0, 2] {
                self.each_crossing(layout, origin, heading, |here, there| {
                    let [here, there] = [here, there].map(|cell| self.piece(layout, cell));
                    let number = |(index, piece): Piece| firsts[index] + u32::from(piece);
                    sets.join(number(here), number(there));
                });
            }
        }
        let (labels, count) = sets.into_labels();
        for (pieces, &first) in self.chunks.iter_mut().zip(&firsts) {
            for (label, &new) in pieces.labels_mut().iter_mut().zip(&labels[first as usize..]) {
                *label = new.into();
            }
        }
        self.unused = count.into();
    }

    #[inline]
    fn label(&self, (index, piece): Piece) -> Label {
        self.chunks[index].labels()[usize::from(piece)]
    }

    #[inline]
    fn piece(&self, layout: &Layout, cell: Cell) -> Piece {
        let index = layout.chunk_index(cell);
        (index, self.chunks[index].at(layout.chunks[index].rows(), cell))
    }

    /// Calls `each` with enough moves across one side of a chunk to show all that the side joins.
    /// The corner that comes next clockwise belongs to the side.
    #[inline]
    fn each_crossing(
        &self,
        layout: &Layout,
        origin @ [left, top]: Cell,
        heading: u8,
        mut each: impl FnMut(Cell, Cell),
    ) {
        let (last, is_column) = (SIDE - 1, heading.is_multiple_of(4));
        let edge = if heading < 4 { last } else { 0 };
        let free =
            |origin, line: usize| !layout.chunk(origin).lines[usize::from(is_column)][line].walls;
        let (ours, theirs) =
            (free(origin, edge), free(shift(origin, heading, SIDE as i32), last - edge));
        let cell = |along: usize| match is_column {
            true => [left + edge as i32, top + along as i32],
            false => [left + along as i32, top + edge as i32],
        };
        for along in places(run_starts(ours & theirs)) {
            each(cell(along), shift(cell(along), heading, 1));
        }
        if self.squeezes {
            for along in places(ours & !theirs & theirs >> 1) {
                each(cell(along), shift(cell(along + 1), heading, 1));
            }
            for along in places(ours & !theirs & theirs << 1) {
                each(cell(along), shift(cell(along - 1), heading, 1));
            }
            let corner = cell(if matches!(heading, 0 | 6) { last } else { 0 });
            let beyond = shift(corner, heading + 1, 1);
            if layout.class(corner) != WALL && layout.class(beyond) != WALL {
                each(corner, beyond);
            }
        }
    }
}
