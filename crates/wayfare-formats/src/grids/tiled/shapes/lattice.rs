//! Where Tiled draws each cell.
//!
//! In *lattice space* every orientation is rows of cells 1 wide and 1 apart: squares, or hexagons and
//! diamonds whose every other row is shifted by half a cell.

use tiled::{Map, Orientation, StaggerAxis, StaggerIndex};
use wayfare::Cell;

use super::affine::{Affine, Point};

pub struct Lattice {
    /// From the pixels that objects are placed in, to the screen.
    pub from_pixels: Affine,
    /// From the screen to lattice space.
    pub from_screen: Affine,
    /// How far a cell's points reach into the next row: 0 for squares and 1 for diamonds.
    pub cap: f64,
    /// The parity of the rows that are shifted.
    pub shifted: Option<i32>,
    /// Whether the lattice's rows are the map's columns.
    is_transposed: bool,
    is_hexagonal: bool,
    to_screen: Affine,
    /// From the top left of a cell in lattice space, to where its tile's bottom left is drawn.
    foot: Point,
}

impl Lattice {
    pub fn new(map: &Map) -> Self {
        let tile @ [width, height] = [map.tile_width, map.tile_height].map(f64::from);
        let squares = |from_pixels, to_screen: Affine, foot| Self {
            from_pixels,
            from_screen: to_screen.inverse(),
            cap: 0.0,
            shifted: None,
            is_transposed: false,
            is_hexagonal: map.orientation == Orientation::Hexagonal,
            to_screen,
            foot,
        };
        match map.orientation {
            Orientation::Orthogonal => squares(Affine::IDENTITY, Affine::scale(tile), [0.0, 1.0]),
            Orientation::Isometric => {
                let diamonds = Affine::diamonds(tile);
                squares(Affine::scale([1.0 / height; 2]).then(diamonds), diamonds, [0.5, 1.5])
            }
            Orientation::Oblique => {
                let [x, y] = [map.skew_x, map.skew_y].map(f64::from);
                let shear = Affine([[1.0, x / height, 0.0], [y / width, 1.0, 0.0]]);
                squares(shear, Affine::scale(tile).then(shear), [0.0, 1.0])
            }
            Orientation::Staggered | Orientation::Hexagonal => {
                let is_transposed = map.stagger_axis == StaggerAxis::X;
                let [along, across] = if is_transposed { [height, width] } else { tile };
                let side =
                    map.hex_side_length.filter(|_| map.orientation == Orientation::Hexagonal);
                let side = f64::from(side.unwrap_or(0)).min(across);
                // Tiled rounds these halves down to whole pixels.
                let point = ((across - side) / 2.0).floor();
                let rows = Affine::scale([(along / 2.0).floor() * 2.0, point + side]);
                let cap = point / (point + side);
                let (to_screen, foot) = match is_transposed {
                    true => (rows.then(Affine::TRANSPOSE), [1.0, 0.0]),
                    false => (rows, [0.0, 1.0 + cap]),
                };
                let shifted = Some(i32::from(map.stagger_index == StaggerIndex::Odd));
                Self { cap, shifted, is_transposed, ..squares(Affine::IDENTITY, to_screen, foot) }
            }
        }
    }

    /// Converts a tile to its lattice column and row. It is its own inverse.
    pub fn swapped(&self, [x, y]: Cell) -> Cell {
        if self.is_transposed { [y, x] } else { [x, y] }
    }

    pub fn shift(&self, row: i32) -> f64 {
        if self.shifted == Some(row & 1) { 0.5 } else { 0.0 }
    }

    pub fn centre(&self, [column, row]: Cell) -> Point {
        [f64::from(column) + 0.5 + self.shift(row), f64::from(row) + (1.0 + self.cap) / 2.0]
    }

    /// The two ends of each side of a cell, and the neighbour beyond that side.
    pub fn sides(&self, cell @ [column, row]: Cell) -> impl Iterator<Item = ([Point; 2], Cell)> {
        let [x, y] = self.centre(cell);
        // From the centre down to the lowest point, and down to the end of an upright side.
        let (tip, upright) = ((1.0 + self.cap) / 2.0, (1.0 - self.cap) / 2.0);
        let is_square = self.shifted.is_none();
        let below_right = column + i32::from(self.shift(row) > 0.0);
        [-1, 1].into_iter().flat_map(move |step: i32| {
            let sign = f64::from(step);
            let beside = (
                [[x + sign / 2.0, y - upright], [x + sign / 2.0, y + upright]],
                [column + step, row],
            );
            let [left, right] = [x - 0.5, x + 0.5].map(|x| [x, y + sign * upright]);
            let point = [x, y + sign * tip];
            [
                (is_square || self.is_hexagonal).then_some(beside),
                is_square.then_some(([left, right], [column, row + step])),
                (!is_square).then_some(([left, point], [below_right - 1, row + step])),
                (!is_square).then_some(([point, right], [below_right, row + step])),
            ]
            .into_iter()
            .flatten()
        })
    }

    /// Where on the screen the bottom left of a tile's image is.
    pub fn foot(&self, tile: Cell) -> Point {
        let [column, row] = self.swapped(tile);
        self.to_screen.apply([
            f64::from(column) + self.shift(row) + self.foot[0],
            f64::from(row) + self.foot[1],
        ])
    }
}
