//! Running a query on a grid.

use super::Cell;
use super::angles::arrivals;
use super::any_angle::AnyAngle;
use super::hpa::{Terms, Walk};
use super::indexes::Cover;
use super::journey::Journey;
use super::layout::Layout;
use super::map::Grid;
use super::moves::Rule;
use super::plan::Plan;
use super::reach::Reached;
use super::searches::Searches;
use super::sweep::costs;
use super::trail::Trail;
use super::world::GridWorld;
use crate::answer::Reason;
use crate::error::Error;
use crate::hierarchy::Lookup;
use crate::lattice::{Gait, Mover, Trip};
use crate::navmesh::NavMesh;
use crate::query::{Algorithm, Moves, Points, Query};
use crate::replan::Planner;
use crate::search::{Engine, Progress, Run};
use crate::searcher::Map;
use crate::terrain::WALL;

#[derive(Clone, Default)]
pub struct Scratch {
    ways: Ways,
    points: Points,
    /// The grid as the unit sees it, unless that is the grid itself.
    view: Option<Grid>,
    /// How the unit moves, if the query is not plain.
    gait: Option<Gait<2>>,
    trip: Trip<2>,
    reached: Reached,
    journey: Journey,
    /// Made on first use, being large.
    angles: Option<Box<AnyAngle>>,
}

/// The state of each way to answer a query.
#[derive(Clone, Default)]
struct Ways {
    ends: [Cell; 2],
    /// The place of the indexes that cover the query.
    indexes: Option<usize>,
    way: Way,
    searches: Searches,
    lookup: Lookup<u64>,
    planner: Planner<GridWorld>,
    walk: Walk,
}

/// What answers the query.
#[derive(Clone, Default)]
enum Way {
    #[default]
    Lookup,
    Search(Plan),
    Replan(Rule, Gait<2>, bool),
    Clusters(Terms),
    Journey,
    Angles(NavMesh),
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

impl Grid {
    /// The goal, if the query is for square moves to one cell, with nothing but a size and a profile.
    #[inline]
    fn plain_goal(&self, query: &Query<Cell>) -> Option<Cell> {
        let options = &query.options;
        let is_plain = matches!(options.moves, None | Some(Moves::Eight | Moves::Four))
            && !options.smooth
            && query.overlay.is_none()
            && self.0.links.is_empty();
        query.only_goal().copied().filter(|_| is_plain)
    }

    fn begin_trip(
        &self,
        query: &Query<Cell>,
        scratch: &mut Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let Scratch { ways, view, gait, trip, reached, journey, angles, .. } = scratch;
        let gait = &*gait.insert(self.gait(view.as_ref(), query)?);
        let (grid, options, rule) =
            (view.as_ref().unwrap_or(self), &query.options, Cover::of(&query.options).rule);
        let mover = Mover { lattice: &*grid.0, links: &self.0.links, gait };
        let order = match trip
            .begin(query, mover, grid.0.census.costs.0, || reached.find(mover, rule, query.from))?
        {
            Ok(order) => order,
            Err(reason) => return Ok((options.unstarted(), Some(reason))),
        };
        let goals = &trip.aims.goals;
        let is_in_sight = |&goal: &Cell| !mover.links.has_links() && mover.sees(query.from, goal);
        let open =
            || goals.only().filter(is_in_sight).and_then(|_| angles.get_or_insert_default().open());
        if let Some(mesh) = self.mesh_for(grid, query, open) {
            let ends = [query.from].into_iter().chain(arrivals(mover, goals, query.from));
            let begun =
                angles.get_or_insert_default().begin(&mesh, ends, options, grid.0.census.costs.0);
            ways.way = Way::Angles(mesh);
            return begun;
        }
        let is_walked =
            !mover.links.has_links() && gait.overlay.is_none() && !query.needs_every_point();
        let is_square = is_walked && gait.is_square(mover.links);
        if options.allows_planner()
            && is_walked
            && goals.within == 0.0
            && (is_square || !goals.nearest)
        {
            let sites = if goals.shortfall.is_some() { &goals.sites } else { &goals.asked };
            ways.plan([self, grid], query, gait.clone(), sites);
            Ok((Algorithm::DStarLite, None))
        } else if let Some(goal) = goals.only().filter(|_| is_square) {
            ways.begin([self, grid], query, goal, Points::Cells)
        } else {
            ways.way = Way::Journey;
            Ok((journey.begin(query, mover, (&trip.aims, order), &mut ways.searches), None))
        }
    }
}

impl Ways {
    /// Sets up a search by square moves to one cell.
    #[inline]
    fn begin(
        &mut self,
        grids @ [_, grid]: [&Grid; 2],
        query: &Query<Cell>,
        to: Cell,
        points: Points,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let (layout, options, ends @ [from, _]) = (&*grid.0, &query.options, [query.from, to]);
        let cover = Cover::of(options);
        self.ends = ends;
        self.indexes = layout.indexes.iter().position(|indexes| indexes.cover == cover);
        let indexes = self.indexes.map(|at| &layout.indexes[at]);
        let refusal = refusal(layout, cover.rule, ends);
        if let Some(terms) = Terms::new(layout, query, to, points) {
            self.way = Way::Clusters(terms);
            if refusal.is_none() {
                self.walk.begin(layout, terms.levels(layout), &terms);
            }
            return Ok((Algorithm::Hpa, refusal));
        }
        if let Some(hubs) =
            indexes.and_then(|indexes| indexes.hubs.as_ref()).filter(|_| options.allows_lookup())
        {
            self.way = Way::Lookup;
            if refusal.is_none() {
                hubs.begin(layout, ends, &mut self.lookup);
            }
            return Ok((Algorithm::HubLabels, refusal));
        }
        if options.allows_planner() {
            self.plan(grids, query, grids[0].gait(Some(grid), query)?, &[to]);
            return Ok((Algorithm::DStarLite, refusal));
        }
        let plan = Plan::new(layout, indexes, to, options)?;
        self.way = Way::Search(plan);
        if refusal.is_none() {
            self.searches.begin(layout, (plan.method, plan.order), &plan.goal.units, from);
        }
        Ok((plan.algorithm, refusal))
    }

    /// Sets up D* Lite on a grid and the unit's view of it.
    fn plan(&mut self, grids: [&Grid; 2], query: &Query<Cell>, gait: Gait<2>, goals: &[Cell]) {
        let (rule, is_informed) = (Cover::of(&query.options).rule, query.options.heuristic.auto);
        self.planner.begin(
            &GridWorld::new(grids, rule, gait.clone(), is_informed),
            Some(query.from),
            goals,
        );
        self.way = Way::Replan(rule, gait, is_informed);
    }

    #[inline]
    fn advance(
        &mut self,
        grids @ [_, grid]: [&Grid; 2],
        run: Run<'_, '_, Cell>,
        points: Points,
    ) -> Result<Progress, Error> {
        let (layout, asked) = (&*grid.0, (self.ends, points));
        let indexes = self.indexes.and_then(|at| layout.indexes.get(at));
        let map = (layout, indexes.and_then(|indexes| indexes.landmarks.as_deref()));
        match (&self.way, indexes.and_then(|indexes| indexes.hubs.as_ref())) {
            (Way::Lookup, Some(hubs)) => hubs.advance(map, asked, &mut self.lookup, run),
            (Way::Lookup | Way::Journey | Way::Angles(_), _) => Ok(Progress::DONE),
            (Way::Search(plan), _) => self.searches.advance(map, asked, plan, run),
            (Way::Clusters(terms), _) => {
                self.walk.advance(layout, terms.levels(layout), terms, run)
            }
            (Way::Replan(rule, gait, is_informed), _) => {
                let (world, mut trail) = (
                    GridWorld::new(grids, *rule, gait.clone(), *is_informed),
                    Trail::new(*rule, points),
                );
                self.planner.drive(&world, run, points, |path, cell| trail.step(path, cell))
            }
        }
    }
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
        self.check_bounds("start", query.from)?;
        query.goals().iter().try_for_each(|&goal| self.check_bounds("goal", goal))?;
        (scratch.view, scratch.gait, scratch.points) =
            (self.view(query)?, None, query.options.points);
        match self.plain_goal(query) {
            Some(goal) => scratch.ways.begin(
                [self, scratch.view.as_ref().unwrap_or(self)],
                query,
                goal,
                scratch.points,
            ),
            None => self.begin_trip(query, scratch),
        }
    }

    fn advance(&self, scratch: &mut Scratch, run: Run<'_, '_, Cell>) -> Result<Progress, Error> {
        let Scratch { ways, view, gait, trip, journey, angles, .. } = scratch;
        let grid = view.as_ref().unwrap_or(self);
        let Some(gait) = gait else { return ways.advance([self, grid], run, scratch.points) };
        let mover = Mover { lattice: &*grid.0, links: &self.0.links, gait };
        if let (Way::Angles(mesh), Some(angles)) = (&ways.way, angles) {
            return trip.advance_exactly(mover, run, |run| angles.advance(mesh, mover, run));
        }
        trip.advance(mover, run, |run, points| match ways.way {
            Way::Journey => journey.advance(mover, (&trip.aims, &mut ways.searches), run, points),
            _ => ways.advance([self, grid], run, points),
        })
    }

    fn take_leg(
        &self,
        Scratch { ways, gait, trip, points, .. }: &mut Scratch,
        leg: &mut Vec<Cell>,
    ) -> bool {
        match &ways.way {
            Way::Clusters(terms) if gait.is_none() || !trip.reshapes() => {
                ways.walk.take_leg(terms, *points, leg)
            }
            _ => return false,
        }
        true
    }

    fn warm_up(&self, query: &Query<Cell>) {
        let Ok((gait, view)) = self.unit(query) else { return };
        let layout = &*view.as_ref().unwrap_or(self).0;
        layout.regions(Cover::of(&query.options).rule);
        self.mesh_for(view.as_ref().unwrap_or(self), query, || None);
        let is_square = gait.is_square(&self.0.links);
        if let Some(terms) =
            Terms::new(layout, query, query.from, Points::None).filter(|_| is_square)
        {
            terms.levels(layout);
        }
    }

    fn forget(scratch: &mut Scratch) {
        scratch.ways.planner.forget();
    }

    fn sweep_if_cheaper(
        &self,
        query: &Query<Cell>,
        goals: &[Cell],
        expansions: u64,
    ) -> Result<Option<Vec<f64>>, Error> {
        let (layout, cover) = (&*self.0, Cover::of(&query.options));
        if expansions <= layout.census.free
            || self.plain_goal(query).is_none()
            || self.view(query)?.is_some()
        {
            return Ok(None);
        }
        goals.iter().try_for_each(|&goal| self.check_bounds("goal", goal))?;
        let units = cover.units(layout)?;
        let costs =
            units.fits_every_path.then(|| costs(layout, cover.rule, units, query.from, false));
        Ok(costs.map(|costs| goals.iter().map(|&goal| costs[layout.id(goal) as usize]).collect()))
    }
}
