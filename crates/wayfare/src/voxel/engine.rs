//! Running a query on voxels.

use super::Voxel;
use super::map::Voxels;
use super::steps::CanonicalSteps;
use super::strategy::{Strategy, select, uses_regions};
use super::unit::Unit;
use crate::error::Error;
use crate::lattice::{AllCells, PagedStore, QueryContext, ReachableRegions, WithLinks, check_ends};
use crate::query::{Algorithm, MapKind, Query, Reason};
use crate::run::searcher::Map;
use crate::search::{Buckets, Engine, Kernel, Progress, Run, Visit};
use crate::util::slice::{Slice, Unfinished};

#[derive(Clone, Default)]
pub struct Scratch {
    unit: Unit,
    strategy: Strategy,
    context: QueryContext<3>,
    reachable: ReachableRegions,
    kernel: Kernel<PagedStore<3>, Buckets<Voxel>>,
}

impl Map for Voxels {
    type Point = Voxel;
}

impl Engine<Voxel> for Voxels {
    const KIND: MapKind = MapKind::Voxels;

    type Scratch = Scratch;

    fn version(&self) -> u64 {
        self.0.version
    }

    fn begin(
        &self,
        query: &Query<Voxel>,
        Scratch { unit, strategy, context, reachable, kernel }: &mut Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        check_ends(query, self.0.sides)?;
        *unit = Unit::new(&self.0, query)?;
        let (units, options) = (unit.movement.units, &query.options);
        let begun = unit.with_rules(&self.0, |rules| {
            if uses_regions(query, unit) {
                context.begin(query, rules, unit.cheapest, || {
                    reachable.find(rules, unit.region_labels(&self.0), query.from)
                })
            } else {
                context.begin(query, rules, unit.cheapest, || AllCells)
            }
        })?;
        let order = match begun {
            Ok(order) => order,
            Err(reason) => return Ok((options.nominal_algorithm(), Some(reason))),
        };
        *strategy = select(query, unit);
        kernel.store.fit(self.0.sides);
        // In 3D many open nodes have nearly the same f. So the buckets are as narrow as they can be
        // while their ring still spans the largest rise of f in one move.
        kernel.queue.fit(units.cheapest[0] / if units.is_uniform { 8 } else { 1 });
        kernel.begin(query.from, order);
        Ok((options.best_first(context.goal_heuristic.is_informed()), None))
    }

    fn advance(
        &self,
        Scratch { unit, strategy, context, kernel, .. }: &mut Scratch,
        run: Run<'_, '_, Voxel>,
    ) -> Result<Progress, Error> {
        let target = &context.goal_heuristic.target(&unit.movement);
        unit.with_rules(&self.0, |rules| {
            context.advance(rules, run, |run, points| match strategy {
                Strategy::Canonical => {
                    let expander = &mut WithLinks(CanonicalSteps::new(&self.0, unit), rules);
                    run.drive(kernel, expander, target, points, Visit::list)
                }
                Strategy::General => {
                    run.drive(kernel, &mut WithLinks(rules, rules), target, points, Visit::list)
                }
            })
        })
    }

    fn reachable(
        &self,
        query: &Query<Voxel>,
        Scratch { context, reachable, .. }: &mut Scratch,
    ) -> Result<Option<bool>, Error> {
        check_ends(query, self.0.sides)?;
        let unit = Unit::new(&self.0, query)?;
        if !unit.keeps_to_regions() {
            return Ok(None);
        }
        unit.with_rules(&self.0, |rules| {
            context.goal_heuristic.goals.is_reachable(query, rules, || {
                reachable.find(rules, unit.region_labels(&self.0), query.from)
            })
        })
    }

    fn build_tables(&self, query: &Query<Voxel>, _: &mut Slice) -> Result<(), Unfinished> {
        let unit = Unit::new(&self.0, query)?;
        if uses_regions(query, &unit) {
            unit.region_labels(&self.0);
        }
        Ok(())
    }
}
