//! The search kernels that A*, Dijkstra's algorithm and JPS use on a grid.

use super::Cell;
use super::blocks::BlockSearch;
use super::jps::{JumpScratch, StopArea};
use super::moves::SparseKernel;
use super::storage::CellStorage;
use crate::lattice::{ClearPositions, Lattice, PagedStore, Units};
use crate::search::{Buckets, FifoQueues, Kernel, Order};

/// Which of the [`Kernels`] a search runs on.
#[derive(Clone, Copy, PartialEq)]
pub enum KernelKind {
    /// A move raises f by one of these amounts or by none, so FIFO queues can replace the heap.
    Fifo([u64; 5]),
    Buckets,
    Jumps,
}

#[derive(Clone, Default)]
pub struct Kernels {
    pub fifo: Kernel<PagedStore<2>, FifoQueues<Cell>>,
    pub buckets: Kernel<PagedStore<2>, Buckets<Cell>>,
    /// Those two share one node store. True if `buckets` has it now.
    buckets_have_store: bool,
    pub jumps: SparseKernel,
    pub blocks: BlockSearch,
    /// Made on first use, because it is large.
    pub jump_scratch: Option<JumpScratch>,
    /// Where the jumps of a general search must stop.
    pub jump_stops: Vec<StopArea>,
    /// Where the overlay of a general search changes nothing.
    pub clear: ClearPositions<2>,
}

impl Kernels {
    pub fn begin(
        &mut self,
        storage: &CellStorage,
        kind: KernelKind,
        order: Order,
        units: &Units,
        start: Cell,
    ) {
        if kind != KernelKind::Jumps && self.buckets_have_store != (kind == KernelKind::Buckets) {
            std::mem::swap(&mut self.fifo.store, &mut self.buckets.store);
            self.buckets_have_store ^= true;
        }
        match kind {
            KernelKind::Fifo(increases) => {
                self.fifo.queue.set_increments(increases);
                self.fifo.store.fit(storage.sides());
                self.fifo.begin(start, order);
            }
            KernelKind::Buckets => {
                self.buckets.store.fit(storage.sides());
                self.buckets.queue.fit(units.cheapest[0]);
                self.buckets.begin(start, order);
            }
            KernelKind::Jumps => {
                if let Some(cache) = &mut self.jump_scratch.get_or_insert_default().cache {
                    cache.clear();
                }
                self.jumps.begin(start, order);
            }
        }
    }
}
