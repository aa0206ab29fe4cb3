//! Expanding one block: settling its costs, and offering them to the blocks around it and past its links.

use rustc_hash::FxHashMap;

use super::block::{Block, BlockCost, LAST, SIDE, place, set_side, side, step_across};
use super::distance::SideDistance;
use super::scale::Scale;
use super::search::BlockMap;
use super::store::BlockTable;
use crate::grid::Cell;
use crate::grid::storage::{headings, shift, turn};
use crate::util::lanes::{Job, Lanes, Number};

/// The work of an expansion, of each of its passes, and of each block that it reads from the map.
const WORK: [u64; 3] = [5, 3, 2];

/// What a search knows besides the costs in its blocks.
#[derive(Clone, Default)]
pub struct Frontier {
    pub table: BlockTable,
    /// The block that each usable link leaves, its ends and its cost. Sorted.
    pub links: Vec<(Cell, [Cell; 2], u64)>,
    /// For a cell that a link has made cheaper, where the last such link came from.
    pub link_parents: FxHashMap<Cell, Cell>,
    /// The lowest cost of a goal so far.
    pub best: u64,
    /// The nodes that the last expansion has for the kernel, with their costs.
    pub successors: Vec<(Cell, u64)>,
    pub work: u64,
    /// Set once a cost is over the limit of its scale.
    pub is_near_overflow: bool,
}

pub struct Expansion<'a, S: Scale> {
    pub map: &'a BlockMap<'a>,
    pub scale: &'a S,
    pub distance: &'a SideDistance<S::Cost>,
    /// Those past the table's length are left from earlier searches.
    pub blocks: &'a mut Vec<Block<S::Cost>>,
    pub frontier: &'a mut Frontier,
    /// Any cell of the block. If no block is reached yet, it is the start.
    pub cell: Cell,
}

impl<S: Scale> Job<S::Cost> for &mut Expansion<'_, S> {
    #[inline(always)]
    fn run<L: Lanes<Number = S::Cost>>(self) {
        let is_start = self.frontier.table.len == 0;
        let slot = self.reach(self.cell);
        let block = &mut self.blocks[slot];
        if is_start {
            let [x, y] = place(self.cell);
            block.g[y][x] = 0.into();
        } else if block.state.f.take().is_none() {
            // A node with a lower f has had the block expanded.
            return;
        }
        self.frontier.work += WORK[0] + WORK[1] * block.settle::<L>();
        self.cross_side::<L, 0>(slot);
        self.cross_side::<L, 2>(slot);
        self.cross_side::<L, 4>(slot);
        self.cross_side::<L, 6>(slot);
        self.cross_corner(slot, 1, [LAST, LAST]);
        self.cross_corner(slot, 3, [0, LAST]);
        self.cross_corner(slot, 5, [0, 0]);
        self.cross_corner(slot, 7, [LAST, 0]);
        if !self.frontier.links.is_empty() {
            self.follow_links(slot);
        }
        if self.blocks[slot].state.goals != 0 {
            self.reach_goal(slot);
        }
    }
}

/// Adds the block that a cell is in to a search.
struct Loading<'a, 'b, S: Scale>(&'a mut Expansion<'b, S>, Cell);

impl<S: Scale> Job<S::Cost> for Loading<'_, '_, S> {
    #[inline(always)]
    fn run<L: Lanes<Number = S::Cost>>(self) {
        let Self(Expansion { map, scale, blocks, frontier, .. }, cell) = self;
        let slot = frontier.table.add(map.rules.lattice, cell);
        if slot == blocks.len() {
            blocks.push(Block::default());
        }
        blocks[slot].load(map, **scale, cell);
        frontier.work += WORK[2];
    }
}

impl<S: Scale> Expansion<'_, S> {
    /// The slot of the block that a cell is in.
    #[inline(always)]
    fn reach(&mut self, cell: Cell) -> usize {
        match self.frontier.table.find(self.map.rules.lattice, cell) {
            Some(slot) => slot,
            None => self.load(cell),
        }
    }

    #[inline(never)]
    fn load(&mut self, cell: Cell) -> usize {
        S::Cost::run(Loading(self, cell));
        self.frontier.table.len - 1
    }

    #[inline(always)]
    fn cross_side<L: Lanes<Number = S::Cost>, const HEADING: u8>(&mut self, slot: usize) {
        let (block, infinite) = (&self.blocks[slot], L::splat(S::Cost::INFINITE));
        let from = L::new(side(&block.g, HEADING));
        if block.state.exits >> HEADING & 1 == 0 || from.below(infinite) == 0 {
            return;
        }
        let (back, is_row) = (turn(HEADING, 4), HEADING % 4 == 2);
        let first = shift(block.state.origin, HEADING, if HEADING < 4 { SIDE as i32 } else { 1 });
        let next = self.reach(first);
        let block = &mut self.blocks[next];
        let old = L::new(side(&block.g, back));
        if from.min(from.rotate::<1>()).min(from.rotate::<LAST>()).below(old) == 0 {
            return;
        }
        let prices = [L::new(side(&block.prices[0], back)), L::new(side(&block.prices[1], back))];
        let diagonals = [[5, 3], [5, 7], [7, 1], [3, 1]][usize::from(HEADING / 2)];
        let new = old.min(step_across(from, prices, side(&block.moves, back), diagonals));
        let improved = new.below(old);
        if improved == 0 {
            return;
        }
        set_side(&mut block.g, back, new.get());
        self.frontier.is_near_overflow |= improved & L::splat(self.scale.limit()).below(new) != 0;
        let cell = |lane: usize| shift(first, if is_row { 0 } else { 2 }, lane as i32);
        let g = new.get();
        let lane = if self.map.has_only_goal() {
            let mut h = self.distance.along::<L>(first, is_row);
            if self.map.has_landmarks() {
                let bound =
                    |lane| self.scale.open_ground()[0].times(block.bound_at(cell(lane)).into());
                let (a, b) = (bound(0), bound(LAST));
                h = h.max(L::new([a, a, a, a, b, b, b, b]));
            }
            lowest_lane(improved, new.plus(h))
        } else {
            let block = &*block;
            let f = |&lane: &usize| {
                self.scale.to_units(g[lane])
                    + self.map.estimate(cell(lane), block.bound_at(cell(lane)))
            };
            headings(improved).map(usize::from).min_by_key(f).unwrap_or(0)
        };
        let spreads_down = if is_row { HEADING == 2 } else { g[1].min(g[3]) <= g[4].min(g[6]) };
        self.open(next, cell(lane), g[lane], spreads_down);
    }

    #[inline(always)]
    fn cross_corner(&mut self, slot: usize, heading: u8, [x, y]: [usize; 2]) {
        let block = &self.blocks[slot];
        let (g, [left, top]) = (block.g[y][x], block.state.origin);
        if block.moves[y][x] >> heading & 1 != 0 && g < S::Cost::INFINITE {
            let cell = shift([left + x as i32, top + y as i32], heading, 1);
            let next = self.reach(cell);
            let block = &self.blocks[next];
            let g = g.plus(block.price_at(cell, heading));
            if g < block.g_at(cell) {
                self.lower(next, cell, g);
            }
        }
    }

    #[inline(never)]
    fn follow_links(&mut self, slot: usize) {
        let origin = self.blocks[slot].state.origin;
        let mut at = self.frontier.links.partition_point(|link| link.0 < origin);
        while let Some(&(_, [from, to], cost)) =
            self.frontier.links.get(at).filter(|link| link.0 == origin)
        {
            let g = self.blocks[slot].g_at(from);
            if g < S::Cost::INFINITE {
                let (next, g) = (self.reach(to), g.plus(self.scale.of_link(cost)));
                if g < self.blocks[next].g_at(to) {
                    self.frontier.link_parents.insert(to, from);
                    self.lower(next, to, g);
                }
            }
            (at, self.frontier.work) = (at + 1, self.frontier.work + 1);
        }
    }

    /// Gives one cell a lower cost.
    #[inline(never)]
    fn lower(&mut self, slot: usize, cell: Cell, g: S::Cost) {
        let [x, y] = place(cell);
        self.blocks[slot].g[y][x] = g;
        self.frontier.is_near_overflow |= g > self.scale.limit();
        self.open(slot, cell, g, y < SIDE / 2);
    }

    /// Makes a cell the node of its block, unless that has one with as low an f.
    #[inline(always)]
    fn open(&mut self, slot: usize, cell: Cell, g: S::Cost, spreads_down: bool) {
        let (g, h) =
            (self.scale.to_units(g), self.map.estimate(cell, self.blocks[slot].bound_at(cell)));
        let state = &mut self.blocks[slot].state;
        if state.f.is_none_or(|f| g + h < f) {
            (state.f, state.spreads_down) = (Some(g + h), spreads_down);
            self.frontier.successors.push((cell, g));
        }
    }

    /// Makes the cheapest goal in a block a node, if it is the cheapest so far.
    #[inline(never)]
    fn reach_goal(&mut self, slot: usize) {
        let Block { g, state, .. } = &self.blocks[slot];
        let goals = (0..SIDE * SIDE).filter(|at| state.goals >> at & 1 != 0);
        let cheapest = goals.map(|at| (g[at / SIDE][at % SIDE], at)).min();
        if let Some((g, at)) = cheapest.filter(|goal| goal.0 < S::Cost::INFINITE)
            && self.scale.to_units(g) < self.frontier.best
        {
            self.frontier.best = self.scale.to_units(g);
            let cell = [state.origin[0] + (at % SIDE) as i32, state.origin[1] + (at / SIDE) as i32];
            self.frontier.successors.push((cell, self.frontier.best));
        }
    }
}

/// Of a set of lanes, the one with the lowest value.
#[inline(always)]
fn lowest_lane<L: Lanes<Number: BlockCost>>(set: u8, values: L) -> usize {
    // The top bit of each byte is set if its lane is in the set.
    let bytes = (u64::from_le_bytes([set; SIDE]) & 0x8040_2010_0804_0201) + 0x7F7F_7F7F_7F7F_7F7F;
    let values = values.keep_if(bytes.to_le_bytes(), 7, L::splat(L::Number::MAX));
    let least = values.min(values.rotate::<4>());
    let least = least.min(least.rotate::<2>());
    least.min(least.rotate::<1>()).below(values).trailing_ones() as usize % SIDE
}
