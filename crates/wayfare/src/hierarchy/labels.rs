//! Giving hub labels to the top of a hierarchy.

use super::lists::{Link, Weight};
use super::{Hierarchy, Shortcut, Via};
use crate::parallel::Workers;
use crate::progress::Task;

/// Nodes that are labelled between two looks at the memory used.
const BATCH: usize = 512;

/// Labels nodes from the top down, until all are done or `room` bytes are spent.
pub fn add<C: Weight>(hierarchy: &mut Hierarchy<C>, rounds: &[usize], room: usize, task: Task) {
    let (workers, mut used) = (Workers::<Merge<C>>::new(), 0);
    let batches = rounds
        .iter()
        .flat_map(|&round| (0..round).step_by(BATCH).map(move |done| BATCH.min(round - done)));
    for batch in batches {
        let nodes: Vec<u32> = (hierarchy.labelled()..).take(batch).collect();
        let label = |merge: &mut Merge<C>, &node: &u32| -> Vec<_> {
            (0..hierarchy.sides.len()).map(|side| merge.label(hierarchy, side, node)).collect()
        };
        for labels in workers.map(&nodes, label) {
            let size = |label: &Vec<Way<C>>| {
                4 + label.len() * (size_of::<Link<C>>() + size_of::<Shortcut>())
            };
            used += labels.iter().map(size).sum::<usize>();
            if used > room {
                return;
            }
            for (side, label) in hierarchy.sides.iter_mut().zip(labels) {
                side.labels.push(label.into_iter().map(|(mut link, rest)| {
                    if let Some((middle, rest)) = rest {
                        hierarchy.shortcuts.push(Shortcut { halves: [link.tag, rest], middle });
                        link.tag = 2 * hierarchy.shortcuts.len() as u32;
                    }
                    link
                }));
            }
        }
        task.report(
            (used as f64 / room as f64)
                .max(f64::from(hierarchy.labelled()) / hierarchy.ids.len() as f64),
        );
    }
}

/// A hub, tagged with the first arc toward it, and the id and the `Via` that follow that arc.
type Way<C> = (Link<C>, Option<(u32, Via)>);

#[derive(Default)]
struct Merge<C> {
    /// By hub, the cheapest way there.
    costs: Vec<C>,
    /// By hub, the place of the first arc of that way, and the `Via` of the rest.
    ways: Vec<(u32, Via)>,
    hubs: Vec<u32>,
}

impl<C: Weight> Merge<C> {
    /// The hubs of the node's higher neighbours, but for each that a still higher one reaches as
    /// cheaply. The highest node on any cheapest path between two nodes stays in both their labels.
    fn label(&mut self, hierarchy: &Hierarchy<C>, side: usize, node: u32) -> Vec<Way<C>> {
        let len = self.costs.len().max(node as usize);
        self.costs.resize(len, C::INFINITE);
        self.ways.resize(len, (0, 0));
        let (ours, theirs) = (hierarchy.side(side), hierarchy.side(1 - side));
        for (at, arc) in (0..).zip(ours.up.of(node)) {
            for hub in ours.labels.of(arc.node) {
                let (cost, best) = (arc.cost.and(hub.cost), &mut self.costs[hub.node as usize]);
                if cost < *best && cost <= C::CAP {
                    if *best == C::INFINITE {
                        self.hubs.push(hub.node);
                    }
                    (*best, self.ways[hub.node as usize]) = (cost, (at, hub.tag));
                }
            }
        }
        self.hubs.sort_unstable();
        let is_needed = |&&hub: &&u32| {
            // A label ends with its own node, and the hubs nearest to that are the likeliest.
            let mut higher = theirs.labels.of(hub).iter().rev().skip(1);
            higher.all(|other| {
                self.costs[other.node as usize].and(other.cost) > self.costs[hub as usize]
            })
        };
        let way = |&hub: &u32| {
            let (at, rest) = self.ways[hub as usize];
            let arc = ours.up.of(node)[at as usize];
            let link = Link { node: hub, tag: arc.tag, cost: self.costs[hub as usize] };
            (link, (arc.node != hub).then(|| (hierarchy.ids[arc.node as usize], rest)))
        };
        let own = (Link { node, tag: 0, cost: C::ZERO }, None);
        let label = self.hubs.iter().filter(is_needed).map(way).chain([own]).collect();
        self.hubs.drain(..).for_each(|hub| self.costs[hub as usize] = C::INFINITE);
        label
    }
}
