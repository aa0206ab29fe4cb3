//! One block, and the passes over its rows that settle its costs.

use std::array::from_fn;

use crate::grid::Cell;
use crate::util::lanes::{LANES, Lanes, Number};

pub const SIDE: usize = LANES;
pub const LAST: usize = SIDE - 1;

/// A value for each cell, row by row.
pub type Square<T> = [[T; SIDE]; SIDE];

/// A cost in a block.
pub trait BlockCost: Number {
    /// The cost of a wall and of a cell that is not reached. Two of them add without overflow.
    const INFINITE: Self;
    /// Whether five of them do.
    const HAS_ROOM: bool;
    const MAX: Self;
}

impl BlockCost for i32 {
    const INFINITE: Self = 1 << 28;
    const MAX: Self = Self::MAX;
    const HAS_ROOM: bool = true;
}

impl BlockCost for i64 {
    const INFINITE: Self = (1 << 62) - 1;
    const MAX: Self = Self::MAX;
    const HAS_ROOM: bool = false;
}

#[derive(Clone, Default)]
#[repr(C, align(64))]
pub struct Block<C> {
    pub g: Square<C>,
    /// The cost of entering each cell by a straight move, and by a diagonal one.
    pub prices: [Square<C>; 2],
    /// The set of legal moves of each free cell. Each is legal backward too.
    pub moves: Square<u8>,
    pub state: BlockState,
}

#[derive(Clone, Copy, Default)]
pub struct BlockState {
    /// The top-left cell.
    pub origin: Cell,
    /// While it is open, the f of its node.
    pub f: Option<u64>,
    /// A bit for each cell at which the search may end.
    pub goals: u64,
    /// The landmarks' bound for each quarter, row by row, in moves.
    pub bounds: [[i32; 2]; 2],
    /// The set of straight headings whose side has a move that leaves it.
    pub exits: u8,
    /// Whether its cheap cells are likely to be near the top.
    pub spreads_down: bool,
}

/// A cell's column and row in its block.
#[inline(always)]
pub fn place(cell: Cell) -> [usize; 2] {
    cell.map(|at| at as usize % SIDE)
}

/// The values along the side that faces a straight heading, from the left or from the top.
#[inline(always)]
pub fn side<T: Copy>(square: &Square<T>, heading: u8) -> [T; SIDE] {
    match heading {
        0 => from_fn(|y| square[y][LAST]),
        2 => square[LAST],
        4 => from_fn(|y| square[y][0]),
        _ => square[0],
    }
}

#[inline(always)]
pub fn set_side<T: Copy>(square: &mut Square<T>, heading: u8, values: [T; SIDE]) {
    match heading {
        0 => (0..SIDE).for_each(|y| square[y][LAST] = values[y]),
        2 => square[LAST] = values,
        4 => (0..SIDE).for_each(|y| square[y][0] = values[y]),
        _ => square[0] = values,
    }
}

/// The costs of entering a line of cells from the parallel line beside it.
///
/// `moves` are those of the cells entered. `diagonals` are the headings from such a cell to the other line,
/// toward its lower lanes and toward its higher ones.
#[inline(always)]
pub fn step_across<L: Lanes<Number: BlockCost>>(
    from: L,
    [straight, diagonal]: [L; 2],
    moves: [u8; SIDE],
    [lower, higher]: [u8; 2],
) -> L {
    // No move wraps around the end of the line.
    let moves =
        (u64::from_le_bytes(moves) & !(1 << lower | 1 << (8 * LAST as u8 + higher))).to_le_bytes();
    let infinite = L::splat(L::Number::INFINITE);
    let from_lower = from.rotate::<LAST>().plus(diagonal.keep_if(moves, lower, infinite));
    let from_higher = from.rotate::<1>().plus(diagonal.keep_if(moves, higher, infinite));
    from.plus(straight).min(from_lower.min(from_higher))
}

/// Lowers each cost of a row to that of a walk along the row. The walks double in length at each step.
#[inline(always)]
fn spread_along<L: Lanes<Number: BlockCost>>(g: L, prices: L) -> L {
    #[inline(always)]
    fn sum<L: Lanes<Number: BlockCost>>(a: L, b: L) -> L {
        if L::Number::HAS_ROOM { a.plus(b) } else { a.plus(b).min(L::splat(L::Number::INFINITE)) }
    }
    let closed_at = |end| from_fn(|x| if x == end { L::Number::INFINITE } else { 0.into() });
    let (rightward, leftward) =
        (prices.max(L::new(closed_at(0))), prices.max(L::new(closed_at(LAST))));
    let (a, b) = (g.min(g.rotate::<7>().plus(rightward)), g.min(g.rotate::<1>().plus(leftward)));
    let (rightward, leftward) =
        (sum(rightward, rightward.rotate::<7>()), sum(leftward, leftward.rotate::<1>()));
    let (a, b) = (a.min(a.rotate::<6>().plus(rightward)), b.min(b.rotate::<2>().plus(leftward)));
    let (rightward, leftward) =
        (sum(rightward, rightward.rotate::<6>()), sum(leftward, leftward.rotate::<2>()));
    a.min(b).min(a.rotate::<4>().plus(rightward).min(b.rotate::<4>().plus(leftward)))
}

impl<C: BlockCost> Block<C> {
    /// Lowers each cost to that of the cheapest path inside the block. Returns the number of passes.
    #[inline(always)]
    pub fn settle<L: Lanes<Number = C>>(&mut self) -> u64 {
        let (mut passes, mut is_down) = (1, self.state.spreads_down);
        while if is_down { self.pass::<L, true>() } else { self.pass::<L, false>() } {
            (passes, is_down) = (passes + 1, !is_down);
        }
        passes
    }

    /// Follows every path that never goes up or, unless `DOWN`, never goes down. Returns true if a move the
    /// other way would now lower a cost.
    #[inline(always)]
    fn pass<L: Lanes<Number = C>, const DOWN: bool>(&mut self) -> bool {
        let mut y = if DOWN { 0 } else { LAST };
        let mut last = spread_along(L::new(self.g[y]), L::new(self.prices[0][y]));
        let mut improvable = 0;
        self.g[y] = last.get();
        for _ in 0..LAST {
            let next = if DOWN { y + 1 } else { y - 1 };
            let entered = L::new(self.g[next]).min(self.enter_row(next, last, DOWN));
            let row = spread_along(entered, L::new(self.prices[0][next]));
            self.g[next] = row.get();
            improvable |= self.enter_row(y, row, !DOWN).below(last);
            (y, last) = (next, row);
        }
        improvable != 0
    }

    #[inline(always)]
    fn enter_row<L: Lanes<Number = C>>(&self, y: usize, from: L, is_from_above: bool) -> L {
        let prices = [L::new(self.prices[0][y]), L::new(self.prices[1][y])];
        step_across(from, prices, self.moves[y], if is_from_above { [5, 7] } else { [3, 1] })
    }
}
