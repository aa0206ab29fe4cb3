//! The connected pieces of one chunk, by moves that stay inside it.

use std::sync::Arc;

use super::Label;
use crate::grid::Cell;
use crate::grid::chunk::SIDE;
use crate::grid::lines::{Line, places, run_starts};
use crate::sets::Sets;

type Rows = [Line; SIDE];

#[derive(Clone)]
pub enum Pieces {
    /// Or none at all.
    One(Label),
    Many(Arc<Table>),
}

#[derive(Clone)]
pub struct Table {
    /// By row, the number of runs of free cells above it.
    above: [u16; SIDE],
    /// The piece of each run.
    runs: Vec<u16>,
    /// The region of each piece.
    labels: Vec<Label>,
}

#[inline]
fn place(cell: Cell) -> [usize; 2] {
    cell.map(|i| i as usize % SIDE)
}

impl Table {
    /// As if all the free cells were one piece.
    fn new(rows: &Rows, label: Label) -> Self {
        let mut runs = 0;
        let above = rows.map(|row| {
            let before = runs;
            runs += run_starts(!row.walls).count_ones() as u16;
            before
        });
        Self { above, runs: vec![0; runs.into()], labels: vec![label] }
    }

    /// The number of the run that holds a free cell.
    #[inline]
    fn run(&self, rows: &Rows, [x, y]: [usize; 2]) -> usize {
        let up_to_here = (run_starts(!rows[y].walls) << (SIDE - 1 - x)).count_ones();
        usize::from(self.above[y]) + up_to_here as usize - 1
    }

    /// Adds or removes a run as a cell's change requires. The cell is, or was, in `piece`.
    fn splice(&mut self, rows: &Rows, [x, y]: [usize; 2], piece: u16, opens: bool) {
        let (free, bit) = (!rows[y].walls, 1_u64 << x);
        let before = (run_starts(free) & (bit - 1)).count_ones() as usize;
        let at = usize::from(self.above[y]) + before;
        match ((free & (bit << 1 | bit >> 1)).count_ones(), opens) {
            (0, true) | (2, false) => {
                self.runs.insert(at, piece);
                self.above[y + 1..].iter_mut().for_each(|above| *above += 1);
            }
            (2, true) | (0, false) => {
                self.runs.remove(at);
                self.above[y + 1..].iter_mut().for_each(|above| *above -= 1);
            }
            _ => {}
        }
    }

    /// Gives a piece's runs to a lower piece, and its number to the last.
    fn absorb(&mut self, piece: u16, lower: u16) {
        let last = self.labels.len() as u16 - 1;
        for run in &mut self.runs {
            let renumbered = if *run == last { piece } else { *run };
            *run = if *run == piece { lower } else { renumbered };
        }
        self.labels.swap_remove(piece.into());
    }

    fn add_piece(&mut self, label: Label) -> u16 {
        self.labels.push(label);
        self.labels.len() as u16 - 1
    }
}

impl Pieces {
    /// The labels are left for the caller to fill in.
    pub fn new(rows: &Rows, squeezes: bool) -> Self {
        let mut table = Table::new(rows, 0);
        let mut sets = Sets::new(table.runs.len());
        for y in 1..SIDE {
            let (here, above) = (!rows[y].walls, !rows[y - 1].walls);
            let mut join = |x, x_above| {
                let runs = [[x, y], [x_above, y - 1]].map(|place| table.run(rows, place) as u32);
                sets.join(runs[0], runs[1]);
            };
            places(run_starts(here & above)).for_each(|x| join(x, x));
            if squeezes {
                places(here & !above & above >> 1).for_each(|x| join(x, x + 1));
                places(here & !above & above << 1).for_each(|x| join(x, x - 1));
            }
        }
        let (pieces, count) = sets.into_labels();
        if count <= 1 {
            return Self::One(0);
        }
        table.runs = pieces.into_iter().map(|piece| piece as u16).collect();
        table.labels = vec![0; count as usize];
        Self::Many(table.into())
    }

    /// The piece that holds a free cell.
    #[inline]
    pub fn at(&self, rows: &Rows, cell: Cell) -> u16 {
        match self {
            Self::One(_) => 0,
            Self::Many(table) => table.runs[table.run(rows, place(cell))],
        }
    }

    #[inline]
    pub fn labels(&self) -> &[Label] {
        match self {
            Self::One(label) => std::slice::from_ref(label),
            Self::Many(table) => &table.labels,
        }
    }

    pub fn labels_mut(&mut self) -> &mut [Label] {
        match self {
            Self::One(label) => std::slice::from_mut(label),
            Self::Many(table) => &mut Arc::make_mut(table).labels,
        }
    }

    /// Takes in a cell that is about to be freed, and joins the pieces of the cells `beside` it.
    pub fn open(
        &mut self,
        rows: &Rows,
        cell: Cell,
        beside: impl Iterator<Item = Cell> + Clone,
        label: Label,
    ) {
        let lowest = beside.clone().map(|cell| self.at(rows, cell)).min();
        if let Self::One(only) = self
            && (lowest.is_some() || rows.iter().all(|row| row.walls == u64::MAX))
        {
            return *only = label;
        }
        self.change(rows, |table| {
            let piece = lowest.unwrap_or_else(|| table.add_piece(label));
            for cell in beside {
                let other = table.runs[table.run(rows, place(cell))];
                if other != piece {
                    table.absorb(other, piece);
                }
            }
            table.splice(rows, place(cell), piece, true);
        });
    }

    /// Drops a cell of `piece` that has become a wall, and parts the cells `beside` it where nothing
    /// else in the chunk joins them.
    pub fn close(
        &mut self,
        rows: &Rows,
        (cell, piece): (Cell, u16),
        mut beside: impl Iterator<Item = Cell> + Clone,
        squeezes: bool,
    ) {
        if let Self::Many(_) = self {
            self.change(rows, |table| {
                table.splice(rows, place(cell), piece, false);
                if beside.clone().next().is_none() {
                    table.absorb(piece, 0);
                }
            });
        }
        while let Some(seed) = beside.next() {
            let rest = beside.clone().filter(|&other| self.at(rows, other) == piece).map(place);
            let parted = (self.at(rows, seed) == piece && rest.clone().next().is_some())
                .then(|| flood(rows, place(seed), rest, squeezes));
            let Some(Some(parted)) = parted else { continue };
            self.change(rows, |table| {
                let new = table.add_piece(table.labels[usize::from(piece)]);
                for (y, &row) in parted.iter().enumerate() {
                    for x in places(run_starts(row)) {
                        let run = table.run(rows, [x, y]);
                        table.runs[run] = new;
                    }
                }
            });
        }
    }

    /// Works on the table, which is kept only while there are several pieces.
    fn change(&mut self, rows: &Rows, work: impl FnOnce(&mut Table)) {
        if let Self::One(label) = *self {
            *self = Self::Many(Table::new(rows, label).into());
        }
        let Self::Many(table) = self else { return };
        work(Arc::make_mut(table));
        if let [label] = table.labels[..] {
            *self = Self::One(label);
        }
    }
}

/// By row, all the cells that one is joined to. `None` as soon as that includes any of `others`.
fn flood(
    rows: &Rows,
    [x, y]: [usize; 2],
    others: impl Iterator<Item = [usize; 2]> + Clone,
    squeezes: bool,
) -> Option<[u64; SIDE]> {
    let mut reached = [0; SIDE];
    reached[y] = whole_runs(!rows[y].walls, 1 << x);
    let mut grown = 1_u64 << y;
    while grown != 0 {
        for y in places(std::mem::take(&mut grown)) {
            let row = reached[y];
            let reach = if squeezes { row | row << 1 | row >> 1 } else { row };
            for next in [y.wrapping_sub(1), y + 1].into_iter().filter(|&next| next < SIDE) {
                let new = reach & !rows[next].walls & !reached[next];
                if new != 0 {
                    reached[next] |= whole_runs(!rows[next].walls, new);
                    grown |= 1 << next;
                }
            }
        }
        if others.clone().any(|[x, y]| reached[y] >> x & 1 != 0) {
            return None;
        }
    }
    Some(reached)
}

/// The runs of `free` that hold any of `seeds`.
#[inline]
fn whole_runs(mut free: u64, seeds: u64) -> u64 {
    // A carry runs up each run, and doubling shifts run down it.
    let mut filled = (free.wrapping_add(seeds) ^ free) & free | seeds;
    for shift in [1, 2, 4, 8, 16, 32] {
        filled |= filled >> shift & free;
        free &= free >> shift;
    }
    filled
}
