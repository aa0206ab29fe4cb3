//! Hub labels of uniform ground, packed so that a lookup reads little memory.
//!
//! A query that is asked once finds nothing in the processor's caches, so its time is mostly that of
//! its cache misses. Where every subgoal has a label, these tables replace the hierarchy and the jump
//! table. Each cell lists its first jump points, a label's entry is half the size, and a path is read
//! as a run of corners.

mod access;
mod lookup;
mod paths;

use std::ops::Range;

use self::access::AccessTable;
pub use self::lookup::PackedLookup;
use self::paths::PathTrees;
use super::table::Access;
use crate::file::{Damaged, Reader, Writer, require};
use crate::grid::Cell;
use crate::grid::jps::JumpTable;
use crate::grid::moves::{CornerRule, bend};
use crate::grid::storage::CellStorage;
use crate::index::hierarchy::{Hierarchy, Label, LabelSearch, Limits, Weight};
use crate::lattice::Units;
use crate::util::monitor::Monitor;

/// Subgoals are numbered by squares of this side, so that those near a cell are near in memory.
const TILE: i32 = 32;

/// A cell of a grid whose sides are at most 65,535.
type SmallCell = [u16; 2];

/// A hub's number, and how many straight and diagonal moves lead to it. With four moves, a
/// horizontal and a vertical move count as one diagonal.
type Entry = (u32, [u16; 2]);

pub struct PackedLabels {
    rule: CornerRule,
    units: Units,
    access: AccessTable,
    /// By number, each subgoal and the first entry of its label. One more item ends the last label.
    subgoals: Vec<(SmallCell, u32)>,
    entries: Vec<Entry>,
    paths: PathTrees,
}

impl PackedLabels {
    /// `None` if some subgoal has no label, if the tables do not fit the limits or their 16-bit
    /// fields, or if the job is cancelled.
    pub fn new(
        storage: &CellStorage,
        (rule, units): (CornerRule, Units),
        (hierarchy, jump_table): (&Hierarchy<u64>, &JumpTable),
        limits: Limits,
        monitor: Monitor,
    ) -> Option<Self> {
        u16::try_from(storage.width.max(storage.height)).ok()?;
        let mut labels: Vec<_> = hierarchy.complete_labels()?.collect();
        labels.sort_by_key(|(id, _)| {
            let [x, y] = storage.cell(*id);
            (y / TILE, x / TILE, *id)
        });
        let mut numbers = vec![None; storage.area()];
        for (number, (id, _)) in (0..).zip(&labels) {
            numbers[*id as usize] = Some(number);
        }
        let (mut subgoals, mut entries, mut hops) = (Vec::new(), Vec::new(), Vec::new());
        for (id, label) in labels {
            subgoals.push((narrow(storage.cell(id)), entries.len() as u32));
            for hop in label {
                hops.push((entries.len(), storage.cell(id), hop));
                entries.push((numbers[hop.hub as usize]?, [0; 2]));
            }
        }
        subgoals.push(([0; 2], entries.len() as u32));
        let (access, paths) = (AccessTable::default(), PathTrees::new(entries.len()));
        let mut packed = Self { rule, units, access, subgoals, entries, paths };

        // A path to a hub goes on as that of the next subgoal, which is nearer and so comes first.
        monitor.sort_by_key(&mut hops, |&(entry, _, hop)| (hop.cost, entry)).ok()?;
        for (entry, cell, hop) in hops {
            let (hub, next) = (packed.entries[entry].0, storage.cell(hop.next));
            if hop.cost == 0 {
                packed.paths.add_hub(entry, cell);
                continue;
            }
            let rest = packed.entry_for(packed.label(numbers[hop.next as usize]?), hub)?;
            let ([straight, diagonal], more) = (packed.entries[rest].1, moves_between(cell, next));
            packed.entries[entry].1 =
                [straight.checked_add(more[0])?, diagonal.checked_add(more[1])?];
            let bend =
                if hop.is_reversed { bend(next, cell, rule) } else { bend(cell, next, rule) };
            packed.paths.add(entry, [cell, bend], rest);
        }
        packed.paths.arrange();
        let limits = Limits { total: limits.total.checked_sub(packed.bytes())?, ..limits };
        packed.access = AccessTable::new(storage, jump_table, &numbers, limits, monitor)?;
        Some(packed)
    }

    pub fn moves(&self) -> (CornerRule, Units) {
        (self.rule, self.units)
    }

    /// The label of any free cell, which merges those of its access nodes.
    pub fn label_of(
        &self,
        storage: &CellStorage,
        cell: Cell,
        search: &mut LabelSearch<u64>,
    ) -> (Label<u64>, Option<Access>) {
        let ((origin, numbers), costs) = (self.access.of(storage, cell), self.units.cheapest);
        let node = |&number: &u32| widen(self.subgoals[number as usize].0);
        let entries = numbers.iter().flat_map(|number| {
            let g = cost_of(moves_between(cell, node(number)), costs);
            let label = self.entries[self.label(*number)].iter();
            label.map(move |&(hub, moves)| (hub, g.saturating_add(cost_of(moves, costs))))
        });
        let access = Access { origin, nodes: numbers.iter().map(node).collect() };
        (search.merge(self.subgoals.len(), entries), Some(access))
    }

    /// The entries of a subgoal's label.
    #[inline]
    fn label(&self, number: u32) -> Range<usize> {
        self.subgoals[number as usize].1 as usize..self.subgoals[number as usize + 1].1 as usize
    }

    #[inline]
    fn entry_for(&self, label: Range<usize>, hub: u32) -> Option<usize> {
        let first = label.start;
        self.entries[label].iter().position(|entry| entry.0 == hub).map(|at| first + at)
    }

    pub fn bytes(&self) -> usize {
        self.access.bytes()
            + size_of_val(&*self.subgoals)
            + size_of_val(&*self.entries)
            + self.paths.bytes()
    }

    pub fn write(&self, out: &mut Writer) {
        out.list(&self.subgoals).list(&self.entries);
        self.paths.write(out);
        self.access.write(out);
    }

    /// Checks everything that keeps a lookup in bounds and finite.
    pub fn read(
        storage: &CellStorage,
        (rule, units): (CornerRule, Units),
        input: &mut Reader,
    ) -> Result<Self, Damaged> {
        let (subgoals, entries): (Vec<(SmallCell, u32)>, Vec<Entry>) =
            (input.list()?, input.list()?);
        let (&(_, end), rest) = subgoals.split_last().ok_or(Damaged)?;
        require(end as usize == entries.len() && subgoals.is_sorted_by_key(|subgoal| subgoal.1))?;
        require(rest.iter().all(|&(cell, _)| storage.contains(widen(cell))))?;
        require(entries.iter().all(|&(hub, moves)| {
            (hub as usize) < rest.len() && cost_of(moves, units.cheapest) <= u64::MAX_COST
        }))?;
        let paths = PathTrees::read(storage, entries.len(), input)?;
        let access = AccessTable::read(storage, rest.len(), input)?;
        Ok(Self { rule, units, access, subgoals, entries, paths })
    }
}

#[inline(always)]
fn cost_of([straight, diagonal]: [u16; 2], costs: [u64; 2]) -> u64 {
    u64::from(straight) * costs[0] + u64::from(diagonal) * costs[1]
}

/// The straight and the diagonal moves between two cells of open ground.
#[inline(always)]
fn moves_between(a: Cell, b: Cell) -> [u16; 2] {
    let (dx, dy) = (a[0].abs_diff(b[0]), a[1].abs_diff(b[1]));
    [dx.abs_diff(dy) as u16, dx.min(dy) as u16]
}

fn narrow([x, y]: Cell) -> SmallCell {
    [x as u16, y as u16]
}

#[inline(always)]
fn widen([x, y]: SmallCell) -> Cell {
    [x.into(), y.into()]
}
