//! An HPA* query: one search of the abstract graph, and then the refinement of its legs in order.

use std::sync::Arc;

use super::base_level::COST_RANGE;
use super::expander::{ClusterExpander, Crossing, Scope};
use super::levels::Levels;
use super::offers::Offers;
use super::smooth::{MoveCosts, Smoother};
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::moves::{CellVisit, MoveSet, Octile, OctileTarget, PathBuilder, SquareExpander};
use crate::grid::storage::CellStorage;
use crate::lattice::Units;
use crate::query::{Budget, Event, EventKind, Limits, Points, Stats};
use crate::search::{
    Admissibility, Arena, Buckets, Kernel, NO_HEADING, Order, PairIndex, Progress, Run, StopReason,
};

/// The least heuristic weight of the abstract search. Edges cost a little more than the octile
/// distance, so with no weight the search would spread over every route that is nearly as good.
const WEIGHT: f64 = 1.07;
/// The same where some cells cost twice as much as others, or more. The octile distance on the cheapest
/// ground is then far too low. This saves up to two fifths of the work, and adds up to about 1% to the average cost.
const TERRAIN_WEIGHT: f64 = 1.25;
/// Each level above the base makes the edges a little longer, and adds this to the weight.
const WEIGHT_PER_LEVEL: f64 = 0.05;
/// The greatest heuristic weight of a search that refines a leg.
const MAX_WEIGHT: f64 = 1.6;
/// The open list is sized for moves this many times the cheapest, since an edge crosses a whole cluster.
const BUCKET_MOVES: u64 = 8;
/// Cells that smoothing walks over in one unit of work.
const CELLS_PER_UNIT: u64 = 6;

type HpaKernel = Kernel<Arena<Cell, u64, PairIndex>, Buckets<u32>>;

/// A move or an edge of the abstract path, given by its end. Its g is the cost of the leg alone.
type Leg = CellVisit;

/// The settings of one HPA* query.
#[derive(Clone, Copy)]
pub struct HpaQuery {
    pub move_set: MoveSet,
    units: Units,
    ends: [Cell; 2],
    weight: f64,
    points: Points,
}

impl HpaQuery {
    /// `None` if the clusters cannot hold these costs.
    pub fn new(
        storage: &CellStorage,
        move_set: MoveSet,
        ends: [Cell; 2],
        weight: f64,
        points: Points,
    ) -> Option<Self> {
        let units = Self::supported_units(storage, move_set)?;
        Some(Self { move_set, units, ends, weight, points })
    }

    /// The cost units, if the clusters can hold the costs of this grid and these moves.
    pub fn supported_units(storage: &CellStorage, move_set: MoveSet) -> Option<Units> {
        let (cheapest, costliest) = storage.stats.costs;
        let in_range = (1.0..=2.0).contains(&move_set.diagonal_cost)
            && COST_RANGE.0 <= cheapest
            && costliest <= COST_RANGE.1;
        move_set.units(storage).ok().filter(|units| in_range && units.fits_every_path)
    }

    fn open_ground(&self) -> u64 {
        Octile::open_ground(self.units.cheapest).between(self.ends[0], self.ends[1])
    }

    fn move_costs<'a>(&'a self, storage: &'a CellStorage) -> MoveCosts<'a> {
        MoveCosts { storage, rule: self.move_set.rule, units: &self.units }
    }
}

#[derive(Clone, Default)]
pub struct HpaSearch {
    levels: Option<Arc<Levels>>,
    kernel: HpaKernel,
    offers: Offers,
    /// The search under way, and its goal.
    search: Option<(Scope, Cell)>,
    /// The legs that are not refined yet. The next one is last.
    legs: Vec<Leg>,
    path: Smoother,
    /// The index of the last corner that `take_leg` has given.
    taken: Option<usize>,
    /// The sum over the searches that have ended.
    stats: Stats,
}

impl HpaSearch {
    /// Sets up a query between two cells of one region.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn begin(&mut self, storage: &CellStorage, levels: Arc<Levels>, query: &HpaQuery) {
        let [from, to] = query.ends;
        self.legs.clear();
        self.kernel.queue.fit(query.units.cheapest[0].saturating_mul(BUCKET_MOVES));
        self.path.begin(from);
        (self.search, self.taken, self.stats) = (None, None, Stats::default());
        if self.path.join(query.move_costs(storage), to, query.open_ground() + 1) {
            self.path.finish();
        } else {
            let (cheapest, costliest) = storage.stats.costs;
            let base = if costliest >= 2.0 * cheapest { TERRAIN_WEIGHT } else { WEIGHT };
            let least = base + WEIGHT_PER_LEVEL * (levels.len() - 1) as f64;
            self.search_for(Scope::Between(query.ends), to, query.weight.max(least));
        }
        self.levels = Some(levels);
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn advance(
        &mut self,
        storage: &CellStorage,
        query: &HpaQuery,
        mut run: Run<'_, '_, Cell>,
    ) -> Result<Progress, Error> {
        let Some(levels) = &self.levels.clone() else { return Ok(Progress::DONE) };
        let slice_end = self.stats().work.saturating_add(run.slice);
        let stop_reason = loop {
            if let Some((scope, goal)) = self.search {
                match self.advance_search(storage, levels, (scope, goal), slice_end, &mut run)? {
                    StopReason::Goal => {}
                    StopReason::Exhausted => {
                        return Err(Error::bad_input(
                            "the clusters have lost a path; report this as a bug",
                        ));
                    }
                    stop_reason => break stop_reason,
                }
            } else if self.legs.is_empty() {
                self.path.finish();
                break StopReason::Goal;
            } else if self.stats().work >= slice_end {
                break StopReason::Paused;
            } else if let Some(leg) = self.legs.pop() {
                self.stats.work += 2;
                if let Some(scope) = refine(&mut self.path, query.move_costs(storage), levels, leg)
                {
                    // The leg's cost is known, so the heuristic can be scaled up to it.
                    let least = Octile::open_ground(query.units.cheapest)
                        .between(self.path.end().0, leg.node);
                    let weight = (leg.g as f64 / least as f64).clamp(WEIGHT, MAX_WEIGHT);
                    self.search_for(scope, leg.node, weight);
                }
            }
        };
        if let Some(answer) = run.answer {
            let [cost, lower_bound] =
                [self.path.end().1, query.open_ground()].map(|cost| query.units.report(cost));
            answer.verdict =
                Order::by_ratio(cost, lower_bound).judge(stop_reason, cost, lower_bound, None)?;
            answer.stats = self.stats();
            answer.path.clear();
            if query.points != Points::None && stop_reason == StopReason::Goal {
                list_points(self.path.corners(), query, &mut answer.path);
                answer.charge_for_path(self.path.corners().len() as u64);
            } else if query.points != Points::None && run.so_far {
                let path = self.so_far(query.move_costs(storage), levels, stop_reason)?;
                list_points(path.corners(), query, &mut answer.path);
            }
        }
        Ok(Progress::new(stop_reason, self.stats()))
    }

    /// Lists the part of the path that has become final since the last call.
    pub fn take_leg(&mut self, query: &HpaQuery, points: Points, leg: &mut Vec<Cell>) {
        let (fixed, has_ended) = (self.path.fixed(), self.search.is_none() && self.legs.is_empty());
        if Some(fixed) != self.taken && (fixed > 0 || has_ended) {
            let first = self.taken.replace(fixed).unwrap_or(0);
            list_points(&self.path.corners()[first..=fixed], &HpaQuery { points, ..*query }, leg);
        }
    }

    fn stats(&self) -> Stats {
        let stats =
            Stats { work: self.stats.work + self.path.walked / CELLS_PER_UNIT, ..self.stats };
        if self.search.is_some() { stats.and(self.kernel.stats()) } else { stats }
    }

    fn search_for(&mut self, scope: Scope, goal: Cell, weight: f64) {
        self.kernel.begin(self.path.end().0, Order::new(weight, Admissibility::ADMISSIBLE, true));
        self.offers.clear();
        self.search = Some((scope, goal));
    }

    /// Advances the current search. When it reaches its goal, its legs are the next to be refined.
    fn advance_search(
        &mut self,
        storage: &CellStorage,
        levels: &Levels,
        (scope, cell): (Scope, Cell),
        slice_end: u64,
        run: &mut Run<'_, '_, Cell>,
    ) -> Result<StopReason, Error> {
        let (rule, units) = (levels.move_set.rule, levels.move_set.units(storage)?);
        let moves = rule.table(units.has_canonical_order());
        let squares = SquareExpander { storage, moves, units, backward: false };
        let goal = goal(cell, units);
        let max_expansions =
            run.budget.limits.max_expansions.map(|most| most.saturating_sub(self.stats.expanded));
        let mut tracer = run.tracer.as_mut().map(|tracer| {
            move |event: Event<Cell>| {
                if event.kind != EventKind::Goal || matches!(scope, Scope::Between(_)) {
                    tracer(event);
                }
            }
        });
        let mut part = Run {
            budget: &Budget {
                limits: Limits { max_expansions, ..run.budget.limits },
                ..run.budget.clone()
            },
            slice: slice_end.saturating_sub(self.stats().work),
            tracer: tracer.as_mut().map(|tracer| tracer as _),
            answer: None,
            so_far: false,
        };
        let mut expander =
            ClusterExpander { levels, scope, squares, offers: &mut self.offers, count: 0 };
        let stop_reason =
            part.search(&mut self.kernel, &mut expander, &goal, |&cell, g, h| (cell, g, h))?;
        if stop_reason == StopReason::Goal {
            list_legs(&self.kernel, stop_reason, &goal, &mut self.legs)?;
            (self.search, self.stats) = (None, self.stats.and(self.kernel.stats()));
        }
        Ok(stop_reason)
    }

    /// The path so far. During the abstract search, it leads toward that search's best node.
    fn so_far(
        &self,
        costs: MoveCosts,
        levels: &Levels,
        stop_reason: StopReason,
    ) -> Result<Smoother, Error> {
        let (mut path, mut legs) = (self.path.clone(), Vec::new());
        if let Some((Scope::Between(_), cell)) = self.search {
            list_legs(&self.kernel, stop_reason, &goal(cell, *costs.units), &mut legs)?;
        }
        while legs.pop().is_some_and(|leg| refine(&mut path, costs, levels, leg).is_none()) {}
        Ok(path)
    }
}

fn goal(cell: Cell, units: Units) -> OctileTarget {
    OctileTarget { cell, octile: Octile::open_ground(units.cheapest), units }
}

/// Pushes the legs of the path to a search's best node, from its end back to its start.
fn list_legs(
    kernel: &HpaKernel,
    stop_reason: StopReason,
    goal: &OctileTarget,
    legs: &mut Vec<Leg>,
) -> Result<(), Error> {
    let first = legs.len();
    kernel.walk_back(kernel.best(stop_reason, goal), |leg| {
        if let Some(after) = legs[first..].last_mut() {
            after.g = after.g.saturating_sub(leg.g);
        }
        legs.extend((leg.heading != NO_HEADING).then_some(leg));
        Ok(())
    })
}

/// Adds a leg to the path if its cells are known. Otherwise returns the cluster to search for them.
fn refine(
    path: &mut Smoother,
    costs: MoveCosts,
    levels: &Levels,
    Leg { node, heading, .. }: Leg,
) -> Option<Scope> {
    let Some(crossing @ Crossing { level, .. }) = Crossing::of(heading) else {
        path.extend(costs, node);
        return None;
    };
    let (inside, ends) = (crossing.inside(node), [path.end().0, node]);
    let Some(corners) =
        levels.cluster(level, inside).and_then(|(cluster, origin)| cluster.corners(origin, ends))
    else {
        return Some(Scope::Inside(level, inside));
    };
    corners.for_each(|corner| path.extend(costs, corner));
    None
}

fn list_points(corners: &[(Cell, u64)], query: &HpaQuery, points: &mut Vec<Cell>) {
    let mut builder = PathBuilder::new(query.move_set.rule, query.points);
    corners.iter().for_each(|&(cell, _)| builder.step(points, cell));
}
