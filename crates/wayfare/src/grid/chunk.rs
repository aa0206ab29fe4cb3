//! A 64x64 square of a grid, with the tables that searches read.

use std::sync::Arc;

use super::Cell;
use super::lines::{Line, Lines};
use super::moves::{OFFSETS, STRAIGHT};
use super::pieces::Pieces;
use super::terrain::{self, PRICED, WALL};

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
pub struct Chunk {
    /// A turn is where a wall at either side has just ended, and the cell before is free.
    pub lines: Lines,
    pub pieces: Pieces,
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
            pieces: Pieces::default(),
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
        chunk.pieces = Pieces::new(&chunk.lines[0]);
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

    /// In how many places a straight run over free cells meets a turn, and in how many a wall.
    pub fn stops(&self) -> [u64; 2] {
        let turns = self.lines.iter().flatten().map(|line| (line.turns & !line.walls).count_ones());
        let free = self.around.iter().zip(&self.classes).filter(|&(_, &class)| class != WALL);
        let walls = free.map(|(around, _)| (!around & STRAIGHT).count_ones());
        [turns.sum::<u32>().into(), walls.sum::<u32>().into()]
    }
}

fn uneven(patch: &Patch) -> [u64; SIDE] {
    std::array::from_fn(|y| {
        let mut differs = [0; SIDE];
        for [dx, dy] in OFFSETS {
            let pairs =
                patch[y + 1][1..].iter().zip(&patch[y + (1 + dy) as usize][(1 + dx) as usize..]);
            for (differs, (&own, &other)) in differs.iter_mut().zip(pairs) {
                *differs |= u8::from((other != WALL) & ((other != own) | (own == PRICED)));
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
