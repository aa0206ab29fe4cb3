//! How a grid differs from the one that was prepared.
//!
//! Walls and higher costs only make paths dearer, so the indexes still give lower bounds. A cell that has got
//! cheaper can break those. Each such place is kept as a shortcut, which a query accounts for.

use std::sync::Arc;

use crate::grid::Cell;
use crate::grid::storage::{CellStorage, Rectangle};
use crate::index::landmarks::{Landmarks, NodeSet};
use crate::lattice::{Lattice, enclosing_box};
use crate::terrain::WALL;

/// Past this many shortcuts, a cheaper cell joins the nearest.
const MAX_SHORTCUTS: usize = 32;
/// A cheaper cell joins a shortcut whose sides then add up to at most this.
const SMALL_SHORTCUT: i32 = 16;
/// With more cheaper cells than this the bounds would be too weak to use, and no shortcuts are kept.
const MAX_CHEAPER_CELLS: u64 = 2048;

/// Some cells: a box around them, and those that were free when the grid was prepared.
#[derive(Clone, Copy)]
pub struct CellSet {
    pub bounds: [Cell; 2],
    pub nodes: NodeSet,
}

impl CellSet {
    /// The cells of a rectangle that pass a test.
    pub fn new(
        prepared: &CellStorage,
        landmarks: Option<&Landmarks>,
        cells: Rectangle,
        test: impl Fn(Cell) -> bool,
    ) -> Self {
        let free = cells.cells().filter(|&cell| prepared.class(cell) != WALL && test(cell));
        let nodes = landmarks
            .map_or(NodeSet::EMPTY, |all| all.set_of(free.map(|cell| prepared.id(cell) as usize)));
        Self { bounds: [cells.first, cells.last], nodes }
    }

    pub fn add(&mut self, other: &Self) {
        self.bounds = enclosing_box(self.bounds, other.bounds);
        self.nodes.add(&other.nodes);
    }
}

#[derive(Clone)]
pub struct Changes {
    pub prepared: Arc<CellStorage>,
    /// The number of cells that cost more than they did, and the number that cost less.
    pub dearer: u64,
    pub cheaper: u64,
    /// Each move that is new or cheaper has both ends in one of these. `None` if there would be too many.
    pub shortcuts: Option<Vec<CellSet>>,
}

impl Changes {
    pub fn none(storage: &CellStorage) -> Self {
        Self {
            prepared: storage.clone().into(),
            dearer: 0,
            cheaper: 0,
            shortcuts: Some(Vec::new()),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.dearer + self.cheaper == 0
    }

    pub fn record(
        &mut self,
        landmarks: Option<&Landmarks>,
        storage: &CellStorage,
        cell: Cell,
        old: f64,
    ) {
        let (prepared, new) = (self.prepared.cost_of(cell), storage.cost_of(cell));
        // No move leads into a cell that is dug out of solid rock. Digging a neighbour records both.
        let has_moves = storage.free_neighbours(cell) | self.prepared.free_neighbours(cell) != 0;
        self.dearer = self.dearer + u64::from(new > prepared) - u64::from(old > prepared);
        self.cheaper = self.cheaper + u64::from(new < prepared) - u64::from(old < prepared);
        if self.cheaper == 0 {
            self.shortcuts = Some(Vec::new());
        } else if self.cheaper > MAX_CHEAPER_CELLS {
            self.shortcuts = None;
        } else if let Some(shortcuts) =
            self.shortcuts.as_mut().filter(|_| new < prepared && prepared <= old && has_moves)
        {
            let around = Rectangle::of_cell(cell).grown(1, &self.prepared);
            let cells = CellSet::new(&self.prepared, landmarks, around, |_| true);
            let size = |other: &CellSet| {
                let [first, last] = enclosing_box(other.bounds, cells.bounds);
                last[0] - first[0] + last[1] - first[1]
            };
            let is_full = shortcuts.len() == MAX_SHORTCUTS;
            match shortcuts.iter_mut().min_by_key(|other| size(other)) {
                Some(nearest) if is_full || size(nearest) <= SMALL_SHORTCUT => nearest.add(&cells),
                _ => shortcuts.push(cells),
            }
        }
    }
}
