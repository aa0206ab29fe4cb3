//! One version of a grid: a table of shared chunks.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Cell;
use super::census::Census;
use super::chunk::{self, AREA, Chunk, Patch, Prices, SHIFT, SIDE};
use super::indexes::Indexes;
use super::moves::Rule;
use super::regions::Regions;
use super::terrain::{PRICED, WALL};
use crate::error::Error;

/// The longest side of a grid.
const MAX_SIDE: usize = 1 << 20;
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
    regions: [OnceLock<Regions>; 2],
    /// They hold for this version alone.
    pub indexes: Vec<Indexes>,
}

impl Layout {
    /// Builds a grid from the class of each cell, and the price of each that is `PRICED`.
    pub fn new(
        width: usize,
        height: usize,
        mut class: impl FnMut(Cell) -> Result<u8, Error>,
        mut price: impl FnMut(Cell) -> f64,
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
        };
        // Chunks of one class throughout are built once and shared.
        let mut plain: Vec<(Arc<Chunk>, u64)> = Vec::new();
        for origin in layout.origins() {
            let patch = layout.read_patch(origin, &mut class)?;
            let prices = read_prices(origin, &patch, &mut price);
            let first = patch[0][0];
            let is_plain = prices.is_none() && patch == [[first; SIDE + 2]; SIDE + 2];
            let index = layout.chunk_index(origin);
            match plain.iter_mut().find(|(chunk, _)| is_plain && chunk.classes[0] == first) {
                Some((chunk, copies)) => {
                    layout.chunks[index] = Arc::clone(chunk);
                    *copies += 1;
                }
                None => {
                    let chunk = Arc::new(Chunk::new(&patch, prices));
                    layout.census.add(&chunk, 1);
                    plain.extend(is_plain.then(|| (Arc::clone(&chunk), 0)));
                    layout.chunks[index] = chunk;
                }
            }
        }
        plain.iter().for_each(|(chunk, copies)| layout.census.add(chunk, *copies));
        layout.census.sum_up();
        layout.regions(Rule::Never);
        Ok(layout)
    }

    /// The chunks that replace this version's when a rectangle gets new classes.
    pub fn repainted(
        &self,
        xs: Range<i32>,
        ys: Range<i32>,
        mut class: impl FnMut(Cell) -> Result<u8, Error>,
    ) -> Result<Vec<(usize, Chunk)>, Error> {
        let with_ring =
            |range: &Range<i32>, end: i32| (range.start - 1).max(0)..(range.end + 1).min(end);
        let mut class = |cell @ [x, y]: Cell| {
            if xs.contains(&x) && ys.contains(&y) { class(cell) } else { Ok(self.class(cell)) }
        };
        origins(with_ring(&xs, self.width), with_ring(&ys, self.height))
            .map(|origin| {
                let patch = self.read_patch(origin, &mut class)?;
                Ok((
                    self.chunk_index(origin),
                    Chunk::new(&patch, self.chunk(origin).prices.clone()),
                ))
            })
            .collect()
    }

    /// Makes the next version.
    pub fn replace(&mut self, chunks: Vec<(usize, Chunk)>) {
        for (index, chunk) in chunks {
            self.census.remove(&self.chunks[index]);
            self.census.add(&chunk, 1);
            self.chunks[index] = Arc::new(chunk);
        }
        self.census.sum_up();
        self.version += 1;
        self.regions = Default::default();
        self.indexes.clear();
    }

    /// Forgets the prices that edits have removed, so that the census is that of a fresh copy.
    pub fn recount(&mut self) {
        let mut census = Census::new();
        self.origins().for_each(|origin| census.add(self.chunk(origin), 1));
        census.sum_up();
        self.census = census;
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

    fn read_patch(
        &self,
        [left, top]: Cell,
        class: &mut impl FnMut(Cell) -> Result<u8, Error>,
    ) -> Result<Patch, Error> {
        let mut patch = [[WALL; SIDE + 2]; SIDE + 2];
        let span = |start: i32, end: i32| (start - 1).max(0)..(start + SIDE as i32 + 1).min(end);
        for y in span(top, self.height) {
            let row = &mut patch[(y - top + 1) as usize];
            for x in span(left, self.width) {
                row[(x - left + 1) as usize] = class([x, y])?;
            }
        }
        Ok(patch)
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
fn origins(xs: Range<i32>, ys: Range<i32>) -> impl Iterator<Item = Cell> {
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
