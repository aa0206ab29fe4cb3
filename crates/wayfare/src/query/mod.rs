//! What a caller asks for.

mod budget;
mod choices;
mod options;
mod unit;

use std::sync::Arc;

pub use self::budget::{Budget, Cancel};
pub use self::choices::{Algorithm, Corners, Moves, Points};
pub use self::options::Options;
pub use self::unit::{Overlay, Profile};
use crate::error::Error;
use crate::heuristic::Heuristic;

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
}

#[derive(Clone, Debug)]
enum Goals<P> {
    One(P),
    Many(Vec<P>),
    /// A range has none, and goes everywhere.
    None,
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
        let (options, budget, profile) = Default::default();
        Self { from, goals: Goals::None, options, budget, profile, overlay: None }
    }

    /// The same query, to exactly one of these points.
    pub(crate) fn toward(&self, goals: Vec<P>) -> Self
    where
        P: Clone,
    {
        Self { goals: Goals::Many(goals), ..self.clone() }.within(0.0)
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
            [goal] if self.options.within == 0.0 && !self.options.nearest => Some(goal),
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

    pub(crate) fn heuristic_to_aim_with(&self) -> Heuristic {
        if self.needs_every_point() { Heuristic::ZERO } else { self.options.heuristic_in_use() }
    }

    /// Whether `nearest` must weigh every point within `max_cost`, so that no heuristic can be used.
    pub(crate) fn needs_every_point(&self) -> bool {
        self.goals().is_empty() || self.options.nearest && self.budget.max_cost.is_some()
    }

    /// How to search. Default: [`Algorithm::Auto`].
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.options.algorithm = algorithm;
        self
    }

    /// The neighbours of a cell. Default: [`Moves::Eight`], or on voxels [`Moves::TwentySix`].
    pub fn moves(mut self, moves: Moves) -> Self {
        self.options.moves = Some(moves);
        self
    }

    /// When a diagonal move on a grid is legal. Default: [`Corners::Never`].
    pub fn corners(mut self, corners: Corners) -> Self {
        self.options.corners = corners;
        self
    }

    /// The length of a diagonal move on a grid: any positive number. Default: sqrt(2).
    pub fn diagonal_cost(mut self, cost: f64) -> Self {
        self.options.diagonal_cost = cost;
        self
    }

    /// The estimate of the cost to the goal. Default: [`Heuristic::AUTO`].
    pub fn heuristic(mut self, heuristic: Heuristic) -> Self {
        self.options.heuristic = heuristic;
        self
    }

    /// Orders the search by `g + weight * h`. With a heuristic that never overestimates, the path
    /// costs at most `weight` times the cheapest. Default and minimum: 1.
    pub fn weight(mut self, weight: f64) -> Self {
        self.options.weight = weight;
        self
    }

    /// Which points of the path to list. Default: [`Points::Cells`].
    pub fn points(mut self, points: Points) -> Self {
        self.options.points = points;
        self
    }

    /// The unit covers this many cells along each axis, and its point is the top-left one. A move
    /// costs the dearest cell that it then covers. Default: 1. At most 255, or 16 on voxels.
    pub fn size(mut self, size: u32) -> Self {
        self.options.size = size;
        self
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
        self.overlay = Some(Overlay(Arc::new(extra_cost)));
        self
    }

    /// Arrives at any free point at most this straight-line distance from a goal, which may itself be
    /// blocked. On hexes the distance is in steps. Default: 0.
    pub fn within(mut self, distance: f64) -> Self {
        self.options.within = distance;
        self
    }

    /// On a navmesh, moves an end that is off the mesh to the closest point on it, if that is at most
    /// this far away. Other maps ignore it. Default: 0.
    pub fn snap(mut self, distance: f64) -> Self {
        self.options.snap = distance;
        self
    }

    /// If no goal can be reached, goes to the reachable point that is closest to one, and of those to
    /// the cheapest. The outcome is then [`Partial`](crate::Outcome::Partial).
    pub fn nearest(mut self, nearest: bool) -> Self {
        self.options.nearest = nearest;
        self
    }

    /// Adds [`Answer::waypoints`](crate::Answer::waypoints).
    pub fn smooth(mut self, smooth: bool) -> Self {
        self.options.smooth = smooth;
        self
    }

    /// Stops, incomplete, rather than expand more nodes than this.
    pub fn max_expansions(mut self, expansions: u64) -> Self {
        self.budget.max_expansions = Some(expansions);
        self
    }

    /// Stops, incomplete, rather than expand a node while the search's records and open list take
    /// more bytes than this. The map, and capacity kept from other searches, do not count.
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.budget.max_memory = Some(bytes);
        self
    }

    /// Accepts only a path that costs at most this.
    pub fn max_cost(mut self, cost: f64) -> Self {
        self.budget.max_cost = Some(cost);
        self
    }

    /// Stops, incomplete, once this flag is raised.
    pub fn cancel(mut self, flag: &Cancel) -> Self {
        self.budget.cancel = Some(flag.clone());
        self
    }

    /// Checks the options that mean the same on every map. Every search does this first.
    pub fn check(&self) -> Result<(), Error> {
        self.options.check()?;
        self.profile.check()?;
        if matches!(&self.goals, Goals::Many(goals) if goals.is_empty()) {
            return Err(Error::invalid_option("to_any is empty; give it one goal or more"));
        }
        self.budget.check()
    }

    /// Refuses the options that need cells, on a map that has none.
    pub(crate) fn check_without_cells(&self, map: &str) -> Result<(), Error> {
        let moves = self.options.moves.filter(|moves| !matches!(moves, Moves::Eight | Moves::Four));
        let option = match moves {
            Some(moves) => &format!("moves {moves}"),
            None if self.options.size > 1 => "size",
            None if !self.profile.0.is_empty() => "cost",
            None if self.overlay.is_some() => "overlay",
            None if self.options.smooth => "smooth",
            None => return Ok(()),
        };
        Err(Error::invalid_option(format!(
            "{option} needs cells, and {map} has none; leave it out"
        )))
    }
}
