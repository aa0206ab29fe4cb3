//! Giving hub labels to the top of a hierarchy.

use super::Hierarchy;
use super::lists::{Link, Weight};
use crate::parallel::Workers;
use crate::prepare::Task;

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
            used += labels.iter().map(|label| 4 + size_of_val(&**label)).sum::<usize>();
            if used > room {
                return;
            }
            hierarchy
                .sides
                .iter_mut()
                .zip(labels)
                .for_each(|(side, label)| side.labels.push(label));
        }
        task.report(
            (used as f64 / room as f64)
                .max(f64::from(hierarchy.labelled()) / hierarchy.ids.len() as f64),
        );
    }
}

#[derive(Default)]
struct Merge<C> {
    /// By hub, the cheapest way there.
    costs: Vec<C>,
    first_arcs: Vec<u32>,
    hubs: Vec<u32>,
}

impl<C: Weight> Merge<C> {
    /// The hubs of the node's higher neighbours, but for each that a still higher one reaches as
    /// cheaply. The highest node on any cheapest path between two nodes stays in both their labels.
    fn label(&mut self, hierarchy: &Hierarchy<C>, side: usize, node: u32) -> Vec<Link<C>> {
        let len = self.costs.len().max(node as usize);
        self.costs.resize(len, C::INFINITE);
        self.first_arcs.resize(len, 0);
        let (ours, theirs) = (hierarchy.side(side), hierarchy.side(1 - side));
        for (at, arc) in (0..).zip(ours.up.of(node)) {
            for hub in ours.labels.of(arc.node) {
                let (cost, best) = (arc.cost.and(hub.cost), &mut self.costs[hub.node as usize]);
                if cost < *best && cost <= C::CAP {
                    if *best == C::INFINITE {
                        self.hubs.push(hub.node);
                    }
                    (*best, self.first_arcs[hub.node as usize]) = (cost, at);
                }
            }
        }
        self.hubs.sort_unstable();
        let link = |&hub: &u32| Link {
            node: hub,
            tag: self.first_arcs[hub as usize],
            cost: self.costs[hub as usize],
        };
        let is_needed = |hub: &Link<C>| {
            // A label ends with its own node, and the hubs nearest to that are the likeliest.
            let mut higher = theirs.labels.of(hub.node).iter().rev().skip(1);
            higher.all(|other| self.costs[other.node as usize].and(other.cost) > hub.cost)
        };
        let own = Link { node, tag: 0, cost: C::ZERO };
        let label = self.hubs.iter().map(link).filter(is_needed).chain([own]).collect();
        self.hubs.drain(..).for_each(|hub| self.costs[hub as usize] = C::INFINITE);
        label
    }
}
