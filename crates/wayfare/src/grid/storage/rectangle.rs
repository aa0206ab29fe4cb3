//! Rectangles of cells.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cells::CellStorage;
use super::chunk::{SHIFT, SIDE, offset};
use crate::grid::Cell;
use crate::lattice::{Lattice, cells_in};

/// The cells from a top-left one to a bottom-right one, both included.
#[derive(Clone, Copy)]
pub struct Rectangle {
    pub first: Cell,
    pub last: Cell,
}

impl Rectangle {
    #[inline]
    pub fn of_cell(cell: Cell) -> Self {
        Self { first: cell, last: cell }
    }

    /// The chunk with this top-left cell. It may reach past the map.
    pub fn of_chunk(origin: Cell) -> Self {
        Self { first: origin, last: origin.map(|at| at + SIDE as i32 - 1) }
    }

    pub fn whole(storage: &CellStorage) -> Self {
        Self { first: [0, 0], last: storage.sides().map(|side| side - 1) }
    }

    /// For each chunk that has any of these cells, the smallest rectangle around them.
    pub fn around_each_chunk(storage: &CellStorage, cells: &[Cell]) -> Vec<Self> {
        let mut by_chunk = BTreeMap::new();
        for &cell in cells {
            let one = Self::of_cell(cell);
            let all = by_chunk.entry(storage.chunk_index(cell)).or_insert(one);
            *all = all.union(one);
        }
        by_chunk.into_values().collect()
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            first: [0, 1].map(|axis| self.first[axis].min(other.first[axis])),
            last: [0, 1].map(|axis| self.last[axis].max(other.last[axis])),
        }
    }

    /// The two must overlap.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            first: [0, 1].map(|axis| self.first[axis].max(other.first[axis])),
            last: [0, 1].map(|axis| self.last[axis].min(other.last[axis])),
        }
    }

    /// Adds a margin on every side, and keeps the part that is on the map.
    #[inline]
    pub fn grown(self, margin: i32, storage: &CellStorage) -> Self {
        let sides = storage.sides();
        Self {
            first: self.first.map(|at| (at - margin).max(0)),
            last: [0, 1].map(|axis| self.last[axis].saturating_add(margin).min(sides[axis] - 1)),
        }
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (0..2).all(|axis| (self.first[axis]..=self.last[axis]).contains(&cell[axis]))
    }

    /// The top-left cell of each chunk that it touches.
    #[inline]
    pub fn chunk_origins(self) -> impl Iterator<Item = Cell> {
        let starts = move |axis: usize| {
            (self.first[axis] >> SHIFT << SHIFT..self.last[axis] + 1).step_by(SIDE)
        };
        starts(1).flat_map(move |y| starts(0).map(move |x| [x, y]))
    }

    /// Its rows, cut at the borders of chunks: the first cell of each piece, and its offsets in the chunk.
    #[inline]
    pub fn runs(self) -> impl Iterator<Item = (Cell, Range<usize>)> {
        self.chunk_origins().flat_map(move |origin| {
            let Self { first: [left, top], last: [right, bottom] } =
                self.intersection(Self::of_chunk(origin));
            (top..bottom + 1).map(move |y| ([left, y], offset([left, y])..offset([right, y]) + 1))
        })
    }

    pub fn size(self) -> [usize; 2] {
        [0, 1].map(|axis| (self.last[axis] - self.first[axis] + 1) as usize)
    }

    pub fn area(self) -> u64 {
        self.size().iter().map(|&side| side as u64).product()
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        cells_in(self.first, self.last)
    }
}
