//! The path of every label entry, as the corners from its subgoal to its hub.
//!
//! The paths to one hub form a tree. Each corner is stored right after the next one toward the hub, if
//! it has the largest subtree there (a heavy path decomposition). So a path is a few runs of memory.

use std::iter::successors;

use super::{SmallCell, narrow, widen};
use crate::file::{Damaged, Reader, Writer, require};
use crate::grid::Cell;
use crate::grid::storage::{CellStorage, chebyshev, heading_between, shift};

pub struct PathTrees {
    /// By label entry, the corner at its subgoal.
    firsts: Vec<u32>,
    /// A cell, and the next corner toward the hub. That is an earlier one, or at the hub itself.
    corners: Vec<(SmallCell, u32)>,
}

impl PathTrees {
    pub fn new(entries: usize) -> Self {
        Self { firsts: vec![0; entries], corners: Vec::new() }
    }

    /// Adds the path of a hub's entry in its own label.
    pub fn add_hub(&mut self, entry: usize, cell: Cell) {
        self.firsts[entry] = self.corners.len() as u32;
        self.corners.push((narrow(cell), self.firsts[entry]));
    }

    /// Adds a path that goes straight through two cells, and then on as that of the entry `rest`.
    pub fn add(&mut self, entry: usize, cells: [Cell; 2], rest: usize) {
        self.firsts[entry] = cells.into_iter().rfold(self.firsts[rest], |next, cell| {
            let after = self.corners[next as usize].1;
            let [b, c] = [next, after].map(|corner| widen(self.corners[corner as usize].0));
            if cell == b {
                return next;
            }
            let is_straight = b != c && heading_between(cell, b) == heading_between(b, c);
            self.corners.push((narrow(cell), if is_straight { after } else { next }));
            self.corners.len() as u32 - 1
        });
    }

    /// Puts the corners in depth-first order, with the largest subtree of each first.
    pub fn arrange(&mut self) {
        let count = self.corners.len();
        let next =
            |corner: usize| Some(self.corners[corner].1 as usize).filter(|&next| next != corner);
        let (mut sizes, mut largest) = (vec![1_u32; count], vec![0; count]);
        for corner in (0..count).rev() {
            if let Some(next) = next(corner) {
                sizes[next] += sizes[corner];
                largest[next] = largest[next].max(sizes[corner]);
            }
        }
        // By corner: its new place, and the first place that its other subtrees have not taken.
        let (mut places, mut free, mut next_tree) = (vec![0; count], vec![0; count], 0);
        let mut arranged = self.corners.clone();
        for corner in 0..count {
            let take = |free: &mut u32| std::mem::replace(free, *free + sizes[corner]);
            places[corner] = match next(corner) {
                None => take(&mut next_tree),
                Some(next) if largest[next] == sizes[corner] => {
                    largest[next] = 0;
                    places[next] + 1
                }
                Some(next) => take(&mut free[next]),
            };
            free[corner] = places[corner] + 1 + largest[corner];
            let (cell, next) = self.corners[corner];
            arranged[places[corner] as usize] = (cell, places[next as usize]);
        }
        self.corners = arranged;
        self.firsts.iter_mut().for_each(|first| *first = places[*first as usize]);
    }

    /// The corners of an entry's path, from its subgoal to its hub.
    #[inline]
    pub fn of(&self, entry: usize) -> impl Iterator<Item = Cell> {
        let next =
            |&corner: &u32| Some(self.corners[corner as usize].1).filter(|&next| next < corner);
        successors(Some(self.firsts[entry]), next)
            .map(|corner| widen(self.corners[corner as usize].0))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.firsts) + size_of_val(&*self.corners)
    }

    pub fn write(&self, out: &mut Writer) {
        out.list(&self.firsts).list(&self.corners);
    }

    /// Checks that every path is made of straight lines on the grid.
    pub fn read(
        storage: &CellStorage,
        entries: usize,
        input: &mut Reader,
    ) -> Result<Self, Damaged> {
        let Self { firsts, corners } = Self { firsts: input.list()?, corners: input.list()? };
        require(firsts.len() == entries)?;
        require(firsts.iter().all(|&first| (first as usize) < corners.len()))?;
        let is_valid = |&(cell, next): &(SmallCell, u32)| {
            corners.get(next as usize).is_some_and(|&(next, _)| {
                let (from, to) = (widen(cell), widen(next));
                storage.contains(from)
                    && shift(from, heading_between(from, to), chebyshev(from, to)) == to
            })
        };
        require(corners.iter().all(is_valid))?;
        Ok(Self { firsts, corners })
    }
}
