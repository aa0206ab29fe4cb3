//! Finding the cells that differ between two versions of a grid.
//!
//! An edit copies each chunk that is held here, so a different pointer shows what changed. Nothing is
//! recorded at an edit, and edits that nobody reads take no memory.

use std::sync::Arc;

use super::cells::CellStorage;
use super::chunk::SIDE;
use super::rectangle::Rectangle;
use crate::grid::Cell;
use crate::util::slice::{Slice, Unfinished};

/// Changes are reported by squares of this many cells a side, so that two small ones stay small.
const SQUARE: usize = 16;

/// The cells that a table is made from, and how far they have been compared with the last ones.
#[derive(Clone)]
pub struct CellChanges {
    pub cells: Arc<CellStorage>,
    /// `None` if every cell counts as changed, or once all are compared.
    old: Option<Arc<CellStorage>>,
    /// The index of the next chunk to compare.
    next: usize,
}

impl CellChanges {
    /// At first every cell counts as changed.
    pub fn new(cells: Arc<CellStorage>) -> Self {
        Self { cells, old: None, next: 0 }
    }

    pub fn follow(&mut self, cells: Arc<CellStorage>) {
        (self.old, self.next) = (Some(std::mem::replace(&mut self.cells, cells)), 0);
    }

    /// Calls `each` with rectangles that hold the changed cells. Each lies in one chunk.
    pub fn scan(
        &mut self,
        slice: &mut Slice,
        mut each: impl FnMut(&CellStorage, Rectangle),
    ) -> Result<(), Unfinished> {
        let cells = &*self.cells;
        while self.next < cells.chunks.len() {
            if !self.old.as_ref().is_some_and(|old| cells.shares_chunk(old, self.next)) {
                slice.check()?;
                let origin = cells.origin(self.next);
                match &self.old {
                    _ if !cells.contains(origin) => {}
                    None => each(cells, Rectangle::of_chunk(origin).grown(0, cells)),
                    Some(old) => cells.differences(old, origin).for_each(|part| each(cells, part)),
                }
                slice.charge(32);
            }
            self.next += 1;
        }
        // Copying the table of chunks, and dropping the old one.
        slice.charge(self.old.take().map_or(0, |old| old.chunks.len() as u64 / 4));
        Ok(())
    }
}

impl CellStorage {
    #[inline]
    fn shares_chunk(&self, other: &Self, index: usize) -> bool {
        let labels =
            |cells: &Self| cells.labels_of_chunk(self.origin(index)).map(std::ptr::from_ref);
        Arc::ptr_eq(&self.chunks[index], &other.chunks[index])
            && (!self.has_labels() && !other.has_labels() || labels(self) == labels(other))
    }

    /// For each square of a chunk, the smallest rectangle around the cells that differ.
    fn differences(&self, other: &Self, origin: Cell) -> impl Iterator<Item = Rectangle> {
        const ACROSS: usize = SIDE / SQUARE;
        let mut squares = [None::<Rectangle>; ACROSS * ACROSS];
        for y in 0..SIDE {
            let rows = [self, other].map(|cells| {
                let (chunk, row) = (cells.chunk(origin), y * SIDE..(y + 1) * SIDE);
                let costs = chunk.custom_costs.as_ref().map(|costs| &costs[row.clone()]);
                let labels = cells.labels_of_chunk(origin).map(|labels| &labels[row.clone()]);
                (&chunk.classes[row], costs, labels)
            });
            for x in (0..SIDE).take(if rows[0] == rows[1] { 0 } else { SIDE }) {
                let cell = [origin[0] + x as i32, origin[1] + y as i32];
                if (self.ground(cell), self.label(cell)) != (other.ground(cell), other.label(cell))
                {
                    let one = Rectangle::of_cell(cell);
                    let all = squares[y / SQUARE * ACROSS + x / SQUARE].get_or_insert(one);
                    *all = all.union(one);
                }
            }
        }
        squares.into_iter().flatten()
    }
}
