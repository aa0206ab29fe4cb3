//! Regions: the connected components of a grid, which say in constant time whether a path exists.
//!
//! Each chunk has its own components, joined by moves that stay inside it. A region is a set of
//! those, joined across the borders of the chunks.

mod components;
mod labelling;
mod labels;
mod repair;

use rustc_hash::FxHashSet;

use self::components::ChunkComponents;
use self::labelling::Labelling;
pub use self::labelling::RegionBuilder;
pub use self::labels::GridLabels;
use crate::grid::Cell;
use crate::grid::storage::{CellStorage, SIDE, shift};
use crate::lattice::RegionId;
use crate::terrain::WALL;
use crate::util::bits::{run_starts, set_bits};

/// A chunk's index, and the number of one of its components.
pub type Component = (usize, u16);

/// The components of each chunk, and the region of each component.
#[derive(Clone)]
pub struct Regions {
    /// True if a unit may pass between two walls that meet at a corner. Any other diagonal move can
    /// be made as two straight moves, so it connects nothing new.
    squeezes: bool,
    chunks: Vec<ChunkComponents>,
    next_id: RegionId,
    /// How many more components the current edit may explore. `None` once it has used them all: the
    /// edit then ends by labelling the whole map again.
    work_left: Option<usize>,
}

impl Regions {
    pub fn new(storage: &CellStorage, squeezes: bool) -> Self {
        let mut regions = Self::unlabelled(storage, squeezes);
        let all = storage.origins().map(|origin| storage.chunk_index(origin));
        regions.rebuild_chunks(storage, all);
        regions
    }

    fn unlabelled(storage: &CellStorage, squeezes: bool) -> Self {
        let chunks = vec![ChunkComponents::One(0); storage.chunks.len()];
        Self { squeezes, chunks, next_id: 0, work_left: None }
    }

    /// The region of a free cell.
    #[inline]
    pub fn of(&self, storage: &CellStorage, cell: Cell) -> RegionId {
        self.region(self.component(storage, cell))
    }

    pub fn count(&self, storage: &CellStorage) -> usize {
        let in_use = self.chunks.iter().zip(&storage.chunks).filter(|(_, chunk)| !chunk.is_solid());
        in_use.flat_map(|(components, _)| components.ids()).collect::<FxHashSet<_>>().len()
    }

    /// Updates the regions after the chunks at these indexes were replaced.
    pub fn rebuild_chunks(&mut self, storage: &CellStorage, replaced: impl Iterator<Item = usize>) {
        for index in replaced {
            self.chunks[index] = ChunkComponents::new(storage.chunks[index].rows(), self.squeezes);
        }
        self.relabel(storage);
    }

    /// Labels every component again.
    fn relabel(&mut self, storage: &CellStorage) {
        let mut labelling = Labelling::new(self);
        while labelling.step(self, storage).is_some() {}
    }

    #[inline]
    fn region(&self, (index, component): Component) -> RegionId {
        self.chunks[index].ids()[usize::from(component)]
    }

    #[inline]
    fn component(&self, storage: &CellStorage, cell: Cell) -> Component {
        let index = storage.chunk_index(cell);
        (index, self.chunks[index].at(storage.chunks[index].rows(), cell))
    }

    /// Calls `each` with moves across one side of a chunk: at least one for each pair of components
    /// that the side joins. A side includes the corner that follows it clockwise.
    #[inline]
    fn each_crossing(
        &self,
        storage: &CellStorage,
        origin @ [left, top]: Cell,
        heading: u8,
        mut each: impl FnMut(Cell, Cell),
    ) {
        let (last, is_column) = (SIDE - 1, heading.is_multiple_of(4));
        let edge = if heading < 4 { last } else { 0 };
        let free =
            |origin, line: usize| !storage.chunk(origin).lines[usize::from(is_column)][line].walls;
        let (ours, theirs) =
            (free(origin, edge), free(shift(origin, heading, SIDE as i32), last - edge));
        let cell = |along: usize| match is_column {
            true => [left + edge as i32, top + along as i32],
            false => [left + along as i32, top + edge as i32],
        };
        for along in set_bits(run_starts(ours & theirs)) {
            each(cell(along), shift(cell(along), heading, 1));
        }
        if self.squeezes {
            for along in set_bits(ours & !theirs & theirs >> 1) {
                each(cell(along), shift(cell(along + 1), heading, 1));
            }
            for along in set_bits(ours & !theirs & theirs << 1) {
                each(cell(along), shift(cell(along - 1), heading, 1));
            }
            let corner = cell(if matches!(heading, 0 | 6) { last } else { 0 });
            let beyond = shift(corner, heading + 1, 1);
            if storage.class(corner) != WALL && storage.class(beyond) != WALL {
                each(corner, beyond);
            }
        }
    }
}
