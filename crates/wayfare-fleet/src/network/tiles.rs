//! Numbers for the cells of a grid.
//!
//! Cells are numbered a square tile at a time, so that neighbours are close in memory. A tile gets its
//! numbers when it is first used, so solid rock takes no room, and an edit changes no number.

use wayfare::Cell;

use super::{NONE, Vertex};

/// The side of a tile.
pub const SIDE: i32 = 8;
/// The cells in a tile.
pub const AREA: u32 = (SIDE * SIDE) as u32;

#[derive(Clone, Default)]
pub struct Tiles {
    columns: usize,
    /// The first vertex of each tile of the map, row by row.
    first: Vec<Vertex>,
    /// The top left cell of each tile that has numbers.
    corners: Vec<Cell>,
}

impl Tiles {
    pub fn new(width: usize, height: usize) -> Self {
        let [columns, rows] = [width, height].map(|side| side.div_ceil(SIDE as usize));
        Self { columns, first: vec![NONE; columns * rows], corners: Vec::new() }
    }

    /// The number of tiles on the map.
    pub fn count(&self) -> usize {
        self.first.len()
    }

    pub fn tile_of(&self, [x, y]: Cell) -> usize {
        (y / SIDE) as usize * self.columns + (x / SIDE) as usize
    }

    /// The cells of a tile. Some may be off the map.
    pub fn cells(&self, tile: usize) -> impl Iterator<Item = Cell> + use<> {
        let corner = [tile % self.columns, tile / self.columns].map(|index| index as i32 * SIDE);
        (0..AREA).map(move |offset| cell_at(corner, offset))
    }

    pub fn find(&self, cell @ [x, y]: Cell) -> Option<Vertex> {
        let first = *self.first.get(self.tile_of(cell))?;
        (first != NONE).then(|| first + (y % SIDE * SIDE + x % SIDE) as u32)
    }

    pub fn number(&mut self, cell: Cell) -> Vertex {
        self.find(cell).unwrap_or_else(|| {
            let tile = self.tile_of(cell);
            self.first[tile] = self.corners.len() as u32 * AREA;
            self.corners.push(cell.map(|coordinate| coordinate / SIDE * SIDE));
            self.number(cell)
        })
    }

    pub fn cell(&self, vertex: Vertex) -> Cell {
        cell_at(self.corners[(vertex / AREA) as usize], vertex % AREA)
    }

    pub fn other_diagonal(&self, from: Vertex, to: Vertex) -> Option<[Vertex; 2]> {
        let ([x0, y0], [x1, y1]) = (self.cell(from), self.cell(to));
        if x0.abs_diff(x1) != 1 || y0.abs_diff(y1) != 1 {
            return None;
        }
        Some([self.find([x0, y1])?, self.find([x1, y0])?])
    }
}

fn cell_at([left, top]: Cell, offset: u32) -> Cell {
    [left + offset as i32 % SIDE, top + offset as i32 / SIDE]
}
