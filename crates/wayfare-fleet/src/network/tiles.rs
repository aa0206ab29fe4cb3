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

const DIRECTIONS: [Cell; 4] = [[1, 0], [-1, 0], [0, 1], [0, -1]];
/// The cells of the left column of a tile, and of the right one.
const LEFT: u64 = 0x0101_0101_0101_0101;
const RIGHT: u64 = LEFT << 7;

#[derive(Clone, Default)]
pub struct Tiles {
    columns: usize,
    /// The first vertex of each tile of the map, row by row.
    first: Vec<Vertex>,
    /// The tiles that have numbers, in the order of those.
    numbered: Vec<Tile>,
    /// The cells with a move that is not straight to a neighbour.
    irregular_cells: usize,
}

/// A set of cells has a bit for each, row by row.
#[derive(Clone, Default)]
struct Tile {
    corner: Cell,
    /// The cells that have a move in each of the directions.
    movers: [u64; 4],
    /// The tile that those moves lead to from the edge. Any tile will do if there are none.
    beside: [u32; 4],
    irregular: u64,
}

impl Tiles {
    pub fn new(width: usize, height: usize) -> Self {
        let [columns, rows] = [width, height].map(|side| side.div_ceil(SIDE as usize));
        Self { columns, first: vec![NONE; columns * rows], ..Self::default() }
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
            self.first[tile] = self.numbered.len() as u32 * AREA;
            let corner = cell.map(|coordinate| coordinate / SIDE * SIDE);
            self.numbered.push(Tile { corner, ..Tile::default() });
            self.number(cell)
        })
    }

    pub fn cell(&self, vertex: Vertex) -> Cell {
        cell_at(self.numbered[(vertex / AREA) as usize].corner, vertex % AREA)
    }

    pub fn has_only_straight_moves(&self) -> bool {
        self.count() > 0 && self.irregular_cells == 0
    }

    /// Notes the directions of a cell's moves. On a graph it does nothing.
    pub fn set_moves(&mut self, vertex: Vertex, successors: &[Vertex]) {
        let (index, bit) = ((vertex / AREA) as usize, 1 << (vertex % AREA));
        let Some(mut tile) = self.numbered.get(index).cloned() else { return };
        self.irregular_cells -= usize::from(tile.irregular & bit != 0);
        (tile.movers, tile.irregular) =
            (tile.movers.map(|cells| cells & !bit), tile.irregular & !bit);
        let [x, y] = self.cell(vertex);
        for &to in successors {
            let Some(nth) =
                DIRECTIONS.iter().position(|[dx, dy]| self.cell(to) == [x + dx, y + dy])
            else {
                tile.irregular |= bit;
                continue;
            };
            tile.movers[nth] |= bit;
            if to / AREA != vertex / AREA {
                tile.beside[nth] = to / AREA;
            }
        }
        self.irregular_cells += usize::from(tile.irregular & bit != 0);
        self.numbered[index] = tile;
    }

    /// Where the straight moves from some cells of a tile lead: into it, and into each tile beside it.
    #[inline]
    pub fn moves_from_cells(&self, tile: usize, cells: u64) -> [(usize, u64); 5] {
        let Tile { movers, beside, .. } = &self.numbered[tile];
        let [right, left, down, up] = movers.map(|movers| movers & cells);
        [
            (tile, (right & !RIGHT) << 1 | (left & !LEFT) >> 1 | down << 8 | up >> 8),
            (beside[0] as usize, (right & RIGHT) >> 7),
            (beside[1] as usize, (left & LEFT) << 7),
            (beside[2] as usize, down >> 56),
            (beside[3] as usize, up << 56),
        ]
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
