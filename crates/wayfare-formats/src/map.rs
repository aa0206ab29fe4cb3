//! What a map file holds.

use std::path::PathBuf;
use std::sync::Arc;

use wayfare::{Cell, Graph, Grid, Moves, NavMesh, Node, Voxels};

use crate::axes::Axes;
use crate::error::Error;
use crate::ids::{Id, Ids};
use crate::legend::Legend;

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

/// A grid and what its file says of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GridMap {
    /// The cells.
    pub grid: Grid,
    /// The cells marked `S`.
    pub starts: Vec<Cell>,
    /// The cells marked `G`.
    pub goals: Vec<Cell>,
    /// How the file's own coordinates lie on the grid.
    pub axes: Axes,
    /// The moves of a map of hexes.
    pub moves: Option<Moves>,
    /// What the file calls its terrain.
    pub legend: Arc<Legend>,
    /// What else the file holds, and how it was read.
    pub source: Arc<Source>,
    /// See [`Map::warnings`].
    pub warnings: Vec<String>,
    /// See [`Map::set_aside`].
    pub set_aside: Vec<String>,
}

/// The parts of an editor's file or an image, and how they became a grid.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Source {
    /// The format and its variant, such as `Tiled, hexagonal`.
    pub format: Option<String>,
    /// The level that was read.
    pub level: Option<String>,
    /// Every level of the file.
    pub levels: Vec<String>,
    /// The name of each layer, and its kind.
    pub layers: Vec<(String, String)>,
    /// The names of the tile properties in use.
    pub properties: Vec<String>,
    /// What was taken for a wall, in words.
    pub walls: Option<String>,
    /// The image that a ROS map names.
    pub image: Option<PathBuf>,
}

/// The voxels of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VoxelMap {
    /// The voxels.
    pub voxels: Voxels,
    /// See [`Map::warnings`].
    pub warnings: Vec<String>,
}

/// A graph and what its file calls the nodes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphMap {
    /// The nodes and edges.
    pub graph: Graph,
    /// The id of each node.
    pub ids: Arc<Ids>,
    /// See [`Map::warnings`].
    pub warnings: Vec<String>,
    /// See [`Map::set_aside`].
    pub set_aside: Vec<String>,
}

/// The navmesh of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MeshMap {
    /// The polygons. [`NavMesh::flat`] gives a flat mesh points of two coordinates.
    pub mesh: NavMesh<3>,
    /// See [`Map::warnings`].
    pub warnings: Vec<String>,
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

    /// What the user should know of how the file was read.
    pub fn warnings(&self) -> &[String] {
        match self {
            Self::Grid(GridMap { warnings, .. })
            | Self::Graph(GraphMap { warnings, .. })
            | Self::Mesh(MeshMap { warnings, .. })
            | Self::Voxels(VoxelMap { warnings, .. }) => warnings,
            Self::Patches(_) => &[],
        }
    }

    #[cfg(feature = "open")]
    pub(crate) fn warn(&mut self, more: impl Iterator<Item = String>) {
        if let Self::Grid(GridMap { warnings, .. })
        | Self::Graph(GraphMap { warnings, .. })
        | Self::Mesh(MeshMap { warnings, .. })
        | Self::Voxels(VoxelMap { warnings, .. }) = self
        {
            warnings.extend(more);
        }
    }

    /// The error for work that needs a whole map and was given [`Map::Patches`].
    #[doc(hidden)]
    pub fn only_patches() -> Error {
        Error::bad_input(
            "a .patch file is not a whole map; run it in a batch with its dynamic scenario",
        )
    }
}

impl From<Grid> for GridMap {
    fn from(grid: Grid) -> Self {
        let axes = Axes::plain([grid.width(), grid.height()]);
        let (starts, goals, moves, legend, source, warnings, set_aside) = Default::default();
        Self { grid, starts, goals, axes, moves, legend, source, warnings, set_aside }
    }
}

impl GraphMap {
    /// A graph with an id for each node. With none at all, each node's id is its number.
    pub fn new(graph: Graph, listed: impl IntoIterator<Item = Id>) -> Result<Self, Error> {
        let (mut ids, count) = (Ids::default(), graph.node_count());
        if let Some((id, _)) =
            listed.into_iter().zip(0..).find(|(id, node)| ids.add(id.clone()) != *node)
        {
            return Err(Error::bad_input(format!(
                "two nodes have the id {:?}; give each its own",
                id.to_string()
            )));
        }
        let ids = match ids.listed.len() {
            0 => Ids::numbered(0, count as Node),
            listed if listed == count => ids,
            listed => {
                return Err(Error::bad_input(format!(
                    "there are {listed} ids for {count} nodes; give one for each"
                )));
            }
        };
        Ok(Self { graph, ids: Arc::new(ids), warnings: Vec::new(), set_aside: Vec::new() })
    }
}

impl From<Voxels> for VoxelMap {
    fn from(voxels: Voxels) -> Self {
        Self { voxels, warnings: Vec::new() }
    }
}

impl From<NavMesh<3>> for MeshMap {
    fn from(mesh: NavMesh<3>) -> Self {
        Self { mesh, warnings: Vec::new(), set_aside: Vec::new() }
    }
}

impl From<NavMesh<2>> for MeshMap {
    fn from(mesh: NavMesh<2>) -> Self {
        NavMesh::<3>::from(mesh).into()
    }
}
