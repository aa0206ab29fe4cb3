//! The connected components of one chunk, by moves that stay inside it.
//!
//! A run is a maximal stretch of free cells in one row. Components are stored by run.

use std::sync::Arc;

use super::RegionId;
use crate::grid::Cell;
use crate::grid::storage::{BitLine, SIDE};
use crate::util::bits::{run_starts, set_bits};
use crate::util::disjoint_sets::DisjointSets;

type Rows = [BitLine; SIDE];

#[derive(Clone)]
pub enum ChunkComponents {
    /// One component, or a chunk with no free cell.
    One(RegionId),
    Many(Arc<RunTable>),
}

#[derive(Clone)]
pub struct RunTable {
    /// By row, the number of runs of free cells above it.
    above: [u16; SIDE],
    /// The component of each run.
    runs: Vec<u16>,
    /// The region of each component.
    ids: Vec<RegionId>,
}

#[inline]
fn place(cell: Cell) -> [usize; 2] {
    cell.map(|i| i as usize % SIDE)
}

impl RunTable {
    /// A table in which all free cells are one component.
    fn new(rows: &Rows, region: RegionId) -> Self {
        let mut runs = 0;
        let above = rows.map(|row| {
            let before = runs;
            runs += run_starts(!row.walls).count_ones() as u16;
            before
        });
        Self { above, runs: vec![0; runs.into()], ids: vec![region] }
    }

    /// The number of the run that holds a free cell.
    #[inline]
    fn run(&self, rows: &Rows, [x, y]: [usize; 2]) -> usize {
        let up_to_here = (run_starts(!rows[y].walls) << (SIDE - 1 - x)).count_ones();
        usize::from(self.above[y]) + up_to_here as usize - 1
    }

    /// Adds or removes a run, if opening or closing this cell of `component` changes their number.
    fn splice(&mut self, rows: &Rows, [x, y]: [usize; 2], component: u16, opens: bool) {
        let (free, bit) = (!rows[y].walls, 1_u64 << x);
        let before = (run_starts(free) & (bit - 1)).count_ones() as usize;
        let at = usize::from(self.above[y]) + before;
        match ((free & (bit << 1 | bit >> 1)).count_ones(), opens) {
            (0, true) | (2, false) => {
                self.runs.insert(at, component);
                self.above[y + 1..].iter_mut().for_each(|above| *above += 1);
            }
            (2, true) | (0, false) => {
                self.runs.remove(at);
                self.above[y + 1..].iter_mut().for_each(|above| *above -= 1);
            }
            _ => {}
        }
    }

    /// Merges a component into a lower one. The last component takes the number that becomes free.
    fn merge(&mut self, component: u16, lower: u16) {
        let last = self.ids.len() as u16 - 1;
        for run in &mut self.runs {
            let renumbered = if *run == last { component } else { *run };
            *run = if *run == component { lower } else { renumbered };
        }
        self.ids.swap_remove(component.into());
    }

    fn add_component(&mut self, region: RegionId) -> u16 {
        self.ids.push(region);
        self.ids.len() as u16 - 1
    }
}

impl ChunkComponents {
    /// The region ids are left for the caller to fill in.
    pub fn new(rows: &Rows, squeezes: bool) -> Self {
        let mut table = RunTable::new(rows, 0);
        let mut sets = DisjointSets::new(table.runs.len());
        for y in 1..SIDE {
            let (here, above) = (!rows[y].walls, !rows[y - 1].walls);
            let mut join = |x, x_above| {
                let runs = [[x, y], [x_above, y - 1]].map(|place| table.run(rows, place) as u32);
                sets.join(runs[0], runs[1]);
            };
            set_bits(run_starts(here & above)).for_each(|x| join(x, x));
            if squeezes {
                set_bits(here & !above & above >> 1).for_each(|x| join(x, x + 1));
                set_bits(here & !above & above << 1).for_each(|x| join(x, x - 1));
            }
        }
        let (components, count) = sets.into_labels();
        if count <= 1 {
            return Self::One(0);
        }
        table.runs = components.into_iter().map(|component| component as u16).collect();
        table.ids = vec![0; count as usize];
        Self::Many(table.into())
    }

    /// The work that `new` takes.
    pub fn work(rows: &Rows) -> u64 {
        8 + rows.iter().map(|row| u64::from(run_starts(!row.walls).count_ones())).sum::<u64>() / 3
    }

    /// The component that holds a free cell.
    #[inline]
    pub fn at(&self, rows: &Rows, cell: Cell) -> u16 {
        match self {
            Self::One(_) => 0,
            Self::Many(table) => table.runs[table.run(rows, place(cell))],
        }
    }

    #[inline]
    pub fn ids(&self) -> &[RegionId] {
        match self {
            Self::One(region) => std::slice::from_ref(region),
            Self::Many(table) => &table.ids,
        }
    }

    pub fn ids_mut(&mut self) -> &mut [RegionId] {
        match self {
            Self::One(region) => std::slice::from_mut(region),
            Self::Many(table) => &mut Arc::make_mut(table).ids,
        }
    }

    /// Adds a cell that is about to become free, and merges the components of the cells `beside`
    /// it.
    pub fn open(
        &mut self,
        rows: &Rows,
        cell: Cell,
        beside: impl Iterator<Item = Cell> + Clone,
        region: RegionId,
    ) {
        let lowest = beside.clone().map(|cell| self.at(rows, cell)).min();
        if let Self::One(only) = self
            && (lowest.is_some() || rows.iter().all(|row| row.walls == u64::MAX))
        {
            return *only = region;
        }
        self.change(rows, |table| {
            let component = lowest.unwrap_or_else(|| table.add_component(region));
            for cell in beside {
                let other = table.runs[table.run(rows, place(cell))];
                if other != component {
                    table.merge(other, component);
                }
            }
            table.splice(rows, place(cell), component, true);
        });
    }

    /// Removes a cell that has become a wall. Splits its component if nothing else in the chunk
    /// joins the cells `beside` it.
    pub fn close(
        &mut self,
        rows: &Rows,
        (cell, component): (Cell, u16),
        mut beside: impl Iterator<Item = Cell> + Clone,
        squeezes: bool,
    ) {
        if let Self::Many(_) = self {
            self.change(rows, |table| {
                table.splice(rows, place(cell), component, false);
                if beside.clone().next().is_none() {
                    table.merge(component, 0);
                }
            });
        }
        while let Some(seed) = beside.next() {
            let rest = beside.clone().filter(|&other| self.at(rows, other) == component).map(place);
            let split_off = (self.at(rows, seed) == component && rest.clone().next().is_some())
                .then(|| flood(rows, place(seed), rest, squeezes));
            let Some(Some(split_off)) = split_off else { continue };
            self.change(rows, |table| {
                let new = table.add_component(table.ids[usize::from(component)]);
                for (y, &row) in split_off.iter().enumerate() {
                    for x in set_bits(run_starts(row)) {
                        let run = table.run(rows, [x, y]);
                        table.runs[run] = new;
                    }
                }
            });
        }
    }

    /// Edits the run table, which is kept only while there are several components.
    fn change(&mut self, rows: &Rows, work: impl FnOnce(&mut RunTable)) {
        if let Self::One(region) = *self {
            *self = Self::Many(RunTable::new(rows, region).into());
        }
        let Self::Many(table) = self else { return };
        work(Arc::make_mut(table));
        if let [region] = table.ids[..] {
            *self = Self::One(region);
        }
    }
}

/// Flood fill from one cell, as a bit mask for each row. `None` as soon as it reaches any of
/// `others`.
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
        for y in set_bits(std::mem::take(&mut grown)) {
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
    // The carry of an addition fills each run toward its high bits. The shifts fill it toward its
    // low bits.
    let mut filled = (free.wrapping_add(seeds) ^ free) & free | seeds;
    for shift in [1, 2, 4, 8, 16, 32] {
        filled |= filled >> shift & free;
        free &= free >> shift;
    }
    filled
}
