//! The cells that a straight line passes through.

use super::coord::{Coord, minus};
use crate::hex::HexLayout;

/// A position that is this close to the border of two cells is on it.
const BORDER_WIDTH: f64 = 1e-8;

/// The part of a segment that is in one cell.
pub struct Piece<const D: usize> {
    pub cell: Coord<D>,
    pub length: f64,
    pub unit_cost: f64,
}

/// Cuts a segment on a grid of squares where it crosses their borders. Whole numbers are the centres
/// of cells. Along a border it is in the cheaper cell, and a cell whose corner it touches is left out.
pub fn crossed_cells<const D: usize>(
    [from, to]: [[f64; 2]; 2],
    unit_cost: impl Fn(Coord<D>) -> f64,
) -> impl Iterator<Item = Piece<D>> {
    let span = [0, 1].map(|axis| to[axis] - from[axis]);
    let whole = (span[0] * span[0] + span[1] * span[1]).sqrt();
    let mut borders = [0, 1].map(|axis| from[axis].round() + 0.5 * span[axis].signum());
    // The fractions of the segment at which the next piece begins, and at which it was last cut.
    let (mut first, mut last) = (0.0, 0.0);
    std::iter::from_fn(move || {
        while (last - first) * whole <= 4.0 * BORDER_WIDTH {
            if last == 1.0 {
                return None;
            }
            let cuts = [0, 1].map(|axis| match span[axis] {
                0.0 => 1.0,
                span => ((borders[axis] - from[axis]) / span).min(1.0),
            });
            let axis = usize::from(cuts[1] < cuts[0]);
            (last, borders[axis]) = (cuts[axis], borders[axis] + span[axis].signum());
        }
        let (middle, length) = (0.5 * (first + last), (last - first) * whole);
        first = last;
        let [high, low] = [0.5 + BORDER_WIDTH, 0.5 - BORDER_WIDTH].map(|shift| {
            let at = [0, 1].map(|axis| (from[axis] + middle * span[axis] + shift).floor() as i32);
            std::array::from_fn(|axis| at.get(axis).copied().unwrap_or(0))
        });
        let piece = |cell| Piece { cell, length, unit_cost: unit_cost(cell) };
        let own = piece(high);
        let other = (low != high).then(|| piece(low));
        Some(other.filter(|other| other.unit_cost < own.unit_cost).unwrap_or(own))
    })
}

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
