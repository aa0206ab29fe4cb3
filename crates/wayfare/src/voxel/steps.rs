//! Canonical successors among voxels of one cost, for a unit of size 1 that cuts no corners.
//!
//! A set of moves is a bit mask, with one bit for each `neighbour_index` of the 3x3x3 cube.

use std::sync::LazyLock;

use super::Voxel;
use super::unit::Unit;
use super::volume::Volume;
use crate::error::Error;
use crate::lattice::{axis_count, cells_in, heading_of, neighbour_index, plus};
use crate::search::{Expander, NO_HEADING, Visit};

/// The set of the offsets that pass a test.
fn offset_set(test: impl Fn(Voxel) -> bool) -> u32 {
    cells_in([-1; 3], [1; 3])
        .filter(|&offset| test(offset))
        .fold(0, |set, offset| set | 1 << neighbour_index(offset))
}

/// True if `part` is in the bounding box of the move `whole`.
fn is_part(part: Voxel, whole: Voxel) -> bool {
    (0..3).all(|axis| part[axis] == 0 || part[axis] == whole[axis])
}

#[derive(Clone, Copy, Default)]
struct Move {
    offset: Voxel,
    axes: usize,
    /// The moves that a wall at this offset makes illegal.
    forbids: u32,
    /// For each incoming move, the forced neighbours of a wall at this offset: those to which the
    /// wall may block the direct route from the parent.
    forces: [u32; 32],
}

/// Indexed by `neighbour_index`, and padded to 32 so that `% 32` replaces a bounds check.
static MOVES: LazyLock<[Move; 32]> = LazyLock::new(|| {
    let mut moves = [Move::default(); 32];
    for offset in cells_in([-1; 3], [1; 3]) {
        let mut forces = [0; 32];
        for incoming in cells_in([-1; 3], [1; 3]) {
            let is_between = |next: Voxel, axis: usize| {
                (next[axis].min(-incoming[axis])..=next[axis].max(-incoming[axis]))
                    .contains(&offset[axis])
            };
            forces[neighbour_index(incoming)] =
                offset_set(|next| (0..3).all(|axis| is_between(next, axis)));
        }
        moves[neighbour_index(offset)] = Move {
            offset,
            axes: axis_count(offset),
            forbids: offset_set(|next| is_part(offset, next)),
            forces,
        };
    }
    moves
});

/// The natural neighbours: the moves that a cheapest path can need where no wall is near. Indexed
/// by the most axes in a move, less 1, and then by the incoming move. The centre of the cube stands
/// for no incoming move.
///
/// With 26 moves, a canonical path takes its longer moves first. With 6, it takes lower indexes
/// first. With 18, it never takes two moves where one would do.
static CANONICAL: LazyLock<[[u32; 32]; 3]> = LazyLock::new(|| {
    [1, 2, 3].map(|most| {
        let is_move = move |offset| (1..=most).contains(&axis_count(offset));
        std::array::from_fn(|index| {
            let incoming = MOVES[index].offset;
            let turns_back = |offset: Voxel| (0..3).any(|axis| offset[axis] * incoming[axis] < 0);
            offset_set(|offset| {
                let both = plus(incoming, offset);
                let is_direct = both == both.map(i32::signum) && axis_count(both) <= most;
                is_move(offset)
                    && (incoming == [0; 3]
                        || match most {
                            1 => !turns_back(offset) && neighbour_index(offset) >= index,
                            2 => !is_direct,
                            _ => is_part(offset, incoming),
                        })
            })
        })
    })
});

pub struct CanonicalSteps<'a> {
    volume: &'a Volume,
    /// The cost of a move, by the number of axes that it changes.
    costs: [u64; 4],
    moves: &'static [Move; 32],
    canonical: &'static [u32; 32],
    /// The number of successors in the last expansion.
    count: u32,
}

impl<'a> CanonicalSteps<'a> {
    pub fn new(volume: &'a Volume, Unit { movement, cheapest, .. }: &Unit) -> Self {
        let costs = [0, 1, 2, 3].map(|axes| movement.units.step_along(axes, *cheapest));
        Self { volume, costs, moves: &MOVES, canonical: &CANONICAL[movement.axes - 1], count: 0 }
    }
}

impl Expander<Voxel, u64> for CanonicalSteps<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<Voxel, u64>,
        mut emit: impl FnMut(Visit<Voxel, u64>),
    ) -> Result<(), Error> {
        let (mut walls, first) = (self.volume.walls_around(from.node), heading_of([-1; 3]));
        let centre = neighbour_index([0; 3]);
        let incoming = if from.heading == NO_HEADING {
            centre
        } else {
            usize::from(from.heading - first) % 32
        };
        let (mut wanted, mut legal) = (self.canonical[incoming], self.canonical[centre]);
        while walls != 0 {
            let wall = &self.moves[walls.trailing_zeros() as usize % 32];
            (wanted, legal) = (wanted | wall.forces[incoming], legal & !wall.forbids);
            walls &= walls - 1;
        }
        let mut left = wanted & legal;
        self.count = left.count_ones();
        while left != 0 {
            let index = left.trailing_zeros();
            let Move { offset, axes, .. } = self.moves[index as usize % 32];
            let node = plus(from.node, offset);
            emit(Visit { node, g: from.g + self.costs[axes % 4], heading: first + index as u8 });
            left &= left - 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, _: &Voxel) -> u64 {
        (2 + self.count / 3).into()
    }
}
