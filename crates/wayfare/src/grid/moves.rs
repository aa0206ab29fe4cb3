//! Which moves are legal, and which of them a cheapest path can need.
//!
//! ```text
//!   5 6 7      Headings go clockwise from east; odd ones are diagonal.
//!   4 . 0      A set of moves, or of free neighbours, has one bit for each.
//!   3 2 1
//! ```

use super::Cell;
use super::layout::Layout;
pub use crate::lattice::OFFSETS;
use crate::query::{Corners, Moves};
use crate::search::NO_HEADING;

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

/// The heading of a move whose offset has these signs.
#[inline]
pub fn heading_of(dx: i32, dy: i32) -> u8 {
    crate::lattice::heading_of([dx, dy])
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

/// A query's `moves` and `corners` together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Four,
    Never,
    OneSide,
    Always,
}

/// The moves to try, by the heading of arrival and the set of free neighbours.
pub type MoveTable = [[u8; 256]; 9];

/// For each rule: every legal move, then the canonical ones.
static TABLES: [[MoveTable; 2]; 4] =
    [Rule::Four.tables(), Rule::Never.tables(), Rule::OneSide.tables(), Rule::Always.tables()];

impl Rule {
    /// Any-angle legs join the same cells as `OneSide`, and `Always` allows every hex move and more.
    pub fn new(moves: Moves, corners: Corners) -> Self {
        match (moves, corners) {
            (Moves::Four, _) => Self::Four,
            (Moves::Eight, Corners::Never) => Self::Never,
            (Moves::Eight, Corners::OneSide) | (Moves::Any, _) => Self::OneSide,
            _ => Self::Always,
        }
    }

    pub fn options(self) -> (Moves, Corners) {
        match self {
            Self::Four => (Moves::Four, Corners::Never),
            Self::Never => (Moves::Eight, Corners::Never),
            Self::OneSide => (Moves::Eight, Corners::OneSide),
            Self::Always => (Moves::Eight, Corners::Always),
        }
    }

    /// By a cell's set of free neighbours: whether a wall lets some canonical path bend there.
    pub fn bends(self) -> [bool; 256] {
        let canonical = self.table(true);
        std::array::from_fn(|free| {
            let mut arrivals =
                headings(self.legal(free as u8)).map(|back| usize::from(turn(back, 4)));
            arrivals.any(|heading| canonical[heading][free] & !canonical[heading][0xFF] != 0)
        })
    }

    /// The headings that a canonical path takes first.
    #[inline(always)]
    pub fn sweeps(self) -> u8 {
        if self == Self::Four { 0b0100_0100 } else { !STRAIGHT }
    }

    /// The legal moves from a cell.
    #[inline(always)]
    pub fn legal_at(self, layout: &Layout, cell: Cell) -> u8 {
        self.table(false)[usize::from(NO_HEADING)][layout.around(cell)]
    }

    pub const fn cuts_corners(self) -> bool {
        matches!(self, Self::OneSide | Self::Always)
    }

    pub fn table(self, canonical: bool) -> &'static MoveTable {
        &TABLES[self as usize][usize::from(canonical)]
    }

    /// The legal moves from a cell with these free neighbours. All else is built from this.
    pub const fn legal(self, free: u8) -> u8 {
        let (one_side, other_side) = (free.rotate_left(1), free.rotate_right(1));
        let diagonals = match self {
            Self::Four => 0,
            Self::Never => one_side & other_side,
            Self::OneSide => one_side | other_side,
            Self::Always => !0,
        };
        free & (STRAIGHT | diagonals)
    }

    /// The moves that a cheapest path can need on uniform ground, if it takes diagonals (with four
    /// moves, verticals) as early as it can. Holds for a diagonal cost strictly between 1 and 2.
    /// Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid Maps".
    ///
    /// ```text
    ///   # f f     . # f     # f      > arrival    n always kept    f forced by the wall
    ///   . > n     . > n     . > n
    ///   never     cutting   four
    /// ```
    const fn canonical(self, free: u8, heading: u8) -> u8 {
        self.legal(free)
            & (1 << heading | self.beside(free, heading, 1) | self.beside(free, heading, -1))
    }

    /// The canonical moves to one side, legal or not.
    const fn beside(self, free: u8, heading: u8, side: i8) -> u8 {
        let ahead = 1 << turn(heading, side);
        let abreast = 1 << turn(heading, 2 * side);
        let behind = 1 << turn(heading, 3 * side);
        let wall_behind = free & behind == 0;
        let diagonal = heading % 2 == 1;
        match self {
            Self::Four if heading % 4 == 2 => abreast,
            _ if diagonal && self.cuts_corners() && wall_behind => ahead | abreast,
            _ if diagonal => ahead,
            Self::OneSide | Self::Always if free & abreast == 0 => ahead,
            Self::Four | Self::Never if wall_behind => ahead | abreast,
            _ => 0,
        }
    }

    const fn tables(self) -> [MoveTable; 2] {
        let mut tables = [[[0; 256]; 9]; 2];
        let mut index = 0;
        while index < 9 * 256 {
            let (heading, free) = (index / 256, index % 256);
            let legal = self.legal(free as u8);
            tables[0][heading][free] = legal;
            tables[1][heading][free] = match heading as u8 {
                NO_HEADING => legal,
                heading => self.canonical(free as u8, heading),
            };
            index += 1;
        }
        tables
    }
}
