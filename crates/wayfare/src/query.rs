//! What a caller asks for.

use std::f64::consts::SQRT_2;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::Error;
use crate::heuristic::Heuristic;
use crate::names::named_enum;

named_enum! {
    /// How to search. One that cannot honour a query gives way to one that can, and
    /// [`Answer::algorithm`](crate::Answer::algorithm) says which ran.
    #[derive(Default)]
    Algorithm, "algorithm" {
        /// The fastest exact method for this map and query.
        #[default]
        Auto = "auto",
        /// Dijkstra's algorithm, which ignores the heuristic and the weight.
        Dijkstra = "dijkstra",
        /// A*, or weighted A* when the weight is above 1.
        AStar = "astar",
        /// Jump point search, for grids whose free cells all cost the same and whose diagonal
        /// cost is at least 1 and under 2.
        Jps = "jps",
        /// A lookup in the index of a [prepared](crate::Prepare) map. It is exact whatever the weight.
        HubLabels = "hub-labels",
        /// D* Lite, on grids and graphs. The [`Searcher`](crate::Searcher) keeps its work from one
        /// query to the next while the goal and the moves stay the same, and repairs what edits have
        /// outdated. It is exact whatever the weight.
        DStarLite = "dstar-lite",
        /// Hierarchical A*, on grids: a path that is nearly the cheapest, found far sooner on large
        /// maps and on terrain. The first query builds its clusters, and edits then repair them.
        Hpa = "hpa",
    }
}

named_enum! {
    /// The neighbours of a grid cell.
    #[derive(Default)]
    Moves, "moves" {
        /// Straight and diagonal.
        #[default]
        Eight = "8",
        /// Straight only.
        Four = "4",
    }
}

named_enum! {
    /// When a diagonal move may pass the two cells at its sides.
    #[derive(Default)]
    Corners, "corners" {
        /// Never cut a corner: both side cells must be free.
        #[default]
        Never = "never",
        /// One free side cell is enough.
        OneSide = "one-side",
        /// Even between two walls.
        Always = "always",
    }
}

named_enum! {
    /// Which points of the path an answer lists.
    #[derive(Default)]
    Points, "points" {
        /// Every point.
        #[default]
        Cells = "cells",
        /// The ends and the turning points. Off a grid, every point.
        Corners = "corners",
        /// None: only the cost is wanted.
        None = "none",
    }
}

/// A flag that stops searches, from any thread. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not yet raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends every search that holds this flag, within 256 expansions.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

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
    pub(crate) to: P,
    pub(crate) options: Options,
    pub(crate) budget: Budget,
}

/// The options that are fixed once a search has begun.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub algorithm: Algorithm,
    pub moves: Moves,
    pub corners: Corners,
    pub diagonal_cost: f64,
    pub heuristic: Heuristic,
    pub weight: f64,
    pub points: Points,
}

/// The limits that can be raised while a search is paused.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    pub max_expansions: Option<u64>,
    pub max_memory: Option<usize>,
    pub max_cost: Option<f64>,
    pub cancel: Option<Cancel>,
}

impl<P> Query<P> {
    /// A query with every option at its default.
    pub fn new(from: P, to: P) -> Self {
        Self { from, to, options: Options::default(), budget: Budget::default() }
    }

    /// How to search. Default: [`Algorithm::Auto`].
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.options.algorithm = algorithm;
        self
    }

    /// The neighbours of a grid cell. Default: [`Moves::Eight`].
    pub fn moves(mut self, moves: Moves) -> Self {
        self.options.moves = moves;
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
        self.budget.check()
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::default(),
            moves: Moves::default(),
            corners: Corners::default(),
            diagonal_cost: SQRT_2,
            heuristic: Heuristic::default(),
            weight: 1.0,
            points: Points::default(),
        }
    }
}

impl Options {
    pub fn check(&self) -> Result<(), Error> {
        let Options { diagonal_cost, weight, .. } = *self;
        if !(diagonal_cost > 0.0 && diagonal_cost.is_finite()) {
            return Err(Error::invalid_option(format!(
                "diagonal_cost cannot be {diagonal_cost}; use a finite number above 0, \
                 or set moves to 4 for no diagonals"
            )));
        }
        if !(weight >= 1.0 && weight.is_finite()) {
            return Err(Error::invalid_option(format!(
                "weight cannot be {weight}; use 1 for the cheapest path, \
                 or a larger finite number to trade cost for speed"
            )));
        }
        Ok(())
    }

    /// The heuristic that the algorithm will use.
    pub fn heuristic_in_use(&self) -> Heuristic {
        if self.algorithm == Algorithm::Dijkstra { Heuristic::ZERO } else { self.heuristic }
    }

    /// Whether hub labels may answer in place of a search.
    pub fn allows_lookup(&self) -> bool {
        matches!(self.algorithm, Algorithm::Auto | Algorithm::HubLabels | Algorithm::Hpa)
            && self.heuristic == Heuristic::AUTO
    }

    /// Whether D* Lite is asked for, and can run: its heuristic must obey the triangle inequality.
    pub fn allows_planner(&self) -> bool {
        self.algorithm == Algorithm::DStarLite
            && (self.heuristic.is_derived() || self.heuristic == Heuristic::ZERO)
    }

    /// What to call a plain best-first search that has, or lacks, a heuristic.
    pub fn best_first(&self, informed: bool) -> Algorithm {
        if informed || self.algorithm == Algorithm::AStar {
            Algorithm::AStar
        } else {
            Algorithm::Dijkstra
        }
    }
}

impl Budget {
    pub fn check(&self) -> Result<(), Error> {
        match self.max_cost {
            Some(cost) if cost.is_nan() || cost < 0.0 => Err(Error::invalid_option(format!(
                "max_cost cannot be {cost}; use 0 or more, or leave it out for no limit"
            ))),
            _ => Ok(()),
        }
    }
}
