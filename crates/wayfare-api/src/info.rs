//! A description of a map.

use serde::Serialize;
use wayfare::{Corners, Moves};
use wayfare_formats::Map;

use crate::Error;
use crate::session::only_patches;

/// What was read from a map file.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Info {
    /// A square grid.
    #[non_exhaustive]
    Grid {
        /// Columns.
        width: usize,
        /// Rows.
        height: usize,
        /// Cells that are not walls.
        free: u64,
        /// Separate areas of free cells.
        regions: u64,
    },
    /// A graph.
    #[non_exhaustive]
    Graph {
        /// Whether its edges run one way.
        directed: bool,
        /// Its nodes.
        nodes: usize,
        /// Its edges, as listed in the file.
        edges: usize,
        /// Whether every node has a position.
        positions: bool,
    },
}

impl Info {
    /// Describes a map. A grid's regions are those of a unit with these moves.
    pub fn new(map: &Map, moves: Moves, corners: Corners) -> Result<Self, Error> {
        match map {
            Map::Grid(map) => Ok(Self::Grid {
                width: map.grid.width(),
                height: map.grid.height(),
                free: map.grid.free_cells(),
                regions: map.grid.regions(moves, corners),
            }),
            Map::Graph(map) => Ok(Self::Graph {
                directed: map.graph.is_directed(),
                nodes: map.graph.node_count(),
                edges: map.graph.edge_count(),
                positions: map.graph.position(0).is_some(),
            }),
            _ => Err(only_patches()),
        }
    }
}
