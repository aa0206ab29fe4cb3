//! The landmarks of a prepared mesh, as they are stored. `query::roadmap` works them out and reads them.
//!
//! They are measured on the roadmap of the mesh as it was prepared, without its obstacles. So no obstacle
//! outdates them. Each set of area costs gets its own when a query first uses it.

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::roadmap::Block;
use super::state::MeshState;
use super::views::Views;
use crate::navmesh::query::roadmap::LandmarkBuilder;
use crate::util::table_cache::TableCache;

pub struct MeshLandmarks {
    /// The mesh when it was prepared.
    pub prepared: MeshState,
    pub max_bytes: usize,
    /// By spacing. `None` inside if it would be over `max_bytes`.
    pub networks: [OnceLock<Option<Arc<Network>>>; 2],
    /// The prepared mesh with today's links, and no obstacles. `None` inside if they cannot be removed.
    pub bare: OnceLock<Option<MeshState>>,
    /// By spacing.
    pub unbuilt: [Mutex<Option<Unbuilt>>; 2],
    pub tables: TableCache<LandmarkBuilder>,
}

/// The blocks of `bare` that stepped searches have still to build, and the bytes of the others.
type Unbuilt = (Vec<u32>, usize);

/// A whole roadmap, with its entrances numbered.
pub struct Network {
    /// A copy of [`MeshLandmarks::bare`].
    pub mesh: MeshState,
    /// By id, each block and the number of its first entrance.
    pub blocks: FxHashMap<u32, (Arc<Block>, u32)>,
    /// By entrance, the id of its block.
    pub owners: Vec<u32>,
    pub bytes: usize,
    /// What `max_bytes` leaves for landmarks.
    pub room: usize,
}

impl MeshLandmarks {
    pub fn new(mesh: &MeshState, max_bytes: usize) -> Arc<Self> {
        let prepared = MeshState { landmarks: None, views: Views::default(), ..mesh.clone() };
        Arc::new(Self {
            prepared,
            max_bytes,
            networks: Default::default(),
            bare: OnceLock::new(),
            unbuilt: Default::default(),
            tables: TableCache::default(),
        })
    }
}

impl MeshState {
    /// A link can make a way cheaper, so the landmarks are measured again when they are next used.
    pub(super) fn forget_landmarks(&mut self) {
        if let Some(landmarks) = &mut self.landmarks {
            *landmarks = MeshLandmarks::new(&landmarks.prepared, landmarks.max_bytes);
        }
    }
}
