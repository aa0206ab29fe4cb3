//! One version of a grid: its cells, and every table that is derived from them.

use std::sync::{Arc, OnceLock};

use super::inflation::Inflation;
use super::views::ViewBuilder;
use crate::grid::Cell;
use crate::grid::any_angle::Meshes;
use crate::grid::hpa::Hierarchies;
use crate::grid::index::{Hubs, Indexes};
use crate::grid::moves::{CornerRule, MoveSet};
use crate::grid::regions::{RegionBuilder, Regions};
use crate::grid::storage::CellStorage;
use crate::lattice::{Lattice, Links};
use crate::query::Reason;
use crate::terrain::WALL;
use crate::util::slice::{Slice, Unfinished};
use crate::util::table_cache::TableCache;

/// A clone shares the chunks of cells, and most of each table, with the original.
#[derive(Clone)]
pub struct GridVersion {
    pub storage: CellStorage,
    /// The number of edits since the grid was built.
    pub version: u64,
    pub links: Arc<Links<2>>,
    pub inflation: Option<Inflation>,

    /// For the rules that cannot squeeze between two walls, and for the one that can. They are built
    /// on first use, and an edit repairs them at once.
    pub regions: [OnceLock<Regions>; 2],
    /// Regions that stepped searches are building.
    pub new_regions: TableCache<RegionBuilder>,

    // These are built on first use, and repaired on the first use after an edit.
    pub hierarchies: Hierarchies,
    pub views: TableCache<ViewBuilder>,
    pub meshes: Meshes,

    /// An edit tells these what has changed.
    pub indexes: Vec<Indexes>,
}

impl GridVersion {
    /// A first version, with no table built yet.
    pub fn new(storage: CellStorage) -> Self {
        let (version, links, inflation, indexes) = Default::default();
        let (regions, new_regions, hierarchies, views, meshes) = Default::default();
        Self {
            storage,
            version,
            links,
            inflation,
            regions,
            new_regions,
            hierarchies,
            views,
            meshes,
            indexes,
        }
    }

    /// Spends a slice on the regions for a rule, if they are not built yet.
    #[inline]
    pub fn build_regions(&self, rule: CornerRule, slice: &mut Slice) -> Result<(), Unfinished> {
        let squeezes = rule == CornerRule::Always;
        let regions = &self.regions[usize::from(squeezes)];
        if regions.get().is_none() {
            let built = self.new_regions.get(&squeezes, &self.storage, slice)?;
            regions.get_or_init(|| Regions::clone(&built));
        }
        Ok(())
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

    /// The indexes for a set of moves, and their position.
    #[inline]
    pub fn indexes_for(&self, move_set: MoveSet) -> Option<(usize, &Indexes)> {
        self.indexes.iter().enumerate().find(|(_, indexes)| indexes.move_set == move_set)
    }

    /// The hub labels that a strategy found at this position of the indexes.
    #[inline]
    pub fn hub_labels(&self, position: usize) -> &Hubs {
        self.indexes[position].hubs.as_ref().expect("a search stays on the version it began on")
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
