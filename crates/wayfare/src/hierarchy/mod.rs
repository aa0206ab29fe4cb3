//! A contraction hierarchy whose upper part has hub labels: an exact index of any weighted graph.
//!
//! Nodes are ranked, 0 being the most important. Shortcuts make every cheapest path one that climbs
//! and then descends (Geisberger et al., "Contraction Hierarchies"). A node's label lists the hubs
//! that its climbs can usefully end at (Abraham et al., "Hierarchical Hub Labelings for Shortest
//! Paths"). As many of the top nodes have labels as memory allows, and a query climbs from each end
//! only until it reaches those.

mod codec;
mod compact;
mod contract;
mod labels;
mod lists;
mod lookup;
mod unpack;
mod witness;

pub use contract::Network;
pub use lists::Weight;
pub use lookup::{Lookup, Route};

use crate::progress::Task;
use lists::Lists;

const NO_RANK: u32 = u32::MAX;

/// What an arc stands for. The low bit is set when it is taken against the way it was made; the
/// rest is 0 for an arc of the graph itself, and otherwise counts shortcuts from 1.
type Via = u32;

/// Two arcs and the node between them.
#[derive(Clone, Copy)]
struct Shortcut {
    halves: [Via; 2],
    /// The node's id, not its rank.
    middle: u32,
}

/// The hierarchy as seen forward from a start, or backward from a goal.
struct Side<C> {
    /// By rank, the arcs to higher nodes, for the nodes without labels.
    up: Lists<C>,
    /// By rank, the hubs in order of rank, each with a shortcut for the whole way there.
    labels: Lists<C>,
}

pub struct Hierarchy<C> {
    /// The caller's id of each node, by rank.
    ids: Vec<u32>,
    /// By id.
    ranks: Vec<u32>,
    /// Forward and then backward, or one for both if the graph is symmetric.
    sides: Vec<Side<C>>,
    shortcuts: Vec<Shortcut>,
}

impl<C: Weight> Hierarchy<C> {
    /// Builds the index within `room` bytes, of which labels may take `label_room`. `None` if it
    /// does not fit, or if the graph has too little structure for contraction to pay.
    pub fn new(network: Network<C>, room: usize, label_room: usize, task: Task) -> Option<Self> {
        let (mut hierarchy, rounds) = contract::contract(network, room, task.part(0.0, 0.8))?;
        let left = room.checked_sub(hierarchy.bytes())?;
        labels::add(&mut hierarchy, &rounds, left.min(label_room), task.part(0.8, 1.0));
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
    fn side(&self, side: usize) -> &Side<C> {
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
