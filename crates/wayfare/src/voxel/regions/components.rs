//! The connected components of one block, by moves that stay inside it.
//!
//! A run is a maximal stretch of free voxels along x. Components are stored by run.

use super::Connectivity;
use crate::util::bits::{run_starts, set_bits};
use crate::util::disjoint_sets::DisjointSets;
use crate::voxel::Voxel;
use crate::voxel::volume::SIDE;

const ROWS: usize = SIDE * SIDE;

/// A bit for each voxel of a block, by rows along x, with y changing fastest.
pub type BlockBits = [u16; ROWS];

pub struct BlockComponents {
    /// The voxels at which the unit fits.
    free: BlockBits,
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
    pub fn new(free: BlockBits, connectivity: &Connectivity) -> Self {
        let mut total = 0;
        let before = free.map(|bits| {
            let next = total + run_starts(bits.into()).count_ones() as u16;
            std::mem::replace(&mut total, next)
        });
        let table = Self { free, before, runs: Vec::new(), count: 0 };
        let mut sets = DisjointSets::new(total.into());
        for step in connectivity.forward_moves().filter(|&step| step != [1, 0, 0]) {
            table.each_contact(&table, step, |runs| {
                sets.join(runs[0] as u32, runs[1] as u32);
                true
            });
        }
        let (components, count) = sets.into_labels();
        let runs = components.into_iter().map(|component| component as u16).collect();
        Self { runs, count, ..table }
    }

    /// A block in which the unit fits nowhere.
    pub fn solid() -> Self {
        Self { free: [0; ROWS], before: [0; ROWS], runs: Vec::new(), count: 0 }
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

    /// Calls `each` with the pairs of runs in which a voxel of this block and one of `other` are
    /// `shift` apart, each counted from the origin of its own block. Stops once `each` returns false.
    #[inline]
    fn each_contact(&self, other: &Self, shift: Voxel, mut each: impl FnMut([usize; 2]) -> bool) {
        let [dx, dy, dz] = shift;
        let overlap = |by: i32| (-by).max(0)..SIDE as i32 - by.max(0);
        for z in overlap(dz) {
            for y in overlap(dy) {
                let [ours, theirs] = [[0, y, z], [0, y + dy, z + dz]].map(row_of);
                let shifted = u64::from(other.free[theirs]) << SIDE >> (SIDE as i32 + dx);
                for x in set_bits(run_starts(u64::from(self.free[ours]) & shifted)) {
                    if !each([self.run(ours, x), other.run(theirs, (x as i32 + dx) as usize)]) {
                        return;
                    }
                }
            }
        }
    }

    /// Lists the pairs of components that a move joins, from this block to the neighbour at an
    /// offset of whole blocks. They are sorted, and each comes once.
    pub fn list_crossings(
        &self,
        (next, offset): (&Self, Voxel),
        connectivity: &Connectivity,
        pairs: &mut Vec<[u16; 2]>,
    ) {
        pairs.clear();
        let crosses = |step: &Voxel| (0..3).all(|axis| [0, step[axis]].contains(&offset[axis]));
        for step in connectivity.moves().filter(crosses) {
            let shift = std::array::from_fn(|axis| step[axis] - offset[axis] * SIDE as i32);
            self.each_contact(next, shift, |[ours, theirs]| {
                let pair = [self.runs[ours], next.runs[theirs]];
                pairs.extend((pairs.last() != Some(&pair)).then_some(pair));
                self.count > 1 || next.count > 1
            });
        }
        pairs.sort_unstable();
        pairs.dedup();
    }
}
