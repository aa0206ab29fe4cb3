//! The heightfield of a tile: the cells in which an agent has a floor and headroom, and the steps that
//! it can take between them.

use std::ops::Range;

use super::face::{Face, Plan};
use super::raster::{Fragment, Raster};
use crate::level::config::Config;
use crate::level::shells::is_in_solid;

pub const NONE: u32 = u32::MAX;

/// The directions of a cell's links, counter-clockwise seen from above.
pub const EAST: usize = 0;
pub const NORTH: usize = 1;
pub const WEST: usize = 2;
pub const SOUTH: usize = 3;

/// One floor in one column.
#[derive(Clone, Copy)]
pub struct Cell {
    /// The lowest and the highest point of the floor.
    pub low: f64,
    pub high: f64,
    /// The top of all that lies on the floor and is low enough to step over.
    pub top: f64,
    pub ceiling: f64,
    /// The height of the floor at the south-west corner.
    pub corner: f64,
    pub column: u32,
    /// The highest triangle of the floor.
    pub face: u32,
}

#[derive(Default)]
pub struct Field {
    /// Sorted by column.
    pub cells: Vec<Cell>,
    /// By cell, the cell that a step in each direction leads to, or `NONE`.
    pub links: Vec<[u32; 4]>,
    /// By column, the index of its first cell.
    starts: Vec<u32>,
    width: usize,
}

pub fn opposite(direction: usize) -> usize {
    (direction + 2) % 4
}

impl Field {
    pub fn fill(&mut self, config: &Config, raster: &Raster, faces: &[Face]) {
        self.width = raster.width;
        self.cells.clear();
        self.starts.clear();
        for column in 0..raster.width * raster.width {
            self.starts.push(self.cells.len() as u32);
            self.add_column(config, raster, faces, column);
        }
        self.starts.push(self.cells.len() as u32);
        self.link(config);
        self.remove_ledges(config, raster);
    }

    #[inline]
    pub fn in_column(&self, column: usize) -> Range<u32> {
        self.starts[column]..self.starts[column + 1]
    }

    #[inline]
    pub fn step(&self, cell: u32, direction: usize) -> u32 {
        self.links[cell as usize][direction]
    }

    /// Fragments with no headroom between them make one span. Its top is a cell if a floor is there.
    fn add_column(&mut self, config: &Config, raster: &Raster, faces: &[Face], column: usize) {
        let mut rest = raster.column(column);
        while let [first, ..] = rest {
            let (mut top, mut count) = (first.high, 1);
            while rest.get(count).is_some_and(|next| !config.has_headroom(top, next.low)) {
                (top, count) = (top.max(rest[count].high), count + 1);
            }
            let span;
            (span, rest) = rest.split_at(count);
            let Some(floor) = highest_floor(config, faces, span) else { continue };
            let (corner, ceiling) =
                (raster.corner(column), rest.first().map_or(f64::INFINITY, |next| next.low));
            let above = rest.iter().map(|fragment| &faces[fragment.face as usize]);
            if config.can_climb(top - floor.high)
                && (rest.is_empty()
                    || !is_in_solid(above, corner.map(|at| at + 0.5), top + 0.5 * config.height))
            {
                let Fragment { low, high, face, .. } = floor;
                let corner = corner_height(faces, span, floor, corner);
                self.cells.push(Cell {
                    low,
                    high,
                    top,
                    ceiling,
                    corner,
                    column: column as u32,
                    face,
                });
            }
        }
    }

    fn link(&mut self, config: &Config) {
        self.links.clear();
        self.links.resize(self.cells.len(), [NONE; 4]);
        let may_step = |a: &Cell, b: &Cell| {
            let rise = |from: &Cell, to: &Cell| to.low + (to.top - to.high) - from.high;
            config.can_climb(rise(a, b))
                && config.can_climb(rise(b, a))
                && config.has_headroom(a.top.max(b.top), a.ceiling.min(b.ceiling))
        };
        for (row, column) in
            (0..self.width).flat_map(|row| (0..self.width).map(move |column| (row, column)))
        {
            let here = row * self.width + column;
            for cell in self.in_column(here) {
                for (direction, next, along) in
                    [(EAST, here + 1, column), (NORTH, here + self.width, row)]
                {
                    let mut others =
                        if along + 1 < self.width { self.in_column(next) } else { 0..0 };
                    let is_next = |&other: &u32| {
                        may_step(&self.cells[cell as usize], &self.cells[other as usize])
                    };
                    if let Some(other) = others.find(is_next) {
                        self.links[cell as usize][direction] = other;
                        self.links[other as usize][opposite(direction)] = cell;
                    }
                }
            }
        }
    }

    /// Unlinks the cells at a drop, whose floor may fill only part of the column. Then it unlinks those
    /// that are twisted, so that four linked cells share each corner.
    fn remove_ledges(&mut self, config: &Config, raster: &Raster) {
        let (mut ledges, mut twisted) = (Vec::new(), Vec::new());
        for (cell, links) in (0..).zip(&self.links) {
            if links.contains(&NONE) && self.is_ledge(config, raster, cell) {
                ledges.push(cell);
            } else if self.is_twisted(cell) {
                twisted.push(cell);
            }
        }
        ledges.into_iter().for_each(|cell| self.unlink(cell));
        twisted.retain(|&cell| self.is_twisted(cell));
        twisted.into_iter().for_each(|cell| self.unlink(cell));
    }

    /// True if a cell has a side with no step and no wall.
    fn is_ledge(&self, config: &Config, raster: &Raster, cell: u32) -> bool {
        let Cell { high, top, column, .. } = self.cells[cell as usize];
        let is_wall = |fragment: &Fragment| {
            fragment.high > high + config.slack && !config.has_headroom(top, fragment.low)
        };
        let offsets = [1, self.width as isize, -1, -(self.width as isize)];
        (0..4).filter(|&direction| self.step(cell, direction) == NONE).any(|direction| {
            let beside = (column as usize).wrapping_add_signed(offsets[direction]);
            beside >= self.width * self.width || !raster.column(beside).iter().any(is_wall)
        })
    }

    /// True if the two ways from a cell to a diagonal neighbour end differently.
    #[inline]
    fn is_twisted(&self, cell: u32) -> bool {
        let links = self.links[cell as usize];
        (0..4).any(|direction| {
            let [ahead, left] = [links[direction], links[(direction + 1) % 4]];
            ahead != NONE
                && left != NONE
                && self.step(ahead, (direction + 1) % 4) != self.step(left, direction)
        })
    }

    fn unlink(&mut self, cell: u32) {
        for direction in 0..4 {
            let other = std::mem::replace(&mut self.links[cell as usize][direction], NONE);
            if other != NONE {
                self.links[other as usize][opposite(direction)] = NONE;
            }
        }
    }
}

/// The heights of the highest floor in a span, which may be made of several triangles.
#[inline]
fn highest_floor(config: &Config, faces: &[Face], span: &[Fragment]) -> Option<Fragment> {
    let floors = span.iter().copied().filter(|fragment| faces[fragment.face as usize].is_floor);
    floors.reduce(|floor, mut next| {
        if next.low <= floor.high + config.slack {
            next.low = floor.low;
        }
        if next.high > floor.high { next } else { floor }
    })
}

#[inline]
fn corner_height(faces: &[Face], span: &[Fragment], floor: Fragment, corner: Plan) -> f64 {
    if floor.low == floor.high {
        return floor.low;
    }
    let mut height = None;
    if span.len() > 1 {
        let parts = span
            .iter()
            .filter(|part| part.high >= floor.low)
            .map(|part| &faces[part.face as usize]);
        let under = parts.filter(|face| face.is_floor && face.covers(corner.map(|at| at + 1e-3)));
        height = under.map(|face| face.height(corner)).reduce(f64::max);
    }
    height
        .unwrap_or_else(|| faces[floor.face as usize].height(corner))
        .max(floor.low)
        .min(floor.high)
}
