//! Measuring the landmarks of a whole roadmap for one set of costs, in slices.

use std::sync::Arc;

use crate::error::Error;
use crate::index::landmarks::{LandmarkPicker, Landmarks};
use crate::navmesh::mesh::{EntranceKey, Network, Spacing};
use crate::query::{Budget, EventKind};
use crate::search::{
    Arena, DenseIndex, Expander, Kernel, Length, LengthBuckets, NO_HEADING, NoGoal, Order,
    StopReason, Store, Visit,
};
use crate::util::disjoint_sets::in_largest;
use crate::util::slice::{Slice, Unfinished};
use crate::util::table_cache::Builder;

/// The most sets of costs whose landmarks are kept.
const MAX_TABLES: usize = 32;
/// The most entrances that one piece expands, and the work of each.
const PIECE: u64 = 256;
const WORK_PER_ENTRANCE: u64 = 4;

/// One sweep from a seed, and then one from each landmark. Links count as leading both ways.
#[derive(Clone)]
pub struct LandmarkBuilder {
    network: Arc<Network>,
    /// By terrain class.
    areas: [f64; 128],
    link_factors: Vec<f64>,
    seed: usize,
    /// `None` during the first sweep.
    picker: Option<LandmarkPicker>,
    kernel: Kernel<Arena<u32, Length, DenseIndex>, LengthBuckets<u32>>,
    /// By entrance, its cost in the sweep under way.
    costs: Vec<f64>,
}

impl Builder for LandmarkBuilder {
    /// The cost of each area of the mesh, and then the factor of each class of its links.
    type Key = (Spacing, Vec<f64>);
    type Source = Arc<Network>;
    type Table = Arc<Landmarks>;

    fn new((_, prices): &Self::Key, network: &Arc<Network>) -> Self {
        let (mesh, mut areas) = (&network.mesh, [f64::INFINITY; 128]);
        mesh.areas.iter().zip(prices).for_each(|(&area, &cost)| areas[usize::from(area)] = cost);
        let open = network.owners.iter().enumerate().filter_map(|(node, id)| {
            let (block, first) = &network.blocks[id];
            let edge = block.entrances[node - *first as usize].key.edge();
            let is_open = areas[usize::from(mesh.edges[edge].area)].is_finite();
            is_open.then(|| (node, mesh.components.label(mesh.edges.polygon(edge).id)))
        });
        let (seed, link_factors) = (in_largest(open), prices[mesh.areas.len()..].to_vec());
        let (picker, kernel, costs) = Default::default();
        let mut builder =
            Self { network: Arc::clone(network), areas, link_factors, seed, picker, kernel, costs };
        builder.begin_sweep(seed);
        builder
    }

    /// A network never changes, so this only measures it again.
    fn follow(&mut self, _: &Arc<Network>) {
        self.begin_sweep(self.seed);
    }

    fn resume(&mut self, slice: &mut Slice) -> Result<Arc<Landmarks>, Unfinished> {
        loop {
            self.sweep(slice)?;
            let costs = std::mem::take(&mut self.costs);
            slice.charge(costs.len() as u64 / 4);
            self.picker.iter_mut().for_each(|picker| picker.add(&costs, &costs));
            let picker =
                self.picker.take().unwrap_or_else(|| LandmarkPicker::new(self.seed, costs));
            let Some(landmark) = picker.next_landmark() else {
                self.kernel = Kernel::default();
                return Ok(picker.finish().into());
            };
            self.picker = Some(picker);
            self.begin_sweep(landmark);
        }
    }

    fn capacity(network: &Arc<Network>) -> usize {
        (network.room / Landmarks::bytes_for(network.owners.len())).clamp(1, MAX_TABLES)
    }
}

impl LandmarkBuilder {
    fn begin_sweep(&mut self, from: usize) {
        self.costs = vec![f64::INFINITY; self.network.owners.len()];
        self.kernel.store.index.fit(self.costs.len());
        self.kernel.begin(from as u32, Order::EXACT);
    }

    fn sweep(&mut self, slice: &mut Slice) -> Result<(), Unfinished> {
        let Self { network, areas, link_factors, kernel, costs, .. } = self;
        let (mut arcs, budget) = (PricedArcs { network, areas, link_factors }, Budget::default());
        loop {
            slice.check()?;
            let before = kernel.stats().expanded;
            let stop_reason =
                kernel.advance(&mut arcs, &NoGoal, &budget, PIECE, |kind, slot, store| {
                    if kind == EventKind::Expand {
                        let Visit { node, g, .. } = store.visit(slot);
                        costs[node as usize] = g.0;
                    }
                })?;
            slice.charge(WORK_PER_ENTRANCE * (kernel.stats().expanded - before));
            if stop_reason != StopReason::Paused {
                return Ok(());
            }
        }
    }
}

struct PricedArcs<'a> {
    network: &'a Network,
    areas: &'a [f64; 128],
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
