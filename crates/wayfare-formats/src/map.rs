//! What a map file holds.

use std::sync::Arc;

use wayfare::{Cell, Graph, Grid, NavMesh, Voxels};

use crate::error::Error;
use crate::ids::Ids;

/// A map of any kind. Clones share their contents.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Map {
    /// A grid of squares or hexes.
    Grid(GridMap),
    /// Voxels.
    Voxels(VoxelMap),
    /// A graph.
    Graph(GraphMap),
    /// A navmesh.
    Mesh(MeshMap),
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
    /// See [`Map::set_aside`].
    pub set_aside: Vec<String>,
}

/// The voxels of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VoxelMap {
    /// The voxels.
    pub voxels: Voxels,
}

/// A graph and what its file calls the nodes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphMap {
    /// The nodes and edges.
    pub graph: Graph,
    /// The id of each node.
    pub ids: Arc<Ids>,
    /// See [`Map::set_aside`].
    pub set_aside: Vec<String>,
}

/// The navmesh of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MeshMap {
    /// The polygons. [`NavMesh::flat`] gives a flat mesh points of two coordinates.
    pub mesh: NavMesh<3>,
    /// See [`Map::set_aside`].
    pub set_aside: Vec<String>,
}

impl Map {
    /// The indexes in its `.wayfare` file that this release does not know, and so does not use.
    pub fn set_aside(&self) -> &[String] {
        match self {
            Self::Grid(GridMap { set_aside, .. })
            | Self::Graph(GraphMap { set_aside, .. })
            | Self::Mesh(MeshMap { set_aside, .. }) => set_aside,
            Self::Voxels(_) | Self::Patches(_) => &[],
        }
    }

    /// The error for work that needs a whole map and was given [`Map::Patches`].
    pub fn only_patches() -> Error {
        Error::bad_input(
            "a .patch file is not a whole map; run it in a batch with its dynamic scenario",
        )
    }
}

impl From<Grid> for GridMap {
    fn from(grid: Grid) -> Self {
        Self { grid, starts: Vec::new(), goals: Vec::new(), set_aside: Vec::new() }
    }
}

impl From<Voxels> for VoxelMap {
    fn from(voxels: Voxels) -> Self {
        Self { voxels }
    }
}

impl From<NavMesh<3>> for MeshMap {
    fn from(mesh: NavMesh<3>) -> Self {
        Self { mesh, set_aside: Vec::new() }
    }
}

impl From<NavMesh<2>> for MeshMap {
    fn from(mesh: NavMesh<2>) -> Self {
        NavMesh::<3>::from(mesh).into()
    }
}
