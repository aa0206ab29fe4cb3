//! Running a query on a grid.

use super::Cell;
use super::hpa::{Terms, Walk};
use super::indexes::Cover;
use super::layout::Layout;
use super::map::Grid;
use super::moves::Rule;
use super::plan::Plan;
use super::searches::Searches;
use super::sweep::costs;
use super::terrain::WALL;
use super::trail::Trail;
use super::world::{GridWorld, View};
use crate::answer::Reason;
use crate::error::Error;
use crate::hierarchy::Lookup;
use crate::query::{Algorithm, Points, Query};
use crate::replan::Planner;
use crate::search::{Engine, Progress, Run};
use crate::searcher::Map;

#[derive(Clone, Default)]
pub struct Scratch {
    ends: [Cell; 2],
    points: Points,
    /// The place of the indexes that cover the query.
    indexes: Option<usize>,
    way: Way,
    searches: Searches,
    lookup: Lookup<u64>,
    planner: Planner<GridWorld>,
    walk: Walk,
}

/// What answers the query.
#[derive(Clone, Copy, Default)]
enum Way {
    #[default]
    Lookup,
    Search(Plan),
    Replan(View),
    Clusters(Terms),
}

/// Why there is no path, if the ends alone show it.
fn refusal(layout: &Layout, rule: Rule, [from, to]: [Cell; 2]) -> Option<Reason> {
    if layout.class(from) == WALL {
        Some(Reason::StartBlocked)
    } else if layout.class(to) == WALL {
        Some(Reason::GoalBlocked)
    } else {
        let regions = layout.regions(rule);
        (regions.of(layout, from) != regions.of(layout, to)).then_some(Reason::Unreachable)
    }
}

impl Map for Grid {
    type Point = Cell;
}

impl Engine<Cell> for Grid {
    type Scratch = Scratch;

    fn version(&self) -> u64 {
        self.0.version
    }

    fn begin(
        &self,
        query: &Query<Cell>,
        scratch: &mut Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let (layout, options, ends @ [from, to]) =
            (&*self.0, &query.options, [query.from, query.to]);
        self.check_bounds("start", from)?;
        self.check_bounds("goal", to)?;
        let cover = Cover::of(options);
        (scratch.ends, scratch.points) = (ends, options.points);
        scratch.indexes = layout.indexes.iter().position(|indexes| indexes.cover == cover);
        let indexes = scratch.indexes.map(|at| &layout.indexes[at]);
        let refusal = refusal(layout, cover.rule, ends);
        if let Some(terms) = Terms::new(layout, query) {
            scratch.way = Way::Clusters(terms);
            if refusal.is_none() {
                scratch.walk.begin(layout, terms.levels(layout), &terms);
            }
            return Ok((Algorithm::Hpa, refusal));
        }
        if let Some(hubs) =
            indexes.and_then(|indexes| indexes.hubs.as_ref()).filter(|_| options.allows_lookup())
        {
            scratch.way = Way::Lookup;
            if refusal.is_none() {
                hubs.begin(layout, ends, &mut scratch.lookup);
            }
            return Ok((Algorithm::HubLabels, refusal));
        }
        if options.allows_planner() {
            let view = View::new(self, options)?;
            scratch.way = Way::Replan(view);
            scratch.planner.begin(&view.of(self), Some(from), &[to]);
            return Ok((Algorithm::DStarLite, refusal));
        }
        let plan = Plan::new(layout, indexes, to, options)?;
        scratch.way = Way::Search(plan);
        if refusal.is_none() {
            scratch.searches.begin(layout, &plan, from);
        }
        Ok((plan.algorithm, refusal))
    }

    fn advance(&self, scratch: &mut Scratch, run: Run<'_, '_, Cell>) -> Result<Progress, Error> {
        let (layout, asked @ (_, points)) = (&*self.0, (scratch.ends, scratch.points));
        let indexes = scratch.indexes.map(|at| &layout.indexes[at]);
        let map = (layout, indexes.and_then(|indexes| indexes.landmarks.as_deref()));
        match (&scratch.way, indexes.and_then(|indexes| indexes.hubs.as_ref())) {
            (Way::Lookup, Some(hubs)) => hubs.advance(map, asked, &mut scratch.lookup, run),
            (Way::Lookup, None) => Ok(Progress::DONE),
            (Way::Search(plan), _) => scratch.searches.advance(map, asked, plan, run),
            (Way::Clusters(terms), _) => {
                scratch.walk.advance(layout, terms.levels(layout), terms, run)
            }
            (Way::Replan(view), _) => {
                let mut trail = Trail::new(view.rule, points);
                scratch
                    .planner
                    .drive(&view.of(self), run, points, |path, cell| trail.step(path, cell))
            }
        }
    }

    fn take_leg(&self, scratch: &mut Scratch, leg: &mut Vec<Cell>) -> bool {
        let Way::Clusters(terms) = &scratch.way else { return false };
        scratch.walk.take_leg(terms, leg);
        true
    }

    fn warm_up(&self, query: &Query<Cell>) {
        self.0.regions(Cover::of(&query.options).rule);
        if let Some(terms) = Terms::new(&self.0, query) {
            terms.levels(&self.0);
        }
    }

    fn forget(scratch: &mut Scratch) {
        scratch.planner.forget();
    }

    fn sweep_if_cheaper(
        &self,
        query: &Query<Cell>,
        goals: &[Cell],
        expansions: u64,
    ) -> Result<Option<Vec<f64>>, Error> {
        let (layout, cover) = (&*self.0, Cover::of(&query.options));
        if expansions <= layout.census.free {
            return Ok(None);
        }
        goals.iter().try_for_each(|&goal| self.check_bounds("goal", goal))?;
        let units = cover.units(layout)?;
        let costs =
            units.fits_every_path.then(|| costs(layout, cover.rule, units, query.from, false));
        Ok(costs.map(|costs| goals.iter().map(|&goal| costs[layout.id(goal) as usize]).collect()))
    }
}
