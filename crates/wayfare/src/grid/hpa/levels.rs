//! The clusters of a whole grid.

use std::sync::Arc;

use super::base_level::BASE_SHIFT;
use super::cluster::Cluster;
use super::upper_level::{Border, Children, FAN, FAN_SHIFT};
use crate::grid::Cell;
use crate::grid::moves::MoveSet;
use crate::grid::storage::CellStorage;

/// Levels are added until the top one has no more clusters than this. Each level makes long queries
/// faster, but edits slower and paths longer.
pub const MAX_TOP: usize = 2048;

/// A cluster's column and row.
pub type Position = [i32; 2];

/// An edit copies only the rows that it touches.
#[derive(Clone, PartialEq)]
struct Table<T>(Vec<Arc<[Arc<T>]>>);

impl<T: Default + PartialEq> Table<T> {
    fn new([columns, rows]: [i32; 2]) -> Self {
        Self(vec![vec![Arc::default(); columns as usize].into(); rows as usize])
    }

    #[inline(always)]
    fn get(&self, [column, row]: Position) -> Option<&Arc<T>> {
        self.0.get(row as usize)?.get(column as usize)
    }

    /// Returns true if the value changed.
    fn set(&mut self, position @ [column, row]: Position, new: Arc<T>) -> bool {
        let is_new = self.get(position) != Some(&new);
        if is_new {
            Arc::make_mut(&mut self.0[row as usize])[column as usize] = new;
        }
        is_new
    }
}

#[derive(Clone, PartialEq)]
struct Level {
    size: [i32; 2],
    clusters: Table<Cluster>,
    /// Empty on the base level.
    borders: Table<Border>,
}

/// The clusters depend on the cells alone, so repaired levels equal rebuilt ones.
#[derive(Clone, PartialEq)]
pub struct Levels {
    pub move_set: MoveSet,
    /// From the base level up.
    levels: Vec<Level>,
}

/// The clusters of a level are `1 << side_shift(level)` cells wide.
#[inline(always)]
pub fn side_shift(level: usize) -> u32 {
    BASE_SHIFT + FAN_SHIFT * level as u32
}

impl Levels {
    /// The levels of a map of walls only.
    pub fn empty(storage: &CellStorage, move_set: MoveSet, max_top: usize) -> Self {
        let mut levels: Vec<Level> = Vec::new();
        while levels.last().is_none_or(|top| (top.size[0] * top.size[1]) as usize > max_top) {
            let size = [storage.width, storage.height]
                .map(|side| ((side - 1) >> side_shift(levels.len())) + 1);
            let borders = Table::new(if levels.is_empty() { [0, 0] } else { size });
            levels.push(Level { size, clusters: Table::new(size), borders });
        }
        Self { move_set, levels }
    }

    pub fn len(&self) -> usize {
        self.levels.len()
    }

    /// The cluster that holds a cell and its east and south neighbours, with its top-left cell.
    #[inline(always)]
    pub fn cluster(&self, level: usize, cell: Cell) -> Option<(&Cluster, Cell)> {
        let position = cell.map(|at| at >> side_shift(level));
        let origin = position.map(|at| at << side_shift(level));
        Some((self.levels[level].clusters.get(position)?, origin))
    }

    /// The clusters inside one of this level.
    pub fn children(&self, level: usize, parent: Position) -> Children<'_> {
        let [left, top] = parent.map(|at| at * FAN as i32);
        let child = |nth: usize| [left + (nth % FAN) as i32, top + (nth / FAN) as i32];
        std::array::from_fn(|nth| self.levels[level - 1].clusters.get(child(nth)))
    }

    pub fn border(&self, level: usize, position: Position) -> Option<&Border> {
        self.levels[level].borders.get(position).map(Arc::as_ref)
    }

    /// Returns true if the border changed.
    pub fn set_border(&mut self, level: usize, position: Position, border: Arc<Border>) -> bool {
        self.levels[level].borders.set(position, border)
    }

    /// Returns true if the cluster changed.
    pub fn set_cluster(&mut self, level: usize, position: Position, cluster: Arc<Cluster>) -> bool {
        self.levels[level].clusters.set(position, cluster)
    }
}
