//! What a planner gives back.

use wayfare::{Quality, Reason};

/// A path for each agent or the reason for none, and what is proven. `P` is the map's point type.
///
/// ```
/// use wayfare::{Grid, Reason};
///
/// let aisle: Grid = "....".parse()?;
/// let plan = wayfare_fleet::plan(&aisle, &[([0, 0], [3, 0]), ([3, 0], [0, 0])])?;
/// assert!(plan.is_no_path());
/// assert_eq!((plan.reason(), plan.blocked_agents()), (Some(Reason::Unreachable), &[0, 1][..]));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Plan<P> {
    pub(crate) paths: Result<Vec<Vec<P>>, Reason>,
    pub(crate) lower_bound: u64,
    pub(crate) blocked_agents: Vec<usize>,
    pub(crate) work: u64,
}

impl<P> Plan<P> {
    /// Where each agent is at each time, if a plan was found. A path ends at its agent's last arrival.
    pub fn paths(&self) -> Option<&[Vec<P>]> {
        self.paths.as_deref().ok()
    }

    /// Where an agent is at a time, which may be after its arrival.
    pub fn position(&self, agent: usize, time: usize) -> Option<&P> {
        let path = self.paths()?.get(agent)?;
        path.get(time).or(path.last())
    }

    fn arrivals(&self) -> Option<impl Iterator<Item = u64>> {
        Some(self.paths()?.iter().map(|path| path.len() as u64 - 1))
    }

    /// The sum of the agents' arrival times.
    pub fn cost(&self) -> Option<u64> {
        self.arrivals().map(Iterator::sum)
    }

    /// The time of the last arrival.
    pub fn makespan(&self) -> Option<u64> {
        self.arrivals().map(|times| times.max().unwrap_or(0))
    }

    /// `Exact` if no plan is cheaper, and otherwise `Bounded`.
    pub fn quality(&self) -> Option<Quality> {
        self.cost()
            .map(|cost| if cost == self.lower_bound { Quality::Exact } else { Quality::Bounded })
    }

    /// The plan costs at most this many times the cheapest.
    pub fn bound(&self) -> Option<f64> {
        self.cost().map(|cost| cost.max(1) as f64 / self.lower_bound.max(1) as f64)
    }

    /// No plan is cheaper than this. `None` when there is no plan at any cost.
    pub fn lower_bound(&self) -> Option<u64> {
        (!self.is_no_path()).then_some(self.lower_bound)
    }

    /// Why there are no paths.
    pub fn reason(&self) -> Option<Reason> {
        self.paths.as_ref().err().copied()
    }

    /// True if it is proven that there is no plan.
    pub fn is_no_path(&self) -> bool {
        self.paths.is_err() && !self.is_incomplete()
    }

    /// True if a budget ran out before a plan was found. There may or may not be one.
    pub fn is_incomplete(&self) -> bool {
        matches!(self.paths, Err(Reason::MaxExpansions | Reason::MaxMemory))
    }

    /// When there is no plan: agents that cannot all arrive, even with no others on the map.
    pub fn blocked_agents(&self) -> &[usize] {
        &self.blocked_agents
    }

    /// The work that was done, in units of about one expansion of a search.
    pub fn work(&self) -> u64 {
        self.work
    }
}
