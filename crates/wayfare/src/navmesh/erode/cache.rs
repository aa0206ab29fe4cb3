//! Finding the view for a unit.

use std::sync::Arc;

use crate::error::Error;
use crate::navmesh::mesh::{MeshState, Unit, View};
use crate::query::{Profile, Query};
use crate::util::monitor::Monitor;
use crate::util::slice::{Slice, Unfinished};

impl MeshState {
    /// The view for a query's unit, which is built or repaired if need be. `None` if the unit
    /// is a point on this mesh itself.
    #[inline]
    pub fn view_for<P>(&self, query: &Query<P>) -> Result<Option<Arc<View>>, Error> {
        self.view(query.options.radius, &query.profile, query.monitor())
    }

    /// The same, from the unit's radius and costs.
    #[inline]
    pub fn view(
        &self,
        radius: f64,
        profile: &Profile,
        monitor: Monitor,
    ) -> Result<Option<Arc<View>>, Error> {
        Slice::unlimited(monitor, |slice| self.view_in(radius, profile, slice))
    }

    /// The same, within a slice.
    #[inline]
    pub fn view_in(
        &self,
        radius: f64,
        profile: &Profile,
        slice: &mut Slice,
    ) -> Result<Option<Arc<View>>, Unfinished> {
        let clearance = radius - self.base.settings.agent_radius;
        if clearance <= self.base.tolerances.slack || self.base.tiles.is_empty() {
            return Ok(None);
        }
        // A class counts even if the mesh has none of it, so that painting the first needs only a repair.
        let blocked = profile.0.iter().filter(|entry| entry.1.is_infinite());
        let blocked_areas = blocked.fold(0, |mask, &(class, _)| mask | 1 << (class as u32 % 128));
        self.views.get(&Unit { clearance, blocked_areas }, self, slice).map(Some)
    }
}
