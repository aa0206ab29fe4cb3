//! What code that moves units reads from a grid in every frame. Nothing here builds a table.

use std::sync::Arc;

use super::{Grid, UnitCells};
use crate::grid::Cell;
use crate::query::{Link, Profile};

impl Grid {
    /// What it costs a unit to enter a cell. It is infinite where the unit cannot, and off the map.
    #[inline]
    pub fn cost_for(&self, cell: Cell, profile: &Profile) -> f64 {
        let storage = self.storage();
        if storage.contains(cell) { storage.cost_for(cell, profile) } else { f64::INFINITY }
    }

    /// No cell that a unit can enter costs it less than the first, or more than the second.
    pub fn cost_range(&self, profile: &Profile) -> [f64; 2] {
        UnitCells { storage: self.storage(), size: 1, profile }.cost_range().into()
    }

    /// Whether a thin wall or a one-way passage forbids the move from a cell to its neighbour.
    #[inline]
    pub fn forbids(&self, from: Cell, to: Cell) -> bool {
        self.0.links.is_forbidden(from, to)
    }

    /// The link that a unit takes from one cell to another, with the cost that it pays.
    pub fn link_between(&self, from: Cell, to: Cell, profile: &Profile) -> Option<Link<Cell>> {
        self.0.links.cheapest([from, to], profile)
    }

    /// Boxes, each by its first and last cell, around every change since an older snapshot that can
    /// break a path. `None` if no edit of any kind lies between the two.
    pub fn changes_since(&self, old: &Self) -> Option<Vec<[Cell; 2]>> {
        if Arc::ptr_eq(&self.0, &old.0) {
            return None;
        }
        let mut boxes: Vec<[Cell; 2]> = Vec::new();
        let is_comparable =
            self.list_changed_cells(old, |row @ [first, last]| match boxes.last_mut() {
                Some([above, end])
                    if [above[0], end[0], end[1] + 1] == [first[0], last[0], last[1]] =>
                {
                    *end = last;
                }
                _ => boxes.push(row),
            });
        let whole = [[0, 0], [self.width(), self.height()].map(|side| side as i32 - 1)];
        Some(if is_comparable { boxes } else { vec![whole] })
    }
}
