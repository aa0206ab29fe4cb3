//! Watching paths on a grid.

use std::sync::Arc;

use super::Cell;
use super::map::{Grid, UnitCells};
use super::storage::{AREA, NO_LABEL, SIDE};
use crate::error::Error;
use crate::lattice::{
    Lattice, MoveRules, MovementModel, crossed_cells, is_inside, list_changed_rows, list_tiles,
    tiles_around,
};
use crate::query::{Moves, Query};
use crate::watch::{PathWatcher, Tile, WatchMap, WatchSupport};

impl Grid {
    /// Lists the parts of rows that differ from an older snapshot, and the ends of the moves that were
    /// lost. Returns false if the two grids differ in size.
    pub(super) fn list_changed_cells(
        &self,
        old: &Self,
        mut changed: impl FnMut([Cell; 2]),
    ) -> bool {
        let [was, is] = [old.storage(), self.storage()];
        if Arc::ptr_eq(&self.0, &old.0) || was.sides() != is.sides() {
            return was.sides() == is.sides();
        }
        let has_labels = was.has_labels() || is.has_labels();
        for (index, (before, now)) in was.chunks.iter().zip(&is.chunks).enumerate() {
            if !Arc::ptr_eq(before, now) {
                list_changed_rows(
                    is.origin(index),
                    SIDE,
                    [&before.classes, &now.classes],
                    &mut changed,
                );
            }
        }
        for origin in is.origins().take_while(|_| has_labels) {
            let [before, now] = [was, is].map(|storage| storage.labels_of_chunk(origin));
            if before.map(std::ptr::from_ref) != now.map(std::ptr::from_ref) {
                let planes = [before, now].map(|labels| &labels.unwrap_or(&[NO_LABEL; AREA])[..]);
                list_changed_rows(origin, SIDE, planes, &mut changed);
            }
        }
        self.0.links.list_lost_moves(&old.0.links, |cell| changed([cell; 2]));
        true
    }

    /// Calls `work` with a query's movement rules. It fails afterwards if the overlay returned an invalid cost.
    fn with_unit_cells<T>(
        &self,
        query: &Query<Cell>,
        work: impl FnOnce(MoveRules<UnitCells, 2>) -> T,
    ) -> Result<T, Error> {
        let (lattice, movement) =
            (&UnitCells::new(self.storage(), query)?, &MovementModel::new(query)?);
        let priced = self.0.links.priced_for(&query.profile);
        let result =
            work(MoveRules { lattice, links: priced.as_ref().unwrap_or(&self.0.links), movement });
        movement.check().map(|()| result)
    }
}

impl WatchMap for Grid {}

impl WatchSupport<Cell> for Grid {
    fn find_break(&self, path: &[Cell], query: &Query<Cell>) -> Result<Option<usize>, Error> {
        self.with_unit_cells(query, |rules| rules.first_break(path, query.options.smooth))
    }

    fn list_tiles(&self, leg: [Cell; 2], query: &Query<Cell>, each: impl FnMut(Tile)) {
        list_tiles(self.storage().sides(), leg, query, each);
    }

    fn list_changes(
        &self,
        old: &Self,
        (size, _): (u32, f64),
        mut each: impl FnMut([Tile; 2]),
    ) -> bool {
        self.list_changed_cells(old, |cells| each(tiles_around(cells, size)))
    }
}

impl PathWatcher<Grid> {
    /// Like [`watch`](Self::watch), for the [`polyline`](crate::Answer::polyline) of an any-angle path. The
    /// cells under it are watched, and indexes are those of the polyline's points.
    pub fn watch_polyline(
        &mut self,
        grid: &Grid,
        key: u64,
        polyline: &[[f64; 2]],
        query: &Query<Cell>,
    ) -> Result<(), Error> {
        let query = &query.clone().moves(Moves::Any);
        query.check()?;
        let cells = grid.with_unit_cells(query, |rules| cells_under(rules, polyline))?;
        self.watch_as(grid, key, cells, query)
    }
}

/// The cells under a polyline, each with the index of the point that it leads to. They end at the
/// first point that is off the map.
fn cells_under(rules: MoveRules<UnitCells, 2>, polyline: &[[f64; 2]]) -> (Vec<Cell>, Vec<usize>) {
    let cell = |point: [f64; 2]| point.map(|at| if at.is_nan() { -1 } else { at.round() as i32 });
    let is_on_map = |point: [f64; 2]| {
        (0..2).all(|axis| {
            (-0.5..=f64::from(rules.lattice.sides()[axis]) - 0.5).contains(&point[axis])
        })
    };
    let (mut cells, mut indexes) = (Vec::new(), Vec::new());
    for (index, &to) in polyline.iter().enumerate() {
        let from = polyline[index.saturating_sub(1)];
        let is_link = [from, to].as_flattened().iter().all(|at| at.fract() == 0.0)
            && is_inside(cell(from), rules.lattice.sides())
            && rules.link(cell(from), cell(to)).is_some();
        if !is_on_map(to) {
            cells.push([-1; 2]);
        } else if is_link || polyline.len() == 1 {
            cells.push(cell(to));
        } else {
            // A path may begin at a corner, so its first cell is the one that its first leg enters.
            let leg = [
                from,
                polyline.get(index.max(1)).copied().filter(|&to| is_on_map(to)).unwrap_or(to),
            ];
            let mut under =
                crossed_cells(leg, |cell| rules.entry_cost(cell)).map(|piece| piece.cell);
            if index == 0 {
                cells.push(under.next().unwrap_or(cell(to)));
            } else {
                let last = cells.last().copied();
                cells.extend(under.filter(|&cell| Some(cell) != last));
            }
        }
        indexes.resize(cells.len(), index);
        if !is_on_map(to) {
            break;
        }
    }
    (cells, indexes)
}
