//! Lookups in hub labels that were built for another problem: before some edits, without links, for another
//! unit or for one goal at a time.
//!
//! No walk is cheaper than the labels say. So their path is the answer if the unit can still follow it at that
//! cost, and no shortcut can beat it. Otherwise the query's search runs.

use super::bound::IndexBound;
use super::{HubLookup, Indexes};
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::moves::Octile;
use crate::grid::storage::{CellStorage, chebyshev, heading_between};
use crate::lattice::{Goals, Lattice, MoveRules};
use crate::query::{
    Algorithm, Answer, Budget, Event, EventKind, Points, Query, Reason, Stats, Verdict,
};
use crate::search::{Order, Progress, ROUNDING, Run, StopReason};
use crate::terrain::WALL;

/// The most goals that are looked up.
const MAX_LOOKUPS: usize = 8;
/// Checking this many moves is one unit of work.
const MOVES_PER_UNIT: u64 = 6;

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    /// The search must answer.
    #[default]
    Failed,
    NextGoal,
    Looking(Cell),
    Proven,
}

#[derive(Clone)]
pub struct CheckedLookup {
    stage: Stage,
    /// That of the indexes, among those of the grid.
    position: usize,
    start: Cell,
    /// The goals that are left, each with a lower bound on its cost. The lowest is last.
    goals: Vec<(f64, Cell)>,
    /// The cheapest path so far, and its cost.
    path: Vec<Cell>,
    cost: f64,
    by_shortcut: f64,
    /// That of the lookups that have ended. They are no part of a trace, and count only as work.
    pub work: u64,
    found: Answer<Cell>,
}

impl Default for CheckedLookup {
    fn default() -> Self {
        let (stage, position, start, goals, path, cost, by_shortcut, work) = Default::default();
        Self {
            stage,
            position,
            start,
            goals,
            path,
            cost,
            by_shortcut,
            work,
            found: Answer::blank(),
        }
    }
}

impl CheckedLookup {
    #[inline]
    pub fn clear(&mut self) {
        (self.stage, self.work) = (Stage::Failed, 0);
    }

    /// Sets the lookups up, unless they are unlikely to give the answer.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn begin(
        &mut self,
        (position, indexes): (usize, &Indexes),
        bound: &IndexBound,
        goals: &Goals<2>,
        query: &Query<Cell>,
    ) {
        let (prepared, start) = (&*indexes.changes.prepared, query.from);
        let is_possible = indexes.hubs.is_some()
            && bound.factor == 1.0
            && goals.policy.within == 0.0
            && prepared.class(start) != WALL;
        // A shortest path passes close to corners, where a larger unit seldom fits.
        let (true, 1, Ok(units)) =
            (is_possible, query.options.size, indexes.move_set.units(prepared))
        else {
            return;
        };
        self.goals.clear();
        self.goals.extend(goals.targets.iter().filter(|&&goal| prepared.class(goal) != WALL).map(
            |&goal| {
                let straight =
                    units.report(Octile::open_ground(units.cheapest).between(start, goal));
                let [from, to] = [start, goal].map(|cell| prepared.id(cell) as usize);
                (
                    indexes
                        .landmarks
                        .as_ref()
                        .map_or(straight, |all| straight.max(all.estimate(from, to))),
                    goal,
                )
            },
        ));
        self.goals
            .sort_unstable_by_key(|&(least, goal)| std::cmp::Reverse((least.to_bits(), goal)));
        let Some(&(least, nearest)) = self.goals.last() else { return };
        let is_likely_clear =
            indexes.changes.dearer * chebyshev(start, nearest) as u64 <= 2 * prepared.stats.free;
        let rivals = self.goals.iter().filter(|goal| goal.0 <= 1.05 * least).count();
        if is_likely_clear && least <= bound.by_shortcut && rivals <= MAX_LOOKUPS {
            (self.stage, self.position, self.start) = (Stage::NextGoal, position, start);
            (self.cost, self.by_shortcut) = (f64::INFINITY, bound.by_shortcut);
            self.goals.drain(..self.goals.len().saturating_sub(MAX_LOOKUPS + 1));
            if self.goals.len() > MAX_LOOKUPS {
                // The goals that are not looked up must not be cheaper either.
                self.by_shortcut = self.by_shortcut.min(self.goals.remove(0).0);
            }
        }
    }

    /// Continues the lookups, and writes their answer with every cell listed. `None` if the search must answer.
    /// The caller adds `work` to the progress and the answer.
    pub fn advance(
        &mut self,
        (all, rules): (&[Indexes], MoveRules<CellStorage, 2>),
        lookup: &mut HubLookup,
        run: &mut Run<'_, '_, Cell>,
    ) -> Result<Option<Progress>, Error> {
        let Some(indexes @ Indexes { hubs: Some(hubs), .. }) = all.get(self.position) else {
            return Ok(None);
        };
        let prepared = &*indexes.changes.prepared;
        loop {
            match self.stage {
                Stage::Failed => return Ok(None),
                Stage::Proven => return self.answer(run).map(Some),
                Stage::NextGoal => match self.goals.pop().filter(|goal| goal.0 < self.cost) {
                    Some((_, goal)) => {
                        hubs.begin(prepared, [self.start, goal], lookup);
                        (self.stage, self.found.stats) = (Stage::Looking(goal), Stats::default());
                    }
                    None => self.check(indexes, rules, run),
                },
                Stage::Looking(goal) => {
                    let (budget, before) = (
                        &Budget::only_cost(None, run.budget.cancel.clone()),
                        self.found.stats.work,
                    );
                    let inner = Run {
                        budget,
                        slice: run.slice,
                        tracer: None,
                        answer: Some(&mut self.found),
                        so_far: false,
                    };
                    let map = (prepared, indexes.landmarks.as_deref());
                    let progress =
                        hubs.advance(map, ([self.start, goal], Points::Cells), lookup, inner)?;
                    run.slice = run.slice.saturating_sub(self.found.stats.work - before);
                    if progress.is_paused {
                        return Ok(Some(self.pause(run, progress.work)));
                    }
                    self.work += self.found.stats.work;
                    self.stage = if self.found.reason() == Some(Reason::Cancelled) {
                        Stage::Failed
                    } else {
                        Stage::NextGoal
                    };
                    if let Some(cost) = self.found.cost().filter(|&cost| cost < self.cost) {
                        self.cost = cost;
                        self.path.clone_from(&self.found.path);
                    }
                }
            }
        }
    }

    fn check(
        &mut self,
        indexes: &Indexes,
        rules: MoveRules<CellStorage, 2>,
        run: &mut Run<'_, '_, Cell>,
    ) {
        let (view, prepared) = (rules.lattice, &indexes.changes.prepared);
        let is_unchanged = |leg: &[Cell]| {
            indexes.move_set.rule.allows(view, leg[0], heading_between(leg[0], leg[1]))
                && if rules.is_plain() {
                    view.cost(leg[1]) == prepared.cost(leg[1])
                } else {
                    rules.step(leg[0], leg[1]).is_some()
                        && rules.entry_cost(leg[1]) == prepared.cost_of(leg[1])
                }
        };
        self.stage = Stage::Failed;
        if self.cost.is_finite() && self.cost * (1.0 + ROUNDING) < self.by_shortcut {
            self.work += self.path.len() as u64 / MOVES_PER_UNIT;
            if self.path.windows(2).all(is_unchanged) {
                self.stage = Stage::Proven;
                let (node, g) = (self.path[self.path.len() - 1], self.cost);
                let is_affordable = run.budget.limits.max_cost.is_none_or(|limit| g <= limit);
                for kind in [EventKind::Push, EventKind::Goal]
                    .into_iter()
                    .take(1 + usize::from(is_affordable))
                {
                    run.tracer
                        .iter_mut()
                        .for_each(|tracer| tracer(Event { kind, node, g, h: 0.0, parent: None }));
                }
            }
        }
    }

    fn pause(&self, run: &mut Run<'_, '_, Cell>, work: u64) -> Progress {
        if let Some(answer) = &mut run.answer {
            answer.verdict =
                Verdict::Incomplete { reason: Reason::MaxExpansions, lower_bound: 0.0 };
            answer.stats = Stats { work, ..Stats::default() };
            answer.path.clear();
            answer.path.extend(run.so_far.then_some(self.start));
        }
        Progress { is_paused: true, work }
    }

    fn answer(&self, run: &mut Run<'_, '_, Cell>) -> Result<Progress, Error> {
        if let Some(answer) = &mut run.answer {
            let max_cost = run.budget.limits.max_cost;
            let is_affordable = max_cost.is_none_or(|limit| self.cost <= limit);
            let stop_reason = if is_affordable { StopReason::Goal } else { StopReason::OverLimit };
            answer.verdict = Order::EXACT.judge(stop_reason, self.cost, self.cost, max_cost)?;
            answer.algorithm = Algorithm::HubLabels;
            answer.stats = Stats { generated: 1, peak_open: 1, ..Stats::default() };
            answer.path.clear();
            answer.path.extend(if is_affordable {
                &self.path[..]
            } else {
                &self.path[..usize::from(run.so_far)]
            });
        }
        Ok(Progress::DONE)
    }
}
