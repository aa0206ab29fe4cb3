//! Keeping the region labels true as single cells open and close.
//!
//! Most cells join nothing that their eight neighbours do not. For the rest, the sides are explored
//! piece by piece and in turns, so that the work is that of the smaller ones.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Label, Piece, Regions};
use crate::grid::Cell;
use crate::grid::chunk::SIDE;
use crate::grid::layout::Layout;
use crate::grid::moves::{STRAIGHT, headings, shift};

/// What has been found from one of the cells around an edit.
#[derive(Default)]
struct Side {
    explored: Vec<Piece>,
    frontier: VecDeque<Piece>,
}

impl Regions {
    /// An edit may explore for about as long as labelling the whole map would take.
    pub fn begin_edit(&mut self) {
        self.allowance = Some(16 + self.chunks.len());
    }

    pub fn end_edit(&mut self, layout: &Layout) {
        if self.allowance.is_none() {
            self.relabel(layout);
        }
    }

    /// To be called just before a wall is freed.
    pub fn open(&mut self, layout: &Layout, cell: Cell) {
        let around = layout.around(cell) as u8;
        let beside = self.groups(cell, around);
        let label = match beside.clone().next().map(|cell| self.of(layout, cell)) {
            None => self.new_label(),
            Some(label) if beside.clone().all(|cell| self.of(layout, cell) == label) => label,
            Some(label) => {
                let mut seeds: Vec<_> = beside.map(|cell| self.piece(layout, cell)).collect();
                seeds.sort_by_key(|&piece| self.label(piece));
                seeds.dedup_by_key(|&mut piece| self.label(piece));
                self.explore(layout, &seeds).map_or(label, |(smaller, largest)| {
                    smaller.iter().for_each(|side| self.name(side, largest));
                    largest
                })
            }
        };
        let (index, inside) =
            (layout.chunk_index(cell), self.groups(cell, around & in_chunk(cell)));
        self.chunks[index].open(layout.chunks[index].rows(), cell, inside, label);
    }

    /// The piece to pass to `close`, asked for while the cell is still free.
    pub fn before_closing(&self, layout: &Layout, cell: Cell) -> u16 {
        self.piece(layout, cell).1
    }

    /// To be called just after a cell has become a wall.
    pub fn close(&mut self, layout: &Layout, cell: Cell, piece: u16) {
        let around = layout.around(cell) as u8;
        let (index, inside) =
            (layout.chunk_index(cell), self.groups(cell, around & in_chunk(cell)));
        self.chunks[index].close(layout.chunks[index].rows(), (cell, piece), inside, self.squeezes);
        let beside = self.groups(cell, around);
        if beside.clone().nth(1).is_none() {
            return;
        }
        let mut seeds: Vec<_> = beside.map(|cell| self.piece(layout, cell)).collect();
        seeds.sort_unstable();
        seeds.dedup();
        for side in self.explore(layout, &seeds).map_or(Vec::new(), |(smaller, _)| smaller) {
            let label = self.new_label();
            self.name(&side, label);
        }
    }

    /// One cell from each group of these neighbours that a move joins to the cell, a group being
    /// those that are joined without it.
    fn groups(&self, cell: Cell, free: u8) -> impl Iterator<Item = Cell> + Clone + use<> {
        let (before, after) = (free.rotate_left(1), free.rotate_right(1));
        let firsts = if self.squeezes {
            let ring = free | before & after & !STRAIGHT;
            ring & !ring.rotate_left(1)
        } else {
            free & STRAIGHT & !(before & free.rotate_left(2))
        };
        // A whole ring has no first cell.
        let firsts = if firsts == 0 { free & 1 } else { firsts };
        headings(firsts).map(move |heading| shift(cell, heading, 1))
    }

    /// Explores from each seed until all the regions among them but one are known whole. Gives the
    /// pieces of those and the label of the last, or `None` if the allowance is spent.
    fn explore(&mut self, layout: &Layout, seeds: &[Piece]) -> Option<(Vec<Vec<Piece>>, Label)> {
        let side = |&seed| Some(Side { frontier: [seed].into(), ..Side::default() });
        let mut sides: Vec<Option<Side>> = seeds.iter().map(side).collect();
        // The seed that each piece was found from, and the side that each seed now belongs to.
        let mut finders: FxHashMap<Piece, usize> = seeds.iter().copied().zip(0..).collect();
        let mut owners = [0, 1, 2, 3];
        let mut whole = Vec::new();
        for turn in (0..seeds.len()).cycle() {
            let Some(mut side) = sides[turn].take() else { continue };
            if sides.iter().all(Option::is_none) {
                return Some((whole, self.label(seeds[turn])));
            }
            let Some(piece) = side.frontier.pop_front() else {
                whole.push(side.explored);
                continue;
            };
            self.allowance = self.allowance?.checked_sub(1);
            side.explored.push(piece);
            self.each_neighbour(layout, piece, |next| {
                let finder = *finders.entry(next).or_insert_with(|| {
                    side.frontier.push_back(next);
                    turn
                });
                let owner = owners[finder];
                if let Some(met) = sides[owner].take() {
                    side.explored.extend(met.explored);
                    side.frontier.extend(met.frontier);
                    owners = owners.map(|other| if other == owner { turn } else { other });
                }
            });
            sides[turn] = Some(side);
        }
        None
    }

    fn each_neighbour(&self, layout: &Layout, (index, piece): Piece, mut each: impl FnMut(Piece)) {
        let (pieces, rows) = (&self.chunks[index], layout.chunks[index].rows());
        for heading in [0, 2, 4, 6] {
            self.each_crossing(layout, layout.origin(index), heading, |here, there| {
                if pieces.at(rows, here) == piece {
                    each(self.piece(layout, there));
                }
            });
        }
    }

    fn name(&mut self, pieces: &[Piece], label: Label) {
        for &(index, piece) in pieces {
            self.chunks[index].labels_mut()[usize::from(piece)] = label;
        }
    }

    fn new_label(&mut self) -> Label {
        self.unused += 1;
        self.unused - 1
    }
}

/// The headings whose moves from a cell stay in its chunk.
fn in_chunk(cell: Cell) -> u8 {
    const EASTWARD: u8 = 0b1000_0011;
    let [x, y] = cell.map(|i| i as usize % SIDE);
    let edges = [x == SIDE - 1, y == SIDE - 1, x == 0, y == 0];
    (0..4).fold(!0, |set, side| {
        set & !(u8::from(edges[side]) * EASTWARD.rotate_left(2 * side as u32))
    })
}
