//! Regions: the connected components of a voxel map, by straight moves.
//!
//! Each block has its own components. A region is a set of those, joined across the faces of the
//! blocks.

mod cache;
mod components;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use self::cache::RegionCache;
use self::components::BlockComponents;
use super::Voxel;
use super::volume::{Block, SIDE, Volume};
use crate::lattice::{RegionId, RegionLabels, enclosing_box};
use crate::util::bits::each_run;
use crate::util::disjoint_sets::DisjointSets;

/// What decides which voxels a unit's straight moves join.
#[derive(Clone, PartialEq)]
pub struct Connectivity {
    /// By class.
    pub blocked: [bool; 256],
    /// The number of axes that the unit moves along: 2 on one floor, and otherwise 3.
    pub span: usize,
}

#[derive(Clone)]
pub struct Regions {
    connectivity: Connectivity,
    /// The version of the map that was last read.
    version: u64,
    /// Each block as it was read, and its components. An edit changes the pointer of its block.
    blocks: Vec<(Arc<Block>, Arc<BlockComponents>)>,
    /// By block, the index in `ids` of its first component.
    firsts: Vec<u32>,
    /// The region of each component.
    ids: Vec<u32>,
    /// By region, a box around the blocks that hold it.
    bounds: Vec<[Voxel; 2]>,
}

impl Regions {
    fn new(volume: &Volume, connectivity: Connectivity) -> Self {
        let mut shared = FxHashMap::default();
        let blocks = volume.origins().zip(&volume.blocks).map(|(origin, block)| {
            let size = volume.block_size(origin);
            let components = shared
                .entry((Arc::as_ptr(block), size))
                .or_insert_with(|| Arc::new(BlockComponents::new(block, size, &connectivity)));
            (Arc::clone(block), Arc::clone(components))
        });
        let (blocks, (firsts, ids, bounds)) = (blocks.collect(), Default::default());
        let mut regions =
            Self { connectivity, version: volume.version, blocks, firsts, ids, bounds };
        regions.relabel(volume);
        regions
    }

    /// Reads the blocks that have changed. Most edits leave their components joined to the same
    /// neighbours, and every label then stands.
    fn repair(&mut self, volume: &Volume) {
        let mut labels_stand = true;
        for (index, (origin, block)) in volume.origins().zip(&volume.blocks).enumerate() {
            if !Arc::ptr_eq(block, &self.blocks[index].0) {
                let new =
                    BlockComponents::new(block, volume.block_size(origin), &self.connectivity);
                labels_stand = labels_stand && self.joins_alike(volume, origin, &new);
                self.blocks[index] = (Arc::clone(block), Arc::new(new));
            }
        }
        if !labels_stand {
            self.relabel(volume);
        }
        self.version = volume.version;
    }

    /// True if a block's new components cross each of its faces as the old ones do.
    fn joins_alike(&self, volume: &Volume, origin: Voxel, new: &BlockComponents) -> bool {
        let old = &*self.blocks[volume.index(origin)].1;
        let mut faces = (0..self.connectivity.span).flat_map(|axis| [(axis, -1), (axis, 1)]);
        let [mut before, mut after] = [Vec::new(), Vec::new()];
        old.count == new.count
            && faces.all(|(axis, step)| {
                let Some(other) = volume.block_beside(origin, axis, step) else { return true };
                let other = &*self.blocks[other].1;
                for (own, pairs) in [(old, &mut before), (new, &mut after)] {
                    let (first, second) = if step > 0 { (own, other) } else { (other, own) };
                    first.list_crossings(second, axis, pairs);
                }
                before == after
            })
    }

    fn relabel(&mut self, volume: &Volume) {
        let mut total = 0;
        self.firsts.clear();
        for (_, components) in &self.blocks {
            self.firsts.push(total);
            total += components.count;
        }
        let (mut sets, mut pairs) = (DisjointSets::new(total as usize), Vec::new());
        for axis in 0..self.connectivity.span {
            // Open space is the same two blocks again and again, whose crossings are listed once.
            let mut listed = None;
            for (index, origin) in volume.origins().enumerate() {
                let Some(next) = volume.block_beside(origin, axis, 1) else { continue };
                let both @ [here, there] = [index, next].map(|index| &self.blocks[index].1);
                if listed.replace(both.map(Arc::as_ptr)) != listed {
                    here.list_crossings(there, axis, &mut pairs);
                }
                for [ours, theirs] in pairs.iter().map(|pair| pair.map(u32::from)) {
                    sets.join(self.firsts[index] + ours, self.firsts[next] + theirs);
                }
            }
        }
        let (ids, count) = sets.into_labels();
        self.bounds = vec![[[i32::MAX; 3], [0; 3]]; count as usize];
        for (index, origin) in volume.origins().enumerate() {
            let block = [origin, origin.map(|at| at + SIDE as i32 - 1)];
            for &id in &ids[self.firsts[index] as usize..][..self.blocks[index].1.count as usize] {
                self.bounds[id as usize] = enclosing_box(self.bounds[id as usize], block);
            }
        }
        self.ids = ids;
    }
}

/// A volume's regions, in the form that the search for reachable voxels reads.
pub struct VoxelLabels<'a> {
    pub volume: &'a Volume,
    pub regions: Arc<Regions>,
    /// False for a unit that covers several voxels.
    pub are_exact: bool,
}

impl RegionLabels<3> for VoxelLabels<'_> {
    fn are_exact(&self) -> bool {
        self.are_exact
    }

    #[inline]
    fn region(&self, voxel: Voxel) -> RegionId {
        let (Regions { blocks, firsts, ids, .. }, index) =
            (&*self.regions, self.volume.index(voxel));
        ids[firsts[index] as usize + usize::from(blocks[index].1.at(voxel))].into()
    }

    fn bounds(&self, region: RegionId) -> [Voxel; 2] {
        self.regions.bounds[region as usize]
    }

    #[inline]
    fn free_runs(&self, voxel @ [first, y, z]: Voxel, last: i32, each: impl FnMut(i32, i32)) {
        let free = |left| self.regions.blocks[self.volume.index([left, y, z])].1.free_in_row(voxel);
        each_run([first, last], SIDE as i32, free, each);
    }
}
