//! The steps that remove a navmesh's tiles, and add those of a file.

use std::path::{Path, PathBuf};

use serde_json::Value;
use wayfare::NavMesh;
use wayfare_formats::{Map, OpenOptions};

use crate::Error;
use crate::edit::fields::Fields;

pub const FORM: &str = r#"{"add_tiles": "east.wayfare"}, {"add_tiles": {"file": "world.wayfare", "tiles": [[COLUMN, ROW], ...]}} or {"remove_tile": [COLUMN, ROW]}"#;

#[derive(Clone, Debug)]
pub enum TileEdit {
    /// Adds some tiles of a file, or all of them.
    Add {
        file: PathBuf,
        tiles: Option<Vec<[i32; 2]>>,
    },
    Remove([i32; 2]),
}

impl TileEdit {
    pub fn adding(value: &Value) -> Option<Self> {
        if let Some(file) = value.as_str() {
            return Some(Self::Add { file: file.into(), tiles: None });
        }
        let mut fields = Fields::of(value)?;
        let file = fields.take("file")?.as_str()?.into();
        let tiles = fields.optional("tiles", |tiles| serde_json::from_value(tiles.clone()).ok())?;
        fields.finish(Self::Add { file, tiles })
    }

    pub fn removing(tile: &Value) -> Option<Self> {
        serde_json::from_value(tile.clone()).ok().map(Self::Remove)
    }

    /// Gives the number of polygons that it replaced.
    pub fn apply(&self, mesh: &mut NavMesh<3>) -> Result<usize, Error> {
        match self {
            Self::Add { file, tiles } => {
                add(mesh, file, tiles.as_deref()).map_err(|error| error.in_file(file))?;
            }
            Self::Remove(tile) => mesh.remove_tile(*tile)?,
        }
        Ok(mesh.changed())
    }
}

fn add(mesh: &mut NavMesh<3>, file: &Path, tiles: Option<&[[i32; 2]]>) -> Result<(), Error> {
    // This also keeps every file reader out of the playground's engine.
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        return Err(Error::bad_input(
            "a browser cannot open a file by its path; add the tiles of a map",
        ));
    }
    let Map::Mesh(source) = wayfare_formats::open(file, &OpenOptions::default().up(mesh.up()))?
    else {
        return Err(Error::bad_input(
            "this is not a navmesh; give a file that `wayfare bake` made",
        ));
    };
    let added = match tiles {
        Some(tiles) => {
            tiles.iter().map(|&tile| source.mesh.tile(tile)).collect::<Result<_, _>>()?
        }
        None => vec![source.mesh],
    };
    Ok(mesh.replace_tiles(&[], &added)?)
}
