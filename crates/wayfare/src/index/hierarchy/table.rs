//! The costs from many starts to many goals (Knopp et al., "Computing Many-to-Many Shortest Paths
//! Using Highway Hierarchies").
//!
//! Each end is searched upward once. The goals are listed in a bucket at each of their hubs, and a
//! start reads the buckets of its own.

use std::collections::BinaryHeap;

use super::Hierarchy;
use super::lists::Weight;

/// The hubs of one end, each with the cost between the two.
pub type Label<C> = Vec<(u32, C)>;

/// The reusable memory for finding the label of an end.
#[derive(Default)]
pub struct LabelSearch<C> {
    /// By hub. It is `INFINITE` for those that are not in `reached`.
    costs: Vec<C>,
    reached: Vec<u32>,
}

impl<C: Weight> LabelSearch<C> {
    /// The union of some labels, with the lowest cost for each hub. Every hub is below `hubs`.
    pub fn merge(&mut self, hubs: usize, entries: impl Iterator<Item = (u32, C)>) -> Label<C> {
        self.costs.resize(hubs, C::INFINITE);
        entries.for_each(|(hub, cost)| _ = self.lower(hub, cost));
        self.take()
    }

    /// The label of a start (side 0) or a goal (side 1) that is joined to the nodes with these ids.
    pub fn search(
        &mut self,
        hierarchy: &Hierarchy<C>,
        side: usize,
        joins: impl IntoIterator<Item = (u32, C)>,
    ) -> Label<C> {
        self.costs.resize(hierarchy.ids.len(), C::INFINITE);
        // Edges lead only upward, so the cost of the lowest open node is final.
        let mut open = BinaryHeap::new();
        for (id, cost) in joins {
            open.extend(hierarchy.rank(id).filter(|&rank| self.lower(rank, cost)));
        }
        let (mut label, mut labelled) = (Vec::new(), Vec::new());
        while let Some(node) = open.pop() {
            let (g, (above, is_label)) = (self.costs[node as usize], hierarchy.above(side, node));
            if is_label {
                labelled.push((g, node));
            } else if !self.is_stalled(hierarchy, side, node) {
                label.push((node, g));
                let lowered =
                    above.iter().filter(|edge| self.lower(edge.node, g.saturating_plus(edge.cost)));
                open.extend(lowered.map(|edge| edge.node));
            }
        }
        self.take();
        labelled.sort_unstable();
        for (g, node) in labelled {
            // A label that has reached this node as cheaply covers this node's own.
            if g < self.costs[node as usize] {
                for hub in hierarchy.above(side, node).0 {
                    self.lower(hub.node, g.saturating_plus(hub.cost));
                }
            }
        }
        label.extend(self.take());
        label
    }

    /// Whether the way down from a higher node is cheaper, so that no cheapest path climbs through this one.
    fn is_stalled(&self, hierarchy: &Hierarchy<C>, side: usize, node: u32) -> bool {
        let g = self.costs[node as usize];
        let mut edges = hierarchy.above(1 - side, node).0.iter();
        edges.any(|edge| self.costs[edge.node as usize].saturating_plus(edge.cost) < g)
    }

    /// Returns true if the hub is reached for the first time.
    #[inline]
    fn lower(&mut self, hub: u32, cost: C) -> bool {
        let known = &mut self.costs[hub as usize];
        let is_new = *known == C::INFINITE && cost <= C::MAX_COST;
        if is_new {
            self.reached.push(hub);
        }
        if cost <= C::MAX_COST {
            *known = cost.min(*known);
        }
        is_new
    }

    fn take(&mut self) -> Label<C> {
        let entry = |hub| (hub, std::mem::replace(&mut self.costs[hub as usize], C::INFINITE));
        self.reached.drain(..).map(entry).collect()
    }
}

/// For each hub, the goals whose labels have it.
pub struct GoalBuckets<C> {
    goals: usize,
    /// Where each hub's bucket begins, and where the last one ends.
    starts: Vec<usize>,
    /// A goal's column, and the cost from the hub to it.
    entries: Vec<(u32, C)>,
}

impl<C: Weight> GoalBuckets<C> {
    pub fn new(labels: &[Label<C>]) -> Self {
        let hubs = || labels.iter().flatten().map(|&(hub, _)| hub as usize);
        let mut starts = vec![0; hubs().max().map_or(0, |last| last + 1) + 1];
        hubs().for_each(|hub| starts[hub] += 1);
        let mut total = 0;
        for end in &mut starts {
            total += *end;
            *end = total;
        }
        let mut entries = vec![(0, C::ZERO); total];
        for (column, label) in labels.iter().enumerate().rev() {
            for &(hub, cost) in label {
                starts[hub as usize] -= 1;
                entries[starts[hub as usize]] = (column as u32, cost);
            }
        }
        Self { goals: labels.len(), starts, entries }
    }

    /// The cost from a start to each goal, or `INFINITE`.
    pub fn row(&self, label: &Label<C>) -> Vec<C> {
        let mut row = vec![C::INFINITE; self.goals];
        for &(hub, up) in label {
            let Some(&[first, end]) = self.starts.get(hub as usize..hub as usize + 2) else {
                continue;
            };
            for &(column, down) in &self.entries[first..end] {
                let best = &mut row[column as usize];
                *best = (up + down).min(*best);
            }
        }
        row
    }
}
