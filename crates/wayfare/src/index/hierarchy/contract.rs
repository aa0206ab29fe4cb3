//! Contraction: ranking the nodes by removing them, and adding shortcuts that keep all distances.
//!
//! Each round takes an independent set of nodes that are less important than all their neighbours,
//! and finds their shortcuts in parallel. The result does not depend on the order of the threads.

use super::lists::{Edge, EdgeLists, Weight};
use super::network::Network;
use super::witness::WitnessSearch;
use super::{Hierarchy, Shortcut, UpwardGraph, ranks_of};
use crate::util::monitor::Monitor;
use crate::util::parallel::Workers;

/// The importance that one level of the hierarchy adds.
const LEVEL: u32 = 1000;
/// A round selects among the least important nodes: one in this many.
const CANDIDATE_RATIO: usize = 8;
/// Importance is recomputed eagerly for the last 16th of the nodes, up to this many. They appear in
/// every label, so their order matters most.
const TOP_NODES: usize = 400;
/// The edges that a witness search may scan, for each edge that leaves the contracted node. It is
/// generous, because each needless shortcut slows all later searches.
const WITNESS_EFFORT: usize = 4000;
/// A node's initial importance is estimated from this many of its incoming edges.
const SAMPLE: usize = 24;
/// A node with more pairs of edges than this is postponed until it has fewer neighbours.
const MAX_PAIRS: usize = 1 << 20;
/// Contraction gives up if both the remaining nodes and their average degree exceed these.
const DENSITY_LIMIT: (usize, usize) = (1000, 200);

#[derive(Clone, Copy, PartialEq)]
enum State {
    Present,
    /// In this round's independent set.
    Selected,
    Removed,
}

/// The result of simulating the contraction of a node.
struct Simulation<C> {
    importance: u32,
    /// Each shortcut needed: the incoming edge, as the node lists it, and the outgoing edge.
    shortcuts: Vec<[Edge<C>; 2]>,
}

struct Contraction<C> {
    network: Network<C>,
    states: Vec<State>,
    /// It may be out of date, so it is recomputed before a node is removed (a lazy update).
    importance: Vec<u32>,
    levels: Vec<u32>,
    shortcuts: Vec<Shortcut>,
    /// By `EdgeRef / 2`, the number of original edges that it stands for.
    hops: Vec<u32>,
}

/// Returns the hierarchy without labels, and the sizes of its rounds from the top. No edge joins
/// two nodes of one round.
pub fn contract<C: Weight>(
    network: Network<C>,
    max_bytes: usize,
    monitor: Monitor,
) -> Option<(Hierarchy<C>, Vec<usize>)> {
    let count = network.ids.len();
    let mut contraction = Contraction {
        network,
        states: vec![State::Present; count],
        importance: Vec::new(),
        levels: vec![0; count],
        shortcuts: Vec::new(),
        hops: vec![1],
    };
    let mut remaining: Vec<u32> = (0..count as u32).collect();
    contraction.prune_edges(&remaining, monitor)?;
    let workers = Workers::new();
    let (mut order, mut rounds, mut kept) = (Vec::new(), Vec::new(), 0);
    while !remaining.is_empty() {
        let edges: usize =
            remaining.iter().map(|&node| contraction.network.edges[0][node as usize].len()).sum();
        let too_dense =
            remaining.len() > DENSITY_LIMIT.0 && edges > DENSITY_LIMIT.1 * remaining.len();
        let bytes =
            Network::<C>::least_bytes(contraction.network.id_count, count, kept + edges / 2);
        if too_dense || bytes > max_bytes || contraction.shortcuts.len() >= 1 << 30 {
            return None;
        }
        if contraction.importance.is_empty() {
            contraction.importance = workers.try_map(&remaining, monitor, |witness, &node| {
                contraction.simulate_sample(witness, node, SAMPLE).importance
            })?;
        }
        let (selected, threshold) = contraction.select_independent_set(&remaining);
        let simulations = workers
            .try_map(&selected, monitor, |witness, &node| contraction.simulate(witness, node))?;
        let removed = contraction.remove(&selected, simulations, threshold, monitor)?;
        kept +=
            removed.iter().map(|&node| contraction.network.neighbours(node).count()).sum::<usize>();
        remaining.retain(|&node| contraction.states[node as usize] != State::Removed);
        if remaining.len() < TOP_NODES.min(count / 16) {
            contraction.update_neighbours(&removed, &workers, monitor)?;
        }
        rounds.push(removed.len());
        order.extend(removed);
        // The last nodes take the longest, so progress is not linear in their number.
        monitor.report(1.0 - (remaining.len() as f64 / count as f64).sqrt().sqrt()).ok()?;
    }
    order.reverse();
    rounds.reverse();
    Some((contraction.into_hierarchy(&order), rounds))
}

impl<C: Weight> Contraction<C> {
    /// A total order of the nodes. Hashing the number keeps equal nodes from forming long chains.
    fn key(&self, node: u32) -> (u32, u32) {
        (self.importance[node as usize], node.wrapping_mul(0x9E37_79B1))
    }

    /// This round's independent set, and the importance threshold that its nodes are under.
    fn select_independent_set(&mut self, remaining: &[u32]) -> (Vec<u32>, u32) {
        let mut keys: Vec<_> =
            remaining.iter().map(|&node| self.importance[node as usize]).collect();
        let threshold = *keys.select_nth_unstable(remaining.len() / CANDIDATE_RATIO).1;
        let is_least = |&node: &u32| {
            let key = self.key(node);
            key.0 <= threshold && self.network.neighbours(node).all(|other| key < self.key(other))
        };
        let selected: Vec<u32> = remaining.iter().copied().filter(is_least).collect();
        selected.iter().for_each(|&node| self.states[node as usize] = State::Selected);
        (selected, threshold)
    }

    /// Finds the shortcuts that contracting a node needs. Its importance is its level, plus twice
    /// the edges added per edge removed, plus the hops added per hop removed.
    fn simulate(&self, witness: &mut WitnessSearch<C>, node: u32) -> Simulation<C> {
        self.simulate_sample(witness, node, usize::MAX)
    }

    /// The same, estimated from about `sample` incoming edges. The shortcuts are then incomplete.
    fn simulate_sample(
        &self,
        witness: &mut WitnessSearch<C>,
        node: u32,
        sample: usize,
    ) -> Simulation<C> {
        let sides = &self.network.edges;
        let (out, into) = (&sides[0][node as usize], &sides[sides.len() - 1][node as usize]);
        let mut shortcuts = Vec::new();
        if out.len() * into.len() > MAX_PAIRS {
            return Simulation { importance: u32::MAX, shortcuts };
        }
        // The round's nodes count as removed in order, so that no two are each other's witness.
        let usable = |other: u32| {
            other > node || other < node && self.states[other as usize] == State::Present
        };
        let stride = (into.len() / sample).max(1);
        for (at, first) in into.iter().enumerate().skip(stride / 2).step_by(stride) {
            let onward = if sides.len() == 1 { &out[at + 1..] } else { out };
            let needed = |next: &Edge<C>| shortcuts.push([*first, *next]);
            witness.search(&sides[0], first, onward, usable, WITNESS_EFFORT * out.len(), needed);
        }
        let hops = |edge: &Edge<C>| u64::from(self.hops[edge.edge_ref as usize / 2]);
        let old = sides.iter().flat_map(|side| &side[node as usize]);
        let per_removed =
            |added: u64, removed: u64| u64::from(LEVEL) * stride as u64 * added / removed.max(1);
        let importance = u64::from(self.levels[node as usize] * LEVEL)
            + 2 * per_removed(shortcuts.len() as u64, old.clone().count() as u64)
            + per_removed(shortcuts.as_flattened().iter().map(hops).sum(), old.map(hops).sum());
        Simulation { importance: importance.min(u64::from(u32::MAX / 2)) as u32, shortcuts }
    }

    fn update_neighbours(
        &mut self,
        removed: &[u32],
        workers: &Workers<WitnessSearch<C>>,
        monitor: Monitor,
    ) -> Option<()> {
        let nodes = self.neighbours_of(removed);
        let weights = workers
            .try_map(&nodes, monitor, |witness, &node| self.simulate(witness, node).importance)?;
        for (node, weight) in nodes.into_iter().zip(weights) {
            self.importance[node as usize] = weight;
        }
        Some(())
    }

    /// Drops the nodes' edges to removed nodes, and keeps only the cheapest of parallel edges.
    fn prune_edges(&mut self, nodes: &[u32], monitor: Monitor) -> Option<()> {
        for &node in nodes {
            monitor.check().ok()?;
            for side in &mut self.network.edges {
                let edges = &mut side[node as usize];
                edges.retain(|edge| self.states[edge.node as usize] != State::Removed);
                edges.sort_by_key(|edge| (edge.node, edge.cost));
                edges.dedup_by_key(|edge| edge.node);
            }
        }
        Some(())
    }

    fn neighbours_of(&self, nodes: &[u32]) -> Vec<u32> {
        let mut all: Vec<u32> =
            nodes.iter().flat_map(|&node| self.network.neighbours(node)).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// Removes the selected nodes whose recomputed importance is still within the threshold. `None`
    /// if they all have too many edges, or if the job is cancelled.
    fn remove(
        &mut self,
        selected: &[u32],
        simulations: Vec<Simulation<C>>,
        threshold: u32,
        monitor: Monitor,
    ) -> Option<Vec<u32>> {
        let (mut removed, mut stuck) = (Vec::new(), true);
        for (&node, Simulation { importance, shortcuts }) in selected.iter().zip(simulations) {
            monitor.check().ok()?;
            let previous = std::mem::replace(&mut self.importance[node as usize], importance);
            stuck &= previous == u32::MAX && importance == u32::MAX;
            if importance > threshold.min(u32::MAX - 1) {
                self.states[node as usize] = State::Present;
                continue;
            }
            self.states[node as usize] = State::Removed;
            removed.push(node);
            let level = self.levels[node as usize] + 1;
            for other in self.network.neighbours(node) {
                let (old, importance) =
                    (&mut self.levels[other as usize], &mut self.importance[other as usize]);
                *importance = importance.saturating_add(level.saturating_sub(*old) * LEVEL);
                *old = level.max(*old);
            }
            for [first, next] in shortcuts {
                let halves = [first.edge_ref ^ 1, next.edge_ref];
                self.shortcuts.push(Shortcut { halves, middle: self.network.ids[node as usize] });
                let [a, b] = halves.map(|edge_ref| self.hops[edge_ref as usize / 2]);
                self.hops.push(a.saturating_add(b));
                let (edge_ref, cost) =
                    (2 * self.shortcuts.len() as u32, first.cost.saturating_plus(next.cost));
                self.network.add(first.node, Edge { node: next.node, edge_ref, cost });
            }
        }
        self.prune_edges(&self.neighbours_of(&removed), monitor)?;
        (!stuck).then_some(removed)
    }

    /// A removed node keeps the edges that it had then, which all lead to higher nodes.
    fn into_hierarchy(self, order: &[u32]) -> Hierarchy<C> {
        let Network { ids, id_count, edges } = self.network;
        let rank_of_node = ranks_of(order, order.len());
        let side = |mut by_node: Vec<Vec<Edge<C>>>| {
            let mut up = EdgeLists::new();
            for &node in order {
                let mut edges = std::mem::take(&mut by_node[node as usize]);
                edges.iter_mut().for_each(|edge| edge.node = rank_of_node[edge.node as usize]);
                edges.sort_unstable_by_key(|edge| edge.node);
                up.push(edges);
            }
            UpwardGraph { up, labels: EdgeLists::new() }
        };
        let ids: Vec<u32> = order.iter().map(|&node| ids[node as usize]).collect();
        let sides = edges.into_iter().map(side).collect();
        Hierarchy { ranks: ranks_of(&ids, id_count), ids, sides, shortcuts: self.shortcuts }
    }
}
