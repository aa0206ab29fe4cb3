//! The cells where a cheapest path on uniform ground can bend, and the ways between them.
//!
//! A canonical path is a sweep and a run between any two subgoals on it, so the graph of those ways
//! keeps every distance, under any rule. Uras, Koenig and Hernández, "Subgoal Graphs for Optimal
//! Pathfinding in Eight-Neighbor Grids".

use super::Cell;
use super::layout::Layout;
use super::lines::{Line, Lines, Stop, locate, scan};
use super::moves::{Rule, shift, turn};
use crate::terrain::WALL;

pub struct Subgoals {
    rule: Rule,
    /// By a cell's set of free neighbours: whether it is a subgoal.
    is_subgoal: [bool; 256],
    /// By chunk. The turns are the subgoals.
    lines: Vec<Lines>,
}

impl Subgoals {
    /// `cells` are the subgoals, as [`Subgoals::find`] lists them.
    pub fn new(layout: &Layout, rule: Rule, cells: impl Iterator<Item = Cell>) -> Self {
        let walls_only = |line: Line| Line { turns: 0, ..line };
        let mut lines: Vec<Lines> = layout
            .chunks
            .iter()
            .map(|chunk| chunk.lines.map(|side| side.map(walls_only)))
            .collect();
        for cell in cells {
            for heading in [0, 2, 4, 6] {
                let (side, across, position) = locate(cell, heading);
                lines[layout.chunk_index(cell)][side][across].turns |= 1 << position;
            }
        }
        Self { rule, is_subgoal: rule.bends(), lines }
    }

    pub fn find(layout: &Layout, rule: Rule) -> impl Iterator<Item = Cell> {
        let bends = rule.bends();
        layout.cells().filter(move |&cell| bends[layout.around(cell)] && layout.class(cell) != WALL)
    }

    /// Calls `each` with the subgoals that a canonical path from the cell meets first, but for
    /// those that are as near by way of another.
    #[inline]
    pub fn each_in_sight(&self, layout: &Layout, from: Cell, mut each: impl FnMut(Cell)) {
        let mut runs = [None; 8];
        let straight = if self.rule == Rule::Four { &[0, 4][..] } else { &[0, 2, 4, 6] };
        for &heading in straight {
            let Stop { distance, is_wall, .. } = self.scan(layout, from, heading);
            if !is_wall {
                each(shift(from, heading, distance));
                runs[usize::from(heading)] =
                    Some(Shadow { cell: shift(from, heading, distance), distance });
            }
        }
        if self.rule == Rule::Four {
            self.sweep::<2, 2>(layout, from, &runs, &mut each);
            self.sweep::<6, 2>(layout, from, &runs, &mut each);
        } else {
            self.sweep::<1, 1>(layout, from, &runs, &mut each);
            self.sweep::<3, 1>(layout, from, &runs, &mut each);
            self.sweep::<5, 1>(layout, from, &runs, &mut each);
            self.sweep::<7, 1>(layout, from, &runs, &mut each);
        }
    }

    /// Sweeps along `HEADING`, with a run `SPREAD` eighths to each side of every cell.
    #[inline(always)]
    fn sweep<const HEADING: u8, const SPREAD: i8>(
        &self,
        layout: &Layout,
        mut cell: Cell,
        runs: &[Option<Shadow>; 8],
        each: &mut impl FnMut(Cell),
    ) {
        let sides = [turn(HEADING, SPREAD), turn(HEADING, -SPREAD)];
        let mut shadows = sides.map(|side| runs[usize::from(side)]);
        while self.may_move(layout, cell, HEADING) {
            cell = shift(cell, HEADING, 1);
            if self.is_subgoal[layout.around(cell)] {
                return each(cell);
            }
            let mut branch = |side: u8, shadow: &mut Option<Shadow>| {
                let Stop { distance, is_wall, .. } = self.scan(layout, cell, side);
                if is_wall {
                    return;
                }
                let hidden = shadow.as_mut().is_some_and(|shadow| {
                    let abreast = shift(cell, side, shadow.distance);
                    while shadow.distance <= distance
                        && shadow.cell != abreast
                        && self.may_move(layout, shadow.cell, HEADING)
                    {
                        shadow.cell = shift(shadow.cell, HEADING, 1);
                    }
                    shadow.cell == abreast
                });
                if !hidden {
                    each(shift(cell, side, distance));
                    *shadow = Some(Shadow { cell: shift(cell, side, distance), distance });
                }
            };
            branch(sides[0], &mut shadows[0]);
            branch(sides[1], &mut shadows[1]);
        }
    }

    #[inline(always)]
    fn may_move(&self, layout: &Layout, cell: Cell, heading: u8) -> bool {
        self.rule.legal_at(layout, cell) >> heading & 1 != 0
    }

    #[inline(always)]
    fn scan(&self, layout: &Layout, cell: Cell, heading: u8) -> Stop {
        scan(
            |index: usize| &self.lines[index],
            (layout.chunk_index(cell), layout.stride),
            cell,
            heading,
            i32::MAX,
        )
    }
}

/// A walk from the last subgoal found on one side of a sweep, parallel to the sweep. A later run
/// that crosses it finds only what is as near by way of that subgoal.
///
/// ```text
///   s - - w . . . .      s the start, w a subgoal, x one in its shadow
///   . \ . . \ . . .
///   . . \ - - \ - x
/// ```
#[derive(Clone, Copy)]
struct Shadow {
    cell: Cell,
    /// How far from the sweep it runs.
    distance: i32,
}
