//! A contraction hierarchy whose upper part has hub labels: an exact index of any weighted graph.
//!
//! Nodes are ranked, and 0 is the most important. With shortcuts, every shortest path goes up in
//! rank and then down (Geisberger et al., "Contraction Hierarchies"). A node's label lists the hubs
//! at which such a path from it can turn downward (Abraham et al., "Hierarchical Hub Labelings for
//! Shortest Paths"). As many top nodes have labels as memory allows, and a query searches upward
//! from each end only until it reaches those.
//!
//! A kind of map supplies three things: its graph (a [`Network`]), the nodes that connect to a
//! query's ends ([`Lookup::join`]), and its points and costs (a [`Route`]). Building, reading,
//! writing, searching and making the answer are the same for all.

mod codec;
mod compact;
mod contract;
mod forecast;
mod hub_costs;
mod labels;
mod lists;
mod lookup;
mod network;
mod potentials;
mod table;
mod unpack;
mod witness;

pub use hub_costs::{HubCosts, Meeting};
pub use lists::Weight;
pub use lookup::{Lookup, Route, contradiction, judge_lookup};
pub use network::Network;
pub use potentials::Potentials;
pub use table::{GoalBuckets, Label, LabelSearch};

use crate::util::monitor::Monitor;
use lists::{Edge, EdgeLists};

const NO_RANK: u32 = u32::MAX;

/// What an edge stands for. The low bit is set if it is taken against the direction in which it was
/// made. The other bits are 0 for an original edge, and otherwise a shortcut's number, from 1.
type EdgeRef = u32;

/// An edge that replaces two edges and the node between them.
#[derive(Clone, Copy)]
struct Shortcut {
    halves: [EdgeRef; 2],
    /// The node's id, not its rank.
    middle: u32,
}

/// The hierarchy as seen forward from a start, or backward from a goal.
struct UpwardGraph<C> {
    /// By rank, the edges to higher nodes. Empty for a node that has a label.
    up: EdgeLists<C>,
    /// By rank, the node's hubs in order of rank, each with a shortcut for the whole path there.
    labels: EdgeLists<C>,
}

/// What a hierarchy may take.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The most bytes, and the most of those that may be labels.
    pub total: usize,
    pub labels: usize,
    /// The most work to find and contract its graph. One unit is about the time of following one edge.
    pub work: u64,
}

impl Limits {
    /// For a hierarchy that serves one table, which would otherwise take this much work of searching.
    /// `None` if that is less than some dozens of sweeps, which contraction never beats.
    pub fn for_one_table(work: u64, one_sweep: u64) -> Option<Self> {
        const LEAST_SWEEPS: u64 = 32;
        const MAX_BYTES: usize = 256 << 20;
        /// Contraction does about this many units of its work in the time that a search does one.
        const PACE: u64 = 8;
        let limits = Self { total: MAX_BYTES, labels: 0, work: work.saturating_mul(PACE) };
        (work / LEAST_SWEEPS >= one_sweep).then_some(limits)
    }
}

/// A label's entry, with the first original edge of its path. Nodes are given by their ids.
#[derive(Clone, Copy)]
pub struct Hop<C> {
    pub hub: u32,
    pub cost: C,
    pub next: u32,
    /// True if the edge is taken against the direction in which it was added.
    pub is_reversed: bool,
}

pub struct Hierarchy<C> {
    /// By rank, the map's id of the node.
    ids: Vec<u32>,
    /// By id, the rank of the node.
    ranks: Vec<u32>,
    /// Forward and then backward, or one for both if the graph is symmetric.
    sides: Vec<UpwardGraph<C>>,
    shortcuts: Vec<Shortcut>,
}

impl<C: Weight> Hierarchy<C> {
    /// `None` if it does not fit the limits, or if it is cancelled.
    pub fn new(network: Network<C>, limits: Limits, monitor: Monitor) -> Option<Self> {
        let (mut hierarchy, rounds) = contract::contract(network, limits, monitor.part(0.0, 0.8))?;
        let labels = limits.total.checked_sub(hierarchy.bytes())?.min(limits.labels);
        labels::add(&mut hierarchy, &rounds, Limits { labels, ..limits }, monitor.part(0.8, 1.0))?;
        compact::compact(&mut hierarchy);
        Some(hierarchy)
    }

    pub fn bytes(&self) -> usize {
        let sides = self.sides.iter().map(|side| side.up.bytes() + side.labels.bytes());
        4 * (self.ids.len() + self.ranks.len())
            + size_of_val(&*self.shortcuts)
            + sides.sum::<usize>()
    }

    /// Every id that a path can hold.
    pub fn ids(&self) -> impl Iterator<Item = u32> {
        self.ids.iter().copied().chain(self.shortcuts.iter().map(|shortcut| shortcut.middle))
    }

    /// Each node's id and its forward label. `None` unless every node has a label.
    pub fn complete_labels(
        &self,
    ) -> Option<impl Iterator<Item = (u32, impl Iterator<Item = Hop<C>>)>> {
        let hop = |entry: &Edge<C>| {
            let hub = self.ids[entry.node as usize];
            let (edge_ref, next) = self.first_edge((entry.edge_ref, hub), |_| {});
            Hop { hub, cost: entry.cost, next, is_reversed: edge_ref == 1 }
        };
        let label = move |(rank, &id)| (id, self.sides[0].labels.of(rank).iter().map(hop));
        (self.labelled() as usize == self.ids.len()).then(|| (0..).zip(&self.ids).map(label))
    }

    /// The first original edge of an edge or a shortcut. Each is given with the id of its end. `later` is
    /// called with the parts that follow that edge, from the last to the first.
    #[inline(always)]
    fn first_edge(
        &self,
        (mut edge_ref, mut end): (EdgeRef, u32),
        mut later: impl FnMut((EdgeRef, u32)),
    ) -> (EdgeRef, u32) {
        while let Some(index) = (edge_ref / 2).checked_sub(1) {
            let (shortcut, is_reversed) = (&self.shortcuts[index as usize], edge_ref % 2);
            later((shortcut.halves[1 - is_reversed as usize] ^ is_reversed, end));
            (edge_ref, end) =
                (shortcut.halves[is_reversed as usize] ^ is_reversed, shortcut.middle);
        }
        (edge_ref, end)
    }

    #[inline]
    fn rank(&self, id: u32) -> Option<u32> {
        Some(self.ranks[id as usize]).filter(|&rank| rank != NO_RANK)
    }

    /// A node's label and true or, if it has none, its upward edges and false.
    #[inline]
    fn above(&self, side: usize, rank: u32) -> (&[Edge<C>], bool) {
        let (lists, is_label) = (self.side(side), rank < self.labelled());
        (if is_label { lists.labels.of(rank) } else { lists.up.of(rank) }, is_label)
    }

    /// Side 0 is forward and side 1 backward.
    #[inline]
    fn side(&self, side: usize) -> &UpwardGraph<C> {
        &self.sides[side.min(self.sides.len() - 1)]
    }

    /// The nodes ranked below this have labels.
    #[inline]
    fn labelled(&self) -> u32 {
        self.sides[0].labels.len() as u32
    }
}

/// The rank of each id below `id_count`.
fn ranks_of(ids: &[u32], id_count: usize) -> Vec<u32> {
    let mut ranks = vec![NO_RANK; id_count];
    for (rank, &id) in (0..).zip(ids) {
        ranks[id as usize] = rank;
    }
    ranks
}
