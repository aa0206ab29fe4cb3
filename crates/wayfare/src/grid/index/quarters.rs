//! Landmarks for squares of 4x4 cells, each the quarter of a block of Block A*.
//!
//! Their bounds are a few moves lower than those of single cells. But the table is small enough to stay in the
//! processor's cache, and a block needs only four rows of it.

use crate::grid::Cell;
use crate::grid::storage::CellStorage;
use crate::index::landmarks::Landmarks;
use crate::terrain::WALL;

pub const QUARTER: i32 = 4;

fn count(storage: &CellStorage) -> usize {
    row_of(storage, [storage.width - 1, storage.height - 1]) / 4 * 4 + 4
}

pub fn bytes_for(storage: &CellStorage) -> usize {
    Landmarks::bytes_for(count(storage))
}

/// The row of the quarter that a cell is in. The four of a block are together.
#[inline(always)]
pub fn row_of(storage: &CellStorage, cell: Cell) -> usize {
    let [x, y] = cell.map(|at| at as usize / QUARTER as usize);
    4 * (y / 2 * (storage.width as usize).div_ceil(2 * QUARTER as usize) + x / 2)
        + y % 2 * 2
        + x % 2
}

pub fn merge(storage: &CellStorage, landmarks: &Landmarks) -> Landmarks {
    let rows =
        storage.cells().map(|cell| (storage.class(cell) != WALL).then(|| row_of(storage, cell)));
    landmarks.merged(count(storage), rows)
}

/// True if a cell in the same quarter as this one is a wall in `old` and free in `new`.
#[inline(always)]
pub fn has_new_cell([old, new]: [&CellStorage; 2], cell: Cell) -> bool {
    let [x, y] = cell.map(|at| (at / QUARTER * QUARTER) as usize % crate::grid::storage::SIDE);
    let (old, new) =
        (&old.chunk(cell).rows()[y..][..QUARTER as usize], &new.chunk(cell).rows()[y..]);
    old.iter().zip(new).fold(0, |opened, (old, new)| opened | old.walls & !new.walls) >> x & 0xF
        != 0
}
