//! One version of a grid: a table of shared chunks.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::Cell;
use super::any_angle::GridMesh;
use super::census::Census;
use super::chunk::{self, AREA, Chunk, Patch, Prices, SHIFT, SIDE};
use super::hpa::Hierarchies;
use super::indexes::Indexes;
use super::labels::Labels;
use super::moves::Rule;
use super::regions::Regions;
use super::views::Views;
use crate::error::Error;
use crate::lattice::{Lattice, Links};
use crate::terrain::{Ground, PRICED, WALL};

/// The longest side of a grid.
pub const MAX_SIDE: usize = 1 << 20;
/// The most cells of a grid, its sides rounded up to whole chunks.
const MAX_CELLS: usize = 1 << 30;

/// Cloning it copies the table, never the cells.
#[derive(Clone)]
pub struct Layout {
    pub width: i32,
    pub height: i32,
    /// Row by row, inside a ring of solid chunks that ends every scan.
    pub chunks: Vec<Arc<Chunk>>,
    /// Chunks in one row of the table.
    pub stride: usize,
    pub census: Census,
    /// The number of edits since the grid was built.
    pub version: u64,
    /// For the rules that cannot squeeze between walls, and for the one that can.
    pub regions: [OnceLock<Regions>; 2],
    /// They hold for this version alone.
    pub indexes: Vec<Indexes>,
    pub hierarchies: Hierarchies,
    pub links: Arc<Links<2>>,
    pub labels: Labels,
    pub views: Views,
    /// It holds for these cells alone.
    pub mesh: OnceLock<Arc<GridMesh>>,
}

impl Layout {
    /// Builds a grid from the class of each cell, and the price of each that is `PRICED`.
    pub fn new(
        width: usize,
        height: usize,
        class: impl FnMut(Cell) -> Result<u8, Error>,
        price: impl FnMut(Cell) -> f64,
    ) -> Result<Self, Error> {
        check_size(width, height)?;
        let (stride, rows) = (width.div_ceil(SIDE) + 2, height.div_ceil(SIDE) + 2);
        let solid = Arc::new(Chunk::new(&[[WALL; SIDE + 2]; SIDE + 2], None));
        let mut layout = Self {
            width: width as i32,
            height: height as i32,
            chunks: vec![solid; stride * rows],
            stride,
            census: Census::new(),
            version: 0,
            regions: Default::default(),
            indexes: Vec::new(),
            hierarchies: Hierarchies::default(),
            links: Arc::default(),
            labels: Labels::default(),
            views: Views::default(),
            mesh: OnceLock::new(),
        };
        let origins: Vec<_> = layout.origins().collect();
        layout.install(&origins, layout.build(&origins, class, price)?);
        layout.census.sum_up(&layout.chunks);
        layout.regions(Rule::Never);
        Ok(layout)
    }

    /// The chunks with these top-left cells. Those of one class throughout are shared.
    pub fn build(
        &self,
        origins: &[Cell],
        mut class: impl FnMut(Cell) -> Result<u8, Error>,
        mut price: impl FnMut(Cell) -> f64,
    ) -> Result<Vec<Arc<Chunk>>, Error> {
        // By class, and by the part of the patch that is on the map.
        let mut plain = FxHashMap::default();
        let chunk = |&origin @ [left, top]: &Cell| {
            let on_map = |start: i32, end: i32| {
                usize::from(start == 0)..(SIDE + 2).min((end - start + 1) as usize)
            };
            let (xs, ys) = (on_map(left, self.width), on_map(top, self.height));
            let mut patch = [[WALL; SIDE + 2]; SIDE + 2];
            for y in ys.clone() {
                for x in xs.clone() {
                    patch[y][x] = class([left + x as i32 - 1, top + y as i32 - 1])?;
                }
            }
            let (first, prices) = (patch[1][1], read_prices(origin, &patch, &mut price));
            let is_plain = first != PRICED
                && patch[ys.clone()]
                    .iter()
                    .all(|row| row[xs.clone()] == [first; SIDE + 2][xs.clone()]);
            let new = || Arc::new(Chunk::new(&patch, prices));
            Ok(if is_plain {
                Arc::clone(plain.entry((first, xs, ys)).or_insert_with(new))
            } else {
                new()
            })
        };
        origins.iter().map(chunk).collect()
    }

    /// Puts chunks in their places and counts them.
    pub fn install(&mut self, origins: &[Cell], chunks: Vec<Arc<Chunk>>) {
        let old: Vec<_> =
            origins.iter().map(|&at| Arc::clone(&self.chunks[self.chunk_index(at)])).collect();
        self.census.count_chunks(&old, -1);
        self.census.count_chunks(&chunks, 1);
        for (&origin, chunk) in origins.iter().zip(chunks) {
            let index = self.chunk_index(origin);
            self.chunks[index] = chunk;
        }
    }

    /// Makes the census that of a fresh copy, whatever edits led here.
    pub fn recount(&mut self) {
        self.census = Census::new();
        self.census.count_chunks(&self.chunks, 1);
        self.census.sum_up(&self.chunks);
    }

    #[inline]
    pub fn regions(&self, rule: Rule) -> &Regions {
        let squeezes = rule == Rule::Always;
        self.regions[usize::from(squeezes)].get_or_init(|| Regions::new(self, squeezes))
    }

    /// The top-left cell of each chunk.
    pub fn origins(&self) -> impl Iterator<Item = Cell> + use<> {
        origins(0..self.width, 0..self.height)
    }

    /// Every cell, in order of id.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| [x, y]))
    }

    pub fn area(&self) -> usize {
        self.width as usize * self.height as usize
    }

    /// A cell's number, counting row by row.
    #[inline(always)]
    pub fn id(&self, [x, y]: Cell) -> u32 {
        (y * self.width + x) as u32
    }

    #[inline(always)]
    pub fn cell(&self, id: u32) -> Cell {
        [(id % self.width as u32) as i32, (id / self.width as u32) as i32]
    }

    #[inline(always)]
    pub fn contains(&self, [x, y]: Cell) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    #[inline(always)]
    pub fn chunk_index(&self, [x, y]: Cell) -> usize {
        (((y >> SHIFT) + 1) as u32 as usize) * self.stride + ((x >> SHIFT) + 1) as u32 as usize
    }

    /// The top-left cell of the chunk at an index.
    pub fn origin(&self, index: usize) -> Cell {
        [index % self.stride, index / self.stride].map(|place| (place as i32 - 1) << SHIFT)
    }

    #[inline(always)]
    pub fn chunk(&self, cell: Cell) -> &Chunk {
        &self.chunks[self.chunk_index(cell)]
    }

    #[inline(always)]
    pub fn class(&self, cell: Cell) -> u8 {
        self.chunk(cell).classes[chunk::offset(cell)]
    }

    /// The set of a cell's free neighbours.
    #[inline(always)]
    pub fn around(&self, cell: Cell) -> usize {
        usize::from(self.chunk(cell).around[chunk::offset(cell)])
    }

    /// The cost of entering a free cell.
    #[inline(always)]
    pub fn cost(&self, cell: Cell) -> f64 {
        self.chunk(cell).cost(chunk::offset(cell))
    }

    #[inline]
    pub fn ground(&self, cell: Cell) -> Ground {
        Ground { class: self.class(cell), cost: self.cost(cell) }
    }
}

impl Lattice<2> for Layout {
    #[inline(always)]
    fn sides(&self) -> Cell {
        [self.width, self.height]
    }

    #[inline(always)]
    fn cost_of(&self, cell: Cell) -> f64 {
        if self.class(cell) == WALL { f64::INFINITY } else { self.cost(cell) }
    }
}

fn check_size(width: usize, height: usize) -> Result<(), Error> {
    let padded = |side: usize| side.next_multiple_of(SIDE) as u64;
    if width == 0 || height == 0 {
        Err(Error::bad_input(format!("the grid is {width}x{height}; give it at least one cell")))
    } else if width.max(height) > MAX_SIDE || padded(width) * padded(height) > MAX_CELLS as u64 {
        Err(Error::bad_input(format!(
            "the grid is {width}x{height}, past the limit of {MAX_SIDE} cells a side and \
             {MAX_CELLS} in all; use larger cells or split the map"
        )))
    } else {
        Ok(())
    }
}

/// The top-left cell of each chunk that a rectangle touches.
pub fn origins(xs: Range<i32>, ys: Range<i32>) -> impl Iterator<Item = Cell> {
    let starts = |range: Range<i32>| (range.start >> SHIFT << SHIFT..range.end).step_by(SIDE);
    starts(ys).flat_map(move |y| starts(xs.clone()).map(move |x| [x, y]))
}

fn read_prices(
    [left, top]: Cell,
    patch: &Patch,
    price: &mut impl FnMut(Cell) -> f64,
) -> Option<Prices> {
    patch.as_flattened().contains(&PRICED).then(|| {
        Arc::new(std::array::from_fn::<_, AREA, _>(|offset| {
            let (x, y) = (offset % SIDE, offset / SIDE);
            if patch[y + 1][x + 1] == PRICED {
                price([left + x as i32, top + y as i32])
            } else {
                1.0
            }
        }))
    })
}
