//! What a search gives back.

use wayfare::{Quality, Reason, Stats};

/// A path that a vehicle can drive or the reason for none, and what is proven.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(crate) found: Result<Found, Reason>,
    pub(crate) lower_bound: f64,
    pub(crate) stats: Stats,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub path: Vec<[f64; 3]>,
    pub reversals: Vec<usize>,
    pub starts_in_reverse: bool,
    pub length: f64,
    pub cost: f64,
}

/// Whether a cost meets a lower bound, to the engine's precision.
pub fn meets(cost: f64, lower_bound: f64) -> bool {
    cost <= lower_bound * (1.0 + 1e-9) + 1e-9
}

impl Route {
    fn found(&self) -> Option<&Found> {
        self.found.as_ref().ok()
    }

    /// The poses from the start to the goal, at most one cell and three degrees apart. Headings are from 0 up to
    /// 360, but the ends are as they were given.
    pub fn path(&self) -> Option<&[[f64; 3]]> {
        self.found().map(|found| found.path.as_slice())
    }

    /// The indexes of the poses at which the vehicle changes between forward and reverse.
    pub fn reversals(&self) -> &[usize] {
        self.found().map_or(&[], |found| &found.reversals)
    }

    /// Whether the vehicle sets out in reverse.
    pub fn starts_in_reverse(&self) -> bool {
        self.found().is_some_and(|found| found.starts_in_reverse)
    }

    /// How far the vehicle drives, along its arcs.
    pub fn length(&self) -> Option<f64> {
        self.found().map(|found| found.length)
    }

    /// The length times the costs of the cells under the pose, with the penalties.
    pub fn cost(&self) -> Option<f64> {
        self.found().map(|found| found.cost)
    }

    /// `Exact` if the cost meets the lower bound. Otherwise it is `Bounded`, or `Unproven` if that is 0.
    pub fn quality(&self) -> Option<Quality> {
        Some(match self.cost()? {
            cost if meets(cost, self.lower_bound) => Quality::Exact,
            _ if self.lower_bound > 0.0 => Quality::Bounded,
            _ => Quality::Unproven,
        })
    }

    /// The path costs at most this many times the cheapest.
    pub fn bound(&self) -> Option<f64> {
        match self.quality()? {
            Quality::Exact => Some(1.0),
            Quality::Bounded => Some(self.cost()? / self.lower_bound),
            _ => None,
        }
    }

    /// No path is cheaper than this. `None` when there is no path at any cost.
    pub fn lower_bound(&self) -> Option<f64> {
        (!self.is_no_path()).then(|| {
            self.cost().filter(|&cost| meets(cost, self.lower_bound)).unwrap_or(self.lower_bound)
        })
    }

    /// Why there is no path. `Inconclusive` means that the finest search found none, which proves nothing.
    pub fn reason(&self) -> Option<Reason> {
        self.found.as_ref().err().copied()
    }

    /// True if it is proven that there is no path.
    pub fn is_no_path(&self) -> bool {
        matches!(self.found, Err(Reason::StartBlocked | Reason::GoalBlocked | Reason::Unreachable))
    }

    /// True if no path was found, and there may or may not be one.
    pub fn is_incomplete(&self) -> bool {
        self.found.is_err() && !self.is_no_path()
    }

    /// The poses that were expanded and generated, and all the work.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}
