//! Running a query on voxels, or on the grid of their floors.

use super::Voxel;
use super::floors::FloorSearch;
use super::map::Voxels;
use super::search::VoxelSearch;
use super::strategy::floor_layout;
use crate::error::Error;
use crate::lattice::{check_bounds, check_ends};
use crate::query::{Algorithm, MapKind, Query, Reason};
use crate::run::searcher::Map;
use crate::run::table::by_ranges;
use crate::search::{Engine, Progress, Rows, Run, TableJob};
use crate::util::monitor::Monitor;
use crate::util::slice::{Slice, Unfinished};

#[derive(Clone, Default)]
pub struct Scratch {
    voxels: VoxelSearch,
    /// Made on first use, because it is large.
    floors: Option<Box<FloorSearch>>,
    is_on_floors: bool,
}

impl Scratch {
    /// The search of the floors, if that is the one under way.
    fn on_floors(&mut self) -> Option<&mut FloorSearch> {
        self.floors.as_deref_mut().filter(|_| self.is_on_floors)
    }

    /// Chooses between the two searches. Returns that of the floors, if it has taken the query.
    fn choose(
        &mut self,
        map: &Voxels,
        query: &Query<Voxel>,
        monitor: Monitor,
    ) -> Result<Option<&mut FloorSearch>, Error> {
        check_ends(query, map.0.sides)?;
        self.is_on_floors = false;
        if let Some(layout) = floor_layout(&map.0, query) {
            let floors = self.floors.get_or_insert_default();
            floors.set_query((&map.0, layout), query, monitor)?;
            self.is_on_floors = !query.options.nearest || floors.reachable()? == Some(true);
        }
        Ok(self.on_floors())
    }
}

impl Map for Voxels {
    type Point = Voxel;
}

impl Engine<Voxel> for Voxels {
    const KIND: MapKind = MapKind::Voxels;

    type Scratch = Scratch;

    fn version(&self) -> u64 {
        self.0.version
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn begin(
        &self,
        query: &Query<Voxel>,
        scratch: &mut Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        match scratch.choose(self, query, query.monitor())? {
            Some(floors) => floors.begin(),
            None => scratch.voxels.begin(&self.0, query),
        }
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn advance(&self, scratch: &mut Scratch, run: Run<'_, '_, Voxel>) -> Result<Progress, Error> {
        match scratch.on_floors() {
            Some(floors) => floors.advance(run),
            None => scratch.voxels.advance(&self.0, run),
        }
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn reachable(
        &self,
        query: &Query<Voxel>,
        scratch: &mut Scratch,
    ) -> Result<Option<bool>, Error> {
        match scratch.choose(self, query, Monitor::new())? {
            Some(floors) => floors.reachable(),
            None => scratch.voxels.reachable(&self.0, query),
        }
    }

    fn take_leg(&self, scratch: &mut Scratch, leg: &mut Vec<Voxel>) -> bool {
        scratch.on_floors().is_some_and(|floors| floors.take_leg(leg))
    }

    fn table_if_cheaper(&self, job: TableJob<Voxel>) -> Result<Option<Rows>, Error> {
        job.check_ends(|role, &voxel| check_bounds(role, voxel, self.0.sides))?;
        by_ranges(self, job, self.0.sides.iter().map(|&side| side as u64).product())
    }

    fn forget(scratch: &mut Scratch) {
        scratch.voxels.forget();
        scratch.floors.iter_mut().for_each(|floors| floors.forget());
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn build_tables(&self, query: &Query<Voxel>, slice: &mut Slice) -> Result<(), Unfinished> {
        check_ends(query, self.0.sides)?;
        let layout = floor_layout(&self.0, query);
        if let Some(layout) = layout {
            FloorSearch::build_tables((&self.0, layout), query, slice)?;
        }
        if layout.is_none() || query.options.nearest {
            VoxelSearch::build_tables(&self.0, query, slice)?;
        }
        Ok(())
    }
}
