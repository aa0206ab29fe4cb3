//! Running a query on a mesh.

use super::corridor::Corridor;
use super::funnel::Funnel;
use super::hubs::Lookups;
use super::listing::{list, straighten};
use super::map::NavMesh;
use super::plane::{Vertex, distance};
use super::polyanya::Polyanya;
use super::surface::Surface;
use super::trip::{Stop, Trip};
use super::walk::Walker;
use crate::answer::{Answer, Reason, Verdict};
use crate::error::Error;
use crate::heuristic::{Heuristic, Metric};
use crate::query::{Algorithm, Budget, Moves, Options, Points, Profile, Query};
use crate::search::{Claim, Engine, Order, Progress, ROUNDING, Run};
use crate::searcher::Map;
use crate::trace::Event;

#[derive(Clone)]
pub struct Scratch {
    algorithm: Algorithm,
    points: Points,
    pub(super) trip: Trip,
    polyanya: Polyanya,
    corridor: Corridor,
    funnel: Funnel,
    lookups: Lookups,
    walker: Walker,
    pub(crate) found: Answer<Stop>,
}

impl Default for Scratch {
    fn default() -> Self {
        let (algorithm, points, trip, polyanya, corridor, funnel, lookups, walker) =
            Default::default();
        Self {
            algorithm,
            points,
            trip,
            polyanya,
            corridor,
            funnel,
            lookups,
            walker,
            found: Answer::blank(),
        }
    }
}

impl<const D: usize> Map for NavMesh<D> {
    type Point = [f64; D];
}

impl<const D: usize> Engine<[f64; D]> for NavMesh<D> {
    type Scratch = Scratch;

    fn version(&self) -> u64 {
        self.0.version
    }

    fn begin(
        &self,
        query: &Query<[f64; D]>,
        scratch: &mut Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        if query.overlay.is_some() {
            return Err(Error::invalid_option(
                "overlay needs cells, and a navmesh has none; give areas a cost, or add an obstacle",
            ));
        }
        scratch.ask(query.ends().copied());
        scratch.begin(&self.0, &query.options, &query.profile, query.budget.max_cost)
    }

    fn advance(
        &self,
        scratch: &mut Scratch,
        run: Run<'_, '_, [f64; D]>,
    ) -> Result<Progress, Error> {
        let (surface, Run { budget, slice, tracer, answer, so_far }) = (&*self.0, run);
        let point = |stop: Stop| surface.lift(surface.edges.polygon(stop.edge), stop.at).point();
        let mut tracer = tracer.map(|tracer| move |event: Event<Stop>| tracer(event.map(point)));
        let tracer = tracer.as_mut().map(|tracer| tracer as _);
        let progress = scratch.advance(
            surface,
            Run { budget, slice, tracer, answer: None, so_far },
            answer.is_some(),
        )?;
        if let Some(answer) = answer {
            let Scratch { found, trip, points, walker, .. } = scratch;
            (answer.verdict, answer.stats) = (found.verdict, found.stats);
            answer.path.clear();
            if *points != Points::None {
                list(surface, trip, &found.path, *points, walker, &mut |vertex| {
                    answer.path.push(vertex.point())
                });
            }
        }
        Ok(progress)
    }
}

impl Scratch {
    /// The stops of the path that was found, with those at which only the cost changes. A leg pays
    /// for the area of the stop before it.
    pub(super) fn priced_stops(&mut self, surface: &Surface) -> Vec<Stop> {
        if self.algorithm != Algorithm::Corridor || self.found.path.is_empty() {
            return self.found.path.clone();
        }
        let mut stops = Vec::new();
        self.funnel.pull(surface, &self.trip, &self.corridor.nodes, &mut stops);
        stops
    }

    /// Notes the start and then the goals of the next query.
    pub(crate) fn ask<const D: usize>(&mut self, ends: impl Iterator<Item = [f64; D]>) {
        self.trip.ends.asked.clear();
        self.trip.ends.asked.extend(ends.map(Vertex::new));
    }

    pub(crate) fn begin(
        &mut self,
        surface: &Surface,
        options: &Options,
        profile: &Profile,
        max_cost: Option<f64>,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let trip = &mut self.trip;
        trip.terms.set(&surface.base.areas, profile);
        trip.ends.range = max_cost.filter(|_| options.nearest);
        check(options, trip)?;
        let refusal = trip.ends.resolve(surface, &trip.terms, options)?;
        let is_one = |goal: Vertex| {
            trip.ends.within == 0.0
                && trip.ends.goals.iter().all(|other| other.vertex.at == goal.at)
        };
        let hubs = surface.hubs.as_deref().filter(|_| {
            surface.is_plain(&trip.terms)
                && trip.ends.range.is_none()
                && options.allows_lookup()
                && trip.ends.goals.first().is_none_or(|goal| is_one(goal.vertex))
        });
        self.points = options.points;
        self.algorithm = match hubs {
            // A corridor cannot prove that no path is within a cost.
            _ if !trip.terms.is_uniform
                || options.algorithm == Algorithm::Corridor && max_cost.is_none() =>
            {
                Algorithm::Corridor
            }
            Some(_) => Algorithm::HubLabels,
            None => Algorithm::Polyanya,
        };
        if refusal.is_none() {
            trip.aims.set(surface, &trip.ends, trip.terms.cheapest);
            if options.heuristic_in_use() == Heuristic::ZERO || trip.ends.range.is_some() {
                trip.aims.blind();
            }
            match (self.algorithm, hubs) {
                (Algorithm::Corridor, _) => self.corridor.begin(surface, trip),
                (_, Some(hubs)) => hubs.begin(&surface.edges, trip, &mut self.lookups),
                _ => self.polyanya.begin(
                    surface,
                    trip,
                    Order::new(options.weight, Claim::ADMISSIBLE, trip.aims.is_informed()),
                ),
            }
        }
        Ok((self.algorithm, refusal))
    }

    /// Does a run and, if `reports`, writes how the search stands into `found`.
    pub(crate) fn advance(
        &mut self,
        surface: &Surface,
        run: Run<'_, '_, Stop>,
        reports: bool,
    ) -> Result<Progress, Error> {
        let (trip, max_cost, is_corridor) =
            (&self.trip, run.budget.max_cost, self.algorithm == Algorithm::Corridor);
        if trip.ends.range.is_some() && trip.ends.range != max_cost {
            return Err(Error::invalid_option(
                "a search for nearest on a navmesh cannot change its max_cost; begin another",
            ));
        }
        // A path that only rounding puts over the limit is taken to cost just that.
        let leeway = max_cost.map(|most| most * (1.0 + ROUNDING));
        let limit = leeway.filter(|_| self.algorithm == Algorithm::Polyanya);
        let budget = &Budget { max_cost: limit, ..run.budget.clone() };
        let (so_far, answer) = (run.so_far, reports.then_some(&mut self.found));
        let run = Run { budget, slice: run.slice, tracer: run.tracer, answer, so_far };
        let (progress, looked) = match (self.algorithm, &surface.hubs) {
            (Algorithm::Corridor, _) => (self.corridor.advance(surface, trip, run)?, 0),
            (Algorithm::HubLabels, Some(hubs)) => {
                (hubs.advance(&surface.edges, trip, &mut self.lookups, run)?, self.lookups.looked)
            }
            _ => (self.polyanya.advance(surface, trip, run, self.points)?, 0),
        };
        let set_up = 8 + looked + trip.ends.flooded;
        if reports {
            let found = &mut self.found;
            let pulled = is_corridor
                .then(|| self.funnel.pull(surface, trip, &self.corridor.nodes, &mut found.path));
            let floor = trip.aims.from(trip.ends.starts[0].vertex.at);
            found.verdict = match (found.verdict, pulled) {
                (Verdict::Found { .. }, Some(cost)) => Order::judge_by_floor(cost, floor, leeway)?,
                (Verdict::Incomplete { reason, .. }, Some(_)) => {
                    Verdict::Incomplete { reason, lower_bound: floor }
                }
                (Verdict::Found { .. }, None) if self.algorithm == Algorithm::HubLabels => {
                    // The index's units are rounded, and the path's own length is not.
                    let legs = found
                        .path
                        .windows(2)
                        .map(|leg| trip.terms.cheapest * distance(leg[0].at, leg[1].at));
                    let cost = legs.fold(0.0, |sum, leg| sum + leg);
                    Order::judge_by_floor(cost, cost, leeway)?
                }
                (verdict, _) => verdict,
            };
            if let Verdict::Found { cost, lower_bound, .. } = &mut found.verdict {
                *cost = cost.min(max_cost.unwrap_or(f64::INFINITY));
                *lower_bound = lower_bound.min(*cost);
            }
            trip.ends.shortfall.into_iter().for_each(|reason| found.fall_short(reason));
            if found.cost().is_none() && !so_far {
                found.path.clear();
            }
            straighten(surface, &mut found.path);
            found.stats.work += set_up;
        }
        Ok(Progress { work: progress.work + set_up, ..progress })
    }
}

/// Refuses the options that have no meaning on a mesh.
fn check(options: &Options, trip: &Trip) -> Result<(), Error> {
    let Heuristic { metric, given, .. } = options.heuristic_in_use();
    let problem = match options.moves {
        Some(moves) if !matches!(moves, Moves::Any | Moves::Eight) => {
            &format!("moves {moves} needs cells, and a navmesh has none; leave it out")
        }
        _ if options.size > 1 => {
            "size needs cells, and a navmesh has none; bake the mesh for the unit's radius"
        }
        _ if given.is_some() || metric.is_some_and(|metric| metric != Metric::Euclidean) => {
            "a navmesh has only the straight line for a heuristic; use auto, euclidean or zero"
        }
        _ if trip.ends.range.is_some() && !trip.terms.is_uniform => {
            "nearest cannot prove what is within max_cost where areas differ in cost; leave one out"
        }
        _ => return Ok(()),
    };
    Err(Error::invalid_option(problem))
}
