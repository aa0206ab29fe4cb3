//! The jump points that follow any cell, found without walking its sweeps cell by cell.

use std::iter::successors;

use super::Cell;
use super::jumps::run;
use super::layout::Layout;
use super::moves::{Rule, heading_of, headings, shift, turn};
use super::trail::bend;
use crate::file::{Damaged, Reader, Writer, require};
use crate::terrain::WALL;

const MAX_SKIP: usize = u8::MAX as usize;

pub struct Sights {
    rule: Rule,
    /// By cell and half the heading of a sweep: the moves to the next cell worth a look. That is a
    /// jump point, a cell with a run to one that is not in a shadow, or the last.
    /// 0 where the sweep cannot go on.
    skips: Vec<[u8; 4]>,
}

/// A cell, and how far each sweep from it goes before a wall or a jump point.
pub struct View {
    cell: Cell,
    lengths: [i32; 4],
}

impl Sights {
    pub fn bytes_for(layout: &Layout) -> usize {
        4 * layout.area()
    }

    pub fn new(layout: &Layout, rule: Rule) -> Self {
        let mut skips = vec![[0; 4]; layout.area()];
        for heading in headings(rule.sweeps()) {
            let may_go = |cell| {
                layout.class(cell) != WALL && rule.legal_at(layout, cell) >> heading & 1 != 0
            };
            let is_first = |&cell: &Cell| may_go(cell) && !may_go(shift(cell, heading, -1));
            for first in layout.cells().filter(is_first) {
                let cells =
                    successors(Some(first), |&cell| may_go(cell).then(|| shift(cell, heading, 1)));
                let line: Vec<_> =
                    cells.map(|cell| (cell, look(layout, rule, cell, heading))).collect();
                let mut next_sight = line.len() - 1;
                for (at, &(cell, runs)) in line.iter().enumerate().rev() {
                    let skip = match runs {
                        Some([None, None]) => (next_sight - at).min(MAX_SKIP),
                        _ => {
                            next_sight = at;
                            skip(
                                layout,
                                rule,
                                heading,
                                &line[at..line.len().min(at + MAX_SKIP + 1)],
                            )
                        }
                    };
                    skips[layout.id(cell) as usize][usize::from(heading / 2)] = skip as u8;
                }
            }
        }
        Self { rule, skips }
    }

    /// Calls `each` with the first jump point of every canonical path from a free cell, or with
    /// another by way of which that one is as near.
    #[inline]
    pub fn view(&self, layout: &Layout, from: Cell, mut each: impl FnMut(Cell)) -> View {
        let legal = self.rule.legal_at(layout, from);
        for heading in headings(legal & !self.rule.sweeps()) {
            if let (length, true) = run(layout, self.rule, from, heading, i32::MAX) {
                each(shift(from, heading, length));
            }
        }
        let mut lengths = [0; 4];
        // Constants make each scan a few instructions.
        macro_rules! sweep {
            ($rule:expr, $($heading:literal),+) => {{
                $(lengths[$heading / 2] = self.sweep(layout, $rule, from, $heading, &mut each);)+
            }};
        }
        match self.rule {
            Rule::Never => sweep!(Rule::Never, 1, 3, 5, 7),
            Rule::Four => sweep!(Rule::Four, 2, 6),
            cutting => sweep!(cutting, 1, 3, 5, 7),
        }
        View { cell: from, lengths }
    }

    /// Reports the jump points along a sweep, and gives its length.
    #[inline(always)]
    fn sweep(
        &self,
        layout: &Layout,
        rule: Rule,
        from: Cell,
        heading: u8,
        each: &mut impl FnMut(Cell),
    ) -> i32 {
        let (mut cell, mut length) = (from, 0);
        while let skip @ 1.. =
            i32::from(self.skips[layout.id(cell) as usize][usize::from(heading / 2)])
        {
            (cell, length) = (shift(cell, heading, skip), length + skip);
            match look(layout, rule, cell, heading) {
                Some(runs) => {
                    for (side, run) in sides(rule, heading).into_iter().zip(runs) {
                        run.into_iter().for_each(|run| each(shift(cell, side, run)));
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

    /// Whether the canonical path from a viewed cell reaches another with no jump point before it.
    #[inline]
    pub fn is_direct(&self, layout: &Layout, view: &View, to: Cell) -> bool {
        let leg = |a: Cell, b: Cell| {
            (heading_of(b[0] - a[0], b[1] - a[1]), (b[0] - a[0]).abs().max((b[1] - a[1]).abs()))
        };
        let bend = bend(view.cell, to, self.rule);
        let ((sweep, swept), (heading, rest)) = (leg(view.cell, bend), leg(bend, to));
        swept <= view.lengths[usize::from(sweep / 2 % 4)]
            && (rest == 0
                || self.rule.legal_at(layout, bend) >> heading & 1 != 0
                    && rest <= run(layout, self.rule, bend, heading, i32::MAX).0)
    }

    pub fn write(&self, out: &mut Writer) {
        out.list(&self.skips);
    }

    /// Checks that no skip leaves the grid.
    pub fn read(layout: &Layout, rule: Rule, input: &mut Reader) -> Result<Self, Damaged> {
        let skips: Vec<[u8; 4]> = input.list()?;
        require(skips.len() == layout.area())?;
        for heading in headings(rule.sweeps()) {
            let stays = |(cell, skips): (Cell, &[u8; 4])| {
                layout.contains(shift(cell, heading, skips[usize::from(heading / 2)].into()))
            };
            require(layout.cells().zip(&skips).all(stays))?;
        }
        Ok(Self { rule, skips })
    }
}

/// How far the run to each side of a sweep goes, if it ends at a jump point.
type Runs = [Option<i32>; 2];

#[inline(always)]
fn sides(rule: Rule, heading: u8) -> [u8; 2] {
    let spread = if rule == Rule::Four { 2 } else { 1 };
    [turn(heading, spread), turn(heading, -spread)]
}

/// The runs from one cell of a sweep. `None` if the cell is itself a jump point.
#[inline(always)]
fn look(layout: &Layout, rule: Rule, cell: Cell, heading: u8) -> Option<Runs> {
    let (table, cuts) = (&rule.table(true)[usize::from(heading)], rule.cuts_corners());
    let moves = if cuts { table[layout.around(cell)] } else { table[0xFF] };
    let mut runs = [None; 2];
    for (found, side) in runs.iter_mut().zip(sides(rule, heading)) {
        if !cuts || moves >> side & 1 != 0 {
            let (length, is_jump_point) = run(layout, rule, cell, side, i32::MAX);
            *found = is_jump_point.then_some(length);
        }
    }
    (moves & !table[0xFF] == 0).then_some(runs)
}

/// The skip from the first cell of a stretch of a sweep.
///
/// A jump point beside that cell casts a shadow for as long as a walk from it can keep abreast of
/// the sweep. A run that crosses the walk finds only what is as near by way of that jump point.
fn skip(layout: &Layout, rule: Rule, heading: u8, line: &[(Cell, Option<Runs>)]) -> usize {
    let mut shadows = line[0].1.unwrap_or_default();
    let is_worth_a_look = |pair: &[(Cell, Option<Runs>)]| {
        let Some(runs) = pair[1].1 else { return true };
        (0..2).any(|side| {
            let walker = |distance| shift(pair[0].0, sides(rule, heading)[side], distance);
            shadows[side] = shadows[side]
                .filter(|&distance| rule.legal_at(layout, walker(distance)) >> heading & 1 != 0);
            runs[side].is_some_and(|run| shadows[side].is_none_or(|distance| run < distance))
        })
    };
    line.windows(2).position(is_worth_a_look).map_or(line.len() - 1, |before| before + 1)
}
