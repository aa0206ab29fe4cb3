//! The indexes of a prepared grid: hub labels and landmarks, for each set of moves.

mod bound;
mod changes;
mod checked;
mod hierarchy;
mod hubs;
mod packed;
mod quarters;
mod table;

use std::sync::Arc;

pub use self::bound::IndexBound;
use self::changes::Changes;
pub use self::checked::CheckedLookup;
pub use self::hubs::{HubLookup, Hubs};
pub use self::quarters::QUARTER;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::moves::{CornerRule, MoveSet, costs_from};
use crate::grid::regions::Regions;
use crate::grid::storage::CellStorage;
use crate::index::landmarks::Landmarks;
use crate::index::prepare::{IndexInfo, Prepare};
use crate::query::Cancel;
use crate::terrain::WALL;
use crate::util::disjoint_sets::in_largest;

/// The most sets of moves that a grid is prepared for at once.
pub const MAX_MOVE_SETS: usize = 8;

#[derive(Clone)]
pub struct Indexes {
    pub move_set: MoveSet,
    pub hubs: Option<Arc<Hubs>>,
    pub landmarks: Option<Arc<Landmarks>>,
    /// The same, merged by [`quarters`].
    quarters: Option<Arc<Landmarks>>,
    pub changes: Changes,
}

impl Indexes {
    /// `regions` gives the regions for a rule. It is called only if landmarks are built.
    pub fn new<'a>(
        storage: &CellStorage,
        regions: impl Fn(CornerRule) -> &'a Regions,
        prepare: &Prepare,
    ) -> Result<Self, Error> {
        let move_set = MoveSet::of(&prepare.options);
        let units = move_set.units(storage)?;
        if !units.fits_every_path || storage.stats.free == 0 {
            return Ok(Self::none(move_set, storage));
        }
        let hubs = |limits, monitor| {
            let hubs = Hubs::new(storage, move_set.rule, units, limits, monitor)?;
            Some((hubs.bytes(storage), hubs))
        };
        let max_index_memory =
            prepare.max_index_memory.saturating_sub(quarters::bytes_for(storage));
        let (hubs, landmarks) =
            Prepare { max_index_memory, ..*prepare }.build(storage.area(), hubs, |monitor| {
                let regions = regions(move_set.rule);
                let free = storage.cells().filter(|&cell| storage.class(cell) != WALL);
                let seed = in_largest(
                    free.map(|cell| (storage.id(cell) as usize, regions.of(storage, cell))),
                );
                let sweep = |id: usize, backward, cancel: Option<&Cancel>| {
                    costs_from(
                        storage,
                        move_set.rule,
                        units,
                        storage.cell(id as u32),
                        backward,
                        cancel,
                    )
                };
                Landmarks::new(seed, storage.stats.is_uniform(), sweep, monitor)
            })?;
        let mut indexes = Self { hubs: hubs.map(Arc::new), ..Self::none(move_set, storage) };
        landmarks.into_iter().for_each(|landmarks| indexes.set_landmarks(landmarks));
        Ok(indexes)
    }

    pub fn set_landmarks(&mut self, landmarks: Landmarks) {
        self.quarters = Some(quarters::merge(&self.changes.prepared, &landmarks).into());
        self.landmarks = Some(landmarks.into());
    }

    pub fn none(move_set: MoveSet, storage: &CellStorage) -> Self {
        Self {
            move_set,
            hubs: None,
            landmarks: None,
            quarters: None,
            changes: Changes::none(storage),
        }
    }

    /// Records that a cell has been edited, given what it cost before. A wall's cost is infinite.
    pub fn record(&mut self, storage: &CellStorage, cell: Cell, old: f64) {
        self.changes.record(self.landmarks.as_deref(), storage, cell, old);
    }

    pub fn describe(&self, storage: &CellStorage) -> impl Iterator<Item = IndexInfo> {
        let (moves, corners) = self.move_set.rule.options();
        let covers = Some((moves, corners, self.move_set.diagonal_cost));
        let hub_bytes = self.hubs.as_ref().map(|hubs| hubs.bytes(storage));
        IndexInfo::list(
            hub_bytes,
            self.landmarks.as_ref().map(|it| it.bytes() + quarters::bytes_for(storage)),
            covers,
        )
    }
}
