//! What must be known of a whole grid before its mesh is built: its costs, and how many polygons each part needs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::areas::Areas;
use super::mesh::{MAX_RECTANGLES, MAX_TERRAIN_RECTANGLES};
use super::rectangles::cover_area;
use crate::grid::Cell;
use crate::grid::storage::{AREA, CellChanges, CellStorage, Chunk, Rectangle, SIDE};
use crate::terrain::WALL;
use crate::util::slice::{Slice, Unfinished};
use crate::util::table_cache::Builder;

/// Polygons are counted in squares of this many cells a side.
pub const SQUARE: i32 = 16;
const ACROSS: usize = SIDE / SQUARE as usize;
/// The costs of a chunk that has more than this many are rounded down, to `DIGITS` binary digits.
const MAX_EXACT_COSTS: usize = 64;
const DIGITS: u32 = 9;
/// The memory of a polygon, with its share of the copies that a repair makes.
const BYTES_PER_RECTANGLE: usize = 1200;

pub struct Survey {
    pub cells: Arc<CellStorage>,
    pub areas: Arc<Areas>,
    counts: Arc<Counts>,
}

#[derive(Clone)]
struct Counts {
    /// By chunk and square: the rectangles that cover its free cells, less one.
    squares: Vec<[u8; ACROSS * ACROSS]>,
    total: usize,
}

impl Survey {
    /// About how many rectangles cover a part of the map that is made of whole squares.
    pub fn rectangles_in(&self, area: Rectangle) -> usize {
        let count = |cell: Cell| {
            let [column, row] = cell.map(|at| (at / SQUARE) as usize % ACROSS);
            usize::from(self.counts.squares[self.cells.chunk_index(cell)][row * ACROSS + column])
        };
        squares(area).map(|square| count(square.first)).sum()
    }

    /// What the mesh counts toward `max_memory`.
    pub fn bytes(&self) -> usize {
        (self.counts.total + self.cells.chunks.len() / 16).saturating_mul(BYTES_PER_RECTANGLE)
    }
}

/// The parts of a rectangle that lie in each square.
pub fn squares(area: Rectangle) -> impl Iterator<Item = Rectangle> {
    let [first, last] = [area.first, area.last].map(|cell| cell.map(|at| at / SQUARE));
    Rectangle { first, last }.cells().map(move |square| {
        let first = square.map(|at| at * SQUARE);
        area.intersection(Rectangle { first, last: first.map(|at| at + SQUARE - 1) })
    })
}

#[derive(Clone)]
pub struct Surveyor {
    changes: CellChanges,
    /// By chunk, the bits of its distinct costs. The flag says that they were rounded.
    chunk_costs: Vec<Option<(Arc<[u64]>, bool)>>,
    /// For the bits of each cost, the number of chunks that have it.
    costs: BTreeMap<u64, usize>,
    rounded_chunks: usize,
    /// `None` if the costs allow no mesh.
    areas: Option<Arc<Areas>>,
    are_areas_outdated: bool,
    counts: Arc<Counts>,
    /// The indexes of the chunks whose costs are outdated, and of those whose counts are.
    to_read: BTreeSet<usize>,
    to_count: BTreeSet<usize>,
}

impl Builder for Surveyor {
    type Key = ();
    type Source = CellStorage;
    /// `None` if the grid can have no mesh.
    type Table = Option<Arc<Survey>>;

    fn new((): &(), storage: &CellStorage) -> Self {
        let chunks = storage.chunks.len();
        Self {
            changes: CellChanges::new(storage.clone().into()),
            chunk_costs: vec![None; chunks],
            costs: BTreeMap::new(),
            rounded_chunks: 0,
            areas: None,
            are_areas_outdated: true,
            counts: Counts { squares: vec![Default::default(); chunks], total: 0 }.into(),
            to_read: BTreeSet::new(),
            to_count: BTreeSet::new(),
        }
    }

    fn follow(&mut self, storage: &CellStorage) {
        self.changes.follow(storage.clone().into());
    }

    fn resume(&mut self, slice: &mut Slice) -> Result<Self::Table, Unfinished> {
        self.changes.scan(slice, |cells, changed| {
            _ = self.to_read.insert(cells.chunk_index(changed.first))
        })?;
        while let Some(&index) = self.to_read.first() {
            slice.check()?;
            self.to_read.pop_first();
            self.to_count.insert(index);
            slice.charge(self.read_costs(index));
        }
        if std::mem::take(&mut self.are_areas_outdated) {
            self.update_areas();
            slice.charge(50 + self.costs.len() as u64 / 4);
        }
        let Some(areas) = self.areas.clone() else { return Ok(None) };
        while let Some(&index) = self.to_count.first() {
            slice.check()?;
            self.to_count.pop_first();
            slice.charge(self.count_rectangles(index, &areas));
        }
        let (cells, counts) = (Arc::clone(&self.changes.cells), Arc::clone(&self.counts));
        let limit = if areas.is_uniform() { MAX_RECTANGLES } else { MAX_TERRAIN_RECTANGLES };
        Ok((counts.total <= limit).then(|| Survey { cells, areas, counts }.into()))
    }
}

impl Surveyor {
    /// Returns the work that it took.
    fn read_costs(&mut self, index: usize) -> u64 {
        let chunk = &self.changes.cells.chunks[index];
        let new = distinct_costs(chunk);
        let work = if chunk.custom_costs.is_some() { 600 + 8 * new.0.len() as u64 } else { 100 };
        if self.chunk_costs[index].as_ref() != Some(&new) {
            new.0.iter().for_each(|&cost| *self.costs.entry(cost).or_default() += 1);
            self.rounded_chunks += usize::from(new.1);
            let (old, was_rounded) = self.chunk_costs[index].replace(new).unwrap_or_default();
            self.rounded_chunks -= usize::from(was_rounded);
            for cost in old.iter() {
                if let Some(chunks) = self.costs.remove(cost).filter(|&chunks| chunks > 1) {
                    self.costs.insert(*cost, chunks - 1);
                }
            }
            self.are_areas_outdated = true;
        }
        work
    }

    fn update_areas(&mut self) {
        let costs: Vec<_> = self.costs.keys().copied().map(f64::from_bits).collect();
        let mut new = if costs.is_empty() { None } else { Areas::new(&costs) };
        new.iter_mut().for_each(|areas| areas.is_rounded |= self.rounded_chunks > 0);
        if !new.as_ref().zip(self.areas.as_ref()).is_some_and(|(new, old)| new.agrees_with(old)) {
            let cells = &self.changes.cells;
            self.to_count = cells.origins().map(|origin| cells.chunk_index(origin)).collect();
        }
        self.areas = new.map(Arc::new);
    }

    /// Returns the work that it took.
    fn count_rectangles(&mut self, index: usize, areas: &Areas) -> u64 {
        let (cells, mut new) = (&*self.changes.cells, [0; ACROSS * ACROSS]);
        for square in squares(Rectangle::of_chunk(cells.origin(index)).grown(0, cells)) {
            let [column, row] = square.first.map(|at| (at / SQUARE) as usize % ACROSS);
            new[row * ACROSS + column] =
                cover_area(cells, areas, square).len().saturating_sub(1) as u8;
        }
        let counts = Arc::make_mut(&mut self.counts);
        let old = std::mem::replace(&mut counts.squares[index], new);
        let [old, new] =
            [old, new].map(|squares| squares.into_iter().map(usize::from).sum::<usize>());
        counts.total = counts.total + new - old;
        400 + new as u64
    }
}

/// The bits of the costs of a chunk's free cells, in order, and whether they were rounded.
fn distinct_costs(chunk: &Chunk) -> (Arc<[u64]>, bool) {
    let mut costs = Vec::new();
    for offset in (0..AREA).filter(|&offset| chunk.classes[offset] != WALL) {
        let cost = chunk.cost(offset).to_bits();
        if costs.last() != Some(&cost) {
            costs.push(cost);
        }
    }
    costs.sort_unstable();
    costs.dedup();
    let is_rounded = costs.len() > MAX_EXACT_COSTS;
    if is_rounded {
        let dropped = f64::MANTISSA_DIGITS - DIGITS;
        costs.iter_mut().for_each(|cost| *cost = (*cost >> dropped << dropped).max(1));
        costs.dedup();
    }
    (costs.into(), is_rounded)
}
