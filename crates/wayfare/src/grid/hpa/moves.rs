//! Successors that cross whole clusters far from the ends, and single cells near them.

use super::cluster::cell_at;
use super::floor;
use super::levels::{Levels, shift_of};
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::steps::Steps;
use crate::search::{Expander, NO_HEADING, Visit};

/// Which clusters a search looks inside.
#[derive(Clone, Copy)]
pub enum Scope {
    /// Those at these two ends, on every level.
    Between([Cell; 2]),
    /// Just the one of this level that holds this cell. It never leaves it.
    Inside(usize, Cell),
}

/// A passage through a cluster, as the door that it ends at sees it. It stands in for a heading.
#[derive(Clone, Copy, PartialEq)]
pub struct Crossing {
    pub level: usize,
    /// Whether the door is in the cluster's east side, and in its south side.
    far: [bool; 2],
}

impl Crossing {
    const FIRST_HEADING: u8 = 16;

    /// `None` for a single move.
    #[inline(always)]
    pub fn of(heading: u8) -> Option<Self> {
        let code = heading.checked_sub(Self::FIRST_HEADING)?;
        Some(Self { level: usize::from(code / 4), far: [code & 1 != 0, code & 2 != 0] })
    }

    /// A cell that finds the cluster, given the door.
    #[inline(always)]
    pub fn inside(self, [x, y]: Cell) -> Cell {
        [x - i32::from(self.far[0]), y - i32::from(self.far[1])]
    }

    #[inline(always)]
    fn heading(self) -> u8 {
        Self::FIRST_HEADING
            + 4 * self.level as u8
            + u8::from(self.far[0])
            + 2 * u8::from(self.far[1])
    }
}

pub struct Moves<'a> {
    pub levels: &'a Levels,
    pub scope: Scope,
    pub steps: Steps<'a, false>,
    /// The successors of the last expansion.
    pub count: u64,
}

impl Moves<'_> {
    /// The number of levels, from the floor up, that are not looked inside at a cell. `None` if the
    /// search may not go there.
    #[inline(always)]
    fn closed_levels(&self, cell: Cell) -> Option<usize> {
        let is_near = |level: usize, [x, y]: Cell, margin: i32| {
            let spans = |at: i32, end: i32| {
                ((end - margin) >> shift_of(level)..=(end + margin) >> shift_of(level))
                    .contains(&(at >> shift_of(level)))
            };
            spans(cell[0], x) && spans(cell[1], y)
        };
        match self.scope {
            Scope::Inside(level, own) => is_near(level, own, 0).then_some(level),
            Scope::Between(ends) => {
                // The margin keeps the few doors of a large cluster from being forced on a nearby end.
                let margin = |level| if level == 0 { 0 } else { 1 << (shift_of(level) - 1) };
                let is_open =
                    |&level: &usize| ends.iter().any(|&end| is_near(level, end, margin(level)));
                Some((0..self.levels.len()).find(is_open).unwrap_or(self.levels.len()))
            }
        }
    }
}

impl Expander<Cell, u64> for Moves<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<Cell, u64>,
        mut emit: impl FnMut(Visit<Cell, u64>),
    ) -> Result<(), Error> {
        let on_line = from.node.map(|at| at.trailing_zeros() >= floor::SHIFT);
        self.count = 0;
        if on_line == [false; 2] {
            return self.steps.expand(from, emit);
        }
        for far in [[false, false], [true, false], [false, true], [true, true]] {
            let inside = Crossing { level: 0, far }.inside(from.node);
            let Some(closed) =
                self.closed_levels(inside).filter(|_| far[0] <= on_line[0] && far[1] <= on_line[1])
            else {
                continue;
            };
            let level = closed.saturating_sub(1);
            let Some((cluster, origin)) = self.levels.cluster(level, inside) else { continue };
            let side = 1 << shift_of(level);
            let crossing = |cell: Cell| Crossing {
                level,
                far: [0, 1].map(|axis| cell[axis] == origin[axis] + side),
            };
            if closed == 0 {
                self.count += 5;
                self.steps.expand(&Visit { heading: NO_HEADING, ..*from }, |next| {
                    if (0..2).all(|axis| (0..=side).contains(&(next.node[axis] - origin[axis]))) {
                        emit(next);
                    }
                })?;
                continue;
            }
            // Each cluster once, and not the one just crossed, whose passages cannot be bettered.
            let is_new =
                crossing(from.node).far == far && crossing(from.node).heading() != from.heading;
            if let Some(door) = is_new.then(|| cluster.door(origin, from.node)).flatten() {
                cluster.each_passage(door, |other, cost| {
                    let node = cell_at(origin, cluster.doors[other]);
                    self.count += 1;
                    emit(Visit {
                        node,
                        g: from.g + self.steps.units.step(0, cost.into()),
                        heading: crossing(node).heading(),
                    });
                });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, _: &Cell) -> u64 {
        3 + self.count / 2
    }
}
