//! `.wayfare` files, including the ids, coordinates and legend that a [`Map`] adds to the engine's
//! maps.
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
use wayfare::{Cell, Grid, MapFile, Moves, Node};
use wayfare_bake::LiveLevel;

use crate::error::Error;
use crate::map::axes::{Axes, Pose};
use crate::map::geography::Geography;
use crate::map::ids::{Id, Ids};
use crate::map::legend::{Class, Legend};
use crate::map::{GraphMap, GridMap, Map, MeshMap, VoxelMap};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Metadata {
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    /// Empty when the nodes are numbered from `first_id`.
    ids: Vec<Value>,
    first_id: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<GridMetadata>,
    #[serde(skip_serializing_if = "Option::is_none")]
    geography: Option<Geography>,
}

/// The coordinates and the legend of a grid that came from an editor's file or an image.
#[derive(PartialEq, Serialize, Deserialize)]
struct GridMetadata {
    first: Cell,
    size: [usize; 2],
    /// The stagger layout, stored as the name of the hex moves that shift the same rows or columns.
    stagger: Option<String>,
    moves: Option<String>,
    /// The resolution and the origin.
    pose: Option<(f64, [f64; 3])>,
    /// Whether points and costs are in metres.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    world: bool,
    classes: Vec<Class>,
    letters: Vec<(char, Vec<usize>)>,
}

impl GridMetadata {
    fn of(GridMap { axes, moves, legend, .. }: &GridMap) -> Self {
        let name = |moves: Moves| moves.name().to_owned();
        Self {
            first: axes.first(),
            size: axes.size(),
            stagger: axes.stagger.map(|layout| name(layout.into())),
            moves: moves.map(name),
            pose: axes.pose.map(|pose| (pose.resolution, pose.origin)),
            world: axes.is_in_metres,
            classes: legend.classes.clone(),
            letters: legend.letters.clone(),
        }
    }

    /// Attaches the metadata to a grid. `None` if they do not match.
    fn attach(self, grid: Grid) -> Option<GridMap> {
        let Self { first, size, classes, letters, .. } = self;
        let [stagger, moves] = [self.stagger, self.moves]
            .map(|name| name.map(|name| name.parse::<Moves>()).transpose().ok());
        let mut axes = Axes::new(first, size, stagger?.and_then(Moves::hex)).ok()?;
        axes.pose =
            self.pose.map(|(resolution, origin)| Pose::new(resolution, origin)).transpose().ok()?;
        axes.is_in_metres = self.world;
        let fits = axes.grid_size() == [grid.width(), grid.height()]
            && (axes.pose.is_some() || !self.world)
            && classes.iter().all(|class| !class.names.is_empty())
            && letters.iter().flat_map(|letter| &letter.1).all(|&class| class < classes.len());
        fits.then_some(GridMap {
            axes,
            moves: moves?,
            legend: Legend { classes, letters }.into(),
            ..grid.into()
        })
    }
}

/// Reads a file. If a graph was saved without ids, each node's id is its number.
pub fn read(bytes: &[u8]) -> Result<Map, Error> {
    let file = MapFile::from_bytes(bytes)?;
    // Metadata that does not parse is ignored, because a game may store its own data here.
    let Metadata { starts, goals, ids: listed, first_id, tiles, geography } =
        serde_json::from_str(str::from_utf8(file.metadata()).unwrap_or_default())
            .unwrap_or_default();
    let unknown_indexes = file.set_aside().to_vec();
    if let Ok(voxels) = file.voxels() {
        return Ok(Map::Voxels(VoxelMap { unknown_indexes, ..voxels.into() }));
    } else if let Ok(mesh) = file.navmesh() {
        let level = Some(file.level()).filter(|bytes| !bytes.is_empty());
        let level = level.map(LiveLevel::from_bytes).transpose()?.map(Arc::new);
        return Ok(Map::Mesh(MeshMap { level, unknown_indexes, ..mesh.into() }));
    }
    let Ok(graph) = file.graph() else {
        let grid = file.grid()?;
        let map = match tiles {
            Some(tiles) => tiles.attach(grid).ok_or_else(|| {
                Error::bad_input("its coordinates or classes do not match its grid; prepare it again from its source")
            })?,
            None => grid.into(),
        };
        return Ok(Map::Grid(GridMap { starts, goals, unknown_indexes, ..map }));
    };
    let mut map = GraphMap::new(graph, listed.iter().map(Id::from)).map_err(|_| {
        Error::bad_input("its ids do not match its nodes; prepare it again from its source")
    })?;
    if listed.is_empty() {
        map.ids = Arc::new(Ids::numbered(first_id, map.graph.node_count() as Node));
    }
    if let Some(geography) = geography {
        let positions = map.graph.position(0).map_or(0, |_| map.graph.node_count());
        if !geography.fits(positions) {
            return Err(Error::bad_input(
                "its coordinates do not match its nodes; prepare it again from its source",
            ));
        }
        map.geography = Arc::new(geography);
    }
    Ok(Map::Graph(GraphMap { unknown_indexes, ..map }))
}

/// Writes a map with the indexes that it has.
pub fn write(map: &Map) -> Result<Vec<u8>, Error> {
    let (file, metadata) = match map {
        Map::Grid(map @ GridMap { grid, starts, goals, .. }) => {
            let tiles = Some(GridMetadata::of(map))
                .filter(|tiles| *tiles != GridMetadata::of(&grid.clone().into()));
            let (starts, goals) = (starts.clone(), goals.clone());
            (MapFile::from(grid.clone()), Metadata { starts, goals, tiles, ..Metadata::default() })
        }
        Map::Graph(GraphMap { graph, ids, geography, .. }) => {
            let geography = (**geography != Geography::default()).then(|| (**geography).clone());
            let listed = ids.listed.iter().map(|id| json!(id)).collect();
            (
                graph.clone().into(),
                Metadata { ids: listed, first_id: ids.first, geography, ..Metadata::default() },
            )
        }
        Map::Voxels(map) => (map.voxels.clone().into(), Metadata::default()),
        Map::Mesh(MeshMap { mesh, level, .. }) => {
            let level = level.as_deref().map(LiveLevel::to_bytes).unwrap_or_default();
            (MapFile::from(mesh.clone()).with_level(level), Metadata::default())
        }
    };
    Ok(file.with_metadata(json!(metadata).to_string().into()).to_bytes())
}
