//! How a query's unit moves among voxels, and what each voxel costs it.

use std::f64::consts::SQRT_2;
use std::ops::Deref;
use std::sync::Arc;

use super::Voxel;
use super::regions::{Connectivity, VoxelLabels};
use super::volume::{SIDE, Volume};
use crate::error::Error;
use crate::lattice::{
    CostSummary, Lattice, Links, MoveRules, MovementModel, UnitView, Units, cells_in, is_inside,
    neighbour_index, plus,
};
use crate::query::{Corners, Profile, Query};
use crate::terrain::WALL;
use crate::util::slice::{Slice, Unfinished};

pub const MAX_SIZE: i32 = 16;

#[derive(Clone)]
pub struct Unit {
    pub movement: MovementModel<3>,
    /// The cost of entering a voxel of each class. Infinite if it is blocked.
    costs: [f64; 256],
    /// The least of those costs.
    pub cheapest: f64,
    /// The cost of a move over the cheapest ground, by the number of axes that it changes.
    pub cheapest_moves: [u64; 4],
    /// True if the profile blocks a class that the map has, or opens the map's walls.
    has_own_walls: bool,
    /// False if `diagonal_cost` changes the length of a move.
    has_true_lengths: bool,
    /// `None` if the links cost the unit what they cost any other.
    priced_links: Option<Arc<Links<3>>>,
}

impl Default for Unit {
    fn default() -> Self {
        let movement = MovementModel::default();
        Self {
            movement,
            costs: [1.0; 256],
            cheapest: 1.0,
            cheapest_moves: [0; 4],
            has_own_walls: false,
            has_true_lengths: true,
            priced_links: None,
        }
    }
}

impl Unit {
    pub fn new(volume: &Volume, query: &Query<Voxel>) -> Result<Self, Error> {
        Self::scaled_for(volume, query, |summary, _| summary)
    }

    /// `adjust` can change the bounds on the costs, given the unit's links, before a scale is chosen.
    pub fn scaled_for(
        volume: &Volume,
        query: &Query<Voxel>,
        adjust: impl FnOnce(CostSummary, &Links<3>) -> CostSummary,
    ) -> Result<Self, Error> {
        let mut movement = MovementModel::new(query)?;
        movement.check_size(volume.sides, MAX_SIZE)?;
        let diagonal_cost =
            if query.options.is_any_angle() { SQRT_2 } else { query.options.diagonal_cost };
        if movement.axes == 3 && diagonal_cost != SQRT_2 {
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
                range = (range.0.min(cost), range.1.max(cost));
                total += cost * count as f64;
            }
        }
        let range = if total > 0.0 { range } else { (1.0, 1.0) };
        // A large unit can pay for one voxel once for each voxel that it covers. The factor of 2 is
        // for the longest move, which is shorter than two diagonals.
        let times = 2.0 * movement.covered_cells() as f64;
        let priced_links = volume.links.priced_for(&query.profile);
        let links = priced_links.as_ref().unwrap_or(&volume.links);
        let summary = CostSummary {
            costs: range,
            total: times * total + movement.max_extra_cost(links),
            least_link: links.min_cost_from(query.from),
            across: volume.sides.iter().sum::<i32>().into(),
        };
        movement.units =
            Units::new(adjust(summary, links), (movement.axes > 1).then_some(diagonal_cost))?;
        let cheapest_moves = [0, 1, 2, 3].map(|axes| movement.units.step_along(axes, range.0));
        let has_true_lengths = movement.axes == 1 || diagonal_cost == SQRT_2;
        Ok(Self {
            movement,
            has_true_lengths,
            costs,
            cheapest: range.0,
            cheapest_moves,
            has_own_walls,
            priced_links,
        })
    }

    /// True if the unit is one voxel, the map's walls are its own, and every other voxel costs the same.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.movement.units.is_uniform && self.movement.extent == [0; 3] && !self.has_own_walls
    }

    /// True if canonical moves are enough wherever neighbouring voxels cost the same.
    #[inline]
    pub fn has_canonical_order(&self) -> bool {
        let MovementModel { corners, units, .. } = &self.movement;
        *corners == Corners::Never && self.has_true_lengths && units.fits_every_path
    }

    /// The least ratio, up to 1, of what a voxel costs the unit to its own cost.
    pub fn least_factor(&self, volume: &Volume) -> f64 {
        let ratio = |class: u8| {
            self.costs[usize::from(class)] / volume.ground(class).cost_for(&Profile::default())
        };
        let open = (0..=u8::MAX).filter(|&class| self.costs[usize::from(class)].is_finite());
        open.map(ratio).fold(1.0, f64::min)
    }

    /// The links at the unit's prices.
    #[inline]
    pub fn links<'a>(&'a self, volume: &'a Volume) -> &'a Arc<Links<3>> {
        self.priced_links.as_ref().unwrap_or(&volume.links)
    }

    /// The unit's regions. They are built on first use, and repaired on the first use after an edit.
    pub fn region_labels<'a>(
        &self,
        volume: &'a Volume,
        slice: &mut Slice,
    ) -> Result<VoxelLabels<'a>, Unfinished> {
        let MovementModel { extent, span, axes, corners, .. } = self.movement;
        let connectivity = Connectivity {
            blocked: std::array::from_fn(|class| {
                let is_present = volume.palette[class].0 > 0 || class == usize::from(WALL);
                is_present && self.costs[class].is_infinite()
            }),
            extent,
            span,
            axes: if corners == Corners::Always { axes } else { 1 },
        };
        let regions = volume.derived.regions.get(&connectivity, volume, slice)?;
        Ok(VoxelLabels { volume, regions })
    }

    /// The cost of entering each voxel of the 3x3x3 cube around one, by `neighbour_index`. It is
    /// infinite where the unit does not fit, and on other floors if the unit keeps to one.
    #[inline(always)]
    pub fn costs_around(&self, volume: &Volume, voxel: Voxel) -> [f64; 27] {
        let (mut costs, depth) = ([f64::INFINITY; 27], i32::from(self.movement.span == 3));
        let (lattice, [x, y, z]) = (UnitVoxels(volume, self), voxel);
        let is_one_row = self.movement.extent == [0; 3]
            && (1..SIDE - 1).contains(&(x as usize % SIDE))
            && x + 1 < volume.sides[0];
        for dz in -depth..=depth {
            for dy in -1..=1 {
                let (first, row) = ([x - 1, y + dy, z + dz], neighbour_index([-1, dy, dz]));
                if is_one_row && is_inside(first, volume.sides) {
                    let classes = &volume.row(first)[..3];
                    (0..3).for_each(|at| costs[row + at] = self.costs[usize::from(classes[at])]);
                    continue;
                }
                for (at, voxel) in cells_in(first, [x + 1, y + dy, z + dz]).enumerate() {
                    if is_inside(voxel, volume.sides) {
                        costs[row + at] = lattice.cost_of(voxel);
                    }
                }
            }
        }
        costs
    }

    /// Calls `work` with the unit's movement rules on the volume that it was made for.
    #[inline(always)]
    pub fn with_rules<T>(
        &self,
        volume: &Volume,
        work: impl FnOnce(MoveRules<UnitVoxels<&Volume, &Self>, 3>) -> T,
    ) -> T {
        let lattice = &UnitVoxels(volume, self);
        work(MoveRules { lattice, links: self.links(volume), movement: &self.movement })
    }

    pub fn into_view(self, volume: &Arc<Volume>) -> UnitView<3> {
        let (movement, cheapest) = (self.movement.clone(), self.cheapest);
        let links = Arc::clone(self.links(volume));
        let lattice = Arc::new(UnitVoxels(Arc::clone(volume), Box::new(self)));
        UnitView { lattice, links, movement, cheapest }
    }
}

/// A volume as a unit sees it. A search borrows both, and a [`UnitView`] owns them.
pub struct UnitVoxels<V, U>(V, U);

impl<V: Deref<Target = Volume>, U: Deref<Target = Unit>> Lattice<3> for UnitVoxels<V, U> {
    fn sides(&self) -> Voxel {
        self.0.sides
    }

    #[inline]
    fn cost_of(&self, voxel: Voxel) -> f64 {
        let (volume, Unit { movement, costs, .. }) = (&*self.0, &*self.1);
        let cost = |voxel| costs[usize::from(volume.class(voxel))];
        match plus(voxel, movement.extent) {
            last if last == voxel => cost(voxel),
            last if is_inside(last, volume.sides) => {
                cells_in(voxel, last).map(cost).fold(0.0, f64::max)
            }
            _ => f64::INFINITY,
        }
    }
}
