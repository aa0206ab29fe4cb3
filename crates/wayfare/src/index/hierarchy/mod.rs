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
mod labels;
mod lists;
mod lookup;
mod network;
mod unpack;
mod witness;

pub use lists::Weight;
pub use lookup::{Lookup, Route};
pub use network::Network;

use crate::util::monitor::Monitor;
use lists::EdgeLists;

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

/// The most bytes that a hierarchy may take, and the most of those that may be labels.
#[derive(Clone, Copy)]
pub struct MemoryLimits {
    pub total: usize,
    pub labels: usize,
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
    /// `None` if it does not fit in memory, the graph is too dense to contract, or it is cancelled.
    pub fn new(network: Network<C>, limits: MemoryLimits, monitor: Monitor) -> Option<Self> {
        let (mut hierarchy, rounds) =
            contract::contract(network, limits.total, monitor.part(0.0, 0.8))?;
        let left = limits.total.checked_sub(hierarchy.bytes())?;
        labels::add(&mut hierarchy, &rounds, left.min(limits.labels), monitor.part(0.8, 1.0))?;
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
