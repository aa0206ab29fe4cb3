//! Work on a whole map: preparing it, and tables of costs.

use wayfare::{Prepare, cost_table};
use wayfare_formats::Map;

use crate::{Error, Options, Point};

impl Options {
    /// Builds indexes for queries with these moves. `progress` is told how much is done, from 0 to 1.
    pub fn prepare(&self, map: &mut Map, progress: &dyn Fn(f64)) -> Result<(), Error> {
        let (moves, corners, diagonal_cost) = self.moves();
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
            _ => Err(Map::only_patches()),
        }
    }

    /// The cheapest cost from each of `from` (the rows) to each of `to`, or `None` for no path.
    pub fn cost_table(
        &self,
        map: &Map,
        from: &[Point],
        to: &[Point],
    ) -> Result<Vec<Vec<Option<f64>>>, Error> {
        fn all<P>(
            points: &[Point],
            read: impl Fn(&Point) -> Result<P, Error>,
        ) -> Result<Vec<P>, Error> {
            points.iter().map(read).collect()
        }
        Ok(match map {
            Map::Grid(map) => {
                cost_table(&map.grid, &all(from, Point::cell)?, &all(to, Point::cell)?, |query| {
                    self.apply(query)
                })?
            }
            Map::Graph(map) => {
                let node = |point: &Point| point.node(&map.ids);
                cost_table(&map.graph, &all(from, node)?, &all(to, node)?, |query| {
                    self.apply(query)
                })?
            }
            _ => return Err(Map::only_patches()),
        })
    }
}
