//! One layer, laid out in the plane.

use super::field::{EAST, NONE, NORTH, SOUTH, WEST};
use super::heights::Corner;
use super::portals::Ground;

/// A corner's column and row in the tile's raster.
pub type Node = [i32; 2];

/// Its arrays are by column, and hold the column's south-west corner. They are valid only in and on the
/// current layer, so they need no clearing.
#[derive(Default)]
pub struct Sheet {
    pub width: usize,
    pub corners: Vec<Corner>,
    /// The layer's cell in each column.
    pub cells: Vec<u32>,
    /// True if all of the layer is at one height.
    pub is_level: bool,
    /// The index of the point of the layer's contours that is there. `NONE` if none is.
    pub contour_points: Vec<u32>,
}

impl Sheet {
    pub fn lay_out(&mut self, ground: &Ground, width: usize, cells: &[u32]) {
        self.width = width;
        self.corners.resize(width * width, Corner::default());
        self.cells.resize(width * width, NONE);
        self.contour_points.resize(width * width, NONE);
        let level = ground.corners[cells[0] as usize].height;
        self.is_level = true;
        for &cell in cells {
            let column = ground.field.cells[cell as usize].column as usize;
            self.cells[column] = cell;
            for (side, offset) in [(SOUTH, 0), (EAST, 1), (NORTH, width + 1), (WEST, width)] {
                let corner = ground.corners[ground.corner_before(cell, side) as usize];
                self.corners[column + offset] = corner;
                self.is_level &= corner.height == level;
            }
        }
    }

    #[inline]
    pub fn index(&self, [x, z]: Node) -> usize {
        z as usize * self.width + x as usize
    }

    #[inline]
    pub fn corner(&self, node: Node) -> &Corner {
        &self.corners[self.index(node)]
    }
}

/// Twice the signed area of a triangle. It is above 0 if `at` is left of the line from `a` to `b`.
#[inline]
pub fn turn(a: Node, b: Node, at: Node) -> i32 {
    (b[0] - a[0]) * (at[1] - a[1]) - (b[1] - a[1]) * (at[0] - a[0])
}
