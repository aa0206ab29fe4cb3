//! What a map file holds.

use std::sync::Arc;

use wayfare::{Cell, Graph, Grid};

use crate::ids::Ids;

/// A map of any kind. Clones share their contents.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Map {
    /// A square grid.
    Grid(GridMap),
    /// A graph.
    Graph(GraphMap),
    /// The numbered rectangles of a `.patch` file, which a dynamic scenario lays on an empty grid.
    Patches(Arc<[Grid]>),
}

/// A grid and the ends that its file marks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GridMap {
    /// The cells.
    pub grid: Grid,
    /// The cells marked `S`.
    pub starts: Vec<Cell>,
    /// The cells marked `G`.
    pub goals: Vec<Cell>,
}

/// A graph and what its file calls the nodes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphMap {
    /// The nodes and edges.
    pub graph: Graph,
    /// The id of each node.
    pub ids: Arc<Ids>,
}

impl From<Grid> for GridMap {
    fn from(grid: Grid) -> Self {
        Self { grid, starts: Vec::new(), goals: Vec::new() }
    }
}
