//! The cells of a grid, as a table of shared chunks.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::chunk::{AREA, Chunk, CustomCosts, Patch, SHIFT, SIDE, offset};
use super::labels::Labels;
use super::rectangle::Rectangle;
use super::stats::CellStats;
use crate::error::Error;
use crate::grid::Cell;
use crate::lattice::Lattice;
use crate::terrain::{CUSTOM_COST, Ground, WALL};

/// The longest side of a grid.
pub const MAX_SIDE: usize = 1 << 20;
/// The most cells of a grid, its sides rounded up to whole chunks.
const MAX_CELLS: usize = 1 << 30;

/// A clone copies the table of chunks, never the cells.
#[derive(Clone)]
pub struct CellStorage {
    pub width: i32,
    pub height: i32,
    /// Row by row. A ring of solid chunks surrounds the map, so that every scan ends at a wall.
    pub chunks: Vec<Arc<Chunk>>,
    /// Chunks in one row of the table.
    pub stride: usize,
    pub stats: CellStats,
    pub labels: Labels,
}

impl CellStorage {
    /// Takes the class of each cell, and the custom cost of each cell whose class is `CUSTOM_COST`.
    pub fn new(
        width: usize,
        height: usize,
        class: impl FnMut(Cell) -> Result<u8, Error>,
        cost: impl FnMut(Cell) -> f64,
    ) -> Result<Self, Error> {
        let mut storage = Self::solid(width, height)?;
        let origins: Vec<_> = storage.origins().collect();
        storage.install(&origins, storage.build(&origins, class, cost)?);
        storage.stats.update_totals(&storage.chunks);
        Ok(storage)
    }

    /// Nothing but walls.
    pub fn solid(width: usize, height: usize) -> Result<Self, Error> {
        Self::check_size(width, height)?;
        let (stride, rows) = (width.div_ceil(SIDE) + 2, height.div_ceil(SIDE) + 2);
        let solid = Arc::new(Chunk::new(&[[WALL; SIDE + 2]; SIDE + 2], None));
        Ok(Self {
            width: width as i32,
            height: height as i32,
            chunks: vec![solid; stride * rows],
            stride,
            stats: CellStats::new(),
            labels: Labels::default(),
        })
    }

    pub fn check_size(width: usize, height: usize) -> Result<(), Error> {
        let padded = |side: usize| side.next_multiple_of(SIDE) as u64;
        let problem = if width == 0 || height == 0 {
            "; give it at least one cell".to_owned()
        } else if width.max(height) > MAX_SIDE || padded(width) * padded(height) > MAX_CELLS as u64
        {
            format!(
                ", past the limit of {MAX_SIDE} cells a side and {MAX_CELLS} in all, with each \
                 side rounded up to a multiple of {SIDE}; use larger cells or split the map"
            )
        } else {
            return Ok(());
        };
        Err(Error::bad_input(format!("the grid is {width}x{height}{problem}")))
    }

    /// Builds the chunks with these top-left cells. Equal chunks of a single class are shared.
    pub fn build(
        &self,
        origins: &[Cell],
        mut class: impl FnMut(Cell) -> Result<u8, Error>,
        mut cost: impl FnMut(Cell) -> f64,
    ) -> Result<Vec<Arc<Chunk>>, Error> {
        // The key is the class, and the part of the patch that is on the map.
        let mut shared = FxHashMap::default();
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
            let (first, custom_costs) = (patch[1][1], read_custom_costs(origin, &patch, &mut cost));
            let is_one_class = first != CUSTOM_COST
                && patch[ys.clone()]
                    .iter()
                    .all(|row| row[xs.clone()] == [first; SIDE + 2][xs.clone()]);
            let new = || Arc::new(Chunk::new(&patch, custom_costs));
            Ok(if is_one_class {
                Arc::clone(shared.entry((first, xs, ys)).or_insert_with(new))
            } else {
                new()
            })
        };
        origins.iter().map(chunk).collect()
    }

    /// Replaces the chunks at these origins, and counts the change in the statistics.
    pub fn install(&mut self, origins: &[Cell], chunks: Vec<Arc<Chunk>>) {
        let old: Vec<_> =
            origins.iter().map(|&at| Arc::clone(&self.chunks[self.chunk_index(at)])).collect();
        self.stats.count_chunks(&old, -1);
        self.stats.count_chunks(&chunks, 1);
        for (&origin, chunk) in origins.iter().zip(chunks) {
            let index = self.chunk_index(origin);
            self.chunks[index] = chunk;
        }
    }

    /// Sets the ground of a cell, and updates its tables and those of its neighbours.
    pub fn write(&mut self, cell @ [x, y]: Cell, ground: Ground) {
        let offsets = [-2, -1, 0, 1, 2];
        let mut window = offsets.map(|dy| offsets.map(|dx| self.class([x + dx, y + dy])));
        window[2][2] = ground.class;
        self.stats.replace(self.ground(cell), ground);
        for origin @ [left, top] in Rectangle::of_cell(cell).grown(1, self).chunk_origins() {
            let (index, own) = (self.chunk_index(origin), self.chunk_index(cell));
            let chunk = Arc::make_mut(&mut self.chunks[index]);
            if index == own && ground.class == CUSTOM_COST {
                chunk.set_custom_cost(cell, ground.cost);
            }
            let near = |at: i32, start: i32| (at - 1).max(start)..(at + 2).min(start + SIDE as i32);
            for ny in near(y, top) {
                for nx in near(x, left) {
                    let shapes = |chunk: &Chunk| chunk.wall_shapes(offset([nx, ny])).map(i64::from);
                    self.stats.add_wall_shapes(shapes(chunk), -1);
                    let (column, row) = ((nx - x + 1) as usize, (ny - y + 1) as usize);
                    let block: [[u8; 3]; 3] =
                        [0, 1, 2].map(|dy| [0, 1, 2].map(|dx| window[row + dy][column + dx]));
                    chunk.rewrite([nx, ny], |[dx, dy]| block[(dy + 1) as usize][(dx + 1) as usize]);
                    self.stats.add_wall_shapes(shapes(chunk), 1);
                }
            }
        }
    }

    /// Counts the statistics again, so that they do not depend on past edits.
    pub fn recount(&mut self) {
        self.stats = CellStats::new();
        self.stats.count_chunks(&self.chunks, 1);
        self.stats.update_totals(&self.chunks);
    }

    /// The top-left cell of each chunk.
    pub fn origins(&self) -> impl Iterator<Item = Cell> + use<> {
        Rectangle::whole(self).chunk_origins()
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
        self.chunk(cell).classes[offset(cell)]
    }

    /// The set of headings in which a cell has a free neighbour.
    #[inline(always)]
    pub fn free_neighbours(&self, cell: Cell) -> usize {
        usize::from(self.chunk(cell).free_neighbours[offset(cell)])
    }

    /// The cost of entering a free cell.
    #[inline(always)]
    pub fn cost(&self, cell: Cell) -> f64 {
        self.chunk(cell).cost(offset(cell))
    }

    #[inline]
    pub fn ground(&self, cell: Cell) -> Ground {
        Ground { class: self.class(cell), cost: self.cost(cell) }
    }
}

impl Lattice<2> for CellStorage {
    #[inline(always)]
    fn sides(&self) -> Cell {
        [self.width, self.height]
    }

    #[inline(always)]
    fn cost_of(&self, cell: Cell) -> f64 {
        if self.class(cell) == WALL { f64::INFINITY } else { self.cost(cell) }
    }
}

fn read_custom_costs(
    [left, top]: Cell,
    patch: &Patch,
    cost: &mut impl FnMut(Cell) -> f64,
) -> Option<CustomCosts> {
    patch.as_flattened().contains(&CUSTOM_COST).then(|| {
        Arc::new(std::array::from_fn::<_, AREA, _>(|offset| {
            let (x, y) = (offset % SIDE, offset / SIDE);
            if patch[y + 1][x + 1] == CUSTOM_COST {
                cost([left + x as i32, top + y as i32])
            } else {
                1.0
            }
        }))
    })
}
