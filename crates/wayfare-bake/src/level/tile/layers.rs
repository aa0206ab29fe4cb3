//! Layers: connected sets of a tile's cells that do not overlap or touch themselves seen from above.
//! Each can be triangulated in the plane.

use std::ops::Range;

use super::field::{EAST, Field, NONE, NORTH, SOUTH, WEST};

#[derive(Default)]
pub struct Layers {
    /// By layer, its cells.
    pub cells: Vec<Vec<u32>>,
    /// By cell. `NONE` if it is eroded or outside the tile.
    pub layer_of: Vec<u32>,
}

struct LayerBuilder<'a> {
    field: &'a Field,
    width: usize,
    /// By cell, whether it is kept and inside the tile.
    is_wanted: Vec<bool>,
    /// By column, the cell that the current layer has there.
    occupant: Vec<u32>,
    layers: Layers,
}

impl Layers {
    /// `inside` is the tile's range of columns and of rows, in a square of this width. A layer takes whole
    /// runs of a row, so two layers meet only along straight lines.
    pub fn new(field: &Field, is_kept: &[bool], width: usize, inside: Range<usize>) -> Self {
        let mut is_wanted = vec![false; is_kept.len()];
        for row in inside.clone() {
            let first = field.in_column(row * width + inside.start).start as usize;
            let end = field.in_column(row * width + inside.end).start as usize;
            is_wanted[first..end].copy_from_slice(&is_kept[first..end]);
        }
        let layers = Self { cells: Vec::new(), layer_of: vec![NONE; is_kept.len()] };
        let mut builder =
            LayerBuilder { field, width, is_wanted, occupant: vec![NONE; width * width], layers };
        (0..is_kept.len() as u32).for_each(|cell| builder.grow_from(cell));
        builder.layers
    }
}

impl LayerBuilder<'_> {
    fn grow_from(&mut self, seed: u32) {
        if !self.is_free(seed) {
            return;
        }
        let (field, layer, mut cells) = (self.field, self.layers.cells.len() as u32, Vec::new());
        self.add_run(seed, layer, &mut cells);
        let mut done = 0;
        while let Some(&cell) = cells.get(done) {
            for direction in [SOUTH, NORTH] {
                // A run is tried once for each run that it touches, at the first cell that they share.
                let (next, before) = (field.step(cell, direction), field.step(cell, WEST));
                if self.is_free(next)
                    && !(self.is_wanted[before as usize] && self.is_free(field.step(next, WEST)))
                {
                    self.add_run(next, layer, &mut cells);
                }
            }
            done += 1;
        }
        cells
            .iter()
            .for_each(|&cell| self.occupant[field.cells[cell as usize].column as usize] = NONE);
        self.layers.cells.push(cells);
    }

    #[inline]
    fn is_free(&self, cell: u32) -> bool {
        self.is_wanted[cell as usize] && self.layers.layer_of[cell as usize] == NONE
    }

    /// Adds the run that holds a cell, unless the layer has another floor in or beside its columns.
    fn add_run(&mut self, mut first: u32, layer: u32, cells: &mut Vec<u32>) {
        let (field, start) = (self.field, cells.len());
        while self.is_wanted[field.step(first, WEST) as usize] {
            first = field.step(first, WEST);
        }
        let mut cell = field.step(first, WEST);
        loop {
            if !self.fits(cell) {
                return cells.truncate(start);
            } else if self.is_wanted[cell as usize] {
                cells.push(cell);
            } else if cells.len() > start {
                break;
            }
            cell = field.step(cell, EAST);
        }
        for &cell in &cells[start..] {
            self.occupant[field.cells[cell as usize].column as usize] = cell;
            self.layers.layer_of[cell as usize] = layer;
        }
    }

    #[inline]
    fn fits(&self, cell: u32) -> bool {
        let (column, links) =
            (self.field.cells[cell as usize].column as usize, self.field.links[cell as usize]);
        let is_clear = |column: usize, own: u32| [NONE, own].contains(&self.occupant[column]);
        is_clear(column, NONE)
            && is_clear(column + self.width, links[NORTH])
            && is_clear(column - self.width, links[SOUTH])
    }
}
