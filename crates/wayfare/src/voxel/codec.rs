//! Reading and writing voxels in a map file.

use std::sync::Arc;

use super::floors::Layout;
use super::index::{Index, MAX_MOVE_SETS};
use super::map::Voxels;
use crate::file::{Damaged, FLOORS, Kind, Reader, VOXELS, Writer, require};
use crate::grid::Grid;
use crate::lattice::{LatticeMap, Links, cells_in};
use crate::terrain::CUSTOM_COST;

impl Voxels {
    pub(crate) fn write(&self, out: &mut Writer) {
        let (mut voxels, mut classes, mut custom_costs) = (Vec::new(), Vec::new(), Vec::new());
        for (voxel, class) in self.0.non_free_voxels() {
            let ground = self.0.ground(class);
            voxels.push(voxel.map(|at| at as u16));
            classes.push(ground.class);
            custom_costs.extend((ground.class == CUSTOM_COST).then_some(ground.cost));
        }
        out.section(VOXELS, |out| {
            _ = out.put(self.0.sides).list(&voxels).list(&classes).list(&custom_costs)
        });
        self.0.links.write(out);
        self.0.derived.indexes.iter().for_each(|index| index.write(out));
        if let Some(grid) = self.0.prepared_floors() {
            out.section(FLOORS, |out| grid.write(out));
        }
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn read_index(&mut self, input: &mut Reader) -> Result<(), Damaged> {
        require(self.0.derived.indexes.len() < MAX_MOVE_SETS)?;
        let index = Index::read(input, &self.0)?;
        Arc::make_mut(&mut self.0).derived.indexes.push(index);
        Ok(())
    }

    /// Takes the grid that a `FLOORS` section holds.
    pub(crate) fn read_floors(&mut self, grid: Grid) -> Result<(), Damaged> {
        let (layout, size) = (Layout::of(&self.0).ok_or(Damaged)?, [grid.width(), grid.height()]);
        let mut cells = cells_in([0; 2], size.map(|side| side as i32 - 1));
        require(size == layout.size() && grid.costmap().is_none())?;
        require(cells.all(|cell| grid.ground(cell) == Some(layout.ground(&self.0, cell))))?;
        if !grid.indexes().is_empty() {
            self.set_prepared_floors(layout, grid);
        }
        Ok(())
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn read(input: &mut Reader) -> Result<Self, Damaged> {
        let mut map = Self::new(input.get::<[u32; 3]>()?.map(|side| side as usize))?;
        let (voxels, classes) = (input.list::<[u16; 3]>()?, input.raw_list(1)?);
        let mut custom_costs = input.list::<f64>()?.into_iter();
        require(voxels.len() == classes.len())?;
        for (voxel, &class) in voxels.into_iter().map(|voxel| voxel.map(i32::from)).zip(classes) {
            match class {
                CUSTOM_COST => map.set(voxel, custom_costs.next().ok_or(Damaged)?)?,
                class => map.set(voxel, char::from(class))?,
            }
        }
        Arc::make_mut(&mut map.0).version = 0;
        require(custom_costs.next().is_none()).map(|()| map)
    }

    pub(crate) fn read_links(&mut self, kind: Kind, input: &mut Reader) -> Result<(), Damaged> {
        *self = self.with_links(Links::read(kind, input, self.0.sides)?);
        Ok(())
    }
}
