//! Asking a query of the grid of the floors, and turning its answer back into voxels.

use super::Layout;
use crate::error::Error;
use crate::grid::{Cell, Grid};
use crate::lattice::{cells_in, is_inside, plus};
use crate::query::{Algorithm, Answer, Event, Query, Reason};
use crate::search::{Engine, Progress, Run};
use crate::util::monitor::Monitor;
use crate::util::slice::{Slice, Unfinished};
use crate::voxel::Voxel;
use crate::voxel::volume::Volume;

#[derive(Clone)]
pub struct FloorSearch {
    layout: Layout,
    /// The grid of the search that is under way.
    grid: Option<Grid>,
    /// What it counts toward `max_memory`.
    table_bytes: usize,
    query: Query<Cell>,
    scratch: <Grid as Engine<Cell>>::Scratch,
    answer: Answer<Cell>,
}

impl Default for FloorSearch {
    fn default() -> Self {
        let (layout, grid, table_bytes, scratch) = Default::default();
        Self {
            layout,
            grid,
            table_bytes,
            query: Query::everywhere([0; 2]),
            scratch,
            answer: Answer::blank(),
        }
    }
}

impl Layout {
    /// Writes the grid's query. Each voxel `within` a goal is one of its goals, and it has no `nearest`.
    fn translate(self, volume: &Volume, query: &Query<Voxel>, on_grid: &mut Query<Cell>) {
        let (within, reach) = (query.options.within, query.options.within as i32);
        let is_within = move |offset: &Voxel| {
            f64::from(offset.iter().map(|step| step * step).sum::<i32>()).sqrt() <= within
        };
        let offsets = cells_in([-reach; 3], [reach; 3]).filter(is_within);
        let goals =
            query.goals().iter().flat_map(|&goal| offsets.clone().map(move |by| plus(goal, by)));
        let cells = goals.filter(|&goal| is_inside(goal, volume.sides)).map(|goal| self.cell(goal));
        on_grid.copy_from(query, self.cell(query.from), cells);
        if let Some(rest) = query.budget.beside_tables(self.table_bytes(volume, query)) {
            on_grid.budget = rest;
        }
        (on_grid.options.within, on_grid.options.nearest) = (0.0, false);
    }
}

impl FloorSearch {
    pub fn build_tables(
        (volume, layout): (&Volume, Layout),
        query: &Query<Voxel>,
        slice: &mut Slice,
    ) -> Result<(), Unfinished> {
        let mut on_grid = Query::everywhere([0; 2]);
        layout.translate(volume, query, &mut on_grid);
        volume.floor_grid(layout, slice)?.build_tables(&on_grid, slice)
    }

    /// Takes the query that the other methods work on.
    pub fn set_query(
        &mut self,
        (volume, layout): (&Volume, Layout),
        query: &Query<Voxel>,
        monitor: Monitor,
    ) -> Result<(), Error> {
        // A grid that is still held here would be copied by its repair.
        self.grid = None;
        self.grid = Some(Slice::unlimited(monitor, |slice| volume.floor_grid(layout, slice))?);
        (self.layout, self.table_bytes) = (layout, layout.table_bytes(volume, query));
        layout.translate(volume, query, &mut self.query);
        Ok(())
    }

    pub fn reachable(&mut self) -> Result<Option<bool>, Error> {
        held(&self.grid).reachable(&self.query, &mut self.scratch)
    }

    pub fn begin(&mut self) -> Result<(Algorithm, Option<Reason>), Error> {
        let begun = held(&self.grid).begin(&self.query, &mut self.scratch)?;
        self.answer.algorithm = begun.0;
        self.answer.waypoints.clear();
        Ok(begun)
    }

    pub fn advance(&mut self, run: Run<'_, '_, Voxel>) -> Result<Progress, Error> {
        let (Run { budget, slice, tracer, answer, so_far }, layout) = (run, self.layout);
        let mut tracer =
            tracer.map(|tracer| move |event: Event<Cell>| tracer(event.map(|at| layout.voxel(at))));
        let (tracer, found) = (tracer.as_mut().map(|tracer| tracer as _), &mut self.answer);
        found.links.clear();
        let rest = budget.beside_tables(self.table_bytes);
        let budget = rest.as_ref().unwrap_or(budget);
        let run = Run { budget, slice, tracer, answer: answer.is_some().then_some(found), so_far };
        let progress = held(&self.grid).advance(&mut self.scratch, run)?;
        if let Some(answer) = answer {
            let Answer { verdict, algorithm, stats, path, waypoints, links, .. } = &mut self.answer;
            (answer.verdict, answer.algorithm, answer.stats) = (*verdict, *algorithm, *stats);
            layout.list_voxels(path, &mut answer.path);
            layout.list_voxels(waypoints, &mut answer.waypoints);
            std::mem::swap(links, &mut answer.links);
        }
        Ok(progress)
    }

    pub fn take_leg(&mut self, leg: &mut Vec<Voxel>) -> bool {
        self.answer.path.clear();
        let has_legs = held(&self.grid).take_leg(&mut self.scratch, &mut self.answer.path);
        self.layout.list_voxels(&self.answer.path, leg);
        has_legs
    }

    pub fn forget(&mut self) {
        Grid::forget(&mut self.scratch);
    }
}

fn held(grid: &Option<Grid>) -> &Grid {
    grid.as_ref().expect("the query is set first")
}
