//! Running the strategy that [`select`] chooses for a query on a grid.

use super::Cell;
use super::any_angle::AnyAngleSearch;
use super::hpa::{Hierarchies, HpaSearch};
use super::index::{HubLookup, IndexBound};
use super::kernels::Kernels;
use super::map::{Grid, GridView, UnitGrid, needs_view, view_bytes};
use super::moves::{CornerRule, PathBuilder};
use super::range::sweep_range;
use super::replan::ReplanGrid;
use super::strategy::{GoalResolver, Strategy, select};
use super::table::table_if_cheaper;
use super::tables::build_tables;
use super::viewless::{Viewless, ViewlessSearch};
use crate::error::Error;
use crate::lattice::{GoalHeuristic, Lattice, check_ends};
use crate::query::{Algorithm, MapKind, Points, Query, Reason};
use crate::replan::Planner;
use crate::run::searcher::Map;
use crate::search::{Engine, Progress, Rows, Run, TableJob};
use crate::util::slice::{Slice, Unfinished};

/// The query under way, and the memory that is reused by the next.
#[derive(Clone)]
pub struct Scratch {
    strategy: Strategy,
    points: Points,
    /// The grid as the unit sees it. `None` if that is the grid itself.
    view: Option<GridView>,
    /// What the view counts toward `max_memory`.
    view_bytes: usize,
    resolver: GoalResolver,
    searches: Searches,
}

impl Default for Scratch {
    fn default() -> Self {
        let (points, view, view_bytes, resolver, searches) = Default::default();
        Self {
            strategy: Strategy::NoPath(Reason::Unreachable),
            points,
            view,
            view_bytes,
            resolver,
            searches,
        }
    }
}

/// The state of each algorithm.
#[derive(Clone, Default)]
struct Searches {
    kernels: Kernels,
    lookup: HubLookup,
    planner: Planner<ReplanGrid>,
    hpa: HpaSearch,
    /// Made on first use, because it is large.
    any_angle: Option<Box<AnyAngleSearch>>,
    viewless: Option<Box<ViewlessSearch>>,
}

impl Searches {
    /// Returns the algorithm, and the reason if the ends alone show that there is no path.
    #[inline(always)]
    fn begin(
        &mut self,
        strategy: &Strategy,
        grid: UnitGrid,
        query: &Query<Cell>,
        resolver: &GoalResolver,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let (view, options, heuristic) =
            (&*grid.view.0, &query.options, &resolver.context.goal_heuristic);
        let (storage, is_resolved) = (&view.storage, resolver.movement.is_some());
        // Goal resolution has checked the ends, except on the fast path.
        let refusal = match query.goals() {
            &[goal] if !is_resolved => view.why_no_path(CornerRule::of(options), query.from, goal),
            _ => None,
        };
        let algorithm = match strategy {
            Strategy::NoPath(reason) => return Ok((options.nominal_algorithm(), Some(*reason))),
            Strategy::Viewless => return Ok((options.nominal_algorithm(), None)),
            Strategy::AnyAngle(mesh, movement) => {
                let search = self.any_angle.get_or_insert_default();
                return search.begin(mesh, grid.rules(movement), query, &heuristic.goals);
            }
            // The planner takes every query, so that it stays in step with the unit and the map.
            Strategy::DStarLite(settings) => {
                let goals = match &heuristic.goals {
                    _ if !is_resolved => query.goals(),
                    goals if goals.policy.partial_reason.is_some() => &goals.targets,
                    goals => &goals.requested,
                };
                let world = ReplanGrid::new(grid, settings.clone());
                self.planner.begin(&world, query.from, goals);
                Algorithm::DStarLite
            }
            Strategy::Hpa(hpa) => {
                if refusal.is_none() {
                    let levels = |slice: &mut _| view.hierarchies.get(storage, hpa.move_set, slice);
                    self.hpa.begin(storage, Slice::unlimited(query.monitor(), levels)?, hpa);
                }
                Algorithm::Hpa
            }
            &Strategy::HubLabels(position, ends) => {
                if refusal.is_none() {
                    view.hub_labels(position).begin(storage, ends, &mut self.lookup);
                }
                Algorithm::HubLabels
            }
            Strategy::SingleGoal(search) => {
                if refusal.is_none() {
                    search.begin(storage, &mut self.kernels);
                }
                search.algorithm
            }
            Strategy::General(search) => {
                search.begin(grid, heuristic, &mut self.kernels);
                search.algorithm
            }
        };
        Ok((algorithm, refusal))
    }

    #[inline]
    fn advance(
        &mut self,
        strategy: &Strategy,
        grid: UnitGrid,
        heuristic: (&GoalHeuristic<2>, &IndexBound),
        run: Run<'_, '_, Cell>,
        points: Points,
    ) -> Result<Progress, Error> {
        let (view, storage) = (&*grid.view.0, grid.view.storage());
        match strategy {
            Strategy::NoPath(_) => Ok(Progress::DONE),
            Strategy::AnyAngle(mesh, movement) => {
                self.any_angle.get_or_insert_default().advance(mesh, grid.rules(movement), run)
            }
            Strategy::DStarLite(settings) => {
                let world = ReplanGrid::new(grid, settings.clone());
                let mut builder = PathBuilder::new(settings.rule, points);
                self.planner.drive(&world, run, points, |path, cell| builder.step(path, cell))
            }
            Strategy::Hpa(hpa) => self.hpa.advance(storage, hpa, run),
            Strategy::Viewless => {
                self.viewless.get_or_insert_default().advance(grid.view, &mut self.kernels, run)
            }
            &Strategy::HubLabels(position, ends) => {
                let map = (storage, view.indexes[position].landmarks.as_deref());
                view.hub_labels(position).advance(map, (ends, points), &mut self.lookup, run)
            }
            Strategy::SingleGoal(search) => {
                search.advance((storage, heuristic.1), &mut self.kernels, run, points)
            }
            Strategy::General(search) => {
                search.advance(grid, heuristic, &mut self.kernels, run, points)
            }
        }
    }
}

impl Map for Grid {
    type Point = Cell;
}

impl Engine<Cell> for Grid {
    const KIND: MapKind = MapKind::Grid;

    type Scratch = Scratch;

    fn version(&self) -> u64 {
        self.0.version
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn begin(
        &self,
        query: &Query<Cell>,
        scratch: &mut Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        check_ends(query, self.storage().sides())?;
        if needs_view(query)
            && let Some(why) = Viewless::of(self, query)?
        {
            (scratch.strategy, scratch.view, scratch.view_bytes) = (Strategy::Viewless, None, 0);
            scratch.resolver.movement = None;
            let Searches { viewless, kernels, .. } = &mut scratch.searches;
            return viewless.get_or_insert_default().begin(self, query, why, kernels);
        }
        (scratch.view, scratch.points) = (self.view(query)?, query.options.points);
        scratch.view_bytes = view_bytes(self.storage(), query);
        let grid = UnitGrid::new(self, &scratch.view);
        scratch.strategy = select(grid, query, &mut scratch.resolver)?;
        scratch.searches.begin(&scratch.strategy, grid, query, &scratch.resolver)
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn advance(&self, scratch: &mut Scratch, run: Run<'_, '_, Cell>) -> Result<Progress, Error> {
        let Scratch { strategy, points, view, view_bytes, resolver, searches } = scratch;
        let table_bytes = match strategy {
            Strategy::Hpa(_) => Hierarchies::bytes(self.storage()),
            Strategy::AnyAngle(mesh, _) => mesh.bytes,
            _ => 0,
        };
        let rest = run.budget.beside_tables(table_bytes.saturating_add(*view_bytes));
        let Run { budget, slice, tracer, answer, so_far } = run;
        let run = Run { budget: rest.as_ref().unwrap_or(budget), slice, tracer, answer, so_far };
        let (grid, GoalResolver { movement, context, bound, lookup, .. }) =
            (UnitGrid::new(self, view), resolver);
        let heuristic = (&context.goal_heuristic, &*bound);
        let Some(movement) = movement else {
            return searches.advance(strategy, grid, heuristic, run, *points);
        };
        let rules = grid.rules(movement);
        let mut search = |mut run: Run<'_, '_, Cell>, points| {
            let looked_up =
                lookup.advance((&self.0.indexes, rules), &mut searches.lookup, &mut run)?;
            let Run { budget, slice, tracer, mut answer, so_far } = run;
            let run = Run { budget, slice, tracer, answer: answer.as_deref_mut(), so_far };
            let progress = looked_up
                .map_or_else(|| searches.advance(strategy, grid, heuristic, run, points), Ok)?;
            let set_up = bound.work + lookup.work;
            answer.into_iter().for_each(|answer| answer.stats.work += set_up);
            Ok(Progress { work: progress.work + set_up, ..progress })
        };
        match strategy {
            Strategy::AnyAngle(..) => {
                context.advance_on_mesh(rules, run, |run| search(run, Points::Cells))
            }
            _ => context.advance(rules, run, search),
        }
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn reachable(&self, query: &Query<Cell>, scratch: &mut Scratch) -> Result<Option<bool>, Error> {
        check_ends(query, self.storage().sides())?;
        if needs_view(query) && Viewless::of(self, query)?.is_some() {
            return Ok(None);
        }
        scratch.resolver.is_reachable(UnitGrid::new(self, &self.view(query)?), query)
    }

    fn take_leg(&self, scratch: &mut Scratch, leg: &mut Vec<Cell>) -> bool {
        let GoalResolver { movement, context, .. } = &scratch.resolver;
        match &scratch.strategy {
            Strategy::Hpa(hpa) if movement.is_none() || !context.needs_whole_path() => {
                scratch.searches.hpa.take_leg(hpa, scratch.points, leg);
                true
            }
            _ => false,
        }
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn build_tables(&self, query: &Query<Cell>, slice: &mut Slice) -> Result<(), Unfinished> {
        check_ends(query, self.storage().sides())?;
        build_tables(self, query, slice)
    }

    fn table_work(scratch: &Scratch) -> u64 {
        scratch.searches.any_angle.as_ref().map_or(0, |search| search.table_work())
    }

    fn forget(scratch: &mut Scratch) {
        scratch.searches.planner.forget();
    }

    fn sweep_range(
        &self,
        query: &Query<Cell>,
        each: &mut dyn FnMut(Cell, f64, Option<Cell>),
    ) -> Result<bool, Error> {
        sweep_range(self, query, each)
    }

    fn table_if_cheaper(&self, job: TableJob<Cell>) -> Result<Option<Rows>, Error> {
        table_if_cheaper(self, job)
    }
}
