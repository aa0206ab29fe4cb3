//! Precomputed diagonal jumps, which find the jump points of any cell without walking cell by cell.

use std::iter::successors;

use super::expander::scan_straight;
use crate::error::Error;
use crate::file::{Damaged, Reader, Writer, require};
use crate::grid::Cell;
use crate::grid::moves::{CornerRule, bend};
use crate::grid::storage::{CellStorage, chebyshev, heading_between, headings, shift, turn};
use crate::terrain::WALL;
use crate::util::monitor::Monitor;

const MAX_SKIP: usize = u8::MAX as usize;

pub struct JumpTable {
    rule: CornerRule,
    /// By cell id and by half the diagonal's heading: the number of moves to the next cell that
    /// needs a scan. That is a jump point, the diagonal's last cell, or a cell whose side scan
    /// finds a jump point that is not in a shadow (see [`skip`]). It is 0 where the diagonal is
    /// blocked.
    skips: Vec<[u8; 4]>,
}

/// A cell, and the length of each diagonal from it up to a wall or a jump point.
pub struct ScanOrigin {
    pub cell: Cell,
    pub lengths: [i32; 4],
}

impl ScanOrigin {
    /// True if the canonical path from here reaches a cell before any other jump point.
    #[inline]
    pub fn is_direct(&self, storage: &CellStorage, rule: CornerRule, to: Cell) -> bool {
        let leg = |a, b| (heading_between(a, b), chebyshev(a, b));
        let bend = bend(self.cell, to, rule);
        let ((diagonal, moved), (heading, rest)) = (leg(self.cell, bend), leg(bend, to));
        moved <= self.lengths[usize::from(diagonal / 2 % 4)]
            && (rest == 0
                || (!rule.cuts_corners() || rule.allows(storage, bend, heading))
                    && rest <= scan_straight(storage, rule, bend, heading, i32::MAX).0)
    }
}

impl JumpTable {
    pub fn bytes_for(storage: &CellStorage) -> usize {
        4 * storage.area()
    }

    pub fn new(storage: &CellStorage, rule: CornerRule, monitor: Monitor) -> Result<Self, Error> {
        let mut skips = vec![[0; 4]; storage.area()];
        for heading in headings(rule.leading_headings()) {
            let can_move =
                |cell| storage.class(cell) != WALL && rule.allows(storage, cell, heading);
            let is_first = |&cell: &Cell| can_move(cell) && !can_move(shift(cell, heading, -1));
            for first in storage.cells().filter(is_first) {
                monitor.check()?;
                let cells = successors(Some(first), |&cell| {
                    can_move(cell).then(|| shift(cell, heading, 1))
                });
                let line: Vec<_> =
                    cells.map(|cell| (cell, scan_sides(storage, rule, cell, heading))).collect();
                let mut next_stop = line.len() - 1;
                for (at, &(cell, scans)) in line.iter().enumerate().rev() {
                    let skip = match scans {
                        Some([None, None]) => (next_stop - at).min(MAX_SKIP),
                        _ => {
                            next_stop = at;
                            let ahead = &line[at..line.len().min(at + MAX_SKIP + 1)];
                            skip(storage, rule, heading, ahead)
                        }
                    };
                    skips[storage.id(cell) as usize][usize::from(heading / 2)] = skip as u8;
                }
            }
        }
        Ok(Self { rule, skips })
    }

    /// Calls `each` with the first jump point of every canonical path from a free cell. It may
    /// leave out one that is no farther by way of another.
    #[inline]
    pub fn jump_points_from(
        &self,
        storage: &CellStorage,
        from: Cell,
        mut each: impl FnMut(Cell),
    ) -> ScanOrigin {
        let legal = self.rule.legal_at(storage, from);
        for heading in headings(legal & !self.rule.leading_headings()) {
            if let (length, true) = scan_straight(storage, self.rule, from, heading, i32::MAX) {
                each(shift(from, heading, length));
            }
        }
        let mut lengths = [0; 4];
        // Constants make each scan a few instructions.
        macro_rules! scan_diagonal {
            ($rule:expr, $($heading:literal),+) => {{
                $(lengths[$heading / 2] = self.scan_diagonal(storage, $rule, from, $heading, &mut each);)+
            }};
        }
        match self.rule {
            CornerRule::Never => scan_diagonal!(CornerRule::Never, 1, 3, 5, 7),
            CornerRule::Four => scan_diagonal!(CornerRule::Four, 2, 6),
            cutting => scan_diagonal!(cutting, 1, 3, 5, 7),
        }
        ScanOrigin { cell: from, lengths }
    }

    /// Reports the jump points along a diagonal and to its sides. Returns its length.
    #[inline(always)]
    fn scan_diagonal(
        &self,
        storage: &CellStorage,
        rule: CornerRule,
        from: Cell,
        heading: u8,
        each: &mut impl FnMut(Cell),
    ) -> i32 {
        let (mut cell, mut length) = (from, 0);
        while let skip @ 1.. =
            i32::from(self.skips[storage.id(cell) as usize][usize::from(heading / 2)])
        {
            (cell, length) = (shift(cell, heading, skip), length + skip);
            match scan_sides(storage, rule, cell, heading) {
                Some(scans) => {
                    for (side, scan) in sides(rule, heading).into_iter().zip(scans) {
                        scan.into_iter().for_each(|length| each(shift(cell, side, length)));
                    }
                }
                None => {
                    each(cell);
                    break;
                }
            }
        }
        length
    }

    pub fn write(&self, out: &mut Writer) {
        out.list(&self.skips);
    }

    /// Checks that no skip leaves the grid.
    pub fn read(
        storage: &CellStorage,
        rule: CornerRule,
        input: &mut Reader,
    ) -> Result<Self, Damaged> {
        let skips: Vec<[u8; 4]> = input.list()?;
        require(skips.len() == storage.area())?;
        for heading in headings(rule.leading_headings()) {
            let stays = |(cell, skips): (Cell, &[u8; 4])| {
                storage.contains(shift(cell, heading, skips[usize::from(heading / 2)].into()))
            };
            require(storage.cells().zip(&skips).all(stays))?;
        }
        Ok(Self { rule, skips })
    }
}

/// For each side of a diagonal: the length of the straight scan, if it ends at a jump point.
type SideScans = [Option<i32>; 2];

#[inline(always)]
fn sides(rule: CornerRule, heading: u8) -> [u8; 2] {
    let spread = if rule == CornerRule::Four { 2 } else { 1 };
    [turn(heading, spread), turn(heading, -spread)]
}

/// The side scans from one cell of a diagonal. `None` if the cell is itself a jump point.
#[inline(always)]
fn scan_sides(
    storage: &CellStorage,
    rule: CornerRule,
    cell: Cell,
    heading: u8,
) -> Option<SideScans> {
    let (table, cuts) = (&rule.table(true)[usize::from(heading)], rule.cuts_corners());
    let moves = if cuts { table[storage.free_neighbours(cell)] } else { table[0xFF] };
    let mut scans = [None; 2];
    for (found, side) in scans.iter_mut().zip(sides(rule, heading)) {
        if !cuts || moves >> side & 1 != 0 {
            let (length, is_jump_point) = scan_straight(storage, rule, cell, side, i32::MAX);
            *found = is_jump_point.then_some(length);
        }
    }
    (moves & !table[0xFF] == 0).then_some(scans)
}

/// The number of moves to skip from the first cell of a part of a diagonal.
///
/// The shadow of a jump point beside that cell is the line from it that is parallel to the
/// diagonal, up to the first wall. A side scan that crosses the shadow finds only cells that are no
/// farther by way of that jump point, so it can be skipped.
fn skip(
    storage: &CellStorage,
    rule: CornerRule,
    heading: u8,
    line: &[(Cell, Option<SideScans>)],
) -> usize {
    let mut shadows = line[0].1.unwrap_or_default();
    let must_stop = |pair: &[(Cell, Option<SideScans>)]| {
        let Some(scans) = pair[1].1 else { return true };
        (0..2).any(|side| {
            let walker = |distance| shift(pair[0].0, sides(rule, heading)[side], distance);
            shadows[side] =
                shadows[side].filter(|&distance| rule.allows(storage, walker(distance), heading));
            scans[side].is_some_and(|length| shadows[side].is_none_or(|distance| length < distance))
        })
    };
    line.windows(2).position(must_stop).map_or(line.len() - 1, |before| before + 1)
}
