//! Choosing the algorithm for a query on a grid.
//!
//! [`select`] takes the first of these that supports the query's options and suits the map:
//!
//! 1. a search of the grid's navmesh, for any-angle paths;
//! 2. D* Lite, if it is asked for;
//! 3. for square moves to one cell: HPA* if it is asked for, then hub labels that fit the query exactly;
//! 4. JPS, Block A* or A*, which takes every option.
//!
//! On a prepared grid the last of these uses the landmarks, and may be saved by a [`CheckedLookup`].

use std::sync::OnceLock;

use super::Cell;
use super::any_angle::{GridMesh, mesh_without_walls};
use super::general::{GeneralSearch, Successors};
use super::hpa::{Hierarchies, HpaQuery};
use super::index::{CheckedLookup, IndexBound, Indexes};
use super::kernels::KernelKind;
use super::map::{UnitGrid, view_bytes};
use super::moves::{CornerRule, HexMoves, MoveSet, OctileTarget, Steps};
use super::replan::ReplanSettings;
use super::single_goal::SingleGoalSearch;
use super::storage::{CellStorage, chebyshev};
use crate::error::Error;
use crate::index::shortcuts::LEAST_GAIN;
use crate::lattice::{
    GoalHeuristic, Links, MoveRules, MovementModel, QueryContext, ReachableRegions, Units,
};
use crate::query::{
    Algorithm, Heuristic, Metric, Moves, OptionSet, Options, Points, Query, QueryOption, Reason,
};
use crate::search::{Order, Target};
use crate::util::slice::Slice;

/// The options that need no [`QueryContext`]. Size and costs are applied by the unit's view.
const FAST_PATH: OptionSet = OptionSet::of(&[
    QueryOption::Moves,
    QueryOption::Corners,
    QueryOption::DiagonalCost,
    QueryOption::Size,
    QueryOption::Cost,
    QueryOption::Snap,
    QueryOption::Algorithm,
    QueryOption::Heuristic,
    QueryOption::Weight,
    QueryOption::Points,
    QueryOption::MaxCost,
    QueryOption::MaxExpansions,
    QueryOption::MaxMemory,
]);
/// The options that the [`QueryContext`] applies before and after any search.
const CONTEXT: OptionSet =
    OptionSet::of(&[QueryOption::Within, QueryOption::Nearest, QueryOption::Smooth]);

/// The options of the searches that read their moves from the chunks' tables: A* and JPS.
const MOVE_TABLES: OptionSet = FAST_PATH.union(CONTEXT);
const HUB_LABELS: OptionSet = MOVE_TABLES.without(OptionSet::of(&[QueryOption::Heuristic]));
/// An inexact search cannot prove that no path is within `max_cost`.
const HPA: OptionSet = MOVE_TABLES.without(OptionSet::of(&[QueryOption::MaxCost]));
const D_STAR_LITE: OptionSet = FAST_PATH.union(CONTEXT);
const ANY_ANGLE: OptionSet = FAST_PATH.union(CONTEXT);

/// With more goals, links and passages than this, testing for them costs a jump more than it saves.
const MAX_JUMP_STOPS: usize = 64;
/// With more goals and links than this the heuristic is slow. JPS calls it on fewer cells than A*
/// does, so it then wins even among noise.
const FEW_ANCHORS: usize = 4;
/// To a goal that is at most this many moves away, A* is usually done before a few blocks are read.
const SHORT_QUERY: i32 = 6;
/// The most cells around the goals of `within` that an any-angle search takes as its goals.
const MAX_GOAL_CELLS: f64 = (1 << 18) as f64;

/// The algorithm for one query, with its settings.
///
/// It holds no part of the grid: that would make the next edit copy the grid.
#[derive(Clone)]
pub enum Strategy {
    /// Goal resolution has shown that there is no path, so nothing runs.
    NoPath(Reason),
    AnyAngle(GridMesh, MovementModel<2>),
    DStarLite(ReplanSettings),
    Hpa(HpaQuery),
    /// A lookup between two cells, in the hub labels at this position of the grid's indexes.
    HubLabels(usize, [Cell; 2]),
    SingleGoal(SingleGoalSearch),
    General(GeneralSearch),
    /// The unit gets no view. This is decided before `select`, which needs one.
    Viewless,
}

/// Works out where a query may end, unless it takes the fast path.
#[derive(Clone, Default)]
pub struct GoalResolver {
    /// `None` on the fast path, which does not use the other fields.
    pub movement: Option<MovementModel<2>>,
    pub context: QueryContext<2>,
    pub reachable: ReachableRegions,
    /// These two are set on the fast path too, where they are empty.
    pub bound: IndexBound,
    pub lookup: CheckedLookup,
    /// A mesh with no walls. It answers when the start sees the goal across the cheapest ground, so
    /// the grid's is not built.
    open_mesh: OnceLock<Option<GridMesh>>,
}

/// Chooses the strategy for a query whose ends are on the grid.
#[inline(always)]
pub fn select(
    grid: UnitGrid,
    query: &Query<Cell>,
    resolver: &mut GoalResolver,
) -> Result<Strategy, Error> {
    resolver.movement = None;
    resolver.bound.clear();
    resolver.lookup.clear();
    if let Some(goal) = fast_path_goal(grid.links, query) {
        let points = query.options.points;
        if wants_d_star_lite(query) {
            return Ok(Strategy::DStarLite(ReplanSettings::new(
                grid.movement(query)?,
                &query.options,
            )));
        } else if let Some(strategy) = select_hierarchy(grid, query, goal, points) {
            return Ok(strategy);
        } else if grid.base.0.indexes.is_empty() {
            let search = single_goal_search(grid.view.storage(), query, goal, false)?;
            if !prefers_blocks(query, &search.target.units, search.algorithm, Some(goal)) {
                return Ok(Strategy::SingleGoal(search));
            }
        }
    }
    select_after_resolving_goals(grid, query, resolver)
}

/// The goal, if the query asks only for square moves to one cell.
#[inline]
pub fn fast_path_goal(links: &Links<2>, query: &Query<Cell>) -> Option<Cell> {
    let is_supported = FAST_PATH.includes(query.used())
        && matches!(query.options.moves, None | Some(Moves::Eight | Moves::Four))
        && links.is_empty();
    match query.goals() {
        &[goal] if is_supported => Some(goal),
        _ => None,
    }
}

fn select_after_resolving_goals(
    grid: UnitGrid,
    query: &Query<Cell>,
    GoalResolver { movement, context, reachable, bound, lookup, open_mesh }: &mut GoalResolver,
) -> Result<Strategy, Error> {
    let (movement, options) = (&*movement.insert(grid.movement(query)?), &query.options);
    let rules = grid.rules(movement);
    let regions = || grid.region_labels(CornerRule::of(options), movement);
    let cheapest = rules.lattice.stats.costs.0;
    let begun =
        context.begin(query, rules, cheapest, || reachable.find(rules, regions(), query.from));
    let order = match begun? {
        Ok(order) => order,
        Err(reason) => return Ok(Strategy::NoPath(reason)),
    };
    let (goals, has_links) = (&context.goal_heuristic.goals, rules.links.has_links());

    if suits_mesh(grid, query) {
        let is_open = goals.single_target().is_some_and(|goal| sees_goal(rules, query.from, goal));
        let mesh = match is_open.then(|| open_mesh.get_or_init(mesh_without_walls)) {
            Some(Some(open)) => Some(open.clone()),
            _ => Slice::unlimited(query.monitor(), |slice| grid.linked_mesh(query, slice))?,
        };
        if let Some(mesh) = mesh {
            return Ok(Strategy::AnyAngle(mesh, movement.clone()));
        }
    }

    // With square moves the region labels are exact, so even `nearest` has found its goals by now.
    let is_square = movement.is_square(rules.links);
    let has_fixed_goals = !query.needs_every_point() && (is_square || !goals.policy.nearest);
    if wants_d_star_lite(query) && has_fixed_goals && !has_links && goals.policy.within == 0.0 {
        return Ok(Strategy::DStarLite(ReplanSettings::new(movement.clone(), options)));
    }
    let (heuristic, move_set) = (&context.goal_heuristic, MoveSet::of(options));
    let single_goal = goals
        .single_target()
        .filter(|_| has_fixed_goals && is_square && MOVE_TABLES.includes(query.used()));
    if let Some(strategy) =
        single_goal.and_then(|goal| select_hierarchy(grid, query, goal, Points::Cells))
    {
        return Ok(strategy);
    }
    if let Some(found @ (_, indexes)) = grid.base.0.indexes_for(move_set)
        && movement.hex.is_none()
        && query.guiding_heuristic().auto
    {
        bound.set((indexes, grid.base.storage()), rules, heuristic, query);
        if HUB_LABELS.includes(query.used()) && options.allows_lookup() {
            lookup.begin(found, bound, goals, query);
        }
    }
    let search = general_search(query, rules, heuristic, order);
    // Only a search of single cells can find the nearest one that it reaches.
    let may_end_anywhere = query.needs_every_point() || goals.policy.nearest && !is_square;
    let single = single_goal
        .map(|goal| single_goal_search(rules.lattice, query, goal, bound.has_landmarks()))
        .transpose()?;
    let other = single.map_or(search.algorithm, |single| single.algorithm);
    if !rules.is_plain()
        || may_end_anywhere
        || !prefers_blocks(query, &movement.units, other, goals.single_target())
    {
        return Ok(single.map_or(Strategy::General(search), Strategy::SingleGoal));
    }
    let plain = heuristic.target(movement).estimate(&query.from);
    let least_gain = if bound.has_shortcuts() { LEAST_GAIN } else { 1.0 };
    if bound.estimate(query.from, &movement.units) as f64 <= least_gain * plain as f64 {
        bound.drop_landmarks();
    }
    let (algorithm, successors) = (Algorithm::BlockAStar, Successors::Blocks(move_set.rule));
    Ok(Strategy::General(GeneralSearch { algorithm, successors, order: Order::EXACT, ..search }))
}

/// HPA* or hub labels, if one of them takes square moves to this cell.
#[inline(always)]
fn select_hierarchy(
    grid: UnitGrid,
    query: &Query<Cell>,
    goal: Cell,
    points: Points,
) -> Option<Strategy> {
    let (options, ends, move_set) =
        (&query.options, [query.from, goal], MoveSet::of(&query.options));
    if wants_hpa(grid.view.storage(), query)
        && let Some(hpa) =
            HpaQuery::new(grid.view.storage(), move_set, ends, options.weight, points)
    {
        return Some(Strategy::Hpa(hpa));
    }
    let (position, Indexes { hubs, changes, .. }) = grid.view.0.indexes_for(move_set)?;
    let fits = hubs.is_some()
        && changes.is_empty()
        && HUB_LABELS.includes(query.used())
        && options.allows_lookup();
    fits.then_some(Strategy::HubLabels(position, ends))
}

/// True if Block A* should run in place of this algorithm. The query must have no overlay, and the grid no passages.
#[inline]
fn prefers_blocks(
    query: &Query<Cell>,
    units: &Units,
    other: Algorithm,
    only_goal: Option<Cell>,
) -> bool {
    let options = &query.options;
    let is_faster = || {
        other != Algorithm::Jps
            && options.weight == 1.0
            && only_goal.is_none_or(|goal| chebyshev(query.from, goal) > SHORT_QUERY)
    };
    options.heuristic.is_derived()
        && units.fits_every_path
        && (options.algorithm == Algorithm::BlockAStar || options.leaves_choice() && is_faster())
}

/// JPS or A*, for square moves to one cell.
#[inline]
fn single_goal_search(
    storage: &CellStorage,
    query: &Query<Cell>,
    goal: Cell,
    has_landmarks: bool,
) -> Result<SingleGoalSearch, Error> {
    let move_set = MoveSet::of(&query.options);
    let (options, heuristic) = (&query.options, query.options.heuristic_in_use());
    heuristic.check_on_cells()?;
    let (mut units, wants_jps) = (move_set.units(storage)?, wants_jps(storage, options, 1));
    if wants_jps && heuristic.is_derived() && options.weight == 1.0 {
        units.prefer_straight_moves(storage.stats.free);
    }
    let (target, named) = OctileTarget::for_heuristic(goal, units, heuristic);
    let is_informed = heuristic != Heuristic::ZERO;
    let order = Order::new(options.weight, target.admissibility_with(named), is_informed);

    // Landmarks need the bucket queue, which on uniform ground can cost more time than they save.
    let needs_landmarks = heuristic.landmarks && has_landmarks;
    let suits_fifo = units.is_uniform && named.is_none() && order.is_exact() && !needs_landmarks;
    let (kernel, algorithm) = if jps_obstacle(query, &units, wants_jps, 1).is_none() {
        (KernelKind::Jumps, Algorithm::Jps)
    } else if suits_fifo && let Some(increases) = target.octile.f_increases(units.cheapest) {
        (KernelKind::Fifo(increases), options.best_first(is_informed))
    } else {
        (KernelKind::Buckets, options.best_first(is_informed))
    };
    Ok(SingleGoalSearch {
        algorithm,
        kernel,
        order,
        start: query.from,
        rule: move_set.rule,
        is_canonical: units.has_canonical_order() && heuristic.auto,
        target,
        named,
    })
}

fn general_search(
    query: &Query<Cell>,
    rules: MoveRules<CellStorage, 2>,
    heuristic: &GoalHeuristic<2>,
    order: Order,
) -> GeneralSearch {
    let (options, movement, units) = (&query.options, rules.movement, &rules.movement.units);
    let (rule, has_named_metric) =
        (CornerRule::of(options), options.heuristic_in_use().metric.is_some());
    let anchors = heuristic.goals.targets.len() + heuristic.links.len();
    let stops = anchors + rules.links.passage_areas(movement.extent).len();
    let successors = if movement.overlay.is_some() {
        let is_canonical = units.has_canonical_order_at_first(rules.lattice.stats.costs.1);
        Successors::Overlay(
            Steps::new(rule, movement),
            rule.table(is_canonical && !has_named_metric),
        )
    } else if let Some(hex) = movement.hex {
        let suits_fifo = units.is_uniform
            && order.is_exact()
            && !has_named_metric
            && heuristic.links.is_empty()
            && rules.is_plain();
        let moves = HexMoves::new(hex);
        if suits_fifo { Successors::UniformHexes(moves) } else { Successors::Hexes(moves) }
    } else if jps_obstacle(query, units, wants_jps(rules.lattice, options, anchors), stops)
        .is_none()
    {
        Successors::JumpPoints(rule)
    } else {
        Successors::Squares(rule.table(units.has_canonical_order() && !has_named_metric))
    };
    let algorithm = match successors {
        Successors::JumpPoints(_) => Algorithm::Jps,
        _ => options.best_first(heuristic.is_informed()),
    };
    GeneralSearch { algorithm, successors, order, start: query.from, movement: movement.clone() }
}

#[inline]
fn wants_d_star_lite(query: &Query<Cell>) -> bool {
    query.options.allows_planner() && D_STAR_LITE.includes(query.used())
}

#[inline]
pub fn wants_hpa(storage: &CellStorage, query: &Query<Cell>) -> bool {
    query.options.algorithm == Algorithm::Hpa
        && query.options.heuristic.is_derived()
        && HPA.includes(query.used())
        && query
            .budget
            .has_room_for(view_bytes(storage, query).saturating_add(Hierarchies::bytes(storage)))
}

/// True if JPS is asked for, or is likely to beat A*. `anchors` counts the goals and the links.
#[inline]
fn wants_jps(storage: &CellStorage, options: &Options, anchors: usize) -> bool {
    match options.algorithm {
        Algorithm::Auto if anchors > FEW_ANCHORS => true,
        _ if options.leaves_choice() => !storage.stats.is_noisy(),
        algorithm => algorithm == Algorithm::Jps,
    }
}

const TOO_MANY_STOPS: &str = "jumps cannot look out for so many goals, links and passages";

/// Why JPS does not run on a grid of squares, in the words of an explanation. `None` if it runs.
/// `stops` counts the goals, links and passages.
#[inline]
fn jps_obstacle(
    query: &Query<Cell>,
    units: &Units,
    is_wanted: bool,
    stops: usize,
) -> Option<&'static str> {
    if !MOVE_TABLES.includes(query.used()) {
        Some("jumps would skip the overlay")
    } else if !units.is_uniform {
        Some("jumps need ground of one cost")
    } else if query.needs_every_point() {
        Some("nearest must weigh every cell within max_cost")
    } else if !is_wanted {
        Some("among scattered specks of wall jumps are slower")
    } else if !units.has_canonical_order() {
        Some("jumps need a diagonal cost between 1 and 2")
    } else {
        (stops > MAX_JUMP_STOPS).then_some(TOO_MANY_STOPS)
    }
}

/// Why JPS did not answer a query that asked for it or for `auto`. `None` on hexes.
pub fn why_not_jps(grid: UnitGrid, query: &Query<Cell>) -> Result<Option<&'static str>, Error> {
    let (movement, is_wanted) =
        (grid.movement(query)?, wants_jps(grid.view.storage(), &query.options, 1));
    // The goals are not resolved here, so their number is the reason if nothing else is.
    let obstacle = jps_obstacle(query, &movement.units, is_wanted, 1).unwrap_or(TOO_MANY_STOPS);
    Ok(movement.hex.is_none().then_some(obstacle))
}

/// True if the grid's navmesh can answer the query, provided that the grid has one.
pub fn suits_mesh(grid: UnitGrid, query: &Query<Cell>) -> bool {
    let (options, side) = (&query.options, 2.0 * query.options.within.floor() + 1.0);
    options.is_any_angle()
        && ANY_ANGLE.includes(query.used())
        && options.algorithm != Algorithm::Hpa
        && options.heuristic_in_use().metric.is_none_or(|metric| metric == Metric::Euclidean)
        && (side == 1.0 || side * side * query.goals().len() as f64 <= MAX_GOAL_CELLS)
        && !grid.links.has_passages()
}

/// True if an any-angle path is a straight line across the cheapest ground.
pub fn sees_goal(rules: MoveRules<CellStorage, 2>, from: Cell, goal: Cell) -> bool {
    let cheapest = rules.lattice.stats.costs.0;
    !rules.links.has_links()
        && rules.entry_cost(from) == cheapest
        && rules.walk_line(from, goal, |cost| cost == cheapest)
}
