//! The regions that queries have asked for, one set for each kind of unit.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Connectivity, Regions};
use crate::voxel::volume::Volume;

/// The most sets that a map keeps. The oldest is dropped first.
const MAX_SETS: usize = 8;

#[derive(Default)]
pub struct RegionCache(Mutex<Vec<Arc<Regions>>>);

impl Clone for RegionCache {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}

impl RegionCache {
    fn lock(&self) -> MutexGuard<'_, Vec<Arc<Regions>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Volume {
    /// The regions are built on first use, and repaired on the first use after an edit.
    pub fn regions(&self, connectivity: &Connectivity) -> Arc<Regions> {
        let mut sets = self.regions.lock();
        if let Some(known) = sets.iter_mut().find(|known| known.connectivity == *connectivity) {
            if known.version != self.version {
                Arc::make_mut(known).repair(self);
            }
            return Arc::clone(known);
        }
        if sets.len() == MAX_SETS {
            sets.remove(0);
        }
        let regions = Arc::new(Regions::new(self, connectivity.clone()));
        sets.push(Arc::clone(&regions));
        regions
    }
}
