//! Work on a whole map: preparing it, its regions, and tables of costs.

use wayfare::{Prepare, Quality, cost_table_with_quality};
use wayfare_formats::Map;

use crate::points::point::read_all;
use crate::points::typed_map::{TypedMap, with_kind};
use crate::{Error, Options, Point};

type CostRow = Vec<Option<f64>>;

impl Options {
    /// Builds indexes for queries with these moves. `progress` is told how much is done, from 0 to 1.
    pub fn prepare(&self, map: &mut Map, progress: &dyn Fn(f64)) -> Result<(), Error> {
        let (moves, corners, diagonal_cost) = self.move_rule(map);
        let mut options = Prepare::new()
            .moves(moves)
            .corners(corners)
            .diagonal_cost(diagonal_cost)
            .progress(progress);
        if let Some(bytes) = self.max_index_memory {
            options = options.max_index_memory(bytes);
        }
        if let Some(effort) = self.index_effort {
            options = options.index_effort(effort);
        }
        if let Some(flag) = &self.cancel {
            options = options.cancel(flag);
        }
        match map {
            Map::Grid(map) => map.grid.prepare(&options).map(|()| map.unknown_indexes.clear())?,
            Map::Graph(map) => map.graph.prepare(&options).map(|()| map.unknown_indexes.clear())?,
            Map::Mesh(map) => map.mesh.prepare(&options).map(|()| map.unknown_indexes.clear())?,
            Map::Voxels(map) => {
                map.voxels.prepare(&options).map(|()| map.unknown_indexes.clear())?
            }
        }
        Ok(())
    }

    /// The number of the region of each cell, voxel, node or polygon, in the engine's order. It is 0
    /// where the unit cannot stand.
    pub fn region_numbers(&self, map: &Map) -> Result<Vec<u32>, Error> {
        let resolved = self.on(map)?;
        Ok(match map {
            Map::Grid(map) => map.grid.region_numbers(|query| resolved.apply(query))?,
            Map::Voxels(map) => map.voxels.region_numbers(|query| resolved.apply(query))?,
            Map::Graph(map) => map.graph.region_numbers(),
            Map::Mesh(map) => map.mesh.region_numbers(),
        })
    }

    /// The cheapest cost from each of `from` (the rows) to each of `to`, or `None` for no path, and
    /// whether all of them are exact.
    pub fn cost_table(
        &self,
        map: &Map,
        from: &[Point],
        to: &[Point],
    ) -> Result<(Vec<CostRow>, Quality), Error> {
        let resolved = self.on(map)?;
        with_kind!(map, kind => {
            let [from, to] = [from, to].map(|points| read_all(points, |point| kind.point(point)));
            let (mut table, quality) = cost_table_with_quality(kind.engine(), &from?, &to?, |query| resolved.apply(query))?;
            table.iter_mut().flatten().flatten().for_each(|cost| *cost = map.to_world(*cost));
            Ok((table, quality))
        })
    }
}
