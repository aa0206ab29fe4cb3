//! Unpacking shortcuts: turning a meeting at a hub into the nodes of a path.

use super::lists::{Edge, Weight};
use super::lookup::Records;
use super::{EdgeRef, Hierarchy};
use crate::search::{Store, Visit};

/// Its methods return `None` if the index is inconsistent, as one from a damaged file can be.
#[derive(Clone, Default)]
pub struct Unpacker {
    /// A stack of the edges still to unpack, each with the id of its end.
    edges: Vec<(EdgeRef, u32)>,
}

impl Unpacker {
    /// Calls `each` with the id of every node of the path, and whether the edge to it is reversed.
    /// `costs` are the costs from the two sides to the hub.
    pub fn unpack<C: Weight>(
        &mut self,
        hierarchy: &Hierarchy<C>,
        records: &Records<C>,
        hub: u32,
        costs: [C; 2],
        mut each: impl FnMut(u32, bool),
    ) -> Option<()> {
        let id = |node: u32| hierarchy.ids[node as usize];
        self.edges.clear();
        self.push_upward_path(hierarchy, records, (1, hub, costs[1]), |from, edge| {
            (edge.edge_ref ^ 1, id(from))
        })?;
        let descent = self.edges.len();
        let first = self.push_upward_path(hierarchy, records, (0, hub, costs[0]), |_, edge| {
            (edge.edge_ref, id(edge.node))
        })?;
        self.edges[descent..].reverse();
        each(id(first), false);
        // A shortest path repeats no node, so a longer one means a damaged index.
        let mut nodes_left = hierarchy.ids.len();
        while let Some(edge) = self.edges.pop() {
            let (edge_ref, end) = hierarchy.first_edge(edge, |later| self.edges.push(later));
            nodes_left = nodes_left.checked_sub(1)?;
            each(end, edge_ref == 1);
        }
        Some(())
    }

    /// Pushes the edges by which one side reaches the hub at this cost, lowest first, and returns
    /// the node that it started from. The search gives the first edges, and a label the last.
    fn push_upward_path<C: Weight>(
        &mut self,
        hierarchy: &Hierarchy<C>,
        records: &Records<C>,
        (side, hub, cost): (usize, u32, C),
        entry: impl Fn(u32, &Edge<C>) -> (EdgeRef, u32),
    ) -> Option<u32> {
        let lists = hierarchy.side(side);
        let reached_the_hub = |&slot: &u32| {
            let Visit { node, g, .. } = records.visit(slot);
            let rest = || match node / 2 {
                node if node < hierarchy.labelled() => {
                    lists.labels.find(node, hub).map(|hub| hub.cost)
                }
                node => (node == hub).then_some(C::ZERO),
            };
            node as usize % 2 == side
                && records.is_closed(slot)
                && rest().is_some_and(|rest| g.saturating_plus(rest) == cost)
        };
        let mut slot = (0..records.len()).find(reached_the_hub)?;
        let (node, before) = (records.visit(slot).node / 2, self.edges.len());
        let mut first = node;
        while let Some(parent) = records.parent(slot) {
            let lower = records.visit(parent).node / 2;
            self.edges.push(entry(lower, lists.up.find(lower, first)?));
            (first, slot) = (lower, parent);
        }
        self.edges[before..].reverse();
        if node != hub {
            self.edges.push(entry(node, lists.labels.find(node, hub)?));
        }
        Some(first)
    }
}
