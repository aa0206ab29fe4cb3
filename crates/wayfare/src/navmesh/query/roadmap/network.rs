//! Numbering a whole roadmap, and measuring landmarks on it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::build::build_blocks;
use crate::error::Error;
use crate::index::landmarks::Landmarks;
use crate::navmesh::mesh::{EntranceKey, MeshLandmarks, MeshState, Network, Spacing};
use crate::search::{
    Arena, DenseIndex, Expander, Kernel, Length, LengthBuckets, NO_HEADING, Visit,
};
use crate::util::disjoint_sets::in_largest;
use crate::util::monitor::Monitor;

/// The number of blocks that are built between two checks of the memory used.
const BATCH: usize = 64;

impl Network {
    /// The network for the links of `current`. `None` if it is cancelled, or if it does not fit.
    pub fn new(
        landmarks: &MeshLandmarks,
        current: &MeshState,
        spacing: Spacing,
        monitor: Monitor,
    ) -> Option<Self> {
        let mut mesh = landmarks.prepared.clone();
        for (&id, cut) in landmarks.prepared.cuts.iter().filter(|(_, cut)| cut.area.is_none()) {
            mesh.toggle_cut(id, Arc::clone(cut)).ok()?;
        }
        for link in
            current.links.list.iter().filter(|link| !landmarks.prepared.links.contains(link))
        {
            mesh.insert_link(link.given.clone(), link.tile);
        }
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
        (!owners.is_empty()).then_some(Self { mesh, blocks, owners, bytes })
    }

    /// `prices` has the cost of each area of the mesh, and then the factor of each class of its links.
    /// Links count as leading both ways.
    pub fn measure(&self, prices: &[f64]) -> Result<Landmarks, Error> {
        let mesh = &self.mesh;
        let mut arcs = PricedArcs {
            network: self,
            areas: [f64::INFINITY; 128],
            link_factors: &prices[mesh.areas.len()..],
        };
        mesh.areas
            .iter()
            .zip(prices)
            .for_each(|(&area, &cost)| arcs.areas[usize::from(area)] = cost);
        let open = self.owners.iter().enumerate().filter_map(|(node, id)| {
            let (block, first) = &self.blocks[id];
            let edge = block.entrances[node - *first as usize].key.edge();
            let is_open = arcs.areas[usize::from(mesh.edges[edge].area)].is_finite();
            is_open.then(|| (node, mesh.components.label(mesh.edges.polygon(edge).id)))
        });
        let sweep = |from: usize, _, _: Option<&_>| {
            let mut kernel =
                Kernel::<Arena<u32, Length, DenseIndex>, LengthBuckets<u32>>::default();
            let mut costs = vec![f64::INFINITY; self.owners.len()];
            kernel.store.index.fit(costs.len());
            kernel.sweep([from as u32], &mut arcs.clone(), None, |&node, cost| {
                costs[node as usize] = cost.0
            });
            Ok(costs)
        };
        Landmarks::new(in_largest(open), true, sweep, Monitor::new())
    }

    #[inline]
    fn node(&self, block: u32, key: EntranceKey) -> Option<u32> {
        let (block, first) = &self.blocks[&block];
        Some(first + block.find(key)?)
    }
}

#[derive(Clone)]
struct PricedArcs<'a> {
    network: &'a Network,
    areas: [f64; 128],
    link_factors: &'a [f64],
}

/// The heading of a node that was reached through its own cluster, and so need not cross that again.
const THROUGH_CLUSTER: u8 = 0;

impl Expander<u32, Length> for PricedArcs<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<u32, Length>,
        mut emit: impl FnMut(Visit<u32, Length>),
    ) -> Result<(), Error> {
        let (network, mesh) = (self.network, &self.network.mesh);
        let (block, first) = &network.blocks[&network.owners[from.node as usize]];
        let entrance = &block.entrances[(from.node - first) as usize];
        let mut step = |node: Option<u32>, cost: f64, heading: u8| {
            if let Some(node) = node.filter(|_| cost.is_finite()) {
                emit(Visit { node, g: Length(from.g.0 + cost), heading });
            }
        };
        if from.heading != THROUGH_CLUSTER {
            let unit_cost = self.areas[usize::from(mesh.edges[entrance.key.edge()].area)];
            block.for_each_length(from.node - first, |to, length| {
                step(Some(first + to), unit_cost * length, THROUGH_CLUSTER)
            });
        }
        match entrance.key.arc().map(|arc| (arc, mesh.links.arc(arc))) {
            None => step(
                network.node(entrance.beyond[1], entrance.key.seen_from(entrance.beyond[0])),
                0.0,
                NO_HEADING,
            ),
            Some((number, arc)) => {
                let mut classes = mesh.link_summary().cheapest.iter().zip(self.link_factors);
                let factor = classes
                    .find(|(class, _)| class.0 == arc.link.class)
                    .map_or(f64::INFINITY, |it| *it.1);
                for exit in arc.exits {
                    let node = network.node(
                        mesh.block_of(exit.polygon),
                        EntranceKey::at_link(exit.polygon, number ^ 1),
                    );
                    step(node, factor * arc.link.cost, NO_HEADING);
                }
            }
        }
        Ok(())
    }
}
