//! What voxels do for an explanation.

use std::sync::Arc;

use super::Voxel;
use super::engine::Unit;
use super::map::Voxels;
use crate::error::Error;
use crate::explain::ExplainMap;
use crate::grid::WALL;
use crate::lattice::{AnyMover, Lattice, Links, Mover, Sites, Soil};
use crate::query::{Profile, Query};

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
