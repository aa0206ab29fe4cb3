//! The maps that the readers return: an engine map, with the names and coordinates of its file.

mod absent;
pub mod axes;
pub mod geography;
pub mod globe;
pub mod ids;
pub mod legend;
pub mod size;
mod snap;

use std::path::PathBuf;
use std::sync::Arc;

use wayfare::{Cell, Graph, Grid, Moves, NavMesh, Node, Voxels};
use wayfare_bake::LiveLevel;

use self::absent::AbsentClasses;
use self::axes::Axes;
use self::geography::Geography;
use self::ids::{Id, Ids};
use self::legend::Legend;
use self::snap::NodeIndex;
use crate::error::Error;

/// A map of any kind. Clones share their contents.
#[derive(Clone, Debug)]
pub enum Map {
    /// A grid of squares or hexes.
    Grid(GridMap),
    /// Voxels.
    Voxels(VoxelMap),
    /// A graph.
    Graph(GraphMap),
    /// A navmesh.
    Mesh(MeshMap),
}

/// A grid, with the coordinates and names of its file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GridMap {
    /// The cells.
    pub grid: Grid,
    /// The cells marked `S`.
    pub starts: Vec<Cell>,
    /// The cells marked `G`.
    pub goals: Vec<Cell>,
    /// Converts between the file's coordinates and the grid's cells.
    pub axes: Axes,
    /// The hex layout, if the file describes hexes.
    pub moves: Option<Moves>,
    /// The file's names for its terrain.
    pub legend: Arc<Legend>,
    /// What else the file holds, and how it was read.
    pub source: Arc<Source>,
    /// See [`Map::warnings`].
    pub warnings: Vec<String>,
    /// See [`Map::unknown_indexes`].
    pub unknown_indexes: Vec<String>,
    pub(crate) absent: Arc<AbsentClasses>,
}

/// A description of an editor's file or an image, and of how it became a grid.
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
    /// The rule that decided which cells are walls, as a phrase.
    pub walls: Option<String>,
    /// The image that a ROS map names.
    pub image: Option<PathBuf>,
    /// The YAML files and the images of its masks.
    pub masks: Vec<PathBuf>,
}

/// The voxels of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VoxelMap {
    /// The voxels.
    pub voxels: Voxels,
    /// See [`Map::warnings`].
    pub warnings: Vec<String>,
    /// See [`Map::unknown_indexes`].
    pub unknown_indexes: Vec<String>,
    pub(crate) absent: Arc<AbsentClasses>,
}

/// A graph, with the node ids of its file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphMap {
    /// The nodes and edges.
    pub graph: Graph,
    /// The id of each node.
    pub ids: Arc<Ids>,
    /// See [`Map::warnings`].
    pub warnings: Vec<String>,
    /// See [`Map::unknown_indexes`].
    pub unknown_indexes: Vec<String>,
    pub(crate) geography: Arc<Geography>,
    pub(crate) index: Arc<NodeIndex>,
}

/// The navmesh of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MeshMap {
    /// The polygons. [`NavMesh::flat`] gives a flat mesh points of two coordinates.
    pub mesh: NavMesh<3>,
    /// The level that it was baked from, if the bake was live.
    pub level: Option<Arc<LiveLevel>>,
    /// See [`Map::warnings`].
    pub warnings: Vec<String>,
    /// See [`Map::unknown_indexes`].
    pub unknown_indexes: Vec<String>,
    pub(crate) absent: Arc<AbsentClasses>,
}

impl Map {
    /// Converts a cost or a length from the engine's units to world units. See [`Axes::to_world`].
    #[inline]
    pub fn to_world(&self, cost: f64) -> f64 {
        if let Self::Grid(map) = self { map.axes.to_world(cost) } else { cost }
    }

    /// The inverse of [`to_world`](Self::to_world).
    #[inline]
    pub fn to_engine(&self, cost: f64) -> f64 {
        if let Self::Grid(map) = self { map.axes.to_cells(cost) } else { cost }
    }

    /// The indexes in its `.wayfare` file that this release does not know, and so does not use.
    pub fn unknown_indexes(&self) -> &[String] {
        match self {
            Self::Grid(GridMap { unknown_indexes, .. })
            | Self::Graph(GraphMap { unknown_indexes, .. })
            | Self::Mesh(MeshMap { unknown_indexes, .. })
            | Self::Voxels(VoxelMap { unknown_indexes, .. }) => unknown_indexes,
        }
    }

    /// The warnings from reading the file.
    pub fn warnings(&self) -> &[String] {
        match self {
            Self::Grid(GridMap { warnings, .. })
            | Self::Graph(GraphMap { warnings, .. })
            | Self::Mesh(MeshMap { warnings, .. })
            | Self::Voxels(VoxelMap { warnings, .. }) => warnings,
        }
    }

    pub(crate) fn warn(&mut self, more: impl Iterator<Item = String>) {
        let (Self::Grid(GridMap { warnings, .. })
        | Self::Graph(GraphMap { warnings, .. })
        | Self::Mesh(MeshMap { warnings, .. })
        | Self::Voxels(VoxelMap { warnings, .. })) = self;
        warnings.extend(more);
    }
}

impl From<Grid> for GridMap {
    fn from(grid: Grid) -> Self {
        let axes = Axes::plain([grid.width(), grid.height()]);
        let (starts, goals, moves, legend, source, warnings, unknown_indexes, absent) =
            Default::default();
        Self { grid, starts, goals, axes, moves, legend, source, warnings, unknown_indexes, absent }
    }
}

impl GraphMap {
    /// Pairs a graph with an id for each node. If `listed` is empty, each node's id is its number.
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
        Ok(Self::with_ids(graph, ids, Vec::new()))
    }

    pub(crate) fn with_ids(graph: Graph, ids: Ids, warnings: Vec<String>) -> Self {
        let (unknown_indexes, geography, index) = Default::default();
        Self { graph, ids: Arc::new(ids), warnings, unknown_indexes, geography, index }
    }
}

impl From<Voxels> for VoxelMap {
    fn from(voxels: Voxels) -> Self {
        Self { voxels, warnings: Vec::new(), unknown_indexes: Vec::new(), absent: Arc::default() }
    }
}

impl From<NavMesh<3>> for MeshMap {
    fn from(mesh: NavMesh<3>) -> Self {
        let (level, warnings, unknown_indexes, absent) = Default::default();
        Self { mesh, level, warnings, unknown_indexes, absent }
    }
}

impl From<NavMesh<2>> for MeshMap {
    fn from(mesh: NavMesh<2>) -> Self {
        NavMesh::<3>::from(mesh).into()
    }
}
