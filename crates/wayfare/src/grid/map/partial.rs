//! Building a grid in slices, from cells that are kept in another form.

use std::sync::Arc;

use super::Grid;
use super::version::GridVersion;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::storage::CellStorage;
use crate::terrain::Ground;
use crate::util::slice::{Slice, Unfinished};

/// The units of work for building one chunk.
const CHUNK_WORK: u64 = 1000;

/// A grid of which only some chunks are built. The finished grid's answers depend on its cells
/// alone, and not on the edits that led to them.
#[derive(Clone)]
pub struct PartialGrid {
    storage: CellStorage,
    /// The top-left cells of the chunks that remain.
    origins: Vec<Cell>,
}

impl PartialGrid {
    pub fn new([width, height]: [usize; 2]) -> Result<Self, Error> {
        let storage = CellStorage::solid(width, height)?;
        Ok(Self { origins: storage.origins().collect(), storage })
    }

    /// Builds more chunks. `ground` must describe the same cells at every call.
    pub fn advance(
        &mut self,
        ground: impl Fn(Cell) -> Ground,
        slice: &mut Slice,
    ) -> Result<Grid, Unfinished> {
        let Self { storage, origins } = self;
        while !origins.is_empty() {
            slice.check()?;
            let count = (slice.left() / CHUNK_WORK).clamp(1, 256) as usize;
            let batch = origins.split_off(origins.len().saturating_sub(count));
            let chunks =
                storage.build(&batch, |cell| Ok(ground(cell).class), |cell| ground(cell).cost)?;
            storage.install(&batch, chunks);
            slice.charge(CHUNK_WORK * batch.len() as u64);
        }
        storage.stats.is_order_independent = true;
        storage.stats.update_totals(&storage.chunks);
        Ok(Grid(Arc::new(GridVersion::new(storage.clone()))))
    }
}
