//! Finding where an overlay changes nothing, so that the map's own tables can give the moves there.

use rustc_hash::FxHashMap;

use super::coord::{Coord, cells_in};
use super::movement::MovementModel;

/// The positions from which no move, and no test of a corner, meets a cost of the overlay.
///
/// They are found on demand for a tile of 64 positions at a time. That asks the overlay about each
/// cell once or twice, where testing every move would ask about it once for each of its neighbours.
#[derive(Clone, Default)]
pub struct ClearPositions<const D: usize>(FxHashMap<Coord<D>, u64>);

impl<const D: usize> ClearPositions<D> {
    /// The side of a tile is 2 to this power.
    const SHIFT: usize = 6 / D;
    const SIDE: i32 = 1 << Self::SHIFT;

    /// Forgets the last overlay.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// `sides` is the size of the map.
    #[inline(always)]
    pub fn contains(&mut self, movement: &MovementModel<D>, sides: Coord<D>, at: Coord<D>) -> bool {
        let first = at.map(|at| at & -Self::SIDE);
        let bits = match self.0.get(&first) {
            Some(&bits) => bits,
            None => self.read_tile(movement, sides, first),
        };
        bits >> at.iter().rev().fold(0, |bit, at| bit << Self::SHIFT | at & (Self::SIDE - 1)) & 1
            != 0
    }

    #[inline(never)]
    fn read_tile(&mut self, movement: &MovementModel<D>, sides: Coord<D>, first: Coord<D>) -> u64 {
        let (Some((overlay, _)), extent) = (&movement.overlay, movement.extent) else { return !0 };
        // The positions of the tile that are beside a cell along one axis, or cover it.
        let near = |axis: usize, at: i32| {
            let stride = 1 << (Self::SHIFT * axis);
            let [low, end] = [at - extent[axis] - 1, at + 2]
                .map(|at| 1_u128 << (stride * (at - first[axis]).clamp(0, Self::SIDE)));
            let repeats = u64::MAX / (u64::MAX >> (64 - stride * Self::SIDE));
            (end - low) as u64 * repeats
        };
        let low = first.map(|at| (at - 1).max(0));
        let mut high: Coord<D> = std::array::from_fn(|axis| {
            (first[axis] + Self::SIDE + extent[axis]).min(sides[axis] - 1)
        });
        let (row, mut bits) = (low[0]..std::mem::replace(&mut high[0], low[0]) + 1, u64::MAX);
        for mut cell in cells_in(low, high) {
            let mut along_row = 0;
            for x in row.clone() {
                cell[0] = x;
                // An invalid cost is not 0 either. It is reported if a move meets it.
                if overlay.0(cell) != 0.0 {
                    along_row |= near(0, x);
                }
            }
            if along_row != 0 {
                bits &= !(1..D).fold(along_row, |set, axis| set & near(axis, cell[axis]));
            }
        }
        self.0.insert(first, bits);
        bits
    }
}
