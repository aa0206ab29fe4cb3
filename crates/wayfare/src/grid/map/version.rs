//! One version of a grid: its cells, and every table that is derived from them.

use std::sync::{Arc, OnceLock};

use super::inflation::Inflation;
use super::views::Views;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::any_angle::{GridMesh, MeshCache};
use crate::grid::hpa::Hierarchies;
use crate::grid::index::{Hubs, Indexes};
use crate::grid::moves::CornerRule;
use crate::grid::regions::Regions;
use crate::grid::storage::CellStorage;
use crate::lattice::{Lattice, Links};
use crate::navmesh::NavMesh;
use crate::query::Reason;
use crate::terrain::WALL;
use crate::util::monitor::Monitor;

/// A clone shares the chunks of cells, and most of each table, with the original.
#[derive(Clone)]
pub struct GridVersion {
    pub storage: CellStorage,
    /// The number of edits since the grid was built.
    pub version: u64,
    pub links: Arc<Links<2>>,
    pub inflation: Option<Inflation>,

    // These are built on first use, and an edit repairs them.
    /// For the rules that cannot squeeze between two walls, and for the one that can.
    pub regions: [OnceLock<Regions>; 2],
    pub hierarchies: Hierarchies,
    pub views: Views,

    // An edit of a cell drops these.
    pub indexes: Vec<Indexes>,
    pub mesh: OnceLock<Arc<MeshCache>>,
}

impl GridVersion {
    /// A first version, with no table built yet.
    pub fn new(storage: CellStorage) -> Self {
        let (version, links, inflation, regions, hierarchies, views, indexes, mesh) =
            Default::default();
        Self { storage, version, links, inflation, regions, hierarchies, views, indexes, mesh }
    }

    #[inline]
    pub fn regions(&self, rule: CornerRule) -> &Regions {
        let squeezes = rule == CornerRule::Always;
        self.regions[usize::from(squeezes)].get_or_init(|| Regions::new(&self.storage, squeezes))
    }

    /// Why square moves cannot join two cells. `None` if they can.
    #[inline]
    pub fn why_no_path(&self, rule: CornerRule, from: Cell, to: Cell) -> Option<Reason> {
        let storage = &self.storage;
        if storage.class(from) == WALL {
            Some(Reason::StartBlocked)
        } else if storage.class(to) == WALL {
            Some(Reason::GoalBlocked)
        } else {
            let regions = self.regions(rule);
            (regions.of(storage, from) != regions.of(storage, to)).then_some(Reason::Unreachable)
        }
    }

    /// The hub labels that a strategy found at this position of the indexes.
    #[inline]
    pub fn hub_labels(&self, position: usize) -> &Hubs {
        self.indexes[position].hubs.as_ref().expect("a search stays on the version it began on")
    }

    pub fn mesh_cache(&self) -> &MeshCache {
        self.mesh.get_or_init(Arc::default)
    }

    /// The mesh of the free cells, if the grid can have one.
    pub fn mesh(&self, monitor: Monitor) -> Result<Option<&GridMesh>, Error> {
        self.mesh_cache().get_or_build(&self.storage, monitor)
    }

    /// The mesh, if it has been built.
    pub fn built_mesh(&self) -> Option<&NavMesh> {
        self.mesh.get()?.built()
    }

    /// Replaces the mesh by a copy of it that has an index.
    pub fn set_mesh(&mut self, mesh: GridMesh) {
        self.mesh = Arc::new(MeshCache::from(mesh)).into();
    }
}

impl Lattice<2> for GridVersion {
    fn sides(&self) -> Cell {
        self.storage.sides()
    }

    fn cost_of(&self, cell: Cell) -> f64 {
        self.storage.cost_of(cell)
    }
}
