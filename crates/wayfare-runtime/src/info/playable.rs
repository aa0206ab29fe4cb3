//! The maps that the playground can show. The page and the command that exports it both check this.

use wayfare_formats::Map;

use crate::Error;

const MAX_CELLS: usize = 2048 * 2048;
const MAX_NODES: usize = 100_000;
const MAX_EDGES: usize = 500_000;
const MAX_POLYGONS: usize = 100_000;

/// Refuses a map that the playground cannot show.
pub fn check_playable(map: &Map) -> Result<(), Error> {
    match map {
        Map::Grid(map) => check_count(map.grid.width() * map.grid.height(), MAX_CELLS, "cells"),
        Map::Graph(map) => check_count(map.graph.node_count(), MAX_NODES, "nodes")
            .and(check_count(map.graph.edge_count().max(1), MAX_EDGES, "edges")),
        Map::Mesh(map) => check_count(map.mesh.polygon_count(), MAX_POLYGONS, "polygons"),
        Map::Voxels(_) => Err(Error::bad_input(
            "the playground does not draw voxels; open a grid, a graph, a navmesh or a level",
        )),
    }
}

fn check_count(count: usize, max: usize, things: &str) -> Result<(), Error> {
    if (1..=max).contains(&count) {
        return Ok(());
    }
    Err(Error::bad_input(format!(
        "the map has {count} {things}, and the playground draws 1 to {max}; open a map of that size"
    )))
}
