//! A* for a unit with a size or a profile, on the grid's own cells.
//!
//! It needs no view and no other table. So it answers short queries with a profile, which should not pay
//! for a view of the whole map, and those whose view would not fit in `max_memory`. The choice never depends
//! on which views exist, so neither does the answer.

use std::sync::Arc;

use super::Cell;
use super::kernels::{KernelKind, Kernels};
use super::map::{Grid, UnitCells, view_bytes};
use super::moves::{CellVisit, CornerRule, MoveSet, MoveTable};
use super::storage::{SIDE, chebyshev, heading_between, headings, shift, turn};
use crate::error::Error;
use crate::lattice::{
    AllCells, CostSummary, Links, MoveRules, MovementModel, OFFSETS, QueryContext, Units,
    WithLinks, is_inside, minus, plus,
};
use crate::query::{Algorithm, Profile, Query, Reason};
use crate::search::{Cost, Expander, NO_HEADING, Progress, Run, Visit};

/// On a map with fewer cells a view takes under a millisecond, and serves short queries too.
const LEAST_AREA: usize = 256 * 256;
/// The most cells between the ends of a short query: for a unit of one cell on squares, and for any other.
const REACH: [i32; 2] = [32, 8];
/// A larger unit covers too many cells to test at every move.
const MAX_SIZE: i32 = 4;

/// Why a query gets no view.
#[derive(Clone, Copy, PartialEq)]
pub enum Viewless {
    /// Its search stays near its start.
    Short,
    /// Its goal is shut in.
    Unreachable,
    OverMemory,
}

impl Viewless {
    /// For a query that has a size or a profile, and whose ends are on the grid. `None` if it gets a view.
    pub fn of(grid: &Grid, query: &Query<Cell>) -> Result<Option<Self>, Error> {
        let unit = UnitCells::new(grid.storage(), query)?;
        if !query.budget.has_room_for(view_bytes(unit.storage, query)) {
            return Ok(Some(Self::OverMemory));
        }
        let options = &query.options;
        let reach = REACH[usize::from(
            unit.size > 1 || options.moves.is_some_and(|moves| moves.hex().is_some()),
        )];
        let near_goal =
            query.goals().iter().copied().find(|&goal| chebyshev(query.from, goal) <= reach);
        let is_small_range = query.goals().is_empty()
            && query.budget.limits.max_cost <= Some(unit.cost_range().0 * f64::from(reach));
        let suits = (near_goal.is_some() || is_small_range)
            // A game has few sizes, so their views soon pay for themselves.
            && !query.profile.0.is_empty()
            && unit.storage.area() >= LEAST_AREA
            && unit.size <= MAX_SIZE
            && matches!(
                options.algorithm,
                Algorithm::Auto | Algorithm::AStar | Algorithm::Dijkstra | Algorithm::Hpa
            )
            && !options.is_any_angle()
            && query.overlay.is_none();
        let links = &*grid.0.links;
        let movement = suits.then(|| movement(unit, links, query).ok()).flatten();
        let Some(movement) = movement.filter(|movement| movement.units.fits_every_path) else {
            return Ok(None);
        };
        let (rules, from) = (MoveRules { lattice: &unit, links, movement: &movement }, query.from);
        let is_strict = query.only_goal().is_some();
        let Some(goal) =
            near_goal.filter(|&goal| rules.is_free(from) && (rules.is_free(goal) || !is_strict))
        else {
            return Ok(Some(Self::Short));
        };
        if flood(rules, [from, goal], options.within) != Flood::Escapes {
            return Ok(Some(Self::Short));
        }
        // Where diagonals cannot squeeze, straight moves reach all that any moves do.
        let is_shut_in = is_strict
            && links.is_empty()
            && CornerRule::of(options) != CornerRule::Always
            && flood(rules, [goal, from], 0.0) == Flood::Enclosed;
        Ok(is_shut_in.then_some(Self::Unreachable))
    }
}

/// How the unit moves, with cost units that fit any cells it may meet.
fn movement(
    unit: UnitCells,
    links: &Links<2>,
    query: &Query<Cell>,
) -> Result<MovementModel<2>, Error> {
    let (mut movement, costs, storage) =
        (MovementModel::new(query)?, unit.cost_range(), unit.storage);
    let summary = CostSummary {
        costs,
        total: costs.1 * storage.area() as f64 + movement.max_extra_cost(links),
        least_link: links.min_cost_from(query.from),
        across: f64::from(storage.width + storage.height),
    };
    movement.units = Units::new(summary, MoveSet::of(&query.options).diagonal())?;
    Ok(movement)
}

#[derive(PartialEq)]
enum Flood {
    Arrives,
    /// It ran out of cells inside its window.
    Enclosed,
    Escapes,
}

/// A depth-first search by straight moves, toward the goal first, in a window around the two ends.
fn flood(rules: MoveRules<UnitCells, 2>, [mut cell, goal]: [Cell; 2], within: f64) -> Flood {
    const UNSEEN: u8 = 0;
    const START: u8 = u8::MAX;
    let origin = [0, 1].map(|axis| (cell[axis] + goal[axis]) / 2 - SIDE as i32 / 2);
    let place = |cell: Cell| {
        let local @ [x, y] = minus(cell, origin);
        is_inside(local, [SIDE as i32; 2]).then(|| y as usize * SIDE + x as usize)
    };
    // For each cell, 1 more than the heading by which the search came to it.
    let (mut arrivals, mut outcome) = ([UNSEEN; SIDE * SIDE], Flood::Enclosed);
    place(cell).into_iter().for_each(|start| arrivals[start] = START);
    while rules.movement.distance(cell, goal) > within {
        let [dx, dy] = minus(goal, cell);
        let toward = heading_between([0, 0], if dx.abs() > dy.abs() { [dx, 0] } else { [0, dy] });
        let onward =
            [0, 2, -2, 4].into_iter().map(|eighths| turn(toward, eighths)).find_map(|heading| {
                let next = shift(cell, heading, 1);
                let is_new = place(next).is_none_or(|at| arrivals[at] == UNSEEN);
                if !is_new
                    || !rules.is_free(next)
                    || !rules.allows([cell, next], rules.movement.corners, &|_| true)
                {
                    return None;
                } else if place(next).is_none() {
                    outcome = Flood::Escapes;
                }
                place(next).map(|at| (at, heading))
            });
        cell = match (onward, place(cell).map_or(START, |at| arrivals[at])) {
            (Some((at, heading)), _) => {
                arrivals[at] = heading + 1;
                shift(cell, heading, 1)
            }
            (None, START) => return outcome,
            (None, arrival) => shift(cell, arrival - 1, -1),
        };
    }
    Flood::Arrives
}

#[derive(Clone, Default)]
pub struct ViewlessSearch {
    profile: Profile,
    /// `None` if the links cost the unit what they cost any other.
    links: Option<Arc<Links<2>>>,
    movement: MovementModel<2>,
    /// `None` if each move is tested against every rule.
    moves: Option<&'static MoveTable>,
    context: QueryContext<2>,
}

impl ViewlessSearch {
    pub fn begin(
        &mut self,
        grid: &Grid,
        query: &Query<Cell>,
        why: Viewless,
        kernels: &mut Kernels,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let (unit, options) = (UnitCells::new(grid.storage(), query)?, &query.options);
        self.profile.0.clone_from(&query.profile.0);
        self.links = grid.0.links.priced_for(&query.profile);
        let links = self.links.as_ref().unwrap_or(&grid.0.links);
        self.movement = movement(unit, links, query)?;
        let rules = MoveRules { lattice: &unit, links, movement: &self.movement };
        let order = match self.context.begin(query, rules, unit.cost_range().0, || AllCells)? {
            Ok(order) if why != Viewless::Unreachable => order,
            refused => {
                return Ok((
                    options.nominal_algorithm(),
                    refused.err().or(Some(Reason::Unreachable)),
                ));
            }
        };
        let MovementModel { hex, overlay, units, .. } = &self.movement;
        let is_canonical =
            units.has_canonical_order() && options.heuristic_in_use().metric.is_none();
        self.moves = (hex.is_none() && overlay.is_none())
            .then(|| CornerRule::of(options).table(is_canonical));
        kernels.begin(unit.storage, KernelKind::Buckets, order, units, query.from);
        Ok((options.best_first(self.context.goal_heuristic.is_informed()), None))
    }

    pub fn advance(
        &self,
        grid: &Grid,
        kernels: &mut Kernels,
        run: Run<'_, '_, Cell>,
    ) -> Result<Progress, Error> {
        let Self { profile, links, movement, moves, context } = self;
        let unit = UnitCells { storage: grid.storage(), size: movement.extent[0] + 1, profile };
        let rules =
            MoveRules { lattice: &unit, links: links.as_ref().unwrap_or(&grid.0.links), movement };
        let target = &context.goal_heuristic.target(movement);
        context.advance(rules, run, |run, points| {
            let expander = &mut WithLinks(UnitExpander { rules, moves: *moves }, rules);
            run.drive(&mut kernels.buckets, expander, target, points, Visit::list)
        })
    }
}

/// Works out for each cell what a view would have in its tables.
struct UnitExpander<'a> {
    rules: MoveRules<'a, UnitCells<'a>, 2>,
    moves: Option<&'static MoveTable>,
}

impl Expander<Cell, u64> for UnitExpander<'_> {
    #[inline(always)]
    fn expand(&mut self, from: &CellVisit, mut emit: impl FnMut(CellVisit)) -> Result<(), Error> {
        let Some(moves) = self.moves else { return self.rules.expand(from, emit) };
        let (own, costs) = self.rules.lattice.costs_around(from.node);
        let free = costs.iter().rev().fold(0, |set, cost| set << 1 | usize::from(cost.is_finite()));
        // Canonical pruning holds only where a cell and its neighbours cost the same.
        let is_flat =
            costs.iter().fold(true, |all, &cost| all & ((cost == own) | cost.is_infinite()));
        let arrival = if is_flat { from.heading } else { NO_HEADING };
        for heading in headings(moves[usize::from(arrival)][free]) {
            let cost = self.rules.movement.units.step(heading, costs[usize::from(heading)]);
            let node = plus(from.node, OFFSETS[usize::from(heading)]);
            emit(Visit { node, g: from.g.plus(cost), heading });
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, node: &Cell) -> u64 {
        let covered = (self.rules.lattice.size as u64).pow(2);
        self.moves.map_or_else(|| self.rules.work(node), |_| 2 + covered)
    }
}
