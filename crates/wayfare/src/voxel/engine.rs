//! Running a query on voxels.

use std::f64::consts::SQRT_2;

use super::Voxel;
use super::map::Voxels;
use super::steps::Steps;
use super::volume::Volume;
use crate::answer::Reason;
use crate::error::Error;
use crate::lattice::{
    Anywhere, Gait, Lattice, Mover, Pages, Spread, Trip, Units, WithLinks, check_bounds, each_in,
    is_inside, plus,
};
use crate::query::{Algorithm, Corners, Query};
use crate::search::{Buckets, Engine, Kernel, Progress, Run, Visit};
use crate::searcher::Map;
use crate::terrain::WALL;

const MAX_SIZE: i32 = 16;

/// How a query's unit moves, and what it pays.
#[derive(Clone)]
pub struct Unit {
    gait: Gait<3>,
    /// By class. Infinite is blocked.
    costs: [f64; 256],
    pub cheapest: f64,
    /// Whether `Steps` gives its moves.
    is_simple: bool,
}

/// The voxels as a unit sees them.
pub struct Seen<'a>(&'a Volume, &'a Unit);

impl Lattice<3> for Seen<'_> {
    fn sides(&self) -> Voxel {
        self.0.sides
    }

    #[inline]
    fn cost_of(&self, voxel: Voxel) -> f64 {
        let Self(volume, Unit { gait, costs, .. }) = *self;
        let cost = |voxel| costs[usize::from(volume.class(voxel))];
        match plus(voxel, gait.extent) {
            last if last == voxel => cost(voxel),
            last if is_inside(last, volume.sides) => {
                each_in(voxel, last).map(cost).fold(0.0, f64::max)
            }
            _ => f64::INFINITY,
        }
    }
}

impl Unit {
    pub fn new(volume: &Volume, query: &Query<Voxel>) -> Result<Self, Error> {
        let mut gait = Gait::new(query)?;
        gait.check_size(volume.sides, MAX_SIZE)?;
        let diagonal_cost =
            if query.options.is_any_angle() { SQRT_2 } else { query.options.diagonal_cost };
        if gait.axes == 3 && diagonal_cost != SQRT_2 {
            return Err(Error::invalid_option(
                "diagonal_cost cannot be set with moves 26, which have two kinds of diagonal; leave it out, or use moves 18",
            ));
        }
        let (mut costs, mut range, mut total) =
            ([f64::INFINITY; 256], (f64::INFINITY, 0.0_f64), 0.0);
        let mut has_own_walls = false;
        for (class, &(count, _)) in
            (0..=u8::MAX).zip(&volume.palette).filter(|(_, entry)| entry.0 > 0)
        {
            let cost = volume.ground(class).cost_for(&query.profile);
            costs[usize::from(class)] = cost;
            has_own_walls |= cost.is_infinite() != (class == WALL);
            if cost.is_finite() {
                (range, total) =
                    ((range.0.min(cost), range.1.max(cost)), total + cost * count as f64);
            }
        }
        let range = if total > 0.0 { range } else { (1.0, 1.0) };
        // A large unit can pay for one voxel many times, and the longest move is under two diagonals.
        let times = 2.0 * gait.extent.iter().map(|&extent| f64::from(extent + 1)).product::<f64>();
        let (total, across) = (
            times * total + gait.most_added(&volume.links),
            volume.sides.iter().sum::<i32>().into(),
        );
        gait.units = Units::new(
            Spread { costs: range, total, across },
            (gait.axes > 1).then_some(diagonal_cost),
        )?;
        let is_simple = gait.units.is_uniform
            && !has_own_walls
            && (gait.span, gait.extent, gait.corners) == (3, [0; 3], Corners::Never)
            && (gait.axes == 1 || diagonal_cost == SQRT_2);
        Ok(Self { gait, costs, cheapest: range.0, is_simple })
    }

    pub fn with<T>(&self, volume: &Volume, work: impl FnOnce(Mover<Seen, 3>) -> T) -> T {
        work(Mover { lattice: &Seen(volume, self), links: &volume.links, gait: &self.gait })
    }
}

#[derive(Clone, Default)]
pub struct Scratch {
    unit: Option<Unit>,
    trip: Trip<3>,
    kernel: Kernel<Pages<3>, Buckets<Voxel>>,
}

impl Map for Voxels {
    type Point = Voxel;
}

impl Engine<Voxel> for Voxels {
    type Scratch = Scratch;

    fn version(&self) -> u64 {
        self.0.version
    }

    fn begin(
        &self,
        query: &Query<Voxel>,
        Scratch { unit, trip, kernel }: &mut Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        check_bounds("start", query.from, self.0.sides)?;
        query.goals().iter().try_for_each(|&goal| check_bounds("goal", goal, self.0.sides))?;
        let (unit, options) = (&*unit.insert(Unit::new(&self.0, query)?), &query.options);
        let order = match unit
            .with(&self.0, |mover| trip.begin(query, mover, unit.cheapest, || Anywhere))?
        {
            Ok(order) => order,
            Err(reason) => return Ok((options.unstarted(), Some(reason))),
        };
        kernel.store.fit(self.0.sides);
        // A front in space is wide, so the buckets are as narrow as lets the ring span the longest rise.
        kernel
            .queue
            .fit(unit.gait.units.cheapest[0] / if unit.gait.units.is_uniform { 8 } else { 1 });
        kernel.begin(query.from, order);
        Ok((options.best_first(trip.aims.is_informed()), None))
    }

    fn advance(
        &self,
        Scratch { unit, trip, kernel }: &mut Scratch,
        run: Run<'_, '_, Voxel>,
    ) -> Result<Progress, Error> {
        let Some(unit @ Unit { gait, .. }) = unit.as_ref() else { return Ok(Progress::DONE) };
        let target = &trip.aims.target(gait);
        unit.with(&self.0, |mover| {
            trip.advance(mover, run, |run, points| {
                if !unit.is_simple {
                    return run.drive(
                        kernel,
                        &mut WithLinks(mover, mover),
                        target,
                        points,
                        Visit::list,
                    );
                }
                let steps = Steps::new(
                    &self.0,
                    gait.axes,
                    [0, 1, 2, 3].map(|axes| gait.units.step_along(axes, unit.cheapest)),
                );
                run.drive(kernel, &mut WithLinks(steps, mover), target, points, Visit::list)
            })
        })
    }
}
