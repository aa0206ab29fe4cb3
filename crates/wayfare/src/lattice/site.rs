//! Cells and voxels, and the offsets between them.

use crate::error::{Error, ErrorKind};
use crate::search::{LINKED, NO_HEADING};

/// A cell or a voxel.
pub type Site<const D: usize> = [i32; D];

/// The moves on a grid, by heading.
pub const OFFSETS: [[i32; 2]; 8] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// The headings of voxel moves count on from here, through the 3x3x3 cube with x changing fastest.
const FIRST_IN_SPACE: u8 = LINKED + 1;

#[inline(always)]
pub fn plus<const D: usize>(a: Site<D>, b: Site<D>) -> Site<D> {
    std::array::from_fn(|axis| a[axis] + b[axis])
}

#[inline(always)]
pub fn minus<const D: usize>(a: Site<D>, b: Site<D>) -> Site<D> {
    std::array::from_fn(|axis| a[axis] - b[axis])
}

/// The number of axes along which an offset is not 0.
#[inline(always)]
pub fn axes_of<const D: usize>(offset: Site<D>) -> usize {
    offset.iter().filter(|&&step| step != 0).count()
}

/// The place in the 3x3 square or 3x3x3 cube of an offset with these signs.
#[inline(always)]
pub fn place_of<const D: usize>(offset: Site<D>) -> usize {
    offset.iter().rev().fold(0, |place, step| 3 * place + (step.signum() + 1) as usize)
}

/// The heading of a move whose offset has these signs.
#[inline(always)]
pub fn heading_of<const D: usize>(offset: Site<D>) -> u8 {
    match D {
        2 => [5, 6, 7, 4, NO_HEADING, 0, 3, 2, 1][place_of(offset)],
        _ => FIRST_IN_SPACE + place_of(offset) as u8,
    }
}

#[inline(always)]
pub fn offset_of<const D: usize>(heading: u8) -> Site<D> {
    std::array::from_fn(|axis| match D {
        2 => OFFSETS[usize::from(heading % 8)][axis],
        _ => i32::from(heading - FIRST_IN_SPACE) / [1, 3, 9][axis] % 3 - 1,
    })
}

/// Every site of a box, both corners included, with x changing fastest.
#[inline]
pub fn each_in<const D: usize>(
    first: Site<D>,
    last: Site<D>,
) -> impl Iterator<Item = Site<D>> + Clone {
    let is_empty = (0..D).any(|axis| first[axis] > last[axis]);
    std::iter::successors((!is_empty).then_some(first), move |&(mut site)| {
        let axis = (0..D).find(|&axis| site[axis] < last[axis])?;
        site[..axis].copy_from_slice(&first[..axis]);
        site[axis] += 1;
        Some(site)
    })
}

#[inline(always)]
pub fn is_inside<const D: usize>(site: Site<D>, sides: Site<D>) -> bool {
    (0..D).all(|axis| (0..sides[axis]).contains(&site[axis]))
}

#[inline]
pub fn check_bounds<const D: usize>(
    role: &str,
    site: Site<D>,
    sides: Site<D>,
) -> Result<(), Error> {
    if is_inside(site, sides) { Ok(()) } else { Err(outside(role, &site, &sides)) }
}

pub fn spelled(numbers: &[i32], between: &str) -> String {
    numbers.iter().map(i32::to_string).collect::<Vec<_>>().join(between)
}

#[cold]
fn outside(role: &str, site: &[i32], sides: &[i32]) -> Error {
    let ranges = "xyz".chars().zip(sides).map(|(axis, side)| format!("{axis} 0 to {}", side - 1));
    let message = format!(
        "{role} {} is outside the {} grid; use {}",
        spelled(site, ","),
        spelled(sides, "x"),
        ranges.collect::<Vec<_>>().join(" and ")
    );
    Error::new(ErrorKind::OutOfBounds, message)
}
