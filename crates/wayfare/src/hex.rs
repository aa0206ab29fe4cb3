//! Hexes, in offset and axial coordinates.

/// Which rows (r) are shifted right, or which columns (q) down, when hexes are kept in a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HexLayout {
    /// Pointy tops, odd rows shifted right.
    OddR,
    /// Pointy tops, even rows shifted right.
    EvenR,
    /// Flat tops, odd columns shifted down.
    OddQ,
    /// Flat tops, even columns shifted down.
    EvenQ,
}

impl HexLayout {
    /// The axis along which shifted and unshifted rows or columns alternate.
    #[inline(always)]
    pub(crate) fn staggered_axis(self) -> usize {
        usize::from(matches!(self, Self::OddR | Self::EvenR))
    }

    /// The offset coordinates of a point minus its axial coordinates.
    #[inline(always)]
    fn skew(self, point: [i32; 2]) -> [i32; 2] {
        let skew = (point[self.staggered_axis()]
            + i32::from(matches!(self, Self::EvenR | Self::EvenQ)))
            >> 1;
        if self.staggered_axis() == 1 { [skew, 0] } else { [0, skew] }
    }

    #[inline(always)]
    pub(crate) fn axial<const D: usize>(self, cell: [i32; D]) -> Axial {
        Axial::from_cell([cell[0], cell[1]], self)
    }
}

/// A hex in axial coordinates, in which neighbours differ by the same six offsets everywhere.
///
/// ```
/// use wayfare::{Axial, HexLayout};
///
/// let hex = Axial { q: -1, r: 3 };
/// assert_eq!(hex.to_cell(HexLayout::OddR), [0, 3]);
/// assert_eq!(hex.distance(Axial::from_cell([2, 0], HexLayout::OddR)), 3);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Axial {
    /// Increases to the right.
    pub q: i32,
    /// Increases downward.
    pub r: i32,
}

impl Axial {
    /// The hex at a cell of a grid.
    #[inline]
    pub fn from_cell(cell @ [x, y]: [i32; 2], layout: HexLayout) -> Self {
        let [dx, dy] = layout.skew(cell);
        Self { q: x - dx, r: y - dy }
    }

    /// Its cell in a grid.
    #[inline]
    pub fn to_cell(self, layout: HexLayout) -> [i32; 2] {
        let [dx, dy] = layout.skew([self.q, self.r]);
        [self.q + dx, self.r + dy]
    }

    /// The number of steps to another hex on an empty board.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        let [q, r, s] = self.cube_to(other).map(i64::unsigned_abs);
        q.max(r).max(s) as u32
    }

    /// The six hexes around it, clockwise from the one with the next q.
    pub fn neighbours(self) -> [Self; 6] {
        [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]]
            .map(|[q, r]| Self { q: self.q + q, r: self.r + r })
    }

    /// The offset to another hex in cube coordinates, which sum to 0.
    #[inline(always)]
    pub(crate) fn cube_to(self, other: Self) -> [i64; 3] {
        let (q, r) =
            (i64::from(other.q) - i64::from(self.q), i64::from(other.r) - i64::from(self.r));
        [q, r, -q - r]
    }
}
