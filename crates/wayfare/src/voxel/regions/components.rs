//! The connected components of one block, by straight moves that stay inside it.
//!
//! A run is a maximal stretch of free voxels along x. Components are stored by run.

use super::Connectivity;
use crate::util::bits::{run_starts, set_bits};
use crate::util::disjoint_sets::DisjointSets;
use crate::voxel::Voxel;
use crate::voxel::volume::{Block, SIDE};

const ROWS: usize = SIDE * SIDE;

pub struct BlockComponents {
    /// The free voxels of each row, with y changing fastest.
    free: [u16; ROWS],
    /// By row, the number of runs in the rows before it.
    before: [u16; ROWS],
    /// The component of each run.
    runs: Vec<u16>,
    pub count: u32,
}

#[inline]
fn row_of([_, y, z]: Voxel) -> usize {
    y as usize % SIDE + z as usize % SIDE * SIDE
}

impl BlockComponents {
    /// `size` is that of the part of the block that is on the map.
    pub fn new(block: &Block, size: [usize; 3], connectivity: &Connectivity) -> Self {
        let free: [u16; ROWS] = std::array::from_fn(|row| {
            let is_on_map = row % SIDE < size[1] && row / SIDE < size[2];
            let classes = &block.classes[row * SIDE..][..if is_on_map { size[0] } else { 0 }];
            let is_free = |class: &u8| !connectivity.blocked[usize::from(*class)];
            classes.iter().rev().fold(0, |bits, class| bits << 1 | u16::from(is_free(class)))
        });
        let mut total = 0;
        let before = free.map(|bits| {
            let next = total + run_starts(bits.into()).count_ones() as u16;
            std::mem::replace(&mut total, next)
        });
        let table = Self { free, before, runs: Vec::new(), count: 0 };
        let mut sets = DisjointSets::new(total.into());
        for row in 0..ROWS {
            let beside = (row % SIDE > 0).then(|| row - 1);
            let below = row.checked_sub(SIDE).filter(|_| connectivity.span == 3);
            for other in beside.into_iter().chain(below) {
                for x in set_bits(run_starts((free[row] & free[other]).into())) {
                    sets.join(table.run(row, x) as u32, table.run(other, x) as u32);
                }
            }
        }
        let (components, count) = sets.into_labels();
        let runs = components.into_iter().map(|component| component as u16).collect();
        Self { runs, count, ..table }
    }

    /// The free voxels of the row that holds a voxel.
    #[inline]
    pub fn free_in_row(&self, voxel: Voxel) -> u64 {
        self.free[row_of(voxel)].into()
    }

    /// The component that holds a free voxel.
    #[inline]
    pub fn at(&self, voxel: Voxel) -> u16 {
        self.runs[self.run(row_of(voxel), voxel[0] as usize % SIDE)]
    }

    /// The number of the run that holds a free voxel.
    #[inline]
    fn run(&self, row: usize, x: usize) -> usize {
        let up_to_here = (run_starts(self.free[row].into()) << (63 - x)).count_ones();
        usize::from(self.before[row]) + up_to_here as usize - 1
    }

    /// Lists the pairs of components that a move joins, from this block to the next along an axis.
    /// They are sorted, and each comes once.
    pub fn list_crossings(&self, next: &Self, axis: usize, pairs: &mut Vec<[u16; 2]>) {
        const LAST: usize = SIDE - 1;
        pairs.clear();
        for nth in 0..if axis == 0 { ROWS } else { SIDE } {
            let (ours, theirs, shift) = match axis {
                0 => (nth, nth, LAST),
                1 => (nth * SIDE + LAST, nth * SIDE, 0),
                _ => (LAST * SIDE + nth, nth, 0),
            };
            for x in set_bits(run_starts((self.free[ours] >> shift & next.free[theirs]).into())) {
                let pair = [self.runs[self.run(ours, x + shift)], next.runs[next.run(theirs, x)]];
                pairs.extend((pairs.last() != Some(&pair)).then_some(pair));
            }
            if self.count == 1 && next.count == 1 && !pairs.is_empty() {
                break;
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
    }
}
