//! A grid's hub labels, in the fastest form that fits.

use super::hierarchy::{GridHierarchy, prefer_straight_moves};
use super::packed::{PackedLabels, PackedLookup};
use crate::error::Error;
use crate::file::{Damaged, HUB_LABELS, Kind, PACKED_LABELS, Reader, Writer, require};
use crate::grid::Cell;
use crate::grid::moves::CornerRule;
use crate::grid::storage::CellStorage;
use crate::index::hierarchy::{Limits, Lookup};
use crate::index::landmarks::Landmarks;
use crate::lattice::Units;
use crate::query::Points;
use crate::search::{Progress, Run};
use crate::util::monitor::Monitor;

pub enum Hubs {
    Hierarchy(GridHierarchy),
    Packed(PackedLabels),
}

/// The reusable memory of lookups.
#[derive(Clone, Default)]
pub struct HubLookup {
    hierarchy: Lookup<u64>,
    packed: PackedLookup,
}

impl Hubs {
    /// `None` if they do not fit the limits, or if the job is cancelled.
    pub fn new(
        storage: &CellStorage,
        rule: CornerRule,
        units: Units,
        limits: Limits,
        monitor: Monitor,
    ) -> Option<Self> {
        let hierarchy = GridHierarchy::new(storage, rule, units, limits, monitor.part(0.0, 0.9))?;
        let packed = hierarchy.pack(storage, limits, monitor.part(0.9, 1.0));
        Some(packed.map_or(Self::Hierarchy(hierarchy), Self::Packed))
    }

    /// A hierarchy with no packed form. `None` also if its nodes would be all the cells, and not subgoals.
    pub fn of_subgoals(
        storage: &CellStorage,
        rule: CornerRule,
        units: Units,
        limits: Limits,
        monitor: Monitor,
    ) -> Option<Self> {
        prefer_straight_moves(storage, &mut { units }).then_some(())?;
        GridHierarchy::new(storage, rule, units, limits, monitor).map(Self::Hierarchy)
    }

    pub fn bytes(&self, storage: &CellStorage) -> usize {
        match self {
            Self::Hierarchy(hierarchy) => hierarchy.bytes(storage),
            Self::Packed(packed) => packed.bytes(),
        }
    }

    /// The kind of section that `write` fills.
    pub fn section(&self) -> Kind {
        match self {
            Self::Hierarchy(_) => HUB_LABELS,
            Self::Packed(_) => PACKED_LABELS,
        }
    }

    pub fn write(&self, out: &mut Writer) {
        match self {
            Self::Hierarchy(hierarchy) => hierarchy.write(out),
            Self::Packed(packed) => packed.write(out),
        }
    }

    pub fn read(
        storage: &CellStorage,
        rule: CornerRule,
        mut units: Units,
        section: Kind,
        input: &mut Reader,
    ) -> Result<Self, Damaged> {
        if section == HUB_LABELS {
            return GridHierarchy::read(storage, rule, units, input).map(Self::Hierarchy);
        }
        require(prefer_straight_moves(storage, &mut units))?;
        PackedLabels::read(storage, (rule, units), input).map(Self::Packed)
    }

    /// Sets up a lookup between two free cells.
    #[inline]
    pub fn begin(&self, storage: &CellStorage, ends: [Cell; 2], lookup: &mut HubLookup) {
        match self {
            Self::Hierarchy(hierarchy) => hierarchy.begin(storage, ends, &mut lookup.hierarchy),
            Self::Packed(packed) => packed.begin(storage, ends, &mut lookup.packed),
        }
    }

    #[inline]
    pub fn advance(
        &self,
        map: (&CellStorage, Option<&Landmarks>),
        query: ([Cell; 2], Points),
        lookup: &mut HubLookup,
        run: Run<'_, '_, Cell>,
    ) -> Result<Progress, Error> {
        match self {
            Self::Hierarchy(hierarchy) => hierarchy.advance(map, query, &mut lookup.hierarchy, run),
            Self::Packed(packed) => packed.advance(map.0, query, &mut lookup.packed, run),
        }
    }
}
