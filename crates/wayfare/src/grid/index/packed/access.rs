//! The access nodes of every cell: the subgoals that are its first jump points.

use rustc_hash::FxHashMap;

use crate::file::{Damaged, Reader, Writer, require};
use crate::grid::Cell;
use crate::grid::jps::{JumpTable, ScanOrigin};
use crate::grid::storage::CellStorage;
use crate::index::hierarchy::Limits;
use crate::terrain::WALL;
use crate::util::monitor::Monitor;
use crate::util::parallel::Workers;

/// The number of rows that are scanned between two checks of the limits.
const BATCH: usize = 16;
/// The work of finding one access node.
const WORK_PER_NODE: u64 = 16;

#[derive(Default)]
pub struct AccessTable {
    /// By cell id: where its list begins, and the lengths of its diagonals as in a [`ScanOrigin`].
    cells: Vec<(u32, [u16; 4])>,
    /// Each list is a count and then that many numbers of subgoals. Cells share equal lists.
    lists: Vec<u32>,
}

impl AccessTable {
    /// `numbers` has the number of each subgoal, by cell id. `None` if the table does not fit the
    /// limits, or if the job is cancelled.
    pub fn new(
        storage: &CellStorage,
        jump_table: &JumpTable,
        numbers: &[Option<u32>],
        limits: Limits,
        monitor: Monitor,
    ) -> Option<Self> {
        let scan = |cell| {
            let (mut list, mut lengths) = (Vec::new(), [0; 4]);
            if storage.class(cell) != WALL {
                let add = |point| list.extend(numbers[storage.id(point) as usize]);
                lengths = jump_table.jump_points_from(storage, cell, add).lengths;
                list.sort_unstable();
            }
            (list, lengths.map(|length| length as u16))
        };
        let scan_row =
            |(): &mut (), &y: &i32| Vec::from_iter((0..storage.width).map(|x| scan([x, y])));
        let (mut table, mut starts, mut work) = (Self::default(), FxHashMap::default(), 0);
        for rows in Vec::from_iter(0..storage.height).chunks(BATCH) {
            let scans = Workers::new().try_map(rows, monitor, scan_row)?;
            for (list, lengths) in scans.into_iter().flatten() {
                work += WORK_PER_NODE * list.len() as u64;
                let start = *starts.entry(list).or_insert_with_key(|list: &Vec<u32>| {
                    let start = table.lists.len();
                    table.lists.push(list.len() as u32);
                    table.lists.extend(list);
                    start as u32
                });
                table.cells.push((start, lengths));
            }
            let fits = table.bytes() <= limits.total && size_of_val(&*table.lists) <= limits.labels;
            (fits && work <= limits.work).then_some(())?;
        }
        Some(table)
    }

    /// What a scan from a free cell finds: how far it reaches, and the numbers of the subgoals.
    #[inline]
    pub fn of(&self, storage: &CellStorage, cell: Cell) -> (ScanOrigin, &[u32]) {
        let (start, lengths) = self.cells[storage.id(cell) as usize];
        let list = &self.lists[start as usize..];
        (ScanOrigin { cell, lengths: lengths.map(i32::from) }, &list[1..=list[0] as usize])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.cells) + size_of_val(&*self.lists)
    }

    pub fn write(&self, out: &mut Writer) {
        out.list(&self.lists).list(&self.cells);
    }

    pub fn read(
        storage: &CellStorage,
        subgoals: usize,
        input: &mut Reader,
    ) -> Result<Self, Damaged> {
        let table = Self { lists: input.list()?, cells: input.list()? };
        let (mut is_start, mut at) = (vec![false; table.lists.len()], 0);
        while let Some((&count, rest)) = table.lists[at..].split_first() {
            let list = rest.get(..count as usize).ok_or(Damaged)?;
            require(list.iter().all(|&number| (number as usize) < subgoals))?;
            is_start[at] = true;
            at += 1 + list.len();
        }
        require(table.cells.len() == storage.area())?;
        require(table.cells.iter().all(|cell| is_start.get(cell.0 as usize) == Some(&true)))?;
        Ok(table)
    }
}
