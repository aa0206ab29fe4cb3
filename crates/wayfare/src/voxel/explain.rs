//! What voxels provide for explanations and for [`Movement`](crate::Movement).

use std::sync::Arc;

use super::Voxel;
use super::map::Voxels;
use super::unit::Unit;
use crate::error::Error;
use crate::explain::ExplainMap;
use crate::lattice::{CellInfo, LatticeMap, Links, UnitView};
use crate::query::{Profile, Query};
use crate::run::movement::MovementMap;
use crate::terrain::WALL;

impl Voxels {
    /// The number of each voxel's connected component, slice by slice, for up to 2^28 voxels. See
    /// [`Grid::region_numbers`](crate::Grid::region_numbers).
    pub fn region_numbers(
        &self,
        options: impl FnOnce(Query<Voxel>) -> Query<Voxel>,
    ) -> Result<Vec<u32>, Error> {
        if self.size().iter().map(|&side| side as u64).product::<u64>() > 1 << 28 {
            return Err(Error::bad_input(
                "the map is past the limit of 2^28 voxels for numbering its regions; use a part of it",
            ));
        }
        self.component_numbers(options)
    }
}

impl ExplainMap for Voxels {}
impl MovementMap for Voxels {}

impl LatticeMap<3> for Voxels {
    fn unit_view(&self, query: &Query<Voxel>) -> Result<UnitView<3>, Error> {
        Ok(Unit::new(&self.0, query)?.into_view(&self.0))
    }

    fn cell_info(&self, voxel: Voxel, profile: &Profile) -> CellInfo {
        let ground = self.0.ground(self.0.class(voxel));
        let cost = ground.cost_for(profile);
        CellInfo {
            class: ground.class.into(),
            cost,
            is_wall: ground.class == WALL && cost.is_infinite(),
        }
    }

    fn all_links(&self) -> &Links<3> {
        &self.0.links
    }

    fn with_links(&self, links: Links<3>) -> Self {
        let mut voxels = self.clone();
        let volume = Arc::make_mut(&mut voxels.0);
        volume.links = links.into();
        volume.update_derived();
        voxels
    }
}
