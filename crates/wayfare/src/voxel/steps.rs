//! Successors among voxels that all cost the same, for a unit of one voxel that cuts no corners.

use std::sync::LazyLock;

use super::Voxel;
use super::volume::Volume;
use crate::error::Error;
use crate::lattice::{axes_of, each_in, heading_of, place_of, plus};
use crate::search::{Expander, NO_HEADING, Visit};

/// The set of the places in the 3x3x3 cube whose offsets pass a test.
fn places(test: impl Fn(Voxel) -> bool) -> u32 {
    each_in([-1; 3], [1; 3])
        .filter(|&offset| test(offset))
        .fold(0, |set, offset| set | 1 << place_of(offset))
}

/// Whether an offset is in the bounding box of another.
fn is_part(part: Voxel, whole: Voxel) -> bool {
    (0..3).all(|axis| part[axis] == 0 || part[axis] == whole[axis])
}

#[derive(Clone, Copy, Default)]
struct Move {
    offset: Voxel,
    axes: usize,
    /// The moves that a wall here forbids.
    forbids: u32,
    /// By the place of the arrival, the moves whose short cut from the voxel before a wall here may block.
    forces: [u32; 32],
}

/// By place.
static MOVES: LazyLock<[Move; 32]> = LazyLock::new(|| {
    let mut moves = [Move::default(); 32];
    for offset in each_in([-1; 3], [1; 3]) {
        let mut forces = [0; 32];
        for arrival in each_in([-1; 3], [1; 3]) {
            let is_between = |next: Voxel, axis: usize| {
                (next[axis].min(-arrival[axis])..=next[axis].max(-arrival[axis]))
                    .contains(&offset[axis])
            };
            forces[place_of(arrival)] = places(|next| (0..3).all(|axis| is_between(next, axis)));
        }
        moves[place_of(offset)] = Move {
            offset,
            axes: axes_of(offset),
            forbids: places(|next| is_part(offset, next)),
            forces,
        };
    }
    moves
});

/// For moves along up to 1, 2 and 3 axes: by the place of the arrival, the moves that a cheapest path
/// can need where no wall is near. With 26 it takes its longer moves first, with 6 the lower places first, and with 18 never two for one.
/// The centre stands for no arrival.
static CANONICAL: LazyLock<[[u32; 32]; 3]> = LazyLock::new(|| {
    [1, 2, 3].map(|most| {
        let is_move = move |offset| (1..=most).contains(&axes_of(offset));
        std::array::from_fn(|place| {
            let arrival = MOVES[place].offset;

            let turns_back = |offset: Voxel| (0..3).any(|axis| offset[axis] * arrival[axis] < 0);
            places(|offset| {
                let both = plus(arrival, offset);
                let is_direct = both == both.map(i32::signum) && axes_of(both) <= most;
                is_move(offset)
                    && (arrival == [0; 3]
                        || match most {
                            1 => !turns_back(offset) && place_of(offset) >= place,
                            2 => !is_direct,
                            _ => is_part(offset, arrival),
                        })
            })
        })
    })
});

pub struct Steps<'a> {
    volume: &'a Volume,
    /// By the number of axes.
    costs: [u64; 4],
    moves: &'static [Move; 32],
    canonical: &'static [u32; 32],
    count: u32,
}

impl<'a> Steps<'a> {
    /// For moves along up to so many axes, at their natural lengths.
    pub fn new(volume: &'a Volume, axes: usize, costs: [u64; 4]) -> Self {
        Self { volume, costs, moves: &MOVES, canonical: &CANONICAL[axes - 1], count: 0 }
    }
}

impl Expander<Voxel, u64> for Steps<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<Voxel, u64>,
        mut emit: impl FnMut(Visit<Voxel, u64>),
    ) -> Result<(), Error> {
        let (mut walls, first) = (self.volume.walls_around(from.node), heading_of([-1; 3]));
        let centre = place_of([0; 3]);
        let arrival = if from.heading == NO_HEADING {
            centre
        } else {
            usize::from(from.heading - first) % 32
        };
        let (mut wanted, mut legal) = (self.canonical[arrival], self.canonical[centre]);
        while walls != 0 {
            let wall = &self.moves[walls.trailing_zeros() as usize % 32];
            (wanted, legal) = (wanted | wall.forces[arrival], legal & !wall.forbids);
            walls &= walls - 1;
        }
        let mut left = wanted & legal;
        self.count = left.count_ones();
        while left != 0 {
            let place = left.trailing_zeros();
            let Move { offset, axes, .. } = self.moves[place as usize % 32];

            emit(Visit {
                node: plus(from.node, offset),
                g: from.g + self.costs[axes % 4],
                heading: first + place as u8,
            });
            left &= left - 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, _: &Voxel) -> u64 {
        (2 + self.count / 3).into()
    }
}
