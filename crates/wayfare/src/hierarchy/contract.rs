//! Ranking the nodes, by removing them one round at a time and bridging the gaps with shortcuts.
//!
//! A round takes nodes that are less important than all their neighbours, and works out what each
//! needs in parallel. Nothing depends on the order in which threads finish.

use super::lists::{Link, Lists, Weight};
use super::witness::Witness;
use super::{Hierarchy, Shortcut, Side, ranks_of};
use crate::parallel::Workers;
use crate::progress::Task;

/// One level of the hierarchy, in units of importance.
const LEVEL: u32 = 1000;
/// A round draws on the least important nodes: one in this many.
const SHARE: usize = 8;
/// Importance is kept up to date for the last 16th of the nodes, up to this many. Their order is
/// in every label.
const SUMMIT: usize = 400;
/// The arcs that a witness search may look at, for each arc that leaves the node being removed.
/// Thrift here is false economy: each needless shortcut slows all the searches after it.
const EFFORT: usize = 4000;
/// The first guess at a busy node's importance is made from this many of its arcs.
const SAMPLE: usize = 24;
/// A node with more pairs of arcs than this is not tried until its neighbours have thinned out.
const MAX_PAIRS: usize = 1 << 20;
/// Contraction is given up when more nodes than the first are left with more arcs each than the second.
const HOPELESS: (usize, usize) = (1000, 200);

/// The graph to index. Its nodes are numbered from 0, and each has an id of the caller's.
pub struct Network<C> {
    ids: Vec<u32>,
    id_count: usize,
    /// The arcs out of each node and, unless it is symmetric, the arcs in. Tags are `Via`s.
    arcs: Vec<Vec<Vec<Link<C>>>>,
}

impl<C: Weight> Network<C> {
    /// The ids are all below `id_count`. In a symmetric network every arc runs both ways.
    pub fn new(ids: Vec<u32>, id_count: usize, symmetric: bool) -> Self {
        let arcs = vec![vec![Vec::new(); ids.len()]; if symmetric { 1 } else { 2 }];
        Self { ids, id_count, arcs }
    }

    pub fn add_arc(&mut self, from: u32, to: u32, cost: C) {
        self.add(from, Link { node: to, tag: 0, cost });
    }

    /// What the index takes at the least, with this many ids, nodes and arcs.
    pub fn least_bytes(id_count: usize, nodes: usize, arcs: usize) -> usize {
        4 * id_count + 8 * nodes + size_of::<Link<C>>() * arcs
    }

    fn add(&mut self, from: u32, link: Link<C>) {
        self.arcs[0][from as usize].push(link);
        let back = self.arcs.len() - 1;
        self.arcs[back][link.node as usize].push(Link { node: from, tag: link.tag ^ 1, ..link });
    }

    fn neighbours(&self, node: u32) -> impl Iterator<Item = u32> {
        self.arcs.iter().flat_map(move |side| &side[node as usize]).map(|link| link.node)
    }

    /// Drops a node's arcs to removed nodes, and all but the cheapest of parallel ones.
    fn tidy(&mut self, node: u32, states: &[State]) {
        for side in &mut self.arcs {
            let links = &mut side[node as usize];
            links.retain(|link| states[link.node as usize] != State::Removed);
            links.sort_by_key(|link| (link.node, link.cost));
            links.dedup_by_key(|link| link.node);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Present,
    /// In this round's draw.
    Drawn,
    Removed,
}

/// What removing a node would take.
struct Removal<C> {
    importance: u32,
    /// The arc in, as the node lists it, and the arc out.
    shortcuts: Vec<[Link<C>; 2]>,
}

struct Contraction<C> {
    network: Network<C>,
    states: Vec<State>,
    /// As last worked out. It is checked again before a node is removed.
    importance: Vec<u32>,
    levels: Vec<u32>,
    shortcuts: Vec<Shortcut>,
    /// By `Via`, without its low bit: how many arcs of the graph it stands for.
    hops: Vec<u32>,
}

/// The hierarchy without labels, and the sizes of its rounds from the top. No arc joins two nodes
/// of one round.
pub fn contract<C: Weight>(
    network: Network<C>,
    room: usize,
    task: Task,
) -> Option<(Hierarchy<C>, Vec<usize>)> {
    let count = network.ids.len();
    let mut work = Contraction {
        network,
        states: vec![State::Present; count],
        importance: Vec::new(),
        levels: vec![0; count],
        shortcuts: Vec::new(),
        hops: vec![1],
    };
    let mut left: Vec<u32> = (0..count as u32).collect();
    left.iter().for_each(|&node| work.network.tidy(node, &work.states));
    let workers = Workers::new();
    let (mut order, mut rounds, mut kept) = (Vec::new(), Vec::new(), 0);
    while !left.is_empty() {
        let arcs: usize = left.iter().map(|&node| work.network.arcs[0][node as usize].len()).sum();
        let too_dense = left.len() > HOPELESS.0 && arcs > HOPELESS.1 * left.len();
        let bytes = Network::<C>::least_bytes(work.network.id_count, count, kept + arcs / 2);
        if too_dense || bytes > room || work.shortcuts.len() >= 1 << 30 {
            return None;
        }
        if work.importance.is_empty() {
            work.importance = workers
                .map(&left, |witness, &node| work.weigh_some(witness, node, SAMPLE).importance);
        }
        let (drawn, threshold) = work.draw(&left);
        let removals = workers.map(&drawn, |witness, &node| work.weigh(witness, node));
        let removed = work.remove(&drawn, removals, threshold)?;
        kept += removed.iter().map(|&node| work.network.neighbours(node).count()).sum::<usize>();
        left.retain(|&node| work.states[node as usize] != State::Removed);
        if left.len() < SUMMIT.min(count / 16) {
            work.reweigh_neighbours(&removed, &workers);
        }
        rounds.push(removed.len());
        order.extend(removed);
        // The last nodes take the longest.
        task.report(1.0 - (left.len() as f64 / count as f64).sqrt().sqrt());
    }
    order.reverse();
    rounds.reverse();
    Some((work.into_hierarchy(&order), rounds))
}

impl<C: Weight> Contraction<C> {
    /// A total order. The scrambled number keeps equal nodes from forming long chains.
    fn key(&self, node: u32) -> (u32, u32) {
        (self.importance[node as usize], node.wrapping_mul(0x9E37_79B1))
    }

    /// This round's nodes, no two of them neighbours, and the importance that they were under.
    fn draw(&mut self, left: &[u32]) -> (Vec<u32>, u32) {
        let mut keys: Vec<_> = left.iter().map(|&node| self.importance[node as usize]).collect();
        let threshold = *keys.select_nth_unstable(left.len() / SHARE).1;
        let is_least = |&node: &u32| {
            let key = self.key(node);
            key.0 <= threshold && self.network.neighbours(node).all(|other| key < self.key(other))
        };
        let drawn: Vec<u32> = left.iter().copied().filter(is_least).collect();
        drawn.iter().for_each(|&node| self.states[node as usize] = State::Drawn);
        (drawn, threshold)
    }

    /// Importance is the level, plus twice the arcs and the hops added for each one removed.
    fn weigh(&self, witness: &mut Witness<C>, node: u32) -> Removal<C> {
        self.weigh_some(witness, node, usize::MAX)
    }

    /// The same from about this many of its arcs in, and so with only some of the shortcuts.
    fn weigh_some(&self, witness: &mut Witness<C>, node: u32, sample: usize) -> Removal<C> {
        let sides = &self.network.arcs;
        let (out, into) = (&sides[0][node as usize], &sides[sides.len() - 1][node as usize]);
        let mut shortcuts = Vec::new();
        if out.len() * into.len() > MAX_PAIRS {
            return Removal { importance: u32::MAX, shortcuts };
        }
        // As if the round's nodes went in order of number, so that no two are each other's witness.
        let usable = |other: u32| {
            other > node || other < node && self.states[other as usize] == State::Present
        };
        let stride = (into.len() / sample).max(1);
        for (at, first) in into.iter().enumerate().skip(stride / 2).step_by(stride) {
            let onward = if sides.len() == 1 { &out[at + 1..] } else { out };
            let needed = |next: &Link<C>| shortcuts.push([*first, *next]);
            witness.search(&sides[0], first, onward, usable, EFFORT * out.len(), needed);
        }
        let hops = |link: &Link<C>| u64::from(self.hops[link.tag as usize / 2]);
        let old = sides.iter().flat_map(|side| &side[node as usize]);
        let per_removed =
            |added: u64, removed: u64| u64::from(LEVEL) * stride as u64 * added / removed.max(1);
        let importance = u64::from(self.levels[node as usize] * LEVEL)
            + 2 * per_removed(shortcuts.len() as u64, old.clone().count() as u64)
            + per_removed(shortcuts.as_flattened().iter().map(hops).sum(), old.map(hops).sum());
        Removal { importance: importance.min(u64::from(u32::MAX / 2)) as u32, shortcuts }
    }

    fn reweigh_neighbours(&mut self, removed: &[u32], workers: &Workers<Witness<C>>) {
        let nodes = self.neighbours_of(removed);
        let weights = workers.map(&nodes, |witness, &node| self.weigh(witness, node).importance);
        nodes
            .into_iter()
            .zip(weights)
            .for_each(|(node, weight)| self.importance[node as usize] = weight);
    }

    fn neighbours_of(&self, nodes: &[u32]) -> Vec<u32> {
        let mut all: Vec<u32> =
            nodes.iter().flat_map(|&node| self.network.neighbours(node)).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// Removes those of the drawn nodes that proved as unimportant as was thought. `None` if the
    /// draw is stuck on nodes that have too many arcs.
    fn remove(
        &mut self,
        drawn: &[u32],
        removals: Vec<Removal<C>>,
        threshold: u32,
    ) -> Option<Vec<u32>> {
        let (mut removed, mut stuck) = (Vec::new(), true);
        for (&node, Removal { importance, shortcuts }) in drawn.iter().zip(removals) {
            let thought = std::mem::replace(&mut self.importance[node as usize], importance);
            stuck &= thought == u32::MAX && importance == u32::MAX;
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
                let halves = [first.tag ^ 1, next.tag];
                self.shortcuts.push(Shortcut { halves, middle: self.network.ids[node as usize] });
                let [a, b] = halves.map(|via| self.hops[via as usize / 2]);
                self.hops.push(a.saturating_add(b));
                let (tag, cost) = (2 * self.shortcuts.len() as u32, first.cost.and(next.cost));
                self.network.add(first.node, Link { node: next.node, tag, cost });
            }
        }
        self.neighbours_of(&removed)
            .into_iter()
            .for_each(|node| self.network.tidy(node, &self.states));
        (!stuck).then_some(removed)
    }

    /// A removed node kept the arcs that it had then, all of which lead to higher nodes.
    fn into_hierarchy(self, order: &[u32]) -> Hierarchy<C> {
        let Network { ids, id_count, arcs } = self.network;
        let rank_of_node = ranks_of(order, order.len());
        let side = |mut arcs: Vec<Vec<Link<C>>>| {
            let mut up = Lists::new();
            for &node in order {
                let mut links = std::mem::take(&mut arcs[node as usize]);
                links.iter_mut().for_each(|link| link.node = rank_of_node[link.node as usize]);
                links.sort_unstable_by_key(|link| link.node);
                up.push(links);
            }
            Side { up, labels: Lists::new() }
        };
        let ids: Vec<u32> = order.iter().map(|&node| ids[node as usize]).collect();
        let sides = arcs.into_iter().map(side).collect();
        Hierarchy { ranks: ranks_of(&ids, id_count), ids, sides, shortcuts: self.shortcuts }
    }
}
