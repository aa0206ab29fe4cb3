//! Finding the view for a unit, and keeping a bounded number of them.

use std::sync::{Arc, PoisonError};

use crate::error::Error;
use crate::navmesh::mesh::{MeshState, Unit, View};
use crate::query::{Profile, Query};
use crate::util::bits::scrambled;
use crate::util::monitor::Monitor;

const MAX_VIEWS: usize = 256;

/// The views together have at most this many edges, of about 100 bytes each, unless they are very few.
const MAX_EDGES: usize = 3 << 20;
const MIN_VIEWS: usize = 4;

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
        let clearance = radius - self.base.settings.agent_radius;
        if clearance <= self.base.tolerances.slack || self.base.tiles.is_empty() {
            return Ok(None);
        }
        // A class counts even if the mesh has none of it, so that painting the first needs only a repair.
        let blocked = profile.0.iter().filter(|entry| entry.1.is_infinite());
        let blocked_areas = blocked.fold(0, |mask, &(class, _)| mask | 1 << (class as u32 % 128));
        self.find_view(Unit { clearance, blocked_areas }, monitor).map(Some)
    }

    fn find_view(&self, unit: Unit, monitor: Monitor) -> Result<Arc<View>, Error> {
        let views = self.views.0.read().unwrap_or_else(PoisonError::into_inner);
        let known = views.iter().find(|view| view.unit == unit).cloned();
        drop(views);
        let view = match known {
            Some(view) if view.mesh.version == self.version => return Ok(view),
            known => Arc::new(View::of(self, unit, known.as_deref(), monitor)?),
        };
        let mut views = self.views.0.write().unwrap_or_else(PoisonError::into_inner);
        views.retain(|other| other.unit != unit);
        let size = |view: &Arc<View>| view.mesh.edges.len() as usize;
        while views.len() >= MAX_VIEWS
            || views.len() >= MIN_VIEWS
                && views.iter().chain([&view]).map(size).sum::<usize>() > MAX_EDGES
        {
            // Dropping the oldest would lose every view just before its turn, when too many take turns.
            let index = (scrambled(&[unit.clearance.to_bits()]) % views.len() as u64) as usize;
            views.remove(index);
        }
        views.push(Arc::clone(&view));
        Ok(view)
    }
}
