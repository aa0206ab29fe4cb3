//! What a search gives back.

use super::{Algorithm, LinkTaken};
use crate::names::named_enum;

named_enum! {
    /// What is proven about the cost of a path.
    Quality, "quality" {
        /// No path is cheaper.
        Exact = "exact",
        /// It costs at most [`Answer::bound`] times the cheapest.
        Bounded = "bounded",
        /// It is legal, and nothing more is known.
        Unproven = "unproven",
    }
}

named_enum! {
    /// Why an answer has no path to the goal.
    Reason, "reason" {
        /// The start is a wall.
        StartBlocked = "start_blocked",
        /// The goal is a wall.
        GoalBlocked = "goal_blocked",
        /// No moves lead from the start to the goal.
        Unreachable = "unreachable",
        /// No path costs `max_cost` or less. A costlier one may or may not exist.
        OverMaxCost = "over_max_cost",
        /// The allowed expansions were spent.
        MaxExpansions = "max_expansions",
        /// The allowed memory was spent.
        MaxMemory = "max_memory",
        /// The query's [`Cancel`](crate::Cancel) flag was raised.
        Cancelled = "cancelled",
        /// The path that was found costs more than `max_cost`, and is not proven to be the cheapest.
        Inconclusive = "inconclusive",
    }
}

/// How a search ended, for matching on.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome<'a, P> {
    /// A path reaches the goal.
    #[non_exhaustive]
    Found {
        /// From the start to the goal, both included.
        path: &'a [P],
        /// The sum of its moves.
        cost: f64,
        /// What is proven about that cost.
        quality: Quality,
    },
    /// It is proven that no goal can be reached, and the path leads to the [`nearest`](crate::Query::nearest) point.
    #[non_exhaustive]
    Partial {
        /// From the start to that point, both included.
        path: &'a [P],
        /// The sum of its moves.
        cost: f64,
        /// What is proven about that cost, among the paths to such points.
        quality: Quality,
        /// Why it stops short.
        reason: Reason,
    },
    /// It is proven that there is no path.
    #[non_exhaustive]
    NoPath {
        /// Why not.
        reason: Reason,
    },
    /// A budget ran out. There may or may not be a path.
    #[non_exhaustive]
    Incomplete {
        /// Which budget.
        reason: Reason,
        /// No path is cheaper than this.
        lower_bound: f64,
    },
}

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Nodes whose successors were looked at. The goal is not one.
    pub expanded: u64,
    /// Entries put on the open list, the start's included.
    pub generated: u64,
    /// Times a closed node was reached more cheaply and opened again.
    pub reopened: u64,
    /// Outdated entries that were skipped or cleared from the open list.
    pub stale: u64,
    /// The most nodes that were open at once.
    pub peak_open: u64,
    /// All that it did, in units of about one plain expansion: scans, queue rebuilds, repairs and
    /// listing the path count too. It is the same on every machine.
    pub work: u64,
}

impl Stats {
    /// The work of two searches, one after the other.
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            expanded: self.expanded + other.expanded,
            generated: self.generated + other.generated,
            reopened: self.reopened + other.reopened,
            stale: self.stale + other.stale,
            peak_open: self.peak_open.max(other.peak_open),
            work: self.work + other.work,
        }
    }
}

/// An [`Outcome`] without its path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// A `reason` means that the path is partial.
    Found {
        cost: f64,
        quality: Quality,
        bound: Option<f64>,
        lower_bound: f64,
        reason: Option<Reason>,
    },
    NoPath {
        reason: Reason,
        lower_bound: Option<f64>,
    },
    Incomplete {
        reason: Reason,
        lower_bound: f64,
    },
}

impl Verdict {
    /// Reports a path that is over `max_cost` only by rounding as costing that.
    #[inline]
    pub(crate) fn held_to(mut self, max_cost: Option<f64>) -> Self {
        if let Self::Found { cost, lower_bound, .. } = &mut self {
            *cost = cost.min(max_cost.unwrap_or(f64::INFINITY));
            *lower_bound = lower_bound.min(*cost);
        }
        self
    }

    /// Its cost and its lower bound, where it has them.
    pub fn costs_mut(&mut self) -> impl Iterator<Item = &mut f64> {
        let costs = match self {
            Self::Found { cost, lower_bound, .. } => [Some(cost), Some(lower_bound)],
            Self::NoPath { lower_bound, .. } => [None, lower_bound.as_mut()],
            Self::Incomplete { lower_bound, .. } => [None, Some(lower_bound)],
        };
        costs.into_iter().flatten()
    }
}

/// The result of a query: a path or the reason for none, and what is proven.
///
/// ```
/// use wayfare::{Grid, Outcome};
///
/// let grid: Grid = ".#.".parse()?;
/// let answer = grid.path([0, 0], [2, 0])?;
/// let text = match answer.outcome() {
///     Outcome::Found { path, cost, .. } => format!("{path:?} costs {cost}"),
///     Outcome::NoPath { reason, .. } => format!("no path: {reason}"),
///     _ => "not finished".to_owned(),
/// };
/// assert_eq!(text, "no path: unreachable");
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Answer<P> {
    pub(crate) verdict: Verdict,
    pub(crate) path: Vec<P>,
    pub(crate) waypoints: Vec<P>,
    pub(crate) polyline: Vec<[f64; 2]>,
    pub(crate) links: Vec<LinkTaken>,
    pub(crate) algorithm: Algorithm,
    pub(crate) stats: Stats,
    pub(crate) version: u64,
}

impl<P> Answer<P> {
    /// The answer of a search that has done nothing yet.
    pub(crate) fn blank() -> Self {
        Self {
            verdict: Verdict::Incomplete { reason: Reason::MaxExpansions, lower_bound: 0.0 },
            path: Vec::new(),
            waypoints: Vec::new(),
            polyline: Vec::new(),
            links: Vec::new(),
            algorithm: Algorithm::Auto,
            stats: Stats::default(),
            version: 0,
        }
    }

    /// Adds the work of listing the path, which went through this many nodes of a search.
    pub(crate) fn charge_for_path(&mut self, nodes: u64) {
        self.stats.work += nodes / 4 + self.path.len() as u64 / 16;
    }

    pub(crate) fn drop_points(&mut self) {
        self.path.clear();
        self.polyline.clear();
        self.links.clear();
    }

    /// Marks a found path as partial, and records why it ends before the goal.
    pub(crate) fn mark_partial(&mut self, why: Reason) {
        if let Verdict::Found { reason, .. } = &mut self.verdict {
            *reason = Some(why);
        }
    }

    /// How the search ended.
    pub fn outcome(&self) -> Outcome<'_, P> {
        match self.verdict {
            Verdict::Found { cost, quality, reason: None, .. } => {
                Outcome::Found { path: &self.path, cost, quality }
            }
            Verdict::Found { cost, quality, reason: Some(reason), .. } => {
                Outcome::Partial { path: &self.path, cost, quality, reason }
            }
            Verdict::NoPath { reason, .. } => Outcome::NoPath { reason },
            Verdict::Incomplete { reason, lower_bound } => {
                Outcome::Incomplete { reason, lower_bound }
            }
        }
    }

    /// The points from the start to the goal, if a path was found, or to the end of a partial one.
    pub fn path(&self) -> Option<&[P]> {
        self.cost().map(|_| self.path.as_slice())
    }

    /// The links that the [`path`](Self::path) takes, in order. There are none with
    /// [`Points::None`](crate::Points::None), which lists no path.
    pub fn links(&self) -> &[LinkTaken] {
        if self.cost().is_some() { &self.links } else { &[] }
    }

    /// With [`smooth`](crate::Query::smooth): some points of the path, its ends among them, joined by
    /// links or by straight legs that cross no wall and no ground that costs more than the path's.
    pub fn waypoints(&self) -> Option<&[P]> {
        Some(self.waypoints.as_slice()).filter(|waypoints| !waypoints.is_empty())
    }

    /// With [`Moves::Any`](crate::Moves::Any) on a grid: the ends and bends of the path that
    /// the cost is for. The centre of cell `[3, 1]` is `[3.0, 1.0]`, so a bend at a wall's corner ends in `.5`.
    pub fn polyline(&self) -> Option<&[[f64; 2]]> {
        self.cost().map(|_| self.polyline.as_slice()).filter(|polyline| !polyline.is_empty())
    }

    /// The cost of the path, if one was found.
    pub fn cost(&self) -> Option<f64> {
        match self.verdict {
            Verdict::Found { cost, .. } => Some(cost),
            _ => None,
        }
    }

    /// What is proven about the path, if one was found.
    pub fn quality(&self) -> Option<Quality> {
        match self.verdict {
            Verdict::Found { quality, .. } => Some(quality),
            _ => None,
        }
    }

    /// The path costs at most this many times the cheapest: 1 when exact, `None` when unproven.
    pub fn bound(&self) -> Option<f64> {
        match self.verdict {
            Verdict::Found { bound, .. } => bound,
            _ => None,
        }
    }

    /// No path is cheaper than this. `None` when there is no path at any cost.
    pub fn lower_bound(&self) -> Option<f64> {
        match self.verdict {
            Verdict::Found { lower_bound, .. } | Verdict::Incomplete { lower_bound, .. } => {
                Some(lower_bound)
            }
            Verdict::NoPath { lower_bound, .. } => lower_bound,
        }
    }

    /// Why this answer does not reach the goal.
    pub fn reason(&self) -> Option<Reason> {
        match self.verdict {
            Verdict::Found { reason, .. } => reason,
            Verdict::NoPath { reason, .. } | Verdict::Incomplete { reason, .. } => Some(reason),
        }
    }

    /// The algorithm that ran. Never [`Algorithm::Auto`].
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The version of the map that the answer holds for: the number of edits made to it before the
    /// search began. 0 on a space of your own.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// The work that the search did.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}
