//! One version of a voxel map: a table of shared blocks.

use std::sync::Arc;

use super::Voxel;
use crate::error::Error;
use crate::lattice::{Links, each_in, minus};
use crate::terrain::{FREE, Ground, PRICED, WALL};

const SIDE: usize = 16;
const MAX_SIDE: usize = 1 << 16;
/// The most voxels, the sides rounded up to whole blocks.
const MAX_VOXELS: u64 = 1 << 32;
/// Classes from here on stand for costs that have no character.
pub const FIRST_PRICED: u8 = 128;

#[derive(Clone)]
pub struct Block {
    pub classes: [u8; SIDE * SIDE * SIDE],
    /// By z and y, a bit for each x that is a wall, with one more voxel on every side.
    walls: [[u32; SIDE + 2]; SIDE + 2],
}

/// Cloning it copies the table, never the voxels.
#[derive(Clone)]
pub struct Volume {
    pub sides: Voxel,
    /// Blocks along each axis.
    counts: [usize; 3],
    /// Those that no edit has come near are one and the same. Off the map they hold `FREE`.
    pub blocks: Vec<Arc<Block>>,
    /// By class, how many voxels have it and what it costs.
    pub palette: [(u64, f64); 256],
    pub links: Arc<Links<3>>,
    pub version: u64,
}

#[inline(always)]
fn offset(voxel: Voxel) -> usize {
    voxel.iter().rev().fold(0, |offset, &at| offset * SIDE + at as usize % SIDE)
}

impl Volume {
    /// Free throughout.
    pub fn new(size @ [x, y, z]: [usize; 3]) -> Result<Self, Error> {
        let counts = size.map(|side| side.div_ceil(SIDE));
        let fits = size.iter().all(|side| (1..=MAX_SIDE).contains(side))
            && counts.iter().map(|&count| (count * SIDE) as u64).product::<u64>() <= MAX_VOXELS;
        if !fits {
            return Err(Error::bad_input(format!(
                "the map is {x}x{y}x{z}; give it 1 to {MAX_SIDE} voxels a side, and at most {MAX_VOXELS} in all"
            )));
        }
        let open = Block { classes: [FREE; SIDE * SIDE * SIDE], walls: [[0; SIDE + 2]; SIDE + 2] };
        let mut palette = [(0, 1.0); 256];
        palette[usize::from(FREE)].0 = size.iter().map(|&side| side as u64).product();
        let blocks = std::iter::repeat_n(Arc::new(open), counts.iter().product()).collect();
        Ok(Self {
            sides: size.map(|side| side as i32),
            counts,
            blocks,
            palette,
            links: Arc::default(),
            version: 0,
        })
    }

    #[inline(always)]
    fn index(&self, voxel: Voxel) -> usize {
        (0..3)
            .rev()
            .fold(0, |index, axis| index * self.counts[axis] + voxel[axis] as u32 as usize / SIDE)
    }

    #[inline(always)]
    pub fn class(&self, voxel: Voxel) -> u8 {
        self.blocks[self.index(voxel)].classes[offset(voxel)]
    }

    pub fn ground(&self, class: u8) -> Ground {
        Ground {
            class: if class < FIRST_PRICED { class } else { PRICED },
            cost: self.palette[usize::from(class)].1,
        }
    }

    /// The walls in the 3x3x3 cube around a voxel, by their places in it. What is off the map counts too.
    #[inline(always)]
    pub fn walls_around(&self, voxel: Voxel) -> u32 {
        const FIRST_LAYERS: [u32; 3] = [0o111_111_111, 0o007_007_007, 0o000_000_777];
        let (block, [x, y, z]) =
            (&self.blocks[self.index(voxel)], voxel.map(|at| at as usize % SIDE));
        let inside = (0..9).fold(0, |walls, row| {
            walls | (block.walls[z + row / 3][y + row % 3] >> x & 7) << (3 * row)
        });
        (0..3).fold(inside, |walls, axis| {
            let (first, last) = (FIRST_LAYERS[axis], FIRST_LAYERS[axis] << [2, 6, 18][axis]);
            walls
                | if voxel[axis] == 0 { first } else { 0 }
                | if voxel[axis] == self.sides[axis] - 1 { last } else { 0 }
        })
    }

    /// The class that stands for some ground.
    pub fn class_for(&mut self, ground: Ground) -> Result<u8, Error> {
        let priced =
            || (FIRST_PRICED..=u8::MAX).map(|class| (class, self.palette[usize::from(class)]));
        let class = match ground.class {
            PRICED => priced()
                .find(|(_, entry)| entry.1 == ground.cost)
                .or_else(|| priced().find(|(_, entry)| entry.0 == 0))
                .map(|found| found.0),
            class => Some(class),
        };
        let class = class.ok_or_else(|| {
            Error::bad_input("the voxels have 128 different costs beyond 1 to 9, which is the limit; round the costs")
        })?;
        self.palette[usize::from(class)].1 = ground.cost;
        Ok(class)
    }

    pub fn write(&mut self, voxel: Voxel, class: u8) {
        let (old, index) = (self.class(voxel), self.index(voxel));
        if old == class {
            return;
        }
        self.palette[usize::from(old)].0 -= 1;
        self.palette[usize::from(class)].0 += 1;
        Arc::make_mut(&mut self.blocks[index]).classes[offset(voxel)] = class;
        if old == WALL || class == WALL {
            let side = SIDE as i32;
            let last =
                std::array::from_fn(|axis| (voxel[axis] + 1).min(self.sides[axis] - 1) / side);
            for origin in each_in(voxel.map(|at| (at - 1).max(0) / side), last)
                .map(|place| place.map(|at| at * side))
            {
                let ([x, y, z], index) =
                    (minus(voxel, origin).map(|at| (at + 1) as usize), self.index(origin));
                Arc::make_mut(&mut self.blocks[index]).walls[z][y] ^= 1 << x;
            }
        }
    }

    /// Each voxel that is not `FREE`, block by block, with its class.
    pub fn marked(&self) -> impl Iterator<Item = (Voxel, u8)> {
        let side = SIDE as i32;
        let places = each_in([0; 3], self.counts.map(|count| count as i32 - 1));
        let blocks = places
            .zip(&self.blocks)
            .filter(|(_, block)| block.classes != [FREE; SIDE * SIDE * SIDE]);
        blocks
            .flat_map(move |(place, block)| {
                each_in(place.map(|at| at * side), place.map(|at| at * side + side - 1))
                    .zip(block.classes)
            })
            .filter(|&(_, class)| class != FREE)
    }
}
