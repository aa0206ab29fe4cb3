//! Where a unit fits, and which of those voxels its moves join.

use super::components::BlockBits;
use crate::lattice::{axis_count, cells_in, is_inside, neighbour_index, plus};
use crate::voxel::Voxel;
use crate::voxel::volume::{SIDE, Volume};

/// Units with the same connectivity have the same regions.
#[derive(Clone, PartialEq)]
pub struct Connectivity {
    /// By class.
    pub blocked: [bool; 256],
    /// The offset from the unit's position to the last voxel that it covers. It is under a block's side.
    pub extent: Voxel,
    /// The number of axes that the unit moves along: 2 on one floor, and otherwise 3.
    pub span: usize,
    /// The most axes in a move that straight moves cannot replace.
    pub axes: usize,
}

impl Connectivity {
    /// The moves that join voxels. Blocks are joined to their neighbours at the same offsets.
    pub fn moves(&self) -> impl Iterator<Item = Voxel> + use<> {
        let (depth, axes) = (i32::from(self.span == 3), self.axes);
        cells_in([-1, -1, -depth], [1, 1, depth])
            .filter(move |&step| (1..=axes).contains(&axis_count(step)))
    }

    /// One of each pair of opposite moves.
    pub fn forward_moves(&self) -> impl Iterator<Item = Voxel> + use<> {
        self.moves().filter(|&step| neighbour_index(step) > neighbour_index([0; 3]))
    }

    /// The offsets, in blocks, of the blocks that the unit can cover from the voxels of one.
    pub fn covered_blocks(&self) -> impl Iterator<Item = Voxel> + use<> {
        cells_in([0; 3], self.extent.map(i32::signum))
    }

    /// The voxels of a block at which the unit fits.
    pub fn free_voxels(&self, volume: &Volume, origin: Voxel) -> BlockBits {
        let [width, height, depth] = self.extent.map(|extent| extent as usize);
        let mut rows = [[0_u32; 2 * SIDE]; 2 * SIDE];
        for (z, layer) in rows[..SIDE + depth].iter_mut().enumerate() {
            for (y, row) in layer[..SIDE + height].iter_mut().enumerate() {
                let bits = |x: usize, count| {
                    self.unblocked(volume, plus(origin, [x, y, z].map(|at| at as i32)), count)
                };
                let unblocked = bits(0, SIDE) | bits(SIDE, width) << SIDE;
                *row = (0..=width).fold(unblocked, |fits, by| fits & unblocked >> by);
            }
            for y in 0..SIDE {
                layer[y] = layer[y..=y + height].iter().fold(u32::MAX, |fits, row| fits & row);
            }
        }
        std::array::from_fn(|row| {
            let layers = rows[row / SIDE..=row / SIDE + depth].iter();
            layers.fold(u32::MAX, |fits, layer| fits & layer[row % SIDE]) as u16
        })
    }

    /// The voxels that are on the map and not blocked, among the first `count` of a block's row.
    #[inline]
    fn unblocked(&self, volume: &Volume, first: Voxel, count: usize) -> u32 {
        if count == 0 || !is_inside(first, volume.sides) {
            return 0;
        }
        let classes = &volume.row(first)[..count.min((volume.sides[0] - first[0]) as usize)];
        let is_free = |class: &u8| !self.blocked[usize::from(*class)];
        classes.iter().rev().fold(0, |bits, class| bits << 1 | u32::from(is_free(class)))
    }
}
