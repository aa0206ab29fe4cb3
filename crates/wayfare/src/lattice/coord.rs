//! Integer coordinates in 2 or 3 dimensions.

use crate::error::{Error, ErrorKind};
use crate::search::{LINKED, NO_HEADING};

/// A cell, a voxel, or an offset between two. In this folder, "cell" also means a voxel.
pub type Coord<const D: usize> = [i32; D];

/// The moves on a grid, by heading.
pub const OFFSETS: [[i32; 2]; 8] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// The heading of a 3D move is this number plus the move's `neighbour_index`.
const FIRST_3D_HEADING: u8 = LINKED + 1;

#[inline(always)]
pub fn plus<const D: usize>(a: Coord<D>, b: Coord<D>) -> Coord<D> {
    std::array::from_fn(|axis| a[axis] + b[axis])
}

#[inline(always)]
pub fn minus<const D: usize>(a: Coord<D>, b: Coord<D>) -> Coord<D> {
    std::array::from_fn(|axis| a[axis] - b[axis])
}

/// The number of axes along which an offset is not 0.
#[inline(always)]
pub fn axis_count<const D: usize>(offset: Coord<D>) -> usize {
    offset.iter().filter(|&&step| step != 0).count()
}

/// The index of an offset's direction in the 3x3 square or the 3x3x3 cube, with x changing fastest.
#[inline(always)]
pub fn neighbour_index<const D: usize>(offset: Coord<D>) -> usize {
    offset.iter().rev().fold(0, |index, step| 3 * index + (step.signum() + 1) as usize)
}

/// The heading of a move whose offset has these signs.
#[inline(always)]
pub fn heading_of<const D: usize>(offset: Coord<D>) -> u8 {
    match D {
        2 => [5, 6, 7, 4, NO_HEADING, 0, 3, 2, 1][neighbour_index(offset)],
        _ => FIRST_3D_HEADING + neighbour_index(offset) as u8,
    }
}

#[inline(always)]
pub fn offset_of<const D: usize>(heading: u8) -> Coord<D> {
    std::array::from_fn(|axis| match D {
        2 => OFFSETS[usize::from(heading % 8)][axis],
        _ => i32::from(heading - FIRST_3D_HEADING) / [1, 3, 9][axis] % 3 - 1,
    })
}

/// Every cell of a box, both corners included, with x changing fastest.
#[inline]
pub fn cells_in<const D: usize>(
    first: Coord<D>,
    last: Coord<D>,
) -> impl Iterator<Item = Coord<D>> + Clone {
    let is_empty = (0..D).any(|axis| first[axis] > last[axis]);
    std::iter::successors((!is_empty).then_some(first), move |&(mut cell)| {
        let axis = (0..D).find(|&axis| cell[axis] < last[axis])?;
        cell[..axis].copy_from_slice(&first[..axis]);
        cell[axis] += 1;
        Some(cell)
    })
}

#[inline(always)]
pub fn is_inside<const D: usize>(cell: Coord<D>, sides: Coord<D>) -> bool {
    (0..D).all(|axis| (0..sides[axis]).contains(&cell[axis]))
}

pub fn area<const D: usize>(sides: Coord<D>) -> u64 {
    sides.iter().map(|&side| side as u64).product()
}

/// The index of a cell, with x changing fastest.
pub fn index<const D: usize>(cell: Coord<D>, sides: Coord<D>) -> usize {
    (0..D).rev().fold(0, |index, axis| index * sides[axis] as usize + cell[axis] as usize)
}

#[inline]
pub fn check_bounds<const D: usize>(
    role: &str,
    cell: Coord<D>,
    sides: Coord<D>,
) -> Result<(), Error> {
    if is_inside(cell, sides) { Ok(()) } else { Err(outside(role, &cell, &sides)) }
}

pub fn join_numbers(numbers: &[i32], between: &str) -> String {
    numbers.iter().map(i32::to_string).collect::<Vec<_>>().join(between)
}

#[cold]
fn outside(role: &str, cell: &[i32], sides: &[i32]) -> Error {
    let ranges = "xyz".chars().zip(sides).map(|(axis, side)| format!("{axis} 0 to {}", side - 1));
    let message = format!(
        "{role} {} is outside the {} grid; use {}",
        join_numbers(cell, ","),
        join_numbers(sides, "x"),
        ranges.collect::<Vec<_>>().join(" and ")
    );
    Error::new(ErrorKind::OutOfBounds, message)
}

/// The smallest box that holds two others. A box is its first and its last cell.
pub fn enclosing_box<const D: usize>(a: [Coord<D>; 2], b: [Coord<D>; 2]) -> [Coord<D>; 2] {
    [
        std::array::from_fn(|axis| a[0][axis].min(b[0][axis])),
        std::array::from_fn(|axis| a[1][axis].max(b[1][axis])),
    ]
}
