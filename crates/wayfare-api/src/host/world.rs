//! A map that several threads and handles can share.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use serde_json::json;
use wayfare::Node;
use wayfare_formats::{Id, Map, OpenOptions, prepared};

use super::{Question, Settings, Xyz};
use crate::{Error, Explanation, Info, Point};

/// A map. Its clones are the same map, and an edit waits for the searches that are running on it.
#[derive(Clone, Debug)]
pub struct World(Arc<RwLock<Map>>, Shape);

/// What a map is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the engine's type of that name")]
pub enum MapKind {
    Grid,
    Voxels,
    Graph,
    NavMesh,
}

/// What no edit changes.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// What it is made of.
    pub kind: MapKind,
    /// The numbers in a point.
    pub dimensions: usize,
    /// Whether points are cells, voxels or nodes, rather than positions.
    pub is_whole: bool,
    /// The cells along x, y and z, or the count of nodes and two ones. A navmesh has zeros.
    pub size: [usize; 3],
    /// The top-left tile.
    pub first: [i32; 2],
}

impl World {
    /// Takes a map.
    pub fn new(map: Map) -> Result<Self, Error> {
        let shape = |kind, dimensions, size| Shape {
            kind,
            dimensions,
            is_whole: true,
            size,
            first: [0; 2],
        };
        let shape = match &map {
            Map::Grid(map) => {
                let ([width, height], is_whole) = (map.axes.size(), !map.axes.is_in_metres());
                Shape {
                    is_whole,
                    first: map.axes.first(),
                    ..shape(MapKind::Grid, 2, [width, height, 1])
                }
            }
            Map::Voxels(map) => shape(MapKind::Voxels, 3, map.voxels.size()),
            Map::Graph(map) => shape(MapKind::Graph, 1, [map.graph.node_count(), 1, 1]),
            Map::Mesh(map) => Shape {
                is_whole: false,
                ..shape(MapKind::NavMesh, 3 - usize::from(map.mesh.is_flat()), [0; 3])
            },
            _ => return Err(Map::only_patches()),
        };
        Ok(Self(Arc::new(RwLock::new(map)), shape))
    }

    /// Opens a file or, given its `contents`, reads those. `reading` has the options' names and values.
    pub fn open<'a>(
        file: &std::path::Path,
        contents: Option<&[u8]>,
        reading: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, Error> {
        let options = reading
            .into_iter()
            .try_fold(OpenOptions::default(), |options, (name, text)| options.set(name, text))?;
        Self::new(match contents {
            Some(bytes) => wayfare_formats::from_bytes(bytes, file, &options)?,
            None => wayfare_formats::open(file, &options)?,
        })
    }

    /// A copy that later edits of either leave alone. It shares what neither changes.
    #[must_use]
    pub fn snapshot(&self) -> Self {
        Self(Arc::new(RwLock::new(self.map().clone())), self.1)
    }

    /// The map as it is now.
    pub fn map(&self) -> RwLockReadGuard<'_, Map> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn map_mut(&self) -> RwLockWriteGuard<'_, Map> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Its kind and size.
    pub fn shape(&self) -> Shape {
        self.1
    }

    /// The count of its edits.
    pub fn version(&self) -> u64 {
        match &*self.map() {
            Map::Grid(map) => map.grid.version(),
            Map::Voxels(map) => map.voxels.version(),
            Map::Graph(map) => map.graph.version(),
            Map::Mesh(map) => map.mesh.version(),
            _ => 0,
        }
    }

    /// The JSON of `wayfare info`, with the reader's `warnings`.
    pub fn info(&self) -> Result<String, Error> {
        let map = self.map();
        let mut info = json!(Info::new(&map, &Default::default())?);
        info["warnings"] = json!(map.warnings());
        Ok(info.to_string())
    }

    /// Builds indexes for the moves that are set.
    pub fn prepare(&self, settings: &Settings) -> Result<(), Error> {
        settings.0.prepare(&mut self.map_mut(), &|_| {})
    }

    /// The contents of a `.wayfare` file.
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        prepared::write(&self.map())
    }

    /// Why a query has its answer, and the walls that the explanation would remove.
    pub fn explain(
        &self,
        question: Question,
        via: Option<Xyz>,
    ) -> Result<(Explanation, Vec<Xyz>), Error> {
        let map = self.map();
        let explanation = question.request()?.explain(&map, via.map(Point::plain).as_ref())?;
        let walls = explanation.walls_to_remove().iter().map(|wall| wall.plain(&map)).collect();
        Ok((explanation, walls))
    }

    /// The number of the node that has an id.
    pub fn node(&self, id: &str) -> Result<Node, Error> {
        let Map::Graph(map) = &*self.map() else { return Err(no_nodes()) };
        map.ids.node(&Id::Text(id.to_owned()))
    }

    /// The id of a node, as text.
    pub fn id(&self, node: Node) -> Result<String, Error> {
        let Map::Graph(map) = &*self.map() else { return Err(no_nodes()) };
        if node as usize >= self.1.size[0] {
            let message = format!("the graph has no node {node}; use one below {}", self.1.size[0]);
            return Err(Error::new(wayfare::ErrorKind::UnknownNode, message));
        }
        Ok(map.ids.id(node).to_string())
    }

    /// The id of every node, as a JSON array.
    pub fn ids(&self) -> Result<String, Error> {
        let Map::Graph(map) = &*self.map() else { return Err(no_nodes()) };
        let ids: Vec<_> = (0..self.1.size[0] as Node).map(|node| map.ids.id(node)).collect();
        Ok(json!(ids).to_string())
    }
}

fn no_nodes() -> Error {
    Error::bad_input("only a graph has nodes; give a point's coordinates")
}
