//! The nodes of a search on the roadmap, and the walks through a cluster that lead from one to the next.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::build::block;
use super::exits::Exits;
use super::landmarks::LandmarkHeuristic;
use super::sweep::{Arrival, ClusterSweep, Source};
use crate::error::Error;
use crate::navmesh::geometry::distance;
use crate::navmesh::mesh::{Block, EntranceKey, MeshState, NONE};
use crate::navmesh::query::context::{QueryContext, Waypoint};
use crate::navmesh::query::corridor::CorridorStep;
use crate::search::{Expander, Keyed, Length, NO_HEADING, Visit};

/// Stands for the cost of an entrance that has been expanded. It is not expanded again, even for less.
const CLOSED: f64 = -1.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// An index of the query's starts.
    Start(u32),
    /// An index of the starts' exits.
    StartExit(u32),
    /// An index of the block's entrances.
    Entrance(u32),
    Goal,
    /// A goal, by way of the exit with this index.
    GoalExit(u32),
}

/// A walk through one cluster.
#[derive(Clone, Copy, PartialEq)]
pub struct Node {
    pub block: u32,
    pub from: Place,
    pub to: Place,
    /// Where the cost of reaching `to` is in `Reached::costs`.
    pub slot: u32,
    pub estimate: f64,
}

/// Duplicates are found by their costs in `Reached`, before the kernel sees them.
impl Keyed for Node {
    #[inline(always)]
    fn key(&self) -> Option<u32> {
        None
    }
}

/// The blocks that a search has reached.
#[derive(Clone, Default)]
pub struct Reached {
    /// By block, the slot of its first entrance, and whether it has a goal.
    pub blocks: FxHashMap<u32, (u32, bool)>,
    /// By slot, the lowest cost so far. The first is that of the goal.
    pub costs: Vec<f64>,
    /// By slot, the entrance's node among the landmarks, or `NONE`.
    pub landmark_nodes: Vec<u32>,
    /// The block and the polygon of each goal, sorted.
    pub goals: Vec<[u32; 2]>,
    /// A block and one of its entrances, the cost from there to a goal, and the exit that it takes. Sorted.
    pub ways_in: Vec<([u32; 2], f64, u32)>,
}

/// The point of a place, and an edge of its polygon. The goal is that of a trace: any one of them.
#[inline]
pub fn locate(
    mesh: &MeshState,
    context: &QueryContext,
    exits: &[Exits; 2],
    block: u32,
    place: Place,
) -> Source {
    let location = match place {
        Place::Start(start) => context.endpoints.starts[start as usize],
        Place::StartExit(exit) => return exits[0].list[exit as usize].source,
        Place::GoalExit(exit) => return exits[1].list[exit as usize].source,
        Place::Entrance(index) => {
            let entrance = mesh
                .block_slot(block, context.area_costs.spacing)
                .get()
                .map(|block| &block.entrances[index as usize]);
            return entrance
                .map_or_else(Source::default, |entrance| (entrance.vertex, entrance.key.edge()));
        }
        Place::Goal => {
            let goals = &context.endpoints.goals;
            *goals.iter().find(|goal| mesh.block_of(goal.polygon) == block).unwrap_or(&goals[0])
        }
    };
    (location.vertex, location.polygon)
}

pub struct EntranceExpander<'a> {
    pub mesh: &'a MeshState,
    pub context: &'a QueryContext,
    pub reached: &'a mut Reached,
    pub sweep: &'a mut ClusterSweep,
    pub exits: &'a [Exits; 2],
    pub landmarks: &'a LandmarkHeuristic,
    pub max_size: f64,
    pub has_given_up: &'a Cell<bool>,
    pub work: u64,
}

impl Expander<Node, Length> for EntranceExpander<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        visit: &Visit<Node, Length>,
        mut emit: impl FnMut(Visit<Node, Length>),
    ) -> Result<(), Error> {
        let (mesh, context, Visit { node, g: Length(cost), .. }) =
            (self.mesh, self.context, *visit);
        self.work = 1;
        match node.to {
            _ if self.has_given_up.get() => {}
            Place::Start(_) | Place::StartExit(_) => {
                self.leave_start(node.to, node.block, cost, &mut emit)
            }
            Place::Entrance(index) if cost <= self.reached.costs[node.slot as usize] => {
                self.reached.costs[node.slot as usize] = CLOSED;
                let entrance = &self.block(node.block).entrances[index as usize];
                let ([twin, beyond], f) = (entrance.beyond, cost + node.estimate);
                match entrance.key.arc() {
                    None => self.enter(
                        (beyond, entrance.area_beyond),
                        entrance.key.seen_from(twin),
                        [cost, f],
                        &mut emit,
                    ),
                    Some(arc) if mesh.links.has_arc(arc) => {
                        let cost = cost + context.arc_cost(mesh, arc);
                        for exit in mesh.links.arc(arc).exits {
                            let key = EntranceKey::at_link(exit.polygon, arc ^ 1);
                            self.enter(
                                (mesh.block_of(exit.polygon), mesh.edges[exit.polygon].area),
                                key,
                                [cost, f],
                                &mut emit,
                            );
                        }
                    }
                    Some(_) => {}
                }
            }
            Place::Entrance(_) | Place::Goal | Place::GoalExit(_) => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, _: &Node) -> u64 {
        self.work
    }
}

impl<'a> EntranceExpander<'a> {
    #[inline(always)]
    fn block(&mut self, id: u32) -> &'a Block {
        block(self.mesh, id, self.context.area_costs.spacing, self.sweep)
    }

    /// A block, the slot of its first entrance, and whether it has a goal.
    #[inline(always)]
    fn reach(&mut self, id: u32) -> (&'a Block, u32, bool) {
        let block = self.block(id);
        let (first, has_goal) =
            self.reached.blocks.get(&id).copied().unwrap_or_else(|| self.add(id, block));
        (block, first, has_goal)
    }

    #[inline(never)]
    fn add(&mut self, id: u32, block: &Block) -> (u32, bool) {
        let Reached { blocks, costs, landmark_nodes, goals, ways_in } = &mut *self.reached;
        let has_goal = goals.binary_search_by_key(&id, |goal| goal[0]).is_ok()
            || ways_in.binary_search_by_key(&id, |way| way.0[0]).is_ok();
        let entry = (costs.len() as u32, has_goal);
        self.has_given_up
            .set(self.has_given_up.get() || block.size > self.max_size || !block.is_complete);
        self.landmarks.list_nodes(id, block, landmark_nodes);
        costs.resize(costs.len() + block.entrances.len(), f64::INFINITY);
        blocks.insert(id, entry);
        self.work += 2 + block.entrances.len() as u64 / 32;
        entry
    }

    #[inline(never)]
    fn leave_start(
        &mut self,
        from: Place,
        id: u32,
        cost: f64,
        emit: &mut impl FnMut(Visit<Node, Length>),
    ) {
        let mesh = self.mesh;
        let (source, (block, first, has_goal)) =
            (locate(mesh, self.context, self.exits, id, from), self.reach(id));
        let unit_cost = self.context.area_costs.cost(mesh.edges[source.1].area);
        let (mut sweep, walk) = (
            std::mem::take(self.sweep),
            Node { block: id, from, to: from, slot: first, estimate: 0.0 },
        );
        sweep.measure_entrances(mesh, block, source, |to, length| {
            self.relax(block, walk, to, [cost + unit_cost * length, 0.0], emit)
        });
        self.work += sweep.work();
        *self.sweep = sweep;
        if has_goal {
            self.reach_goal(walk, cost, emit);
        }
    }

    /// Goes through a cluster from one of its entrances, given the cost and the f of reaching that.
    #[inline(always)]
    fn enter(
        &mut self,
        (id, area): (u32, u8),
        key: EntranceKey,
        [cost, f]: [f64; 2],
        emit: &mut impl FnMut(Visit<Node, Length>),
    ) {
        let unit_cost = self.context.area_costs.cost(area);
        if (cost + unit_cost).is_infinite() {
            return;
        }
        let (block, first, has_goal) = self.reach(id);
        // If a walk through the cluster got here for less, it got to the other entrances for less too.
        let Some(index) =
            block.find(key).filter(|&index| cost < self.reached.costs[(first + index) as usize])
        else {
            return;
        };
        self.reached.costs[(first + index) as usize] = CLOSED;
        let (from, cluster) = (Place::Entrance(index), block.entrances[index as usize].cluster);
        let walk = Node { block: id, from, to: from, slot: first, estimate: 0.0 };
        self.work += 1 + block.clusters[cluster as usize].entrances.len() as u64 / 8;
        let (entrances, row) = block.row(index);
        match row {
            // Few entrances get cheaper, so they are picked out first without branching.
            Some(row) => {
                for (base, lengths) in entrances.step_by(32).zip(row.chunks(32)) {
                    let known = &self.reached.costs[(first + base) as usize..];
                    let is_cheaper = lengths
                        .iter()
                        .zip(known)
                        .map(|(&length, &known)| cost + unit_cost * f64::from(length) < known);
                    let mut mask = is_cheaper
                        .rev()
                        .fold(0, |mask, is_cheaper| mask << 1 | u32::from(is_cheaper));
                    while mask != 0 {
                        let at = mask.trailing_zeros();
                        self.relax(
                            block,
                            walk,
                            base + at,
                            [cost + unit_cost * f64::from(lengths[at as usize]), f],
                            emit,
                        );
                        mask &= mask - 1;
                    }
                }
            }
            None => block.for_each_length(index, |to, length| {
                self.relax(block, walk, to, [cost + unit_cost * length, f], emit)
            }),
        }
        if has_goal
            && let Ok(at) = self.reached.ways_in.binary_search_by_key(&[id, index], |way| way.0)
        {
            let (_, rest, exit) = self.reached.ways_in[at];
            self.arrive(Node { to: Place::GoalExit(exit), ..walk }, cost + rest, emit);
        }
        let goals = &self.reached.goals;
        let here = || {
            goals[goals.partition_point(|goal| goal[0] < id)..]
                .iter()
                .take_while(|goal| goal[0] == id)
        };
        if has_goal && here().any(|goal| block.cluster_of(goal[1]) == cluster) {
            self.reach_goal(walk, cost, emit);
        }
    }

    /// Offers a cost for an entrance. `walk` has the block's first slot, and `f` is that of its parent.
    #[inline(always)]
    fn relax(
        &mut self,
        block: &Block,
        walk: Node,
        to: u32,
        [cost, f]: [f64; 2],
        emit: &mut impl FnMut(Visit<Node, Length>),
    ) {
        let slot = walk.slot + to;
        if cost < self.reached.costs[slot as usize] {
            self.reached.costs[slot as usize] = cost;
            let straight = || {
                self.context.goal_heuristic.estimate_from(block.entrances[to as usize].vertex.at)
            };
            let estimate = match self.reached.landmark_nodes.get(slot as usize) {
                None => straight(),
                // An entrance that the landmarks do not know inherits its parent's bound.
                Some(&NONE) => straight().max(f - cost),
                Some(&node) => match self.landmarks.estimate(node) {
                    // Where costs differ the straight line is weak, and seldom worth working out.
                    bound if bound > 0.0 && !self.context.area_costs.is_uniform => bound,
                    bound => straight().max(bound),
                },
            };
            self.work += 1;
            emit(Visit {
                node: Node { to: Place::Entrance(to), slot, estimate, ..walk },
                g: Length(cost),
                heading: NO_HEADING,
            });
        }
    }

    #[inline(never)]
    fn reach_goal(&mut self, walk: Node, cost: f64, emit: &mut impl FnMut(Visit<Node, Length>)) {
        let source = locate(self.mesh, self.context, self.exits, walk.block, walk.from);
        let unit_cost = self.context.area_costs.cost(self.mesh.edges[source.1].area);
        let arrival = self.find_goal(source, (self.reached.costs[0] - cost) / unit_cost);
        self.work += self.sweep.work();
        if let Some(arrival) = arrival {
            self.arrive(Node { to: Place::Goal, ..walk }, cost + unit_cost * arrival.length, emit);
        }
    }

    fn arrive(&mut self, walk: Node, cost: f64, emit: &mut impl FnMut(Visit<Node, Length>)) {
        if cost < self.reached.costs[0] {
            self.reached.costs[0] = cost;
            emit(Visit { node: Node { slot: 0, ..walk }, g: Length(cost), heading: NO_HEADING });
        }
    }

    /// The way to the nearest goal in a cluster, if it may be shorter than `limit`.
    fn find_goal(&mut self, source: Source, limit: f64) -> Option<Arrival> {
        let (mesh, QueryContext { endpoints, goal_heuristic, area_costs, .. }, from) =
            (self.mesh, self.context, source.0.at);
        let aim = (goal_heuristic.best_target(from), |at| {
            goal_heuristic.estimate_from(at) / area_costs.cheapest
        });
        self.sweep.find_target(mesh, source, aim, limit, |polygon| {
            let goals = endpoints
                .may_have_target(polygon.id)
                .then(|| endpoints.arrival_points(polygon, from));
            goals.into_iter().flatten().map(move |at| mesh.with_height(polygon, at))
        })
    }

    /// Appends the steps of one walk, and that over the portal or link by which `before` leads to it.
    pub fn list_steps(
        &mut self,
        before: Option<&Node>,
        node: &Node,
        steps: &mut Vec<CorridorStep>,
    ) {
        let (mesh, source) =
            (self.mesh, locate(self.mesh, self.context, self.exits, node.block, node.from));
        let waypoint = Waypoint::new(source.0.at, source.1);
        if let Place::StartExit(exit) = node.to {
            return self.exits[0].list_way_out(exit, steps);
        }
        match before.map(|before| (before.block, before.to)) {
            None => return steps.push(CorridorStep { waypoint, is_on_portal: false }),
            Some((id, Place::Entrance(index))) => {
                let arc = self.block(id).entrances[index as usize].key.arc();
                steps.push(CorridorStep {
                    waypoint: Waypoint { arc: arc.unwrap_or(NONE), ..waypoint },
                    is_on_portal: arc.is_none(),
                });
            }
            Some(_) => {}
        }
        let arrival = if node.to == Place::Goal {
            self.find_goal(source, f64::INFINITY)
        } else {
            let (target, edge) = locate(mesh, self.context, self.exits, node.block, node.to);
            let aim = (target.at, |at| distance(at, target.at));
            self.sweep.find_target(mesh, source, aim, f64::INFINITY, |polygon| {
                polygon.ids().contains(&edge).then_some(target).into_iter()
            })
        };
        match arrival {
            Some(arrival) => self.sweep.list_steps(mesh, arrival, steps),
            None => self.has_given_up.set(true),
        }
        if let Place::GoalExit(exit) = node.to {
            self.exits[1].list_way_in(mesh, exit, steps);
        }
    }
}
