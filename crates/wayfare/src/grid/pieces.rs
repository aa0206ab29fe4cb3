//! The connected pieces of one chunk, by straight moves that stay inside it.

use super::chunk::SIDE;
use super::lines::Line;
use crate::sets::Sets;

#[derive(Default)]
pub struct Pieces {
    pub count: u32,
    /// The number of runs of free cells above each row, and then the piece of each run. Empty if
    /// there is at most one piece.
    table: Box<[u16]>,
}

/// The first cell of each run of set bits.
#[inline]
pub fn run_starts(bits: u64) -> u64 {
    bits & !(bits << 1)
}

/// The places of the set bits.
pub fn places(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = std::num::NonZeroU64::new(bits)?.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(place)
    })
}

/// Which run of its row, from 0, holds a free cell.
#[inline]
fn run_in(row: Line, x: usize) -> u16 {
    (run_starts(!row.walls) << (SIDE - 1 - x)).count_ones() as u16 - 1
}

impl Pieces {
    pub fn new(rows: &[Line; SIDE]) -> Self {
        let (mut table, mut runs) = (Vec::with_capacity(SIDE), 0);
        for row in rows {
            table.push(runs);
            runs += run_starts(!row.walls).count_ones() as u16;
        }
        let mut sets = Sets::new(runs.into());
        for y in 1..SIDE {
            for x in places(run_starts(!rows[y].walls & !rows[y - 1].walls)) {
                let [above, below] = [y - 1, y].map(|y| table[y] + run_in(rows[y], x));
                sets.join(above.into(), below.into());
            }
        }
        let (labels, count) = sets.into_labels();
        table.extend(labels.into_iter().map(|label| label as u16));
        Self { count, table: if count > 1 { table.into() } else { Box::default() } }
    }

    /// The piece that holds a free cell.
    #[inline]
    pub fn at(&self, rows: &[Line; SIDE], x: usize, y: usize) -> u32 {
        self.table
            .get(y)
            .map_or(0, |above| self.table[SIDE + usize::from(above + run_in(rows[y], x))].into())
    }
}
