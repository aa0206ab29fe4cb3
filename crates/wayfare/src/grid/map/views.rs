//! Views: for a unit of some size and terrain costs, a second grid on which it is one plain cell.
//!
//! Every algorithm and table then works for that unit without change. A view shares the chunks that
//! look the same to the unit. It depends on the cells alone, so answers do not depend on when it
//! was built.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Grid;
use super::edit::Change;
use super::unit_cells::{CostRectangle, UnitCells};
use super::version::GridVersion;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::storage::{AREA, CellChanges, CellStorage, Chunk, Labels, Rectangle};
use crate::lattice::Links;
use crate::query::{Profile, Query};
use crate::terrain::{self, CUSTOM_COST};
use crate::util::slice::{Slice, Unfinished};
use crate::util::table_cache::Builder;

/// A grid keeps as many views as copies of it fit in this many bytes, within these limits.
const KEPT_BYTES: usize = 128 << 20;
const KEPT_VIEWS: [usize; 2] = [32, 512];
/// A repair writes single cells, up to the first number and the second for each chunk of the map.
/// Beyond that it is faster to build whole chunks, and to label the regions again.
const MAX_CELLS_WRITTEN: [u64; 2] = [2048, 16];
/// The most rows that one piece of such a repair writes.
const ROWS_AT_ONCE: i32 = 8;

/// A grid as one unit sees it.
#[derive(Clone)]
pub struct GridView {
    pub grid: Grid,
    /// `None` if the links cost the unit what they cost any other.
    pub links: Option<Arc<Links<2>>>,
}

#[inline]
pub fn needs_view(query: &Query<Cell>) -> bool {
    query.options.size > 1 || !query.profile.0.is_empty()
}

/// The most memory that the view for a query takes.
#[inline]
pub fn view_bytes(storage: &CellStorage, query: &Query<Cell>) -> usize {
    let is_custom = |entry: &(char, f64)| terrain::from_cost(entry.1, [0, 0]) == Ok(CUSTOM_COST);
    let has_plane = || storage.stats.has_custom_costs() || query.profile.0.iter().any(is_custom);
    if needs_view(query) { bytes_of_chunks(storage, has_plane()) } else { 0 }
}

fn bytes_of_chunks(storage: &CellStorage, has_custom_costs: bool) -> usize {
    let plane = if has_custom_costs { AREA * size_of::<f64>() } else { 0 };
    let chunks = (storage.stride - 2) * (storage.chunks.len() / storage.stride - 2);
    chunks.saturating_mul(size_of::<Chunk>() + plane)
}

impl Grid {
    /// The view for a query's unit, which is built or repaired if need be. `None` if it is this grid itself.
    #[inline]
    pub(in crate::grid) fn view(&self, query: &Query<Cell>) -> Result<Option<GridView>, Error> {
        if !needs_view(query) {
            return Ok(None);
        }
        Slice::unlimited(query.monitor(), |slice| self.view_in(query, slice))
    }

    /// The same, within a slice.
    pub(in crate::grid) fn view_in(
        &self,
        query: &Query<Cell>,
        slice: &mut Slice,
    ) -> Result<Option<GridView>, Unfinished> {
        if !needs_view(query) {
            return Ok(None);
        }
        let UnitCells { storage, size, profile } = UnitCells::new(self.storage(), query)?;
        let is_key = |key: &(i32, Profile)| key.0 == size && key.1 == *profile;
        let grid = self.0.views.find(is_key, || (size, profile.clone()), storage, slice)?;
        Ok(Some(GridView { grid, links: self.0.links.priced_for(profile) }))
    }
}

#[derive(Clone)]
pub struct ViewBuilder {
    size: i32,
    profile: Profile,
    changes: CellChanges,
    view: Grid,
    /// By the index of a chunk, its part that may be outdated.
    dirty: BTreeMap<usize, Rectangle>,
    /// The number of cells that this repair has found outdated. Some count twice.
    dirty_cells: u64,
}

impl Builder for ViewBuilder {
    type Key = (i32, Profile);
    type Source = CellStorage;
    type Table = Grid;

    fn new((size, profile): &Self::Key, storage: &CellStorage) -> Self {
        let mut cells = CellStorage { labels: Labels::default(), ..storage.clone() };
        cells.stats.is_order_independent = true;
        Self {
            size: *size,
            profile: profile.clone(),
            changes: CellChanges::new(storage.clone().into()),
            view: Grid(GridVersion::new(cells).into()),
            dirty: BTreeMap::new(),
            dirty_cells: u64::MAX,
        }
    }

    fn follow(&mut self, storage: &CellStorage) {
        self.changes.follow(storage.clone().into());
        self.dirty_cells = 0;
    }

    fn resume(&mut self, slice: &mut Slice) -> Result<Grid, Unfinished> {
        let Self { size, profile, changes, view, dirty, dirty_cells } = self;
        changes.scan(slice, |cells, Rectangle { first, last }| {
            // A chunk's tables depend on the ring of cells around it too.
            let affected =
                Rectangle { first: first.map(|at| at - *size + 1), last }.grown(1, cells);
            *dirty_cells = dirty_cells.saturating_add(affected.area());
            for origin in affected.chunk_origins() {
                let part = affected.intersection(Rectangle::of_chunk(origin));
                let all = dirty.entry(cells.chunk_index(origin)).or_insert(part);
                *all = all.union(part);
            }
        })?;
        let unit = UnitCells { storage: &changes.cells, size: *size, profile };
        let [least, per_chunk] = MAX_CELLS_WRITTEN;
        let is_small = *dirty_cells <= least + per_chunk * unit.storage.chunks.len() as u64;
        while let Some((&index, &part)) = dirty.first_key_value() {
            slice.check()?;
            let (view, mut rows) = (Arc::make_mut(&mut view.0), part);
            if is_small {
                rows.last[1] = part.last[1].min(part.first[1] + ROWS_AT_ONCE - 1);
                slice.charge(write_cells(view, &unit.read(rows)));
            } else {
                slice.charge(build_chunk(view, unit, unit.storage.origin(index))?);
            }
            if rows.last == part.last {
                dirty.remove(&index);
            } else {
                dirty.insert(index, Rectangle { first: [part.first[0], rows.last[1] + 1], ..part });
            }
            if dirty.is_empty() && !is_small {
                view.end_rebuild();
            }
        }
        Ok(view.clone())
    }

    fn capacity(storage: &CellStorage) -> usize {
        (KEPT_BYTES / bytes_of_chunks(storage, storage.stats.has_custom_costs()))
            .clamp(KEPT_VIEWS[0], KEPT_VIEWS[1])
    }
}

/// Returns the work that it took.
fn write_cells(view: &mut GridVersion, seen: &CostRectangle) -> u64 {
    let change = |cell| Change { cell, ground: seen.ground(cell), label: None };
    let is_new = |change: &Change| change.ground != view.storage.ground(change.cell);
    let changes: Vec<_> = seen.area.cells().map(change).filter(is_new).collect();
    let work = seen.work() + 12 * changes.len() as u64;
    if !changes.is_empty() {
        view.write_mixed(changes);
    }
    work
}

/// Returns the work that it took.
fn build_chunk(view: &mut GridVersion, unit: UnitCells, origin: Cell) -> Result<u64, Error> {
    let (base, index) = (unit.storage, unit.storage.chunk_index(origin));
    let patch = Rectangle::of_chunk(origin).grown(1, base);
    let seen = unit.may_differ(patch).then(|| unit.read(patch));
    let mut work = 16 + seen.as_ref().map_or(0, CostRectangle::work);
    let chunks = match seen.filter(|seen| seen.differs) {
        None => vec![Arc::clone(&base.chunks[index])],
        Some(seen) => {
            work += 600;
            base.build(&[origin], |cell| Ok(seen.class(cell)), |cell| seen.cost(cell))?
        }
    };
    if !Arc::ptr_eq(&chunks[0], &view.storage.chunks[index]) {
        view.storage.install(&[origin], chunks);
        work += 600;
    }
    Ok(work)
}
