//! A 64x64 square of a grid, with the tables that searches read.

use std::sync::Arc;

use super::bit_lines::{BitLine, BitLines, locate};
use super::heading::STRAIGHT;
use crate::grid::Cell;
use crate::lattice::OFFSETS;
use crate::terrain::{self, CUSTOM_COST, WALL};

pub const SHIFT: u32 = 6;
pub const SIDE: usize = 1 << SHIFT;
pub const AREA: usize = SIDE * SIDE;

/// The classes of a chunk and of the ring of cells around it.
pub type Patch = [[u8; SIDE + 2]; SIDE + 2];
pub type CustomCosts = Arc<[f64; AREA]>;

/// A cell's index in the tables of its chunk.
#[inline(always)]
pub fn offset([x, y]: Cell) -> usize {
    y as usize % SIDE * SIDE + x as usize % SIDE
}

/// Nothing here depends on a query's options, or on cells more than one move outside the chunk.
#[derive(Clone)]
pub struct Chunk {
    /// The walls and jump points of each row and column. A jump point has a forced neighbour: a
    /// wall at either side has just ended, and the cell before it is free.
    pub lines: BitLines,
    /// The set of free neighbours of each cell.
    pub free_neighbours: [u8; AREA],
    pub classes: [u8; AREA],
    /// By row, the cells with a free neighbour that may cost more or less than they do.
    pub cost_borders: [u64; SIDE],
    /// The costs of the `CUSTOM_COST` cells.
    pub custom_costs: Option<CustomCosts>,
}

impl Chunk {
    pub fn new(patch: &Patch, custom_costs: Option<CustomCosts>) -> Self {
        let free = patch.map(|row| row.map(|class| u8::from(class != WALL)));
        let mut chunk = Self {
            lines: [[BitLine { walls: 0, jump_points: 0 }; SIDE]; 4],
            free_neighbours: [0; AREA],
            cost_borders: cost_borders(patch),
            classes: [WALL; AREA],
            custom_costs,
        };
        for y in 0..SIDE {
            chunk.classes[y * SIDE..][..SIDE].copy_from_slice(&patch[y + 1][1..=SIDE]);
            for (heading, [dx, dy]) in OFFSETS.into_iter().enumerate() {
                let neighbours = &free[y + (1 + dy) as usize][(1 + dx) as usize..];
                for (set, free) in
                    chunk.free_neighbours[y * SIDE..][..SIDE].iter_mut().zip(neighbours)
                {
                    *set |= free << heading;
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
        match (self.classes[offset], &self.custom_costs) {
            (CUSTOM_COST, Some(custom_costs)) => custom_costs[offset],
            (class, _) => terrain::cost(class),
        }
    }

    /// The rows, from west to east.
    #[inline]
    pub fn rows(&self) -> &[BitLine; SIDE] {
        &self.lines[0]
    }

    /// The number of cells of each class.
    pub fn class_counts(&self) -> [u16; 256] {
        // With four tables, a run of cells of one class does not wait on a single counter.
        let mut parts = [[0_u16; 256]; 4];
        for classes in self.classes.as_chunks::<4>().0 {
            parts.iter_mut().zip(classes).for_each(|(part, &class)| part[usize::from(class)] += 1);
        }
        std::array::from_fn(|class| parts.iter().map(|part| part[class]).sum())
    }

    pub fn is_solid(&self) -> bool {
        self.rows().iter().all(|row| row.walls == u64::MAX)
    }

    /// A cell's share of [`CellStats`](super::stats::CellStats): the number of straight headings along
    /// which it is a jump point, the number along which it faces a wall, and 1 if it is a wall with
    /// no wall beside it.
    #[inline]
    pub fn wall_shapes(&self, offset: usize) -> [u8; 3] {
        let (free_neighbours, is_free) =
            (self.free_neighbours[offset], u8::from(self.classes[offset] != WALL));
        let [jump_points, walls] = [forced_headings(free_neighbours), !free_neighbours & STRAIGHT]
            .map(|set| set.count_ones() as u8 * is_free);
        [jump_points, walls, u8::from(free_neighbours == u8::MAX) & !is_free]
    }

    /// Updates every table for one cell. `class` gives the class at an offset from that cell.
    #[inline]
    pub fn rewrite(&mut self, cell: Cell, class: impl Fn([i32; 2]) -> u8) {
        let (own, neighbours) = (class([0, 0]), OFFSETS.map(&class));
        let free_neighbours =
            neighbours.iter().rev().fold(0, |set, &other| set << 1 | u8::from(other != WALL));
        let put =
            |bits: &mut u64, bit: i32, value| *bits = *bits & !(1 << bit) | u64::from(value) << bit;
        (self.classes[offset(cell)], self.free_neighbours[offset(cell)]) = (own, free_neighbours);
        let is_border = neighbours.iter().fold(false, |any, &other| any | may_differ(own, other));
        put(&mut self.cost_borders[cell[1] as usize % SIDE], cell[0] % SIDE as i32, is_border);
        for heading in [0, 2, 4, 6] {
            let (side, across, bit) = locate(cell, heading);
            let line = &mut self.lines[side][across];
            put(&mut line.walls, bit, own == WALL);
            put(&mut line.jump_points, bit, forced_headings(free_neighbours) >> heading & 1 != 0);
        }
    }

    pub fn set_custom_cost(&mut self, cell: Cell, cost: f64) {
        let costs = self.custom_costs.get_or_insert_with(|| Arc::new([1.0; AREA]));
        Arc::make_mut(costs)[offset(cell)] = cost;
    }
}

/// The straight headings along which a cell with these free neighbours has a forced neighbour.
#[inline]
fn forced_headings(free: u8) -> u8 {
    let toward = |eighths: u32| free.rotate_right(eighths);
    STRAIGHT & toward(4) & (toward(2) & !toward(3) | toward(6) & !toward(5))
}

/// Whether a neighbour is free and may cost more or less than a cell does.
#[inline(always)]
fn may_differ(own: u8, other: u8) -> bool {
    (other != WALL) & ((other != own) | (own == CUSTOM_COST))
}

fn cost_borders(patch: &Patch) -> [u64; SIDE] {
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

/// The bit lines of a patch, given the free cells of each of its rows or columns.
fn lines(free: &[u128; SIDE + 2]) -> [BitLine; SIDE] {
    let opens = |side: u128| side & !(side << 1);
    std::array::from_fn(|i| BitLine {
        walls: (!free[i + 1] >> 1) as u64,
        jump_points: (((opens(free[i]) | opens(free[i + 2])) & free[i + 1] << 1) >> 1) as u64,
    })
}
