//! Hybrid A* (Dolgov et al., 2008): short arcs from exact poses, with one pose kept in each bin of place and heading.
//!
//! Now and then it tries a curve straight to the other end. It may run from the goal, as if time ran backward,
//! which is far quicker when the goal is the tighter spot.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;
use wayfare::Space;

use crate::guide::Guide;
use crate::model::Model;
use crate::motion::{Motion, Pose, Segment, distance, wrapped};
use crate::steering::{Curve, Gears, shortest_length};
use crate::trip::Ends;

/// The bins of heading at the coarsest level.
const HEADINGS: f64 = 48.0;
/// The longest turn of one arc at that level.
const MAX_TURN: f64 = PI / 6.0;
/// Within this many turning radii of the other end, the heading matters to the estimate.
const NEAR: f64 = 4.0;

/// A node as the engine sees it: its index, and the bits of its estimate.
pub type Handle = (u32, u64);
/// The node that stands for any whole path.
pub const END: Handle = (u32::MAX, 0);

#[derive(Clone, Copy)]
struct Node {
    pose: Pose,
    /// The motion between it and its parent, as the vehicle drives it.
    motion: Motion,
    cost: f64,
    parent: u32,
    gear: i8,
    /// True until the first turn. Such a node has a bin of its own, since a tight lane may admit no pose beside it.
    is_in_line: bool,
}

/// The poses that one search has reached.
#[derive(Default)]
pub struct Tree {
    is_backward: bool,
    /// The side of a bin, and the number of bins of heading.
    bin: f64,
    headings: f64,
    /// The length of a line, and an arc toward +y.
    stride: f64,
    arc: Motion,
    nodes: Vec<Node>,
    /// The cheapest node of each bin, and whether it has been expanded.
    bins: FxHashMap<[u32; 3], (u32, bool)>,
    /// The expansions until the next curve is tried.
    countdown: f64,
    pub expanded: u64,
}

/// What a search reads and writes.
pub struct Hybrid {
    pub model: Model,
    pub ends: Ends,
    /// The guides to the goal and to the start.
    pub guides: [Option<Guide>; 2],
    pub tree: Tree,
    /// The cheapest path so far, with its cost by the search's own prices.
    pub best: Option<(f64, Vec<Segment>)>,
    pub curves: Vec<(f64, Curve)>,
}

/// Lets the engine's search and its driver share the state.
pub struct Shared(pub Mutex<Hybrid>);

impl Shared {
    pub fn lock(&self) -> MutexGuard<'_, Hybrid> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Space for Shared {
    type Node = Handle;

    fn successors(&self, &(index, estimate): &Handle, each: impl FnMut(Handle, f64)) {
        self.lock().expand(index, f64::from_bits(estimate), each);
    }

    fn heuristic(&self, &(_, estimate): &Handle, _: &Handle) -> Option<f64> {
        Some(f64::from_bits(estimate))
    }
}

impl Tree {
    fn key(&self, node: &Node) -> [u32; 3] {
        let [x, y] = node.pose.at.map(|at| (at / self.bin) as u32);
        let heading = ((wrapped(node.pose.heading) / TAU + 1.0) * self.headings).round() as u32
            % self.headings as u32;
        [x, y, heading << 2 | u32::from(node.gear < 0) << 1 | u32::from(node.is_in_line)]
    }

    pub fn bytes(&self) -> usize {
        // The engine keeps about as much again for each node.
        self.nodes.len() * 2 * size_of::<Node>() + self.bins.capacity() * 21
    }

    pub fn generated(&self) -> u64 {
        self.nodes.len() as u64
    }

    /// The segments between a node and the root, in the order that they are driven.
    fn path(&self, last: u32) -> Vec<Segment> {
        let (mut path, mut node) = (Vec::new(), &self.nodes[last as usize]);
        while let Some(parent) = self.nodes.get(node.parent as usize) {
            path.push((if self.is_backward { node.pose } else { parent.pose }, node.motion));
            node = parent;
        }
        if !self.is_backward {
            path.reverse();
        }
        path
    }
}

impl Hybrid {
    /// Begins a search whose bins and arcs are `fineness` times smaller than at the coarsest level. Returns its root.
    pub fn begin(&mut self, is_backward: bool, fineness: f64) -> Handle {
        let (radius, side) = (self.model.radius, self.model.clearance.side as f64);
        let bin = (radius / 8.0).clamp(side, 8.0 * side) / fineness;
        // A line must leave its bin, and an arc its bin of heading.
        let stride = 1.5 * bin;
        let turn = (stride / radius).min(MAX_TURN / fineness);
        let headings = (HEADINGS * fineness).max((TAU / turn).ceil().min(1e6));
        let pose = if is_backward { self.ends.to } else { self.ends.from };
        let root = Node {
            pose,
            motion: Motion::default(),
            cost: 0.0,
            parent: u32::MAX,
            gear: 0,
            is_in_line: true,
        };
        let arc = Motion { length: radius * turn, turn };
        self.tree =
            Tree { is_backward, bin, headings, stride, arc, nodes: vec![root], ..Tree::default() };
        self.tree.bins.insert(self.tree.key(&root), (0, false));
        (0, self.estimate(pose).to_bits())
    }

    /// The poses that are left to join, in the order that they are driven.
    fn gap(&self, pose: Pose) -> [Pose; 2] {
        if self.tree.is_backward { [self.ends.from, pose] } else { [pose, self.ends.aim(pose)] }
    }

    fn estimate(&mut self, pose: Pose) -> f64 {
        let guide = self.guides[usize::from(self.tree.is_backward)].as_ref();
        let around = guide.map_or(0.0, |guide| guide.estimate(&self.model, pose.at));
        let ([from, to], model) = (self.gap(pose), &mut self.model);
        if self.ends.has_tolerance() || around > NEAR * model.radius * model.cheapest {
            return around;
        }
        model.charge(30);
        around.max(shortest_length(from, to, model.radius, model.gears) * model.cheapest)
    }

    fn expand(&mut self, index: u32, estimate: f64, mut each: impl FnMut(Handle, f64)) {
        let node = self.tree.nodes[index as usize];
        let key = self.tree.key(&node);
        match self.tree.bins.get_mut(&key) {
            Some((best, is_closed)) if *best == index => *is_closed = true,
            _ => return,
        }
        self.tree.expanded += 1;
        self.model.charge(20);
        if let Some(cost) = self.try_to_finish(index, estimate) {
            each(END, cost);
        }
        let time = if self.tree.is_backward { -1.0 } else { 1.0 };
        for motion in self.motions(node.pose.heading, time) {
            let pose = node.pose.after(motion.times(time));
            let (segment, mut gear) =
                ((if self.tree.is_backward { pose } else { node.pose }, motion), node.gear);
            let prices = self.model.tastes;
            let step = prices.shift(&mut gear, motion.gear()) + self.model.cost(prices, segment);
            let is_in_line = node.is_in_line && motion.turn == 0.0;
            let child =
                Node { pose, motion, cost: node.cost + step, parent: index, gear, is_in_line };
            let key = self.tree.key(&child);
            let is_beaten = |&(best, is_closed): &(u32, bool)| {
                is_closed || self.tree.nodes[best as usize].cost <= child.cost
            };
            if step.is_finite()
                && !self.tree.bins.get(&key).is_some_and(is_beaten)
                && self.model.is_free((node.pose, motion.times(time)))
            {
                let index = self.tree.nodes.len() as u32;
                self.tree.nodes.push(child);
                self.tree.bins.insert(key, (index, false));
                each((index, self.estimate(pose).to_bits()), step);
            }
        }
    }

    /// A line and both tightest arcs in each gear. Passages mostly run along the grid, so a gentler arc lines up with it.
    fn motions(&self, heading: f64, time: f64) -> impl Iterator<Item = Motion> + use<> {
        let Tree { stride, arc, .. } = self.tree;
        let askew = time * ((heading / FRAC_PI_2).round() * FRAC_PI_2 - heading);
        let turns = [
            Some(arc.turn),
            Some(-arc.turn),
            Some(askew).filter(|turn| (1e-9..arc.turn).contains(&turn.abs())),
        ];
        let gears =
            [1.0, -1.0].into_iter().take(if self.model.gears == Gears::Both { 2 } else { 1 });
        gears.flat_map(move |gear| {
            let arcs = turns
                .into_iter()
                .flatten()
                .map(move |turn| Motion { length: gear * arc.length, turn });
            arcs.chain([Motion { length: gear * stride, turn: 0.0 }])
        })
    }

    /// Looks for a way from a node to the other end. If that makes the best path so far, returns its cost.
    fn try_to_finish(&mut self, index: u32, estimate: f64) -> Option<f64> {
        let node = self.tree.nodes[index as usize];
        let limit = self.best.as_ref().map_or(f64::INFINITY, |best| best.0) - node.cost;
        let (cost, rest) = if !self.tree.is_backward && self.ends.accepts(node.pose) {
            (limit > 0.0).then(|| (0.0, Vec::new()))?
        } else {
            // A curve is the more likely to be free, and so the more often tried, the nearer the end is.
            let (gap, model) = (self.gap(node.pose), &self.model);
            let reach = 2.0 * (model.radius + self.tree.stride);
            self.tree.countdown =
                (self.tree.countdown - 1.0).min(2.0 * estimate / (reach * model.cheapest) - 2.0);
            if self.tree.countdown > 0.0 {
                return None;
            }
            self.tree.countdown = f64::INFINITY;
            let tries = if distance(gap[0].at, gap[1].at) < 2.0 * reach { 3 } else { 1 };
            let around = if self.tree.is_backward { [0, node.gear] } else { [node.gear, 0] };
            self.join(gap, around, tries, limit)?
        };
        let path = self.tree.path(index);
        let parts = if self.tree.is_backward { [rest, path] } else { [path, rest] };
        self.best = Some((node.cost + cost, parts.concat()));
        Some(cost)
    }

    /// The first of the cheapest few curves between two poses that is free and costs under a limit, with its cost.
    pub fn join(
        &mut self,
        gap: [Pose; 2],
        around: [i8; 2],
        tries: usize,
        limit: f64,
    ) -> Option<(f64, Vec<Segment>)> {
        let (prices, model) = (self.model.tastes, &mut self.model);
        model.list_curves(prices, gap, model.gears, around, &mut self.curves);
        self.curves.iter().take(tries).take_while(|(least, _)| *least < limit).find_map(
            |(_, curve)| {
                let segments = gap[0].along(curve);
                let cost = segments
                    .clone()
                    .all(|segment| model.is_free(segment))
                    .then(|| model.cost_between(prices, segments.clone(), around))?;
                (cost < limit).then(|| (cost, segments.collect()))
            },
        )
    }
}
