//! The bridges of a tile (Tarjan, "A Note on Finding the Bridges of a Graph").
//!
//! A bridge is a portal that is the only connection between two parts of the mesh. A shortest path
//! never crosses one twice, so a search need not enter a part that holds no goal. A part from which a
//! path can leave the tile may have another way round, so it is never behind a bridge.

use std::ops::Range;

use crate::navmesh::mesh::{NONE, TileShape};

/// The result of a depth-first search over a tile's polygons.
pub struct Bridges {
    /// The polygons, in preorder.
    pub order: Vec<u32>,
    /// By polygon, its index in `order`.
    pub preorder: Vec<u32>,
    /// Each bridge, directed away from the root, and the range of preorder indexes behind it.
    pub list: Vec<(u32, [u32; 2])>,
}

struct StackFrame {
    /// The edges that are not yet explored.
    edges: Range<u32>,
    /// The parent's edge that led here.
    entry: u32,
    order_index: u32,
    /// The lowest preorder index that this subtree reaches without using `entry`.
    low_link: u32,
    has_exit: bool,
}

impl Bridges {
    /// `is_exit` says, by polygon, whether it may be joined to another tile.
    pub fn new(shape: &TileShape, is_exit: &[bool]) -> Self {
        let soup = &shape.soup;
        let mut bridges =
            Self { order: Vec::new(), preorder: vec![NONE; soup.len()], list: Vec::new() };
        let (exits, mut stack) = (soup.polygons().filter(|&at| is_exit[at as usize]), Vec::new());
        for root in exits.chain(soup.polygons()) {
            if bridges.preorder[root as usize] == NONE {
                bridges.search(shape, is_exit, root, &mut stack);
            }
        }
        bridges
    }

    fn search(
        &mut self,
        shape: &TileShape,
        is_exit: &[bool],
        root: u32,
        stack: &mut Vec<StackFrame>,
    ) {
        let enter = |bridges: &mut Self, polygon: u32, entry: u32| {
            let order_index = bridges.order.len() as u32;
            bridges.order.push(polygon);
            bridges.preorder[polygon as usize] = order_index;
            let (edges, has_exit) = (shape.soup.edges(polygon), is_exit[polygon as usize]);
            StackFrame { edges, entry, order_index, low_link: order_index, has_exit }
        };
        stack.push(enter(self, root, NONE));
        while let Some(frame) = stack.last_mut() {
            let Some(edge) = frame.edges.next() else {
                let StackFrame { entry, order_index, low_link, has_exit, .. } = *frame;
                stack.pop();
                if let Some(parent) = stack.last_mut() {
                    parent.low_link = parent.low_link.min(low_link);
                    parent.has_exit |= has_exit;
                    if low_link == order_index && !has_exit {
                        self.list.push((entry, [order_index, self.order.len() as u32]));
                    }
                }
                continue;
            };
            let twin = shape.twins[edge as usize];
            if twin != NONE && twin != frame.entry {
                let neighbour = shape.soup.owner(twin);
                match self.preorder[neighbour as usize] {
                    NONE => stack.push(enter(self, neighbour, edge)),
                    order_index => frame.low_link = frame.low_link.min(order_index),
                }
            }
        }
    }
}
