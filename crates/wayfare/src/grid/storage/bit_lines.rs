//! Rows and columns as bits, and scanning along them 64 cells at a time.

use super::chunk::SIDE;
use crate::grid::Cell;

/// A chunk's row or column along one heading: bit i is the i-th cell in that direction.
#[derive(Clone, Copy, PartialEq)]
pub struct BitLine {
    pub walls: u64,
    /// The cells at which a scan stops, apart from walls.
    pub jump_points: u64,
}

/// By straight heading (east, south, west, north), then by row or column.
pub type BitLines = [[BitLine; SIDE]; 4];

/// Where a scan stopped.
#[derive(Clone, Copy)]
pub struct ScanStop {
    pub distance: i32,
    pub is_wall: bool,
    pub is_jump_point: bool,
}

/// A cell's position in its chunk's lines for a straight heading: the direction, line and bit.
#[inline(always)]
pub fn locate([x, y]: Cell, heading: u8) -> (usize, usize, i32) {
    let side = usize::from(heading / 2 % 4);
    let (along, across) = if side.is_multiple_of(2) { (x, y) } else { (y, x) };
    (side, across as usize % SIDE, (if side < 2 { along } else { !along }) & (SIDE as i32 - 1))
}

/// Scans from a cell of the chunk at `index` to the first wall or jump point. A scan that passes
/// `reach` stops at the end of that chunk, and reports a jump point there. `table` gives the lines
/// of the chunk at an index, and `stride` is the number of chunks in a row.
#[inline(always)]
pub fn scan<'a>(
    table: impl Fn(usize) -> &'a BitLines,
    (mut index, stride): (usize, usize),
    cell: Cell,
    heading: u8,
    reach: i32,
) -> ScanStop {
    let (side, across, position) = locate(cell, heading);
    let mut line = table(index)[side][across];
    let mut stops = (line.walls | line.jump_points) & (!1 << position);
    let mut distance = -position;
    while stops == 0 {
        distance += SIDE as i32;
        if distance > reach {
            return ScanStop { distance: distance - 1, is_wall: false, is_jump_point: true };
        }
        index = index.wrapping_add([1, stride, usize::MAX, stride.wrapping_neg()][side]);
        line = table(index)[side][across];
        stops = line.walls | line.jump_points;
    }
    let first = stops.trailing_zeros();
    let is_set = |bits: u64| bits >> first & 1 != 0;
    ScanStop {
        distance: distance + first as i32,
        is_wall: is_set(line.walls),
        is_jump_point: is_set(line.jump_points),
    }
}
