//! The heuristic of a search on the roadmap of a prepared mesh. It only guides the search, and proves nothing.

use std::sync::Arc;

use super::search::RoadmapSearch;
use crate::error::Error;
use crate::index::landmarks::{GoalRow, Landmarks};
use crate::navmesh::geometry::Vertex;
use crate::navmesh::mesh::{Block, Entrance, MeshLandmarks, MeshState, NONE, Network, Spacing};
use crate::navmesh::query::area_costs::AreaCosts;
use crate::navmesh::query::context::QueryContext;
use crate::query::Profile;
use crate::util::monitor::Monitor;
use crate::util::slice::{Slice, Unfinished};

/// Estimates are raised a little. That saves a fifth of the work, and adds under 0.1% to the average cost.
const WEIGHT: f64 = 1.02;
/// Further goals share the bounds of the nearest of these.
const MAX_GOALS: usize = 8;
/// Costs are rounded down to this many binary digits, so that similar units share their landmarks.
const DIGITS: u32 = 6;

impl MeshState {
    /// Only searches over slopes and areas use landmarks, and only those that cross many blocks.
    pub fn takes_landmarks(&self) -> bool {
        (self.has_slopes() || self.areas.len() > 1)
            && self.base.tiles.iter().flat_map(|tile| tile.blocks()).nth(4).is_some()
    }

    /// Gives the mesh landmarks, if it takes them and they fit. Builds those for the default costs.
    pub fn prepare_landmarks(&mut self, max_bytes: usize, monitor: Monitor) -> Result<(), Error> {
        self.landmarks = None;
        if self.takes_landmarks() {
            let landmarks = MeshLandmarks::new(self, max_bytes);
            let network = landmarks.network(self, Spacing::Wide, monitor);
            monitor.check()?;
            self.landmarks = network.is_some().then(|| Arc::clone(&landmarks));
            let mut costs = AreaCosts::default();
            costs.set(self, &Profile::default());
            LandmarkHeuristic::default().find_table(self, &costs);
        }
        Ok(())
    }
}

impl MeshLandmarks {
    /// A whole roadmap with the links of `current`, which is built on first use. `None` if it does not fit.
    fn network(
        &self,
        current: &MeshState,
        spacing: Spacing,
        monitor: Monitor,
    ) -> Option<&Arc<Network>> {
        let build = || Network::new(self, current, spacing, monitor).map(Arc::new);
        self.networks[spacing as usize].get_or_init(build).as_ref()
    }

    /// The size of the roadmap, and of the landmarks for one set of costs.
    pub fn bytes(&self) -> usize {
        let network = self.networks[Spacing::Wide as usize].get().and_then(Option::as_ref);
        network.map_or(0, |network| network.bytes + Landmarks::bytes_for(network.owners.len()))
    }
}

/// Spends a slice on the landmarks that a search with this profile may need.
pub fn build_landmarks(
    mesh: &MeshState,
    profile: &Profile,
    slice: &mut Slice,
) -> Result<(), Unfinished> {
    let Some(index) = &mesh.landmarks else { return Ok(()) };
    let mut costs = AreaCosts::default();
    costs.set(mesh, profile);
    if RoadmapSearch::serves(mesh, &costs) {
        index.build_blocks(mesh, costs.spacing, slice)?;
        table(mesh, &costs, slice)?;
    }
    Ok(())
}

type Table = (Arc<Network>, Arc<Landmarks>);

/// `None` if the mesh has no landmarks.
fn table(
    mesh: &MeshState,
    costs: &AreaCosts,
    slice: &mut Slice,
) -> Result<Option<Table>, Unfinished> {
    let Some(index) = &mesh.landmarks else { return Ok(None) };
    let Some(network) = index.network(mesh, costs.spacing, Monitor::new()) else { return Ok(None) };
    let prices = prices(mesh, &network.mesh, costs);
    let is_key = |key: &(Spacing, Vec<f64>)| {
        key.0 == costs.spacing && prices.clone().eq(key.1.iter().copied())
    };
    let landmarks =
        index.tables.find(is_key, || (costs.spacing, prices.clone().collect()), network, slice)?;
    Ok(Some((Arc::clone(network), landmarks)))
}

/// The cost of each area of the prepared mesh, and then the factor of each class of its links. Where paint
/// has come or gone since the mesh was prepared, areas are priced as low as they may now be.
fn prices(
    mesh: &MeshState,
    prepared: &MeshState,
    costs: &AreaCosts,
) -> impl Iterator<Item = f64> + Clone {
    let cost = move |area: u8| mesh.areas.contains(&area).then(|| costs.cost(area));
    let new_paint = mesh.cuts.range(prepared.next_cut..).filter_map(|(_, cut)| cost(cut.area?));
    let ceiling = new_paint.fold(f64::INFINITY, f64::min);
    let gone = prepared.cuts.iter().filter(|(id, _)| !mesh.cuts.contains_key(id));
    let gone = gone.filter_map(|(_, cut)| cut.area).fold(0_u128, |mask, area| mask | 1 << area);
    let areas = prepared.areas.iter().map(move |&area| {
        cost(area).filter(|_| gone >> area & 1 == 0).unwrap_or(costs.cheapest).min(ceiling)
    });
    let classes = prepared.link_summary().cheapest.iter();
    let links =
        classes.map(move |&(class, _)| costs.link_cost(1.0, class).unwrap_or(f64::INFINITY));
    let dropped = f64::MANTISSA_DIGITS - DIGITS;
    areas.chain(links).map(move |price| f64::from_bits(price.to_bits() >> dropped << dropped))
}

#[derive(Clone, Default)]
pub struct LandmarkHeuristic {
    /// `None` if the mesh has no landmarks.
    table: Option<Table>,
    prices: Vec<f64>,
    goals: Vec<(Vertex, GoalRow)>,
}

impl LandmarkHeuristic {
    /// With `has_exits`, a path may reach a goal over cheaper ground than that of its cluster.
    pub fn set(&mut self, mesh: &MeshState, context: &QueryContext, has_exits: bool) {
        self.find_table(mesh, &context.area_costs);
        self.goals.clear();
        let Some((network, landmarks)) = &self.table else { return };
        let (prepared, mut last) = (&network.mesh, None);
        for goal in &context.endpoints.goals {
            let nearest = (0..self.goals.len())
                .min_by_key(|&at| self.goals[at].0.distance(goal.vertex).to_bits());
            let at = nearest
                .filter(|&at| self.goals[at].0 == goal.vertex || self.goals.len() == MAX_GOALS);
            let at = at.unwrap_or_else(|| {
                self.goals.push((goal.vertex, GoalRow::default()));
                self.goals.len() - 1
            });
            // A path to the goal passes an entrance of its cluster, and then walks at least the straight line.
            let (block, first) = &network.blocks[&prepared.base.faces[goal.face].block];
            prepared.for_each_polygon_of(goal.face, |polygon| {
                let cluster = block.cluster_of(polygon.id);
                if last.replace((*first, cluster, goal.vertex))
                    != Some((*first, cluster, goal.vertex))
                {
                    let price = prepared
                        .areas
                        .binary_search(&polygon.area())
                        .map_or(0.0, |at| self.prices[at]);
                    let price = if has_exits { context.area_costs.cheapest } else { price };
                    for index in block.clusters[cluster as usize].entrances.clone() {
                        let gap = block.entrances[index as usize].vertex.distance(goal.vertex)
                            - context.endpoints.policy.within;
                        landmarks.add_goal(
                            &mut self.goals[at].1,
                            (first + index) as usize,
                            price * gap.max(0.0),
                        );
                    }
                }
            });
        }
    }

    /// Looks up the landmarks for some costs, and measures them if they are new.
    fn find_table(&mut self, mesh: &MeshState, costs: &AreaCosts) {
        self.table =
            Slice::unlimited(Monitor::new(), |slice| table(mesh, costs, slice)).unwrap_or(None);
        self.prices.clear();
        self.prices
            .extend(self.table.iter().flat_map(|(network, _)| prices(mesh, &network.mesh, costs)));
    }

    /// If there are landmarks, appends the node of each entrance of a block, or `NONE` if an edit has moved it.
    pub fn list_nodes(&self, id: u32, block: &Block, nodes: &mut Vec<u32>) {
        let Some((prepared, first)) = self.table.as_ref().map(|(network, _)| &network.blocks[&id])
        else {
            return;
        };
        if std::ptr::eq(block, &**prepared) {
            return nodes.extend(*first..first + block.entrances.len() as u32);
        }
        let same = |entrance: &Entrance| {
            prepared
                .find(entrance.key)
                .filter(|&index| prepared.entrances[index as usize].vertex == entrance.vertex)
        };
        nodes.extend(
            block
                .entrances
                .iter()
                .map(|entrance| same(entrance).map_or(NONE, |index| first + index)),
        );
    }

    #[inline(always)]
    pub fn estimate(&self, node: u32) -> f64 {
        self.table.as_ref().map_or(0.0, |(_, landmarks)| {
            WEIGHT
                * landmarks
                    .estimate_to_nearest(node as usize, self.goals.iter().map(|goal| &goal.1))
        })
    }
}
