//! A grid as D* Lite and flow fields see it.

use std::sync::Arc;

use super::Cell;
use super::map::{Grid, UnitGrid};
use super::moves::{CornerRule, MoveSet, sweep};
use super::storage::{CellStorage, Chunk, heading_between, headings, offset, shift};
use crate::error::Error;
use crate::hex::HexLayout;
use crate::lattice::{Lattice, LatticeMetric, Links, MoveRules, MovementModel, plus};
use crate::query::{Cancel, Options, Query};
use crate::replan::{FlowMap, FlowSupport, PAGE, ReplanMap};
use crate::search::{Cost, fixed};
use crate::terrain::WALL;

/// The side of a page.
const SIDE: usize = PAGE.isqrt();

/// On a grid with links, this many low bits of a cost count the links taken. The planner needs
/// every move to raise the cost, and a link may be free.
const LINK_BITS: u32 = 8;

#[derive(Clone)]
pub struct ReplanGrid {
    /// The unit's view.
    grid: Grid,
    links: LinksByIdentity,
    rule: CornerRule,
    movement: MovementModel<2>,
    metric: LatticeMetric,
    /// True if the chunks' tables give every move: there are no hexes, overlay, links or passages.
    is_square: bool,
    link_bits: u32,
    /// Pages in a row.
    stride: usize,
}

/// Links that are compared by pointer. Holding them makes an edit copy them, which changes it.
#[derive(Clone)]
pub struct LinksByIdentity(Arc<Links<2>>);

impl PartialEq for LinksByIdentity {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// What D* Lite needs of a query, apart from its ends.
#[derive(Clone)]
pub struct ReplanSettings {
    pub rule: CornerRule,
    movement: MovementModel<2>,
    is_informed: bool,
}

impl ReplanSettings {
    pub fn new(movement: MovementModel<2>, options: &Options) -> Self {
        Self { rule: CornerRule::of(options), movement, is_informed: options.heuristic.auto }
    }
}

impl ReplanGrid {
    pub fn new(UnitGrid { view: grid, links }: UnitGrid, settings: ReplanSettings) -> Self {
        let ReplanSettings { rule, movement, is_informed } = settings;
        let links = Arc::clone(links);
        Self {
            // Keys that were rounded in floating point cannot be corrected when the start moves.
            metric: if is_informed && movement.units.fits_every_path {
                LatticeMetric::of(&movement, grid.storage().stats.costs.0, 0)
            } else {
                LatticeMetric::default()
            },
            is_square: movement.is_square(&links),
            link_bits: if links.has_links() { LINK_BITS } else { 0 },
            stride: grid.width().div_ceil(SIDE),
            grid: grid.clone(),
            links: LinksByIdentity(links),
            rule,
            movement,
        }
    }

    fn rules(&self) -> MoveRules<'_, CellStorage, 2> {
        MoveRules { lattice: self.grid.storage(), links: &self.links.0, movement: &self.movement }
    }

    /// Calls `each` with every move from a cell, or with `backward` into it, under any options.
    fn each_move(&self, cell: Cell, backward: bool, mut each: impl FnMut(Cell, u64)) {
        let rules = self.rules();
        let widened = |cost: u64| {
            if cost <= fixed::MAX >> self.link_bits {
                cost << self.link_bits
            } else {
                fixed::times(cost, f64::from(1 << self.link_bits))
            }
        };
        if !rules.is_free(cell) {
            return;
        }
        for other in self.movement.offsets(cell).map(|offset| plus(cell, offset)) {
            let cost = if backward {
                rules.step(other, cell).filter(|_| rules.is_free(other))
            } else {
                rules.step(cell, other)
            };
            cost.into_iter().for_each(|cost| each(other, widened(cost)));
        }
        for (other, cost) in rules.links_at(cell, backward) {
            each(other, widened(cost).plus(1));
        }
    }

    fn origin(&self, page: usize) -> Cell {
        [page % self.stride, page / self.stride].map(|place| (place * SIDE) as i32)
    }

    #[inline(always)]
    fn moves(&self, cell: Cell) -> u8 {
        if self.is_free(cell) { self.rule.legal_at(self.grid.storage(), cell) } else { 0 }
    }

    #[inline(always)]
    fn cost_into(&self, cell: Cell, heading: u8) -> u64 {
        let units = &self.movement.units;
        match units.is_uniform {
            true => units.cheapest[usize::from(heading % 2)],
            false => units.step(heading, self.grid.storage().cost(cell)),
        }
    }
}

impl ReplanMap for ReplanGrid {
    type Node = Cell;
    type Cost = u64;
    type Value = u64;
    type Chunk = Chunk;
    type CostKey = (Cell, CornerRule, Option<HexLayout>, ([f64; 2], f64), Cell, LinksByIdentity);
    type HeuristicKey = LatticeMetric;

    fn cost_key(&self) -> Self::CostKey {
        let MovementModel { hex, units, extent, .. } = self.movement;
        let (size, scale) = (self.grid.storage().sides(), (units.lengths, units.factor));
        (size, self.rule, hex, scale, extent, self.links.clone())
    }

    fn heuristic_key(&self) -> LatticeMetric {
        self.metric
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
    fn chunk(&self, page: usize) -> &Arc<Chunk> {
        &self.grid.storage().chunks[self.grid.storage().chunk_index(self.origin(page))]
    }

    fn list_changes(
        &self,
        page: usize,
        old: &Chunk,
        has_value: impl Fn(Cell) -> bool,
        changed: &mut Vec<Cell>,
    ) {
        let [width, height] = self.grid.storage().sides();
        let (new, [left, top]) = (&**self.chunk(page), self.origin(page));
        let same_custom_costs = old.custom_costs.as_ref().map(Arc::as_ptr)
            == new.custom_costs.as_ref().map(Arc::as_ptr);
        for y in top..top + SIDE as i32 {
            let row = || offset([left, y])..offset([left, y]) + SIDE;
            if same_custom_costs
                && old.classes[row()] == new.classes[row()]
                && old.free_neighbours[row()] == new.free_neighbours[row()]
            {
                continue;
            }
            for (at, x) in row().zip(left..width).filter(|_| y < height) {
                let ground = |chunk: &Chunk| (chunk.classes[at] == WALL, chunk.cost(at));
                let [was, is] = [old, new].map(|chunk| self.rule.legal(chunk.free_neighbours[at]));
                let is_new_ground = ground(old) != ground(new);
                changed.extend(is_new_ground.then_some([x, y]));
                if has_value([x, y]) {
                    let is_all_new = is_new_ground
                        || !self.is_square && old.free_neighbours[at] != new.free_neighbours[at];
                    let moves = if is_all_new { was | is } else { was ^ is };
                    changed.extend(headings(moves).map(|heading| shift([x, y], heading, 1)));
                }
            }
        }
    }

    #[inline(always)]
    fn is_free(&self, cell: Cell) -> bool {
        if self.is_square {
            self.grid.storage().class(cell) != WALL
        } else {
            self.rules().is_free(cell)
        }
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
        let heading = heading_between(from, to);
        let next = shift(to, heading, 1);
        (self.is_square && u32::from(self.moves(to)) >> heading & 1 != 0)
            .then(|| (next, self.cost_into(next, heading)))
    }

    #[inline(always)]
    fn estimate(&self, from: Cell, to: Cell) -> u64 {
        self.metric.between(from, to)
    }

    #[inline(always)]
    fn rank(&self, start: Cell, cell: Cell, _: u64) -> u32 {
        start[0].abs_diff(cell[0]) + start[1].abs_diff(cell[1])
    }

    fn check(&self) -> Result<(), Error> {
        self.movement.check()
    }

    #[inline]
    fn report(&self, cost: u64) -> f64 {
        let cost = if cost <= fixed::MAX {
            cost >> self.link_bits
        } else {
            fixed::times(cost, 1.0 / f64::from(1 << self.link_bits))
        };
        self.movement.units.report(cost)
    }
}

impl FlowMap for Grid {}

impl FlowSupport<Cell> for Grid {
    type ReplanMap = ReplanGrid;

    fn world(&self, query: &Query<Cell>, goals: &[Cell]) -> Result<ReplanGrid, Error> {
        goals.iter().try_for_each(|&goal| self.check_bounds("goal", goal))?;
        if query.options.is_any_angle() {
            return Err(Error::invalid_option(
                "moves cannot be any for a flow field, which leads from cell to cell; use 8",
            ));
        }
        let (view, move_set) = (self.view(query)?, MoveSet::of(&query.options));
        let grid @ UnitGrid { links, .. } = UnitGrid::new(self, &view);
        let (mut movement, storage) = (grid.movement(query)?, grid.view.storage());
        movement.start = None;
        if links.has_links() {
            // Leave room for the bits that count links.
            let extra =
                (storage.stats.total + movement.max_extra_cost(links)) * f64::from(2 << LINK_BITS);
            movement.units = move_set.units_with(storage, extra, links.min_cost())?;
        }
        let settings = ReplanSettings { rule: move_set.rule, movement, is_informed: false };
        Ok(ReplanGrid::new(grid, settings))
    }

    #[inline]
    fn contains(world: &ReplanGrid, cell: Cell) -> bool {
        world.grid.storage().contains(cell)
    }

    fn sweep_work(world: &ReplanGrid) -> Option<u64> {
        (world.is_square && world.movement.units.fits_every_path).then_some(world.grid.free_cells())
    }

    fn sweep(
        world: &ReplanGrid,
        goals: &[Cell],
        cancel: Option<&Cancel>,
        mut each: impl FnMut(Cell, u64),
    ) -> Result<(), Error> {
        let goals = goals.iter().copied().filter(|&goal| world.is_free(goal));
        let moves = (world.rule, world.movement.units);
        sweep(world.grid.storage(), moves, goals, true, cancel, |&cell, g| each(cell, g))
    }
}
