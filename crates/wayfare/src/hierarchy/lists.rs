//! A list of links for each node, packed into one array.

use std::ops::{BitOr, Not};

use super::Via;
use crate::file::Field;
use crate::search::Cost;

/// An exact cost. Every arc's is above 0, and no cheapest path's is above the cap.
pub trait Weight:
    Cost + Field + Not<Output = Self> + BitOr<Output = Self> + Default + Send + Sync
{
    const INFINITE: Self;

    /// A sum that stops at `INFINITE`.
    fn and(self, other: Self) -> Self;
}

macro_rules! weight {
    ($($type:ty),+) => {$(
        impl Weight for $type {
            const INFINITE: Self = Self::MAX;

            #[inline(always)]
            fn and(self, other: Self) -> Self {
                self.saturating_add(other)
            }
        }
    )+};
}
weight!(u64, u128);

#[derive(Clone, Copy, Debug)]
pub struct Link<C> {
    pub node: u32,
    pub tag: Via,
    pub cost: C,
}

pub struct Lists<C> {
    /// Where each list begins, and where the last one ends.
    pub starts: Vec<u32>,
    pub links: Vec<Link<C>>,
}

impl<C: Copy> Lists<C> {
    pub fn new() -> Self {
        Self { starts: vec![0], links: Vec::new() }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = Link<C>>) {
        self.links.extend(list);
        self.starts.push(self.links.len() as u32);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub fn of(&self, node: u32) -> &[Link<C>] {
        &self.links[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// The link to `other` in a list that is in order of node.
    #[inline]
    pub fn find(&self, node: u32, other: u32) -> Option<&Link<C>> {
        let list = self.of(node);
        list.binary_search_by_key(&other, |link| link.node).ok().map(|at| &list[at])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.starts) + size_of_val(&*self.links)
    }
}
