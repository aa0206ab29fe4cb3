//! The lowest cost that a search has offered to each entrance through each cluster.
//!
//! A search crosses a cluster from many of its entrances, and most of those edges improve nothing. A
//! list for each cluster finds the few that do much faster than the search's own store can.

use rustc_hash::FxHashMap;

use super::cluster::Cluster;
use crate::grid::Cell;

/// Stands for the cost of an entrance that has been expanded. It is not expanded again, even for less.
pub const CLOSED: f32 = -1.0;

#[derive(Clone, Default)]
pub struct Offers {
    /// By a cluster's top-left cell, where its costs begin. A search crosses each place on one level only.
    firsts: FxHashMap<Cell, usize>,
    costs: Vec<f32>,
}

impl Offers {
    pub fn clear(&mut self) {
        self.firsts.clear();
        self.costs.clear();
    }

    /// The costs by entrance.
    #[inline(always)]
    pub fn of(&mut self, cluster: &Cluster, origin: Cell) -> &mut [f32] {
        let (count, end) = (cluster.entrances.len(), self.costs.len());
        let first = *self.firsts.entry(origin).or_insert(end);
        if first == end {
            self.costs.resize(end + count, f32::INFINITY);
        }
        &mut self.costs[first..][..count]
    }
}
