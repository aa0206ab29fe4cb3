//! Computing hub labels for the top nodes of a hierarchy.

use super::lists::{Edge, Weight};
use super::{EdgeRef, Hierarchy, Limits, Shortcut};
use crate::util::monitor::Monitor;
use crate::util::parallel::Workers;

/// The number of nodes that are labelled between two checks of the memory used.
const BATCH: usize = 512;

/// Labels nodes from the top down, until all have labels or a limit is reached. `None` if cancelled.
///
/// Reading a label's entry is several times as quick as a unit of contraction. So labels may read as many
/// as the limit has units, whatever contraction took.
pub fn add<C: Weight>(
    hierarchy: &mut Hierarchy<C>,
    rounds: &[usize],
    Limits { labels: max_bytes, work: max_work, .. }: Limits,
    monitor: Monitor,
) -> Option<()> {
    let (workers, mut used, mut work) = (Workers::<LabelBuilder<C>>::new(), 0, 0);
    let batches = rounds
        .iter()
        .flat_map(|&round| (0..round).step_by(BATCH).map(move |done| BATCH.min(round - done)));
    for batch in batches {
        let nodes: Vec<u32> = (hierarchy.labelled()..).take(batch).collect();
        let label = |builder: &mut LabelBuilder<C>, &node: &u32| {
            let sides = 0..hierarchy.sides.len();
            let labels = Vec::from_iter(sides.map(|side| builder.label(hierarchy, side, node)));
            (labels, std::mem::take(&mut builder.entries_read))
        };
        for (labels, entries_read) in workers.try_map(&nodes, monitor, label)? {
            work += entries_read;
            let size = |label: &Vec<LabelEntry<C>>| {
                4 + label.len() * (size_of::<Edge<C>>() + size_of::<Shortcut>())
            };
            used += labels.iter().map(size).sum::<usize>();
            if used > max_bytes || work > max_work {
                return Some(());
            }
            for (side, label) in hierarchy.sides.iter_mut().zip(labels) {
                side.labels.push(label.into_iter().map(|(mut edge, rest)| {
                    if let Some((middle, rest)) = rest {
                        hierarchy
                            .shortcuts
                            .push(Shortcut { halves: [edge.edge_ref, rest], middle });
                        edge.edge_ref = 2 * hierarchy.shortcuts.len() as u32;
                    }
                    edge
                }));
            }
        }
        let labelled = f64::from(hierarchy.labelled()) / hierarchy.ids.len() as f64;
        monitor.report((used as f64 / max_bytes as f64).max(labelled)).ok()?;
    }
    Some(())
}

/// A hub, whose `edge_ref` is the first edge toward it. If that edge ends before the hub, also the
/// id of its end and the shortcut for the rest.
type LabelEntry<C> = (Edge<C>, Option<(u32, EdgeRef)>);

#[derive(Default)]
struct LabelBuilder<C> {
    /// By hub, the lowest cost found.
    costs: Vec<C>,
    /// By hub, the index of the first edge of that path, and the shortcut for the rest.
    paths: Vec<(u32, EdgeRef)>,
    hubs: Vec<u32>,
    entries_read: u64,
}

impl<C: Weight> LabelBuilder<C> {
    /// Merges the labels of a node's higher neighbours, and prunes each hub that is reached as
    /// cheaply through a higher hub. The highest node of a shortest path stays in the labels of
    /// both its ends.
    fn label(&mut self, hierarchy: &Hierarchy<C>, side: usize, node: u32) -> Vec<LabelEntry<C>> {
        let len = self.costs.len().max(node as usize);
        self.costs.resize(len, C::INFINITE);
        self.paths.resize(len, (0, 0));
        let (ours, theirs) = (hierarchy.side(side), hierarchy.side(1 - side));
        for (at, edge) in (0..).zip(ours.up.of(node)) {
            self.entries_read += ours.labels.of(edge.node).len() as u64;
            for hub in ours.labels.of(edge.node) {
                let (cost, best) =
                    (edge.cost.saturating_plus(hub.cost), &mut self.costs[hub.node as usize]);
                if cost < *best && cost <= C::MAX_COST {
                    if *best == C::INFINITE {
                        self.hubs.push(hub.node);
                    }
                    (*best, self.paths[hub.node as usize]) = (cost, (at, hub.edge_ref));
                }
            }
        }
        self.hubs.sort_unstable();
        let is_needed = |&&hub: &&u32| {
            // Skip the hub's own entry, which is last. Those before it are likeliest to prune it.
            let mut higher = theirs.labels.of(hub).iter().rev().skip(1);
            higher.all(|other| {
                self.entries_read += 1;
                self.costs[other.node as usize].saturating_plus(other.cost)
                    > self.costs[hub as usize]
            })
        };
        let entry = |&hub: &u32| {
            let (at, rest) = self.paths[hub as usize];
            let first = ours.up.of(node)[at as usize];
            let edge = Edge { node: hub, edge_ref: first.edge_ref, cost: self.costs[hub as usize] };
            (edge, (first.node != hub).then(|| (hierarchy.ids[first.node as usize], rest)))
        };
        let own = (Edge { node, edge_ref: 0, cost: C::ZERO }, None);
        let label = self.hubs.iter().filter(is_needed).map(entry).chain([own]).collect();
        self.hubs.drain(..).for_each(|hub| self.costs[hub as usize] = C::INFINITE);
        label
    }
}
