//! Watching paths among voxels.

use std::sync::Arc;

use super::Voxel;
use super::map::Voxels;
use super::unit::Unit;
use super::volume::SIDE;
use crate::error::Error;
use crate::lattice::{list_changed_rows, list_tiles, tiles_around};
use crate::query::Query;
use crate::watch::{Tile, WatchMap, WatchSupport};

impl WatchMap for Voxels {}

impl WatchSupport<Voxel> for Voxels {
    fn find_break(&self, path: &[Voxel], query: &Query<Voxel>) -> Result<Option<usize>, Error> {
        let unit = Unit::new(&self.0, query)?;
        let index = unit.with_rules(&self.0, |rules| rules.first_break(path, query.options.smooth));
        unit.movement.check().map(|()| index)
    }

    fn list_tiles(&self, leg: [Voxel; 2], query: &Query<Voxel>, each: impl FnMut(Tile)) {
        list_tiles(self.0.sides, leg, query, each);
    }

    fn list_changes(
        &self,
        old: &Self,
        (size, _): (u32, f64),
        mut each: impl FnMut([Tile; 2]),
    ) -> bool {
        let ([was, is], mut changed) =
            ([&old.0, &self.0], |voxels| each(tiles_around(voxels, size)));
        if Arc::ptr_eq(was, is) || was.sides != is.sides {
            return was.sides == is.sides;
        }
        for (origin, (before, now)) in is.origins().zip(was.blocks.iter().zip(&is.blocks)) {
            if !Arc::ptr_eq(before, now) {
                list_changed_rows(origin, SIDE, [&before.classes, &now.classes], &mut changed);
            }
        }
        is.links.list_lost_moves(&was.links, |voxel| changed([voxel; 2]));
        true
    }
}
