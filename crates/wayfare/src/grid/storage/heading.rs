//! The eight directions of a move, and sets of them.
//!
//! ```text
//!   5 6 7      Headings go clockwise from east; odd ones are diagonal.
//!   4 . 0      A set of moves, or of free neighbours, has one bit for each.
//!   3 2 1
//! ```

use crate::grid::Cell;
use crate::lattice::{OFFSETS, heading_of};

/// The set of the four straight headings.
pub const STRAIGHT: u8 = 0b0101_0101;

/// The cell this many moves away.
#[inline(always)]
pub fn shift([x, y]: Cell, heading: u8, moves: i32) -> Cell {
    let [dx, dy] = OFFSETS[usize::from(heading % 8)];
    [x + dx * moves, y + dy * moves]
}

/// The heading this many eighths of a turn clockwise.
#[inline(always)]
pub const fn turn(heading: u8, eighths: i8) -> u8 {
    heading.wrapping_add_signed(eighths) % 8
}

/// The heading from one cell to another that is on the same row, column or diagonal.
#[inline]
pub fn heading_between(from: Cell, to: Cell) -> u8 {
    heading_of([to[0] - from[0], to[1] - from[1]])
}

/// The number of moves between two cells, if diagonals are allowed and there are no walls.
#[inline]
pub fn chebyshev(a: Cell, b: Cell) -> i32 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs())
}

/// The headings in a set, in order.
#[inline(always)]
pub fn headings(mut set: u8) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let heading = std::num::NonZeroU8::new(set)?.trailing_zeros() as u8;
        set &= set - 1;
        Some(heading)
    })
}
