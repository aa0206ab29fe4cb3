//! A graph as D* Lite and flow fields see it.

use std::sync::Arc;

use super::Node;
use super::adjacency::{BLOCK, Block};
use super::map::{Graph, GraphData};
use crate::query::{Algorithm, Heuristic, Metric, Options, Query};
use crate::replan::{FlowMap, FlowSupport, PAGE, ReplanMap};
use crate::search::{Engine, Sum};
use crate::util::slice::{Slice, Unfinished};

/// A margin for the rounding error by which distances can break the triangle inequality.
const SLACK: f64 = 1e-12;

const _: () = assert!(BLOCK == PAGE);

#[derive(Clone)]
pub struct ReplanGraph {
    data: Arc<GraphData>,
    /// The heuristic is the straight-line distance times this.
    scale: f64,
}

impl ReplanGraph {
    /// The factor of the heuristic for a query, to pass to `new`.
    pub fn scale(data: &GraphData, options: &Options) -> f64 {
        let geometry = data.geometry.as_ref().filter(|_| options.heuristic != Heuristic::ZERO);
        geometry.map_or(0.0, |geometry| geometry.safe_scale(Metric::Euclidean) * (1.0 - SLACK))
    }

    pub fn new(data: &Arc<GraphData>, scale: f64) -> Self {
        Self { data: Arc::clone(data), scale }
    }

    #[inline]
    fn straight_line(&self, from: Node, to: Node) -> f64 {
        let geometry = self.data.geometry.as_ref().filter(|_| self.scale > 0.0);
        geometry.map_or(0.0, |geometry| self.scale * geometry.distance(Metric::Euclidean, from, to))
    }
}

/// What the heuristic depends on: its factor and the positions. No edit changes the positions, so
/// they are compared by address.
#[derive(Clone)]
pub struct HeuristicKey(f64, Option<Arc<[[f64; 3]]>>);

impl PartialEq for HeuristicKey {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|key| (key.0, key.1.as_deref().map(<[_]>::as_ptr)));
        ours == theirs
    }
}

impl ReplanMap for ReplanGraph {
    type Node = Node;
    type Cost = Sum;
    type Value = (Sum, u32);
    type Chunk = Block;
    type CostKey = usize;
    type HeuristicKey = HeuristicKey;

    fn cost_key(&self) -> usize {
        self.data.nodes
    }

    fn heuristic_key(&self) -> HeuristicKey {
        HeuristicKey(
            self.scale,
            self.data.geometry.as_ref().map(|geometry| Arc::clone(&geometry.positions)),
        )
    }

    fn pages(&self) -> usize {
        self.data.arcs.blocks.len()
    }

    #[inline(always)]
    fn locate(&self, node: Node) -> (usize, usize) {
        (node as usize / BLOCK, node as usize % BLOCK)
    }

    fn chunk(&self, page: usize) -> &Arc<Block> {
        &self.data.arcs_in().blocks[page]
    }

    fn list_changes(
        &self,
        page: usize,
        old: &Block,
        has_value: impl Fn(Node) -> bool,
        changed: &mut Vec<Node>,
    ) {
        let new = self.chunk(page);
        for node in (page * BLOCK) as Node..((page + 1) * BLOCK) as Node {
            let (was, is) = (old.from(node), new.from(node));
            if was != is && has_value(node) {
                changed.extend(was.iter().chain(is).map(|arc| arc.0));
            }
        }
    }

    fn is_free(&self, _: Node) -> bool {
        true
    }

    #[inline(always)]
    fn each_move_from(&self, node: Node, mut each: impl FnMut(Node, Sum)) {
        self.data.arcs.from(node).iter().for_each(|&(next, weight)| each(next, Sum::new(weight)));
    }

    #[inline(always)]
    fn each_move_into(&self, node: Node, mut each: impl FnMut(Node, Sum)) {
        let arcs = self.data.arcs_in().from(node);
        arcs.iter().for_each(|&(before, weight)| each(before, Sum::new(weight)));
    }

    #[inline]
    fn work(&self, node: Node) -> u64 {
        2 + self.data.arcs.from(node).len().max(self.data.arcs_in().from(node).len()) as u64
    }

    #[inline]
    fn estimate(&self, from: Node, to: Node) -> Sum {
        Sum::of_estimate(self.straight_line(from, to))
    }

    fn drift(&self, from: Node, to: Node) -> Sum {
        Sum::of_estimate(self.straight_line(from, to) * (1.0 + SLACK))
    }

    #[inline]
    fn rank(&self, _: Node, _: Node, (_, moves): (Sum, u32)) -> u32 {
        moves
    }

    fn report(&self, cost: Sum) -> f64 {
        cost.value()
    }
}

impl FlowMap for Graph {}

impl FlowSupport<Node> for Graph {
    type ReplanMap = ReplanGraph;

    fn world(
        &self,
        query: &Query<Node>,
        goals: &[Node],
        slice: &mut Slice,
    ) -> Result<ReplanGraph, Unfinished> {
        goals.iter().try_for_each(|&goal| self.data.check_node("goal", goal))?;
        let planner = Query::new(query.from, query.from).algorithm(Algorithm::DStarLite);
        self.build_tables(&planner, slice)?;
        Ok(ReplanGraph::new(&self.seen_by(query)?.data, 0.0))
    }

    fn contains(&self, node: Node) -> bool {
        (node as usize) < self.data.nodes
    }

    fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.data, &other.data)
    }
}
