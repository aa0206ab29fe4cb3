//! What a cluster of any level holds, and the arithmetic that finds it.

use crate::grid::Cell;
use crate::grid::moves::shift;

/// A cell, counted from the top left of a cluster.
pub type Spot = [u16; 2];

/// The costs from this many doors are found side by side, in vector registers.
pub const LANES: usize = 8;
pub type Costs = [f32; LANES];
pub const UNREACHED: Costs = [f32::INFINITY; LANES];
/// More than covers the rounding in a sum along a path.
pub const ROUNDING: f32 = 1e-5;

#[derive(Clone, Default, PartialEq)]
pub struct Cluster {
    /// In order.
    pub doors: Box<[Spot]>,
    /// For each door, its passage to each of those before it.
    passages: Box<[Passage]>,
}

/// The best way between two doors that stays in their cluster.
#[derive(Clone, Copy, PartialEq)]
pub struct Passage {
    /// The mean of the two directions. Infinite if there is no way.
    pub cost: f32,
    pub way: Way,
}

/// From the later door, a byte for each straight run but the last: its length times 8, plus its heading.
#[derive(Clone, Copy, PartialEq)]
pub struct Way(pub [u8; 4]);

impl Way {
    /// A way that has too many runs, or is above the floor, and is searched for when it is needed.
    pub const UNKNOWN: Self = Self([u8::MAX; 4]);
}

impl Cluster {
    /// `group` is given the numbers of some doors, and each one's passages from the doors after it.
    pub fn new(
        doors: Vec<Spot>,
        mut group: impl FnMut(&[Spot], usize, &mut dyn FnMut(usize, usize, Passage)),
    ) -> Self {
        let none = Passage { cost: f32::INFINITY, way: Way::UNKNOWN };
        let mut passages = vec![none; row(doors.len())];
        for first in (0..doors.len().saturating_sub(1)).step_by(LANES) {
            group(&doors, first, &mut |earlier, later, passage| {
                passages[row(later) + earlier] = passage
            });
        }
        Self { doors: doors.into(), passages: passages.into() }
    }

    #[inline]
    pub fn door(&self, origin: Cell, cell: Cell) -> Option<usize> {
        let spot = [0, 1].map(|axis| (cell[axis] - origin[axis]) as u16);
        self.doors.iter().position(|&door| door == spot)
    }

    /// Calls `each` with every door that a door has a passage to, and its cost.
    #[inline(always)]
    pub fn each_passage(&self, door: usize, mut each: impl FnMut(usize, f32)) {
        for other in (0..self.doors.len()).filter(|&other| other != door) {
            let cost = self.passage(door, other).cost;
            if cost < f32::INFINITY {
                each(other, cost);
            }
        }
    }

    /// The corners of the way between two doors, after the first, if it is known.
    #[inline]
    pub fn corners(&self, origin: Cell, ends: [Cell; 2]) -> Option<impl Iterator<Item = Cell>> {
        let (from, to) = (self.door(origin, ends[0])?, self.door(origin, ends[1])?);
        let Way(runs) = Some(self.passage(from, to).way).filter(|&way| way != Way::UNKNOWN)?;
        let mut cell = ends[usize::from(to > from)];
        let mut corners = runs.map(|run| {
            cell = shift(cell, run % 8, i32::from(run / 8));
            cell
        });
        if to > from {
            corners.reverse();
        }
        Some(corners.into_iter().chain([ends[1]]))
    }

    #[inline(always)]
    fn passage(&self, a: usize, b: usize) -> Passage {
        self.passages[row(a.max(b)) + a.min(b)]
    }
}

/// Where a door's passages begin.
#[inline(always)]
fn row(door: usize) -> usize {
    door * door.saturating_sub(1) / 2
}

#[inline(always)]
pub fn cell_at([left, top]: Cell, [x, y]: Spot) -> Cell {
    [left + i32::from(x), top + i32::from(y)]
}

/// The costs that are the better of those known and of those by way of a neighbour.
#[inline(always)]
pub fn relax(known: Costs, neighbour: &Costs, cost: f32) -> Costs {
    std::array::from_fn(|lane| {
        let offer = neighbour[lane] + cost;
        if offer < known[lane] { offer } else { known[lane] }
    })
}

/// Stores costs that are no worse, and says whether any is better by more than rounding.
#[inline(always)]
pub fn improve(known: &mut Costs, new: Costs) -> bool {
    let old = std::mem::replace(known, new);
    (0..LANES).fold(false, |any, lane| any | (new[lane] < old[lane] * (1.0 - ROUNDING)))
}
