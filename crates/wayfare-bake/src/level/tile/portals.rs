//! Portals: the straight borders at which a layer continues in another layer or another tile.
//!
//! The vertices along a portal depend only on the ground there, so both sides choose the same ones.

use super::field::{EAST, Field, NONE, NORTH, SOUTH, WEST};
use super::heights::Corner;
use super::layers::Layers;

/// The ground of one tile, ready to be outlined.
pub struct Ground<'a> {
    pub field: &'a Field,
    pub is_kept: Vec<bool>,
    pub layers: Layers,
    /// A corner has the index of the cell to its north-east.
    pub corners: Vec<Corner>,
    /// By corner, whether it must be a vertex.
    pub is_pinned: Vec<bool>,
}

impl Ground<'_> {
    /// True if a side of a layer's cell leads to ground that is not in that layer.
    #[inline]
    pub fn is_portal(&self, cell: u32, direction: usize) -> bool {
        let (layer_of, next) = (&self.layers.layer_of, self.field.step(cell, direction));
        layer_of[next as usize] != layer_of[cell as usize] && self.is_kept[next as usize]
    }

    /// The corner at which a side of a cell starts, going counter-clockwise around the cell.
    #[inline]
    pub fn corner_before(&self, cell: u32, side: usize) -> u32 {
        match side {
            SOUTH => cell,
            EAST => self.field.step(cell, EAST),
            NORTH => self.field.step(self.field.step(cell, EAST), NORTH),
            _ => self.field.step(cell, NORTH),
        }
    }

    /// Pins the vertices of every portal, and lays the corners between them on straight lines.
    pub fn simplify_portals(&mut self) {
        let mut starts: [Vec<u32>; 4] = Default::default();
        for &cell in self.layers.cells.iter().flatten() {
            (0..4)
                .filter(|&side| self.is_portal(cell, side))
                .for_each(|side| starts[side].push(cell));
        }
        // The portals between layers run from west to east, and end on those that come first here.
        for (side, back, ahead) in
            [(WEST, SOUTH, NORTH), (EAST, SOUTH, NORTH), (SOUTH, WEST, EAST), (NORTH, WEST, EAST)]
        {
            for &first in &starts[side] {
                let is_on_portal = |&cell: &u32| {
                    self.layers.layer_of[cell as usize] != NONE && self.is_portal(cell, side)
                };
                let is_in_tile =
                    self.layers.layer_of[self.field.step(first, side) as usize] != NONE;
                if is_on_portal(&self.field.step(first, back)) || side == SOUTH && is_in_tile {
                    continue;
                }
                let next = |&cell: &u32| Some(self.field.step(cell, ahead));
                let length =
                    std::iter::successors(Some(first), next).take_while(is_on_portal).count();
                let start = if side == EAST || side == NORTH {
                    self.field.step(first, side)
                } else {
                    first
                };
                let mut corners = vec![start];
                (0..length).for_each(|index| corners.push(self.field.step(corners[index], ahead)));
                self.simplify_profile(&corners);
            }
        }
    }

    /// Douglas and Peucker's algorithm, on the heights along a straight line of corners.
    fn simplify_profile(&mut self, line: &[u32]) {
        let mut open = vec![line];
        while let Some(line @ &[first, .., last]) = open.pop() {
            let [start, end] = [first, last].map(|at| self.corners[at as usize].height);
            let height =
                |index: usize| start + (end - start) * (index as f64 / (line.len() - 1) as f64);
            let excess = |index: usize| self.corners[line[index] as usize].excess(height(index));
            let inner = 1..line.len() - 1;
            match inner.clone().max_by(|&a, &b| excess(a).total_cmp(&excess(b))) {
                Some(worst) if excess(worst) > 0.0 => {
                    open.extend([&line[..=worst], &line[worst..]])
                }
                _ => {
                    inner.for_each(|index| self.corners[line[index] as usize].set(height(index)));
                    (self.is_pinned[first as usize], self.is_pinned[last as usize]) = (true, true);
                }
            }
        }
    }
}
