//! Which moves between square cells are legal, and which of them are canonical.

use crate::grid::Cell;
use crate::grid::storage::{CellStorage, STRAIGHT, headings, turn};
use crate::query::{Corners, Moves, Options};
use crate::search::NO_HEADING;

/// A query's `moves` and `corners` together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CornerRule {
    Four,
    Never,
    OneSide,
    Always,
}

/// The moves to try, by the heading of arrival and the set of free neighbours.
pub type MoveTable = [[u8; 256]; 9];

/// For each rule: every legal move, then the canonical ones.
static TABLES: [[MoveTable; 2]; 4] = [
    CornerRule::Four.tables(),
    CornerRule::Never.tables(),
    CornerRule::OneSide.tables(),
    CornerRule::Always.tables(),
];

impl CornerRule {
    /// Other moves get a rule that connects at least the same cells: `OneSide` for any-angle paths,
    /// and `Always` for hexes.
    pub fn new(moves: Moves, corners: Corners) -> Self {
        match (moves, corners) {
            (Moves::Four, _) => Self::Four,
            (Moves::Eight, Corners::Never) => Self::Never,
            (Moves::Eight, Corners::OneSide) | (Moves::Any, _) => Self::OneSide,
            _ => Self::Always,
        }
    }

    #[inline]
    pub fn of(options: &Options) -> Self {
        Self::new(options.moves.unwrap_or_default(), options.corners)
    }

    /// The `moves` and `corners` options that give this rule.
    pub fn options(self) -> (Moves, Corners) {
        match self {
            Self::Four => (Moves::Four, Corners::Never),
            Self::Never => (Moves::Eight, Corners::Never),
            Self::OneSide => (Moves::Eight, Corners::OneSide),
            Self::Always => (Moves::Eight, Corners::Always),
        }
    }

    /// For each set of free neighbours: true if a wall lets some canonical path turn at that cell.
    pub fn subgoal_table(self) -> [bool; 256] {
        let canonical = self.table(true);
        std::array::from_fn(|free| {
            let mut arrivals =
                headings(self.legal(free as u8)).map(|back| usize::from(turn(back, 4)));
            arrivals.any(|heading| canonical[heading][free] & !canonical[heading][0xFF] != 0)
        })
    }

    /// The headings that a canonical path takes first: the diagonals, or with four moves the
    /// verticals.
    #[inline(always)]
    pub fn leading_headings(self) -> u8 {
        if self == Self::Four { 0b0100_0100 } else { !STRAIGHT }
    }

    /// The legal moves from a cell.
    #[inline(always)]
    pub fn legal_at(self, storage: &CellStorage, cell: Cell) -> u8 {
        self.table(false)[usize::from(NO_HEADING)][storage.free_neighbours(cell)]
    }

    /// True if the move from a cell along a heading is legal.
    #[inline(always)]
    pub fn allows(self, storage: &CellStorage, cell: Cell, heading: u8) -> bool {
        self.legal_at(storage, cell) >> heading & 1 != 0
    }

    pub const fn cuts_corners(self) -> bool {
        matches!(self, Self::OneSide | Self::Always)
    }

    pub fn table(self, canonical: bool) -> &'static MoveTable {
        &TABLES[self as usize][usize::from(canonical)]
    }

    /// The legal moves from a cell with these free neighbours. Every table is built from this.
    #[inline(always)]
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

    /// The canonical moves after arriving along `heading`. On uniform ground, some cheapest path
    /// takes its diagonals (with four moves, its verticals) as early as it can, and needs only
    /// these moves. That holds for a diagonal cost strictly between 1 and 2. Harabor and Grastien,
    /// "Online Graph Pruning for Pathfinding on Grid Maps".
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
        let sideways = 1 << turn(heading, 2 * side);
        let behind = 1 << turn(heading, 3 * side);
        let wall_behind = free & behind == 0;
        let diagonal = heading % 2 == 1;
        match self {
            Self::Four if heading % 4 == 2 => sideways,
            _ if diagonal && self.cuts_corners() && wall_behind => ahead | sideways,
            _ if diagonal => ahead,
            Self::OneSide | Self::Always if free & sideways == 0 => ahead,
            Self::Four | Self::Never if wall_behind => ahead | sideways,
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
