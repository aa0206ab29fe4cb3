//! A 64x64 square of a grid, with the tables that searches read.

use std::sync::Arc;

use super::Cell;
use super::lines::{Line, Lines, locate};
use super::moves::{OFFSETS, STRAIGHT};

use crate::terrain::{self, PRICED, WALL};

pub const SHIFT: u32 = 6;
pub const SIDE: usize = 1 << SHIFT;
pub const AREA: usize = SIDE * SIDE;

/// The classes of a chunk and of the ring of cells around it.
pub type Patch = [[u8; SIDE + 2]; SIDE + 2];
pub type Prices = Arc<[f64; AREA]>;

/// A cell's place in its chunk.
#[inline(always)]
pub fn offset([x, y]: Cell) -> usize {
    y as usize % SIDE * SIDE + x as usize % SIDE
}

/// Nothing here depends on a query's move rule, or on cells more than one step outside.
#[derive(Clone)]
pub struct Chunk {
    /// A turn is where a wall at either side has just ended, and the cell before is free.
    pub lines: Lines,

    /// The set of free neighbours of each cell.
    pub around: [u8; AREA],
    pub classes: [u8; AREA],
    /// By row, the cells with a free neighbour that may cost more or less than they do.
    pub uneven: [u64; SIDE],
    /// The costs of the `PRICED` cells.
    pub prices: Option<Prices>,
}

impl Chunk {
    pub fn new(patch: &Patch, prices: Option<Prices>) -> Self {
        let free = patch.map(|row| row.map(|class| u8::from(class != WALL)));
        let mut chunk = Self {
            lines: [[Line { walls: 0, turns: 0 }; SIDE]; 4],

            around: [0; AREA],
            uneven: uneven(patch),
            classes: [WALL; AREA],
            prices,
        };
        for y in 0..SIDE {
            chunk.classes[y * SIDE..][..SIDE].copy_from_slice(&patch[y + 1][1..=SIDE]);
            for (heading, [dx, dy]) in OFFSETS.into_iter().enumerate() {
                let neighbours = &free[y + (1 + dy) as usize][(1 + dx) as usize..];
                for (around, free) in chunk.around[y * SIDE..][..SIDE].iter_mut().zip(neighbours) {
                    *around |= free << heading;
                }
            }
        }
        let bits = |at: &dyn Fn(usize) -> u8| {
            (0..SIDE + 2).rev().fold(0, |bits, i| bits << 1 | u128::from(at(i)))
        };
        let rows: [u128; SIDE + 2] = std::array::from_fn(|y| bits(&|x| free[y][x]));
        let columns: [u128; SIDE + 2] = std::array::from_fn(|x| bits(&|y| free[y][x]));
        for (axis, forward) in [rows, columns].into_iter().enumerate() {
            let backward = forward.map(|bits| bits.reverse_bits() >> (128 - SIDE - 2));
            chunk.lines[axis] = lines(&forward);
            chunk.lines[axis + 2] = lines(&backward);
        }

        chunk
    }

    /// The cost of entering a free cell.
    #[inline(always)]
    pub fn cost(&self, offset: usize) -> f64 {
        match (self.classes[offset], &self.prices) {
            (PRICED, Some(prices)) => prices[offset],
            (class, _) => terrain::cost(class),
        }
    }

    /// The rows, from west to east.
    #[inline]
    pub fn rows(&self) -> &[Line; SIDE] {
        &self.lines[0]
    }

    /// The number of cells of each class.
    pub fn tally(&self) -> [u16; 256] {
        // Four tables, so that a run of one class does not wait on one counter.
        let mut parts = [[0_u16; 256]; 4];
        for classes in self.classes.as_chunks::<4>().0 {
            parts.iter_mut().zip(classes).for_each(|(part, &class)| part[usize::from(class)] += 1);
        }
        std::array::from_fn(|class| parts.iter().map(|part| part[class]).sum())
    }

    pub fn is_solid(&self) -> bool {
        self.rows().iter().all(|row| row.walls == u64::MAX)
    }

    /// How many straight runs over free cells meet a turn at a cell, how many end there at a wall,
    /// and whether it is a speck: a wall with nothing beside it.
    #[inline]
    pub fn stops(&self, offset: usize) -> [u8; 3] {
        let (around, is_free) = (self.around[offset], u8::from(self.classes[offset] != WALL));
        let [turns, walls] =
            [turns(around), !around & STRAIGHT].map(|set| set.count_ones() as u8 * is_free);
        [turns, walls, u8::from(around == u8::MAX) & !is_free]
    }

    /// Brings every table up to date for one cell. `class` gives the class at an offset from it.
    #[inline]
    pub fn rewrite(&mut self, cell: Cell, class: impl Fn([i32; 2]) -> u8) {
        let (own, neighbours) = (class([0, 0]), OFFSETS.map(&class));
        let around =
            neighbours.iter().rev().fold(0, |set, &other| set << 1 | u8::from(other != WALL));
        let put =
            |bits: &mut u64, bit: i32, value| *bits = *bits & !(1 << bit) | u64::from(value) << bit;
        (self.classes[offset(cell)], self.around[offset(cell)]) = (own, around);
        let is_uneven = neighbours.iter().fold(false, |any, &other| any | may_differ(own, other));
        put(&mut self.uneven[cell[1] as usize % SIDE], cell[0] % SIDE as i32, is_uneven);
        for heading in [0, 2, 4, 6] {
            let (side, across, bit) = locate(cell, heading);
            let line = &mut self.lines[side][across];
            put(&mut line.walls, bit, own == WALL);
            put(&mut line.turns, bit, turns(around) >> heading & 1 != 0);
        }
    }

    pub fn set_price(&mut self, cell: Cell, price: f64) {
        Arc::make_mut(self.prices.get_or_insert_with(|| Arc::new([1.0; AREA])))[offset(cell)] =
            price;
    }
}

/// The straight headings along which a cell with these free neighbours is a turn.
#[inline]
fn turns(free: u8) -> u8 {
    let toward = |eighths: u32| free.rotate_right(eighths);
    STRAIGHT & toward(4) & (toward(2) & !toward(3) | toward(6) & !toward(5))
}

/// Whether a neighbour is free and may cost more or less than a cell does.
#[inline(always)]
fn may_differ(own: u8, other: u8) -> bool {
    (other != WALL) & ((other != own) | (own == PRICED))
}

fn uneven(patch: &Patch) -> [u64; SIDE] {
    std::array::from_fn(|y| {
        let mut differs = [0; SIDE];
        for [dx, dy] in OFFSETS {
            let pairs =
                patch[y + 1][1..].iter().zip(&patch[y + (1 + dy) as usize][(1 + dx) as usize..]);
            for (differs, (&own, &other)) in differs.iter_mut().zip(pairs) {
                *differs |= u8::from(may_differ(own, other));
            }
        }
        differs.iter().rev().fold(0, |bits, &differs| bits << 1 | u64::from(differs))
    })
}

/// The lines of a patch, from the free cells of each of its rows or columns.
fn lines(free: &[u128; SIDE + 2]) -> [Line; SIDE] {
    let opens = |side: u128| side & !(side << 1);
    std::array::from_fn(|i| Line {
        walls: (!free[i + 1] >> 1) as u64,
        turns: (((opens(free[i]) | opens(free[i + 2])) & free[i + 1] << 1) >> 1) as u64,
    })
}
