//! Voxels as sections of a file.

use std::sync::Arc;

use super::map::Voxels;
use crate::file::{Damaged, Reader, VOXELS, Writer, require};
use crate::lattice::Links;
use crate::terrain::PRICED;

impl Voxels {
    pub(crate) fn write(&self, out: &mut Writer) {
        let (voxels, classes): (Vec<_>, Vec<_>) = self
            .0
            .marked()
            .map(|(voxel, class)| (voxel.map(|at| at as u16), self.0.ground(class)))
            .unzip();
        let prices: Vec<_> = classes
            .iter()
            .filter(|ground| ground.class == PRICED)
            .map(|ground| ground.cost)
            .collect();
        let classes: Vec<_> = classes.iter().map(|ground| ground.class).collect();
        out.section(VOXELS, |out| {
            _ = out.put(self.0.sides).list(&voxels).list(&classes).list(&prices)
        });
        self.0.links.write(out);
    }

    pub(crate) fn read(input: &mut Reader) -> Result<Self, Damaged> {
        let mut map = Self::new(input.get::<[u32; 3]>()?.map(|side| side as usize))?;
        let (voxels, classes) = (input.list::<[u16; 3]>()?, input.raw_list(1)?);
        let mut prices = input.list::<f64>()?.into_iter();
        require(voxels.len() == classes.len())?;
        for (voxel, &class) in voxels.into_iter().map(|voxel| voxel.map(i32::from)).zip(classes) {
            match class {
                PRICED => map.set(voxel, prices.next().ok_or(Damaged)?)?,
                class => map.set(voxel, char::from(class))?,
            }
        }
        Arc::make_mut(&mut map.0).version = 0;
        require(prices.next().is_none()).map(|()| map)
    }

    pub(crate) fn read_links(&mut self, input: &mut Reader) -> Result<(), Damaged> {
        Arc::make_mut(&mut self.0).links = Links::read(input, self.0.sides)?.into();
        Ok(())
    }
}
