//! The work before and after a search: resolving the goals, and turning the path into the answer.

use super::coord::Coord;
use super::goal_heuristic::GoalHeuristic;
use super::links::Links;
use super::reachable::ReachableCells;
use super::rules::{Lattice, MoveRules};
use super::smoothing::Smoother;
use crate::error::Error;
use crate::query::{Answer, GoalPolicy, Options, Points, Query, Reason, Verdict};
use crate::search::{Order, Progress, Run};

/// Smoothing counts one unit of work for this many cells.
const CELLS_PER_UNIT: u64 = 2;
/// The units of work for each link in the heuristic, and for each cell of a flood fill.
const SET_UP_WORK: u64 = 8;

#[derive(Clone, Default)]
pub struct QueryContext<const D: usize> {
    pub goal_heuristic: GoalHeuristic<D>,
    options: Options,
    /// A lower bound on any-angle paths, from straight-line distances.
    straight_line_bound: f64,
    /// An any-angle path also costs at least this fraction of the cheapest path from cell to cell.
    min_cost_ratio: f64,
}

impl<const D: usize> QueryContext<D> {
    /// Resolves the goals and builds the heuristic. Returns the order of the open list, or the
    /// reason why there is no path. The ends must be on the map. `reachable` is called only if the
    /// start is free.
    pub fn begin<R: ReachableCells<D>>(
        &mut self,
        query: &Query<Coord<D>>,
        rules: MoveRules<impl Lattice<D>, D>,
        cheapest: f64,
        reachable: impl FnOnce() -> R,
    ) -> Result<Result<Order, Reason>, Error> {
        self.options = query.options;
        query.options.heuristic_in_use().check_on_cells()?;
        if self.options.is_any_angle() && query.needs_every_point() {
            return Err(Error::invalid_option(
                "moves any cannot prove what is within max_cost, as a range or nearest must; use other moves",
            ));
        } else if !rules.is_free(query.from) {
            return rules.movement.check().map(|()| Err(Reason::StartBlocked));
        } else if let Some(reason) = self.goal_heuristic.goals.resolve(query, rules, &reachable()) {
            return rules.movement.check().map(|()| Err(reason));
        }
        let order = self.goal_heuristic.build(query, rules, cheapest);
        if self.options.is_any_angle() {
            // A path goes straight to a goal, or it walks to some link and later from some link to
            // a goal.
            let (goals, links) = (&self.goal_heuristic.goals, &self.goal_heuristic.links);
            let to_goal = |from| {
                let distances =
                    goals.targets.iter().map(|&goal| rules.movement.distance(from, goal));
                (distances.fold(f64::INFINITY, f64::min) - goals.policy.within).max(0.0)
            };
            let nearest = |distance: &dyn Fn([Coord<D>; 2]) -> f64| {
                links.iter().map(|link| distance(link.0)).fold(f64::INFINITY, f64::min)
            };
            let by_links = nearest(&|[from, _]| rules.movement.distance(query.from, from))
                + nearest(&|[_, to]| to_goal(to));
            self.straight_line_bound = cheapest * to_goal(query.from).min(by_links);
            // A straight segment can be replaced by moves along the axes, which are at most sqrt(D)
            // times as long.
            self.min_cost_ratio = if rules.movement.units.is_uniform {
                (1.0 - 1e-9) / (D as f64).sqrt()
            } else {
                0.0
            };
        }
        Ok(Ok(order))
    }

    /// True if `advance` must have every cell of the path before it can list any point.
    pub fn needs_whole_path(&self) -> bool {
        self.options.smooth || self.options.is_any_angle()
    }

    /// Runs `search` and post-processes its path. `search` is told to list every cell or none.
    pub fn advance<L: Lattice<D>>(
        &self,
        rules: MoveRules<L, D>,
        Run { budget, slice, tracer, mut answer, so_far }: Run<'_, '_, Coord<D>>,
        search: impl FnOnce(Run<'_, '_, Coord<D>>, Points) -> Result<Progress, Error>,
    ) -> Result<Progress, Error> {
        // An any-angle path is cheaper than the path of moves that it is made from, so `max_cost`
        // is applied only afterwards.
        let max_cost = budget.limits.max_cost.filter(|_| !self.options.is_any_angle());
        let limited = &budget.with_max_cost(max_cost);
        let points = if self.options.points == Points::None && !self.needs_whole_path() {
            Points::None
        } else {
            Points::Cells
        };
        let run = Run { budget: limited, slice, tracer, answer: answer.as_deref_mut(), so_far };
        let progress = search(run, points)?;
        rules.movement.check()?;
        let set_up = SET_UP_WORK
            * (self.goal_heuristic.links.len() as u64
                + self.goal_heuristic.goals.enclosures.flooded);
        if let Some(answer) = answer {
            list_links(rules.links, answer, |from, to| rules.is_link(from, to));
            let smoother = Smoother::new(rules);
            self.finish(&smoother, answer, budget.limits.max_cost)?;
            answer.stats.work += set_up + smoother.walked.get() / CELLS_PER_UNIT;
        }
        Ok(Progress { work: progress.work + set_up, ..progress })
    }

    /// Runs an any-angle search of a mesh, which must list its polyline and every cell under it.
    pub fn advance_on_mesh<L: Lattice<D>>(
        &self,
        rules: MoveRules<L, D>,
        Run { budget, slice, tracer, mut answer, so_far }: Run<'_, '_, Coord<D>>,
        search: impl FnOnce(Run<'_, '_, Coord<D>>) -> Result<Progress, Error>,
    ) -> Result<Progress, Error> {
        let progress =
            search(Run { budget, slice, tracer, answer: answer.as_deref_mut(), so_far })?;
        if let Some(answer) = answer {
            self.goal_heuristic.goals.policy.mark_partial(answer);
            self.list_points(&Smoother::new(rules), answer);
        }
        Ok(progress)
    }

    /// Applies `smooth` and `points` to a path of single moves.
    fn list_points(&self, smoother: &Smoother<impl Lattice<D>, D>, answer: &mut Answer<Coord<D>>) {
        answer.waypoints.clear();
        if answer.cost().is_some() && self.options.smooth {
            smoother.smooth(&answer.path, &answer.links, &mut answer.waypoints);
        }
        match self.options.points {
            Points::None => answer.drop_points(),
            Points::Corners => smoother.keep_corners(&mut answer.path, &mut answer.links),
            _ => {}
        }
    }

    fn finish(
        &self,
        smoother: &Smoother<impl Lattice<D>, D>,
        answer: &mut Answer<Coord<D>>,
        max_cost: Option<f64>,
    ) -> Result<(), Error> {
        let (is_found, is_any_angle) = (answer.cost().is_some(), self.options.is_any_angle());
        let policy = self.goal_heuristic.goals.policy;
        let policy =
            GoalPolicy { partial_reason: policy.partial_reason.or(answer.reason()), ..policy };
        // `straight_line_bound` is for the goals. It does not hold for a path that ends elsewhere.
        let lower_bound =
            if is_found && answer.reason().is_some() { 0.0 } else { self.straight_line_bound };
        let lower_bound =
            lower_bound.max(self.min_cost_ratio * answer.lower_bound().unwrap_or(0.0));
        if is_found && is_any_angle {
            answer.waypoints.clear();
            let cost = smoother.straighten(&answer.path, &answer.links, &mut answer.waypoints);
            answer.path.clone_from(&answer.waypoints);
            list_links(smoother.rules.links, answer, |from, to| smoother.is_link(from, to));
            answer.verdict = Order::judge_by_lower_bound(cost, lower_bound, max_cost)?;
            if !self.options.smooth || answer.cost().is_none() {
                answer.waypoints.clear();
            }
            answer.polyline.clear();
            let point = |cell: &Coord<D>| [0, 1].map(|axis| f64::from(cell[axis]));
            answer.polyline.extend(answer.path.iter().filter(|_| D == 2).map(point));
            if self.options.points == Points::None {
                answer.drop_points();
            }
        } else {
            if let (true, Verdict::Incomplete { lower_bound: reported, .. }) =
                (is_any_angle, &mut answer.verdict)
            {
                *reported = lower_bound;
            }
            self.list_points(smoother, answer);
        }
        policy.mark_partial(answer);
        Ok(())
    }
}

/// Lists the legs of an answer's path that take links.
fn list_links<const D: usize>(
    links: &Links<D>,
    answer: &mut Answer<Coord<D>>,
    is_link: impl Fn(Coord<D>, Coord<D>) -> bool,
) {
    answer.links.clear();
    if links.has_links() {
        let legs = answer.path.windows(2).enumerate().filter(|(_, leg)| is_link(leg[0], leg[1]));
        answer.links.extend(legs.map(|(index, leg)| links.taken(index, [leg[0], leg[1]])));
    }
}
