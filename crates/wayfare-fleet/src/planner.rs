//! The public planner. It checks the agents, reads the map and drives the solver.

use std::fmt;
use std::task::Poll;

use rustc_hash::FxHashMap;
use wayfare::{Error, ErrorKind, Grid, Query};

use crate::bad_input;
use crate::network::{FleetMap, Reader, Vertex};
use crate::plan::Plan;
use crate::solver::Solver;

/// The work that an effort of 1 spends on improving a plan.
const EFFORT: u64 = 30_000_000;
/// The search for a first plan gets as much, and this much more for each move of such a plan.
const WORK_PER_MOVE: u64 = 100;

/// Plans for some agents, each given by its start and its goal, with an effort of 1.
///
/// See [`Planner`] for options, budgets and slices.
pub fn plan<M: FleetMap>(
    map: &M,
    agents: &[(M::Point, M::Point)],
) -> Result<Plan<M::Point>, Error> {
    let mut planner = Planner::new(map, agents)?;
    planner.set_effort(Some(1.0))?;
    _ = planner.step(u64::MAX);
    planner.plan()
}

/// Finds a first plan at once, and then better ones for as long as it is stepped.
///
/// ```
/// use wayfare::{Grid, Moves, Quality};
/// use wayfare_fleet::Planner;
///
/// let grid: Grid = "..\n..".parse()?;
/// let agents = [([0, 0], [1, 1]), ([1, 0], [0, 1])];
/// let mut planner = Planner::with_options(&grid, &agents, |query| query.moves(Moves::Eight))?;
/// while planner.step(10_000).is_pending() {
///     // Draw a frame. `planner.plan()` is the best so far.
/// }
/// // The two diagonals cross, so one agent waits.
/// let plan = planner.plan()?;
/// assert_eq!((plan.cost(), plan.quality()), (Some(3), Some(Quality::Exact)));
/// # Ok::<(), wayfare::Error>(())
/// ```
///
/// It plans on the map as that was at first. The same work gives the same plan on every machine, however it is sliced.
pub struct Planner<M: FleetMap = Grid> {
    reader: Reader<M>,
    solver: Solver,
    effort: Option<f64>,
    /// The solver's work when it found its first plan.
    first_plan_work: Option<u64>,
    work: u64,
}

impl<M: FleetMap> Planner<M> {
    /// Checks the agents, each a start and a goal. On a grid they make 4 moves.
    pub fn new(map: &M, agents: &[(M::Point, M::Point)]) -> Result<Self, Error> {
        Self::with_options(map, agents, |query| query)
    }

    /// Follows the `moves`, `corners`, `cost`, `overlay`, `max_memory` and `max_expansions` that `options` sets on a query.
    /// Every move takes one step, so a cost only opens or blocks a cell.
    pub fn with_options(
        map: &M,
        agents: &[(M::Point, M::Point)],
        options: impl FnOnce(Query<M::Point>) -> Query<M::Point>,
    ) -> Result<Self, Error> {
        Self::with_names(map, agents, options, &|_, point| format!("{point:?}"))
    }

    /// As [`with_options`](Self::with_options). For an error, `name` spells a point that is an end of some agents.
    #[doc(hidden)]
    pub fn with_names(
        map: &M,
        agents: &[(M::Point, M::Point)],
        options: impl FnOnce(Query<M::Point>) -> Query<M::Point>,
        name: &dyn Fn(&[usize], M::Point) -> String,
    ) -> Result<Self, Error> {
        let mut reader = Reader::new(map, options)?;
        let starts = distinct_ends(&mut reader, "start", agents.iter().map(|agent| agent.0), name)?;
        let goals = distinct_ends(&mut reader, "goal", agents.iter().map(|agent| agent.1), name)?;
        let solver = Solver::new(starts, goals, reader.limits().max_memory);
        Ok(Self { reader, solver, effort: None, first_plan_work: None, work: 0 })
    }

    /// Sets a budget that is the same on every machine. An effort of 0 stops at the first plan, and each 1 more
    /// improves it for about a second. With none, which is the default, only a proof ends the search.
    pub fn set_effort(&mut self, effort: Option<f64>) -> Result<(), Error> {
        if let Some(effort) = effort.filter(|effort| !(0.0..f64::INFINITY).contains(effort)) {
            let message =
                format!("the effort cannot be {effort}; use a finite number from 0 up, such as 1");
            return Err(Error::new(ErrorKind::InvalidOption, message));
        }
        self.effort = effort;
        Ok(())
    }

    /// Goes on until this much more work is done. `Ready` means that the answer is proven, or a budget is spent.
    pub fn step(&mut self, work: u64) -> Poll<()> {
        self.advance(work, false)
    }

    /// As [`step`](Self::step), but it improves the plan on rayon's threads. An effort gives the same plan.
    #[cfg(feature = "rayon")]
    pub fn step_parallel(&mut self, work: u64) -> Poll<()> {
        self.advance(work, true)
    }

    fn advance(&mut self, work: u64, threads: bool) -> Poll<()> {
        let (end, mut limit) = (self.work.saturating_add(work), self.limit());
        while !self.solver.is_over() {
            // The limit grows while the distances are measured, and changes with the first plan.
            if self.solver.searched >= limit {
                limit = self.limit();
                if self.solver.searched >= limit {
                    break;
                }
            }
            if self.work >= end {
                return Poll::Pending;
            }
            self.work += match self.reader.is_read() {
                true => self.solver.advance(&self.reader.network, threads),
                false => self.reader.read_block(),
            };
            if self.first_plan_work.is_none() && self.has_plan() {
                (self.first_plan_work, limit) = (Some(self.solver.searched), 0);
            }
        }
        Poll::Ready(())
    }

    /// The solver's work at which the budget is spent.
    fn limit(&self) -> u64 {
        let by_effort = self.effort.map(|effort| match self.first_plan_work {
            Some(first) => first.saturating_add((effort * EFFORT as f64) as u64),
            None => (effort.max(1.0) * (EFFORT + WORK_PER_MOVE * self.solver.size()) as f64) as u64,
        });
        by_effort.into_iter().chain(self.reader.limits().max_expansions).min().unwrap_or(u64::MAX)
    }

    /// True once a first plan is found.
    pub fn has_plan(&self) -> bool {
        self.solver.best.is_some()
    }

    /// The cost of the best plan so far. Unlike [`plan`](Self::plan), it copies nothing.
    pub fn cost(&self) -> Option<u64> {
        self.has_plan().then_some(self.solver.cost)
    }

    /// The best plan so far, or why there is none. It fails only if the overlay has returned a bad cost.
    pub fn plan(&self) -> Result<Plan<M::Point>, Error> {
        self.reader.check()?;
        let paths = self.solver.best.as_ref().ok_or(self.solver.reason());
        Ok(Plan {
            paths: paths.map(|paths| paths.iter().map(|path| self.reader.points(path)).collect()),
            lower_bound: self.solver.lower_bound(),
            blocked_agents: self.solver.blocked.iter().map(|&agent| agent as usize).collect(),
            work: self.work,
        })
    }
}

/// The vertices of the agents' starts or goals. Each must be free, and no other agent's.
fn distinct_ends<M: FleetMap>(
    reader: &mut Reader<M>,
    role: &str,
    points: impl Iterator<Item = M::Point>,
    name: &dyn Fn(&[usize], M::Point) -> String,
) -> Result<Vec<Vertex>, Error> {
    let mut owners = FxHashMap::default();
    let vertex_of = |(agent, point)| {
        let vertex = reader.free_vertex(point, &|| {
            format!("the {role} of agent {agent}, {},", name(&[agent], point))
        })?;
        let Some(other) = owners.insert(vertex, agent) else { return Ok(vertex) };
        let place = name(&[other, agent], point);
        let message =
            format!("agents {other} and {agent} have the same {role}, {place}; give each its own");
        Err(bad_input(message))
    };
    points.enumerate().map(vertex_of).collect()
}

impl<M: FleetMap> fmt::Debug for Planner<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner").field("work", &self.work).finish_non_exhaustive()
    }
}
