//! Reading and writing voxels in a map file.

use std::sync::Arc;

use super::map::Voxels;
use crate::file::{Damaged, Kind, Reader, VOXELS, Writer, require};
use crate::lattice::Links;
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
    }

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
        Arc::make_mut(&mut self.0).links = Links::read(kind, input, self.0.sides)?.into();
        Ok(())
    }
}
