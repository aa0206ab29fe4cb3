//! A grid as D* Lite and flow fields see it.

use std::sync::Arc;

use super::Cell;
use super::map::{Grid, UnitGrid, view_bytes};
use super::moves::{CornerRule, MoveSet, Steps};
use super::storage::{CellStorage, Chunk, heading_between, headings, offset, shift};
use crate::error::Error;
use crate::hex::HexLayout;
use crate::lattice::{ClearPositions, Lattice, LatticeMetric, MoveRules, MovementModel, OFFSETS};
use crate::query::{Options, Query};
use crate::replan::{BATCH, Distances, FlowMap, FlowSupport, HeldLinks, PAGE, ReplanMap};
use crate::search::{Cost, fixed};
use crate::terrain::{CUSTOM_COST, WALL};
use crate::util::slice::{Slice, Unfinished};

/// The side of a page.
const SIDE: usize = PAGE.isqrt();

#[derive(Clone)]
pub struct ReplanGrid {
    /// The unit's view.
    grid: Grid,
    links: HeldLinks<2>,
    rule: CornerRule,
    steps: Steps,
    movement: MovementModel<2>,
    clear: ClearPositions<2>,
    /// Made when a flow field first needs it.
    scratch: Option<Box<RelaxScratch>>,
    metric: LatticeMetric,
    /// True if the chunks' tables give every move: there are no hexes, overlay, links or passages.
    is_square: bool,
    /// Pages in a row.
    stride: usize,
}

/// What `relax_bare_cells` keeps from one batch to the next.
#[derive(Clone)]
struct RelaxScratch {
    /// The steps into a cell of each cost up to 9.
    by_digit: [[u64; 2]; 10],
    /// For each cell of the batch, its offers and its moves.
    ways: [([u64; 2], u8); BATCH],
    lowered: [(u64, Cell); 8 * BATCH],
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
        Self {
            // Keys that were rounded in floating point cannot be corrected when the start moves.
            metric: if is_informed && movement.units.fits_every_path {
                LatticeMetric::of(&movement, grid.storage().stats.costs.0, 0)
            } else {
                LatticeMetric::default()
            },
            is_square: movement.is_square(links),
            stride: grid.width().div_ceil(SIDE),
            grid: grid.clone(),
            links: HeldLinks::new(links),
            rule,
            steps,
            movement,
            clear: ClearPositions::default(),
            scratch: None,
        }
    }

    #[inline(always)]
    fn rules(&self) -> MoveRules<'_, CellStorage, 2> {
        MoveRules {
            lattice: self.grid.storage(),
            links: &self.links.links,
            movement: &self.movement,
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
                .for_each(|(other, cost)| each(other, self.links.widened(cost)));
        } else {
            let (moves, costs) = self.steps.open(rules, cell, u8::MAX);
            for heading in headings(moves) {
                let entered = if backward { own } else { costs[usize::from(heading)] };
                each(
                    shift(cell, heading, 1),
                    self.links.widened(self.movement.units.step(heading, entered)),
                );
            }
        }
        self.each_link(cell, backward, each);
    }

    #[inline(always)]
    fn each_link(&self, cell: Cell, backward: bool, mut each: impl FnMut(Cell, u64)) {
        if self.links.has_links() {
            let links = self.rules().links_at(cell, backward);
            links.for_each(|(other, cost)| each(other, self.links.counted(cost)));
        }
    }

    /// What a straight and a diagonal step into a cell of this cost add to a value.
    #[inline(always)]
    fn steps_into(&self, cost: f64) -> [u64; 2] {
        let step = |heading| self.links.widened(self.movement.units.step(heading, cost));
        [step(0), step(1)]
    }

    /// Offers the steps into up to `BATCH` cells to their neighbours. No passage or overlay may be near
    /// them, and no offer may pass the field's limit. Which neighbours take an offer is too hard for a
    /// processor to predict, so nothing branches on it.
    #[inline(never)]
    fn relax_bare_cells(
        &self,
        entries: &[(u64, Cell)],
        scratch: &mut RelaxScratch,
        field: &mut Distances<Self>,
    ) {
        let RelaxScratch { by_digit, ways, lowered } = scratch;
        // In a loop of their own, the reads of the chunks can wait for memory side by side.
        for (way, &(value, cell)) in ways.iter_mut().zip(entries) {
            let chunk = self.grid.storage().chunk(cell);
            let [straight, diagonal] = match chunk.classes[offset(cell)] {
                CUSTOM_COST => self.steps_into(chunk.cost(offset(cell))),
                class => {
                    by_digit[usize::from(if class.is_ascii_digit() { class - b'0' } else { 1 })]
                }
            };
            *way = (
                [value + straight, value + diagonal],
                self.steps.legal(cell, chunk.free_neighbours[offset(cell)]),
            );
        }
        let (mut count, mut stale) = (0, 0);
        let mut offer = |known: &mut u64, is_legal: bool, entry: (u64, Cell)| {
            let is_lower = is_legal & (entry.0 < *known);
            *known = std::hint::select_unpredictable(is_lower, entry.0, *known);
            lowered[count % (8 * BATCH)] = entry;
            count += usize::from(is_lower);
        };
        for (&(value, cell @ [x, y]), &(offers, moves)) in entries.iter().zip(&*ways) {
            let (page, at) = field.page_mut(self, cell);
            let is_stale = page[at] != value;
            let moves = moves * u8::from(!is_stale);
            stale += u64::from(is_stale);
            let is_inner = |at: i32| (1..SIDE - 1).contains(&(at as usize % SIDE));
            if is_inner(x) & is_inner(y) {
                let around = &mut page[at - SIDE - 1..][..2 * SIDE + 3];
                for (heading, [dx, dy]) in OFFSETS.into_iter().enumerate() {
                    let known = &mut around[((1 + dy) * SIDE as i32 + 1 + dx) as usize];
                    offer(
                        known,
                        moves >> heading & 1 != 0,
                        (offers[heading % 2], [x + dx, y + dy]),
                    );
                }
            } else {
                for heading in headings(moves) {
                    let next = shift(cell, heading, 1);
                    let (page, at) = field.page_mut(self, next);
                    offer(&mut page[at], true, (offers[usize::from(heading % 2)], next));
                }
            }
        }
        lowered[..count].iter().for_each(|&(value, cell)| field.open(cell, value));
        field.stats.expanded += entries.len() as u64 - stale;
        field.stats.stale += stale;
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
    type CostKey = (Cell, CornerRule, Option<HexLayout>, ([f64; 2], f64), Cell, HeldLinks<2>);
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
        changed.extend(self.links.links.all().map(|([from, _], _)| from));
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
        self.links.widened(straight.min(diagonal))
    }

    fn expand_all(&mut self, entries: &mut Vec<(u64, Cell)>, field: &mut Distances<Self>) -> u64 {
        let [straight, diagonal] = self.steps_into(self.grid.storage().stats.costs.1);
        let highest = entries.iter().fold(0, |highest, entry| entry.0.max(highest));
        let is_in_range = highest.plus(straight.max(diagonal)) <= field.limit().min(fixed::MAX);
        let (mut work, sides) = (0, self.grid.storage().sides());
        if !(is_in_range && self.movement.overlay.is_none() && self.links.links.is_empty()) {
            entries.retain(|&(value, cell)| {
                let is_bare = is_in_range
                    && !self.rules().is_near_passage(cell)
                    && (self.movement.overlay.is_none()
                        || self.clear.contains(&self.movement, sides, cell));
                if !is_bare {
                    work += field.expand(self, cell, value);
                } else if self.links.has_links() && value == field.value(self, cell) {
                    self.each_link(cell, true, |before, cost| {
                        field.offer(self, before, value.plus(cost))
                    });
                    work += 1;
                }
                is_bare
            });
        }
        if !entries.is_empty() {
            let mut scratch = self.scratch.take().unwrap_or_else(|| {
                let by_digit = std::array::from_fn(|cost| self.steps_into(cost as f64));
                Box::new(RelaxScratch {
                    by_digit,
                    ways: [Default::default(); BATCH],
                    lowered: [Default::default(); 8 * BATCH],
                })
            });
            self.relax_bare_cells(entries, &mut scratch, field);
            self.scratch = Some(scratch);
        }
        let overlay_work =
            self.movement.overlay.as_ref().map_or(0, |_| self.movement.covered_cells() / 8);
        work + entries.len() as u64 * (1 + overlay_work)
    }

    /// Only the neighbours that would take an offer are looked up in the overlay.
    #[inline(never)]
    fn relax(&mut self, cell: Cell, value: u64, field: &mut Distances<Self>) -> u64 {
        let rules = self.rules();
        if rules.is_near_passage(cell) {
            self.each_move(cell, true, |before, cost| field.offer(self, before, value.plus(cost)));
            return self.work(cell);
        }
        let offers = self.steps_into(rules.entry_cost(cell)).map(|step| value.plus(step));
        let offer = |heading: u8| offers[usize::from(heading % 2)];
        let legal = self.steps.legal(cell, rules.lattice.free_neighbours(cell) as u8);
        let wanted = headings(legal).fold(0, |wanted, heading| {
            wanted
                | u8::from(offer(heading) < field.value(self, shift(cell, heading, 1))) << heading
        });
        for heading in headings(self.steps.open(rules, cell, wanted).0) {
            field.lower(self, shift(cell, heading, 1), offer(heading));
        }
        self.each_link(cell, true, |before, cost| field.offer(self, before, value.plus(cost)));
        self.work(cell)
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
        self.movement.units.report(self.links.narrowed(cost))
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
        let (view, move_set) = (self.view_in(query, slice)?, MoveSet::of(&query.options));
        let grid @ UnitGrid { links, .. } = UnitGrid::new(self, &view);
        let (mut movement, storage) = (grid.movement(query)?, grid.view.storage());
        movement.start = None;
        if links.has_links() {
            // Leave room for the bits that count links.
            let extra =
                (storage.stats.total + movement.max_extra_cost(links)) * HeldLinks::<2>::ROOM;
            movement.units = move_set.units_with(storage, extra, links.min_cost())?;
        }
        let settings =
            ReplanSettings { is_informed: false, ..ReplanSettings::new(movement, &query.options) };
        Ok(ReplanGrid::new(grid, settings))
    }

    fn table_bytes(&self, query: &Query<Cell>) -> usize {
        view_bytes(self.storage(), query)
    }

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        self.storage().contains(cell)
    }

    fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
