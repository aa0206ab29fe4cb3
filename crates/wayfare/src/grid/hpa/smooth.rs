//! Path smoothing, which removes the detours that a path makes to pass through entrances.

use crate::grid::Cell;
use crate::grid::moves::{CornerRule, Octile, bend};
use crate::grid::storage::{CellStorage, chebyshev, heading_between, shift};
use crate::lattice::Units;

/// A shortcut skips at most `MAX_SKIPPED` corners, and spans at most `MAX_SPAN` cells.
const MAX_SKIPPED: usize = 5;
const MAX_SPAN: i32 = 48;
/// Straight moves are merged only up to this length, to leave corners where shortcuts begin.
const MAX_MERGED: i32 = 8;

/// What decides the legality and the cost of a query's moves.
#[derive(Clone, Copy)]
pub struct MoveCosts<'a> {
    pub storage: &'a CellStorage,
    pub rule: CornerRule,
    pub units: &'a Units,
}

/// A legal path that grows at its end, and is final but for its last few corners.
#[derive(Clone, Default)]
pub struct Smoother {
    /// Each is in a straight line from the one before, and has the cost of the path up to it.
    corners: Vec<(Cell, u64)>,
    /// The index of the last corner that is final.
    fixed: usize,
    /// The number of cells walked over, including those of shortcuts that failed.
    pub walked: u64,
}

impl Smoother {
    pub fn begin(&mut self, start: Cell) {
        self.corners.clear();
        self.corners.push((start, 0));
        (self.fixed, self.walked) = (0, 0);
    }

    /// The last cell, and the cost of the path.
    pub fn end(&self) -> (Cell, u64) {
        self.corners[self.corners.len() - 1]
    }

    pub fn corners(&self) -> &[(Cell, u64)] {
        &self.corners
    }

    pub fn fixed(&self) -> usize {
        self.fixed
    }

    pub fn finish(&mut self) {
        self.fixed = self.corners.len() - 1;
    }

    /// Extends the path to a cell by two straight segments, if the total is less than `limit`.
    pub fn join(&mut self, costs: MoveCosts, to: Cell, limit: u64) -> bool {
        let found = self.shortcut(costs, self.end(), to, limit);
        self.corners.extend(found.into_iter().flatten());
        self.corners.dedup();
        found.is_some()
    }

    /// Extends the path by a straight segment that is known to be legal, and then takes the best
    /// shortcut to its end.
    pub fn extend(&mut self, costs: MoveCosts, to: Cell) {
        let last @ (from, _) = self.end();
        if from == to {
            return;
        }
        let mut cost = match costs.units.is_uniform {
            true => last.1 + Octile::open_ground(costs.units.cheapest).between(from, to),
            false => self.cost_along(costs, last, to, u64::MAX).unwrap_or(u64::MAX),
        };
        if let [.., (before, _), _] = self.corners[self.fixed..]
            && heading_between(before, from) == heading_between(from, to)
            && chebyshev(before, to) <= MAX_MERGED
        {
            self.corners.pop();
        }
        while self.fixed + 1 < self.corners.len()
            && (self.fixed + MAX_SKIPPED < self.corners.len()
                || chebyshev(self.corners[self.fixed].0, to) > MAX_SPAN)
        {
            self.fixed += 1;
        }
        let mut best = None;
        for index in self.fixed..self.corners.len() - 1 {
            if let Some(found @ [_, (_, less)]) =
                self.shortcut(costs, self.corners[index], to, cost)
            {
                (best, cost) = (Some((index, found[0])), less);
            }
        }
        if let Some((index, bend)) = best {
            self.corners.truncate(index + 1);
            self.corners.extend((bend != self.end()).then_some(bend));
        }
        if self.end().0 != to {
            self.corners.push((to, cost));
        }
    }

    /// The bend and the end of the cheaper of the two paths of two straight segments. `None` unless
    /// it is legal and brings the total to less than `limit`.
    #[inline]
    fn shortcut(
        &mut self,
        costs: MoveCosts,
        start @ (from, before): (Cell, u64),
        to: Cell,
        mut limit: u64,
    ) -> Option<[(Cell, u64); 2]> {
        let (least, mut best) =
            (before + Octile::open_ground(costs.units.cheapest).between(from, to), None);
        for bend in [bend(from, to, costs.rule), bend(to, from, costs.rule)] {
            if least >= limit {
                break;
            }
            let rest = Octile::open_ground(costs.units.cheapest).between(bend, to);
            if let Some(at_bend) = self.cost_along(costs, start, bend, limit - rest)
                && let Some(cost) = self.cost_along(costs, (bend, at_bend), to, limit)
            {
                (best, limit) = (Some([(bend, at_bend), (to, cost)]), cost);
            }
        }
        best
    }

    /// The total cost after a straight segment, if it is legal and the total is under `limit`.
    #[inline]
    fn cost_along(
        &mut self,
        MoveCosts { storage, rule, units }: MoveCosts,
        (mut cell, mut cost): (Cell, u64),
        to: Cell,
        limit: u64,
    ) -> Option<u64> {
        let heading = heading_between(cell, to);
        let cheapest = units.cheapest[usize::from(heading % 2)];
        for left in (0..chebyshev(cell, to) as u64).rev() {
            self.walked += 1;
            if !rule.allows(storage, cell, heading) {
                return None;
            }
            cell = shift(cell, heading, 1);
            cost +=
                if units.is_uniform { cheapest } else { units.step(heading, storage.cost(cell)) };
            if cost + left * cheapest >= limit {
                return None;
            }
        }
        Some(cost)
    }
}
