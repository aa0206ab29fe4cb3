//! Successors for HPA*: edges across whole clusters far from the ends, and single moves near them.

use super::base_level::BASE_SHIFT;
use super::cluster::cell_at;
use super::levels::{Levels, side_shift};
use super::offers::{CLOSED, Offers};
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::moves::{CellVisit, SquareExpander};
use crate::search::{Expander, NO_HEADING, Visit};

/// Which clusters a search looks inside.
#[derive(Clone, Copy)]
pub enum Scope {
    /// The clusters around these two ends, on every level.
    Between([Cell; 2]),
    /// Only the cluster of this level that holds this cell. The search never leaves it.
    Inside(usize, Cell),
}

/// Which cluster an edge crosses, relative to the entrance where it ends. It fits in a heading.
#[derive(Clone, Copy, PartialEq)]
pub struct Crossing {
    pub level: usize,
    /// Whether the entrance is in the cluster's east side, and whether it is in its south side.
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

    /// Given the entrance, a cell for which `Levels::cluster` gives the crossed cluster.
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

pub struct ClusterExpander<'a> {
    pub levels: &'a Levels,
    pub scope: Scope,
    pub squares: SquareExpander<'a, false>,
    pub offers: &'a mut Offers,
    /// About twice the work of the last expansion.
    pub count: u64,
}

impl ClusterExpander<'_> {
    /// The number of levels, from the base up, whose cluster at this cell the search does not look
    /// inside. `None` if the search may not go there.
    #[inline(always)]
    fn closed_levels(&self, cell: Cell) -> Option<usize> {
        let is_near = |level: usize, [x, y]: Cell, margin: i32| {
            let spans = |at: i32, end: i32| {
                ((end - margin) >> side_shift(level)..=(end + margin) >> side_shift(level))
                    .contains(&(at >> side_shift(level)))
            };
            spans(cell[0], x) && spans(cell[1], y)
        };
        match self.scope {
            Scope::Inside(level, own) => is_near(level, own, 0).then_some(level),
            Scope::Between(ends) => {
                // The margin saves a nearby end from using the few entrances of a large cluster.
                let margin = |level| if level == 0 { 0 } else { 1 << (side_shift(level) - 1) };
                let is_open =
                    |&level: &usize| ends.iter().any(|&end| is_near(level, end, margin(level)));
                Some((0..self.levels.len()).find(is_open).unwrap_or(self.levels.len()))
            }
        }
    }
}

impl Expander<Cell, u64> for ClusterExpander<'_> {
    #[inline(always)]
    fn expand(&mut self, from: &CellVisit, mut emit: impl FnMut(CellVisit)) -> Result<(), Error> {
        let on_line = from.node.map(|at| at.trailing_zeros() >= BASE_SHIFT);
        self.count = 0;
        if on_line == [false; 2] {
            return self.squares.expand(from, emit);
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
            let side = 1 << side_shift(level);
            let crossing = |cell: Cell| Crossing {
                level,
                far: [0, 1].map(|axis| cell[axis] == origin[axis] + side),
            };
            if closed == 0 {
                self.count += 5;
                self.squares.expand(&Visit { heading: NO_HEADING, ..*from }, |next| {
                    if (0..2).all(|axis| (0..=side).contains(&(next.node[axis] - origin[axis]))) {
                        emit(next);
                    }
                })?;
                continue;
            }
            // Visit each cluster once.
            let is_new = crossing(from.node).far == far;
            let Some(entrance) = is_new.then(|| cluster.entrance(origin, from.node)).flatten()
            else {
                continue;
            };
            let (known, units) = (self.offers.of(cluster, origin), &self.squares.units);
            known[entrance] = CLOSED;
            // Skip the cluster just crossed: two of its edges never beat one.
            if crossing(from.node).heading() != from.heading {
                self.count += known.len() as u64 / 4;
                cluster.each_improvement(
                    (entrance, units.report(from.g) as f32),
                    known,
                    |other, cost| {
                        let node = cell_at(origin, cluster.entrances[other]);
                        self.count += 1;
                        emit(Visit {
                            node,
                            g: from.g + units.step(0, cost.into()),
                            heading: crossing(node).heading(),
                        });
                    },
                );
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, _: &Cell) -> u64 {
        3 + self.count / 2
    }
}
