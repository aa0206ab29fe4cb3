//! How a query's unit moves among voxels, and what each voxel costs it.

use std::f64::consts::SQRT_2;
use std::ops::Deref;
use std::sync::Arc;

use super::Voxel;
use super::regions::{Connectivity, VoxelLabels};
use super::volume::Volume;
use crate::error::Error;
use crate::lattice::{
    CostSummary, Lattice, Links, MoveRules, MovementModel, UnitView, Units, cells_in, is_inside,
    plus,
};
use crate::query::{Corners, Query};
use crate::terrain::WALL;

const MAX_SIZE: i32 = 16;

#[derive(Clone)]
pub struct Unit {
    pub movement: MovementModel<3>,
    /// The cost of entering a voxel of each class. Infinite if it is blocked.
    costs: [f64; 256],
    /// The least of those costs.
    pub cheapest: f64,
    /// True if the profile blocks a class that the map has, or opens the map's walls.
    pub has_own_walls: bool,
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
            has_own_walls: false,
            priced_links: None,
        }
    }
}

impl Unit {
    pub fn new(volume: &Volume, query: &Query<Voxel>) -> Result<Self, Error> {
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
        let times =
            2.0 * movement.extent.iter().map(|&extent| f64::from(extent + 1)).product::<f64>();
        let priced_links = volume.links.priced_for(&query.profile);
        let links = priced_links.as_ref().unwrap_or(&volume.links);
        let summary = CostSummary {
            costs: range,
            total: times * total + movement.max_extra_cost(links),
            least_link: links.min_cost_from(query.from),
            across: volume.sides.iter().sum::<i32>().into(),
        };
        movement.units = Units::new(summary, (movement.axes > 1).then_some(diagonal_cost))?;
        Ok(Self { movement, costs, cheapest: range.0, has_own_walls, priced_links })
    }

    fn links<'a>(&'a self, volume: &'a Volume) -> &'a Arc<Links<3>> {
        self.priced_links.as_ref().unwrap_or(&volume.links)
    }

    /// False if the unit can squeeze between voxels that no straight moves join.
    pub fn keeps_to_regions(&self) -> bool {
        self.movement.corners != Corners::Always
    }

    /// The regions of the voxels that the unit may enter.
    pub fn region_labels<'a>(&self, volume: &'a Volume) -> VoxelLabels<'a> {
        let blocked = std::array::from_fn(|class| {
            volume.palette[class].0 > 0 && self.costs[class].is_infinite()
        });
        let regions = volume.regions(&Connectivity { blocked, span: self.movement.span });
        VoxelLabels { volume, regions, are_exact: self.movement.extent == [0; 3] }
    }

    /// Calls `work` with the unit's movement rules on the volume that it was made for.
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
