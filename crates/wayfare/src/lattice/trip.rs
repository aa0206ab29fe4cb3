//! One query with any options: what it sets up before its search, and does to the answer after.

use super::aims::Aims;
use super::goals::Reach;
use super::mover::{Lattice, Mover};
use super::site::Site;
use super::tighten::Tightener;
use crate::answer::{Answer, Reason, Verdict};
use crate::error::Error;
use crate::query::{Budget, Options, Points, Query};
use crate::search::{Order, Progress, Run};

/// Cells that tightening looks at in one unit of work, and the units of work in weighing a link or
/// flooding a site.
const CELLS_PER_UNIT: u64 = 2;
const SET_UP_WORK: u64 = 8;

#[derive(Clone, Default)]
pub struct Trip<const D: usize> {
    pub aims: Aims<D>,
    options: Options,
    /// No any-angle path is cheaper.
    floor: f64,
    /// Nor is any cheaper than this share of the cheapest path by moves.
    share: f64,
}

impl<const D: usize> Trip<D> {
    /// Checks the ends, which are on the map, and gives the order of the search or a reason for none.
    /// `reach` is made only if the start is free.
    pub fn begin<R: Reach<D>>(
        &mut self,
        query: &Query<Site<D>>,
        mover: Mover<impl Lattice<D>, D>,
        cheapest: f64,
        reach: impl FnOnce() -> R,
    ) -> Result<Result<Order, Reason>, Error> {
        self.options = query.options;
        query.options.heuristic_in_use().check_on_cells()?;
        if self.options.is_any_angle() && query.needs_every_point() {
            return Err(Error::invalid_option(
                "moves any cannot prove what is within max_cost, as a range or nearest must; use other moves",
            ));
        } else if !mover.is_free(query.from) {
            return mover.gait.check().map(|()| Err(Reason::StartBlocked));
        } else if let Some(reason) = self.aims.goals.resolve(query, mover, &reach()) {
            return mover.gait.check().map(|()| Err(reason));
        }
        let order = self.aims.aim(query, mover, cheapest);
        if self.options.is_any_angle() {
            // Any path walks to a link or to a goal, and then from a link to a goal.
            let (goals, links) = (&self.aims.goals, &self.aims.links);
            let to_goal = |from| {
                let distances = goals.sites.iter().map(|&goal| mover.gait.distance(from, goal));
                (distances.fold(f64::INFINITY, f64::min) - goals.within).max(0.0)
            };
            let nearest = |distance: &dyn Fn([Site<D>; 2]) -> f64| {
                links.iter().map(|link| distance(link.0)).fold(f64::INFINITY, f64::min)
            };
            let by_links = nearest(&|[from, _]| mover.gait.distance(query.from, from))
                + nearest(&|[_, to]| to_goal(to));
            self.floor = cheapest * to_goal(query.from).min(by_links);
            // The moves that a leg passes over are no longer than its offsets along the axes together.
            self.share =
                if mover.gait.units.is_uniform { (1.0 - 1e-9) / (D as f64).sqrt() } else { 0.0 };
        }
        Ok(Ok(order))
    }

    /// Whether the points that the query wants are made from every cell of the path, by `advance`.
    pub fn reshapes(&self) -> bool {
        self.options.smooth || self.options.is_any_angle()
    }

    /// Does a run with `search`, which lists every cell of its path unless it is told to list none.
    pub fn advance<L: Lattice<D>>(
        &self,
        mover: Mover<L, D>,
        Run { budget, slice, tracer, mut answer, so_far }: Run<'_, '_, Site<D>>,
        search: impl FnOnce(Run<'_, '_, Site<D>>, Points) -> Result<Progress, Error>,
    ) -> Result<Progress, Error> {
        // The moves that are searched cost more than the legs made from them.
        let max_cost = budget.max_cost.filter(|_| !self.options.is_any_angle());
        let points = if self.options.points == Points::None && !self.reshapes() {
            Points::None
        } else {
            Points::Cells
        };
        let run = Run {
            budget: &Budget { max_cost, ..budget.clone() },
            slice,
            tracer,
            answer: answer.as_deref_mut(),
            so_far,
        };
        let progress = search(run, points)?;
        mover.gait.check()?;
        let set_up = SET_UP_WORK * (self.aims.links.len() as u64 + self.aims.goals.pockets.flooded);
        if let Some(answer) = answer {
            let tightener = Tightener::new(mover);
            self.finish(&tightener, answer, budget.max_cost)?;
            answer.stats.work += set_up + tightener.walked.get() / CELLS_PER_UNIT;
        }
        Ok(Progress { work: progress.work + set_up, ..progress })
    }

    /// Does a run with an exact any-angle search, which lists its polyline and every cell of that.
    pub fn advance_exactly<L: Lattice<D>>(
        &self,
        mover: Mover<L, D>,
        Run { budget, slice, tracer, mut answer, so_far }: Run<'_, '_, Site<D>>,
        search: impl FnOnce(Run<'_, '_, Site<D>>) -> Result<Progress, Error>,
    ) -> Result<Progress, Error> {
        let progress =
            search(Run { budget, slice, tracer, answer: answer.as_deref_mut(), so_far })?;
        if let Some(answer) = answer {
            self.aims.goals.shortfall.into_iter().for_each(|reason| answer.fall_short(reason));
            self.list(&Tightener::new(mover), answer);
        }
        Ok(progress)
    }

    /// Makes the points that the query wants of a path of single moves.
    fn list(&self, tightener: &Tightener<impl Lattice<D>, D>, answer: &mut Answer<Site<D>>) {
        answer.waypoints.clear();
        if answer.cost().is_some() && self.options.smooth {
            tightener.smooth(&answer.path, &mut answer.waypoints);
        }
        match self.options.points {
            Points::None => answer.drop_points(),
            Points::Corners => tightener.keep_corners(&mut answer.path),
            _ => {}
        }
    }

    fn finish(
        &self,
        tightener: &Tightener<impl Lattice<D>, D>,
        answer: &mut Answer<Site<D>>,
        max_cost: Option<f64>,
    ) -> Result<(), Error> {
        let (is_found, is_any_angle) = (answer.cost().is_some(), self.options.is_any_angle());
        let shortfall = self.aims.goals.shortfall.or(answer.reason());
        // The first floor is that of the goals, which a search that saw all it could reach did not get to.
        let floor = if is_found && answer.reason().is_some() { 0.0 } else { self.floor };
        let floor = floor.max(self.share * answer.lower_bound().unwrap_or(0.0));
        if is_found && is_any_angle {
            answer.waypoints.clear();
            let cost = tightener.straighten(&answer.path, &mut answer.waypoints);
            answer.path.clone_from(&answer.waypoints);
            answer.verdict = Order::judge_by_floor(cost, floor, max_cost)?;
            if !self.options.smooth || answer.cost().is_none() {
                answer.waypoints.clear();
            }
            answer.polyline.clear();
            answer.polyline.extend(
                answer
                    .path
                    .iter()
                    .filter(|_| D == 2)
                    .map(|site| [0, 1].map(|axis| f64::from(site[axis]))),
            );
            if self.options.points == Points::None {
                answer.drop_points();
            }
        } else {
            if let (true, Verdict::Incomplete { lower_bound, .. }) =
                (is_any_angle, &mut answer.verdict)
            {
                *lower_bound = floor;
            }
            self.list(tightener, answer);
        }
        shortfall.into_iter().for_each(|reason| answer.fall_short(reason));
        Ok(())
    }
}
