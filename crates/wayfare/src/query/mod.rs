//! What a caller asks for.

mod answer;
mod budget;
mod by_name;
mod choices;
mod declare;
mod goals;
mod heuristic;
mod info;
mod link;
mod options;
mod table;
mod trace;
mod unit;
mod value;

use std::fmt;
use std::sync::Arc;

pub use self::budget::Budget;

pub use self::answer::{Answer, Outcome, Quality, Reason, Stats, Verdict};
pub use self::choices::{Algorithm, Corners, Moves, Points};
pub use self::goals::GoalPolicy;
pub use self::heuristic::{Given, Heuristic, Metric};
pub use self::info::{MapKind, OptionGroup, OptionInfo, OptionSet, Support, ValueKind};
pub use self::link::{Link, LinkTaken};
pub use self::table::{Limits, Options, QueryOption};
pub use self::trace::{Event, EventKind, Tracer};
use self::unit::{ArcOverlay, check_arc_overlay};
pub use self::unit::{Overlay, Profile};
pub use self::value::OptionValue;
use crate::error::Error;
pub use crate::util::cancel::Cancel;
use crate::util::monitor::Monitor;

/// Two ends and the options of a search between them. `P` is the map's point type.
///
/// ```
/// use wayfare::{Grid, Moves, Query, Searcher};
///
/// let grid: Grid = "..#.\n..#.\n....".parse()?;
/// let query = Query::new([0, 0], [3, 0]).moves(Moves::Four).max_cost(7.0);
/// assert_eq!(Searcher::new().path(&grid, &query)?.cost(), Some(7.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Query<P> {
    pub(crate) from: P,
    goals: Goals<P>,
    pub(crate) options: Options,
    pub(crate) budget: Budget,
    pub(crate) profile: Profile,
    pub(crate) overlay: Option<Overlay<P>>,
    pub(crate) arc_overlay: Option<ArcOverlay>,
    progress: Option<Callback<f64, ()>>,
}

#[derive(Clone, Debug)]
enum Goals<P> {
    One(P),
    Many(Vec<P>),
    /// A range has no goal, and searches in every direction.
    None,
}

/// A function that the caller gave to a query. Clones share it.
#[derive(Clone)]
pub struct Callback<A, R>(pub Arc<dyn Fn(A) -> R + Send + Sync>);

impl<A, R> fmt::Debug for Callback<A, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Callback")
    }
}

impl<P> Query<P> {
    /// A query with every option at its default.
    pub fn new(from: P, to: P) -> Self {
        Self { goals: Goals::One(to), ..Self::everywhere(from) }
    }

    /// A query to whichever of some goals is cheapest to reach. Blocked ones are skipped.
    pub fn to_any(from: P, goals: impl IntoIterator<Item = P>) -> Self {
        Self { goals: Goals::Many(goals.into_iter().collect()), ..Self::everywhere(from) }
    }

    pub(crate) fn everywhere(from: P) -> Self {
        let (options, budget, profile, overlay, arc_overlay, progress) = Default::default();
        Self { from, goals: Goals::None, options, budget, profile, overlay, arc_overlay, progress }
    }

    /// The same query, to exactly one of these points.
    pub(crate) fn toward(&self, goals: Vec<P>) -> Self
    where
        P: Clone,
    {
        Self { goals: Goals::Many(goals), ..self.clone() }.within(0.0)
    }

    /// Makes this the query of another map with these ends, reusing its memory. The overlay is
    /// not copied.
    pub(crate) fn copy_from<Q>(
        &mut self,
        other: &Query<Q>,
        from: P,
        goals: impl Iterator<Item = P>,
    ) {
        match &mut self.goals {
            Goals::Many(list) => {
                list.clear();
                list.extend(goals);
            }
            own => *own = Goals::Many(goals.collect()),
        }
        (self.from, self.options, self.budget) = (from, other.options, other.budget.clone());
        self.profile.0.clone_from(&other.profile.0);
        self.progress.clone_from(&other.progress);
    }

    /// The start, and then the goals.
    pub(crate) fn ends(&self) -> impl Iterator<Item = &P> {
        [&self.from].into_iter().chain(self.goals())
    }

    #[inline]
    pub(crate) fn goals(&self) -> &[P] {
        match &self.goals {
            Goals::One(goal) => std::slice::from_ref(goal),
            Goals::Many(goals) => goals,
            Goals::None => &[],
        }
    }

    /// The goal, if the query asks for exactly that one point.
    #[inline]
    pub(crate) fn only_goal(&self) -> Option<&P> {
        match self.goals() {
            [goal] if GoalPolicy::new(&self.options).is_strict() => Some(goal),
            _ => None,
        }
    }

    /// Lists the goals in order, each once.
    pub(crate) fn list_goals(&self, list: &mut Vec<P>)
    where
        P: Clone + Ord,
    {
        self.goals().clone_into(list);
        list.sort_unstable();
        list.dedup();
    }

    pub(crate) fn guiding_heuristic(&self) -> Heuristic {
        if self.needs_every_point() { Heuristic::ZERO } else { self.options.heuristic_in_use() }
    }

    /// True for a range, and for `nearest` with a `max_cost`. They must visit every point within
    /// the limit, so no heuristic can be used.
    pub(crate) fn needs_every_point(&self) -> bool {
        self.goals().is_empty() || self.options.nearest && self.budget.limits.max_cost.is_some()
    }

    /// What it costs this unit to enter a terrain class: any number above 0, or infinity for blocked.
    /// Call it once for each class. Even `#` can be given a cost, for a unit that digs or flies.
    pub fn cost(mut self, class: char, cost: f64) -> Self {
        self.profile.set(class, cost);
        self
    }

    /// Adds to the cost of each cell or voxel, for this query alone: 0 for nothing, more for danger,
    /// and infinity to make it a wall. The cells that the unit covers at its start are never made
    /// walls. The function must give the same result for a cell throughout a search.
    pub fn overlay(mut self, extra_cost: impl Fn(P) -> f64 + Send + Sync + 'static) -> Self {
        self.overlay = Some(Callback(Arc::new(extra_cost)));
        self
    }

    /// Adds to the cost of some arcs of a graph, for this query alone. Infinity closes one. On an
    /// undirected graph it holds both ways. If an arc is listed twice the higher cost counts, and one
    /// that the graph lacks has no effect.
    ///
    /// ```
    /// use wayfare::{GraphBuilder, Query, Searcher};
    ///
    /// let graph = GraphBuilder::directed().edge(0, 1, 1.0)?.edge(1, 2, 1.0)?.edge(0, 2, 5.0)?.build();
    /// let query = Query::new(0, 2).arc_overlay([([1, 2], f64::INFINITY), ([0, 2], 0.5)]);
    /// assert_eq!(Searcher::new().path(&graph, &query)?.cost(), Some(5.5));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn arc_overlay(mut self, extra_costs: impl IntoIterator<Item = ([u32; 2], f64)>) -> Self {
        self.arc_overlay = Some(ArcOverlay::from_iter(extra_costs)).filter(|arcs| !arcs.is_empty());
        self
    }

    /// Stops, incomplete, once this flag is raised. A range, a flow field or a cost table stops with a
    /// [`Cancelled`](crate::ErrorKind::Cancelled) error.
    pub fn cancel(mut self, flag: &Cancel) -> Self {
        self.budget.cancel = Some(flag.clone());
        self
    }

    /// Calls `progress` with how much is done, from 0 to 1, while the query builds what a grid makes on
    /// first use: the mesh for [`Moves::Any`], or the clusters of [`Algorithm::Hpa`].
    pub fn progress(mut self, progress: impl Fn(f64) + Send + Sync + 'static) -> Self {
        self.progress = Some(Callback(Arc::new(progress)));
        self
    }

    /// The monitor of what the query builds before it can search.
    pub(crate) fn monitor(&self) -> Monitor<'_> {
        let mut monitor = Monitor::new();
        monitor.cancel = self.budget.cancel.as_ref();
        self.progress.as_ref().map_or(monitor, |progress| monitor.progress(&*progress.0))
    }

    /// Checks the options that mean the same on every map. Every search does this first.
    pub fn check(&self) -> Result<(), Error> {
        self.options.check()?;
        self.profile.check()?;
        self.arc_overlay.iter().try_for_each(check_arc_overlay)?;
        if matches!(&self.goals, Goals::Many(goals) if goals.is_empty()) {
            return Err(Error::invalid_option("to_any is empty; give it one goal or more"));
        }
        self.budget.limits.check()
    }
}
