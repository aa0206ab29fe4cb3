//! How far each part of the map is from a wall, on a coarse grid of blocks.
//!
//! It tells at once that most motions are free, and where the vehicle cannot be at all.

use std::f64::consts::SQRT_2;

use wayfare::Cell;

use crate::footprint::Footprint;
use crate::motion::Point;
use crate::walls::Walls;

/// The most blocks away that a wall is looked for.
const MAX_REACH: usize = 24;
/// The inscribed circle's radius is at least this many blocks, unless a block is one cell.
const BLOCKS_IN_RADIUS: f64 = 2.5;

#[derive(Clone)]
pub struct Clearance {
    /// The side of a block, in cells.
    pub side: usize,
    pub size: [usize; 2],
    reach: usize,
    /// For each block, how many blocks along its row the nearest one with a wall is.
    across: Vec<u8>,
    /// For each block, the square of the distance to the nearest one with a wall.
    squares: Vec<u16>,
    /// The blocks that a thin wall touches, the last first.
    thin: Vec<usize>,
}

impl Clearance {
    /// Nothing is measured yet.
    pub fn new(walls: &Walls, footprint: &Footprint) -> Self {
        let side = ((footprint.inscribed / BLOCKS_IN_RADIUS) as usize).max(1);
        let size = [walls.grid.width(), walls.grid.height()].map(|cells| cells.div_ceil(side));
        let reach = ((1.5 * footprint.circumscribed) as usize / side + 4).min(MAX_REACH);
        let block = |[x, y]: Cell| y as usize / side * size[0] + x as usize / side;
        let mut thin = Vec::from_iter(walls.thin_walls().map(|(cell, _)| block(cell)));
        thin.sort_unstable_by(|a, b| b.cmp(a));
        Self { side, size, reach, across: Vec::new(), squares: Vec::new(), thin }
    }

    pub fn blocks(&self) -> usize {
        self.size[0] * self.size[1]
    }

    pub fn is_measured(&self) -> bool {
        self.squares.len() == self.blocks()
    }

    /// Measures one row of blocks, and returns the work done.
    pub fn advance(&mut self, walls: &Walls) -> u64 {
        if self.across.len() < self.blocks() {
            self.measure_across(walls)
        } else {
            self.measure_down()
        }
        let cells = (self.size[0] * self.side * self.side) as u64;
        1 + self.size[0] as u64 / 8 + cells * walls.slowness / 256
    }

    fn measure_across(&mut self, walls: &Walls) {
        let (start, side, [columns, _]) = (self.across.len(), self.side, self.size);
        self.across.resize(start + columns, self.reach as u8);
        let (row, top) = (&mut self.across[start..], start / columns * side);
        for x in (0..columns * side).step_by(64) {
            let count = (columns * side - x).min(64) as u32;
            let words = (top..top + side)
                .map(|y| walls.grid.blocked_bits([x as i32, y as i32], count, &walls.profile));
            let mut bits = words.fold(0, |all, word| all | word);
            while bits != 0 {
                row[(x + bits.trailing_zeros() as usize) / side] = 0;
                bits &= bits - 1;
            }
        }
        while let Some(block) = self.thin.pop_if(|block| *block < start + columns) {
            row[block - start] = 0;
        }
        // Beyond both ends is the edge of the map.
        let spread = |last: u8, steps: &mut u8| {
            *steps = (last + 1).min(*steps);
            *steps
        };
        row.iter_mut().fold(0, spread);
        row.iter_mut().rfold(0, spread);
    }

    fn measure_down(&mut self) {
        let (start, [columns, rows]) = (self.squares.len(), self.size);
        let y = start / columns;
        self.squares.resize(start + columns, (y + 1).min(rows - y).min(self.reach).pow(2) as u16);
        for other in y.saturating_sub(self.reach)..(y + self.reach).min(rows) {
            let down = other.abs_diff(y).pow(2) as u16;
            for (square, &across) in
                self.squares[start..].iter_mut().zip(&self.across[other * columns..])
            {
                *square = (u16::from(across) * u16::from(across) + down).min(*square);
            }
        }
    }

    /// The block that a point is in, if it is on the map.
    #[inline]
    pub fn block_at(&self, point: Point) -> Option<usize> {
        let [x, y] = point.map(|at| at / self.side as f64);
        let is_inside =
            x >= 0.0 && y >= 0.0 && (x as usize) < self.size[0] && (y as usize) < self.size[1];
        is_inside.then(|| y as usize * self.size[0] + x as usize)
    }

    /// The cells from the centre of a block to that of the nearest one with a wall, or fewer if that is out of reach.
    #[inline]
    pub fn of_block(&self, block: usize) -> f64 {
        f64::from(self.squares[block]).sqrt() * self.side as f64
    }

    /// Two points of two blocks are at most this much nearer or farther than the centres.
    #[inline]
    fn slack(&self) -> f64 {
        SQRT_2 * self.side as f64
    }

    /// No wall is nearer to a point than this. It is 0 or less until that part is measured.
    #[inline]
    pub fn at_least(&self, point: Point) -> f64 {
        let block = self.block_at(point).filter(|&block| block < self.squares.len());
        block.map_or(0.0, |block| self.of_block(block) - self.slack())
    }

    /// Whether every point of a block is nearer to a wall than this, which is at most the inscribed radius.
    #[inline]
    pub fn is_all_within(&self, block: usize, radius: f64) -> bool {
        usize::from(self.squares[block]) < self.reach * self.reach
            && self.of_block(block) + self.slack() < radius
    }
}
