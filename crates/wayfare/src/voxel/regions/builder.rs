//! Building and repairing regions, a block at a time.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::components::BlockComponents;
use super::{Connectivity, Regions};
use crate::lattice::{enclosing_box, minus};
use crate::util::disjoint_sets::DisjointSets;
use crate::util::slice::{Slice, Unfinished};
use crate::util::table_cache::Builder;
use crate::voxel::Voxel;
use crate::voxel::volume::{SIDE, Volume};

/// The units of work for finding the components of a block, and for listing the crossings between
/// two blocks.
const BLOCK_WORK: u64 = 300;
const CROSSINGS_WORK: u64 = 16;
/// The most kinds of unit whose regions a map keeps.
const MAX_KINDS: usize = 64;

#[derive(Clone)]
pub struct RegionBuilder {
    connectivity: Connectivity,
    /// The version that the regions are for, once they are finished.
    volume: Volume,
    /// The blocks whose components are out of date.
    dirty: Vec<usize>,
    /// Its `firsts` is empty if the components must be joined anew.
    regions: Arc<Regions>,
    /// While they are being joined: the sets so far, and the number of pairs of blocks that are done.
    joining: Option<(DisjointSets, usize)>,
}

impl Builder for RegionBuilder {
    type Key = Connectivity;
    type Source = Volume;
    type Table = Arc<Regions>;

    fn new(connectivity: &Connectivity, volume: &Volume) -> Self {
        let solid = Arc::new(BlockComponents::solid());
        let components = vec![solid; volume.blocks.len()];
        Self {
            connectivity: connectivity.clone(),
            volume: volume.bare_copy(),
            dirty: (0..volume.blocks.len()).collect(),
            regions: Regions { components, ..Regions::default() }.into(),
            joining: None,
        }
    }

    fn follow(&mut self, volume: &Volume) {
        for (index, _) in self.volume.catch_up(volume) {
            let covering = self.connectivity.covered_blocks().map(|offset| minus([0; 3], offset));
            self.dirty
                .extend(covering.filter_map(|by| volume.block_beside(volume.origin(index), by)));
        }
        self.dirty.sort_unstable();
        self.dirty.dedup();
    }

    fn resume(&mut self, slice: &mut Slice) -> Result<Arc<Regions>, Unfinished> {
        self.read_dirty_blocks(slice)?;
        if self.regions.firsts.is_empty() || self.joining.is_some() {
            self.join_blocks(slice)?;
        }
        slice.charge(self.volume.catch_up_work());
        Ok(Arc::clone(&self.regions))
    }

    fn capacity(_: &Volume) -> usize {
        MAX_KINDS
    }
}

impl RegionBuilder {
    /// Most edits leave a block's components joined to the same neighbours, and every label then stands.
    fn read_dirty_blocks(&mut self, slice: &mut Slice) -> Result<(), Unfinished> {
        // Open space is the same few blocks again and again, whose components are found once.
        let mut shared = FxHashMap::default();
        let covered: Vec<_> = self.connectivity.covered_blocks().collect();
        while let Some(&index) = self.dirty.last() {
            slice.check()?;
            let (volume, origin) = (&self.volume, self.volume.origin(index));
            let sources: [_; 8] = std::array::from_fn(|nth| {
                let index = volume.block_beside(origin, *covered.get(nth)?)?;
                Some(Arc::as_ptr(&volume.blocks[index]))
            });
            let room = minus(volume.sides, origin).map(|left| left.min(2 * SIDE as i32));
            let new = shared.entry((sources, room)).or_insert_with(|| {
                slice.charge(BLOCK_WORK);
                let free = self.connectivity.free_voxels(volume, origin);
                Arc::new(BlockComponents::new(free, &self.connectivity))
            });
            let labels_stand =
                !self.regions.firsts.is_empty() && self.joins_alike(origin, new, slice);
            let regions = Arc::make_mut(&mut self.regions);
            regions.components[index] = Arc::clone(new);
            if !labels_stand {
                regions.firsts.clear();
            }
            self.dirty.pop();
            slice.charge(2);
        }
        Ok(())
    }

    /// True if a block's new components cross each of its borders as the old ones do.
    fn joins_alike(&self, origin: Voxel, new: &BlockComponents, slice: &mut Slice) -> bool {
        let (volume, components) = (&self.volume, &self.regions.components);
        let old = &*components[volume.index(origin)];
        let [mut before, mut after] = [Vec::new(), Vec::new()];
        old.count == new.count
            && self.connectivity.moves().all(|offset| {
                let Some(other) = volume.block_beside(origin, offset) else { return true };
                for (own, pairs) in [(old, &mut before), (new, &mut after)] {
                    own.list_crossings((&components[other], offset), &self.connectivity, pairs);
                    slice.charge(CROSSINGS_WORK);
                }
                before == after
            })
    }

    fn join_blocks(&mut self, slice: &mut Slice) -> Result<(), Unfinished> {
        let Self { connectivity, volume, regions, joining, .. } = self;
        let Regions { components, firsts, ids, bounds } = Arc::make_mut(regions);
        let (count, mut pairs) = (components.len(), Vec::new());
        let (sets, done) = joining.get_or_insert_with(|| {
            let mut total = 0;
            for block in components.iter() {
                firsts.push(total);
                total += block.count;
            }
            slice.charge(count as u64 / 8);
            (DisjointSets::new(total as usize), 0)
        });
        for offset in connectivity.forward_moves().skip(*done / count) {
            // The crossings between the same two blocks of open space are listed once.
            let mut listed = None;
            for index in *done % count..count {
                slice.check()?;
                *done += 1;
                slice.charge(u64::from(index.is_multiple_of(2)));
                let Some(next) = volume.block_beside(volume.origin(index), offset) else {
                    continue;
                };
                let both @ [here, there] = [index, next].map(|index| &components[index]);
                if listed.replace(both.map(Arc::as_ptr)) != listed {
                    here.list_crossings((there, offset), connectivity, &mut pairs);
                    slice.charge(CROSSINGS_WORK);
                }
                for [ours, theirs] in pairs.iter().map(|pair| pair.map(u32::from)) {
                    sets.join(firsts[index] + ours, firsts[next] + theirs);
                }
            }
        }
        let (labels, region_count) = std::mem::replace(sets, DisjointSets::new(0)).into_labels();
        (*ids, *joining) = (labels, None);
        *bounds = vec![[[i32::MAX; 3], [0; 3]]; region_count as usize];
        for (index, origin) in volume.origins().enumerate() {
            let block = [origin, origin.map(|at| at + SIDE as i32 - 1)];
            for &id in &ids[firsts[index] as usize..][..components[index].count as usize] {
                bounds[id as usize] = enclosing_box(bounds[id as usize], block);
            }
        }
        slice.charge((count + ids.len()) as u64 / 8);
        Ok(())
    }
}
