//! Building a whole roadmap, and numbering its entrances.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::build::{block, build_blocks};
use super::sweep::ClusterSweep;
use crate::index::landmarks::Landmarks;
use crate::navmesh::mesh::{EntranceKey, MeshLandmarks, MeshState, Network, Spacing};
use crate::util::monitor::Monitor;
use crate::util::slice::{Slice, Unfinished};

/// The number of blocks that are built between two checks of the memory used.
const BATCH: usize = 64;

impl MeshLandmarks {
    fn bare(&self, current: &MeshState) -> Option<&MeshState> {
        let strip = || {
            let mut mesh = self.prepared.clone();
            for (&id, cut) in self.prepared.cuts.iter().filter(|(_, cut)| cut.area.is_none()) {
                mesh.toggle_cut(id, Arc::clone(cut)).ok()?;
            }
            for link in current.links.list.iter().filter(|link| !self.prepared.links.contains(link))
            {
                mesh.insert_link(link.given.clone(), link.tile);
            }
            Some(mesh)
        };
        self.bare.get_or_init(strip).as_ref()
    }

    /// Spends a slice on the blocks of a network that is not built yet, which is nearly all of its work.
    pub(super) fn build_blocks(
        &self,
        current: &MeshState,
        spacing: Spacing,
        slice: &mut Slice,
    ) -> Result<(), Unfinished> {
        if self.networks[spacing as usize].get().is_some() {
            return Ok(());
        }
        slice.check()?;
        let Some(mesh) = self.bare(current) else { return Ok(()) };
        let (mut unbuilt, mut sweep) =
            (slice.lock(&self.unbuilt[spacing as usize])?, ClusterSweep::default());
        let (ids, bytes) =
            unbuilt.get_or_insert_with(|| (mesh.base.blocks_near(&mesh.base.bounds()), 0));
        while let Some(&id) = ids.last().filter(|_| *bytes <= self.max_bytes) {
            slice.check()?;
            *bytes += block(mesh, id, spacing, &mut sweep).bytes();
            ids.pop();
            slice.charge(1 + std::mem::take(&mut sweep.table_work));
        }
        Ok(())
    }
}

impl Network {
    /// The network for the links of `current`. `None` if it is cancelled, or if it does not fit.
    pub fn new(
        landmarks: &MeshLandmarks,
        current: &MeshState,
        spacing: Spacing,
        monitor: Monitor,
    ) -> Option<Self> {
        let mesh = landmarks.bare(current)?.clone();
        let (mut blocks, mut owners, mut bytes) = (FxHashMap::default(), Vec::new(), 0);
        let all = mesh.base.blocks_near(&mesh.base.bounds());
        for (share, ids) in all.chunks(BATCH).enumerate() {
            build_blocks(&mesh, ids, spacing, monitor)?;
            for &id in ids {
                let block = Arc::clone(mesh.block_slot(id, spacing).get()?);
                let first = owners.len() as u32;
                owners.resize(owners.len() + block.entrances.len(), id);
                bytes += block.bytes() + size_of::<u32>() * block.entrances.len();
                blocks.insert(id, (block, first));
            }
            monitor.report((BATCH * share) as f64 / all.len() as f64).ok()?;
            (bytes + Landmarks::bytes_for(owners.len()) <= landmarks.max_bytes).then_some(())?;
        }
        let room = landmarks.max_bytes - bytes;
        (!owners.is_empty()).then_some(Self { mesh, blocks, owners, bytes, room })
    }

    #[inline]
    pub fn node(&self, block: u32, key: EntranceKey) -> Option<u32> {
        let (block, first) = &self.blocks[&block];
        Some(first + block.find(key)?)
    }
}
