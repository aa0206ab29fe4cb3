//! Rows and columns as bits, and scanning along them 64 cells at a time.

use super::Cell;
use super::chunk::SIDE;

/// A chunk's row or column seen along one heading: bit i is the i-th cell that a traveller meets.
#[derive(Clone, Copy, PartialEq)]
pub struct Line {
    pub walls: u64,
    /// The other cells at which a scan stops.
    pub turns: u64,
}

/// By straight heading (east, south, west, north), then by row or column.
pub type Lines = [[Line; SIDE]; 4];

/// Where a scan stopped.
#[derive(Clone, Copy)]
pub struct Stop {
    pub distance: i32,
    pub is_wall: bool,
    pub is_turn: bool,
}

/// A cell's place in its chunk's lines for a straight heading: the side, the line and the bit.
#[inline(always)]
pub fn locate([x, y]: Cell, heading: u8) -> (usize, usize, i32) {
    let side = usize::from(heading / 2 % 4);
    let (along, across) = if side.is_multiple_of(2) { (x, y) } else { (y, x) };
    (side, across as usize % SIDE, (if side < 2 { along } else { !along }) & (SIDE as i32 - 1))
}

/// Goes straight on from a cell of the chunk at `index` to the first wall or turn. The end of the
/// chunk in which `reach` runs out counts as a turn. `table` gives the lines of the chunk at an
/// index, and `stride` is the width of the table.
#[inline(always)]
pub fn scan<'a>(
    table: impl Fn(usize) -> &'a Lines,
    (mut index, stride): (usize, usize),
    cell: Cell,
    heading: u8,
    reach: i32,
) -> Stop {
    let (side, across, position) = locate(cell, heading);
    let mut line = table(index)[side][across];
    let mut stops = (line.walls | line.turns) & (!1 << position);
    let mut distance = -position;
    while stops == 0 {
        distance += SIDE as i32;
        if distance > reach {
            return Stop { distance: distance - 1, is_wall: false, is_turn: true };
        }
        index = index.wrapping_add([1, stride, usize::MAX, stride.wrapping_neg()][side]);
        line = table(index)[side][across];
        stops = line.walls | line.turns;
    }
    let first = stops.trailing_zeros();
    let is_set = |bits: u64| bits >> first & 1 != 0;
    Stop {
        distance: distance + first as i32,
        is_wall: is_set(line.walls),
        is_turn: is_set(line.turns),
    }
}

/// The first bit of each run of set bits.
#[inline]
pub fn run_starts(bits: u64) -> u64 {
    bits & !(bits << 1)
}

/// The places of the set bits.
#[inline]
pub fn places(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = std::num::NonZeroU64::new(bits)?.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(place)
    })
}
