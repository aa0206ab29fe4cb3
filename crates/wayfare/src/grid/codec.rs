//! A grid and its indexes as sections of a file.

use std::sync::Arc;

use super::hubs::Hubs;
use super::indexes::{Cover, Indexes, MAX_COVERS};
use super::layout::Layout;
use super::map::Grid;
use super::moves::Rule;
use crate::file::{ANGLES, Damaged, GRID, HUB_LABELS, Kind, LANDMARKS, Reader, Writer, require};
use crate::landmarks::Landmarks;
use crate::lattice::{Lattice, Links};
use crate::terrain::{self, PRICED};

const RULES: [Rule; 4] = [Rule::Four, Rule::Never, Rule::OneSide, Rule::Always];

impl Grid {
    pub(crate) fn write(&self, out: &mut Writer) {
        let layout = &*self.0;
        out.section(GRID, |out| {
            let classes: Vec<u8> = layout.cells().map(|cell| layout.class(cell)).collect();
            let priced = layout.cells().zip(&classes).filter(|&(_, &class)| class == PRICED);
            let prices: Vec<f64> = priced.map(|(cell, _)| layout.cost(cell)).collect();
            out.put([layout.width as u32, layout.height as u32]).list(&classes).list(&prices);
        });
        layout.write_labels(out);
        layout.links.write(out);
        layout.built_mesh().iter().for_each(|mesh| mesh.write_hubs(ANGLES, out));
        for Indexes { cover, hubs, landmarks } in &layout.indexes {
            let mut section = |kind, body: &dyn Fn(&mut Writer)| {
                out.section(kind, |out| body(out.put(cover.rule as u8).put(cover.diagonal_cost)));
            };
            landmarks.iter().for_each(|landmarks| section(LANDMARKS, &|out| landmarks.write(out)));
            // Last, so that loading leaves them in the cache.
            hubs.iter().for_each(|hubs| section(HUB_LABELS, &|out| hubs.write(out)));
        }
    }

    pub(crate) fn read(input: &mut Reader) -> Result<Self, Damaged> {
        let [width, height] = input.get::<[u32; 2]>()?.map(|side| side as usize);
        let (classes, prices) = (input.raw_list(1)?, input.list::<f64>()?);
        require(Some(classes.len()) == width.checked_mul(height))?;
        let priced: Vec<usize> = (0..classes.len()).filter(|&id| classes[id] == PRICED).collect();
        require(
            priced.len() == prices.len()
                && prices.iter().all(|&price| price > 0.0 && price.is_finite()),
        )?;
        let id = |[x, y]: [i32; 2]| y as usize * width + x as usize;
        let class = |cell| match classes[id(cell)] {
            PRICED => Ok(PRICED),
            class => terrain::from_char(class.into(), cell),
        };
        let price = |cell| prices[priced.partition_point(|&other| other < id(cell))];
        Ok(Self(Arc::new(Layout::new(width, height, class, price)?)))
    }

    pub(crate) fn read_links(&mut self, input: &mut Reader) -> Result<(), Damaged> {
        Arc::make_mut(&mut self.0).links = Links::read(input, self.0.sides())?.into();
        Ok(())
    }

    pub(crate) fn read_angles(&mut self, input: &mut Reader) -> Result<(), Damaged> {
        require(Arc::make_mut(&mut self.0).with_mesh(|mesh| mesh.read_hubs(input))?)
    }

    pub(crate) fn read_index(&mut self, kind: Kind, input: &mut Reader) -> Result<(), Damaged> {
        let layout = Arc::make_mut(&mut self.0);
        let rule = *RULES.get(usize::from(input.get::<u8>()?)).ok_or(Damaged)?;
        let cover = Cover { rule, diagonal_cost: input.get()? };
        require(cover.diagonal_cost > 0.0 && cover.diagonal_cost.is_finite())?;
        let units = cover.units(layout)?;
        let mut indexes =
            layout.indexes.pop_if(|last| last.cover == cover).unwrap_or(Indexes::none(cover));
        require(units.fits_every_path && layout.indexes.len() < MAX_COVERS)?;
        match kind {
            HUB_LABELS if indexes.hubs.is_none() => {
                indexes.hubs = Some(Hubs::read(layout, rule, units, input)?.into())
            }
            LANDMARKS if indexes.landmarks.is_none() => {
                indexes.landmarks = Some(Landmarks::read(input, layout.area())?.into())
            }
            _ => return Err(Damaged),
        }
        layout.indexes.push(indexes);
        Ok(())
    }
}
