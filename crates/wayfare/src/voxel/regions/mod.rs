//! Regions: the connected components of a voxel map, for one kind of unit.
//!
//! Each block has its own components. A region is a set of those, joined across the borders of the
//! blocks.

mod builder;
mod components;
mod connectivity;

use std::sync::Arc;

pub use self::builder::RegionBuilder;
use self::components::BlockComponents;
pub use self::connectivity::Connectivity;
use super::Voxel;
use super::volume::{SIDE, Volume};
use crate::lattice::{RegionId, RegionLabels};
use crate::util::bits::each_run;

#[derive(Clone, Default)]
pub struct Regions {
    /// By block.
    components: Vec<Arc<BlockComponents>>,
    /// By block, the index in `ids` of its first component.
    firsts: Vec<u32>,
    /// The region of each component.
    ids: Vec<u32>,
    /// By region, a box around the blocks that hold it.
    bounds: Vec<[Voxel; 2]>,
}

impl Regions {
    /// About the memory that the regions of a volume take.
    pub fn bytes_for(volume: &Volume) -> usize {
        32 * volume.blocks.len() + (size_of::<BlockComponents>() + 512) * volume.written_blocks
    }
}

/// A volume's regions, in the form that the search for reachable voxels reads.
pub struct VoxelLabels<'a> {
    pub volume: &'a Volume,
    pub regions: Arc<Regions>,
}

impl RegionLabels<3> for VoxelLabels<'_> {
    fn are_exact(&self) -> bool {
        true
    }

    #[inline]
    fn region(&self, voxel: Voxel) -> RegionId {
        let (Regions { components, firsts, ids, .. }, index) =
            (&*self.regions, self.volume.index(voxel));
        ids[firsts[index] as usize + usize::from(components[index].at(voxel))].into()
    }

    fn bounds(&self, region: RegionId) -> [Voxel; 2] {
        self.regions.bounds[region as usize]
    }

    #[inline]
    fn free_runs(&self, voxel @ [first, y, z]: Voxel, last: i32, each: impl FnMut(i32, i32)) {
        let free =
            |left| self.regions.components[self.volume.index([left, y, z])].free_in_row(voxel);
        each_run([first, last], SIDE as i32, free, each);
    }
}
