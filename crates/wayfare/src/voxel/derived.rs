//! What is derived from a voxel map, and what an edit does to it.

use std::sync::Arc;

use super::floors::FloorBuilder;
use super::index::Index;
use super::regions::RegionBuilder;
use super::volume::Volume;
use crate::util::monitor::Monitor;
use crate::util::slice::Slice;
use crate::util::table_cache::{Builder, TableCache};

#[derive(Clone, Default)]
pub struct Derived {
    // These are built on first use, and repaired on the first use after an edit.
    pub regions: TableCache<RegionBuilder>,
    pub floors: TableCache<FloorBuilder>,

    // `prepare` builds these. Each edit is shown to them at once, so that what they know never
    // depends on when a query ran.
    pub prepared_floors: Option<Arc<FloorBuilder>>,
    pub indexes: Vec<Index>,
}

impl Volume {
    /// Call this after each change of voxels or links.
    pub fn update_derived(&mut self) {
        self.derived.regions.invalidate();
        self.derived.floors.invalidate();
        self.derived.prepared_floors =
            self.derived.prepared_floors.take().and_then(|mut floors| {
                let builder = Arc::make_mut(&mut floors);
                builder.follow(self);
                Slice::unlimited(Monitor::new(), |slice| builder.resume(slice)).ok().map(|_| floors)
            });
    }
}
