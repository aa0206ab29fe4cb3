//! A grid and its indexes as sections of a file.

use std::sync::Arc;

use super::{Costmap, Grid};
use crate::file::{
    ANGLES, Damaged, GRID, HUB_LABELS, Kind, LANDMARKS, PACKED_LABELS, Reader, Writer, require,
};
use crate::grid::any_angle::GridMesh;
use crate::grid::index::{Hubs, Indexes, MAX_MOVE_SETS};
use crate::grid::moves::{CornerRule, MoveSet};
use crate::grid::storage::CellStorage;
use crate::index::landmarks::Landmarks;
use crate::lattice::{Lattice, Links};
use crate::terrain::{self, CUSTOM_COST};
use crate::util::monitor::Monitor;

const RULES: [CornerRule; 4] =
    [CornerRule::Four, CornerRule::Never, CornerRule::OneSide, CornerRule::Always];

impl Grid {
    pub(crate) fn write(&self, out: &mut Writer) {
        // The file holds the true walls, which are inflated again when it is read.
        let storage = self.uninflated().storage();
        out.section(GRID, |out| {
            let classes: Vec<u8> = storage.cells().map(|cell| storage.class(cell)).collect();
            let custom = storage.cells().zip(&classes).filter(|&(_, &class)| class == CUSTOM_COST);
            let custom_costs: Vec<f64> = custom.map(|(cell, _)| storage.cost(cell)).collect();
            out.put([storage.width as u32, storage.height as u32])
                .list(&classes)
                .list(&custom_costs);
        });
        storage.write_labels(out);
        let grid = &*self.0;
        if let Some(inflation) = &grid.inflation {
            inflation.costmap.write(out);
        }
        grid.links.write(out);
        grid.meshes.prepared().iter().for_each(|mesh| mesh.write_indexes(ANGLES, out));
        // The file has no cells as they were prepared, so it can hold only the indexes that fit today's.
        for Indexes { move_set, hubs, landmarks, .. } in
            grid.indexes.iter().filter(|it| it.changes.is_empty())
        {
            let mut section = |kind, body: &dyn Fn(&mut Writer)| {
                out.section(kind, |out| {
                    body(out.put(move_set.rule as u8).put(move_set.diagonal_cost))
                });
            };
            landmarks.iter().for_each(|landmarks| section(LANDMARKS, &|out| landmarks.write(out)));
            // Hub labels come last, so that loading leaves them in the CPU cache.
            hubs.iter().for_each(|hubs| section(hubs.section(), &|out| hubs.write(out)));
        }
    }

    pub(crate) fn read(input: &mut Reader) -> Result<Self, Damaged> {
        let [width, height] = input.get::<[u32; 2]>()?.map(|side| side as usize);
        let (classes, custom_costs) = (input.raw_list(1)?, input.list::<f64>()?);
        require(Some(classes.len()) == width.checked_mul(height))?;
        let custom: Vec<usize> =
            (0..classes.len()).filter(|&id| classes[id] == CUSTOM_COST).collect();
        require(
            custom.len() == custom_costs.len()
                && custom_costs.iter().all(|&cost| cost > 0.0 && cost.is_finite()),
        )?;
        let id = |[x, y]: [i32; 2]| y as usize * width + x as usize;
        let class = |cell| match classes[id(cell)] {
            CUSTOM_COST => Ok(CUSTOM_COST),
            class => terrain::from_char(class.into(), cell),
        };
        let cost = |cell| custom_costs[custom.partition_point(|&other| other < id(cell))];
        Ok(Self::new(CellStorage::new(width, height, class, cost)?))
    }

    pub(crate) fn read_inflation(&mut self, kind: Kind, input: &mut Reader) -> Result<(), Damaged> {
        require(self.0.inflation.is_none())?;
        *self = self.clone().with_costmap(Costmap::read(kind, input)?)?;
        Ok(())
    }

    pub(crate) fn read_links(&mut self, kind: Kind, input: &mut Reader) -> Result<(), Damaged> {
        Arc::make_mut(&mut self.0).links = Links::read(kind, input, self.storage().sides())?.into();
        Ok(())
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn read_angles(&mut self, kind: Kind, input: &mut Reader) -> Result<(), Damaged> {
        let whole = || GridMesh::whole(self.storage(), Monitor::new()).ok().flatten();
        let mut copy = self.0.meshes.prepared.clone().or_else(whole).ok_or(Damaged)?;
        copy.mesh.read_index(kind, input)?;
        Arc::make_mut(&mut self.0).meshes.set_prepared(copy);
        Ok(())
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn read_index(&mut self, kind: Kind, input: &mut Reader) -> Result<(), Damaged> {
        let grid = Arc::make_mut(&mut self.0);
        let rule = *RULES.get(usize::from(input.get::<u8>()?)).ok_or(Damaged)?;
        let move_set = MoveSet { rule, diagonal_cost: input.get()? };
        require(move_set.diagonal_cost > 0.0 && move_set.diagonal_cost.is_finite())?;
        let units = move_set.units(&grid.storage)?;
        let mut indexes = grid
            .indexes
            .pop_if(|last| last.move_set == move_set)
            .unwrap_or_else(|| Indexes::none(move_set, &grid.storage));
        require(units.fits_every_path && grid.indexes.len() < MAX_MOVE_SETS)?;
        match kind {
            HUB_LABELS | PACKED_LABELS if indexes.hubs.is_none() => {
                indexes.hubs = Some(Hubs::read(&grid.storage, rule, units, kind, input)?.into())
            }
            LANDMARKS if indexes.landmarks.is_none() => {
                indexes.set_landmarks(Landmarks::read(input, grid.storage.area())?)
            }
            _ => return Err(Damaged),
        }
        grid.indexes.push(indexes);
        Ok(())
    }
}
