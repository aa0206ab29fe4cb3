//! Work on a whole map: preparing it, its regions, and tables of costs.

use wayfare::{Prepare, cost_table};
use wayfare_formats::Map;

use crate::kind::{Kind, with_kind};
use crate::point::read_all;
use crate::{Error, Options, Point};

impl Options {
    /// Builds indexes for queries with these moves. `progress` is told how much is done, from 0 to 1.
    pub fn prepare(&self, map: &mut Map, progress: &dyn Fn(f64)) -> Result<(), Error> {
        let (moves, corners, diagonal_cost) = self.moves(map);
        let mut options = Prepare::new()
            .moves(moves)
            .corners(corners)
            .diagonal_cost(diagonal_cost)
            .progress(progress);
        if let Some(bytes) = self.max_index_memory {
            options = options.max_index_memory(bytes);
        }
        match map {
            Map::Grid(map) => {
                map.set_aside.clear();
                Ok(map.grid.prepare(&options)?)
            }
            Map::Graph(map) => {
                map.set_aside.clear();
                Ok(map.graph.prepare(&options)?)
            }
            Map::Mesh(map) => {
                map.set_aside.clear();
                Ok(map.mesh.prepare(&options)?)
            }
            Map::Voxels(_) => Ok(()),
            _ => Err(Map::only_patches()),
        }
    }

    /// The number of the region of each cell, voxel, node or polygon, in the engine's order. It is 0
    /// where the unit cannot stand.
    #[doc(hidden)]
    pub fn region_numbers(&self, map: &Map) -> Result<Vec<u32>, Error> {
        let terms = self.on(map)?;
        Ok(match map {
            Map::Grid(map) => map.grid.region_numbers(|query| terms.apply(query))?,
            Map::Voxels(map) => map.voxels.region_numbers(|query| terms.apply(query))?,
            Map::Graph(map) => map.graph.region_numbers(),
            Map::Mesh(map) => map.mesh.region_numbers(),
            _ => return Err(Map::only_patches()),
        })
    }

    /// The cheapest cost from each of `from` (the rows) to each of `to`, or `None` for no path.
    pub fn cost_table(
        &self,
        map: &Map,
        from: &[Point],
        to: &[Point],
    ) -> Result<Vec<Vec<Option<f64>>>, Error> {
        let terms = self.on(map)?;
        with_kind!(map, kind => {
            let [from, to] = [from, to].map(|points| read_all(points, |point| kind.point(point)));
            Ok(cost_table(kind.engine(), &from?, &to?, |query| terms.apply(query))?)
        })
    }
}
