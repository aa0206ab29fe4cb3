//! A store that lists nodes in the order reached, for searches that do not fill an area.

use super::cost::Cost;
use super::index::Index;
use super::traits::{Change, Store, Visit};

const NO_PARENT: u32 = u32::MAX;

#[derive(Clone)]
pub struct Record<N, C> {
    pub node: N,
    g: C,
    parent: u32,
    heading: u8,
    closed: bool,
}

/// Records with full parents, found through an index `I`. A slot is a place in the list.
#[derive(Clone)]
pub struct Arena<N, C, I> {
    records: Vec<Record<N, C>>,
    pub index: I,
}

impl<N, C, I: Default> Default for Arena<N, C, I> {
    fn default() -> Self {
        Self { records: Vec::new(), index: I::default() }
    }
}

impl<N, C, I> Arena<N, C, I> {
    /// The slots in use are those below this.
    pub fn len(&self) -> u32 {
        self.records.len() as u32
    }
}

impl<N: Clone, C: Cost, I: Index<N>> Store for Arena<N, C, I> {
    type Node = N;
    type Cost = C;
    type Slot = u32;

    fn clear(&mut self) {
        self.index.clear(self.records.len());
        self.records.clear();
    }

    #[inline(always)]
    fn relax(&mut self, visit: Visit<N, C>, parent: Option<u32>) -> Option<(u32, Change)> {
        let Visit { node, g, heading } = visit;
        let known = self.index.find_or_add(&node, &self.records);
        let record =
            Record { node, g, parent: parent.unwrap_or(NO_PARENT), heading, closed: false };
        let Some(slot) = known else {
            self.records.push(record);
            return Some((self.records.len() as u32 - 1, Change::New));
        };
        let old = &mut self.records[slot as usize];
        if old.g <= g {
            return None;
        }
        let change = if old.closed { Change::WasClosed } else { Change::WasOpen };
        *old = record;
        Some((slot, change))
    }

    #[inline(always)]
    fn set_closed(&mut self, slot: u32, closed: bool) -> bool {
        std::mem::replace(&mut self.records[slot as usize].closed, closed) != closed
    }

    fn is_closed(&self, slot: u32) -> bool {
        self.records[slot as usize].closed
    }

    #[inline(always)]
    fn visit(&self, slot: u32) -> Visit<N, C> {
        let record = &self.records[slot as usize];
        Visit { node: record.node.clone(), g: record.g, heading: record.heading }
    }

    #[inline]
    fn parent(&self, slot: u32) -> Option<u32> {
        Some(self.records[slot as usize].parent).filter(|&parent| parent != NO_PARENT)
    }

    fn slots(&self) -> impl Iterator<Item = u32> {
        0..self.len()
    }

    fn bytes(&self) -> usize {
        self.records.len() * (size_of::<Record<N, C>>() + I::BYTES_PER_NODE)
    }
}
