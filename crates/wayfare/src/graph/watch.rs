//! Watching paths on a graph. Each node is a tile, and a leg belongs to the node that it leaves.

use std::sync::Arc;

use super::Node;
use super::adjacency::BLOCK;
use super::map::Graph;
use crate::error::Error;
use crate::query::Query;
use crate::watch::{Tile, WatchMap, WatchSupport};

fn tile_of(node: Node) -> Tile {
    [0, 0, node.cast_signed()]
}

impl Graph {
    fn nodes_with_changed_arcs(&self, old: &Self) -> impl Iterator<Item = Node> {
        let blocks = old.data.arcs.blocks.iter().zip(&self.data.arcs.blocks).enumerate();
        blocks.filter(|(_, (was, is))| !Arc::ptr_eq(was, is)).flat_map(|(block, (was, is))| {
            let nodes = (block * BLOCK..(block + 1) * BLOCK).map(|node| node as Node);
            nodes.filter(|&node| was.from(node) != is.from(node))
        })
    }

    /// The ends of the arcs that may differ from those of an older snapshot, some more than once.
    ///
    /// ```
    /// let mut builder = wayfare::GraphBuilder::directed();
    /// builder.edge(0, 1, 1.0)?;
    /// builder.edge(1, 2, 1.0)?;
    /// let old = builder.build();
    /// let mut graph = old.clone();
    /// graph.unlink(1, 2)?;
    /// assert_eq!(graph.changes_since(&old), [1, 2]);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn changes_since(&self, old: &Self) -> Vec<Node> {
        let mut nodes = Vec::new();
        for node in self.nodes_with_changed_arcs(old) {
            let arcs = [old, self].into_iter().flat_map(|graph| graph.data.arcs.from(node));
            nodes.extend([node].into_iter().chain(arcs.map(|arc| arc.0)));
        }
        nodes
    }
}

impl WatchMap for Graph {}

impl WatchSupport<Node> for Graph {
    fn find_break(&self, path: &[Node], query: &Query<Node>) -> Result<Option<usize>, Error> {
        Ok(self.seen_by(query)?.first_break(path))
    }

    fn list_tiles(&self, [from, _]: [Node; 2], _: &Query<Node>, mut each: impl FnMut(Tile)) {
        each(tile_of(from));
    }

    fn list_changes(&self, old: &Self, _: (u32, f64), mut each: impl FnMut([Tile; 2])) -> bool {
        self.nodes_with_changed_arcs(old).for_each(|node| each([tile_of(node); 2]));
        self.data.nodes == old.data.nodes
    }
}
