//! A grid as D* Lite and flow fields see it.

use std::sync::Arc;

use super::Cell;
use super::chunk::{Chunk, offset};
use super::indexes::Cover;
use super::layout::Layout;
use super::map::Grid;
use super::moves::{Rule, heading_of, headings, shift};
use super::sweep::sweep;
use crate::error::Error;
use crate::hex::HexLayout;
use crate::lattice::{Gait, Gauge, Links, Mover, plus};
use crate::query::Query;
use crate::replan::{FlowMap, Flows, PAGE, World};
use crate::search::Cost;
use crate::terrain::WALL;

/// The side of a page.
const SIDE: usize = PAGE.isqrt();

/// Low bits of a cost that count the links on the way, where there are any. A value must rise with
/// every move, and a link may be free.
const LINK_BITS: u32 = 8;

#[derive(Clone)]
pub struct GridWorld {
    /// The unit's view.
    grid: Grid,
    links: Same,
    rule: Rule,
    gait: Gait<2>,
    gauge: Gauge,
    /// Whether the tables of the chunks give every move.
    is_square: bool,
    link_bits: u32,
    /// Pages in a row.
    stride: usize,
}

/// Links that are equal only to themselves. An edit must copy them while they are held here.
#[derive(Clone)]
pub struct Same(Arc<Links<2>>);

impl PartialEq for Same {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl GridWorld {
    /// Of a grid and the unit's view of it.
    pub fn new([base, grid]: [&Grid; 2], rule: Rule, gait: Gait<2>, is_informed: bool) -> Self {
        let links = Arc::clone(&base.0.links);
        Self {
            gauge: if is_informed {
                Gauge::of(&gait, grid.0.census.costs.0, 0)
            } else {
                Gauge::default()
            },
            is_square: gait.is_square(&links),
            link_bits: if links.has_links() { LINK_BITS } else { 0 },
            stride: grid.width().div_ceil(SIDE),
            grid: grid.clone(),
            links: Same(links),
            rule,
            gait,
        }
    }

    fn mover(&self) -> Mover<'_, Layout, 2> {
        Mover { lattice: &self.grid.0, links: &self.links.0, gait: &self.gait }
    }

    /// Each move from a cell or, `backward`, into it, under any options.
    fn each_move(&self, cell: Cell, backward: bool, mut each: impl FnMut(Cell, u64)) {
        let mover = self.mover();
        let widened = |cost: u64| cost.saturating_mul(1 << self.link_bits).min(u64::CAP);
        if !mover.is_free(cell) {
            return;
        }
        for other in self.gait.offsets(cell).map(|offset| plus(cell, offset)) {
            let cost = if backward {
                mover.step(other, cell).filter(|_| mover.is_free(other))
            } else {
                mover.step(cell, other)
            };
            cost.into_iter().for_each(|cost| each(other, widened(cost)));
        }
        for (other, cost) in mover.links_at(cell, backward) {
            each(other, widened(cost) + 1);
        }
    }

    fn origin(&self, page: usize) -> Cell {
        [page % self.stride, page / self.stride].map(|place| (place * SIDE) as i32)
    }

    #[inline(always)]
    fn moves(&self, cell: Cell) -> u8 {
        if self.is_free(cell) { self.rule.legal_at(&self.grid.0, cell) } else { 0 }
    }

    #[inline(always)]
    fn cost_into(&self, cell: Cell, heading: u8) -> u64 {
        let units = &self.gait.units;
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
    type Terms = ([usize; 2], Rule, Option<HexLayout>, [f64; 2], Cell, Same);
    type Aim = Gauge;

    fn terms(&self) -> Self::Terms {
        let Gait { hex, units, extent, .. } = self.gait;
        (
            [self.grid.width(), self.grid.height()],
            self.rule,
            hex,
            units.lengths,
            extent,
            self.links.clone(),
        )
    }

    fn aim(&self) -> Gauge {
        self.gauge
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
                let [was, is] = [old, new].map(|chunk| self.rule.legal(chunk.around[at]));
                let is_new_ground = ground(old) != ground(new);
                changed.extend(is_new_ground.then_some([x, y]));
                if has_value([x, y]) {
                    let is_all_new =
                        is_new_ground || !self.is_square && old.around[at] != new.around[at];
                    let moves = if is_all_new { was | is } else { was ^ is };
                    changed.extend(headings(moves).map(|heading| shift([x, y], heading, 1)));
                }
            }
        }
    }

    #[inline(always)]
    fn is_free(&self, cell: Cell) -> bool {
        if self.is_square { self.grid.0.class(cell) != WALL } else { self.mover().is_free(cell) }
    }

    fn list_unwatched(&self, changed: &mut Vec<Cell>) {
        changed.extend(self.links.0.all().map(|([from, _], _)| from));
    }

    #[inline(always)]
    fn each_move_from(&self, cell: Cell, mut each: impl FnMut(Cell, u64)) {
        if !self.is_square {
            return self.each_move(cell, false, each);
        }
        for heading in headings(self.moves(cell)) {
            let next = shift(cell, heading, 1);
            each(next, self.cost_into(next, heading));
        }
    }

    #[inline(always)]
    fn each_move_into(&self, cell: Cell, mut each: impl FnMut(Cell, u64)) {
        if !self.is_square {
            return self.each_move(cell, true, each);
        }
        let costs = [0, 1].map(|heading| self.cost_into(cell, heading));
        for heading in headings(self.moves(cell)) {
            each(shift(cell, heading, 1), costs[usize::from(heading % 2)]);
        }
    }

    #[inline]
    fn straight_on(&self, from: Cell, to: Cell) -> Option<(Cell, u64)> {
        let heading = heading_of(to[0] - from[0], to[1] - from[1]);
        let next = shift(to, heading, 1);
        (self.is_square && u32::from(self.moves(to)) >> heading & 1 != 0)
            .then(|| (next, self.cost_into(next, heading)))
    }

    #[inline(always)]
    fn estimate(&self, from: Cell, to: Cell) -> u64 {
        self.gauge.between(from, to)
    }

    #[inline(always)]
    fn rank(&self, start: Cell, cell: Cell, _: u64) -> u32 {
        start[0].abs_diff(cell[0]) + start[1].abs_diff(cell[1])
    }

    fn check(&self) -> Result<(), Error> {
        self.gait.check()
    }

    #[inline]
    fn report(&self, cost: u64) -> f64 {
        self.gait.units.report(cost >> self.link_bits)
    }
}

impl FlowMap for Grid {}

impl Flows<Cell> for Grid {
    type World = GridWorld;

    fn world(&self, query: &Query<Cell>, goals: &[Cell]) -> Result<GridWorld, Error> {
        goals.iter().try_for_each(|&goal| self.check_bounds("goal", goal))?;
        if query.options.is_any_angle() {
            return Err(Error::invalid_option(
                "moves cannot be any for a flow field, which leads from cell to cell; use 8",
            ));
        }
        let ((mut gait, view), cover) = (self.unit(query)?, Cover::of(&query.options));
        let (grid, links) = (view.as_ref().unwrap_or(self), &self.0.links);
        gait.start = None;
        if links.has_links() {
            let across = grid.0.census.total + gait.most_added(links);
            gait.units = cover.units_with(&grid.0, across * f64::from(2 << LINK_BITS))?;
        }
        Ok(GridWorld::new([self, grid], cover.rule, gait, false))
    }

    #[inline]
    fn contains(world: &GridWorld, cell: Cell) -> bool {
        world.grid.0.contains(cell)
    }

    fn sweep_work(world: &GridWorld) -> Option<u64> {
        (world.is_square && world.gait.units.fits_every_path).then_some(world.grid.free_cells())
    }

    fn sweep(world: &GridWorld, goals: &[Cell], mut each: impl FnMut(Cell, u64)) {
        let goals = goals.iter().copied().filter(|&goal| world.is_free(goal));
        sweep(&world.grid.0, (world.rule, world.gait.units), goals, true, |&cell, g| each(cell, g));
    }
}
