//! Turning a meeting at a hub into the nodes of a path.

use super::lists::{Link, Weight};
use super::lookup::Records;
use super::{Hierarchy, Via};
use crate::search::{Store, Visit};

/// Its methods give `None` where an index is not what it claims to be.
#[derive(Clone, Default)]
pub struct Unpacker {
    /// The arcs still to unpack, each with the id at its end. The next one is last.
    arcs: Vec<(Via, u32)>,
}

impl Unpacker {
    /// Calls `each` with the id of every node of the path, and whether the arc to it is taken
    /// against the way it was added. `costs` are those of the two sides' ways to the hub.
    pub fn unpack<C: Weight>(
        &mut self,
        hierarchy: &Hierarchy<C>,
        records: &Records<C>,
        hub: u32,
        costs: [C; 2],
        mut each: impl FnMut(u32, bool),
    ) -> Option<()> {
        let id = |node: u32| hierarchy.ids[node as usize];
        self.arcs.clear();
        self.climb(hierarchy, records, (1, hub, costs[1]), |from, arc| (arc.tag ^ 1, id(from)))?;
        let descent = self.arcs.len();
        let first =
            self.climb(hierarchy, records, (0, hub, costs[0]), |_, arc| (arc.tag, id(arc.node)))?;
        self.arcs[descent..].reverse();
        each(id(first), false);
        // A cheapest path has no node twice.
        let mut allowance = hierarchy.ids.len();
        while let Some((mut via, mut end)) = self.arcs.pop() {
            while let Some(index) = (via / 2).checked_sub(1) {
                let (shortcut, against) = (&hierarchy.shortcuts[index as usize], via % 2);
                self.arcs.push((shortcut.halves[1 - against as usize] ^ against, end));
                (via, end) = (shortcut.halves[against as usize] ^ against, shortcut.middle);
            }
            allowance = allowance.checked_sub(1)?;
            each(end, via == 1);
        }
        Some(())
    }

    /// Lists the arcs by which one side reaches the hub at this cost, lowest first, and gives the
    /// node that it began at. The search made the first of them, and a label holds the rest.
    fn climb<C: Weight>(
        &mut self,
        hierarchy: &Hierarchy<C>,
        records: &Records<C>,
        (side, hub, cost): (usize, u32, C),
        entry: impl Fn(u32, &Link<C>) -> (Via, u32),
    ) -> Option<u32> {
        let lists = hierarchy.side(side);
        let made_the_offer = |&slot: &u32| {
            let Visit { node, g, .. } = records.visit(slot);
            let rest = || match node / 2 {
                node if node < hierarchy.labelled() => {
                    lists.labels.find(node, hub).map(|hub| hub.cost)
                }
                node => (node == hub).then_some(C::ZERO),
            };
            node as usize % 2 == side
                && records.is_closed(slot)
                && rest().is_some_and(|rest| g.and(rest) == cost)
        };
        let mut slot = (0..records.len()).find(made_the_offer)?;
        let (node, before) = (records.visit(slot).node / 2, self.arcs.len());
        let mut first = node;
        while let Some(parent) = records.parent(slot) {
            let lower = records.visit(parent).node / 2;
            self.arcs.push(entry(lower, lists.up.find(lower, first)?));
            (first, slot) = (lower, parent);
        }
        self.arcs[before..].reverse();
        if node != hub {
            self.arcs.push(entry(node, lists.labels.find(node, hub)?));
        }
        Some(first)
    }
}
