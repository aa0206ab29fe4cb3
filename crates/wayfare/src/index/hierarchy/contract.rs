//! Contraction: ranking the nodes by removing them, and adding shortcuts that keep all distances.
//!
//! Each round takes an independent set of nodes that are less important than all their neighbours,
//! and finds their shortcuts in parallel. The result does not depend on the order of the threads.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::forecast::Forecast;
use super::lists::{Edge, EdgeLists, Weight};
use super::network::{Network, WORK_PER_ARC};
use super::witness::{LANES, Paths, WitnessSearch};
use super::{Hierarchy, Limits, Shortcut, UpwardGraph, ranks_of};
use crate::util::monitor::Monitor;
use crate::util::parallel::Workers;

/// The importance that one level of the hierarchy adds.
const LEVEL: u32 = 1000;
/// A round selects among the least important nodes: one in this many.
const CANDIDATE_RATIO: usize = 3;
/// Importance is recomputed eagerly for the last 16th of the nodes, up to this many. They appear in
/// every label, so their order matters most.
const TOP_NODES: usize = 400;
/// If the limit allows this much work for each node, importance is estimated more closely. That takes
/// longer, and makes lookups much faster where nodes have many edges, as in a visibility graph.
const THOROUGH_WORK: u64 = 40_000;
/// A node with more pairs of edges than this is postponed until it has fewer neighbours.
const MAX_PAIRS: usize = 1 << 20;

/// How closely the contraction of a node is simulated.
#[derive(Clone, Copy)]
struct Precision {
    /// The most edges into the node that are tried. Unless that is all of them, shortcuts are missing.
    sample: usize,
    /// The passes of the witness search.
    passes: u32,
}

impl Precision {
    const ROUGH: Self = Self { sample: LANES, passes: 1 };
    const FINE: Self = Self { sample: 3 * LANES, passes: 2 };
    const WHOLE: Self = Self { sample: usize::MAX, passes: 2 };
}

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
    max_work: u64,
    is_thorough: bool,
    states: Vec<State>,
    /// It may be out of date, so it is recomputed before a node is removed (a lazy update).
    importance: Vec<u32>,
    levels: Vec<u32>,
    shortcuts: Vec<Shortcut>,
    /// By `EdgeRef / 2`, the number of original edges that it stands for.
    hops: Vec<u32>,
    witnesses: Workers<WitnessSearch<C>>,
    /// By node, a mark for leaving out duplicates. All are false between uses.
    marks: Workers<Vec<bool>>,
}

/// Returns the hierarchy without labels, and the sizes of its rounds from the top. No edge joins
/// two nodes of one round.
pub fn contract<C: Weight>(
    network: Network<C>,
    limits: Limits,
    monitor: Monitor,
) -> Option<(Hierarchy<C>, Vec<usize>)> {
    let count = network.ids.len();
    let mut contraction = Contraction {
        network,
        max_work: limits.work,
        is_thorough: limits.work >= THOROUGH_WORK * count as u64,
        states: vec![State::Present; count],
        importance: vec![0; count],
        levels: vec![0; count],
        shortcuts: Vec::new(),
        hops: vec![1],
        witnesses: Workers::new(),
        marks: Workers::new(),
    };
    let mut remaining: Vec<u32> = (0..count as u32).collect();
    contraction.prune_edges(&remaining, monitor)?;
    contraction.update_importance(&remaining, monitor)?;
    let (mut order, mut rounds, mut kept, mut forecast) =
        (Vec::new(), Vec::new(), 0, Forecast::default());
    while !remaining.is_empty() {
        let network = &mut contraction.network;
        network.work += remaining.len() as u64;
        let edges: usize =
            remaining.iter().map(|&node| network.edges[0][node as usize].len()).sum();
        if Network::<C>::least_bytes(network.id_count, count, kept + edges / 2) > limits.total
            || forecast.after_round(remaining.len(), network.work) > limits.work
            || contraction.shortcuts.len() >= 1 << 30
        {
            return None;
        }
        let (selected, threshold) = contraction.select_independent_set(&remaining);
        let simulations = contraction.run(&selected, monitor, |contraction, witness, node| {
            contraction.simulate_if_within(witness, node, threshold)
        })?;
        let removed = contraction.remove(&selected, simulations, threshold, monitor)?;
        let neighbours = contraction.neighbours_of(&removed);
        contraction.prune_edges(&neighbours, monitor)?;
        kept +=
            removed.iter().map(|&node| contraction.network.neighbours(node).count()).sum::<usize>();
        remaining.retain(|&node| contraction.states[node as usize] != State::Removed);
        if remaining.len() < TOP_NODES.min(count / 16) {
            contraction.update_importance(&neighbours, monitor)?;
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
        let select =
            |(): &mut (), nodes: &&[u32]| Vec::from_iter(nodes.iter().copied().filter(is_least));
        let selected = Workers::new().map(&Vec::from_iter(remaining.chunks(1024)), select).concat();
        selected.iter().for_each(|&node| self.states[node as usize] = State::Selected);
        (selected, threshold.min(u32::MAX - 1))
    }

    /// Finds the shortcuts that contracting a node needs, and returns the work done too. Its importance is
    /// its level, plus twice the edges added per edge removed, plus the hops added per hop removed.
    fn simulate(
        &self,
        witness: &mut WitnessSearch<C>,
        node: u32,
        Precision { sample, passes }: Precision,
    ) -> (Simulation<C>, u64) {
        let sides = &self.network.edges;
        let graph = [&*sides[0], &*sides[sides.len() - 1]];
        let ([onward, into], mut shortcuts) = (graph.map(|side| &*side[node as usize]), Vec::new());
        if onward.len() * into.len() > MAX_PAIRS {
            return (Simulation { importance: u32::MAX, shortcuts }, 1);
        }
        // The round's nodes count as removed in order, so that no two are each other's witness.
        let usable = |other: u32| {
            (other > node) | (other < node) & (self.states[other as usize] == State::Present)
        };
        // In a symmetric graph each pair of edges is tried once.
        let first_onward = |at: usize| if sides.len() == 1 { at + 1 } else { 0 };
        let stride = into.len().div_ceil(sample).max(1);
        let firsts = into.iter().enumerate().skip(stride / 2).step_by(stride);
        let firsts = Vec::from_iter(firsts.map(|(at, &first)| (first, first_onward(at))));
        let search =
            |into| witness.search(graph, Paths { into, onward }, usable, passes, &mut shortcuts);
        let work = firsts.chunks(LANES).map(search).sum();

        let hops = |edge: &Edge<C>| u64::from(self.hops[edge.edge_ref as usize / 2]);
        let old = sides.iter().flat_map(|side| &side[node as usize]);
        let per_removed =
            |added: u64, removed: u64| u64::from(LEVEL) * stride as u64 * added / removed.max(1);
        let importance = u64::from(self.levels[node as usize] * LEVEL)
            + 2 * per_removed(shortcuts.len() as u64, old.clone().count() as u64)
            + per_removed(shortcuts.as_flattened().iter().map(hops).sum(), old.map(hops).sum());
        let importance = importance.min(u64::from(u32::MAX / 2)) as u32;
        (Simulation { importance, shortcuts }, work)
    }

    /// Recomputes a node's importance. If that is within the threshold, no shortcut is missing.
    fn simulate_if_within(
        &self,
        witness: &mut WitnessSearch<C>,
        node: u32,
        threshold: u32,
    ) -> (Simulation<C>, u64) {
        if self.is_thorough {
            return self.simulate(witness, node, Precision::WHOLE);
        }
        let (Simulation { importance, .. }, work) = self.simulate(witness, node, Precision::ROUGH);
        let (whole, more) = match importance <= threshold {
            true => self.simulate(witness, node, Precision::WHOLE),
            false => (Simulation { importance, shortcuts: Vec::new() }, 0),
        };
        (Simulation { importance, ..whole }, work + more)
    }

    fn update_importance(&mut self, nodes: &[u32], monitor: Monitor) -> Option<()> {
        let precision = if self.is_thorough { Precision::FINE } else { Precision::ROUGH };
        let estimates = self.run(nodes, monitor, |contraction, witness, node| {
            let (simulation, work) = contraction.simulate(witness, node, precision);
            (simulation.importance, work)
        })?;
        for (&node, importance) in nodes.iter().zip(estimates) {
            self.importance[node as usize] = importance;
        }
        Some(())
    }

    /// Runs a job for each node in parallel. A job returns its result and its work. `None` if they pass the
    /// limit of work, or if they are cancelled.
    fn run<R: Send>(
        &mut self,
        nodes: &[u32],
        monitor: Monitor,
        job: impl Fn(&Self, &mut WitnessSearch<C>, u32) -> (R, u64) + Sync,
    ) -> Option<Vec<R>> {
        // Jobs are skipped only once the total is over the limit, so the order of the threads cannot
        // change the outcome.
        let total = AtomicU64::new(self.network.work);
        let results = self.witnesses.try_map(nodes, monitor, |witness, &node| {
            (total.load(Relaxed) <= self.max_work).then(|| {
                let (result, work) = job(self, witness, node);
                total.fetch_add(work, Relaxed);
                result
            })
        })?;
        self.network.work = total.into_inner();
        (self.network.work <= self.max_work).then(|| results.into_iter().flatten().collect())
    }

    /// Drops the nodes' edges to removed nodes, sorts the rest by cost, and keeps only the first of
    /// parallel edges. The nodes must be in order.
    fn prune_edges(&mut self, nodes: &[u32], monitor: Monitor) -> Option<()> {
        let mut lists = Vec::new();
        for side in &mut self.network.edges {
            let (mut rest, mut next) = (side.iter_mut(), 0);
            for &node in nodes {
                lists.extend(rest.nth((node - next) as usize).map(Mutex::new));
                next = node + 1;
            }
        }
        let work = self.marks.try_map(&lists, monitor, |is_listed, edges| {
            let mut edges = edges.lock().unwrap_or_else(PoisonError::into_inner);
            is_listed.resize(self.states.len(), false);
            edges.sort_by_key(|edge| edge.cost);
            edges.retain(|edge| {
                self.states[edge.node as usize] != State::Removed
                    && !std::mem::replace(&mut is_listed[edge.node as usize], true)
            });
            edges.iter().for_each(|edge| is_listed[edge.node as usize] = false);
            16 + 2 * edges.len() as u64
        })?;
        self.network.work += work.into_iter().sum::<u64>();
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
            if importance > threshold {
                self.states[node as usize] = State::Present;
                continue;
            }
            self.states[node as usize] = State::Removed;
            removed.push(node);
            self.network.work += WORK_PER_ARC * shortcuts.len() as u64;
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
        (!stuck).then_some(removed)
    }

    /// A removed node keeps the edges that it had then, which all lead to higher nodes.
    fn into_hierarchy(self, order: &[u32]) -> Hierarchy<C> {
        let Network { ids, id_count, edges, .. } = self.network;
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
