//! Adjacency lists, in blocks that snapshots of a graph share.

use std::sync::Arc;

use super::Node;
use crate::error::Error;
use crate::search::{Cost, Expander, NO_HEADING, Sum, Visit};

/// The number of nodes in a block. An edit copies one block.
pub const BLOCK: usize = 1024;

#[derive(Clone)]
pub struct Block {
    /// The index in `arcs` of each node's first arc, and finally the number of arcs.
    starts: [u32; BLOCK + 1],
    arcs: Vec<(Node, f64)>,
}

#[derive(Clone)]
pub struct Adjacency {
    pub blocks: Vec<Arc<Block>>,
}

impl Adjacency {
    /// Sorts each node's arcs by their head, keeps the cheapest of parallel ones and drops loops.
    pub fn new(nodes: usize, arcs: impl Iterator<Item = (Node, Node, f64)>) -> Self {
        let mut by_block = vec![Vec::new(); nodes.div_ceil(BLOCK)];
        for arc @ (from, to, _) in arcs {
            if from != to {
                by_block[from as usize / BLOCK].push(arc);
            }
        }
        let empty = Arc::new(Block::new(Vec::new()));
        let block = |arcs: Vec<_>| {
            if arcs.is_empty() { Arc::clone(&empty) } else { Arc::new(Block::new(arcs)) }
        };
        Self { blocks: by_block.into_iter().map(block).collect() }
    }

    #[inline]
    pub fn from(&self, node: Node) -> &[(Node, f64)] {
        self.blocks[node as usize / BLOCK].from(node)
    }

    /// The number of arcs.
    pub fn len(&self) -> usize {
        self.blocks.iter().map(|block| block.arcs.len()).sum()
    }

    pub fn weight(&self, from: Node, to: Node) -> Option<f64> {
        let arcs = self.from(from);
        arcs.binary_search_by_key(&to, |arc| arc.0).ok().map(|at| arcs[at].1)
    }

    pub fn arcs(&self) -> impl Iterator<Item = (Node, Node, f64)> {
        (0..self.blocks.len()).flat_map(|block| self.arcs_of(block))
    }

    /// The arcs that leave the nodes of one block.
    pub fn arcs_of(&self, block: usize) -> impl Iterator<Item = (Node, Node, f64)> {
        let nodes = (block * BLOCK) as Node..((block + 1) * BLOCK) as Node;
        nodes.flat_map(|from| self.from(from).iter().map(move |&(to, weight)| (from, to, weight)))
    }

    /// Adds an arc or sets its weight, or removes it if `weight` is `None`.
    pub fn set(&mut self, from: Node, to: Node, weight: Option<f64>) {
        let (block, at) =
            (Arc::make_mut(&mut self.blocks[from as usize / BLOCK]), from as usize % BLOCK);
        let (first, arcs) = (block.starts[at] as usize, block.from(from));
        let old = first + arcs.partition_point(|arc| arc.0 < to)
            ..first + arcs.partition_point(|arc| arc.0 <= to);
        let growth = i32::from(weight.is_some()) - old.len() as i32;
        block.arcs.splice(old, weight.map(|weight| (to, weight)));
        block.starts[at + 1..]
            .iter_mut()
            .for_each(|start| *start = start.wrapping_add_signed(growth));
    }
}

impl Block {
    #[inline]
    pub fn from(&self, node: Node) -> &[(Node, f64)] {
        let at = node as usize % BLOCK;
        &self.arcs[self.starts[at] as usize..self.starts[at + 1] as usize]
    }

    fn new(mut arcs: Vec<(Node, Node, f64)>) -> Self {
        // Weights are not negative, so their bits sort in the same order as their values.
        arcs.sort_unstable_by_key(|&(from, to, weight)| (from, to, weight.to_bits()));
        arcs.dedup_by_key(|&mut (from, to, _)| (from, to));
        let mut starts = [0; BLOCK + 1];
        for &(from, ..) in &arcs {
            starts[from as usize % BLOCK + 1] += 1;
        }
        for at in 0..BLOCK {
            starts[at + 1] += starts[at];
        }
        Self { starts, arcs: arcs.into_iter().map(|(_, to, weight)| (to, weight)).collect() }
    }
}

impl Expander<Node, Sum> for &Adjacency {
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<Node, Sum>,
        mut emit: impl FnMut(Visit<Node, Sum>),
    ) -> Result<(), Error> {
        for &(node, weight) in self.from(from.node) {
            emit(Visit { node, g: from.g.plus(Sum::new(weight)), heading: NO_HEADING });
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, &node: &Node) -> u64 {
        2 + self.from(node).len() as u64
    }
}
