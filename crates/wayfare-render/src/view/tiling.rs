//! Where the cells of a grid lie, and their shape. Neighbours are 1 apart.

use wayfare::{Axial, HexLayout};
use wayfare_formats::Axes;

/// The distance between rows of hexes.
const PITCH: f64 = 0.866_025_403_784_438_6;

#[derive(Clone, Copy, PartialEq)]
pub enum Tiling {
    Squares,
    Hexes(HexLayout),
    /// True if the rows are shifted, and false if the columns are.
    Diamonds(bool),
}

impl Tiling {
    pub fn of(axes: &Axes, hexes: Option<HexLayout>) -> Self {
        match hexes {
            _ if axes.is_staggered() => {
                Self::Diamonds(axes.tile([1, 1])[0] == axes.tile([0, 0])[0])
            }
            Some(layout) => Self::Hexes(layout),
            None => Self::Squares,
        }
    }

    /// Converts a position on the grid, where whole numbers are the centres of cells, to the plane.
    pub fn place(self, [x, y]: [f64; 2]) -> [f64; 2] {
        match self {
            Self::Squares => [x, y],
            Self::Diamonds(true) => [0.9 * (x - y), 0.55 * (x + y)],
            Self::Diamonds(false) => [0.9 * (x + y), 0.55 * (x - y)],
            Self::Hexes(layout) => {
                let Axial { q, r } = Axial::from_cell([x as i32, y as i32], layout);
                let [q, r] = [q, r].map(f64::from);
                if has_rows(layout) { [q + r / 2.0, r * PITCH] } else { [q * PITCH, r + q / 2.0] }
            }
        }
    }

    /// The corners of a cell, from its centre.
    pub fn corners(self) -> Vec<[f64; 2]> {
        let Self::Hexes(layout) = self else {
            return [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
                .map(|corner| self.place(corner))
                .into();
        };
        let (tip, shoulder) = (0.5 / PITCH, 0.25 / PITCH);
        let pointed = [
            [0.0, -tip],
            [0.5, -shoulder],
            [0.5, shoulder],
            [0.0, tip],
            [-0.5, shoulder],
            [-0.5, -shoulder],
        ];
        pointed.map(|[x, y]| if has_rows(layout) { [x, y] } else { [y, x] }).into()
    }
}

fn has_rows(layout: HexLayout) -> bool {
    matches!(layout, HexLayout::OddR | HexLayout::EvenR)
}
