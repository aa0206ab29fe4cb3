//! The cost and the next step to the nearest goal, from everywhere.

use std::fmt;

use super::distances::Distances;
use super::map::{ReplanMap, Value};
use super::slices::{TURN, check_memory, first_goal, spend_slice, take_turns};
use crate::DefaultMap;
use crate::error::Error;
use crate::query::{Cancel, Query, Stats};
use crate::run::searcher::Map;
use crate::util::slice::{Kept, Slice, Unfinished};

/// A map that a [`FlowField`] can cover: a [`Grid`](crate::Grid), [`Voxels`](crate::Voxels) or a
/// [`Graph`](crate::Graph). A navmesh has [`MeshFlowField`](crate::MeshFlowField).
pub trait FlowMap: Map<Point: Copy + Ord> + FlowSupport<Self::Point> + Clone {}

/// What each kind of map does for a flow field. It cannot be named outside this crate.
pub trait FlowSupport<P> {
    type ReplanMap: ReplanMap<Node = P>;

    /// Gives the map as this query's moves see it, once the slices have built the tables for that.
    /// It checks the goals and the options before any pause.
    fn world(
        &self,
        query: &Query<P>,
        goals: &[P],
        slice: &mut Slice,
    ) -> Result<Self::ReplanMap, Unfinished>;

    /// The memory of those tables, which counts toward `max_memory`.
    fn table_bytes(&self, _query: &Query<P>) -> usize {
        0
    }

    fn contains(&self, point: P) -> bool;

    /// True if one map is a clone of the other, and neither has been edited since.
    fn is_same(&self, other: &Self) -> bool;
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
///
/// To spread the work over frames, use [`start`](Self::start) and [`tick`](Self::tick).
#[derive(Clone)]
pub struct FlowField<M: FlowMap = DefaultMap> {
    /// Only its options are used.
    query: Query<M::Point>,
    /// The map as the field was last shown it.
    map: M,
    /// `None` until that map's tables are ready.
    world: Option<M::ReplanMap>,
    /// The table that it waits for.
    kept: Option<Kept>,
    distances: Distances<M::ReplanMap>,
}

impl<M: FlowMap> FlowField<M> {
    /// The field with every option at its default. Goals that are blocked are skipped while they are.
    pub fn new(map: &M, goals: &[M::Point]) -> Result<Self, Error> {
        Self::with_options(map, goals, |query| query)
    }

    /// The field for the moves, size, costs and overlay that `options` sets on a query. With a
    /// `max_cost` it covers only the points within that cost of a goal. It is an error if the field
    /// needs more than `max_memory`, or if a [`cancel`](Query::cancel) flag stops this call. The other
    /// options and budgets have no effect.
    pub fn with_options(
        map: &M,
        goals: &[M::Point],
        options: impl FnOnce(Query<M::Point>) -> Query<M::Point>,
    ) -> Result<Self, Error> {
        let mut cancel = None;
        let mut field = Self::start(map, goals, |query| {
            let query = options(query);
            cancel.clone_from(&query.budget.cancel);
            query
        })?;
        field.tick_with(map, u64::MAX, &cancel.unwrap_or_default()).map(|_| field)
    }

    /// Like [`with_options`](Self::with_options), but it only checks its arguments. Ticks then build the
    /// field outward from the goals, and repair it after edits.
    ///
    /// ```
    /// use wayfare::{FlowField, Grid};
    ///
    /// let grid = Grid::from_walls(200, 200, |_| false)?;
    /// let mut flow = FlowField::start(&grid, &[[0, 0]], |query| query)?;
    /// flow.tick(&grid, 1000)?;
    /// assert_eq!(flow.next([3, 0]), Some([2, 0]));
    /// assert!(!flow.is_settled([199, 199]) && !flow.is_finished());
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn start(
        map: &M,
        goals: &[M::Point],
        options: impl FnOnce(Query<M::Point>) -> Query<M::Point>,
    ) -> Result<Self, Error> {
        let goal = first_goal(goals)?;
        let mut query = options(Query::new(goal, goal));
        query.budget.cancel = None;
        query.check()?;
        query.check_support(M::KIND)?;
        let distances = Distances::new(goals.to_vec(), query.budget.limits.max_cost);
        let mut field = Self { query, map: map.clone(), world: None, kept: None, distances };
        field.tick(map, 0).map(|_| field)
    }

    /// Does about this much [`work`](Stats::work) toward the field of the map as it is now, and says
    /// how much it did. It does none if the field is finished and the map has not changed. The same
    /// calls give the same results on every machine.
    ///
    /// It fails once the field takes more than its `max_memory`. The points that are settled by then
    /// stay so. The overlay must keep its costs until the next [`restart`](Self::restart) or `update`.
    pub fn tick(&mut self, map: &M, work: u64) -> Result<u64, Error> {
        self.advance(map, work, None)
    }

    /// A [`tick`](Self::tick) that stops with a [`Cancelled`](crate::ErrorKind::Cancelled) error once the
    /// flag is raised. The next tick goes on from there.
    pub fn tick_with(&mut self, map: &M, work: u64, flag: &Cancel) -> Result<u64, Error> {
        self.advance(map, work, Some(flag))
    }

    /// Ticks until your clock says that the time is up, and says how much work it did. It asks before
    /// every 1,024 units or so, the first included, so that many fields can share one deadline.
    pub fn tick_until(&mut self, map: &M, time_is_up: impl FnMut() -> bool) -> Result<u64, Error> {
        take_turns(time_is_up, |work| Ok((self.tick(map, work)?, self.is_finished())))
    }

    /// Drops every cost, so that the next ticks build the field again. Call it when the overlay has changed.
    pub fn restart(&mut self) {
        self.distances.forget();
        (self.world, self.distances.stats) = (None, Stats::default());
    }

    /// Brings the field up to date with the map after edits. It repairs only the points whose costs
    /// have changed, unless they are so many that starting again is faster. It also starts again
    /// after a change of links or passages, and with an overlay, which may have changed.
    ///
    /// After an `overflow` error the field lacks the points that are too costly, and is otherwise right.
    pub fn update(&mut self, map: &M) -> Result<(), Error> {
        self.update_with(map, &Cancel::new())
    }

    /// An [`update`](Self::update) that stops with a [`Cancelled`](crate::ErrorKind::Cancelled) error
    /// once the flag is raised. The field is then unfinished until the next update.
    pub fn update_with(&mut self, map: &M, flag: &Cancel) -> Result<(), Error> {
        if self.query.overlay.is_some() {
            self.restart();
        }
        self.turn_to(map);
        self.tick_with(map, u64::MAX, flag).map(drop)
    }

    /// True if every point is settled.
    pub fn is_finished(&self) -> bool {
        self.world.is_some() && self.distances.is_finished()
    }

    /// True if the field knows a point's cost, or knows that it has none. Points are settled from
    /// the cheapest, and those that reach no goal come last. An edit unsettles the points that cost
    /// more than the cheapest one that it affects.
    pub fn is_settled(&self, point: M::Point) -> bool {
        self.is_finished() || self.settled(point).is_some()
    }

    /// The cost from a point to the nearest goal. `None` if it reaches none, is not on the map, or
    /// is not [settled](Self::is_settled) yet.
    pub fn cost(&self, point: M::Point) -> Option<f64> {
        self.settled(point).map(|(world, value)| world.report(value.cost()))
    }

    /// The next point of a cheapest path to the nearest goal. `None` at a goal, and where there is
    /// no [`cost`](Self::cost).
    pub fn next(&self, point: M::Point) -> Option<M::Point> {
        let (world, value) = self.settled(point)?;
        (value != Value::GOAL).then(|| self.distances.best_move(world, point).0)
    }

    /// [`next`](Self::next) at a settled point. Elsewhere it is a legal move down the costs so far, if
    /// there is one, so that units keep moving during a repair. Such a move may prove to be a detour.
    pub fn next_so_far(&self, point: M::Point) -> Option<M::Point> {
        if self.is_settled(point) {
            return self.next(point);
        }
        let world = self.world.as_ref().filter(|_| self.map.contains(point))?;
        let next = self.distances.best_move(world, point).0;
        (self.distances.value(world, next) < self.distances.value(world, point)).then_some(next)
    }

    /// The version of the map that the field holds for.
    pub fn version(&self) -> u64 {
        self.map.version()
    }

    /// The work that building it has taken, or its last repair.
    pub fn stats(&self) -> Stats {
        self.distances.stats
    }

    /// The number of each page that has values, with the map that it is a page of.
    pub(crate) fn pages(&self) -> impl Iterator<Item = (&M::ReplanMap, usize)> {
        let pages = |world| self.distances.pages().into_iter().map(move |page| (world, page));
        self.world.iter().flat_map(pages)
    }

    /// The value of a point that is known to reach a goal.
    #[inline]
    fn settled(
        &self,
        point: M::Point,
    ) -> Option<(&M::ReplanMap, <M::ReplanMap as ReplanMap>::Value)> {
        let world = self.world.as_ref().filter(|_| self.map.contains(point))?;
        let value = self.distances.value(world, point);
        (value != Value::UNREACHED && self.distances.is_settled(value)).then_some((world, value))
    }

    fn turn_to(&mut self, map: &M) {
        if self.is_finished() {
            self.distances.stats = Stats::default();
        }
        (self.map, self.world) = (map.clone(), None);
    }

    fn advance(&mut self, map: &M, work: u64, flag: Option<&Cancel>) -> Result<u64, Error> {
        if !self.map.is_same(map) {
            self.turn_to(map);
        } else if self.is_finished() {
            return Ok(0);
        }
        let (done, ended) = spend_slice(work, flag, |slice| self.spend(slice));
        self.distances.stats.work += done;
        ended.map(|()| done)
    }

    fn spend(&mut self, slice: &mut Slice) -> Result<(), Unfinished> {
        let Self { query, map, distances, kept, .. } = self;
        let table_bytes = map.table_bytes(query);
        let world = match &mut self.world {
            Some(world) => world,
            unready => {
                check_memory(query, table_bytes, 1)?;
                let world = map.world(query, distances.goals(), slice);
                *kept = slice.kept.take().filter(|_| world.is_err());
                let world = unready.insert(world?);
                distances.follow(world);
                world
            }
        };
        while !distances.is_finished() {
            slice.check()?;
            check_memory(query, table_bytes, distances.bytes())?;
            slice.charge(distances.advance(world, slice.left().min(TURN)));
            if let Err(error) = world.check() {
                self.restart();
                return Err(error.into());
            }
        }
        Ok(distances.check_overflow(world)?)
    }
}

impl<M: FlowMap> fmt::Debug for FlowField<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FlowField({} goals, version {})", self.distances.goals().len(), self.version())
    }
}
