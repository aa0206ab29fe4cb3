//! A grid as D* Lite and flow fields see it.

use std::sync::Arc;

use super::Cell;
use super::chunk::{Chunk, offset};
use super::indexes::Cover;
use super::map::Grid;
use super::moves::{Rule, heading_of, headings, shift};
use super::sweep::sweep;
use super::target::Linear;
use super::terrain::WALL;
use super::units::Units;
use crate::error::Error;
use crate::heuristic::Heuristic;
use crate::query::{Options, Query};
use crate::replan::{FlowMap, Flows, PAGE, World};

/// The side of a page.
const SIDE: usize = PAGE.isqrt();

#[derive(Clone)]
pub struct GridWorld {
    grid: Grid,
    view: View,
    /// Pages in a row.
    stride: usize,
}

/// What a query's options make of a grid.
#[derive(Clone, Copy)]
pub struct View {
    pub rule: Rule,
    units: Units,
    linear: Linear,
}

impl View {
    pub fn new(grid: &Grid, options: &Options) -> Result<Self, Error> {
        let cover = Cover::of(options);
        let units = cover.units(&grid.0)?;
        let is_informed = options.heuristic != Heuristic::ZERO;
        let linear =
            if is_informed { Linear::open_ground(units.cheapest) } else { Linear::default() };
        Ok(Self { rule: cover.rule, units, linear })
    }

    pub fn of(self, grid: &Grid) -> GridWorld {
        GridWorld { grid: grid.clone(), view: self, stride: grid.width().div_ceil(SIDE) }
    }
}

impl GridWorld {
    fn origin(&self, page: usize) -> Cell {
        [page % self.stride, page / self.stride].map(|place| (place * SIDE) as i32)
    }

    #[inline(always)]
    fn moves(&self, cell: Cell) -> u8 {
        if self.is_free(cell) { self.view.rule.legal_at(&self.grid.0, cell) } else { 0 }
    }

    #[inline(always)]
    fn cost_into(&self, cell: Cell, heading: u8) -> u64 {
        let units = &self.view.units;
        match units.is_uniform {
            true => units.cheapest[usize::from(heading % 2)],
            false => units.step(heading, self.grid.0.cost(cell)),
        }
    }
}

impl World for GridWorld {
    type Node = Cell;
    type Cost = u64;
    type Value = u64;
    type Part = Chunk;
    type Terms = ([usize; 2], Rule, [f64; 2]);
    type Aim = Linear;

    fn terms(&self) -> Self::Terms {
        ([self.grid.width(), self.grid.height()], self.view.rule, self.view.units.lengths)
    }

    fn aim(&self) -> Linear {
        self.view.linear
    }

    fn pages(&self) -> usize {
        self.stride * self.grid.height().div_ceil(SIDE)
    }

    #[inline(always)]
    fn locate(&self, cell: Cell) -> (usize, usize) {
        let [x, y] = cell.map(|i| i as u32 as usize);
        (y / SIDE * self.stride + x / SIDE, y % SIDE * SIDE + x % SIDE)
    }

    #[inline]
    fn part(&self, page: usize) -> &Arc<Chunk> {
        &self.grid.0.chunks[self.grid.0.chunk_index(self.origin(page))]
    }

    fn list_changes(
        &self,
        page: usize,
        old: &Chunk,
        has_value: impl Fn(Cell) -> bool,
        changed: &mut Vec<Cell>,
    ) {
        let (new, [left, top]) = (&**self.part(page), self.origin(page));
        let same_prices =
            old.prices.as_ref().map(Arc::as_ptr) == new.prices.as_ref().map(Arc::as_ptr);
        for y in top..top + SIDE as i32 {
            let row = || offset([left, y])..offset([left, y]) + SIDE;
            if same_prices
                && old.classes[row()] == new.classes[row()]
                && old.around[row()] == new.around[row()]
            {
                continue;
            }
            for (at, x) in row().zip(left..self.grid.0.width).filter(|_| y < self.grid.0.height) {
                let ground = |chunk: &Chunk| (chunk.classes[at] == WALL, chunk.cost(at));
                let [was, is] = [old, new].map(|chunk| self.view.rule.legal(chunk.around[at]));
                let is_new_ground = ground(old) != ground(new);
                changed.extend(is_new_ground.then_some([x, y]));
                if has_value([x, y]) {
                    let moves = if is_new_ground { was | is } else { was ^ is };
                    changed.extend(headings(moves).map(|heading| shift([x, y], heading, 1)));
                }
            }
        }
    }

    #[inline(always)]
    fn is_free(&self, cell: Cell) -> bool {
        self.grid.0.class(cell) != WALL
    }

    #[inline(always)]
    fn each_move_from(&self, cell: Cell, mut each: impl FnMut(Cell, u64)) {
        for heading in headings(self.moves(cell)) {
            let next = shift(cell, heading, 1);
            each(next, self.cost_into(next, heading));
        }
    }

    #[inline(always)]
    fn each_move_into(&self, cell: Cell, mut each: impl FnMut(Cell, u64)) {
        let costs = [0, 1].map(|heading| self.cost_into(cell, heading));
        for heading in headings(self.moves(cell)) {
            each(shift(cell, heading, 1), costs[usize::from(heading % 2)]);
        }
    }

    #[inline]
    fn straight_on(&self, from: Cell, to: Cell) -> Option<(Cell, u64)> {
        let heading = heading_of(to[0] - from[0], to[1] - from[1]);
        let next = shift(to, heading, 1);
        (u32::from(self.moves(to)) >> heading & 1 != 0)
            .then(|| (next, self.cost_into(next, heading)))
    }

    #[inline(always)]
    fn estimate(&self, from: Cell, to: Cell) -> u64 {
        self.view.linear.saturating_between(from, to)
    }

    #[inline(always)]
    fn rank(&self, start: Cell, cell: Cell, _: u64) -> u32 {
        start[0].abs_diff(cell[0]) + start[1].abs_diff(cell[1])
    }

    #[inline]
    fn report(&self, cost: u64) -> f64 {
        self.view.units.report(cost)
    }
}

impl FlowMap for Grid {}

impl Flows<Cell> for Grid {
    type World = GridWorld;

    fn world(&self, query: &Query<Cell>, goals: &[Cell]) -> Result<GridWorld, Error> {
        goals.iter().try_for_each(|&goal| self.check_bounds("goal", goal))?;
        Ok(View::new(self, &query.options)?.of(self))
    }

    #[inline]
    fn contains(world: &GridWorld, cell: Cell) -> bool {
        world.grid.0.contains(cell)
    }

    fn sweep_work(world: &GridWorld) -> Option<u64> {
        world.view.units.fits_every_path.then_some(world.grid.free_cells())
    }

    fn sweep(world: &GridWorld, goals: &[Cell], mut each: impl FnMut(Cell, u64)) {
        let goals = goals.iter().copied().filter(|&goal| world.is_free(goal));
        sweep(&world.grid.0, (world.view.rule, world.view.units), goals, true, |&cell, g| {
            each(cell, g)
        });
    }
}
