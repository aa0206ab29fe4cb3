//! A* over the entrances of the roadmap. It finds a corridor of polygons, as the wavefront search does.

use std::cell::Cell;

use super::build::block;
use super::exits::Exits;
use super::expander::{EntranceExpander, Node, Place, Reached, locate};
use super::landmarks::LandmarkHeuristic;
use super::sweep::ClusterSweep;
use crate::error::Error;
use crate::navmesh::mesh::{MeshState, NONE};
use crate::navmesh::query::area_costs::AreaCosts;
use crate::navmesh::query::context::{QueryContext, Waypoint};
use crate::navmesh::query::corridor::CorridorStep;
use crate::query::Points;
use crate::search::{
    Arena, DenseIndex, Kernel, Length, LengthBuckets, Order, Progress, Run, StopReason, Target,
};

/// A path must be this many times as long as the side of each block that its search reaches. For a shorter
/// one the entrances are too far apart.
const LEAST_BLOCKS: f64 = 2.0;
/// Where costs differ sharply, a misplaced entrance is dear. Wavefronts do better, and are affordable on a
/// mesh with fewer polygons than this.
const LEAST_POLYGONS: usize = 4096;

/// The work after which a stepped search looks at what it has spent on building blocks.
const WORK_BETWEEN_LOOKS: u64 = 16;

/// With more goals than this, they get no exits.
const MAX_GOALS_WITH_EXITS: usize = 8;

#[derive(Clone, Default)]
pub struct RoadmapSearch {
    kernel: Kernel<Arena<Node, Length, DenseIndex>, LengthBuckets<u32>>,
    reached: Reached,
    sweep: ClusterSweep,
    /// Those of the starts, and those of the goals.
    exits: [Exits; 2],
    landmarks: LandmarkHeuristic,
    /// The size of the largest block that suits this query.
    max_size: f64,
    /// Set once the search has met a block that does not suit it. It then finds nothing.
    has_given_up: bool,
    nodes: Vec<Node>,
    /// The corridor of the last report, from the start.
    pub steps: Vec<CorridorStep>,
}

impl RoadmapSearch {
    pub fn serves(mesh: &MeshState, costs: &AreaCosts) -> bool {
        if costs.is_uniform { mesh.has_slopes() } else { mesh.polygon_count() >= LEAST_POLYGONS }
    }

    /// Whether the roadmap is fine enough, at the start, for a path of at least this length.
    pub fn suits(mesh: &MeshState, context: &QueryContext, length: f64) -> bool {
        let size =
            || mesh.base.block(mesh.block_of(context.endpoints.starts[0].polygon)).bounds.size();
        Self::serves(mesh, &context.area_costs) && LEAST_BLOCKS * size() <= length
    }

    /// `length` is the least that the path can have.
    pub fn begin(&mut self, mesh: &MeshState, context: &QueryContext, length: f64) {
        let Reached { blocks, costs, landmark_nodes, goals, ways_in } = &mut self.reached;
        self.max_size = length / LEAST_BLOCKS;
        self.has_given_up = false;
        let QueryContext { endpoints, area_costs, .. } = context;
        let is_few =
            endpoints.policy.within == 0.0 && endpoints.goals.len() <= MAX_GOALS_WITH_EXITS;
        let mut work = self.exits[0].set(mesh, area_costs, &endpoints.starts, &mut self.sweep);
        work += self.exits[1].set(
            mesh,
            area_costs,
            if is_few { &endpoints.goals } else { &[] },
            &mut self.sweep,
        );
        self.landmarks.set(mesh, context, !self.exits[1].list.is_empty());
        ways_in.clear();
        for (index, exit) in (0..).zip(&self.exits[1].list) {
            let (id, unit_cost) =
                (mesh.block_of(exit.source.1), area_costs.cost(mesh.edges[exit.source.1].area));
            let block = block(mesh, id, area_costs.spacing, &mut self.sweep);
            work += self.sweep.measure_entrances(mesh, block, exit.source, |to, length| {
                ways_in.push(([id, to], exit.cost + unit_cost * length, index))
            });
        }
        ways_in.sort_unstable_by_key(|&(entrance, cost, exit)| (entrance, cost.to_bits(), exit));
        ways_in.dedup_by_key(|way| way.0);
        blocks.clear();
        costs.splice(.., [f64::INFINITY]);
        landmark_nodes.splice(.., [NONE]);
        goals.clear();
        goals.extend(
            context.endpoints.goals.iter().map(|goal| [mesh.block_of(goal.polygon), goal.polygon]),
        );
        goals.sort_unstable();
        self.kernel.reset(Order::EXACT);
        self.kernel.charge(work);
        let starts = (0..endpoints.starts.len() as u32).map(|start| (Place::Start(start), 0.0));
        for (start, cost) in starts.chain(
            (0..)
                .zip(&self.exits[0].list)
                .map(|(index, exit)| (Place::StartExit(index), exit.cost)),
        ) {
            let (vertex, edge) = locate(mesh, context, &self.exits, NONE, start);
            let (block, estimate) =
                (mesh.block_of(edge), context.goal_heuristic.estimate_from(vertex.at));
            self.kernel.add_start(
                Node { block, from: start, to: start, slot: 0, estimate },
                Length(cost.min(f64::MAX)),
            );
        }
    }

    /// Its verdict says only whether it found a corridor. If it did not, there may still be one.
    pub fn advance(
        &mut self,
        mesh: &MeshState,
        context: &QueryContext,
        mut run: Run<'_, '_, Waypoint>,
    ) -> Result<Progress, Error> {
        let Self { kernel, reached, sweep, exits, landmarks, max_size, has_given_up, nodes, steps } =
            self;
        let (has_given_up, exits) = (Cell::from_mut(has_given_up), &*exits);
        let mut expander = EntranceExpander {
            mesh,
            context,
            reached,
            sweep,
            exits,
            landmarks,
            max_size: *max_size,
            has_given_up,
            work: 0,
        };
        let show = |node: &Node, g: f64, h: f64| {
            let (vertex, edge) = locate(mesh, context, exits, node.block, node.to);
            (Waypoint::new(vertex.at, edge), g, h)
        };
        // Building a block counts toward the slice, and not toward the search's own work.
        let mut left = run.slice;
        while (1..u64::MAX).contains(&left) {
            let before = kernel.stats().work + expander.sweep.table_work;
            run.slice = left.min(WORK_BETWEEN_LOOKS);
            let stop_reason = run.search(kernel, &mut expander, &AnyGoal(has_given_up), show)?;
            let spent = kernel.stats().work + expander.sweep.table_work - before;
            (left, run.slice) =
                (if stop_reason == StopReason::Paused { left.saturating_sub(spent) } else { 0 }, 0);
        }
        nodes.clear();
        let progress = run.drive_as(
            kernel,
            &mut expander,
            &AnyGoal(has_given_up),
            Points::Cells,
            show,
            |_, visit| nodes.push(visit.node),
        );
        steps.clear();
        let mut before = None;
        for node in nodes.iter().rev() {
            expander.list_steps(before.replace(node), node, steps);
        }
        if has_given_up.get() {
            steps.clear();
        }
        progress
    }

    /// The work of all the blocks that its searches have built.
    pub fn table_work(&self) -> u64 {
        self.sweep.table_work
    }
}

struct AnyGoal<'a>(&'a Cell<bool>);

impl Target<Node, Length> for AnyGoal<'_> {
    #[inline(always)]
    fn is_goal(&self, node: &Node, _: Length) -> bool {
        matches!(node.to, Place::Goal | Place::GoalExit(_)) && !self.0.get()
    }

    #[inline(always)]
    fn estimate(&self, node: &Node) -> Length {
        Length(node.estimate)
    }

    fn report(&self, cost: Length) -> f64 {
        cost.0
    }
}
