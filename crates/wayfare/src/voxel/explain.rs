//! What voxels do for an explanation.

use std::sync::Arc;

use super::Voxel;
use super::engine::Unit;
use super::map::Voxels;
use crate::error::Error;
use crate::explain::ExplainMap;
use crate::lattice::{AnyMover, Lattice, Links, Mover, Sites, Soil};
use crate::query::{Profile, Query};
use crate::terrain::WALL;

impl Voxels {
    /// As [`Grid::region_numbers`](crate::Grid::region_numbers), slice by slice, for up to 2^28 voxels.
    pub fn region_numbers(
        &self,
        options: impl FnOnce(Query<Voxel>) -> Query<Voxel>,
    ) -> Result<Vec<u32>, Error> {
        if self.size().iter().map(|&side| side as u64).product::<u64>() > 1 << 28 {
            return Err(Error::bad_input(
                "the map is past the limit of 2^28 voxels for numbering its regions; use a part of it",
            ));
        }
        self.numbered_regions(options)
    }
}

impl ExplainMap for Voxels {}

impl Sites<3> for Voxels {
    fn with_mover<T>(
        &self,
        query: &Query<Voxel>,
        work: impl FnOnce(AnyMover<3>, f64) -> T,
    ) -> Result<T, Error> {
        let unit = Unit::new(&self.0, query)?;
        unit.with(&self.0, |Mover { lattice, links, gait }| {
            let lattice: &dyn Lattice<3> = lattice;
            let result = work(Mover { lattice: &lattice, links, gait }, unit.cheapest);
            gait.check().map(|()| result)
        })
    }

    fn soil(&self, voxel: Voxel, profile: &Profile) -> Soil {
        let ground = self.0.ground(self.0.class(voxel));
        let cost = ground.cost_for(profile);
        Soil {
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
        Arc::make_mut(&mut voxels.0).links = links.into();
        voxels
    }
}
