//! The tiles by which paths on a grid or among voxels are watched.

use super::coord::{Coord, is_inside};
use super::line::line;
use crate::query::Query;
use crate::watch::Tile;

/// The side of a tile is 2 to this power.
const SHIFT: u32 = 3;

fn tile_of<const D: usize>(cell: Coord<D>) -> Tile {
    [2, 1, 0].map(|axis| cell.get(axis).map_or(0, |at| at >> SHIFT))
}

/// The tiles of the positions that a leg enters, on a map with these sides.
pub fn list_tiles<const D: usize>(
    sides: Coord<D>,
    [from, to]: [Coord<D>; 2],
    query: &Query<Coord<D>>,
    each: impl FnMut(Tile),
) {
    if is_inside(from, sides) && is_inside(to, sides) {
        let hex = query.options.moves.and_then(|moves| moves.hex());
        line(from, to, hex).chain([to]).map(tile_of).for_each(each);
    }
}

/// The tiles of the positions that a unit of this size can enter by a move that covers, or has for a
/// corner, a cell of a box.
pub fn tiles_around<const D: usize>([first, last]: [Coord<D>; 2], size: u32) -> [Tile; 2] {
    let size = i32::try_from(size).unwrap_or(i32::MAX);
    [tile_of(first.map(|at| (at - size).max(-1))), tile_of(last.map(|at| at + 1))]
}

/// Compares the classes of two cubes of cells, in which x changes fastest. For each row that differs,
/// gives the box from its first difference to its last.
pub fn list_changed_rows<const D: usize>(
    origin: Coord<D>,
    side: usize,
    [old, new]: [&[u8]; 2],
    mut each: impl FnMut([Coord<D>; 2]),
) {
    let rows = old.chunks_exact(side).zip(new.chunks_exact(side)).enumerate();
    for (row, (old, new)) in rows.filter(|(_, (old, new))| old != new) {
        let mut differences = (0..side).filter(|&x| old[x] != new[x]);
        let first = differences.next().unwrap_or(0);
        each([first, differences.next_back().unwrap_or(first)].map(|x| {
            let offset = [x, row % side, row / side];
            std::array::from_fn(|axis| origin[axis] + offset[axis] as i32)
        }));
    }
}
