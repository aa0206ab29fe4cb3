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

impl WatchMap for Graph {}

impl WatchSupport<Node> for Graph {
    fn find_break(&self, path: &[Node], _: &Query<Node>) -> Result<Option<usize>, Error> {
        Ok(self.first_break(path))
    }

    fn list_tiles(&self, [from, _]: [Node; 2], _: &Query<Node>, mut each: impl FnMut(Tile)) {
        each(tile_of(from));
    }

    fn list_changes(&self, old: &Self, _: (u32, f64), mut each: impl FnMut([Tile; 2])) -> bool {
        let blocks = old.data.arcs.blocks.iter().zip(&self.data.arcs.blocks).enumerate();
        for (block, (was, is)) in blocks.filter(|(_, (was, is))| !Arc::ptr_eq(was, is)) {
            let nodes = (block * BLOCK..(block + 1) * BLOCK).map(|node| node as Node);
            nodes
                .filter(|&node| was.from(node) != is.from(node))
                .for_each(|node| each([tile_of(node); 2]));
        }
        self.data.nodes == old.data.nodes
    }
}
