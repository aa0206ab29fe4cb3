//! One version of a voxel map: a table of shared blocks.

use std::sync::Arc;

use super::Voxel;
use super::derived::Derived;
use crate::error::Error;
use crate::lattice::{Links, cells_in, is_inside, minus, plus};
use crate::query::Profile;
use crate::terrain::{CUSTOM_COST, FREE, Ground, WALL};

pub const SIDE: usize = 16;
const MAX_SIDE: usize = 1 << 16;
/// The most voxels in a map, with its sides rounded up to whole blocks.
const MAX_VOXELS: u64 = 1 << 32;
/// Classes from this number up stand for custom costs, which have no character.
pub const FIRST_CUSTOM: u8 = 128;

#[derive(Clone)]
pub struct Block {
    pub classes: [u8; SIDE * SIDE * SIDE],
    /// The wall bits along x, indexed by z and y. They include a border of one voxel around the
    /// block.
    walls: [[u32; SIDE + 2]; SIDE + 2],
}

/// Cloning it copies the table, never the voxels.
#[derive(Clone)]
pub struct Volume {
    pub sides: Voxel,
    /// The number of blocks along each axis.
    counts: [usize; 3],
    /// All blocks that no edit has touched share one allocation. Voxels off the map are `FREE`.
    pub blocks: Vec<Arc<Block>>,
    /// That allocation, and the number of blocks that no longer share it.
    open: Arc<Block>,
    pub written_blocks: usize,
    /// For each class, the number of voxels that have it and its cost.
    pub palette: [(u64, f64); 256],
    pub links: Arc<Links<3>>,
    pub version: u64,
    pub derived: Derived,
}

/// A voxel's index in its block.
#[inline(always)]
pub fn offset(voxel: Voxel) -> usize {
    voxel.iter().rev().fold(0, |offset, &at| offset * SIDE + at as usize % SIDE)
}

impl Volume {
    pub fn check_size(size @ [x, y, z]: [usize; 3]) -> Result<(), Error> {
        if !size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(Error::bad_input(format!(
                "the map is {x}x{y}x{z}; give it 1 to {MAX_SIDE} voxels a side"
            )));
        }
        let [a, b, c] = size.map(|side| side.next_multiple_of(SIDE) as u64);
        if a * b * c > MAX_VOXELS {
            return Err(Error::bad_input(format!(
                "the map is {x}x{y}x{z}, or {a}x{b}x{c} with each side rounded up to a multiple of \
                 {SIDE}, which is past the limit of {MAX_VOXELS} voxels; use larger voxels or split the map"
            )));
        }
        Ok(())
    }

    /// A volume with no walls.
    pub fn new(size: [usize; 3]) -> Result<Self, Error> {
        Self::check_size(size)?;
        let counts = size.map(|side| side.div_ceil(SIDE));
        let open = Block { classes: [FREE; SIDE * SIDE * SIDE], walls: [[0; SIDE + 2]; SIDE + 2] };
        let mut palette = [(0, 1.0); 256];
        palette[usize::from(FREE)].0 = size.iter().map(|&side| side as u64).product();
        let open = Arc::new(open);
        let blocks = vec![Arc::clone(&open); counts.iter().product()];
        let sides = size.map(|side| side as i32);
        let (written_blocks, links, version, derived) = Default::default();
        Ok(Self { sides, counts, blocks, open, written_blocks, palette, links, version, derived })
    }

    /// A snapshot with nothing derived from it, for a table or an index to hold.
    pub fn bare_copy(&self) -> Self {
        let (blocks, open, links) = (self.blocks.clone(), self.open.clone(), self.links.clone());
        Self { blocks, open, links, derived: Derived::default(), ..*self }
    }

    /// The first voxel of each block, in the order of `blocks`.
    pub fn origins(&self) -> impl Iterator<Item = Voxel> + use<> {
        let positions = cells_in([0; 3], self.counts.map(|count| count as i32 - 1));
        positions.map(|position| position.map(|at| at * SIDE as i32))
    }

    /// The first voxel of the block at an index.
    #[inline]
    pub fn origin(&self, index: usize) -> Voxel {
        let [columns, rows, _] = self.counts;
        [index % columns, index / columns % rows, index / columns / rows]
            .map(|at| (at * SIDE) as i32)
    }

    /// The index of the block at an offset of whole blocks, if that is on the map.
    #[inline]
    pub fn block_beside(&self, origin: Voxel, offset: Voxel) -> Option<usize> {
        let origin = plus(origin, offset.map(|blocks| blocks * SIDE as i32));
        is_inside(origin, self.sides).then(|| self.index(origin))
    }

    /// Takes the voxels and the links of another version. Returns each block that it replaces, with its index.
    pub fn catch_up(&mut self, other: &Self) -> Vec<(usize, Arc<Block>)> {
        (self.palette, self.links) = (other.palette, Arc::clone(&other.links));
        let pairs = self.blocks.iter_mut().zip(&other.blocks).enumerate();
        let changed = pairs.filter(|(_, (old, new))| !Arc::ptr_eq(old, new));
        changed
            .map(|(index, (old, new))| (index, std::mem::replace(old, Arc::clone(new))))
            .collect()
    }

    /// The units of work that `catch_up` takes.
    pub fn catch_up_work(&self) -> u64 {
        self.blocks.len() as u64 / 32
    }

    /// The index of the block that holds a voxel.
    #[inline(always)]
    pub fn index(&self, voxel: Voxel) -> usize {
        (0..3)
            .rev()
            .fold(0, |index, axis| index * self.counts[axis] + voxel[axis] as u32 as usize / SIDE)
    }

    #[inline(always)]
    pub fn class(&self, voxel: Voxel) -> u8 {
        self.blocks[self.index(voxel)].classes[offset(voxel)]
    }

    /// The classes from a voxel along x, to the end of its block.
    #[inline]
    pub fn row(&self, first: Voxel) -> &[u8] {
        let start = offset(first);
        &self.blocks[self.index(first)].classes[start..(start + 1).next_multiple_of(SIDE)]
    }

    #[inline]
    pub fn ground(&self, class: u8) -> Ground {
        Ground {
            class: if class < FIRST_CUSTOM { class } else { CUSTOM_COST },
            cost: self.palette[usize::from(class)].1,
        }
    }

    /// The walls in the 3x3x3 cube around a voxel, with one bit for each `neighbour_index`. Voxels
    /// off the map count as walls.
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

    /// The class for some terrain. A new custom cost takes a class that no voxel has.
    pub fn class_for(&mut self, ground: Ground) -> Result<u8, Error> {
        let custom =
            || (FIRST_CUSTOM..=u8::MAX).map(|class| (class, self.palette[usize::from(class)]));
        let class = match ground.class {
            CUSTOM_COST => custom()
                .find(|(_, entry)| entry.1 == ground.cost)
                .or_else(|| custom().find(|(_, entry)| entry.0 == 0))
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
        if !self.derived.indexes.is_empty() {
            let costs = [old, class].map(|class| self.ground(class).cost_for(&Profile::default()));
            self.derived.indexes.retain_mut(|index| index.record(voxel, costs));
        }
        self.palette[usize::from(old)].0 -= 1;
        self.palette[usize::from(class)].0 += 1;
        self.block_mut(index).classes[offset(voxel)] = class;
        if old == WALL || class == WALL {
            let side = SIDE as i32;
            let last =
                std::array::from_fn(|axis| (voxel[axis] + 1).min(self.sides[axis] - 1) / side);
            for origin in cells_in(voxel.map(|at| (at - 1).max(0) / side), last)
                .map(|position| position.map(|at| at * side))
            {
                let ([x, y, z], index) =
                    (minus(voxel, origin).map(|at| (at + 1) as usize), self.index(origin));
                self.block_mut(index).walls[z][y] ^= 1 << x;
            }
        }
    }

    fn block_mut(&mut self, index: usize) -> &mut Block {
        self.written_blocks += usize::from(Arc::ptr_eq(&self.blocks[index], &self.open));
        Arc::make_mut(&mut self.blocks[index])
    }

    /// Each voxel that is not `FREE`, block by block, with its class.
    pub fn non_free_voxels(&self) -> impl Iterator<Item = (Voxel, u8)> {
        let blocks =
            self.origins().zip(&self.blocks).filter(|(_, block)| !Arc::ptr_eq(block, &self.open));
        blocks
            .flat_map(|(origin, block)| {
                cells_in(origin, origin.map(|at| at + SIDE as i32 - 1)).zip(block.classes)
            })
            .filter(|&(_, class)| class != FREE)
    }
}
