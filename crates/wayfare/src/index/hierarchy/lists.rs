//! Adjacency lists, packed into one array (compressed sparse rows).

use std::ops::{Add, BitOr, Not};

use super::EdgeRef;
use crate::file::Field;
use crate::search::Cost;

/// An exact integer cost. Every edge costs more than 0, and no shortest path more than `MAX_COST`.
pub trait Weight:
    Cost
    + Field
    + Add<Output = Self>
    + Not<Output = Self>
    + BitOr<Output = Self>
    + Default
    + Send
    + Sync
{
    const INFINITE: Self;
    /// A few costs up to this can be added without overflow.
    const MAX_COST: Self;
    /// More than any shortest path, but an edge can still be added to it.
    const TOO_FAR: Self;

    /// A sum that stops at `INFINITE`.
    fn saturating_plus(self, other: Self) -> Self;
}

macro_rules! weight {
    ($($type:ty),+) => {$(
        impl Weight for $type {
            const INFINITE: Self = Self::MAX;
            const MAX_COST: Self = 1 << (Self::BITS - 2);
            const TOO_FAR: Self = Self::MAX_COST + 1;

            #[inline(always)]
            fn saturating_plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }
        }
    )+};
}
weight!(u64, u128);

#[derive(Clone, Copy, Debug)]
pub struct Edge<C> {
    pub node: u32,
    pub edge_ref: EdgeRef,
    pub cost: C,
}

pub struct EdgeLists<C> {
    /// Where each list begins, and where the last one ends.
    pub starts: Vec<u32>,
    pub edges: Vec<Edge<C>>,
}

impl<C: Copy> EdgeLists<C> {
    pub fn new() -> Self {
        Self { starts: vec![0], edges: Vec::new() }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = Edge<C>>) {
        self.edges.extend(list);
        self.starts.push(self.edges.len() as u32);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub fn of(&self, node: u32) -> &[Edge<C>] {
        &self.edges[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// The edge to `other`, in a list that is sorted by node.
    #[inline]
    pub fn find(&self, node: u32, other: u32) -> Option<&Edge<C>> {
        let list = self.of(node);
        list.binary_search_by_key(&other, |edge| edge.node).ok().map(|at| &list[at])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.starts) + size_of_val(&*self.edges)
    }
}
