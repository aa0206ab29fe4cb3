//! The cost and the next step to the nearest goal, from everywhere.

use std::fmt;

use super::map::{ReplanMap, Value};
use super::planner::Planner;
use crate::DefaultMap;
use crate::error::Error;
use crate::query::{Budget, Cancel, Query, Reason, Stats};
use crate::run::searcher::Map;
use crate::search::{Order, StopReason};

/// A map that a [`FlowField`] can cover: a [`Grid`](crate::Grid) or a [`Graph`](crate::Graph). A navmesh has
/// [`MeshFlowField`](crate::MeshFlowField).
pub trait FlowMap: Map<Point: Copy + Ord> + FlowSupport<Self::Point> {}

/// What each kind of map does for a flow field. It cannot be named outside this crate.
pub trait FlowSupport<P> {
    type ReplanMap: ReplanMap<Node = P>;

    /// Checks the goals, and gives the map as this query's moves see it.
    fn world(&self, query: &Query<P>, goals: &[P]) -> Result<Self::ReplanMap, Error>;

    fn contains(world: &Self::ReplanMap, point: P) -> bool;

    /// If `sweep` works on this map: about how much work it is.
    fn sweep_work(_world: &Self::ReplanMap) -> Option<u64> {
        None
    }

    /// Tells `each` the value of every point that can reach a goal, faster than a planner would.
    fn sweep(
        _world: &Self::ReplanMap,
        _goals: &[P],
        _cancel: Option<&Cancel>,
        _each: impl FnMut(P, <Self::ReplanMap as ReplanMap>::Value),
    ) -> Result<(), Error> {
        Ok(())
    }
}

/// The exact cost from every point to the nearest of some goals, and the move that begins the way:
/// one search for any number of units.
///
/// ```
/// use wayfare::{FlowField, Grid};
///
/// let mut grid: Grid = "...\n...".parse()?;
/// let mut flow = FlowField::new(&grid, &[[2, 0]])?;
/// assert_eq!((flow.cost([0, 0]), flow.next([0, 0])), (Some(2.0), Some([1, 0])));
///
/// grid.set([1, 0], '#')?;
/// flow.update(&grid)?;
/// assert_eq!((flow.cost([0, 0]), flow.next([0, 0])), (Some(4.0), Some([0, 1])));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct FlowField<M: FlowMap = DefaultMap> {
    /// Only its options are used.
    query: Query<M::Point>,
    /// Sorted.
    goals: Vec<M::Point>,
    world: M::ReplanMap,
    planner: Planner<M::ReplanMap>,
    version: u64,
}

impl<M: FlowMap> FlowField<M> {
    /// The field with every option at its default. Goals that are blocked are skipped while they are.
    pub fn new(map: &M, goals: &[M::Point]) -> Result<Self, Error> {
        Self::with_options(map, goals, |query| query)
    }

    /// The field for the moves, size, costs and overlay that `options` sets on a query. With a
    /// `max_cost` it covers only the points within that cost of a goal. A [`cancel`](Query::cancel)
    /// flag stops this call with an error. The other options and budgets have no effect. With an
    /// overlay, or after a change of links or passages, an update starts again.
    pub fn with_options(
        map: &M,
        goals: &[M::Point],
        options: impl FnOnce(Query<M::Point>) -> Query<M::Point>,
    ) -> Result<Self, Error> {
        let goal = first_goal(goals)?;
        let mut query = options(Query::new(goal, goal));
        let cancel = query.budget.cancel.take();
        query.check()?;
        query.check_support(M::KIND)?;
        let mut goals = goals.to_vec();
        goals.sort_unstable();
        goals.dedup();
        let world = map.world(&query, &goals)?;
        let mut field =
            Self { query, goals, world, planner: Planner::default(), version: map.version() };
        field.settle(cancel)?;
        Ok(field)
    }

    /// Brings the field up to date with the map after edits. It repairs only the points whose costs
    /// have changed, unless they are so many that starting again is faster.
    ///
    /// After an `overflow` error the field lacks the points that are too costly, and is otherwise right.
    pub fn update(&mut self, map: &M) -> Result<(), Error> {
        self.update_with(map, &Cancel::new())
    }

    /// An [`update`](Self::update) that stops with a [`Cancelled`](crate::ErrorKind::Cancelled) error
    /// once the flag is raised. The field is then empty until the next update.
    pub fn update_with(&mut self, map: &M, flag: &Cancel) -> Result<(), Error> {
        (self.world, self.version) = (map.world(&self.query, &self.goals)?, map.version());
        self.settle(Some(flag.clone()))
    }

    /// The cost from a point to the nearest goal. `None` if it reaches none, or is not on the map.
    pub fn cost(&self, point: M::Point) -> Option<f64> {
        self.value(point).map(|value| self.world.report(value.cost()))
    }

    /// The next point of a cheapest path to the nearest goal. `None` at a goal, and where there is
    /// no [`cost`](Self::cost).
    pub fn next(&self, point: M::Point) -> Option<M::Point> {
        self.value(point)
            .filter(|&value| value != Value::GOAL)
            .map(|_| self.planner.best_move(&self.world, point).0)
    }

    /// The version of the map that the field holds for.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// The work that building it took, or its last update.
    pub fn stats(&self) -> Stats {
        self.planner.stats
    }

    fn value(&self, point: M::Point) -> Option<<M::ReplanMap as ReplanMap>::Value> {
        let value =
            M::contains(&self.world, point).then(|| self.planner.table.get(&self.world, point).g);
        value.filter(|&value| value != Value::UNREACHED)
    }

    fn settle(&mut self, cancel: Option<Cancel>) -> Result<(), Error> {
        let Self { world, planner, goals, .. } = self;
        let budget = &Budget::only_cost(self.query.budget.limits.max_cost, cancel);
        let advance = |planner: &mut Planner<_>, slice| {
            planner.advance(world, budget, slice, &mut |_, _, _, _| {})
        };
        if self.query.overlay.is_some() {
            planner.forget();
        }
        let was_kept = planner.begin(world, None, goals);
        let sweep_work = M::sweep_work(world).filter(|_| budget.limits.max_cost.is_none());
        let mut swept = Ok(());
        if sweep_work
            .is_some_and(|work| !was_kept || advance(planner, work / 2) == StopReason::Paused)
        {
            let spent = planner.stats;
            planner.forget();
            planner.begin(world, None, goals);
            planner.stats = spent;
            swept = M::sweep(world, goals, budget.cancel.as_ref(), |point, value| {
                planner.fill(world, point, value)
            });
        }
        let cancelled = StopReason::Spent(Reason::Cancelled);
        let stop_reason = swept.map_or(cancelled, |()| advance(planner, u64::MAX));
        if stop_reason == cancelled {
            // Values that are only partly repaired must not be read.
            planner.forget();
            planner.begin(world, None, goals);
            return Err(Error::cancelled());
        }
        world.check()?;
        let lower_bound = world.report(planner.lower_bound);
        // The highest cost in the field must not overflow, just as that of a path must not.
        let stop_reason =
            if stop_reason == StopReason::Exhausted { StopReason::Goal } else { stop_reason };
        Order::EXACT.judge(stop_reason, lower_bound, lower_bound, budget.limits.max_cost).map(drop)
    }
}

pub fn first_goal<P: Copy>(goals: &[P]) -> Result<P, Error> {
    let first = goals.first().copied();
    first.ok_or_else(|| Error::bad_input("a flow field has no goal; give it one or more"))
}

impl<M: FlowMap> fmt::Debug for FlowField<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FlowField({} goals, version {})", self.goals.len(), self.version)
    }
}
