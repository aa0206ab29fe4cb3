//! Subgoals: the cells where a cheapest path on uniform ground can turn.
//!
//! Between two subgoals that follow each other on a canonical path, it goes diagonally and then
//! straight. So the graph of such connections keeps every distance, under any corner rule. Uras,
//! Koenig and Hernández, "Subgoal Graphs for Optimal Pathfinding in Eight-Neighbor Grids".

use crate::grid::Cell;
use crate::grid::moves::CornerRule;
use crate::grid::storage::{BitLine, BitLines, CellStorage, ScanStop, locate, scan, shift, turn};
use crate::terrain::WALL;

pub struct Subgoals {
    rule: CornerRule,
    /// For each set of free neighbours: true if such a cell is a subgoal.
    is_subgoal: [bool; 256],
    /// The bit lines of each chunk, with the subgoals in place of the jump points.
    lines: Vec<BitLines>,
}

impl Subgoals {
    /// `cells` are the subgoals, as [`Subgoals::find`] lists them.
    pub fn new(storage: &CellStorage, rule: CornerRule, cells: impl Iterator<Item = Cell>) -> Self {
        let walls_only = |line: BitLine| BitLine { jump_points: 0, ..line };
        let mut lines: Vec<BitLines> = storage
            .chunks
            .iter()
            .map(|chunk| chunk.lines.map(|side| side.map(walls_only)))
            .collect();
        for cell in cells {
            for heading in [0, 2, 4, 6] {
                let (side, across, position) = locate(cell, heading);
                lines[storage.chunk_index(cell)][side][across].jump_points |= 1 << position;
            }
        }
        Self { rule, is_subgoal: rule.subgoal_table(), lines }
    }

    pub fn find(storage: &CellStorage, rule: CornerRule) -> impl Iterator<Item = Cell> {
        let subgoal_table = rule.subgoal_table();
        storage.cells().filter(move |&cell| {
            subgoal_table[storage.free_neighbours(cell)] && storage.class(cell) != WALL
        })
    }

    /// Calls `each` with the first subgoal of every canonical path from a cell. It leaves out those
    /// that are no farther by way of another.
    #[inline]
    pub fn each_direct_successor(
        &self,
        storage: &CellStorage,
        from: Cell,
        mut each: impl FnMut(Cell),
    ) {
        let mut nearest = [None; 8];
        let straight = if self.rule == CornerRule::Four { &[0, 4][..] } else { &[0, 2, 4, 6] };
        for &heading in straight {
            let ScanStop { distance, is_wall, .. } = self.scan(storage, from, heading);
            if !is_wall {
                each(shift(from, heading, distance));
                nearest[usize::from(heading)] =
                    Some(Shadow { cell: shift(from, heading, distance), distance });
            }
        }
        if self.rule == CornerRule::Four {
            self.scan_diagonal::<2, 2>(storage, from, &nearest, &mut each);
            self.scan_diagonal::<6, 2>(storage, from, &nearest, &mut each);
        } else {
            self.scan_diagonal::<1, 1>(storage, from, &nearest, &mut each);
            self.scan_diagonal::<3, 1>(storage, from, &nearest, &mut each);
            self.scan_diagonal::<5, 1>(storage, from, &nearest, &mut each);
            self.scan_diagonal::<7, 1>(storage, from, &nearest, &mut each);
        }
    }

    /// Walks along `HEADING`. From every cell it scans `SPREAD` eighths of a turn to each side.
    #[inline(always)]
    fn scan_diagonal<const HEADING: u8, const SPREAD: i8>(
        &self,
        storage: &CellStorage,
        mut cell: Cell,
        nearest: &[Option<Shadow>; 8],
        each: &mut impl FnMut(Cell),
    ) {
        let sides = [turn(HEADING, SPREAD), turn(HEADING, -SPREAD)];
        let mut shadows = sides.map(|side| nearest[usize::from(side)]);
        while self.rule.allows(storage, cell, HEADING) {
            cell = shift(cell, HEADING, 1);
            if self.is_subgoal[storage.free_neighbours(cell)] {
                return each(cell);
            }
            let mut branch = |side: u8, shadow: &mut Option<Shadow>| {
                let ScanStop { distance, is_wall, .. } = self.scan(storage, cell, side);
                if is_wall {
                    return;
                }
                let hidden = shadow.as_mut().is_some_and(|shadow| {
                    let level = shift(cell, side, shadow.distance);
                    while shadow.distance <= distance
                        && shadow.cell != level
                        && self.rule.allows(storage, shadow.cell, HEADING)
                    {
                        shadow.cell = shift(shadow.cell, HEADING, 1);
                    }
                    shadow.cell == level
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
    fn scan(&self, storage: &CellStorage, cell: Cell, heading: u8) -> ScanStop {
        let lines = |index: usize| &self.lines[index];
        scan(lines, (storage.chunk_index(cell), storage.stride), cell, heading, i32::MAX)
    }
}

/// A line that is parallel to a diagonal, and starts at the last subgoal found on one side of it. A
/// later side scan that crosses the line finds only cells that are no farther by way of that
/// subgoal.
///
/// ```text
///   s - - w . . . .      s the start, w a subgoal, x one in its shadow
///   . \ . . \ . . .
///   . . \ - - \ - x
/// ```
#[derive(Clone, Copy)]
struct Shadow {
    cell: Cell,
    /// Its distance from the diagonal.
    distance: i32,
}
