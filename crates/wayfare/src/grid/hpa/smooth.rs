//! Taking out the detours that a path makes to pass through doors.

use crate::grid::Cell;
use crate::grid::layout::Layout;
use crate::grid::moves::{Rule, heading_of, shift};
use crate::grid::target::Linear;
use crate::grid::trail::bend;
use crate::lattice::Units;

/// A short cut leaves out at most this many corners, and spans at most this many cells.
const WINDOW: usize = 5;
const REACH: u32 = 48;
/// Moves in one direction are merged up to this length, to leave places for a short cut to begin.
const MERGED: u32 = 8;

/// The ground as a query pays for it.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub layout: &'a Layout,
    pub rule: Rule,
    pub units: &'a Units,
}

/// A legal path that grows at its end, and is final but for its last few corners.
#[derive(Clone, Default)]
pub struct Smoother {
    /// Each in a straight line from the one before, with the cost of the path up to it.
    corners: Vec<(Cell, u64)>,
    /// The place of the last corner that is final.
    fixed: usize,
    /// The cells walked over, in trials too.
    pub walked: u64,
}

fn distance(a: Cell, b: Cell) -> u32 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1]))
}

fn heading(from: Cell, to: Cell) -> u8 {
    heading_of(to[0] - from[0], to[1] - from[1])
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

    /// Goes on to a cell by two straight runs, if that costs less than `limit` in all.
    pub fn join(&mut self, ground: Ground, to: Cell, limit: u64) -> bool {
        let found = self.short_cut(ground, self.end(), to, limit);
        self.corners.extend(found.into_iter().flatten());
        self.corners.dedup();
        found.is_some()
    }

    /// Goes on to a cell by a straight run that is known to be legal, and takes the best short cut to it.
    pub fn extend(&mut self, ground: Ground, to: Cell) {
        let last @ (from, _) = self.end();
        if from == to {
            return;
        }
        let mut cost = match ground.units.is_uniform {
            true => last.1 + Linear::open_ground(ground.units.cheapest).between(from, to),
            false => self.run(ground, last, to, u64::MAX).unwrap_or(u64::MAX),
        };
        if let [.., (before, _), _] = self.corners[self.fixed..]
            && heading(before, from) == heading(from, to)
            && distance(before, to) <= MERGED
        {
            self.corners.pop();
        }
        while self.fixed + 1 < self.corners.len()
            && (self.fixed + WINDOW < self.corners.len()
                || distance(self.corners[self.fixed].0, to) > REACH)
        {
            self.fixed += 1;
        }
        let mut best = None;
        for place in self.fixed..self.corners.len() - 1 {
            if let Some(found @ [_, (_, less)]) =
                self.short_cut(ground, self.corners[place], to, cost)
            {
                (best, cost) = (Some((place, found[0])), less);
            }
        }
        if let Some((place, bend)) = best {
            self.corners.truncate(place + 1);
            self.corners.extend((bend != self.end()).then_some(bend));
        }
        if self.end().0 != to {
            self.corners.push((to, cost));
        }
    }

    /// The bend and the end of the better way by two straight runs, if it costs less than `limit` in all.
    #[inline]
    fn short_cut(
        &mut self,
        ground: Ground,
        start @ (from, before): (Cell, u64),
        to: Cell,
        mut limit: u64,
    ) -> Option<[(Cell, u64); 2]> {
        let (least, mut best) =
            (before + Linear::open_ground(ground.units.cheapest).between(from, to), None);
        for bend in [bend(from, to, ground.rule), bend(to, from, ground.rule)] {
            if least >= limit {
                break;
            }
            let rest = Linear::open_ground(ground.units.cheapest).between(bend, to);
            if let Some(at_bend) = self.run(ground, start, bend, limit - rest)
                && let Some(cost) = self.run(ground, (bend, at_bend), to, limit)
            {
                (best, limit) = (Some([(bend, at_bend), (to, cost)]), cost);
            }
        }
        best
    }

    /// The cost after a straight run, if that is legal and the cost less than `limit`.
    #[inline]
    fn run(
        &mut self,
        Ground { layout, rule, units }: Ground,
        (mut cell, mut cost): (Cell, u64),
        to: Cell,
        limit: u64,
    ) -> Option<u64> {
        let heading = heading(cell, to);
        let cheapest = units.cheapest[usize::from(heading % 2)];
        for left in (0..u64::from(distance(cell, to))).rev() {
            self.walked += 1;
            if rule.legal_at(layout, cell) >> heading & 1 == 0 {
                return None;
            }
            cell = shift(cell, heading, 1);
            cost +=
                if units.is_uniform { cheapest } else { units.step(heading, layout.cost(cell)) };
            if cost + left * cheapest >= limit {
                return None;
            }
        }
        Some(cost)
    }
}
