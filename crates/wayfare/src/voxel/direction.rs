//! Choosing the end that A* starts from.
//!
//! A search that must leave a pocket learns of the detour within the pocket. One that must enter it
//! first fills all the open space on the way, which in 3D is often a hundred times the work. So a
//! long search tries both ends briefly, and goes on from the one whose lower bound has risen more.
//!
//! A path that was found backward is then followed from the start by one more search, which has no
//! other moves. So answers and traces always end as those of a forward search do.

use super::Voxel;
use super::search::VoxelKernel;
use crate::error::Error;
use crate::lattice::{LatticeMetric, heading_of, minus};
use crate::query::{Event, EventKind, Points, Reason, Stats};
use crate::search::{Expander, Order, Progress, Run, StopReason, Target, Visit};

/// The expansions that each end is tried for.
const TRIAL: u64 = 256;

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    TryForward,
    /// With the lower bound that the forward trial reached.
    TryBackward(u64),
    #[default]
    Forward,
    Backward,
    Follow,
}

#[derive(Clone, Default)]
pub struct Direction {
    stage: Stage,
    /// The start and the goal.
    ends: [Voxel; 2],
    metric: LatticeMetric,
    /// The work of the stages that are over.
    done: Stats,
    /// What is left to follow, from the goal back, with the cost from each voxel to the goal.
    path: Vec<(Voxel, u64)>,
}

impl Direction {
    /// The search runs forward alone.
    pub fn keep_forward(&mut self) {
        (self.stage, self.done) = (Stage::Forward, Stats::default());
    }

    /// Lets an exact search for one goal, with no links or passages, choose its direction.
    pub fn try_both(&mut self, ends: [Voxel; 2], metric: LatticeMetric) {
        (self.stage, self.ends, self.metric) = (Stage::TryForward, ends, metric);
    }

    /// Like [`Run::drive`], for a kernel that has begun at the start. `expander` is told whether it runs backward.
    pub fn drive<E: Expander<Voxel, u64>>(
        &mut self,
        Run { budget, mut slice, mut tracer, mut answer, so_far }: Run<'_, '_, Voxel>,
        kernel: &mut VoxelKernel,
        expander: impl Fn(bool) -> E,
        (target, points): (&impl Target<Voxel, u64>, Points),
    ) -> Result<Progress, Error> {
        loop {
            let is_trial = matches!(self.stage, Stage::TryForward | Stage::TryBackward(_));
            let is_backward = matches!(self.stage, Stage::TryBackward(_) | Stage::Backward);
            let (mut left, began) = (budget.after(self.done), kernel.stats().work);
            if is_trial {
                left.limits.max_expansions =
                    Some(left.limits.max_expansions.unwrap_or(TRIAL).min(TRIAL));
            }
            let path = (self.stage == Stage::Follow).then_some(&mut self.path);
            let mut moves = Moves { expander: expander(is_backward), path };
            let end = End { target, start: is_backward.then_some((self.ends[0], self.metric)) };
            let mut observer = tracer.as_mut().map(|tracer| {
                move |event: Event<Voxel>| {
                    if !(is_backward && event.kind == EventKind::Goal) {
                        tracer(event);
                    }
                }
            });
            let tracer = observer.as_mut().map(|observer| observer as _);
            let mut run = Run { budget: &left, slice, tracer, answer: None, so_far };
            let stop_reason = run.search(kernel, &mut moves, &end, |&node, g, h| (node, g, h))?;
            let is_over = match stop_reason {
                StopReason::Goal => is_backward,
                StopReason::Spent(Reason::MaxExpansions) => {
                    is_trial && kernel.stats().expanded == TRIAL
                }
                _ => false,
            };
            if is_over {
                slice = slice.saturating_sub(kernel.stats().work - began);
                self.begin_next_stage(kernel, stop_reason)?;
                continue;
            }
            if let Some(answer) = answer.as_deref_mut() {
                let so_far_here = so_far && !is_backward;
                let run = Run {
                    budget: &left,
                    slice: 0,
                    tracer: None,
                    answer: Some(answer),
                    so_far: so_far_here,
                };
                run.drive(kernel, &mut moves, &end, points, Visit::list)?;
                answer.path.extend(
                    (so_far && is_backward && points != Points::None).then_some(self.ends[0]),
                );
                answer.stats = self.done.and(answer.stats);
            }
            return Ok(Progress::new(stop_reason, self.done.and(kernel.stats())));
        }
    }

    fn begin_next_stage(
        &mut self,
        kernel: &mut VoxelKernel,
        stop_reason: StopReason,
    ) -> Result<(), Error> {
        let [start, goal] = self.ends;
        let (stage, first) = match self.stage {
            _ if stop_reason == StopReason::Goal => {
                self.path.clear();
                kernel.walk_back(Some(start), |visit| {
                    self.path.push((visit.node, visit.g));
                    Ok(())
                })?;
                self.path.reverse();
                (Stage::Follow, start)
            }
            Stage::TryBackward(forward) if kernel.held_f() > forward => {
                self.stage = Stage::Backward;
                return Ok(());
            }
            Stage::TryBackward(_) => (Stage::Forward, start),
            _ => (Stage::TryBackward(kernel.held_f()), goal),
        };
        (self.stage, self.done) = (stage, self.done.and(kernel.stats()));
        kernel.begin(first, Order::EXACT);
        Ok(())
    }
}

/// The moves of an expander or, if there is a path to follow, its next move alone.
struct Moves<'a, E> {
    expander: E,
    path: Option<&'a mut Vec<(Voxel, u64)>>,
}

impl<E: Expander<Voxel, u64>> Expander<Voxel, u64> for Moves<'_, E> {
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<Voxel, u64>,
        mut emit: impl FnMut(Visit<Voxel, u64>),
    ) -> Result<(), Error> {
        let Some(path) = &mut self.path else { return self.expander.expand(from, emit) };
        if let (Some((_, cost_here)), Some(&(node, cost))) = (path.pop(), path.last()) {
            emit(Visit {
                node,
                g: from.g + cost_here - cost,
                heading: heading_of(minus(node, from.node)),
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, node: &Voxel) -> u64 {
        if self.path.is_some() { 1 } else { self.expander.work(node) }
    }

    fn cost(&mut self, from: Voxel, to: &Visit<Voxel, u64>) -> Result<u64, Error> {
        self.expander.cost(from, to)
    }
}

/// The query's target or, for a backward search, its start.
struct End<'a, T> {
    target: &'a T,
    start: Option<(Voxel, LatticeMetric)>,
}

impl<T: Target<Voxel, u64>> Target<Voxel, u64> for End<'_, T> {
    #[inline(always)]
    fn is_goal(&self, voxel: &Voxel, f: u64) -> bool {
        match &self.start {
            Some((start, _)) => voxel == start,
            None => self.target.is_goal(voxel, f),
        }
    }

    #[inline(always)]
    fn estimate(&self, voxel: &Voxel) -> u64 {
        match &self.start {
            Some((start, metric)) => metric.between(*voxel, *start),
            None => self.target.estimate(voxel),
        }
    }

    fn report(&self, cost: u64) -> f64 {
        self.target.report(cost)
    }

    fn distance_to_goal(&self, voxel: &Voxel) -> Option<f64> {
        self.target.distance_to_goal(voxel)
    }
}
