//! `.wayfare` files, with the names and marks that a [`Map`] adds to the engine's maps.
//!
//! ```
//! use wayfare_formats::{GridMap, Map, prepared};
//!
//! let map = Map::Grid(GridMap::from("..#".parse::<wayfare::Grid>()?));
//! assert!(matches!(prepared::read(&prepared::write(&map)?)?, Map::Grid(_)));
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wayfare::{Cell, MapFile, Node};

use crate::error::Error;
use crate::ids::{Id, Ids};
use crate::map::{GraphMap, GridMap, Map, MeshMap};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Metadata {
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    /// Empty when the nodes are numbered from `first_id`.
    ids: Vec<Value>,
    first_id: u32,
}

/// Reads a file. A graph that was saved without ids has its nodes' numbers for them.
pub fn read(bytes: &[u8]) -> Result<Map, Error> {
    let file = MapFile::from_bytes(bytes)?;
    // A game may keep metadata of its own.
    let Metadata { starts, goals, ids: listed, first_id } =
        serde_json::from_slice(file.metadata()).unwrap_or_default();
    let set_aside = file.set_aside().to_vec();
    if let Ok(voxels) = file.voxels() {
        return Ok(Map::Voxels(voxels.into()));
    } else if let Ok(mesh) = file.navmesh() {
        return Ok(Map::Mesh(MeshMap { set_aside, ..mesh.into() }));
    }
    let Ok(graph) = file.graph() else {
        return Ok(Map::Grid(GridMap { starts, goals, set_aside, ..file.grid()?.into() }));
    };
    let mut ids =
        Ids::numbered(first_id, if listed.is_empty() { graph.node_count() as Node } else { 0 });
    let are_distinct = listed.iter().zip(0..).all(|(id, node)| ids.add(Id::from(id)) == node);
    if !are_distinct || ![0, graph.node_count()].contains(&listed.len()) {
        return Err(Error::bad_input(
            "its ids do not match its nodes; prepare it again from its source",
        ));
    }
    Ok(Map::Graph(GraphMap { graph, ids: Arc::new(ids), warnings: Vec::new(), set_aside }))
}

/// Writes a map with the indexes that it has.
pub fn write(map: &Map) -> Result<Vec<u8>, Error> {
    let (file, metadata) = match map {
        Map::Grid(GridMap { grid, starts, goals, .. }) => {
            let metadata =
                Metadata { starts: starts.clone(), goals: goals.clone(), ..Metadata::default() };
            (MapFile::from(grid.clone()), metadata)
        }
        Map::Graph(GraphMap { graph, ids, .. }) => {
            let listed = ids.listed.iter().map(|id| json!(id)).collect();
            (
                graph.clone().into(),
                Metadata { ids: listed, first_id: ids.first, ..Metadata::default() },
            )
        }
        Map::Voxels(map) => (map.voxels.clone().into(), Metadata::default()),
        Map::Mesh(map) => (map.mesh.clone().into(), Metadata::default()),
        Map::Patches(_) => return Err(Map::only_patches()),
    };
    Ok(file.with_metadata(json!(metadata).to_string().into()).to_bytes())
}
