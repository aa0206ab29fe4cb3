//! A grid as D* Lite and flow fields see it.

use std::sync::Arc;

use super::Cell;
use super::map::{Grid, UnitGrid};
use super::moves::{CornerRule, MoveSet, Steps};
use super::storage::{CellStorage, Chunk, heading_between, headings, offset, shift};
use crate::error::Error;
use crate::hex::HexLayout;
use crate::lattice::{
    ClearPositions, Lattice, LatticeMetric, Links, MoveRules, MovementModel, OFFSETS,
};
use crate::query::{Options, Query};
use crate::replan::{Distances, FlowMap, FlowSupport, PAGE, ReplanMap};
use crate::search::{Cost, Engine, fixed};
use crate::terrain::WALL;
use crate::util::slice::{Slice, Unfinished};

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
    steps: Steps,
    movement: MovementModel<2>,
    clear: ClearPositions<2>,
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
    steps: Steps,
    movement: MovementModel<2>,
    is_informed: bool,
}

impl ReplanSettings {
    pub fn new(movement: MovementModel<2>, options: &Options) -> Self {
        let rule = CornerRule::of(options);
        Self {
            rule,
            steps: Steps::new(rule, &movement),
            movement,
            is_informed: options.heuristic.auto,
        }
    }
}

impl ReplanGrid {
    pub fn new(UnitGrid { view: grid, links, .. }: UnitGrid, settings: ReplanSettings) -> Self {
        let ReplanSettings { rule, steps, movement, is_informed } = settings;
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
            steps,
            movement,
            clear: ClearPositions::default(),
        }
    }

    fn rules(&self) -> MoveRules<'_, CellStorage, 2> {
        MoveRules { lattice: self.grid.storage(), links: &self.links.0, movement: &self.movement }
    }

    /// A cost in units, with room for the bits that count links.
    #[inline(always)]
    fn widened(&self, cost: u64) -> u64 {
        if cost <= fixed::MAX >> self.link_bits {
            cost << self.link_bits
        } else {
            fixed::times(cost, f64::from(1 << self.link_bits))
        }
    }

    /// Calls `each` with every move from a cell, or with `backward` into it, under any options.
    #[inline(never)]
    fn each_move(&self, cell: Cell, backward: bool, mut each: impl FnMut(Cell, u64)) {
        let rules = self.rules();
        let own = rules.entry_cost(cell);
        if own.is_infinite() {
            return;
        } else if rules.is_near_passage(cell) {
            rules
                .steps_at(cell, backward)
                .for_each(|(other, cost)| each(other, self.widened(cost)));
        } else {
            let (moves, costs) = self.steps.open(rules, cell, u8::MAX);
            for heading in headings(moves) {
                let entered = if backward { own } else { costs[usize::from(heading)] };
                each(
                    shift(cell, heading, 1),
                    self.widened(self.movement.units.step(heading, entered)),
                );
            }
        }
        self.each_link(cell, backward, each);
    }

    #[inline(always)]
    fn each_link(&self, cell: Cell, backward: bool, mut each: impl FnMut(Cell, u64)) {
        if self.link_bits > 0 {
            let links = self.rules().links_at(cell, backward);
            links.for_each(|(other, cost)| each(other, self.widened(cost).plus(1)));
        }
    }

    /// [`ReplanMap::relax`] for the steps into a cell that no passage is near. `extra` is the overlay's
    /// cost there, or `None` if the overlay changes nothing around the cell.
    #[inline(always)]
    fn relax_steps(&self, cell: Cell, value: u64, extra: Option<f64>, field: &mut Distances<Self>) {
        let chunk = self.grid.storage().chunk(cell);
        let entered = chunk.cost(offset(cell)) + extra.unwrap_or(0.0);
        let offer = |heading| value.plus(self.widened(self.movement.units.step(heading, entered)));
        let offers = [offer(0), offer(1)];
        let mut moves = self.steps.legal(cell, chunk.free_neighbours[offset(cell)]);
        let is_inside_page = |at: i32| (1..SIDE - 1).contains(&(at as usize % SIDE));
        let mut lower = 0;
        if is_inside_page(cell[0]) && is_inside_page(cell[1]) {
            let (page, at) = field.page(self, cell);
            for (heading, [dx, dy]) in OFFSETS.into_iter().enumerate() {
                let place = at.wrapping_add_signed((dy * SIDE as i32 + dx) as isize) % PAGE;
                lower |= u8::from(offers[heading % 2] < page[place]) << heading;
            }
        } else {
            for heading in headings(moves) {
                let known = field.value(self, shift(cell, heading, 1));
                lower |= u8::from(offers[usize::from(heading % 2)] < known) << heading;
            }
        }
        moves &= lower;
        if extra.is_some() {
            moves = self.steps.open(self.rules(), cell, moves).0;
        }
        for heading in headings(moves) {
            field.lower(self, shift(cell, heading, 1), offers[usize::from(heading % 2)]);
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
    fn work(&self, cell: Cell) -> u64 {
        let rules = self.rules();
        match self.movement.overlay {
            _ if self.is_square => 2,
            _ if rules.is_near_passage(cell) => 8 * (1 + self.movement.covered_cells()),
            Some(_) => 3 + self.movement.covered_cells(),
            None => 3,
        }
    }

    fn cheapest_step(&self) -> u64 {
        let [straight, diagonal] = self.movement.units.cheapest;
        self.widened(straight.min(diagonal))
    }

    #[inline(always)]
    fn relax(&mut self, cell: Cell, value: u64, field: &mut Distances<Self>) -> u64 {
        if self.rules().is_near_passage(cell) {
            self.each_move(cell, true, |before, cost| field.offer(self, before, value.plus(cost)));
            return self.work(cell);
        }
        let (movement, sides) = (&self.movement, self.grid.storage().sides());
        let mut work = 1 + u64::from(self.link_bits > 0);
        let mut extra = None;
        if movement.overlay.is_some() {
            let is_clear = self.clear.contains(movement, sides, cell);
            extra = (!is_clear).then(|| movement.overlay_cost(cell));
            work += if is_clear {
                movement.covered_cells() / 8
            } else {
                1 + movement.covered_cells() / 2
            };
        }
        self.relax_steps(cell, value, extra, field);
        self.each_link(cell, true, |before, cost| field.offer(self, before, value.plus(cost)));
        work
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

    fn world(
        &self,
        query: &Query<Cell>,
        goals: &[Cell],
        slice: &mut Slice,
    ) -> Result<ReplanGrid, Unfinished> {
        goals.iter().try_for_each(|&goal| self.check_bounds("goal", goal))?;
        if query.options.is_any_angle() {
            return Err(Error::invalid_option(
                "moves cannot be any for a flow field, which leads from cell to cell; use 8",
            )
            .into());
        }
        self.build_tables(&query.clone().algorithm(crate::query::Algorithm::Dijkstra), slice)?;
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
        let settings =
            ReplanSettings { is_informed: false, ..ReplanSettings::new(movement, &query.options) };
        Ok(ReplanGrid::new(grid, settings))
    }

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        self.storage().contains(cell)
    }

    fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
