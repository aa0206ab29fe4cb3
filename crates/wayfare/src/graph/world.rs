//! A graph as D* Lite and flow fields see it.

use std::sync::Arc;

use super::Node;
use super::adjacency::{BLOCK, Block};
use super::map::{Graph, Parts};
use crate::error::Error;
use crate::heuristic::{Heuristic, Metric};
use crate::query::{Options, Query};
use crate::replan::{FlowMap, Flows, PAGE, World};
use crate::search::Sum;

/// More than covers the rounding by which distances can break the triangle inequality.
const SLACK: f64 = 1e-12;

const _: () = assert!(BLOCK == PAGE);

#[derive(Clone)]
pub struct GraphWorld {
    parts: Arc<Parts>,
    /// What the straight line is multiplied by.
    scale: f64,
}

impl GraphWorld {
    /// What to pass to `new` for a query.
    pub fn scale(parts: &Parts, options: &Options) -> f64 {
        let geometry = parts.geometry.as_ref().filter(|_| options.heuristic != Heuristic::ZERO);
        geometry.map_or(0.0, |geometry| geometry.safe_scale(Metric::Euclidean) * (1.0 - SLACK))
    }

    pub fn new(parts: &Arc<Parts>, scale: f64) -> Self {
        Self { parts: Arc::clone(parts), scale }
    }

    #[inline]
    fn straight_line(&self, from: Node, to: Node) -> f64 {
        let geometry = self.parts.geometry.as_ref().filter(|_| self.scale > 0.0);
        geometry.map_or(0.0, |geometry| self.scale * geometry.distance(Metric::Euclidean, from, to))
    }
}

/// The scale, and the positions, which only another graph can differ in.
#[derive(Clone)]
pub struct Aim(f64, Option<Arc<[[f64; 3]]>>);

impl PartialEq for Aim {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|aim| (aim.0, aim.1.as_deref().map(<[_]>::as_ptr)));
        ours == theirs
    }
}

impl World for GraphWorld {
    type Node = Node;
    type Cost = Sum;
    type Value = (Sum, u32);
    type Part = Block;
    type Terms = usize;
    type Aim = Aim;

    fn terms(&self) -> usize {
        self.parts.nodes
    }

    fn aim(&self) -> Aim {
        Aim(
            self.scale,
            self.parts.geometry.as_ref().map(|geometry| Arc::clone(&geometry.positions)),
        )
    }

    fn pages(&self) -> usize {
        self.parts.arcs.blocks.len()
    }

    #[inline(always)]
    fn locate(&self, node: Node) -> (usize, usize) {
        (node as usize / BLOCK, node as usize % BLOCK)
    }

    fn part(&self, page: usize) -> &Arc<Block> {
        &self.parts.arcs_in().blocks[page]
    }

    fn list_changes(
        &self,
        page: usize,
        old: &Block,
        has_value: impl Fn(Node) -> bool,
        changed: &mut Vec<Node>,
    ) {
        let new = self.part(page);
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
        self.parts.arcs.from(node).iter().for_each(|&(next, weight)| each(next, Sum::new(weight)));
    }

    #[inline(always)]
    fn each_move_into(&self, node: Node, mut each: impl FnMut(Node, Sum)) {
        self.parts
            .arcs_in()
            .from(node)
            .iter()
            .for_each(|&(before, weight)| each(before, Sum::new(weight)));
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

impl Flows<Node> for Graph {
    type World = GraphWorld;

    fn world(&self, query: &Query<Node>, goals: &[Node]) -> Result<GraphWorld, Error> {
        query.check_without_cells("a graph")?;
        goals.iter().try_for_each(|&goal| self.parts.check_node("goal", goal))?;
        Ok(GraphWorld::new(&self.parts, 0.0))
    }

    fn contains(world: &GraphWorld, node: Node) -> bool {
        (node as usize) < world.parts.nodes
    }
}
