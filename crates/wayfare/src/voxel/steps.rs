//! Successors among voxels, for a unit that cuts no corners.
//!
//! Where a voxel and its free neighbours cost the same, only the canonical moves are tried.
//! A set of moves is a bit mask, with one bit for each `neighbour_index` of the 3x3x3 cube.

use std::sync::LazyLock;

use super::Voxel;
use super::unit::Unit;
use super::volume::Volume;
use crate::error::Error;
use crate::lattice::{axis_count, cells_in, heading_of, neighbour_index, plus};
use crate::query::Corners;
use crate::search::{Expander, NO_HEADING, Visit};
use crate::util::bits::set_bits;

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

/// Calls `each` with the other end and the cost of the moves from a free voxel or, if `backward`, into it.
/// With `NO_HEADING` those are all the legal moves. No passage or cost of an overlay may be near.
#[inline(always)]
pub fn each_step(
    (volume, unit): (&Volume, &Unit),
    voxel: Voxel,
    (heading, backward): (u8, bool),
    mut each: impl FnMut(Voxel, u64),
) {
    let mut step = |other, cost, _| each(other, cost);
    if unit.movement.corners != Corners::Never {
        unit.with_rules(volume, |rules| {
            rules.steps_at(voxel, backward).for_each(|(other, cost)| step(other, cost, 0))
        });
    } else if unit.is_uniform() {
        CanonicalSteps::<true>::new(volume, unit, backward).each_step(voxel, heading, step);
    } else {
        CanonicalSteps::<false>::new(volume, unit, backward).each_step(voxel, heading, step);
    }
}

/// `UNIFORM` needs [`Unit::is_uniform`]. The volume's wall bits then say all, and no cost is looked up.
pub struct CanonicalSteps<'a, const UNIFORM: bool> {
    volume: &'a Volume,
    unit: &'a Unit,
    /// True if the search runs backward, so that a move costs the voxel that it leaves.
    backward: bool,
    moves: &'static [Move; 32],
    canonical: &'static [u32; 32],
    /// The offsets that the unit can move along, and the centre.
    layers: u32,
    /// The number of successors in the last expansion.
    count: u32,
}

impl<'a, const UNIFORM: bool> CanonicalSteps<'a, UNIFORM> {
    #[inline]
    pub fn new(volume: &'a Volume, unit: &'a Unit, backward: bool) -> Self {
        // On one floor, the canonical moves are those of 6 or 26 moves that stay on it.
        let (layers, axes) = match (unit.movement.span, unit.movement.axes) {
            (2, axes) => (0o000_777_000, if axes == 1 { 1 } else { 3 }),
            (_, axes) => (0o777_777_777, axes),
        };
        let (moves, canonical) = (&*MOVES, &CANONICAL[axes - 1]);
        Self { volume, unit, backward, moves, canonical, layers, count: 0 }
    }

    /// Calls `each` with the end, the cost and the heading of every move that a cheapest path can
    /// need after arriving along `heading`. With `NO_HEADING` that is every legal move.
    #[inline(always)]
    fn each_step(&self, voxel: Voxel, heading: u8, mut each: impl FnMut(Voxel, u64, u8)) {
        let (centre, first) = (neighbour_index([0; 3]), heading_of([-1; 3]));
        let ground = if UNIFORM { [0.0; 27] } else { self.unit.costs_around(self.volume, voxel) };
        let (mut walls, mut is_even) = (0, true);
        if UNIFORM {
            walls = self.volume.walls_around(voxel);
        } else {
            for (index, cost) in ground.into_iter().enumerate() {
                walls |= u32::from(cost == f64::INFINITY) << index;
                is_even &= (cost == ground[centre]) | (cost == f64::INFINITY);
            }
        }
        let incoming = if heading == NO_HEADING || !is_even {
            centre
        } else {
            usize::from(heading - first) % 32
        };
        let (mut wanted, mut legal) = (self.canonical[incoming], self.canonical[centre]);
        walls &= self.layers;
        while walls != 0 {
            let wall = &self.moves[walls.trailing_zeros() as usize % 32];
            (wanted, legal) = (wanted | wall.forces[incoming], legal & !wall.forbids);
            walls &= walls - 1;
        }
        for index in set_bits((wanted & legal & self.layers).into()) {
            let Move { offset, axes, .. } = self.moves[index % 32];
            let cost = match UNIFORM {
                true => self.unit.cheapest_moves[axes % 4],
                false => {
                    let paid = ground[if self.backward { centre } else { index }];
                    self.unit.movement.units.step_along(axes, paid)
                }
            };
            each(plus(voxel, offset), cost, first + index as u8);
        }
    }
}

impl<const UNIFORM: bool> Expander<Voxel, u64> for CanonicalSteps<'_, UNIFORM> {
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<Voxel, u64>,
        mut emit: impl FnMut(Visit<Voxel, u64>),
    ) -> Result<(), Error> {
        let mut count = 0;
        self.each_step(
            from.node,
            from.heading,
            #[inline(always)]
            |node, cost, heading| {
                count += 1;
                emit(Visit { node, g: from.g + cost, heading });
            },
        );
        self.count = count;
        Ok(())
    }

    #[inline(always)]
    fn work(&self, _: &Voxel) -> u64 {
        u64::from(2 + self.count / 3)
            + if UNIFORM { 0 } else { 2 * self.unit.movement.covered_cells() }
    }
}
