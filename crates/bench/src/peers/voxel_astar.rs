//! The baseline for voxels: `pathfinding`'s `astar` with 26 moves.

use wayfare::{Voxel, Voxels};

use super::astar::{DIAGONAL, STRAIGHT, solve};

/// The length of a move along all three axes: sqrt(3) straight moves.
const CORNER: u64 = 941_092_001;

pub struct VoxelBaseline {
    /// Whether each voxel is free, with a border of walls around the map.
    free: Vec<bool>,
    strides: [i32; 3],
    /// Each move's offset, its cost, and a bit mask of the neighbours that must be free for it.
    moves: Vec<(Voxel, u64, u32)>,
}

/// The offset of one of the 27 voxels in the cube around a voxel.
fn offset(place: i32) -> Voxel {
    [place % 3 - 1, place / 3 % 3 - 1, place / 9 - 1]
}

impl VoxelBaseline {
    pub fn new(voxels: &Voxels) -> Self {
        let [width, height, depth] = voxels.size().map(|side| side as i32 + 2);
        let free = (0..width * height * depth).map(|i| {
            voxels.cost([i % width - 1, i / width % height - 1, i / width / height - 1]).is_some()
        });
        let moves = (0..27).map(offset).filter(|&step| step != [0; 3]).map(|step| {
            let needed = (0..27)
                .filter(|&place| (0..3).all(|axis| [0, step[axis]].contains(&offset(place)[axis])));
            let cost =
                [0, STRAIGHT, DIAGONAL, CORNER][step.iter().filter(|&&along| along != 0).count()];
            (step, cost, needed.fold(0, |set, place| set | 1 << place))
        });
        Self { free: free.collect(), strides: [1, width, width * height], moves: moves.collect() }
    }

    pub fn path(&self, [from, to]: [Voxel; 2]) -> Option<f64> {
        let successors = |&at: &Voxel| {
            let index = |step: Voxel| {
                (0..3).map(|axis| (at[axis] + 1 + step[axis]) * self.strides[axis]).sum::<i32>()
            };
            let free = (0..27).fold(0, |set, place| {
                set | u32::from(self.free[index(offset(place)) as usize]) << place
            });
            let legal = self.moves.iter().filter(move |&&(.., needed)| free & needed == needed);
            legal.map(move |&(step, cost, _)| ([0, 1, 2].map(|axis| at[axis] + step[axis]), cost))
        };
        solve(from, to, successors, |at| {
            let [x, y, z] = [0, 1, 2].map(|axis| u64::from(at[axis].abs_diff(to[axis])));
            let (long, short) = (x.max(y).max(z), x.min(y).min(z));
            STRAIGHT * long
                + (DIAGONAL - STRAIGHT) * (x + y + z - long - short)
                + (CORNER - DIAGONAL) * short
        })
    }
}
