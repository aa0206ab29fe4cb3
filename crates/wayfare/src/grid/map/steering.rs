//! What code that moves units reads from a grid in every frame. Nothing here builds a table.

use std::sync::Arc;

use super::{Grid, UnitCells};
use crate::grid::Cell;
use crate::grid::storage::SIDE;
use crate::lattice::Lattice;
use crate::query::{Link, Profile};
use crate::terrain::WALL;

impl Grid {
    /// What it costs a unit to enter a cell. It is infinite where the unit cannot, and off the map.
    #[inline(always)]
    pub fn cost_for(&self, cell: Cell, profile: &Profile) -> f64 {
        let storage = self.storage();
        match storage.contains(cell) {
            true if profile.0.is_empty() => storage.cost_of(cell),
            true => storage.cost_for(cell, profile),
            false => f64::INFINITY,
        }
    }

    /// One bit for each of up to 64 cells from `first` to the right, the lowest for `first`. It is set where
    /// [`cost_for`](Self::cost_for) is infinite.
    ///
    /// ```
    /// let grid: wayfare::Grid = ".#.".parse()?;
    /// assert_eq!(grid.blocked_bits([0, 0], 4, &Default::default()), 0b1010);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    #[inline]
    pub fn blocked_bits(&self, [x, y]: Cell, count: u32, profile: &Profile) -> u64 {
        let (storage, count) = (self.storage(), count.min(64));
        let changes_walls =
            |&(class, cost): &(char, f64)| class == char::from(WALL) || cost.is_infinite();
        // A label's cost holds on a wall too.
        if profile.0.iter().any(changes_walls) || !profile.0.is_empty() && storage.has_labels() {
            let is_blocked = |nth: u32| {
                self.cost_for([x.saturating_add_unsigned(nth), y], profile).is_infinite()
            };
            return (0..count).fold(0, |bits, nth| bits | u64::from(is_blocked(nth)) << nth);
        }
        let word = |x: i32| match storage.contains([x, y]) {
            true => storage.chunk([x, y]).rows()[y as usize % SIDE].walls,
            false => u64::MAX,
        };
        let (left, skipped) = (x & !63, (x & 63) as u32);
        let more =
            if skipped + count > 64 { word(left.saturating_add(64)) << (64 - skipped) } else { 0 };
        (word(left) >> skipped | more) & u64::MAX.unbounded_shr(64 - count)
    }

    /// No cell that a unit can enter costs it less than the first, or more than the second.
    #[inline]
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
