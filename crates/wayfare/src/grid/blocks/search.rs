//! Running a search of blocks on the kernel, and listing its path.

use std::array::from_fn;

use super::block::{Block, BlockCost, LAST, SIDE, Square};
use super::distance::SideDistance;
use super::expand::{Expansion, Frontier};
use super::scale::{Narrow, Scale};
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::index::IndexBound;
use crate::grid::moves::{CellVisit, CornerRule, Octile};
use crate::grid::storage::{CellStorage, STRAIGHT, headings, shift};
use crate::hex::{Axial, HexLayout};
use crate::lattice::{GoalHeuristic, Goals, MoveRules, MovementModel, OFFSETS, cells_in};
use crate::query::Points;
use crate::search::{
    Arena, Buckets, Expander, Kernel, NO_HEADING, Order, PairIndex, Progress, ROUNDING, Run,
    StopReason, Store, Target, Visit,
};
use crate::util::lanes::Number;

/// Listing this many cells of a path is one unit of work.
const CELLS_PER_UNIT: u64 = 3;

/// The moves of a query.
#[derive(Clone, Copy)]
pub struct BlockMoves {
    pub rule: CornerRule,
    /// For each cell of a block, the set of headings that lead to a neighbour. Hexes have six.
    pub neighbours: Square<u8>,
}

impl BlockMoves {
    fn new(rule: CornerRule, movement: &MovementModel<2>) -> Self {
        let of = |cell: Cell| {
            let is_move = |&heading: &u8| movement.has_move(cell, OFFSETS[usize::from(heading)]);
            (0..8).filter(is_move).fold(0, |set, heading| set | 1 << heading)
        };
        let sets = if movement.hex.is_some() {
            [[0, 0], [1, 0], [0, 1], [1, 1]].map(of)
        } else {
            [u8::MAX; 4]
        };
        Self { rule, neighbours: from_fn(|y| from_fn(|x| sets[y % 2 * 2 + x % 2])) }
    }
}

impl Default for BlockMoves {
    fn default() -> Self {
        Self { rule: CornerRule::Never, neighbours: Square::default() }
    }
}

/// The heuristic, but for the landmarks.
#[derive(Clone, Copy)]
enum Guide<'a> {
    Squares(Cell),
    Hexes(HexLayout, Axial),
    Any(&'a dyn Fn(Cell) -> u64),
}

/// What an expansion reads.
pub struct BlockMap<'a> {
    pub rules: MoveRules<'a, CellStorage, 2>,
    pub moves: &'a BlockMoves,
    goals: &'a Goals<2>,
    guide: Guide<'a>,
    open_ground: Octile,
    bound: &'a IndexBound,
    /// The landmarks' bounds are rounded down to whole moves, which both scales hold exactly. This is the
    /// number of those in a cost of 1, and the most that a bound may have.
    moves_per_cost: f64,
    most_moves: i32,
}

impl BlockMap<'_> {
    /// The heuristic at a cell, given the bound of its quarter.
    #[inline(always)]
    pub fn estimate(&self, cell: Cell, bound: i32) -> u64 {
        let distance = match self.guide {
            Guide::Squares(goal) => self.open_ground.between(cell, goal),
            Guide::Hexes(layout, goal) => {
                self.open_ground.at([layout.axial(cell).distance(goal).into(), 0])
            }
            Guide::Any(estimate) => estimate(cell),
        };
        distance.max(self.open_ground.at([bound as u64, 0]))
    }

    #[inline(always)]
    pub fn has_only_goal(&self) -> bool {
        !matches!(self.guide, Guide::Any(_))
    }

    #[inline(always)]
    pub fn has_landmarks(&self) -> bool {
        self.bound.has_landmarks()
    }

    /// The landmarks' bound for the quarter that a cell is in, in moves.
    #[inline(always)]
    pub fn bound_at(&self, cell: Cell) -> i32 {
        ((self.bound.of_quarter(self.rules.lattice, cell) * self.moves_per_cost) as i32)
            .min(self.most_moves)
    }

    /// A bit for each cell of a block at which the search may end.
    #[inline(always)]
    pub fn goals_in(&self, origin @ [left, top]: Cell) -> u64 {
        let last = origin.map(|at| at + LAST as i32);
        if !self.goals.may_be_in([origin, last]) {
            return 0;
        }
        let goals =
            cells_in(origin, last).filter(|&cell| self.goals.contains(self.rules.movement, cell));
        goals.fold(0, |set, [x, y]| set | 1 << ((y - top) * SIDE as i32 + x - left))
    }
}

impl Target<Cell, u64> for BlockMap<'_> {
    #[inline(always)]
    fn is_goal(&self, &cell: &Cell, _: u64) -> bool {
        self.goals.contains(self.rules.movement, cell)
    }

    #[inline(always)]
    fn estimate(&self, &cell: &Cell) -> u64 {
        BlockMap::estimate(self, cell, if self.has_landmarks() { self.bound_at(cell) } else { 0 })
    }

    fn report(&self, cost: u64) -> f64 {
        self.rules.movement.units.report(cost)
    }
}

#[derive(Clone, Default)]
pub struct BlockSearch {
    kernel: Kernel<Arena<Cell, u64, PairIndex>, Buckets<u32>>,
    moves: BlockMoves,
    most_moves: i32,
    costs: BlockCosts,
}

#[derive(Clone, Default)]
struct BlockCosts {
    frontier: Frontier,
    /// Present while the costs are in `narrow`. Otherwise they are in `wide`.
    scale: Option<Narrow>,
    narrow: Vec<Block<i32>>,
    wide: Vec<Block<i64>>,
    distances: (SideDistance<i32>, SideDistance<i64>),
}

impl BlockSearch {
    /// The rules must have no overlay and no passages, and their units must fit every path.
    pub fn begin(
        &mut self,
        (rules, rule): (MoveRules<CellStorage, 2>, CornerRule),
        GoalHeuristic { goals, links, .. }: &GoalHeuristic<2>,
        start: Cell,
    ) {
        let (storage, frontier) = (rules.lattice, &mut self.costs.frontier);
        self.moves = BlockMoves::new(rule, rules.movement);
        frontier.table.reset(storage);
        frontier.link_parents.clear();
        frontier.links.clear();
        let origin = |cell: Cell| cell.map(|at| at & !(LAST as i32));
        frontier.links.extend(links.iter().map(|&(ends, cost)| (origin(ends[0]), ends, cost)));
        frontier.links.sort_unstable();
        (frontier.best, frontier.is_near_overflow) = (u64::MAX, false);
        let (across, costs) = (storage.width + storage.height, links.iter().map(|link| link.1));
        self.costs.scale = Narrow::new(&rules.movement.units, &storage.stats, across, costs);
        let (goal, MovementModel { hex, units, .. }) = (goals.targets[0], rules.movement);
        let narrow = self.costs.scale.map_or([0; 2], Scale::open_ground);
        self.costs.distances = (
            SideDistance::new(goal, *hex, narrow),
            SideDistance::new(goal, *hex, units.open_ground()),
        );
        self.most_moves = ((1 << 30) / narrow[0].max(1))
            .min(((1 << 61) / units.open_ground()[0]).min(1 << 30) as i32);
        self.kernel.queue.fit(8 * units.cheapest[0]);
        self.kernel.begin(start, Order::EXACT);
    }

    /// Lists every cell of the path, or none.
    pub fn advance(
        &mut self,
        rules: MoveRules<CellStorage, 2>,
        (heuristic, bound): (&GoalHeuristic<2>, &IndexBound),
        Run { budget, slice, tracer, mut answer, so_far }: Run<'_, '_, Cell>,
        points: Points,
    ) -> Result<Progress, Error> {
        let (goals, target) = (&heuristic.goals, heuristic.target(rules.movement));
        let (only_goal, estimate) =
            (goals.single_target().filter(|_| heuristic.links.is_empty()), |cell| {
                target.estimate(&cell)
            });
        let guide = match (only_goal, rules.movement.hex) {
            (Some(goal), Some(layout)) => Guide::Hexes(layout, layout.axial(goal)),
            (Some(goal), None) => Guide::Squares(goal),
            (None, _) => Guide::Any(&estimate),
        };
        let open_ground = Octile::open_ground(rules.movement.units.cheapest);
        let moves_per_cost = (1.0 - ROUNDING) / rules.movement.units.report(open_ground.at([1, 0]));
        let map = &BlockMap {
            rules,
            moves: &self.moves,
            goals,
            guide,
            open_ground,
            bound,
            moves_per_cost,
            most_moves: self.most_moves,
        };
        let kernel = &mut self.kernel;
        let run = Run { budget, slice, tracer, answer: answer.as_deref_mut(), so_far };
        // The kernel's parents join blocks and not cells, so it lists no path.
        let progress = run.drive(
            kernel,
            &mut BlockExpander(map, &mut self.costs),
            map,
            Points::None,
            Visit::list,
        )?;
        if let Some(answer) =
            answer.filter(|answer| points != Points::None && (so_far || answer.cost().is_some()))
            && let Some(end) = kernel.best(
                if answer.cost().is_some() { StopReason::Goal } else { StopReason::Paused },
                map,
            )
        {
            let (BlockCosts { frontier, scale, narrow, wide, .. }, end) =
                (&self.costs, kernel.store.visit(end).node);
            match scale {
                Some(_) => walk_back(rules.lattice, frontier, narrow, end, &mut answer.path),
                None => walk_back(rules.lattice, frontier, wide, end, &mut answer.path),
            }
            answer.path.reverse();
            answer.stats.work += answer.path.len() as u64 / CELLS_PER_UNIT;
        }
        Ok(progress)
    }
}

struct BlockExpander<'a>(&'a BlockMap<'a>, &'a mut BlockCosts);

impl Expander<Cell, u64> for BlockExpander<'_> {
    #[inline(always)]
    fn expand(&mut self, from: &CellVisit, mut emit: impl FnMut(CellVisit)) -> Result<(), Error> {
        self.1.expand(self.0, from.node);
        for (node, g) in self.1.frontier.successors.drain(..) {
            emit(Visit { node, g, heading: NO_HEADING });
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, _: &Cell) -> u64 {
        self.1.frontier.work
    }

    fn bytes(&self) -> usize {
        let (table, is_narrow) = (&self.1.frontier.table, self.1.scale.is_some());
        table.bytes()
            + table.len * if is_narrow { size_of::<Block<i32>>() } else { size_of::<Block<i64>>() }
    }
}

impl BlockCosts {
    #[inline(never)]
    fn expand(&mut self, map: &BlockMap, cell: Cell) {
        self.frontier.work = 1;
        if let Some(scale) = self.scale.take_if(|_| self.frontier.is_near_overflow) {
            self.widen(map, scale);
        }
        let Self { frontier, scale, narrow, wide, distances } = self;
        match scale {
            Some(scale) => i32::run(&mut Expansion {
                map,
                scale,
                distance: &distances.0,
                blocks: narrow,
                frontier,
                cell,
            }),
            None => {
                let scale = &map.rules.movement.units;
                i64::run(&mut Expansion {
                    map,
                    scale,
                    distance: &distances.1,
                    blocks: wide,
                    frontier,
                    cell,
                })
            }
        }
    }

    /// Moves every cost to 64 bits, for a path that has grown too costly for 32.
    #[cold]
    fn widen(&mut self, map: &BlockMap, scale: Narrow) {
        let len = self.frontier.table.len;
        self.wide.resize(len.max(self.wide.len()), Block::default());
        for (wide, narrow) in self.wide.iter_mut().zip(&self.narrow[..len]) {
            wide.load(map, map.rules.movement.units, narrow.state.origin);
            let widen =
                |g: i32| if g < i32::INFINITE { scale.to_units(g) as i64 } else { i64::INFINITE };
            (wide.g, wide.state) = (narrow.g.map(|row| row.map(widen)), narrow.state);
        }
        self.frontier.work += 10 * len as u64;
    }
}

/// Lists the cells from a reached one back to the start. It keeps to one heading for as long as it can.
fn walk_back<C: BlockCost>(
    storage: &CellStorage,
    frontier: &Frontier,
    blocks: &[Block<C>],
    end: Cell,
    path: &mut Vec<Cell>,
) {
    let block_of = |cell| frontier.table.find(storage, cell).map(|slot| &blocks[slot]);
    let (mut next, mut last) = (Some(end), 0_u8);
    while let Some(cell) = next {
        path.push(cell);
        // The start has no block until it is expanded.
        let Some(block) = block_of(cell) else { return };
        // A neighbour may have got cheaper since it gave this cell its cost.
        let leads_here = |&heading: &u8| {
            let before = shift(cell, heading, 1);
            block_of(before).is_some_and(|other| {
                other.g_at(before).plus(block.price_at(cell, heading)) <= block.g_at(cell)
            })
        };
        let moves = block.moves_at(cell);
        let sets = [moves & last, moves & STRAIGHT, moves & !STRAIGHT];
        let heading = sets.into_iter().find_map(|set| headings(set).find(leads_here));
        last = heading.map_or(0, |heading| 1 << heading);
        next = heading
            .map(|heading| shift(cell, heading, 1))
            .or_else(|| frontier.link_parents.get(&cell).copied());
    }
}
