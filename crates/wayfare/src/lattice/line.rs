//! The cells that a straight line passes through, from one centre to another.

use super::coord::{Coord, minus};
use crate::hex::HexLayout;

/// The cells after `from`, up to and including `to`. Where the line passes exactly through a
/// corner, the next cell is the diagonal one.
#[inline]
pub fn line<const D: usize>(
    from: Coord<D>,
    to: Coord<D>,
    hex: Option<HexLayout>,
) -> impl Iterator<Item = Coord<D>> {
    let mut at = from;
    std::iter::from_fn(move || {
        (at != to).then(|| {
            at = hex
                .map_or_else(|| next_square(from, at, to), |layout| next_hex(layout, from, at, to));
            at
        })
    })
}

/// The cell after `at`. Along each axis, the line leaves `at` at the fraction (2 * done + 1) / (2 *
/// whole) of its length. The axes with the least fraction advance.
#[inline(always)]
fn next_square<const D: usize>(from: Coord<D>, at: Coord<D>, to: Coord<D>) -> Coord<D> {
    let (whole, done) = (minus(to, from), minus(at, from));
    let lead = |a: usize, b: usize| (2 * i64::from(done[a].abs()) + 1) * i64::from(whole[b].abs());
    let is_first = |axis: usize| (0..D).all(|other| lead(axis, other) <= lead(other, axis));
    std::array::from_fn(|axis| at[axis] + whole[axis].signum() * i32::from(is_first(axis)))
}

/// The hex after `at`: its neighbour across the first edge that the line reaches. At a corner, it
/// is the neighbour that is further along the line.
fn next_hex<const D: usize>(
    layout: HexLayout,
    from: Coord<D>,
    at: Coord<D>,
    to: Coord<D>,
) -> Coord<D> {
    let [from, here, goal] = [from, at, to].map(|cell| layout.axial(cell));
    let dot = |a: [i64; 3], b: [i64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let exits = here.neighbours().into_iter().map(|next| {
        let normal = here.cube_to(next);
        (dot(from.cube_to(here), normal) + 1, dot(from.cube_to(goal), normal), next)
    });
    let first =
        exits.filter(|exit| exit.1 > 0).min_by(|a, b| (a.0 * b.1, b.1).cmp(&(b.0 * a.1, a.1)));
    let cell = first.map_or(goal, |exit| exit.2).to_cell(layout);
    std::array::from_fn(|axis| cell[axis])
}
