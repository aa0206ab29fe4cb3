//! The blocks that a search has reached.

use super::block::{Block, BlockCost, BlockState, LAST, SIDE, Square, place};
use super::scale::{Scale, row_offset};
use super::search::BlockMap;
use crate::grid::Cell;
use crate::grid::index::QUARTER;
use crate::grid::moves::CornerRule;
use crate::grid::storage::{AREA, CellStorage, Chunk, SIDE as CHUNK_SIDE, offset};
use crate::terrain::WALL;

const PER_SIDE: usize = CHUNK_SIDE / SIDE;

/// Where each block is in the list. Both levels count from 1, and 0 means none.
#[derive(Clone, Default)]
pub struct BlockTable {
    /// By chunk, its page.
    chunks: Vec<u32>,
    /// The chunk of each page, and the slots of its blocks.
    pages: Vec<(usize, [u32; PER_SIDE * PER_SIDE])>,
    pub len: usize,
}

impl BlockTable {
    pub fn reset(&mut self, storage: &CellStorage) {
        self.pages.drain(..).for_each(|(chunk, _)| self.chunks[chunk] = 0);
        self.chunks.resize(storage.chunks.len(), 0);
        self.len = 0;
    }

    #[inline(always)]
    fn entry(cell: Cell) -> usize {
        let [x, y] = cell.map(|at| at as usize / SIDE % PER_SIDE);
        y * PER_SIDE + x
    }

    /// The slot of the block that a cell is in.
    #[inline(always)]
    pub fn find(&self, storage: &CellStorage, cell: Cell) -> Option<usize> {
        let page = (self.chunks[storage.chunk_index(cell)] as usize).checked_sub(1)?;
        (self.pages[page].1[Self::entry(cell)] as usize).checked_sub(1)
    }

    /// Gives the next slot to the block that a cell is in.
    #[inline(always)]
    pub fn add(&mut self, storage: &CellStorage, cell: Cell) -> usize {
        let chunk = storage.chunk_index(cell);
        if self.chunks[chunk] == 0 {
            self.pages.push((chunk, [0; PER_SIDE * PER_SIDE]));
            self.chunks[chunk] = self.pages.len() as u32;
        }
        self.len += 1;
        self.pages[self.chunks[chunk] as usize - 1].1[Self::entry(cell)] = self.len as u32;
        self.len - 1
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pages[..])
    }
}

/// The part of a chunk's table for the block whose top-left cell has this offset.
#[inline(always)]
pub fn part_of(table: &[u8; AREA], offset: usize) -> [u8; SIDE * SIDE] {
    let mut part = [0; SIDE * SIDE];
    for (y, row) in part.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
        *row = table.as_chunks().0[row_offset(offset, y) % AREA / SIDE];
    }
    part
}

impl<C: BlockCost> Block<C> {
    /// Reads the block that a cell is in from the map. No cell of it is reached yet.
    #[inline(always)]
    pub fn load(&mut self, map: &BlockMap, scale: impl Scale<Cost = C>, cell: Cell) {
        let origin = cell.map(|at| at & !(LAST as i32));
        let (chunk, offset) = (map.rules.lattice.chunk(origin), offset(origin));
        self.g = [[C::INFINITE; SIDE]; SIDE];
        scale.write_prices(chunk, offset, &mut self.prices);
        // With the rule as a constant, the loop is vectorised.
        let neighbours = &map.moves.neighbours;
        match map.moves.rule {
            CornerRule::Four => self.read_moves(chunk, offset, CornerRule::Four, neighbours),
            CornerRule::Never => self.read_moves(chunk, offset, CornerRule::Never, neighbours),
            CornerRule::OneSide => self.read_moves(chunk, offset, CornerRule::OneSide, neighbours),
            CornerRule::Always => self.read_moves(chunk, offset, CornerRule::Always, neighbours),
        }
        let (goals, mut bounds) = (map.goals_in(origin), [[0; 2]; 2]);
        if map.has_landmarks() {
            for (y, x) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                bounds[y][x] =
                    map.bound_at([origin[0] + QUARTER * x as i32, origin[1] + QUARTER * y as i32]);
            }
        }
        self.state =
            BlockState { origin, f: None, goals, bounds, exits: self.exits(), spreads_down: true };
    }

    #[inline(always)]
    fn read_moves(
        &mut self,
        chunk: &Chunk,
        offset: usize,
        rule: CornerRule,
        neighbours: &Square<u8>,
    ) {
        let (classes, free) =
            (part_of(&chunk.classes, offset), part_of(&chunk.free_neighbours, offset));
        let (neighbours, mut moves) = (neighbours.as_flattened(), [0; SIDE * SIDE]);
        for at in 0..SIDE * SIDE {
            moves[at] = rule.legal(free[at])
                & neighbours[at]
                & u8::from(classes[at] != WALL).wrapping_neg();
        }
        self.moves.as_flattened_mut().copy_from_slice(&moves);
    }

    #[inline(always)]
    fn exits(&self) -> u8 {
        let rows = self.moves.map(u64::from_le_bytes);
        let columns = rows.iter().fold(0, |all, row| all | row).to_le_bytes();
        let in_each_byte = |set: u8| u64::from_le_bytes([set; SIDE]);
        u8::from(columns[LAST] & 0b1000_0011 != 0)
            | u8::from(rows[LAST] & in_each_byte(0b0000_1110) != 0) << 2
            | u8::from(columns[0] & 0b0011_1000 != 0) << 4
            | u8::from(rows[0] & in_each_byte(0b1110_0000) != 0) << 6
    }

    #[inline(always)]
    pub fn g_at(&self, cell: Cell) -> C {
        let [x, y] = place(cell);
        self.g[y][x]
    }

    /// The cost of entering a cell along a heading.
    #[inline(always)]
    pub fn price_at(&self, cell: Cell, heading: u8) -> C {
        let [x, y] = place(cell);
        self.prices[usize::from(heading % 2)][y][x]
    }

    #[inline(always)]
    pub fn bound_at(&self, cell: Cell) -> i32 {
        let [x, y] = place(cell).map(|at| at / QUARTER as usize);
        self.state.bounds[y][x]
    }

    #[inline(always)]
    pub fn moves_at(&self, cell: Cell) -> u8 {
        let [x, y] = place(cell);
        self.moves[y][x]
    }
}
