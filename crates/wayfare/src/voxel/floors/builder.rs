//! Building the grid of the floors, and copying edits to it.

use std::sync::Arc;

use super::Layout;
use crate::error::Error;
use crate::grid::{Cell, Grid, PartialGrid};
use crate::lattice::{LatticeMap, cells_in, enclosing_box};
use crate::terrain::{Ground, Terrain, ToGround};
use crate::util::slice::{Slice, Unfinished};
use crate::util::table_cache::Builder;
use crate::voxel::Voxel;
use crate::voxel::volume::{FIRST_CUSTOM, SIDE, Volume};

/// The units of work for comparing a layer with the grid, for writing one cell, and for copying one link.
const LAYER_WORK: u64 = 40;
const CELL_WORK: u64 = 12;
const LINK_WORK: u64 = 16;

#[derive(Clone)]
pub struct FloorBuilder {
    layout: Layout,
    /// The version that the grid shows, once it is finished.
    volume: Volume,
    /// The layers of blocks that the grid may not show yet, each as its first voxel.
    dirty: Vec<Voxel>,
    has_new_links: bool,
    stage: Stage,
}

#[derive(Clone)]
enum Stage {
    Building(Box<PartialGrid>),
    Built(Grid),
}

impl Builder for FloorBuilder {
    type Key = Layout;
    type Source = Volume;
    type Table = Grid;

    fn new(layout: &Layout, volume: &Volume) -> Self {
        let grid = PartialGrid::new(layout.size()).expect("a layout has the size of a grid");
        Self::at_stage(*layout, volume, Stage::Building(grid.into()))
    }

    fn follow(&mut self, volume: &Volume) {
        self.has_new_links |= !Arc::ptr_eq(&self.volume.links, &volume.links);
        for (index, old) in self.volume.catch_up(volume) {
            let [old, new] =
                [&old, &volume.blocks[index]].map(|block| block.classes.chunks(SIDE * SIDE));
            let [x, y, bottom] = volume.origin(index);
            for ((old, new), z) in old.zip(new).zip(bottom..) {
                // The number of a custom cost may have been given to another cost since.
                let has_custom_cost = new.iter().fold(0, |any, class| any | class) >= FIRST_CUSTOM;
                self.dirty.extend((old != new || has_custom_cost).then_some([x, y, z]));
            }
        }
    }

    fn resume(&mut self, slice: &mut Slice) -> Result<Grid, Unfinished> {
        let Self { layout, volume, dirty, has_new_links, stage } = self;
        let grid = match stage {
            Stage::Built(grid) => grid,
            Stage::Building(partial) => {
                *stage = Stage::Built(partial.advance(|cell| layout.ground(volume, cell), slice)?);
                return self.resume(slice);
            }
        };
        while let Some(&first) = dirty.last() {
            slice.check()?;
            slice.charge(LAYER_WORK + CELL_WORK * copy_layer(grid, *layout, volume, first)?);
            dirty.pop();
        }
        if std::mem::take(has_new_links) {
            let sides = layout.size().map(|side| side as i32);
            *grid = grid.with_links(volume.links.moved(sides, |voxel| layout.cell(voxel)));
            slice.charge(LINK_WORK * volume.links.all().count() as u64);
        }
        slice.charge(volume.catch_up_work());
        Ok(grid.clone())
    }
}

impl FloorBuilder {
    fn at_stage(layout: Layout, volume: &Volume, stage: Stage) -> Self {
        Self { layout, volume: volume.bare_copy(), dirty: Vec::new(), has_new_links: true, stage }
    }

    /// Goes on from a grid that has the cells of a volume.
    pub fn from_grid(layout: Layout, volume: &Volume, grid: Grid) -> Self {
        Self::at_stage(layout, volume, Stage::Built(grid))
    }

    /// `None` until it is built.
    pub fn grid(&self) -> Option<&Grid> {
        if let Stage::Built(grid) = &self.stage { Some(grid) } else { None }
    }
}

/// The terrain of a voxel, for a cell to take.
#[derive(Clone, Copy)]
struct Copied(Ground);

impl Terrain for Copied {}

impl ToGround for Copied {
    fn ground(self, _: Cell) -> Result<Ground, Error> {
        Ok(self.0)
    }
}

/// Copies one layer of a block to the grid, given its first voxel. Returns the number of cells written.
fn copy_layer(
    grid: &mut Grid,
    layout: Layout,
    volume: &Volume,
    first: Voxel,
) -> Result<u64, Error> {
    let [x, y] = [0, 1].map(|axis| (first[axis] + SIDE as i32).min(volume.sides[axis]) - 1);
    let differs = |&voxel: &Voxel| {
        grid.ground(layout.cell(voxel)) != Some(volume.ground(volume.class(voxel)))
    };
    let changed = cells_in(first, [x, y, first[2]]).filter(differs);
    let Some([first, last]) = changed.map(|voxel| [layout.cell(voxel); 2]).reduce(enclosing_box)
    else {
        return Ok(0);
    };
    let size = [0, 1].map(|axis| (last[axis] - first[axis] + 1) as usize);
    grid.paint(first, size, |cell| Copied(layout.ground(volume, cell)))?;
    Ok((size[0] * size[1]) as u64)
}
