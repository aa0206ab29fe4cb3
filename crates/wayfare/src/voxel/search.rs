//! Searching the voxels themselves, with A* or D* Lite.

use std::sync::Arc;

use super::Voxel;
use super::direction::Direction;
use super::index::LandmarkBound;
use super::regions::Regions;
use super::replan::ReplanVoxels;
use super::steps::CanonicalSteps;
use super::strategy::{
    Reachability, Successors, index_for, may_run_backward, reachability, successors, uses_planner,
};
use super::unit::Unit;
use super::volume::Volume;
use crate::error::Error;
use crate::index::shortcuts::LEAST_GAIN;
use crate::lattice::{
    AllCells, LatticeMetric, PagedStore, QueryContext, ReachableCells, ReachableRegions, WithLinks,
};
use crate::query::{Algorithm, Query, Reason};
use crate::replan::Planner;
use crate::search::{Buckets, Kernel, Progress, Run, Target};
use crate::util::monitor::Monitor;
use crate::util::slice::{Slice, Unfinished};

pub type VoxelKernel = Kernel<PagedStore<3>, Buckets<Voxel>>;

#[derive(Clone, Default)]
pub struct VoxelSearch {
    unit: Unit,
    successors: Successors,
    context: QueryContext<3>,
    reachable: ReachableRegions,
    bound: LandmarkBound,
    direction: Direction,
    /// What the regions count toward `max_memory`.
    table_bytes: usize,
    kernel: VoxelKernel,
    planner: Planner<ReplanVoxels>,
    /// The map as the planner sees it, if that is what runs.
    world: Option<ReplanVoxels>,
}

/// Sizes a kernel for a unit's next search.
pub fn fit(kernel: &mut VoxelKernel, volume: &Volume, unit: &Unit) {
    let units = &unit.movement.units;
    kernel.store.fit(volume.sides);
    // In 3D many open nodes have nearly the same f. So the buckets are as narrow as they can be
    // while their ring still spans the largest rise of f in one move.
    kernel.queue.fit(units.cheapest[0] / if units.is_uniform { 8 } else { 1 });
}

/// Every voxel, for a query whose one goal is known to be reachable.
struct GoalIsReachable;

impl ReachableCells<3> for GoalIsReachable {
    fn is_exact(&self) -> bool {
        true
    }

    fn bounds(&self) -> [Voxel; 2] {
        AllCells.bounds()
    }

    fn runs(&self, first: Voxel, last: i32, each: impl FnMut(i32, i32)) {
        AllCells.runs(first, last, each);
    }
}

impl VoxelSearch {
    pub fn build_tables(
        volume: &Arc<Volume>,
        query: &Query<Voxel>,
        slice: &mut Slice,
    ) -> Result<(), Unfinished> {
        let unit = Unit::new(volume, query)?;
        if reachability(volume, query, &unit) == Reachability::Regions {
            unit.region_labels(volume, slice)?;
        }
        Ok(())
    }

    pub fn begin(
        &mut self,
        volume: &Arc<Volume>,
        query: &Query<Voxel>,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let Self { unit, context, reachable, bound, kernel, .. } = self;
        (*unit, self.world) = (Unit::new(volume, query)?, None);
        let (options, cheapest) = (&query.options, unit.cheapest);
        let known = reachability(volume, query, unit);
        self.table_bytes =
            if known == Reachability::Regions { Regions::bytes_for(volume) } else { 0 };
        let begun = unit.with_rules(volume, |rules| match known {
            Reachability::Regions => {
                let labels =
                    Slice::unlimited(query.monitor(), |slice| unit.region_labels(volume, slice))?;
                context.begin(query, rules, cheapest, || reachable.find(rules, labels, query.from))
            }
            Reachability::Direct => context.begin(query, rules, cheapest, || GoalIsReachable),
            Reachability::Unknown => context.begin(query, rules, cheapest, || AllCells),
        })?;
        let order = match begun {
            Ok(order) => order,
            Err(reason) => return Ok((options.nominal_algorithm(), Some(reason))),
        };
        let goals = &context.goal_heuristic.goals;
        if uses_planner(query, goals, unit.links(volume)) {
            let world = ReplanVoxels::new(volume, unit.clone(), query, options.heuristic.auto);
            self.planner.begin(self.world.insert(world), query.from, &goals.requested);
            return Ok((Algorithm::DStarLite, None));
        }
        self.successors = successors(query, unit);
        fit(kernel, volume, unit);
        kernel.begin(query.from, order);
        bound.clear();
        if let Some(index) = index_for(volume, query) {
            let (heuristic, movement) = (&context.goal_heuristic, &unit.movement);
            kernel.charge(bound.set(index, heuristic, &movement.units, unit.least_factor(volume)));
            // Landmarks that see no detour from the start would only slow each expansion down.
            let straight = heuristic.target(movement).estimate(&query.from);
            if bound.estimate(query.from, &movement.units) as f64 <= LEAST_GAIN * straight as f64
                && !options.heuristic.landmarks
            {
                bound.clear();
            }
        }
        self.direction.keep_forward();
        if let Some(goal) = goals.single_target()
            && self.successors != Successors::MoveRules
            && !bound.is_set()
            && may_run_backward(query, unit.links(volume))
        {
            self.direction
                .try_both([query.from, goal], LatticeMetric::of(&unit.movement, cheapest, 0));
        }
        Ok((options.best_first(context.goal_heuristic.is_informed()), None))
    }

    pub fn advance(&mut self, volume: &Volume, run: Run<'_, '_, Voxel>) -> Result<Progress, Error> {
        let Self { unit, successors, context, bound, direction, kernel, planner, world, .. } = self;
        let target =
            &bound.with(context.goal_heuristic.target(&unit.movement), unit.movement.units);
        let Run { budget, slice, tracer, answer, so_far } = run;
        let rest = budget.beside_tables(self.table_bytes);
        let run = Run { budget: rest.as_ref().unwrap_or(budget), slice, tracer, answer, so_far };
        unit.with_rules(volume, |rules| {
            context.advance(rules, run, |run, points| match (&*world, *successors) {
                (Some(world), _) => planner.drive(world, run, points, Vec::push),
                (_, Successors::Uniform) => {
                    let steps = |backward| {
                        WithLinks(CanonicalSteps::<true>::new(volume, unit, backward), rules)
                    };
                    direction.drive(run, kernel, steps, (target, points))
                }
                (_, Successors::Terrain) => {
                    let steps = |backward| {
                        WithLinks(CanonicalSteps::<false>::new(volume, unit, backward), rules)
                    };
                    direction.drive(run, kernel, steps, (target, points))
                }
                (_, Successors::MoveRules) => {
                    direction.drive(run, kernel, |_| WithLinks(rules, rules), (target, points))
                }
            })
        })
    }

    pub fn forget(&mut self) {
        self.planner.forget();
    }

    /// `None` if only a search can tell.
    pub fn reachable(
        &mut self,
        volume: &Arc<Volume>,
        query: &Query<Voxel>,
    ) -> Result<Option<bool>, Error> {
        let unit = Unit::new(volume, query)?;
        match reachability(volume, query, &unit) {
            Reachability::Unknown => Ok(None),
            Reachability::Direct => unit.movement.check().map(|()| Some(true)),
            Reachability::Regions => unit.with_rules(volume, |rules| {
                let labels =
                    Slice::unlimited(Monitor::new(), |slice| unit.region_labels(volume, slice))?;
                let goals = &mut self.context.goal_heuristic.goals;
                goals.is_reachable(query, rules, || self.reachable.find(rules, labels, query.from))
            }),
        }
    }
}
